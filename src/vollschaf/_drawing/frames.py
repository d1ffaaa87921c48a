"""The frames of an animation, stored as the differences between them. js/src/player.ts puts them together again.

A patch turns one JSON value into another. It is one of:

    [value]                 the new value
    [start, end, items]     in a list or a string, `items` replace that slice
    {key: patch}            a patch for some keys or indexes; `[]` deletes the key
"""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from vollschaf._base.text import LANGUAGES, Text

_SHORT_TEXT = 24


def frames_json(frames: Iterable[dict[str, Any]]) -> str:
    """A list with one patch for each frame. Texts are given in every language."""
    patches = []
    before: dict[str, Any] = {}
    for frame in frames:
        patches.append(_ENCODER.encode(patch(before, frame) or {}))
        before = frame
    return f"[{','.join(patches)}]"


def patch(old: Any, new: Any) -> Any:
    """Returns None if nothing differs."""
    if (
        old is new
        or old == new
        or (isinstance(old, Text) and isinstance(new, Text) and _wordings(old) == _wordings(new))
    ):
        return None
    if isinstance(old, dict) and isinstance(new, dict):
        changed: dict[Any, Any] = {key: [] for key in old if key not in new}
        for key, value in new.items():
            if key not in old:
                changed[key] = [value]
            elif old[key] != value and (part := patch(old[key], value)):
                changed[key] = part
        return changed or None
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        pairs = enumerate(zip(old, new, strict=True))
        return {index: part for index, (a, b) in pairs if a is not b and a != b and (part := patch(a, b))} or None
    # JavaScript counts characters differently outside ASCII.
    is_long_text = isinstance(old, str) and isinstance(new, str) and len(new) > _SHORT_TEXT and (old + new).isascii()
    if is_long_text or (isinstance(old, list) and isinstance(new, list)):
        return list(splice(old, new))
    return [new]


def splice(old: Sequence[Any], new: Sequence[Any]) -> tuple[int, int, Any]:
    """The shortest slice of `old` that has to be replaced to get `new`, and what replaces it."""
    start = _common_start(old, new)
    tail = _common_start(old[start:][::-1], new[start:][::-1])
    return start, len(old) - tail, new[start : len(new) - tail]


def _common_start(one: Sequence[Any], other: Sequence[Any]) -> int:
    """Halves the range, because comparing slices is much quicker than a loop over their items."""
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if one[low:middle] == other[low:middle] else (low, middle - 1)
    return low


def _wordings(text: Text) -> dict[str, str]:
    return {language: text.read(language) for language in LANGUAGES}


_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=_wordings)
