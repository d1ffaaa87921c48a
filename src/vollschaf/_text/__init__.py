"""The words of the boards: English here, and other languages in gettext catalogues."""

from vollschaf._text.text import LANGUAGES, Text, Words, in_language, joined, valid_language

__all__ = ["LANGUAGES", "Text", "Words", "in_language", "joined", "valid_language"]
