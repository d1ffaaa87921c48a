"""Positions as the arrays, tables and graphs of NumPy, pandas and NetworkX."""

from collections.abc import Iterable
from typing import Any

from vollschaf._base.checks import whole_number
from vollschaf._base.extras import needs
from vollschaf._records import Game
from vollschaf._rules import Position
from vollschaf._rules.errors import excerpt
from vollschaf.hexes import Hex, neighbours, to_pixel

_PASTURE_COLUMNS = {
    "q": "int64",
    "r": "int64",
    "s": "int64",
    "player": "Int64",
    "sheep": "int64",
    "outer": "bool",
    "blocked": "bool",
    "herd": "Int64",
    "region": "Int64",
}


def to_numpy(position: Position, *, shape: tuple[int, int] | None = None) -> Any:
    """An array of shape `(rows, columns, 1 + players)`, in which cell `(q, r)` is at `[r - least r, q - least q]`.

    Plane 0 is 1 on pastures; plane `1 + seat` counts that seat's sheep. With `shape=(rows, columns)`, zeros fill the
    array up to that size, so that positions on different fields can be stacked.
    """
    numpy, cells = needs("numpy", "data"), _position(position).cells
    columns, rows = _span(cell.q for cell in cells), _span(cell.r for cell in cells)
    planes = numpy.zeros((*_room_for((len(rows), len(columns)), shape), 1 + position.players), dtype=numpy.int16)
    for q, r in cells:
        planes[r - rows.start, q - columns.start, 0] = 1
    for (q, r), (player, sheep) in position.stacks.items():
        planes[r - rows.start, q - columns.start, 1 + player] = sheep
    return planes


def to_dataframe(subject: Position | Game) -> Any:
    """A position as a table with a row for each pasture, or a game with a row for each move up to its cursor."""
    pandas = needs("pandas", "data")
    if isinstance(subject, Game):
        scores = [f"{part}_{seat}" for seat in range(subject.start.players) for part in ("pastures", "largest_herd")]
        return pandas.DataFrame(_moves(subject), columns=["ply", "player", "move", "choices", *scores])
    rows = list(_pastures(_position(subject)).values())
    return pandas.DataFrame(rows, columns=list(_PASTURE_COLUMNS)).astype(_PASTURE_COLUMNS)


def to_networkx(position: Position) -> Any:
    """A graph that joins neighbouring pastures. Nodes carry the columns of `to_dataframe`, and `pos` for drawing."""
    graph = needs("networkx", "data").Graph()
    for cell, facts in _pastures(_position(position)).items():
        x, y = to_pixel(cell)
        graph.add_node(cell, pos=(x, -y), **facts)
    graph.add_edges_from((cell, beside) for cell in list(graph) for beside in neighbours(cell) if beside in graph)
    return graph


def _position(given: object) -> Position:
    if not isinstance(given, Position):
        raise TypeError(f"Expected a Position, such as board.position, not {excerpt(given)}.")
    return given


def _room_for(needed: tuple[int, int], shape: Any) -> tuple[int, int]:
    if shape is None:
        return needed
    if not isinstance(shape, tuple | list) or len(shape) != 2:
        raise TypeError(f"shape is (rows, columns), such as (12, 12), not {excerpt(shape)}.")
    rows, columns = (whole_number("Each number in shape", length, least=1, most=10_000) for length in shape)
    if rows < needed[0] or columns < needed[1]:
        raise ValueError(f"This field needs a shape of at least {needed}, so {(rows, columns)} is too small.")
    return rows, columns


def _span(values: Iterable[int]) -> range:
    ordered = sorted(values)
    return range(ordered[0], ordered[-1] + 1) if ordered else range(0)


def _pastures(position: Position) -> dict[Hex, dict[str, object]]:
    """Herds are numbered for each player, and regions for the field, from 0 for the largest."""
    herds = {
        cell: n for seat in range(position.players) for n, herd in enumerate(position.herds(seat)) for cell in herd
    }
    regions = {cell: n for n, region in enumerate(position.regions()) for cell in region}
    outer, blocked = position.outer_pastures(), position.blocked_stacks()
    pastures = {}
    for cell in sorted(position.cells):
        stack = position.stacks.get(cell, (None, 0))
        row = *cell, cell.s, *stack, cell in outer, cell in blocked, herds.get(cell), regions.get(cell)
        pastures[cell] = dict[str, object](zip(_PASTURE_COLUMNS, row, strict=True))
    return pastures


def _moves(game: Game) -> list[list[object]]:
    rows: list[list[object]] = []
    position = game.start
    for ply, move in enumerate(game.moves, 1):
        before, position = position, position.after(move)
        scores = [part for score in position.scores() for part in score]
        rows.append([ply, before.to_move, str(move), len(before.legal_moves()), *scores])
    return rows
