"""The pictures of the menu. Each has its own shape and its own colour, for children who can't read yet."""

from vollschaf._grid.scene import ART


def _badge(ground: str, drawing: str) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 -50 100 100" width="120" height="120">'
        f'<rect x="-49" y="-49" width="98" height="98" rx="20" fill="{ground}"/>'
        f'<g stroke="{ART["ink"]}" stroke-width="2" stroke-linejoin="round" stroke-linecap="round">{drawing}</g></svg>'
    )


def _chip(seat: int, x: int, y: int, scale: float) -> str:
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
