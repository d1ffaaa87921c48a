"""Whole HTML pages, and pictures inside HTML."""

from base64 import b64encode
from html import escape

from vollschaf._base.text import printable


def html_page(language: str, title: str, body: str, *, style: str = "", head: str = "") -> str:
    """Returns a complete HTML document. `title` is plain text, `style` is CSS, and `body` and `head` are HTML."""
    return printable(
        f'<!doctype html>\n<html lang="{language}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n{head}{style and f'<style>{style}</style>'}\n</head>\n"
        f"<body>\n{body}\n</body>\n</html>\n"
    )


def image(svg: str, description: str) -> str:
    """Returns the SVG as an `img` element, which Jupyter shows even in a notebook that it doesn't trust."""
    return f'<img alt="{escape(description)}" src="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}">'
