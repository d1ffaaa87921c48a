"""Time and memory for big fields and big game trees, and the time to refuse what is too big."""

import time
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random

import vollschaf as vs


def cost(work: Callable[[], object]) -> str:
    seconds = []
    for _ in range(3):
        began = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - began)
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return f"{1000 * min(seconds):.0f} ms, {peak / 1e6:.1f} MB"


def use_field(pastures: int, rng: Random) -> None:
    """Builds, writes, reads and draws a field, shows it on a board, and makes a move there."""
    left = rng.randrange(900)  # Elsewhere each time, so that nothing is remembered from the last.
    cells = [(left + number % 32, number // 32) for number in range(pastures)]
    position = vs.Position.parse(str(vs.Position.from_stacks(cells, {})))
    position.svg()
    board = vs.play(game=position)
    assert board.game
    board.game.play(position.legal_moves()[0])
    board.close()


def grow_tree(moves: int) -> vs.Game:
    game, rng, added = vs.Game(vs.Position.named("meadow")), Random(0), 0
    while added < moves:
        if not game.position.legal_moves():
            game.go_to(rng.randrange(game.ply))
        move = rng.choice(game.position.legal_moves())
        added += move not in game.variations
        game.play(move)
    return game


def crowded_game(moves: int) -> str:
    """The file of a game on 1,024 pastures with 961 stacks, all but two of them single sheep."""
    cells = [(q, r) for q in range(32) for r in range(32)]
    stacks = {(q, r): (q % 2, 1) for q, r in cells[65:]} | {(0, 0): (0, 999), (1, 31): (1, 999)}
    game = vs.Game(vs.Position.from_stacks(cells, stacks))
    for first in game.position.legal_moves()[: moves // 200]:
        game.play(first)
        for reply in game.position.legal_moves()[:199]:
            game.play(reply)
            game.undo()
        game.undo()
    return game.notation()


def step(game: vs.Game) -> None:
    game.undo()
    game.redo()


def refuse(read: Callable[[str], object], text: str) -> None:
    with suppress(vs.NotationError, vs.InvalidPositionError):
        read(text)
        raise AssertionError("It was accepted.")


def main() -> None:
    for pastures in (160, 320, 640):
        print(f"field of {pastures}: {cost(partial(use_field, pastures, Random(0)))}")
    for moves in (2500, 5000, 10_000):
        game = grow_tree(moves)
        text, board = game.notation(), vs.review(game)
        print(
            f"tree of {moves}: write {cost(game.notation)}; read {cost(partial(vs.Game.parse, text))}; "
            f"two steps on a review board {cost(partial(step, game))}"
        )
        board.close()
    text = crowded_game(20_000)
    print(f"20,000 moves among 961 stacks, {len(text) // 1000} kB: read {cost(partial(vs.Game.parse, text))}")
    for start in (
        vs.Position.named("meadow"),
        vs.Position.from_stacks(vs.hexes.within((0, 0), 17), {}, rules=vs.Rules(400)),
    ):
        game, rng = vs.Game(start), Random(0)
        while legal := game.position.legal_moves():
            game.play(rng.choice(legal))
        print(f"page of {game.ply} moves on {len(start.cells)}: {len(game.html()) // 1000} kB, {cost(game.html)}")
    title = "Voll Schaf game, format 1\n"
    too_big: dict[str, tuple[Callable[[str], object], str]] = {
        "pastures": (vs.Position.parse, "0,0:" + "." * 990_000 + " 2 r"),
        "rows": (vs.Position.parse, ".\n" * 399_000),
        "characters": (vs.Game.parse, title + "#" * 5_000_000),
        "moves": (vs.Game.parse, title + "@0,0\n" * 399_000 + "end"),
        "depth": (vs.Game.parse, title + "(\n" * 399_000 + "end"),
    }
    for name, (read, text) in too_big.items():
        print(f"refusing too many {name}: {cost(partial(refuse, read, text))}")


if __name__ == "__main__":
    main()
