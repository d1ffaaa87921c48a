"""The view of a position on which moves are made, and the answer to a click in the wrong place."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Literal

from vollschaf._base.text import Words, _, joined
from vollschaf._boards.views import Choices, MoveEntry, Moves, Player, Players, TileShape, View, Ways
from vollschaf._grid import geometry
from vollschaf._grid.scene import Scene, path
from vollschaf._records.tree import Node
from vollschaf._rules import IllegalMoveError, LayTile, Move, PlaceStack, Position, Split
from vollschaf._rules.moves import as_move, cell_text
from vollschaf._rules.position import seats_that_can_split
from vollschaf._rules.scenes import add_table, position_scene, show_shut_in
from vollschaf._rules.sentences import COLOUR_NAMES, move_entry, move_sentence, situation
from vollschaf._rules.stacks import check_origin
from vollschaf._rules.tiles import SHAPES, Tile
from vollschaf.hexes import Hex

PROMPTS = {
    "placing": _("Choose one of the bright pastures at the outer edge."),
    "splitting": _("Choose a stack on a bright pasture."),
}

_TICK = "#17873f", "m-7 0l5 5l9 -10"
_CROSS = "#c81e24", "m-6 -6l12 12m0 -12l-12 12"
_ANCHOR = Hex(1, 0)  # The cell of each of SHAPES by which the pointer holds it: one of the two in the middle.
_ANCHORED_TILES: list[Tile] = [tuple(cell - _ANCHOR for cell in shape) for shape in SHAPES]
_TILE_PREVIEWS: list[TileShape] = [
    {"offsets": tile, "hexagons": "".join(map(geometry.hexagon, tile)), "outline": geometry.outline(tile)}
    for tile in _ANCHORED_TILES
]


def position_view(node: Node, names: Sequence[Words] = COLOUR_NAMES, *, may_move: bool = True) -> View:
    position, last_move = node.position, node.move
    scene = position_scene(position, last_move)
    show_shut_in(scene, position)
    view = View(scene, situation(position, names), seat=position.to_move, acting=position.to_move, names=names)
    if position.phase == "laying":
        add_table(scene, position.cells, reach=3, in_view=2)
        view.growing = True
    if outcome := position.outcome():
        view.seat = outcome.winners[0] if len(outcome.winners) == 1 else None
    elif may_move:
        view.choices, view.prompt = _choices(position), PROMPTS.get(position.phase, "")
    if isinstance(last_move, Split):
        view.slide = cell_text(last_move.origin), cell_text(last_move.target)
    view.news = joined(
        _("{name} can't move any more, and keeps the pastures.", name=names[seat]) for seat in _newly_out(node)
    )
    view.announcement = joined(
        [move_sentence(last_move, names[node.seat]) if last_move else "", view.news, view.status]
    )
    return view


def _newly_out(node: Node) -> list[int]:
    """Returns the seats that got shut in during the last round, so that the news outlasts a bot's quick reply."""
    out, earlier = seats_out(node.position), node
    for __ in range(node.position.players if out else 0):
        earlier = earlier.parent or earlier
    return [seat for seat in out if not earlier.parent or seat not in seats_out(earlier.position)]


def moves_list(entries: Sequence[MoveEntry], current: Node, *, clickable: bool) -> Moves:
    return Moves(kind="moves", entries=entries, current=current.number, clickable=clickable)


def list_entry(node: Node, coordinates: bool) -> MoveEntry:
    label = _label(node.text, coordinates)
    return {"node": node.number, "ply": node.ply, "seat": node.seat, "label": label, "move": node.text}


@lru_cache(maxsize=4096)
def _label(move: str, coordinates: bool) -> Words:
    return move_entry(as_move(move), coordinates)


def _choices(position: Position) -> Choices:
    mover = position.to_move or 0
    if position.phase == "laying":
        return {"kind": "lay", "shapes": _TILE_PREVIEWS, "fits": _anchors_that_fit(position)}
    if position.phase == "placing":
        cells = [cell_text(cell) for cell in sorted(position.outer_pastures().difference(position.stacks))]
        return {"kind": "place", "seat": mover, "sheep": position.rules.sheep_for(mover), "cells": cells}
    stacks: dict[str, Ways] = {}
    for cell, (seat, sheep) in sorted(position.stacks.items()):
        if seat == position.to_move and sheep > 1:
            paths = [list(map(cell_text, line.path)) for line in position.sight_lines(cell) if line.path]
            if paths:
                stacks[cell_text(cell)] = {"most": sheep - 1, "paths": paths}
    return {"kind": "split", "seat": mover, "stacks": stacks}


def tile_choices(anchors: Collection[Hex], taken: frozenset[Hex]) -> Choices:
    """Lets a tile be held at any of `anchors`, and put down wherever it covers nothing that is `taken`."""
    fits = [
        [cell_text(at) for at in anchors if taken.isdisjoint(at + cell for cell in tile)] for tile in _ANCHORED_TILES
    ]
    return {"kind": "lay", "shapes": _TILE_PREVIEWS, "fits": fits}


def _anchors_that_fit(position: Position) -> list[list[str]]:
    """For each orientation, the cells at which the tile may be put down."""
    if not position.cells:
        table = Scene()
        add_table(table, position.cells, reach=3, in_view=0)
        return [list(map(cell_text, table.cells))] * len(SHAPES)
    tiles = [move.cells for move in position.legal_moves() if isinstance(move, LayTile)]
    spans = [(tile[-1].q - tile[0].q, tile[-1].r - tile[0].r) for tile in tiles]
    return [
        [cell_text(tile[0] + _ANCHOR) for tile, span in zip(tiles, spans, strict=True) if span == shape[-1]]
        for shape in SHAPES
    ]


def seats_out(position: Position) -> list[int]:
    if position.phase != "splitting" or position.rules.victory == "last_move":
        return []
    return sorted(set(range(position.players)).difference(seats_that_can_split(position)))


def players_table(
    position: Position, names: Sequence[Words] = COLOUR_NAMES, details: Sequence[Words] = (), *, compact: bool = False
) -> Players:
    outcome = position.outcome()
    states: dict[int, Literal["out", "winner"]] = dict.fromkeys(seats_out(position), "out")
    states.update(dict.fromkeys(outcome.winners if outcome else (), "winner"))
    players: list[Player] = [
        {
            "name": names[seat],
            "detail": details[seat] if details else "",
            "pastures": score.pastures,
            "herd": score.largest_herd,
            "state": "turn" if seat == position.to_move else states.get(seat, ""),
        }
        for seat, score in enumerate(position.scores())
    ]
    return {"kind": "players", "players": players, "compact": compact}


def explain_click(position: Position, cell: Hex, origin: Hex | None) -> None:
    """Raises the error that says why the clicked cell is not among the choices."""
    if position.to_move is None:
        raise IllegalMoveError("game_over")
    if origin is not None:
        position.after(Split(origin, cell, 1))
    elif position.phase == "splitting":
        check_origin(position.cells, position.stacks, position.to_move, cell)


def suggest(view: View, move: Move, colour: str) -> None:
    """Draws `move`, and if it is a tile, puts that into the player's hand."""
    show_move(view.scene, move, colour)
    if isinstance(move, LayTile) and view.choices["kind"] == "lay":
        shape = tuple(cell - move.cells[0] for cell in move.cells)
        view.choices["suggested"] = SHAPES.index(shape), cell_text(move.cells[0] + _ANCHOR)


def show_move(scene: Scene, move: Move, colour: str, *, width: float = 13) -> None:
    """Draws a move that is suggested rather than played."""
    if isinstance(move, Split):
        scene.arrow(move.origin, move.target, colour, label=str(move.sheep), width=width)
    else:
        cells = [move.cell] if isinstance(move, PlaceStack) else move.cells
        scene.tint(cells, colour, 0.3)
        scene.outline(cells, colour, width=width / 2)


def show_reason(scene: Scene, cells: Collection[Hex], colour: str) -> None:
    """Lights up the cells that the coach speaks of. The outline still shows where other marks cover the tint."""
    scene.tint(cells, colour, 0.3)
    scene.outline(cells, colour, width=5, dashed=True)


def show_verdict(scene: Scene, cell: Hex, *, right: bool) -> None:
    (x, y), (colour, sign) = scene.centre(cell), _TICK if right else _CROSS
    x, y = x - 24, y - 26  # The sheep's head is on the other side.
    scene.over.append(path(circle(x, y, 15), fill=colour, stroke="#fff", stroke_width=2.5))
    scene.over.append(path(f"M{x:.1f} {y:.1f}{sign}", stroke="#fff", stroke_width=3.5))


def circle(x: float, y: float, radius: int) -> str:
    arc = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius:.1f} {y:.1f}{arc} {2 * radius} 0{arc} {-2 * radius} 0"
