"""The page on which a board stands alone."""

from html import escape

from vollschaf._base.text import Text

STATIC_TYPES = {
    "board.js": "text/javascript",
    "guest.js": "text/javascript",
    "board.css": "text/css",
    "alone.css": "text/css",
}


def standalone_page(language: str, script: str | None, notice: Text, data: str = "") -> str:
    """`notice` shows whenever there is no board, or no line to Python."""
    return f"""<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Voll Schaf</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="static/board.css">
<link rel="stylesheet" href="static/alone.css">
{f'<script type="module" src="static/{script}"></script>' if script else ""}
<p id="notice" role="alert"{" hidden" if script else ""}>{escape(notice.read(language))}</p>
<main id="board"></main>
{data}
</html>
"""
