"""Matches between the levels. They are limited by nodes, so every machine gets the same figures.

python benchmarks/ladder.py [--games 200] [--nodes 100000] [--only ladder|four|tiles]
"""

import argparse
from collections.abc import Callable
from itertools import pairwise

import vollschaf as vs
from vollschaf._bots import LEVELS, Bot
from vollschaf._tournaments.scoring import wilson_interval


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
    low, high = wilson_interval(points)
    return f"{sum(points) / games:.0%} of {games} games (95% interval {low:.0%} to {high:.0%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--nodes", type=int, default=100_000, help="for each move of strong")
    parser.add_argument("--only", choices=["ladder", "four", "tiles"])
    options = parser.parse_args()
    vs.warm_up()

    def level(name: str) -> Callable[[int], Bot]:
        return lambda seed: vs.bot(name, nodes=options.nodes, seed=seed)

    def careless_with_tiles(seed: int) -> Bot:
        return lambda position: level("easy" if position.phase == "laying" else "strong")(seed)(position)

    if options.only in (None, "ladder"):
        for lower, higher in pairwise(LEVELS):
            print(f"{higher} against {lower}:", share_of_wins(level(higher), level(lower), options.games), flush=True)
    if options.only in (None, "four"):
        share = share_of_wins(level("strong"), level("normal"), options.games, players=4)
        print("strong against three normal:", share, flush=True)
    if options.only in (None, "tiles"):
        share = share_of_wins(level("strong"), careless_with_tiles, options.games, tiles=True)
        print("strong against itself laying tiles at random:", share)


if __name__ == "__main__":
    main()
