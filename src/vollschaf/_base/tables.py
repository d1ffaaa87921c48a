"""Tables of text, for a terminal and for a page."""

from html import escape
from typing import NamedTuple

_CAPTION_STYLE = "caption-side:top;text-align:left;font-weight:bold;white-space:nowrap"


class TextTable(NamedTuple):
    """The first row holds the headings. In a page, a `folded` table opens on a click."""

    title: str
    rows: list[list[str]]
    folded: bool = False

    def plain(self) -> str:
        widths = [max(map(len, column)) for column in zip(*self.rows, strict=True)]
        return "\n".join([self.title, *("  ".join(map(str.ljust, row, widths)).rstrip() for row in self.rows)])

    def html(self) -> str:
        head = "".join(f'<th scope="col">{escape(text)}</th>' for text in self.rows[0])
        body = "".join(
            f"<tr>{_cell('th', name)}{''.join(_cell('td', text) for text in rest)}</tr>"
            for name, *rest in self.rows[1:]
        )
        caption = "" if self.folded else f'<caption style="{_CAPTION_STYLE}">{escape(self.title)}</caption>'
        # The classes keep MathJax away from a name with dollar signs in it.
        table = (
            '<table class="tex2jax_ignore mathjax_ignore" style="margin:0 0 1em">'
            f"{caption}<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        )
        return f"<details><summary>{escape(self.title)}</summary>{table}</details>" if self.folded else table


def _cell(tag: str, text: str) -> str:
    """Jupyter aligns cells to the right, which suits numbers but not sentences."""
    attributes = ' scope="row"' * (tag == "th") + ' style="text-align:left"' * (len(text) > 20)
    return f"<{tag}{attributes}>{escape(text)}</{tag}>"
