"""A game tree as SVG: downwards like in a textbook if it is narrow, and from left to right if not."""

import re
from collections.abc import Callable, Mapping
from html import escape

from vollschaf._base.text import _, pgettext
from vollschaf._engine.game_trees.minimax import MinimaxNode
from vollschaf._grid.geometry import Point
from vollschaf._grid.scene import ART, Scene
from vollschaf._grid.svg import paint_svg
from vollschaf._rules import Position, Split
from vollschaf._rules.scenes import position_scene

_WIDEST_DOWNWARDS = 1100
_PROJECTOR = 960, 540  # What a notebook leaves of 1280 × 720.
_SMALLEST_BOARD = 48
_CAPTION = 24
_SIGNS = {"exactly": "", "at least": "≥ ", "at most": "≤ "}


def paint_tree(
    root: MinimaxNode,
    depth: float,
    language: str,
    *,
    values: bool,
    captions: Mapping[MinimaxNode, tuple[str, str]] | None = None,
    marked: MinimaxNode | None = None,
    paper: Callable[[Position], Scene] | None = None,
) -> str:
    """`captions` replace the role and the value under each board. `paper` draws the boards without colour."""
    __, __, field_width, field_height = position_scene(root.position).data()["view"]
    scale = min(0.48, 170 / max(field_width, field_height))
    board = max(field_width * scale, 130 if captions else 96)
    places = _places(root, depth)
    levels, slots = (max(numbers) + 1 for numbers in zip(*places.values(), strict=True))
    narrowest, gap, shape = 136 if captions else 102, 22, field_height / field_width
    widest = (_PROJECTOR[0] - 2) / slots - 16
    highest = (_PROJECTOR[1] - 12 + gap) / levels - gap - _CAPTION - 6
    if widest + 6 >= narrowest and highest >= _SMALLEST_BOARD:
        board = min(board, widest, highest / shape)
    width, height = max(board + 6, narrowest), board * shape + _CAPTION + 6
    downwards = slots * (width + 10) <= _WIDEST_DOWNWARDS
    corners = {
        node: (6 + slot * (width + 10), 6 + level * (height + gap))
        if downwards
        else (6 + level * (width + 44), 6 + slot * (height + 8))
        for node, (level, slot) in places.items()
    }
    leaving, entering = ((width / 2, height), (width / 2, 0)) if downwards else ((width, height / 2), (0, height / 2))
    parts = [
        _branch(node, child, _moved(corners[node], leaving), _moved(corners[child], entering), values=values)
        for node in places
        for child in node.children
        if child in places
    ]
    parts += [
        _card(
            node,
            corner,
            width,
            height,
            board,
            captions[node] if captions else _caption(node, language, values=values),
            str(node.move or pgettext("the root of a tree", "start").read(language)),
            is_marked=node is marked,
            paper=paper,
        )
        for node, corner in corners.items()
    ]
    right, bottom = (
        round(max(corner[n] for corner in corners.values()) + size + 6) for n, size in enumerate((width, height))
    )
    description = escape(_("A game tree of {count} positions", count=len(places)).read(language))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {right} {bottom}" width="{right}" height="{bottom}" '
        f'role="img" aria-label="{description}" font-family="{escape(ART["font"])}" '
        f'style="max-width:100%;height:auto">'
        f'<rect width="100%" height="100%" rx="8" fill="#fff"/>{"".join(parts)}</svg>'
    )


def _places(root: MinimaxNode, depth: float) -> dict[MinimaxNode, tuple[int, float]]:
    """Returns each node's level and slot. Leaves take the slots in turn, and a parent is centred on its children."""
    places: dict[MinimaxNode, tuple[int, float]] = {}
    leaves = 0

    def place(node: MinimaxNode, level: int) -> float:
        nonlocal leaves
        slots = [place(child, level + 1) for child in node.children if level < depth]
        places[node] = level, (slots[0] + slots[-1]) / 2 if slots else leaves
        leaves += not slots
        return places[node][1]

    place(root, 0)
    return places


def _moved(point: Point, by: Point) -> str:
    return f"{point[0] + by[0]:.1f} {point[1] + by[1]:.1f}"


def _branch(parent: MinimaxNode, child: MinimaxNode, start: str, end: str, *, values: bool) -> str:
    """Draws a branch, which is bold if the move keeps its parent's value."""
    best = values and (child.value, child.bound, parent.bound) == (parent.value, "exactly", "exactly")
    look = (
        'stroke="#999" stroke-dasharray="4 4"'
        if child.skipped
        else f'stroke="#333" stroke-width="{3.5 if best else 1}"'
    )
    return f'<path d="M{start}L{end}" {look}/>'


def _caption(node: MinimaxNode, language: str, *, values: bool) -> tuple[str, str]:
    seat = node.position.to_move
    role = _("end").read(language) if seat is None else "▲ max" if seat == 0 else "▼ min"
    return role, _("skipped").read(language) if node.skipped else _value_text(node) if values else "___"


def _card(
    node: MinimaxNode,
    corner: Point,
    width: float,
    height: float,
    across: float,
    caption: tuple[str, str],
    title: str,
    *,
    is_marked: bool,
    paper: Callable[[Position], Scene] | None,
) -> str:
    seat, (role, value) = node.position.to_move, map(escape, caption)
    colour = "#777" if seat is None else "#000" if paper else ART["seats"][seat]["edge"]
    scene = paper(node.position) if paper else position_scene(node.position, node.move)
    if isinstance(node.move, Split):
        scene.outline([node.move.target], "black", width=4)
    board = re.sub(' style="[^"]*"', "", paint_svg(scene, title, across), count=1)
    fill = "#ffe866" if is_marked else "#fff"
    size = 11 if node.skipped else 16
    return (
        f'<g transform="translate({_moved(corner, (0, 0))})" opacity="{0.4 if node.skipped else 1}">'
        f'<rect width="{width:.1f}" height="{height:.1f}" rx="7" fill="{fill}" stroke="{colour}" stroke-width="1.5"/>'
        f'<g transform="translate({(width - across) / 2:.1f} 3)">{board}</g>'
        f'<text x="6" y="{height - 8:.1f}" font-size="12" fill="{colour}">{role}</text>'
        f'<text x="{width - 6:.1f}" y="{height - 7:.1f}" font-size="{size}" font-weight="bold" text-anchor="end" '
        f'fill="{ART["ink"]}">{value}</text></g>'
    )


def _value_text(node: MinimaxNode) -> str:
    return _SIGNS[node.bound] + (f"{node.value:+.3g}".replace("-", "−") if node.value else "0")
