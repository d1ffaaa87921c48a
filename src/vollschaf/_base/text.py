"""Texts that are translated only when someone reads them, into that reader's language.

Write the English where it is used, as in `_("Hello, {name}!", name=name)`. Each other language is one catalogue in the
folder `languages`, in which `python tools/update_catalogues.py` enters new texts.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import TypeAlias

CATALOGUES = Path(__file__).with_name("languages")
LANGUAGES = ("en", *sorted(file.stem for file in CATALOGUES.glob("*.po")))
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Text:
    """A text in every language. Call it with keyword arguments to fill its `{gaps}`."""

    __slots__ = ("read",)

    def __init__(self, read: Callable[[str], str]) -> None:
        self.read = read

    def __call__(self, **gaps: object) -> "Text":
        return Text(
            lambda language: self.read(language).format_map(
                {name: in_language(value, language) for name, value in gaps.items()}
            )
        )

    def __repr__(self) -> str:
        return f"<Text {self.read('en')!r}>"


Words: TypeAlias = Text | str
"""A plain string, such as a player's name, is the same in every language."""


def _(english: str, /, **gaps: object) -> Text:
    """The text with these English words. The keyword arguments fill its `{gaps}`."""
    return _text(english)(**gaps) if gaps else _text(english)


def pgettext(context: str, english: str) -> Text:
    """For English words that have several meanings. The `context` tells a translator which one this is."""
    return Text(lambda language: _catalogue(language).pgettext(context, english))


def ngettext(one: str, many: str, /, count: int, **gaps: object) -> Text:
    """A text whose form depends on the gap `count`."""
    return Text(lambda language: _catalogue(language).ngettext(one, many, count))(count=count, **gaps)


def plural(one: str, many: str) -> Callable[..., Text]:
    """`ngettext` for a table of texts, where the count comes later."""
    return partial(ngettext, one, many)


@cache
def _text(english: str) -> Text:
    return Text(lambda language: _catalogue(language).gettext(english))


@cache
def _catalogue(language: str) -> NullTranslations:
    """English stands in for any text that the catalogue lacks."""
    if language == "en":
        return NullTranslations()
    import polib  # Importing the rules should stay quick.

    return GNUTranslations(BytesIO(polib.pofile(str(CATALOGUES / f"{language}.po")).to_binary()))


def language_name(language: str) -> str:
    """A language gives its own name as its translation of "English"."""
    return _("English").read(language)


def in_language(words: object, language: str) -> str:
    return words.read(language) if isinstance(words, Text) else str(words)


def joined(parts: Iterable[Words], separator: Words = " ") -> Words:
    kept = [part for part in parts if part]
    if len(kept) < 2:
        return kept[0] if kept else ""
    return Text(lambda language: in_language(separator, language).join(in_language(part, language) for part in kept))


def valid_language(language: str) -> str:
    """Returns the language's code. Regional forms such as `"de-CH"` are accepted too."""
    code = re.split("[-_]", language.lower())[0] if isinstance(language, str) else None
    if code not in LANGUAGES:
        raise ValueError(f"There is no language {language!r}. Choose from: {', '.join(LANGUAGES)}.")
    return code


def same_words(one: Words, other: Words) -> bool:
    return in_language(one, "en") == in_language(other, "en")


def day_text(iso_day: str) -> Words:
    """Writes a date such as "2026-03-01" in the way of the reader's language."""
    if not iso_day:
        return ""
    year, month, day = iso_day.split("-")
    return _("{year}-{month}-{day}", year=year, month=month, day=day)


def number(value: float, style: str = ".2f") -> Text:
    """Formats a number with the language's decimal sign."""
    return Text(lambda language: format(value, style).replace(".", _(".").read(language)))


def printable(text: str) -> str:
    """`text` with a replacement sign for each character that no page or file can hold."""
    return _UNPRINTABLE.sub("\ufffd", text)
