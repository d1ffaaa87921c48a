"""A sheep's face for each rung of the ladder, and the faces from which players choose."""

from functools import cache
from html import escape
from math import cos, sin, tau
from typing import NamedTuple

from vollschaf._base.text import _
from vollschaf._boards.people.family import Family
from vollschaf._grid.scene import ART


class _Look(NamedTuple):
    ground: str
    wool: str
    skin: str
    worn: str


def _puff(x: float, y: float, width: float, height: float, curls: int, fill: str) -> str:
    """A cloud of wool; or, with few curls, a blossom."""
    start, *rim = (
        f"{x + width * sin(tau * n / curls):.1f} {y - height * cos(tau * n / curls):.1f}" for n in range(curls + 1)
    )
    bulge = round(3.3 * (width + height) / 2 / curls, 1)
    return f'<path d="M{start}{"".join(f"A{bulge} {bulge} 0 0 1 {point}" for point in rim)}Z" fill="{fill}"/>'


def _both_sides(half: str) -> str:
    return f'{half}<g transform="scale(-1 1)">{half}</g>'


_GOLD = "#f2c230"
_DUMMY = '<ellipse cy="19" rx="8" ry="5" fill="#8fd0f5"/><circle cy="25" r="4" fill="none"/>'
_DAISY = _puff(19, -23, 8, 8, 6, "#fff") + f'<circle cx="19" cy="-23" r="4" fill="{_GOLD}"/>'
_BOBBLE_HAT = (
    '<path d="M-19-19q1-19 19-19t19 19Z" fill="#dc3b32"/><rect x="-21" y="-22" width="42" height="8" rx="4" '
    f'fill="#fff"/>{_puff(0, -40, 4, 4, 6, "#fff")}'
)
_CLOVER = f'<path d="M5 21q9 6 17 2" fill="none"/>{_puff(26, 21, 5, 5, 4, "#4f9f38")}'
_CAP = '<path d="M-18-17q0-18 18-18t18 18Z" fill="#4a9df0"/><path d="M-18-17h48q4 6-6 6h-42Z" fill="#154a86"/>'
_BELL = f'<path d="M-10 42q4-4 4-9q0-6 6-6t6 6q0 5 4 9Z" fill="{_GOLD}"/><circle cy="44" r="2" fill="#fff"/>'
_WIDE_HAT = '<path d="M-15-20l4-17q11 5 22 0l4 17Z" fill="#a9783f"/><ellipse cy="-19" rx="30" ry="4" fill="#c99a5b"/>'
_GLASSES = _both_sides(
    '<circle cx="9" cy="2" r="7" fill="#fff" fill-opacity=".35"/><path d="M0 1h2M0 34l12-6v12Z" fill="#dc3b32"/>'
)
_HORNS = _both_sides(
    '<path d="M11-22q12-16 26-5q10 11 1 22q-8 6-13-1q9-1 7-9q-4-8-16 1Z" fill="#e2c48a"/><path d="M4-4l9-3"/>'
)
_CROWN = f'<path d="M-15-21l-4-19l11 9l8-13l8 13l11-9l-4 19Z" fill="{_GOLD}"/><circle cy="-28" r="3" fill="#dc3b32"/>'

_LOOKS = {
    1: _Look("#fbdce6", "#fff", "#fbdcc4", _DUMMY),
    2: _Look("#fbeea8", "#fff", "#f3c9a5", _DAISY),
    3: _Look("#cfe8fb", "#f6efdc", "#f3c9a5", _BOBBLE_HAT),
    4: _Look("#c5e6a3", "#fff", "#dcae84", _CLOVER),
    5: _Look("#fcd3a4", "#e6e6ea", "#f3c9a5", _CAP),
    6: _Look("#a9e2d8", "#b98d68", "#f6dcc0", _BELL),
    7: _Look("#90c862", "#f6efdc", "#dcae84", _WIDE_HAT),
    8: _Look("#8fb4e3", "#d3d3da", "#f3c9a5", _GLASSES),
    9: _Look("#e58f7f", "#565b6b", "#d9c3ac", _HORNS),
    10: _Look("#a583d4", "#fff3c9", "#f3c9a5", _CROWN),
}

_BOW = _both_sides('<path d="M0-29l18-11v21Z" fill="#dc3b32"/>') + '<circle cy="-29" r="4" fill="#dc3b32"/>'
_SUNGLASSES = _both_sides('<path d="M0-2h18q0 11-8 11t-8-9Z" fill="#2b2622"/>')
_HEADPHONES = _both_sides(
    '<path d="M0-33q26 0 26 26" fill="none" stroke-width="5"/><rect x="20" y="-11" width="12" height="22" rx="5" '
    'fill="#dc3b32"/>'
)
_PARTY_HAT = f'<path d="M-12-21l12-25l12 25Z" fill="#4a9df0"/>{_puff(0, -44, 3, 3, 6, _GOLD)}'
_EYE_PATCH = '<path d="M-16-10l34 12"/><circle cx="9" cy="2" r="6" fill="#2b2622"/>'
_SCARF = '<path d="M-20 24q20 12 40 0v9q-5 3-9 4v9h-10v-7q-11 0-21-6Z" fill="#4f9f38"/>'
_FEELERS = _both_sides(f'<path d="M7-22l7-13"/><circle cx="15" cy="-38" r="5" fill="{_GOLD}"/>')
_HEART = '<path d="M0-19q-18-11-11-19q6-5 11 2q5-7 11-2q7 8-11 19Z" fill="#dc3b32"/>'

# Players have bright wool, which no rung has. Profiles keep these keys.
PLAYER_FACES = {
    "bow": (_("Bow"), _Look("#fdeef3", "#f7a8c8", "#fbdcc4", _BOW)),
    "sunglasses": (_("Sunglasses"), _Look("#e6f4fd", "#6fb9f2", "#f3c9a5", _SUNGLASSES)),
    "headphones": (_("Headphones"), _Look("#eef8e2", "#9ad46a", "#dcae84", _HEADPHONES)),
    "party_hat": (_("Party hat"), _Look("#fdf7d8", "#f7d547", "#f3c9a5", _PARTY_HAT)),
    "eye_patch": (_("Eye patch"), _Look("#fde9e4", "#ec6a5c", "#f6dcc0", _EYE_PATCH)),
    "scarf": (_("Scarf"), _Look("#fdeedd", "#f9a94e", "#dcae84", _SCARF)),
    "feelers": (_("Feelers"), _Look("#e2f7f3", "#5fd0bd", "#f3c9a5", _FEELERS)),
    "heart": (_("Heart"), _Look("#f2eafc", "#bd98ee", "#fbdcc4", _HEART)),
}


def face_of(family: Family, key: str) -> str:
    """Until they choose, the players get the faces in turn, so that siblings look different."""
    if key not in family.learners:
        return next(iter(PLAYER_FACES))
    if (chosen := family.learners[key].face) in PLAYER_FACES:
        return chosen
    return list(PLAYER_FACES)[list(family.learners).index(key) % len(PLAYER_FACES)]


@cache
def face_svg(whose: int | str, label: str = "", size: int = 48) -> str:
    """A round badge, `size` pixels wide, for a rung or for one of `PLAYER_FACES`.

    Without a `label`, screen readers pass over it.
    """
    look = _LOOKS[whose] if isinstance(whose, int) else PLAYER_FACES[whose][1]
    role = f'role="img" aria-label="{escape(label)}"' if label else 'aria-hidden="true"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 -50 100 100" width="{size}" height="{size}" {role}>'
        f'<circle r="49" fill="{look.ground}"/>'
        f'<g stroke="{ART["ink"]}" stroke-width="2" stroke-linejoin="round" stroke-linecap="round">'
        + _puff(0, 1, 29, 29, 11, look.wool)
        + _both_sides(f'<path d="M15-7q16-6 25 7q-13 8-24 1Z" fill="{look.skin}"/>')
        + f'<path d="M-18-4q0-14 18-14t18 14q0 32-18 32t-18-32Z" fill="{look.skin}"/>'
        + _puff(0, -18, 15, 5, 7, look.wool)
        + _both_sides('<path d="M9 1v2" stroke-width="5"/><path d="M4 12l-4 4v3q3 4 6 1" fill="none"/>')
        + f"{look.worn}</g></svg>"
    )
