"""Shows a link that the host can pass on, as a QR code and as text."""

from functools import lru_cache

from vollschaf._base.extras import needs
from vollschaf._base.text import Words, _
from vollschaf._boards import controls
from vollschaf._boards.views import Block


@lru_cache(maxsize=16)
def qr_svg(link: str) -> str:
    code = needs("segno", "host").make_qr(link, error="m")
    return str(code.svg_inline(border=3, light="#fff", omitsize=True)).replace("<svg", f"<svg {_NAMESPACE}", 1)


_NAMESPACE = 'xmlns="http://www.w3.org/2000/svg"'


def whole_link(link: str, site: str) -> str:
    return site + link if link.startswith("/") else link


def invitation(title: Words, link: str, site: str) -> list[Block]:
    address = whole_link(link, site)
    return [
        controls.text(title, "heading"),
        controls.picture(qr_svg(address), _("The link as a QR code"), look="code"),
        controls.code(address, title),
    ]


def network_offer() -> list[Block]:
    return [
        controls.text(
            _(
                "So far this works only on this computer. If you let other devices in, anyone on this network who "
                "has the link "
                "can open the board. They can't reach your notebook or your files."
            ),
            "quiet",
        ),
        controls.form([], controls.button(_("Let devices on this network in"), "network")),
    ]
