"""Checks the coach in games of the lower rungs. All figures but the seconds are the same on every machine.

    python benchmarks/coach.py reasons [--games 40] [--nodes 20000]
    python benchmarks/coach.py tries [--tries 300]

`reasons` counts how many mistakes get a concrete reason. `tries` makes second tries at the mistakes that Try again
offers, holds each verdict against `vs.solve`, and times the wait for it.
"""

import argparse
import os
from collections import Counter
from random import Random
from statistics import median, quantiles
from time import process_time

import vollschaf as vs
from vollschaf._engine.coach import Finding, LineReport, retry_steps
from vollschaf._engine.coach.reasons import VAGUE
from vollschaf._engine.search.budget import finish
from vollschaf._records import tree_of
from vollschaf._rules.position import free_pastures, lead_for, result_for

RANKS = {"loss": -1, "draw": 0, "win": 1}


def played_game(seed: int) -> vs.Game:
    game = vs.Game(vs.Position.random(seed=seed))
    bots = [vs.bot(1 + rung % 4, seed=seed) for rung in (seed, seed // 4)]
    while (seat := game.position.to_move) is not None:
        game.play(bots[seat](game.position))
    return game


def count_reasons(games: int, nodes: int) -> None:
    reasons: Counter[str] = Counter()
    for seed in range(games):
        reasons.update(mistake.reason for mistake in vs.report(played_game(seed), nodes=nodes).mistakes)
    for reason, count in reasons.most_common():
        print(f"{reason:16} {count / reasons.total():4.0%}")
    concrete = reasons.total() - sum(reasons[reason] for reason in VAGUE)
    print(f"{concrete / reasons.total():.0%} of {reasons.total()} mistakes of rungs 1 to 4 have a concrete reason.")


def worth(position: vs.Position, seat: int, margin: bool) -> tuple[int, int]:
    """The result for `seat` under best play, and with `margin` the final lead."""
    if position.to_move is None:
        return result_for(position, seat), lead_for(position, seat) if margin else 0
    solution = vs.solve(position, margin=margin, progress=False, workers=1)
    side = 1 if solution.player == seat else -1
    return side * RANKS[solution.result], side * (solution.margin or 0) if margin else 0


def is_true(grade: str, mistake: Finding, move: vs.Move) -> bool:
    position, seat = mistake.position, mistake.position.to_move or 0
    top, played, tried = (
        worth(each, seat, mistake.exact)
        for each in (position, position.after(mistake.played.move), position.after(move))
    )
    claims = {
        "best": played < tried == top,
        "saves": played[0] < tried[0] == top[0],
        "better": played < tried < top,
        "no_better": tried <= played < top,
        "unsure": played < top,
    }
    return claims[grade]


def check_tries(wanted: int) -> None:
    grades: Counter[str] = Counter()
    waits: dict[str, list[float]] = {"a report on one player": [], "a try, up to 16 free": [], "a try, 17 or more": []}
    offered, false, seed = [], 0, 0
    while grades.total() < wanted:
        game, rng, seat = played_game(seed), Random(seed), seed % 2
        started = process_time()
        vs.report(game, player=seat)
        waits["a report on one player"].append(process_time() - started)
        mistakes = [mistake for _, mistake in LineReport(tree_of(game), seat).to_try_again([seat])]
        offered.append(len(mistakes))
        for mistake in mistakes:
            position, free = mistake.position, free_pastures(mistake.position)
            tries = [rng.choice(position.legal_moves()), *(vs.bot(rung, seed=seed)(position) for rung in (3, 5, 8))]
            for move in [move for move in dict.fromkeys(tries) if move != mistake.played.move]:
                started = process_time()
                grade = finish(retry_steps(mistake, move)).grade
                waits["a try, 17 or more" if free > 16 else "a try, up to 16 free"].append(process_time() - started)
                grades[grade] += 1
                if not is_true(grade, mistake, move):
                    false += 1
                    print(f"False: {grade} for {move} in place of {mistake.played.move} in {position.notation()}")
        seed += 1
    print(f"{false} of {grades.total()} verdicts contradict vs.solve: {dict(grades)}")
    print(f"Mistakes offered in {seed} games: {dict(sorted(Counter(offered).items()))}")
    for what, seconds in waits.items():
        high = quantiles(seconds, n=20, method="inclusive")[-1]
        print(
            f"{what}: {len(seconds)} times, median {median(seconds):.2f} s, 95% {high:.2f} s, most {max(seconds):.2f} s"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["reasons", "tries"])
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--nodes", type=int, default=20_000, help="for judging each move")
    parser.add_argument("--tries", type=int, default=300)
    options = parser.parse_args()
    os.environ["NUMBA_DISABLE_JIT"] = "1"  # As in a default install.
    vs.warm_up()
    if options.what == "reasons":
        count_reasons(options.games, options.nodes)
    else:
        check_tries(options.tries)


if __name__ == "__main__":
    main()
