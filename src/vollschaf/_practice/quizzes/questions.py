"""A question with its answer, and a topic that makes such questions. Both serve the screen and paper alike."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from vollschaf._base.text import Words
from vollschaf._engine.game_trees.minimax import MinimaxNode
from vollschaf._grid.scene import Scene
from vollschaf._rules import Position
from vollschaf.hexes import Hex

Painter = Callable[[Scene, str], None]
"""Adds marks to a scene in the given colour, which is black on paper."""


@dataclass(frozen=True)
class Question:
    """The answer is either the `cells`, or the `choices` among the `options`, made one after the other."""

    prompt: Words
    why: Words
    cells: frozenset[Hex] = frozenset()
    only_one: bool = False
    choices: Sequence[int] = ()
    options: Mapping[int, Words] = field(default_factory=dict)
    draw_given: Painter = lambda scene, ink: None
    draw_why: Painter = lambda scene, ink: None
    blanks: Sequence[MinimaxNode] = ()  # The boxes of a game tree, from the leaves up. The last is its root.
    shows_sheep: bool = True
    needs_blank: bool = False  # On paper, something besides the drawing has to be written down.
    # These say what is wrong with a marked cell, with leaving a cell out, or with a choice. None gives the answer away.
    why_not_cell: Callable[[Hex], Words] = lambda cell: ""
    why_missing: Words = ""
    why_not_choice: Callable[[int], Words] = lambda choice: ""


class Topic(NamedTuple):
    """`make` invents a position, `pick` chooses the cells to ask about, and `ask` turns both into a question.

    That question works on screen and on paper. A topic may also have a longer `written` question about a whole
    position, which a worksheet prefers when a teacher pairs a position with the topic.
    """

    title: Words
    make: Callable[[Random], Position]
    pick: Callable[[Position, Random], Sequence[Hex]]
    ask: Callable[[Position, Sequence[Hex]], Question]
    written: Callable[[Position], Question] | None = None
    stages: Sequence[tuple[Hex, ...]] = ()  # What `pick` should give for a topic's first tasks, the easiest first.


class UnsuitedError(ValueError):
    """The question can't be asked about this position."""


def pick_one(cells: Sequence[Sequence[Hex]], rng: Random, needed: str) -> Sequence[Hex]:
    if not cells:
        raise UnsuitedError(f"This question needs {needed}.")
    return rng.choice(cells)


def labelling(labels: Mapping[Hex, object]) -> Painter:
    def draw(scene: Scene, ink: str) -> None:
        for cell, label in labels.items():
            scene.label(cell, str(label), size=32)

    return draw


def arrows(ways: Iterable[tuple[Hex, Hex]]) -> Painter:
    def draw(scene: Scene, ink: str) -> None:
        for origin, target in ways:
            scene.arrow(origin, target, ink, width=8)

    return draw
