"""Rebuilds the shipped puzzles: `python tools/build_puzzle_pack.py`. With `--check`, it only compares.

People keep the ids, so add to the pack rather than change SEED or how candidates are made.
"""

import argparse
import sys
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random

from vollschaf import puzzles
from vollschaf.puzzles import Puzzle
from vollschaf.puzzles._generation import is_puzzling, placing_candidates
from vollschaf.puzzles._judge import Judge
from vollschaf.puzzles._pack import PACK_FILE, write_pack
from vollschaf.puzzles._puzzle import DIFFICULTIES, GOALS, Kind
from vollschaf.puzzles._rating import rated

SEED = 2026
EACH = 12
DRAWN = {"duel": (120, 100, 60, 26, 16), "solo": (48, 36, 24, 16, 14)}
"""By difficulty, how many puzzles are made to choose from."""
PLACING_TILES = (2, 3)
PLACING_EACH = 3


def chosen(kind: Kind, difficulty: int) -> list[Puzzle]:
    """Those that are least like each other, easiest first."""
    left = puzzles.generate(DRAWN[kind][difficulty - 1], kind=kind, difficulty=difficulty, seed=SEED + difficulty)
    kept: list[Puzzle] = []
    seen: Counter[object] = Counter()
    while len(kept) < EACH:
        puzzle = min(left, key=lambda puzzle: sum(seen[feature] for feature in features(puzzle)))
        left.remove(puzzle)
        kept.append(puzzle)
        seen.update(features(puzzle))
    return sorted(kept, key=steepness)


def steepness(puzzle: Puzzle) -> tuple[int, ...]:
    """The very first puzzles do without the rule about herds."""
    needs_herds = puzzle.difficulty == 1 and "largest_herd" in puzzle.themes
    return needs_herds, puzzle.odds * 2 ** len(puzzle.line), len(puzzle.position.cells)


def features(puzzle: Puzzle) -> list[object]:
    tall = sorted(stack for stack in puzzle.position.stacks.values() if stack.sheep > 1)
    sheep = getattr(puzzle.solutions[0], "sheep", 0)
    looks = [puzzle.position.cells, ("stacks", *tall), ("sheep", sheep), ("odds", puzzle.odds)]
    return [puzzle.themes, *(puzzle.themes or ["plain"] * 3), *looks]


def on_placing() -> list[Puzzle]:
    """For each size of field and each seat, some in which few starts win. Easiest first."""
    rng, found = Random(SEED), []
    for tiles, seat, _ in product(PLACING_TILES, range(2), range(PLACING_EACH)):
        while True:
            position, judge = list(placing_candidates(tiles, rng))[seat], Judge(seat, "win", entries=1 << 20)
            if is_puzzling(position, judge):
                found.append(rated(position, judge))
                break
    return sorted(found, key=lambda puzzle: (puzzle.difficulty, *steepness(puzzle)))


def built() -> list[Puzzle]:
    """Duels and solos take turns, and the puzzles on placing follow."""
    pack: list[Puzzle] = []
    for difficulty in DIFFICULTIES:
        for pair in zip(*(chosen(kind, difficulty) for kind in GOALS), strict=True):
            pack += pair
        print(f"Difficulty {difficulty} is done.", flush=True)
    return pack + on_placing()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if the shipped pack differs")
    check, path = parser.parse_args().check, Path(str(PACK_FILE))
    text = write_pack(built())
    if not check:
        path.write_text(text, encoding="utf-8", newline="\n")
    elif path.read_text(encoding="utf-8") != text:
        sys.exit(f"{path} is not what this script builds.")


if __name__ == "__main__":
    main()
