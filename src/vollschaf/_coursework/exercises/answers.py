"""The kinds of answer: how each is read from whatever a student returns, written down and drawn."""

from collections.abc import Callable, Iterable
from itertools import cycle, pairwise
from numbers import Real
from typing import Any, NamedTuple

from vollschaf._base.student_code import whole_answer
from vollschaf._base.text import Text, _
from vollschaf._grid.scene import Scene
from vollschaf._rules import Move, PlaceStack, Split
from vollschaf._rules.moves import as_move
from vollschaf.hexes import Hex, distance

FURTHEST_DRAWN = 12


class AnswerKind(NamedTuple):
    """`read` gives a value that compares as answers of this kind should, or raises `TypeError` or `ValueError`."""

    wanted: Text
    read: Callable[[Any], Any]
    draw: Callable[[Scene, Any], None] | None = None
    unordered: bool = False
    pass_on: Callable[[Any], Any] | None = None  # Replaces `read` for a student's code that builds on the answer.

    def is_like(self, other: "AnswerKind") -> bool:
        """Whether both are the same kind of answer. A teacher's own exercise has a copy with another `read`."""
        return self.wanted is other.wanted


def _number(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError
    return whole_answer(value) if value % 1 == 0 else float(value)


def _truth(value: object) -> bool:
    if value not in {False, True}:
        raise ValueError
    return bool(value)


def _numbers(value: Iterable[object], count: int) -> tuple[int, ...]:
    numbers = tuple(map(whole_answer, value))
    if len(numbers) != count or isinstance(value, set | frozenset | dict):
        raise TypeError
    return numbers


def _cell(value: Iterable[object]) -> Hex:
    return Hex(*_numbers(value, 2))


def _each(read: Callable[[Any], Any], value: Iterable[Any]) -> list[Any]:
    if isinstance(value, str):  # An empty text would pass for an empty list.
        raise TypeError
    return list(map(read, value))


def _cells(value: Iterable[Any]) -> list[Hex]:
    return sorted(_each(_cell, value))


def read_move(value: Any) -> Move:
    """Also takes `(origin, target, sheep)`, as the lessons teach it.

    The move is made anew, because one of a student's own class could claim to equal any other.
    """
    if isinstance(value, tuple | list) and len(value) == 3:
        return Split(_cell(value[0]), _cell(value[1]), whole_answer(value[2]))
    move = as_move(value)
    return Split(move.origin, move.target, move.sheep) if isinstance(move, Split) else as_move(str(move))


def near(cells: Iterable[Hex]) -> list[Hex]:
    """Leaves out cells that are so far away that they would shrink the picture to nothing."""
    return [cell for cell in cells if distance(cell, (0, 0)) <= FURTHEST_DRAWN]


def draw_cells(scene: Scene, cells: Iterable[Hex], colour: str = "yellow") -> None:
    shown = set(near(cells))
    scene.tint(shown, colour)
    scene.outline({cell for cell in shown if "stack" in scene.cells.get(cell, ())}, colour, width=9)


def draw_path(scene: Scene, path: list[Hex]) -> None:
    draw_cells(scene, path)
    for here, there in pairwise(near(path)):
        if here != there:
            scene.arrow(here, there, "green", width=7)


def _draw_groups(scene: Scene, groups: list[list[Hex]]) -> None:
    for group, colour in zip(groups, cycle(("yellow", "cyan", "pink", "orange"))):
        draw_cells(scene, group, colour)
        scene.outline(set(near(group)), "black", width=4)


def _draw_moves(scene: Scene, moves: list[Move]) -> None:
    sheep: dict[tuple[Hex, Hex], list[int]] = {}
    for move in moves:
        if not isinstance(move, Split):
            draw_cells(scene, [move.cell] if isinstance(move, PlaceStack) else move.cells)
        elif len(set(near([move.origin, move.target]))) == 2:
            sheep.setdefault((move.origin, move.target), []).append(move.sheep)
    for (origin, target), counts in sheep.items():
        scene.arrow(origin, target, "green", label=",".join(map(str, sorted(counts)))[:12], width=9)


NUMBER = AnswerKind(_("a number"), _number)
NUMBER_OR_NONE = AnswerKind(_("a number, or None"), lambda value: None if value is None else _number(value))
TRUTH = AnswerKind(_("True or False"), _truth)
PAIR = AnswerKind(_("two whole numbers, such as (2, -1)"), lambda value: _numbers(value, 2))
TRIPLE = AnswerKind(_("three whole numbers, such as (2, -1, -1)"), lambda value: _numbers(value, 3))
CELL = AnswerKind(_("one cell, such as Hex(2, -1)"), _cell, lambda scene, cell: draw_cells(scene, [cell]))
CELLS = AnswerKind(_("a list or set of cells, such as [Hex(0, 0), Hex(2, -1)]"), _cells, draw_cells, unordered=True)
PATH = AnswerKind(_("a list of cells, in their order"), lambda value: _each(_cell, value), draw_path)
GROUPS = AnswerKind(
    _("a list of groups, each a list or set of cells"),
    lambda value: sorted(_each(_cells, value)),
    _draw_groups,
    unordered=True,
)
MOVE = AnswerKind(_("one move from position.legal_moves()"), read_move, lambda scene, move: _draw_moves(scene, [move]))
MOVES = AnswerKind(
    _("a list of moves, each a Split(origin, target, sheep)"),
    lambda value: sorted(_each(read_move, value), key=str),
    _draw_moves,
    unordered=True,
)
