"""The shipped puzzles. tools/build_puzzle_pack.py writes their file."""

import json
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

from vollschaf._grid.marks import Arrow, Marks
from vollschaf._rules import Move, Position
from vollschaf._rules.errors import excerpt
from vollschaf._rules.moves import as_move
from vollschaf._rules.typed_text import plain
from vollschaf.puzzles._puzzle import DIFFICULTIES, GOALS, Kind, Puzzle, option
from vollschaf.puzzles._rating import THEMES

PACK_FILE = files(__package__).joinpath("pack.jsonl")


def pack(*, kind: Kind | None = None, difficulty: int | None = None, theme: str | None = None) -> list[Puzzle]:
    """The shipped puzzles from easy to hard, then those on placing; or those of one kind, difficulty or theme."""
    kind, theme = option("kind", kind, GOALS), option("theme", theme, THEMES)
    difficulty = option("difficulty", difficulty, DIFFICULTIES)
    return [
        puzzle
        for puzzle in _shipped().values()
        if kind in (None, puzzle.kind) and difficulty in (None, puzzle.difficulty) and theme in (None, *puzzle.themes)
    ]


def by_id(id: str) -> Puzzle:
    """The shipped puzzle with this id."""
    puzzle = _shipped().get(plain(id).strip().lower()) if isinstance(id, str) else None
    if puzzle is None:
        raise ValueError(f"The pack has no puzzle {excerpt(id)}. Its ids look like {next(iter(_shipped()))!r}.")
    return puzzle


def place_in_pack(puzzle: Puzzle) -> int | None:
    return next((place for place, name in enumerate(_shipped()) if name == puzzle.id), None)


def write_pack(puzzles: Iterable[Puzzle]) -> str:
    return "".join(json.dumps(puzzle_record(puzzle)) + "\n" for puzzle in puzzles)


@cache
def _shipped() -> dict[str, Puzzle]:
    records = map(json.loads, PACK_FILE.read_text(encoding="utf-8").splitlines())
    return {record["id"]: read_puzzle(record) for record in records}


def puzzle_record(puzzle: Puzzle) -> dict[str, Any]:
    texts = {
        "position": puzzle.position.notation(),
        "solutions": " ".join(map(str, puzzle.solutions)),
        "line": " ".join(map(str, puzzle.line)),
    }
    record = {"id": puzzle.id} | vars(puzzle) | texts
    del record["comment"], record["marks"]
    marks = puzzle.marks
    notes = {
        "comment": puzzle.comment,
        "arrows": [[arrow.origin, arrow.target, arrow.colour, arrow.label] for arrow in marks.arrows],
        "colours": list(marks.colours.items()),
        "labels": list(marks.labels.items()),
    }
    return record | {name: value for name, value in notes.items() if value}


def _marks(record: dict[str, Any]) -> Marks:
    arrows = [
        Arrow(tuple(origin), tuple(target), colour=colour, label=label)
        for origin, target, colour, label in record.get("arrows", ())
    ]
    by_cell = {
        kind: {tuple(cell): value for cell, value in record[kind]} for kind in ("colours", "labels") if kind in record
    }
    return Marks().changed(arrows=arrows, **by_cell) if arrows or by_cell else Marks()


def read_puzzle(record: dict[str, Any]) -> Puzzle:
    def moves(name: str) -> tuple[Move, ...]:
        return tuple(map(as_move, record[name].split()))

    return Puzzle(
        Position.parse(record["position"]),
        record["goal"],
        moves("solutions"),
        moves("line"),
        record["odds"],
        record["difficulty"],
        tuple(record["themes"]),
        str(record.get("comment", "")),
        _marks(record),
    )
