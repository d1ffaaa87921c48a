"""What it costs to break each tip of docs/strategy.md. Every machine gets the same figures.

Both sides play the best move of a short analysis; one of them chooses only among the moves that break the tip.

python benchmarks/strategy.py [--games 200] [--pictures]
"""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ladder import share_of_wins

import vollschaf as vs
from vollschaf._engine.coach import reason_for
from vollschaf._engine.coach.reasons import Outlook

NODES = 300
IMAGES = Path(__file__).parents[1] / "docs" / "images"

Habit = Callable[[Outlook, vs.Move], bool]


def starts_cramped(now: Outlook, move: vs.Move) -> bool:
    if not isinstance(move, vs.PlaceStack):
        return True
    return len(now.exits(move.cell)) == min(len(now.exits(cell)) for cell in now.position.outer_pastures() & now.free)


def sends_one_sheep(now: Outlook, move: vs.Move) -> bool:
    return isinstance(move, vs.Split) and now.position.scores()[now.seat].pastures <= 3 and move.sheep == 1


def never_shuts_in(now: Outlook, move: vs.Move) -> bool:
    return not isinstance(move, vs.Split) or all(now.exits(cell) != {move.target} for cell in now.rivals)


def never_escapes(now: Outlook, move: vs.Move) -> bool:
    return not isinstance(move, vs.Split) or len(now.exits(move.origin)) > 1 or move.target not in now.rival_reach


def fills_safe_land_first(now: Outlook, move: vs.Move) -> bool:
    return isinstance(move, vs.Split) and move.target not in now.rival_reach


HABITS: dict[str, Habit] = {
    "breaks no tip": lambda now, move: True,
    "starts where there are fewest ways out": starts_cramped,
    "sends one sheep in its first three splits": sends_one_sheep,
    "never shuts a stack in": never_shuts_in,
    "leaves a stack with one way out for last": never_escapes,
    "fills safe land first": fills_safe_land_first,
}


def best_move(habit: Habit, position: vs.Position) -> vs.Move:
    analysis = vs.analyse(position, nodes=NODES)
    now = Outlook(position, analysis.player)
    return next((value.move for value in analysis.moves if habit(now, value.move)), analysis.best)


def draw_pictures() -> None:
    field = vs.Position.named("meadow")
    exits = {cell: len(Outlook(field, 0).exits(cell)) for cell in field.outer_pastures()}
    roomy = {cell: "yellow" for cell, count in exits.items() if count == max(exits.values())}
    vs.draw(field, labels=exits, colours=roomy, width=300).save(IMAGES / "strategy-start.svg")
    opening = field.after(vs.bot(10)(field))
    opening = opening.after(vs.bot(10)(opening))
    draw_move("split", opening, vs.bot(10)(opening), ())
    puzzles = vs.puzzles.generate(60, kind="duel", difficulty=2, seed=7)
    for code in ("shuts_in", "escapes", "seals"):
        fitting = [puzzle for puzzle in puzzles if reason_for(puzzle.position, puzzle.line[0]).code == code]
        puzzle = max(fitting, key=lambda puzzle: reason_for(puzzle.position, puzzle.line[0]).count)
        draw_move(code, puzzle.position, puzzle.line[0], reason_for(puzzle.position, puzzle.line[0]).cells)


def draw_move(name: str, position: vs.Position, move: vs.Move, cells: tuple[vs.Hex, ...]) -> None:
    assert isinstance(move, vs.Split)
    picture = vs.draw(position, arrows=[move], colours=dict.fromkeys(cells, "yellow"), width=300)
    picture.save(IMAGES / f"strategy-{name}.svg")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--pictures", action="store_true", help="draw the page's pictures instead")
    options = parser.parse_args()
    vs.warm_up()
    if options.pictures:
        draw_pictures()
        return

    def player(name: str) -> Callable[[int], Callable[[vs.Position], vs.Move]]:
        return lambda seed: partial(best_move, HABITS[name])

    for name in list(HABITS)[1:]:
        print(f"Who {name} wins", share_of_wins(player(name), player("breaks no tip"), options.games), flush=True)


if __name__ == "__main__":
    main()
