"""The words of the boards, in English and German."""

from vollschaf._text.text import LANGUAGES, Text, Words, in_language, joined, valid_language

__all__ = ["LANGUAGES", "Text", "Words", "in_language", "joined", "valid_language"]
