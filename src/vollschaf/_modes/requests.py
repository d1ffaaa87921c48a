"""What the page asks for, and what it is told in return. Nothing in a request is trusted."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from vollschaf._drawing.scene import Data
from vollschaf._rules.typed_text import CELL
from vollschaf._rules.validation import valid_cell
from vollschaf._text import Words
from vollschaf._text import board as words
from vollschaf.hexes import Hex


class Refusal(Exception):
    """A request that can't be granted. Raise it before changing anything."""

    def __init__(self, reason: str, message: Words) -> None:
        super().__init__(reason)
        self.reason = reason
        self.message = message


@dataclass(frozen=True)
class Reply:
    """For the one view that asked. `switch` names the mode that the board changes to."""

    message: Words = ""
    dialog: Data | None = None
    download: Data | None = None
    switch: str | None = None


def download(name: str, text: str) -> Reply:
    return Reply(download={"name": name, "text": text})


class Request:
    def __init__(self, fields: Mapping[str, object]) -> None:
        self._fields = fields

    def has(self, name: str) -> bool:
        return self._fields.get(name) is not None

    def text(self, name: str) -> str:
        value = self._fields.get(name)
        if not isinstance(value, str):
            raise malformed(name)
        return value

    def choice(self, name: str, options: Collection[str]) -> str:
        if self.text(name) not in options:
            raise malformed(name)
        return self.text(name)

    def flag(self, name: str) -> bool:
        value = self._fields.get(name)
        if not isinstance(value, bool):
            raise malformed(name)
        return value

    def number(self, name: str, least: int, most: int) -> int:
        """Also takes digits as text, which is how a form sends them."""
        value = self._fields.get(name)
        if isinstance(value, str) and re.fullmatch("-?[0-9]{1,9}", value):
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
            raise Refusal("bad_request", words.NUMBER_BETWEEN(least=least, most=most))
        return value

    def cell(self, name: str) -> Hex:
        found = re.fullmatch(CELL, self.text(name))
        if not found:
            raise malformed(name)
        return valid_cell((int(found[1]), int(found[2])))


def malformed(name: str) -> Refusal:
    return Refusal("bad_request", words.BAD_REQUEST(name=name))
