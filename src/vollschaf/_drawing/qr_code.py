"""A link as a picture for a phone's camera."""

from functools import lru_cache

from vollschaf._base.extras import needs


@lru_cache(maxsize=16)
def qr_svg(link: str) -> str:
    code = needs("segno", "host").make_qr(link, error="m")
    return str(code.svg_inline(border=3, light="#fff", omitsize=True)).replace("<svg", f"<svg {_NAMESPACE}", 1)


_NAMESPACE = 'xmlns="http://www.w3.org/2000/svg"'
