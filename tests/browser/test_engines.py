"""A whole game, the editor and a puzzle, in Firefox and in WebKit."""

import random

from support.engines import ENTER, ESCAPE
from support.lone_page import LAPTOP, PHONE
from support.puzzles import CORRIDOR

import vollschaf as vs


def at(cell):
    return f'[data-hex="{cell}"]'


def offers(engine):
    return engine.each("[data-offered]", "it.dataset.hex")


def split(engine, origin, target, keys=""):
    engine.click(at(origin))
    engine.click(at(target))
    with engine.changing():
        engine.type(keys + ENTER)


def test_a_whole_game_from_the_first_tile(engine, pages):
    board, rng = vs.play(game=vs.Position.empty(2, rules=vs.Rules(sheep=6, tiles=2))), random.Random(1)
    engine.goto(pages.link(board))
    engine.resize(**LAPTOP)
    while (phase := board.position.phase) != "over":
        with engine.changing():
            if phase == "laying":
                engine.press("Turn")
            engine.click(at(rng.choice(offers(engine))))
            if phase == "splitting":
                engine.click(at(rng.choice(offers(engine))))
                engine.press("Go")
    assert board.ply > 8
    assert len(engine.each("[data-stack]", "0")) == len(board.position.stacks)
    assert len(engine.each("[data-state=winner]", "0")) == len(board.position.outcome().winners)


def test_the_editor_with_its_dialog_and_zoom(engine, pages):
    board = vs.edit(vs.Position.parse("0,0:r3..b3 2 r"))
    engine.goto(pages.link(board))
    engine.resize(**LAPTOP)
    engine.press("Stack for Red")
    with engine.changing():
        engine.click(at("1,1"))
    assert board.position.stacks[1, 1] == (0, 16)
    engine.wait_for_text("Red 19, Blue 3")
    width = f"document.querySelector('{at('1,1')}').getBoundingClientRect().width"
    before = engine.evaluate(width)
    engine.type("==")
    engine.wait_for(f"{width} > 1.5 * {before}")
    engine.press("Paste")
    engine.click("dialog textarea")
    engine.type("R2  .   B2")
    with engine.changing():
        engine.press("Use this position")
    assert board.position.notation() == "0,0:r2.b2 2 r"
    engine.press("Help")
    engine.wait_for_text("Setting up", "dialog")
    engine.type(ESCAPE)
    engine.wait_for("!document.querySelector('dialog')")


def test_a_puzzle_at_the_size_of_a_phone(engine, pages):
    board = vs.play_puzzle(CORRIDOR)
    engine.goto(pages.link(board))
    engine.resize(**PHONE)
    engine.wait_for("document.querySelector('[data-narrow]')?.offsetHeight === innerHeight")
    assert min(engine.each("[data-stack] text", "it.getBoundingClientRect().height")) > 10
    for move in vs.puzzles.from_position(vs.Position.parse(CORRIDOR)).line:
        engine.wait_for("!!document.querySelector('[data-offered]')")
        split(engine, *(f"{q},{r}" for q, r in (move.origin, move.target)), str(move.sheep))
    engine.wait_for_text("Solved")
    assert len(board.solved) == 1
