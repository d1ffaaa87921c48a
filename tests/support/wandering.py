"""Someone who presses whatever a view offers, and a check that views are of their declared types."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, NotRequired, Union, get_args, get_origin, get_type_hints, is_typeddict

from support.games import SMALL, random_game
from support.page import blocks_in, form_values

from vollschaf._base.text import Text
from vollschaf._boards.views import SceneData
from vollschaf._grid.scene import Scene

_UPLOAD = b64encode(random_game(SMALL, 2, 4).notation().encode()).decode()
_TYPED = {"text": SMALL.notation(), "name": "Finn", "names": "Finn"}


def offered_requests(shown, rng):
    """For the controls of a view or a dialog."""
    for block in blocks_in(shown):
        match block:
            case {"kind": "form"}:
                values = {name: value or _TYPED.get(name, "") for name, value in form_values(block).items()}
                yield from (values | button["request"] for button in block["submits"])
            case {"kind": "button"} if not block.get("disabled") and not _submits(block, shown):
                yield block["request"]
            case {"kind": "picture", "request": request}:
                yield request
            case {"kind": "field", "request": request}:
                yield request | {"name": block["name"], "value": _value_for(block, rng)}
            case {"kind": "moves", "clickable": True, "entries": [_, *_]}:
                yield {"type": "visit", "node": rng.choice(block["entries"])["node"]}
            case {"kind": "chart"}:
                yield {"type": "chart", "value": rng.randint(block["first"], block["last"])}
            case {"kind": "open"}:
                yield {"type": "open", "data": _UPLOAD}
            case {"kind": "draw"}:
                origin, target = (rng.choice(shown["scene"]["cells"])["id"] for _ in range(2))
                yield {"type": "mark", "origin": origin, "target": target, "colour": "red", "label": ""}
                yield {"type": "wipe"}
    if "choices" in shown:
        yield from _on_the_field(shown, rng)


def _submits(button, shown):
    return any(button in block.get("submits", ()) for block in blocks_in(shown))


def _value_for(field, rng):
    if "options" in field:
        return rng.choice(field["options"])[0]
    return rng.randint(field["least"], field["most"]) if "least" in field else "Mäh"


def _on_the_field(view, rng):
    for marker in view["scene"]["markers"]:
        yield {"type": "marker", "name": marker["key"], "value": rng.choice(view["scene"]["cells"])["id"]}
    match view["choices"]:
        case {"kind": "click"}:
            yield {"type": "click", "cell": rng.choice(view["scene"]["cells"])["id"]}
            if view["choices"].get("strokes"):
                cells = [cell["id"] for cell in view["scene"]["cells"][:2]]
                yield {"type": "stroke", "name": str(rng.random()), "value": " ".join(cells)}
            if view["choices"].get("paints"):
                yield {"type": "paint", "cells": [cell["id"] for cell in rng.sample(view["scene"]["cells"], 2)]}
        case {"kind": "place", "cells": cells}:
            yield {"type": "move", "move": f"@{rng.choice(cells)}"}
        case {"kind": "lay", "shapes": [shape, *_], "fits": [fits, *_]}:
            q, r = map(int, rng.choice(fits).split(","))
            yield {"type": "move", "move": "+".join(f"{q + right},{r + down}" for right, down in shape["offsets"])}
        case {"kind": "split", "stacks": stacks}:
            origin, ways = rng.choice(list(stacks.items()))
            yield {"type": "move", "move": f"{origin}>{rng.choice(ways['paths'])[-1]}:{rng.randint(1, ways['most'])}"}
            yield {"type": "probe", "cell": origin}


_hints = cache(lambda kind: get_type_hints(kind, include_extras=True))


def is_of(kind, value):
    """Whether `value`, as the page gets it, is of the type `kind`."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType, NotRequired):
        return any(is_of(part, value) for part in parts)
    if origin is Literal:
        return value in parts
    if origin in (list, Sequence):
        return isinstance(value, list) and all(is_of(parts[0], item) for item in value)
    if origin is tuple:
        return isinstance(value, list) and len(value) == len(parts) and all(map(is_of, parts, value))
    if origin is dict:
        return isinstance(value, dict) and all(is_of(parts[1], item) for item in value.values())
    if kind in (Scene, Text):
        return is_of(SceneData if kind is Scene else dict[str, str], value)
    if is_typeddict(kind) or is_dataclass(kind):
        hints = _hints(kind)
        required = {name for name, hint in hints.items() if get_origin(hint) is not NotRequired}
        fits = isinstance(value, dict) and required <= value.keys() <= hints.keys()
        return fits and all(is_of(hints[name], item) for name, item in value.items())
    return kind is Any or type(value) is kind or (kind is float and type(value) is int)
