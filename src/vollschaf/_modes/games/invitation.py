"""Shows a link that the host can pass on, as a QR code and as text."""

from vollschaf._base.text import Words
from vollschaf._drawing.qr_code import qr_svg
from vollschaf._modes.base import controls
from vollschaf._modes.base.views import Block
from vollschaf._modes.games import words


def whole_link(link: str, site: str) -> str:
    return site + link if link.startswith("/") else link


def invitation(title: Words, link: str, site: str) -> list[Block]:
    address = whole_link(link, site)
    return [
        controls.text(title, "heading"),
        controls.picture(qr_svg(address), words.QR_CODE, look="code"),
        controls.code(address, title),
    ]


def network_offer() -> list[Block]:
    return [controls.text(words.ONLY_HERE, "quiet"), controls.form([], controls.button(words.LET_IN, "network"))]
