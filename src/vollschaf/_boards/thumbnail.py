"""A position in a kilobyte or two, for showing many at once."""

from functools import lru_cache

from vollschaf._grid import geometry
from vollschaf._grid.scene import ART
from vollschaf._rules import Position


@lru_cache(maxsize=512)
def thumbnail(position: Position) -> str:
    box = " ".join(map(str, geometry.bounds(map(geometry.centre, position.cells or [(0, 0)]), margin=55)))
    hexagons = "".join(
        "M{:.0f} {:.0f}m0-48 42 24v48l-42 24-42-24v-48z".format(*geometry.centre(cell)) for cell in position.cells
    )
    chips = "".join(
        f'<path id="s{seat}" d="{look["shape"]}" fill="{look["face"]}" stroke="#222" stroke-width="4"/>'
        for seat, look in enumerate(ART["seats"][: position.players])
    )
    stacks = []
    for cell, (seat, sheep) in position.stacks.items():
        x, y = map(round, geometry.centre(cell))
        stacks.append(
            f'<use href="#s{seat}" x="{x}" y="{y}"/>' + f'<text x="{x}" y="{y + 15}">{sheep}</text>' * (sheep > 1)
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" font-family="sans-serif" font-size="44" fill="#fff" '
        f'font-weight="700" text-anchor="middle"><defs>{chips}</defs><path d="{hexagons}" fill="{ART["meadow"][0]}"/>'
        f"{''.join(stacks)}</svg>"
    )
