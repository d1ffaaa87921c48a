"""Texts that are translated only when someone reads them, into that reader's language.

Each folder keeps its texts in a module such as `words.py`, which says `_ = Catalogue(__file__)` and writes its English
as `_("...")`. The German is beside it in `words.de.po`, where `python tools/update_catalogues.py` enters new texts.
"""

from collections.abc import Callable, Iterable
from functools import cache, partial
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import ClassVar, NamedTuple, TypeAlias

import polib

LANGUAGES = ("en", *sorted(file.suffixes[0][1:] for file in Path(__file__).parent.glob("text.*.po")))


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


class Message(NamedTuple):
    english: str
    plural: str = ""


class Catalogue:
    """The texts of one module. English stands in for a missing translation."""

    ALL: ClassVar[list["Catalogue"]] = []

    def __init__(self, module_file: str | Path) -> None:
        self._module_file = Path(module_file)
        self.messages: list[Message] = []
        self.ALL.append(self)

    def file(self, language: str) -> Path:
        return self._module_file.with_suffix(f".{language}.po")

    def __call__(self, english: str) -> Text:
        self.messages.append(Message(english))
        return Text(cache(lambda language: _translations(self, language).gettext(english)))

    def plural(self, one: str, many: str) -> Callable[..., Text]:
        """The gap `count` chooses the form."""
        self.messages.append(Message(one, many))

        def form(count: int, language: str) -> str:
            return _translations(self, language).ngettext(one, many, count)

        return lambda count, **gaps: Text(partial(form, count))(count=count, **gaps)


@cache
def _translations(catalogue: Catalogue, language: str) -> NullTranslations:
    file = catalogue.file(language)
    return GNUTranslations(BytesIO(polib.pofile(str(file)).to_binary())) if file.exists() else NullTranslations()


_ = Catalogue(__file__)
_OWN_NAME = _("English")  # Each language gives its own name here.
LANGUAGE_NAMES = {code: _OWN_NAME.read(code) for code in LANGUAGES}


def in_language(words: object, language: str) -> str:
    return words.read(language) if isinstance(words, Text) else str(words)


def joined(parts: Iterable[Words], separator: Words = " ") -> Words:
    kept = [part for part in parts if part]
    if len(kept) < 2:
        return kept[0] if kept else ""
    return Text(lambda language: in_language(separator, language).join(in_language(part, language) for part in kept))


def valid_language(language: str) -> str:
    """Returns the language's code. Regional forms such as `"de-CH"` are accepted too."""
    code = language[:2].lower() if isinstance(language, str) and language[2:3] in ("", "-", "_") else None
    if code not in LANGUAGES:
        raise ValueError(f"There is no language {language!r}. Choose from: {', '.join(LANGUAGES)}.")
    return code


def same_words(one: Words, other: Words) -> bool:
    return in_language(one, "en") == in_language(other, "en")


_DAY = _("{year}-{month}-{day}")


def day_text(iso_day: str) -> Words:
    """Writes a date such as "2026-03-01" in the way of the reader's language."""
    return _DAY(**dict(zip(("year", "month", "day"), iso_day.split("-"), strict=True))) if iso_day else ""
