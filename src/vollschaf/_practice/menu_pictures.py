"""The pictures of the menu. Each has its own shape and its own colour, for children who can't read yet."""

from collections.abc import Iterable

from vollschaf._grid import geometry
from vollschaf._grid.scene import ART
from vollschaf.hexes import DIRECTIONS


def _badge(ground: str, drawing: str) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 -50 100 100" width="120" height="120">'
        f'<rect x="-49" y="-49" width="98" height="98" rx="20" fill="{ground}"/>'
        f'<g stroke="{ART["ink"]}" stroke-width="2" stroke-linejoin="round" stroke-linecap="round">{drawing}</g></svg>'
    )


def _chip(seat: int, x: float, y: float, scale: float) -> str:
    look = ART["seats"][seat]
    return (
        f'<g transform="translate({x} {y})scale({scale})">'
        f'<path d="{look["shape"]}" fill="{look["face"]}"/>{ART["sheep"]}</g>'
    )


_BOOK = (
    '<path d="M-43-20v51h86v-51Z" fill="#dc3b32"/>'
    '<path d="M0-22q-18-10-39-4v52q21-6 39 3q18-9 39-3v-52q-21-6-39 4v51" fill="#fff"/>'
    '<path d="M9-11l21-3M9 0l21-3M9 11l21-3"/>' + _chip(0, -19, 0, 0.42)
)
_GAME = _chip(0, -22, -20, 0.6) + _chip(1, 23, -20, 0.6) + '<path d="M-13 5l34 19l-34 19Z" fill="#fff"/>'
_JIGSAW_PIECE = (
    '<path d="M-33-18h18c-12-26 30-26 18 0h18v18c26-12 26 30 0 18v18h-18c10-22-28-22-18 0h-18v-18c22 10 22-28 0-18Z" '
    'fill="#f2c230"/>'
)
_QUESTION = (
    '<path d="M-24-36h48q14 0 14 14v32q0 14-14 14h-26l-20 17v-17q-16 0-16-14v-32q0-14 14-14Z" fill="#fff"/>'
    '<path d="M-11-16c0-14 23-14 23 0c0 9-12 8-12 18M0 14v.1" fill="none" stroke="#1a5aa3" stroke-width="7"/>'
)
_BLACKBOARD = (
    '<path d="M-18 20l-9 22M18 20l9 22" stroke="#7a5224" stroke-width="6"/>'
    '<rect x="-39" y="-34" width="78" height="55" rx="4" fill="#28503a" stroke="#b07f42" stroke-width="5"/>'
    f'<path d="{ART["hex"]}" transform="translate(-15-7)scale(.34)" fill="none" stroke="#fff" stroke-width="8"/>'
    '<path d="M9-17h20M9-7h20M9 3h12" stroke="#fff" stroke-width="3"/>'
)

PICTURES = {
    "learn": _badge("#fbeea8", _BOOK),
    "play": _badge("#90c862", _GAME),
    "puzzle": _badge("#a583d4", _JIGSAW_PIECE),
    "quiz": _badge("#8fd0f5", _QUESTION),
    "lesson": _badge("#fcd3a4", _BLACKBOARD),
}


def _pastures(cells: Iterable[tuple[int, int]], fill: str = ART["meadow"][0]) -> str:
    return f'<path d="{"".join(map(geometry.hexagon, cells))}" transform="scale(.34)" fill="{fill}" stroke-width="5"/>'


def _flock(seat: int, cells: Iterable[tuple[int, int]]) -> str:
    return "".join(_chip(seat, round(0.34 * x), round(0.34 * y), 0.38) for x, y in map(geometry.centre, cells))


def _line(path: str) -> str:
    return f'<path d="{path}" fill="none" stroke-width="5"/>'


def _letters(text: str, x: int, y: int, size: int) -> str:
    look = f'font-family="sans-serif" font-size="{size}" font-weight="700" text-anchor="middle" stroke="none"'
    return f'<text x="{x}" y="{y}" {look} fill="{ART["ink"]}">{text}</text>'


_ROW = [(-1, 0), (0, 0), (1, 0)]
_FLOWER = [(0, 0), *DIRECTIONS]
_RAYS = "".join(f'<g transform="rotate({turn})">{_line("M20 0h20m-8-7l8 7l-8 7")}</g>' for turn in range(0, 360, 60))
_TOPICS = {
    "mixed": ("#8fd0f5", _QUESTION),
    "coordinates": (
        "#fbeea8",
        f'<path d="{ART["hex"]}" transform="scale(.82)" fill="#fff"/>{_letters("2,1", 0, 12, 36)}',
    ),
    "distance": (
        "#fcd3a4",
        _pastures([(-1, 0), (0, -1), (1, -1), (1, 0), (0, 1)])
        + _line("M-22-13l7-13h30l7 13")
        + _letters("A", -29, 9, 22)
        + _letters("B", 29, 9, 22),
    ),
    "slide": ("#d9eefb", _pastures(_ROW) + _flock(0, _ROW[:1]) + _line("M-8 0h42m-9-9l9 9l-9 9")),
    "moves": ("#90c862", _RAYS + _chip(0, 0, 0, 0.5)),
    "outer_edge": ("#a583d4", _pastures(_FLOWER) + _pastures(DIRECTIONS, "#f2c230")),
    "mirror": (
        "#9fe3d8",
        _chip(0, -25, 0, 0.58) + f'<g transform="scale(-1 1)">{_chip(0, -25, 0, 0.58)}</g>' + _line("M0-40v80"),
    ),
    "turn": ("#f7b8cf", _line("M0 36A36 36 0 1 1 34 12m-7-12l7 12l11-9") + _chip(1, 0, 0, 0.6)),
    "herd": ("#f2c230", _pastures(_FLOWER) + _flock(0, [(0, 0), (-1, 0), (0, -1), (1, -1), (-1, 1)])),
    "score": (
        "#e6dcf7",
        _chip(0, -20, 12, 0.66)
        + _chip(1, 27, 20, 0.44)
        + f'<path d="{ART["crown"]}" transform="translate(-20 10)scale(1.6)" fill="#ffd426"/>',
    ),
    "tree": (
        "#f6e7bd",
        _line("M-38 36l14-32l14 32M10 36l14-32l14 32M-24 4L0-28L24 4")
        + _chip(0, 0, -28, 0.42)
        + _chip(1, -24, 4, 0.38)
        + _chip(1, 24, 4, 0.38),
    ),
}
QUIZ_PICTURES = {topic: _badge(*look) for topic, look in _TOPICS.items()}


def _numbered(number: int, ground: str, drawing: str) -> str:
    disc = '<circle cx="-29" cy="-29" r="16" fill="#fff"/>' + _letters(str(number), -29, -20, 24)
    return _badge(ground, f'<g transform="translate(7 9)scale(.8)">{drawing}</g>{disc}')


def lesson_picture(number: int, topic: str) -> str:
    return _numbered(number, *_TOPICS[topic])


def notebook_picture(number: int) -> str:
    return _numbered(number, "#fcd3a4", _BLACKBOARD)
