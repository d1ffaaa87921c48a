"""Measures the ladder for `vs.rate`, and checks its intervals. Every machine gets the same figures.

    python benchmarks/rating.py steps [--games 600] [--rungs 2 3]
    python benchmarks/rating.py coverage [--ratings 20] [--rungs 2 3]

`steps` plays each rung against the one below, and gives the log of its odds: `STEPS` in rating.py. `coverage` rates the
rungs themselves, and counts how often the interval holds the rung.
"""

import argparse
import os
from math import log
from statistics import fmean

import vollschaf as vs
from vollschaf._engine.bots import RUNGS


def measure_step(rung: int, games: int) -> None:
    bots = {"upper": rung, "lower": rung - 1}
    results = vs.tournament(bots, games=games, seed=1000 + rung, workers=0, progress=False)
    share = results.cross_table["upper"]["lower"]
    print(f"rung {rung} wins {share:.1%} of {games} games: a step of {log(share / (1 - share)):.2f}", flush=True)


def count_hits(rung: int, count: int) -> int:
    ratings = [vs.rate(rung, seed=100 * rung + seed, workers=0, progress=False) for seed in range(count)]
    hits = sum(rating.low <= rung <= rating.high for rating in ratings)
    mean, width = fmean(each.rung for each in ratings), fmean(each.high - each.low for each in ratings)
    print(f"rung {rung}: {hits} of {count} intervals hold it; mean {mean:.2f}, mean width {width:.2f}", flush=True)
    return hits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["steps", "coverage"])
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--ratings", type=int, default=20)
    parser.add_argument("--rungs", type=int, nargs="+", choices=RUNGS, default=RUNGS)
    options = parser.parse_args()
    os.environ["NUMBA_DISABLE_JIT"] = "1"  # These searches are too short to gain from it.
    if options.what == "steps":
        for rung in options.rungs:
            if rung > RUNGS[0]:
                measure_step(rung, options.games)
    else:
        hits = sum(count_hits(rung, options.ratings) for rung in options.rungs)
        print(f"In all, {hits} of {options.ratings * len(options.rungs)} intervals hold the rung.")


if __name__ == "__main__":
    main()
