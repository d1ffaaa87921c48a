"""`game_tree`: every way that a small position can go on, with minimax values."""

from collections.abc import Callable
from math import inf, isnan
from numbers import Real

from vollschaf._base.checks import excerpt, whole_number
from vollschaf._base.files import FilePath
from vollschaf._base.text import _, in_language, valid_language
from vollschaf._engine.game_trees.minimax import MinimaxNode, count_positions, grow, result, search
from vollschaf._engine.game_trees.picture import paint_tree
from vollschaf._grid.pictures import save_picture
from vollschaf._rules import Move, Position

MOST_DRAWN = 200
MOST_SEARCHED = 20_000


class GameTree:
    """A tree that a notebook displays. It has `size` positions, and the search has looked at `visited` of them."""

    def __init__(self, root: MinimaxNode, depth: float, *, values: bool, language: str) -> None:
        self.root, self._depth, self._values, self._language = root, depth, values, language
        self.size = sum(1 for __ in root.walk())
        self.visited = sum(not node.skipped for node in root.walk())

    @property
    def value(self) -> float | None:
        """The result for red under best play."""
        return self.root.value

    @property
    def best(self) -> Move | None:
        """The first move that keeps the value."""
        keeping = (child for child in self.root.children if (child.value, child.bound) == (self.value, "exactly"))
        return next((child.move for child in keeping if self.value is not None), None)

    @property
    def svg(self) -> str:
        """The picture of the tree, as text."""
        return paint_tree(self.root, self._depth, self._language, values=self._values)

    def save(self, path: FilePath) -> None:
        """Saves the picture as `.svg` or `.png`."""
        save_picture(path, self.svg)

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        value = f", value {self.value:g}" if self._values and self.value is not None else ""
        return f"<GameTree: {self.size} positions, {self.visited} visited{value}>"


def game_tree(
    position: Position,
    *,
    depth: int | None = None,
    alpha_beta: bool = False,
    values: bool = True,
    evaluate: Callable[[Position], float] | None = None,
    language: str = "en",
) -> GameTree:
    """Draws the tree of `position`, `depth` moves deep or to the end. For red, +1 is a win, 0 a tie and -1 a loss.

    With `alpha_beta`, what that search skips is faded. `values=False` leaves the values for students to fill in. With
    `evaluate`, the search too stops at `depth`, and that function values every leaf.
    """
    if not isinstance(position, Position):
        raise TypeError(f"A game tree grows from a Position, not from {excerpt(position)}.")
    language = valid_language(language)
    drawn = inf if depth is None else whole_number("The depth", depth)
    if count_positions(position, MOST_DRAWN + 1, drawn) > MOST_DRAWN:
        raise ValueError(
            in_language(
                _(
                    "This tree has more than {limit} positions, too many to draw. "
                    "Take a position with fewer free pastures or sheep, "
                    "or draw only the top with a small depth=.",
                    limit=MOST_DRAWN,
                ),
                language,
            )
        )
    searched = inf if evaluate is None and (values or alpha_beta) else drawn
    if count_positions(position, MOST_SEARCHED + 1, searched) > MOST_SEARCHED:
        raise ValueError(
            in_language(
                _(
                    "The values would take a search of more than {limit} positions. "
                    "Estimate them with evaluate=, leave them out with "
                    "values=False, or ask vollschaf.analyse.",
                    limit=MOST_SEARCHED,
                ),
                language,
            )
        )
    root = grow(position, searched)
    if evaluate is not None:
        search(root, lambda leaf: _number(evaluate(leaf)), prune=alpha_beta)
    elif searched == inf:
        search(root, result, prune=alpha_beta, window=(-1, 1))
    return GameTree(root, drawn, values=values, language=language)


def _number(value: object) -> float:
    if not isinstance(value, Real) or isnan(value):
        raise TypeError(f"evaluate must return a number, not {excerpt(value)}.")
    return float(value)
