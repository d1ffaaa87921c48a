"""The pages that show a board, and the languages in which they read it."""

import json
from contextlib import suppress
from functools import cache

from vollschaf._base.text import LANGUAGES, Text, valid_language
from vollschaf._viewer.page_words import PHRASES

_MAX_READERS = 100


def translated_json(data: object, languages: tuple[str, ...]) -> str:
    """Returns `data` as JSON. A text becomes a string for one language, or a dictionary for several."""

    def wording(text: Text) -> object:
        return text.read(languages[0]) if len(languages) == 1 else {code: text.read(code) for code in languages}

    return json.dumps(data, separators=(",", ":"), check_circular=False, default=wording)


@cache
def phrases(languages: tuple[str, ...]) -> str:
    return translated_json(PHRASES, languages)


def preferred_language(tags: object) -> str:
    """Returns the first of a browser's languages that we have a translation for."""
    for tag in tags[:20] if isinstance(tags, list) else [tags]:
        with suppress(ValueError):
            return valid_language(str(tag))
    return "en"


class OpenPages(dict[str, str]):
    def arrive(self, name: object, tags: object) -> None:
        if len(self) < _MAX_READERS:
            self[str(name)[:100]] = preferred_language(tags)

    def leave(self, name: object) -> None:
        self.pop(str(name)[:100], None)

    @property
    def languages(self) -> tuple[str, ...]:
        """The languages that a view needs. Until a page has named its own, these are all of them."""
        read = set(self.copy().values())
        return tuple(code for code in LANGUAGES if code in read) or LANGUAGES
