"""Texts about class lists, places in a student's code, and decimal numbers."""

import re

from vollschaf._base.text import Catalogue, Text

_ = Catalogue(__file__)

NO_ROSTER_FILE = _("There is no class list {file}. Give the path of a CSV file, or a list of names.")
NOT_CSV = _("{file} is no CSV file. In your spreadsheet, save the class list as CSV.")
NO_NAME_COLUMN = _("It is not clear which column of {file} holds the names. Give that column the heading Name.")
NO_NAMES = _("The class list has no names in it.")
NOT_NAMES = _("A class list is a list of names, or the path of a CSV file, not {value}.")

DECIMAL_SIGN = _(".")
_PARTS = {"cell": _("cell"), "line": _("line")}


def place_words(place: str) -> Text:
    """Translates the start of a place such as `ada.ipynb, cell 3, line 2: return x`."""
    head, colon, source = place.partition(": ")

    def read(language: str) -> str:
        return re.sub(r"(?<=, )(cell|line)(?= \d)", lambda word: _PARTS[word[0]].read(language), head) + colon + source

    return Text(read)


def number(value: float, style: str = ".2f") -> Text:
    """Formats a number with the language's decimal sign."""
    return Text(lambda language: format(value, style).replace(".", DECIMAL_SIGN.read(language)))
