"""The frames of an animation, stored as the differences between them. js/src/grid/frames.ts puts them together again.

A patch turns one JSON value into another. It is one of:

    [value]                 the new value
    [start, end, items]     in a list or a string, `items` replace that slice
    {key: patch}            a patch for some keys or indexes; `[]` deletes the key
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from zlib import crc32

from vollschaf._base.text import LANGUAGES, Text
from vollschaf._grid.scene import Data, Scene

_SHORT_TEXT = 24


def translated_json(data: object, languages: Sequence[str] = LANGUAGES) -> str:
    """Returns `data` as JSON. A text becomes a string for one language, or a dictionary for several."""

    def wording(text: Text) -> object:
        return text.read(languages[0]) if len(languages) == 1 else {code: text.read(code) for code in languages}

    return json.dumps(data, separators=(",", ":"), check_circular=False, default=wording)


def frame_patches(frames: Iterable[Data], before: Data | None = None) -> Iterator[str]:
    """For each frame, the JSON of its patch to the one before. Texts are given in every language."""
    for frame in frames:
        yield translated_json(patch(before or {}, frame) or {})
        before = frame


def frames_json(frames: Iterable[Data], before: Data | None = None) -> str:
    return f"[{','.join(frame_patches(frames, before))}]"


class FieldSplitter:
    """Most of a scene is its empty field, which rarely changes. That part is sent separately, and only when it does."""

    def __init__(self) -> None:
        self._last: tuple[Scene | None, Data, int, str] = None, {}, 0, ""

    def split(self, scene: Scene) -> tuple[int, Any, str]:
        """Returns the field's serial number, the patch that makes the scene of it, and the field as JSON."""
        if scene.base is None:
            return 0, [scene.data()], self._last[3]
        if scene.base is not self._last[0]:
            data = scene.base.data()
            text = translated_json(data)
            serial = crc32(text.encode()) + 1
            self._last = scene.base, data, serial, f'{{"serial":{serial},"scene":{text}}}'
        __, data, serial, text = self._last
        return serial, patch(data, scene.data()) or {}, text


def patch(old: Any, new: Any) -> Any:
    """Returns None if nothing differs."""
    if (
        old is new
        or old == new
        or (isinstance(old, Text) and isinstance(new, Text) and translated_json(old) == translated_json(new))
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
