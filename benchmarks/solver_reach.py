"""The most free pastures that the solver handles in a minute: the median of ten two-player games.

    python benchmarks/solver_reach.py [--seconds 60] [--start 20]

Each game is `strong` against itself. Going back from `--start` free pastures one move at a time, a game drops out at
its first position that isn't solved in time. The run ends when the median is known.
"""

import argparse
from statistics import median
from time import perf_counter

import vollschaf as vs

GAMES = 10
OPENING = 30


def positions_by_free_pastures(seed: int) -> dict[int, vs.Position]:
    position, bot, found = vs.Position.random(seed=seed), vs.bot("strong", nodes=50_000), {}
    while position.to_move is not None:
        found[len(position.cells) - len(position.stacks)] = position
        position = position.after(bot(position))
    return found


def seconds_to_solve(position: vs.Position, limit: float) -> float | None:
    started = perf_counter()
    try:
        vs.solve(position, seconds=limit, progress=False)
    except vs.UnsolvedError:
        return None
    return perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--start", type=int, default=20)
    options = parser.parse_args()
    print("compiled" if vs.warm_up() else "plain Python")
    games = {seed: positions_by_free_pastures(seed) for seed in range(GAMES)}
    reach = dict.fromkeys(games, options.start - 1)
    for free in range(options.start, OPENING + 1):
        times = {seed: seconds_to_solve(game[free], options.seconds) for seed, game in games.items()}
        print(f"{free} free:", *("-" if time is None else f"{time:.2f}" for time in times.values()), flush=True)
        games = {seed: game for seed, game in games.items() if times[seed] is not None}
        reach |= dict.fromkeys(games, free)
        if len(games) < GAMES // 2:
            break
    middle = median(reach.values())
    print(f"median: {middle:g} free pastures" if middle >= options.start else "median: below --start")


if __name__ == "__main__":
    main()
