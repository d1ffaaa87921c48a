"""Undoes what word processors, terminals and web pages do to notation."""

import re

CELL = r"(-?[0-9]{1,9}) ?, ?(-?[0-9]{1,9})"

_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb", '"')
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\u00ad", "")
    | {"\u2026": "...", "\u00b7": "."}
)


def uncoloured(text: str) -> str:
    return _TERMINAL_COLOUR.sub("", text)


def plain(text: str) -> str:
    """`text` with ASCII minus signs, spaces, quotes and dots, and without invisible characters."""
    return uncoloured(text).translate(_LOOK_ALIKES)
