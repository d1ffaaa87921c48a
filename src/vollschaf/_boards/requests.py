"""What the page asks for, and what it is told in return. Nothing in a request is trusted.

A request's fields are the parameters of its handler, and are checked against their annotations.
"""

import re
from base64 import b64decode
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cache
from inspect import signature
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, Literal, Union, get_args, get_origin, get_type_hints

from vollschaf._base.text import Words, _
from vollschaf._boards.table import Refusal
from vollschaf._boards.views import Dialog
from vollschaf._rules.typed_text import CELL
from vollschaf._rules.validation import valid_cell
from vollschaf.hexes import Hex

if TYPE_CHECKING:
    from vollschaf._boards.mode import Mode

ANY = 10**9
_MAX_ITEMS = 100


@dataclass(frozen=True)
class Reply:
    """What a handler returns for the page that asked.

    A `download` is a file's name and a function that makes its text. That may take long, so it is called without the
    lock. `switch` is the mode that the board changes to.
    """

    message: Words = ""
    dialog: Dialog | None = None
    download: tuple[str, Callable[[], str]] | None = None
    switch: "Mode | None" = None
    goto: str = ""


@cache
def fields_of(handler: Callable[..., object]) -> dict[str, Any]:
    hints = get_type_hints(handler)
    return {name: hints[name] for name in signature(handler).parameters if name != "self"}


def read_fields(handler: Callable[..., object], fields: Mapping[str, object]) -> dict[str, object]:
    return {name: _read(kind, fields.get(name), name) for name, kind in fields_of(handler).items()}


def _read(kind: Any, value: object, name: str) -> object:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType) and parts[1] is NoneType:
        return None if value in (None, "") else _read(parts[0], value, name)
    if origin is list and isinstance(value, list) and len(value) <= _MAX_ITEMS:
        return [_read(parts[0], item, name) for item in value]
    if kind is Hex:
        return read_cell(value, name)
    if kind is int and isinstance(value, str) and re.fullmatch("-?[0-9]{1,9}", value):  # As a form sends it.
        return int(value)
    if type(value) is kind or (origin is Literal and isinstance(value, str) and value in parts):
        return value
    raise Refusal("bad_request", _("Use a whole number.")) if kind is int else malformed(name)


def read_cell(value: object, name: str) -> Hex:
    found = isinstance(value, str) and re.fullmatch(CELL, value)
    if not found:
        raise malformed(name)
    return valid_cell((int(found[1]), int(found[2])))


def read_upload(data: str) -> bytes:
    """Returns the content of a file that the page has sent as base 64."""
    try:
        return b64decode(data, validate=True)
    except ValueError:
        raise malformed("data") from None


def among(value: str, options: Collection[str]) -> str:
    if value not in options:
        raise malformed("value")
    return value


def between(value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        raise Refusal("bad_request", _("Use a whole number from {least} to {most}.", least=least, most=most))
    return value


def malformed(name: str) -> Refusal:
    return Refusal("bad_request", _("The board sent a request that can't be used ({name}).", name=name))
