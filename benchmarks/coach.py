"""How many mistakes in games of the lower rungs get a concrete reason. Every machine gets the same figures.

python benchmarks/coach.py [--games 40] [--nodes 20000]
"""

import argparse
from collections import Counter

import vollschaf as vs
from vollschaf._coach.explaining import report
from vollschaf._coach.reasons import VAGUE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--nodes", type=int, default=20_000, help="for judging each move")
    options = parser.parse_args()
    vs.warm_up()
    reasons: Counter[str] = Counter()
    for seed in range(options.games):
        game = vs.Game(vs.Position.random(seed=seed))
        bots = [vs.bot(1 + rung % 4, seed=seed) for rung in (seed, seed // 4)]
        while (seat := game.position.to_move) is not None:
            game.play(bots[seat](game.position))
        reasons.update(mistake.reason for mistake in report(game, nodes=options.nodes).mistakes)
    for reason, count in reasons.most_common():
        print(f"{reason:16} {count / reasons.total():4.0%}")
    concrete = reasons.total() - sum(reasons[reason] for reason in VAGUE)
    print(f"{concrete / reasons.total():.0%} of {reasons.total()} mistakes of rungs 1 to 4 have a concrete reason.")


if __name__ == "__main__":
    main()
