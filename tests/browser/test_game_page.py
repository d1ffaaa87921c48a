"""The pages of a game and of a puzzle, on a phone with no network."""

import pytest
from playwright.sync_api import expect
from support.board_page import BoardPage

import vollschaf as vs
from vollschaf._records import tree_of


def played_out(start):
    game, bot = vs.Game(start), vs.bot("random", seed=1)
    while game.position.to_move is not None:
        game.play(bot(game.position))
    return game


@pytest.fixture
def opened(browser, tmp_path):
    with browser.new_context(offline=True, viewport={"width": 390, "height": 720}) as context:

        def opened(subject):
            subject.save(tmp_path / "game.html")
            page = context.new_page()
            page.goto((tmp_path / "game.html").as_uri())
            return BoardPage(page.locator(".vs-root"))

        yield opened


def test_a_page_grows_with_moves_plus_pastures():
    assert len(played_out(vs.Position.empty()).html().encode()) < 200_000
    cells = [(q, r) for q in range(32) for r in range(32)]
    large = played_out(vs.Position.from_stacks(cells, {(0, 0): (0, 99), (31, 31): (1, 99)}))
    assert len(large.html().encode()) < 700 * len(cells) + 5000 * len(large.line)


def assert_shows(board, position):
    expect(board.root.locator("[data-stack]")).to_have_count(len(position.stacks))
    expect(board.root.locator("[data-kind=meadow]")).to_have_count(len(position.cells))
    assert board.stacks() == {f"{q},{r}": sheep for (q, r), (_, sheep) in position.stacks.items()}


def test_every_variation_comment_and_mark_can_be_reached(opened):
    game = played_out(vs.Position.empty())
    game.names, end = ["<i>Anna</i>", "Ben"], game.position
    for ply in (14, 3):
        game.go_to(ply)
        game.play(next(move for move in game.position.legal_moves() if move not in game.variations))
    game.comment = "<!--<script></script> Better?"
    cursor = tree_of(game).cursor
    cursor.marks = cursor.marks.changed(labels={min(game.position.cells): "<here>"})
    board = opened(game)
    nodes = [node for node in tree_of(game).root.written_order() if not isinstance(node, str)]
    expect(board.moves).to_have_count(len(nodes))
    expect(board.status).to_contain_text("<i>Anna</i>")
    for number in range(0, len(nodes), 4):
        board.moves.nth(number).click()
        assert_shows(board, nodes[number].position)
    board.moves.nth(nodes.index(cursor)).click()
    expect(board.root.locator(".vs-panel")).to_contain_text(game.comment)
    expect(board.root.locator(".vs-field")).to_contain_text("<here>")
    board.page.keyboard.press("End")
    assert_shows(board, tree_of(game).game_end.position)
    board.button("To the start").click()
    assert_shows(board, game.start)
    assert (board.page.title(), end.to_move) == ("Voll Schaf: <i>Anna</i> – Ben", None)
    expect(board.root.get_by_role("alert")).to_have_text("")


def test_a_puzzle_is_solved_by_tapping_after_a_wrong_move_has_been_refuted(opened):
    puzzle = next(one for one in vs.puzzles.pack() if one.kind == "duel" and one.difficulty == 2)
    board = opened(puzzle)
    expect(board.status).to_contain_text("to move and win")
    wrong = next(move for move in puzzle.position.legal_moves() if move not in puzzle.solutions)
    board.split(wrong.origin, wrong.target, wrong.sheep)
    expect(board.status).to_have_text("That's not it")
    board.button("Try again").click()
    assert_shows(board, puzzle.position)
    position = puzzle.position
    while board.status.inner_text() != "Solved!":
        move = vs.solve(position, margin=True).line[0]
        board.split(move.origin, move.target, move.sheep)
        position = position.after(move)
        while position.to_move not in (None, puzzle.player):
            position = position.after(vs.solve(position, margin=True).line[0])
        expect(board.root.locator(".vs-bar button").last).to_have_text("Restart")
        assert_shows(board, position)
