"""Writes tables as CSV that Excel opens correctly."""

import csv
import io
import re
from collections.abc import Iterable

from vollschaf._base.checks import one_of
from vollschaf._base.files import FilePath, save_as

# Excel may split a line at another separator than ours, whatever the quotes say.
_BEFORE_A_FORMULA = re.compile(r"""(?:^|(?<=[,;\t\r\n]))(?=[ "]*[=+\-@])|^(?=[\t\r])""")


class Verbatim(str):
    """A cell that goes back, unchanged, to the platform that it came from."""


def as_text(text: str) -> str:
    """Puts an apostrophe before whatever a spreadsheet could take for a formula."""
    return text if isinstance(text, Verbatim) else _BEFORE_A_FORMULA.sub("'", text)


def to_csv(rows: Iterable[Iterable[object]], path: FilePath | None, separator: str) -> str:
    """Returns the text, and writes it to `path` if one is given. Semicolons bring decimal commas, for German Excel."""
    separator = one_of("separator", separator, (",", ";"))

    def cell(value: object) -> object:
        if isinstance(value, float):
            return str(round(value, 4)).replace(".", "," if separator == ";" else ".")
        return as_text(value) if isinstance(value, str) else value

    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(cell, row) for row in rows)
    if path is not None:  # Excel needs the BOM to show umlauts.
        save_as(path, {".csv": lambda: text.getvalue().encode("utf-8-sig", "replace")})
    return text.getvalue()
