"""The page on which a board stands alone."""

from html import escape

from vollschaf._base.pages import html_page
from vollschaf._base.text import Text

STATIC_TYPES = {
    "board.js": "text/javascript",
    "guest.js": "text/javascript",
    "board.css": "text/css",
    "alone.css": "text/css",
}


def standalone_page(language: str, script: str | None, notice: Text, data: str = "") -> str:
    """Returns the page. It shows `notice` whenever it has no board, or no connection to Python."""
    head = f"""<link rel="icon" href="data:,">
<link rel="stylesheet" href="static/board.css">
<link rel="stylesheet" href="static/alone.css">
{f'<script type="module" src="static/{script}"></script>' if script else ""}"""
    alert = f'<p id="notice" role="alert"{" hidden" if script else ""}>{escape(notice.read(language))}</p>'
    return html_page(language, "Voll Schaf", f'{alert}\n<main id="board"></main>\n{data}', head=head)
