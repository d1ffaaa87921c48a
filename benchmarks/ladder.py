"""Matches between the levels and between the rungs. They are limited by nodes, so every machine gets the same figures.

python benchmarks/ladder.py [--games 200] [--nodes 100000] [--only ladder|four|tiles|rungs|seconds] [--rungs 2 3]
"""

import argparse
import os
from collections.abc import Callable
from itertools import pairwise
from random import Random
from time import process_time

import vollschaf as vs
from vollschaf._coursework.tournaments.intervals import share_interval
from vollschaf._engine.bots import LEVELS, RUNGS, Bot


def share_of_wins(
    hero: Callable[[int], Bot], others: Callable[[int], Bot], games: int, *, players: int = 2, tiles: bool = False
) -> str:
    """Each field, or with `tiles` the empty table, is played once from each seat. A shared win is split."""
    points = []
    for game in range(games):
        field, seat = divmod(game, players)
        position = vs.Position.empty(players) if tiles else vs.Position.random(players, seed=field)
        bots = [hero(game) if other == seat else others(game) for other in range(players)]
        while position.to_move is not None:
            position = position.after(bots[position.to_move](position))
        outcome = position.outcome()
        assert outcome is not None
        points.append((seat in outcome.winners) / len(outcome.winners))
    low, high = share_interval([points[first : first + players] for first in range(0, games, players)])
    return f"{sum(points) / games:.0%} of {games} games (95% interval {low:.0%} to {high:.0%})"


def halver(seed: int) -> Bot:
    """Starts anywhere, and halves its tallest stack in a random direction."""
    rng = Random(seed)

    def move(position: vs.Position) -> vs.Move:
        moves = position.legal_moves()
        heights = {move: position.stacks[move.origin].sheep for move in moves if isinstance(move, vs.Split)}
        tallest = max(heights.values(), default=0)
        halves = [move for move, height in heights.items() if height == tallest and move.sheep == height // 2]
        return rng.choice([*halves] or moves)

    return move


def slowest_answer(rung: int, games: int = 3) -> float:
    """In seconds of processor time, over whole games of 2, 3 and 4 seats."""
    slowest = 0.0
    for players in (2, 3, 4):
        for seed in range(games):
            position, bot = vs.Position.empty(players), vs.bot(rung, seed=seed)
            while position.to_move is not None:
                started = process_time()
                position = position.after(bot(position))
                slowest = max(slowest, process_time() - started)
    return slowest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--nodes", type=int, default=100_000, help="for each move of strong")
    parser.add_argument("--only", choices=["ladder", "four", "tiles", "rungs", "seconds"])
    parser.add_argument("--rungs", type=int, nargs="+", choices=RUNGS, default=RUNGS)
    options = parser.parse_args()
    if options.only == "seconds":
        os.environ["VOLLSCHAF_JIT"] = "0"
        for rung in options.rungs:
            print(f"rung {rung} in plain Python: at most {slowest_answer(rung):.2f} s", flush=True)
        return
    vs.warm_up()

    def level(name: str | int) -> Callable[[int], Bot]:
        return lambda seed: vs.bot(name, nodes=options.nodes if name in LEVELS else None, seed=seed)

    def careless_with_tiles(seed: int) -> Bot:
        return lambda position: level("easy" if position.phase == "laying" else "strong")(seed)(position)

    if options.only in (None, "ladder"):
        for lower, higher in pairwise(LEVELS):
            print(f"{higher} against {lower}:", share_of_wins(level(higher), level(lower), options.games), flush=True)
    if options.only in (None, "rungs"):
        for rung in options.rungs:
            name = f"rung {rung} against rung {rung - 1}" if rung > 1 else "the halver against rung 1"
            pair = (level(rung), level(rung - 1)) if rung > 1 else (halver, level(1))
            print(f"{name}:", share_of_wins(*pair, options.games), flush=True)
    if options.only in (None, "four"):
        share = share_of_wins(level("strong"), level("normal"), options.games, players=4)
        print("strong against three normal:", share, flush=True)
    if options.only in (None, "tiles"):
        share = share_of_wins(level("strong"), careless_with_tiles, options.games, tiles=True)
        print("strong against itself laying tiles at random:", share)


if __name__ == "__main__":
    main()
