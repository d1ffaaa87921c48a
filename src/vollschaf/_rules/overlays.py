"""Layers that show what the eye has to work out: territory, trapped sheep, regions and herds."""

from collections.abc import Callable

from vollschaf._base.text import Text, _, joined
from vollschaf._grid.scene import ART, Scene, path, text
from vollschaf._rules import Position
from vollschaf._rules.field import around
from vollschaf._rules.scenes import show_herd
from vollschaf._rules.sentences import COLOUR_NAMES
from vollschaf.hexes import Hex

_REGION_COLOURS = ("purple", "orange", "cyan", "pink", "brown")


def _territory(scene: Scene, position: Position) -> None:
    for cell, seats in position.territory().items():
        if len(seats) == 1:
            scene.tint([cell], ART["seats"][seats[0]]["side"], 0.85)
        x, y = scene.centre(cell)
        for place, seat in enumerate(seats):
            look = ART["seats"][seat]
            spot = f"translate({x + 21 * (place - (len(seats) - 1) / 2)} {y}) scale(.27)"
            scene.under.append(
                path(look["shape"], fill=look["face"], stroke=look["edge"], stroke_width=5, transform=spot)
            )
        scene.add_note(cell, _("nearest: {names}", names=joined((COLOUR_NAMES[seat] for seat in seats), " / ")))


def _trapped(scene: Scene, position: Position) -> None:
    """Marks each stack that has more spare sheep than free pastures within its reach."""
    region_of = {cell: region for region in position.regions() for cell in region}
    for cell, stack in position.stacks.items():
        room = sum(map(len, {region_of[beside] for beside in around(cell) if beside in region_of}))
        if (trapped := stack.sheep - 1 - room) > 0:
            x, y = scene.centre(cell)
            scene.tint([cell], "black", 0.45)
            scene.outline([cell], "red", width=5, dashed=True)
            scene.over.append(text(f"−{trapped}", x + 20, y + 28, 24, fill="#b3151a"))
            scene.add_note(cell, _("{sheep} trapped", sheep=trapped))


def _regions(scene: Scene, position: Position) -> None:
    for number, region in enumerate(position.regions()):
        scene.outline(region, _REGION_COLOURS[number % len(_REGION_COLOURS)], width=5, dashed=True)
        _count(scene, region, _("in a region of {size}"))


def _herds(scene: Scene, position: Position) -> None:
    for seat in range(position.players):
        for herd in position.herds(seat):
            if len(herd) > 1:
                show_herd(scene, herd, seat)
                _count(scene, herd, _("in a herd of {size}"))


def _count(scene: Scene, group: frozenset[Hex], note: Text) -> None:
    x, y = scene.centre(min(group))
    scene.over.append(text(str(len(group)), x - 18, y + 26, 24))
    for cell in group:
        scene.add_note(cell, note(size=len(group)))


OVERLAYS: dict[str, Callable[[Scene, Position], None]] = {
    "territory": _territory,
    "trapped": _trapped,
    "regions": _regions,
    "herds": _herds,
}


def valid_overlays(names: object) -> tuple[str, ...]:
    chosen = [names] if isinstance(names, str) else names
    if not isinstance(chosen, list | tuple | set | frozenset) or any(name not in list(OVERLAYS) for name in chosen):
        raise ValueError(f"Overlays are chosen from {', '.join(OVERLAYS)}; not {names!r}.")
    return tuple(name for name in OVERLAYS if name in chosen)
