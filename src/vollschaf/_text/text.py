"""A piece of text in every language at once, so that each reader's page can pick its own."""

from collections.abc import Iterable
from typing import TypeAlias

LANGUAGES = ("en", "de")


class Text(dict[str, str]):
    """Wordings by language; English stands in for a missing one. Call it to fill its `{gaps}`."""

    def __init__(self, en: str, **others: str) -> None:
        super().__init__(en=en, **others)

    def __call__(self, **gaps: object) -> "Text":
        return Text(
            **{
                language: wording.format(**{name: in_language(value, language) for name, value in gaps.items()})
                for language, wording in self.items()
            }
        )


Words: TypeAlias = Text | str
"""A plain string, such as a player's name, is the same in every language."""


def in_language(words: object, language: str) -> str:
    return words.get(language, words["en"]) if isinstance(words, Text) else str(words)


def joined(parts: Iterable[Words], separator: Words = " ") -> Text:
    kept = [part for part in parts if part]
    return Text(
        **{
            language: in_language(separator, language).join(in_language(part, language) for part in kept)
            for language in LANGUAGES
        }
    )


def valid_language(language: str) -> str:
    """Also takes regional forms such as `"de-CH"`."""
    code = language[:2].lower() if isinstance(language, str) and language[2:3] in ("", "-", "_") else None
    if code not in LANGUAGES:
        raise ValueError(f"There is no language {language!r}. Choose from: {', '.join(LANGUAGES)}.")
    return code
