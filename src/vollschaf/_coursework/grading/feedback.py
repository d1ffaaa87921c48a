"""A student's page, put together from sections. It needs no network, and all that it is given stays text."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple, TypeAlias

from vollschaf._base.pages import html_page, image
from vollschaf._base.tables import TextTable
from vollschaf._base.text import Words, _, in_language, number
from vollschaf._boards.tours import game_page
from vollschaf._engine.coach.explaining import Report
from vollschaf._records import Game
from vollschaf._records.pictures import Picture

_STYLE = """
body { max-width: 56rem; margin: auto; padding: 0 1rem 2rem; font-family: system-ui, sans-serif; line-height: 1.4 }
h1, p, pre, td { overflow-wrap: anywhere }
table { border-collapse: collapse }
th, td { padding: 0.2rem 0.8rem 0.2rem 0; border-bottom: 1px solid #ccc; text-align: left }
pre { max-height: 20rem; padding: 0.6rem; overflow: auto; background: #f2f2f2; white-space: pre-wrap }
figure { margin: 1rem 0; break-inside: avoid }
img { max-width: 100% }
iframe { width: 100%; height: 42rem; border: 1px solid #ccc }
@media print { iframe { display: none } pre { max-height: none } }
"""


class Code(NamedTuple):
    """Source lines or output, shown as they are."""

    text: str


class FeedbackFigure(NamedTuple):
    picture: Picture
    caption: Words


class Rows(NamedTuple):
    """A table; the first row holds the headings."""

    rows: Sequence[Sequence[object]]


Block: TypeAlias = Words | Code | FeedbackFigure | Rows | Report | Game


class Section(NamedTuple):
    """Words make a paragraph, and a game can be stepped through. A section without blocks is left out."""

    title: Words
    blocks: Sequence[Block]


def feedback_page(name: str, sections: Iterable[Section], language: str) -> str:
    title = in_language(_("Feedback for {name}", name=name), language)
    body = "\n".join(
        f"<h2>{escape(in_language(heading, language))}</h2>\n" + "\n".join(_block(block, language) for block in blocks)
        for heading, blocks in sections
        if blocks
    )
    return html_page(language, title, f"<h1>{escape(title)}</h1>\n{body}", style=_STYLE)


def cell_text(value: object, language: str) -> str:
    if isinstance(value, float):
        return in_language(number(value), language)
    return "" if value is None else in_language(value, language)


def _block(block: Block, language: str) -> str:
    match block:
        case Code(text):
            return f"<pre>{escape(text)}</pre>"
        case FeedbackFigure(picture, caption):
            said = in_language(caption, language)
            return f"<figure>{image(picture.svg, said)}<figcaption>{escape(said)}</figcaption></figure>"
        case Rows(rows):
            return TextTable("", [[cell_text(value, language) for value in row] for row in rows]).html()
        case Report():
            return block._repr_html_()
        case Game():
            title = escape(in_language(_("The whole game"), language))
            return f'<iframe title="{title}" srcdoc="{escape(game_page(block, language))}"></iframe>'
    return f"<p>{escape(in_language(block, language))}</p>"
