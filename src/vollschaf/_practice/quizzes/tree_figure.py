"""A game tree in which winners are filled in."""

from collections.abc import Callable

from vollschaf._base.text import _, in_language
from vollschaf._engine.game_trees.picture import paint_tree
from vollschaf._grid.scene import Scene
from vollschaf._practice.quizzes.questions import Question
from vollschaf._practice.quizzes.topics import WINNERS
from vollschaf._rules import Position

MOVES_NEXT = (_("Red moves"), _("Blue moves"))


def tree_svg(
    question: Question, filled: int, language: str, *, pointing: bool, paper: Callable[[Position], Scene] | None = None
) -> str:
    """Draws the tree with its first `filled` blanks answered. With `pointing`, the next blank is highlighted."""
    root, open_blanks = question.blanks[-1], question.blanks[filled:]
    captions = {}
    for node in root.walk():
        seat = node.position.to_move
        turn = "" if seat is None else in_language(MOVES_NEXT[seat], language)
        captions[node] = (
            turn,
            "?" if node in open_blanks else in_language(WINNERS[int(node.value or 0)], language),
        )
    return paint_tree(
        root,
        99,
        language,
        values=False,
        captions=captions,
        marked=open_blanks[0] if pointing and open_blanks else None,
        paper=paper,
    )
