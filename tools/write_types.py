"""Writes js/src/types.ts from Python's views and from the modes' handlers. With --check, fails if it is stale."""

import sys
from collections.abc import Sequence
from dataclasses import is_dataclass
from importlib import import_module
from json import dumps
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, NotRequired, Union, get_args, get_origin, get_type_hints, is_typeddict

import vollschaf
from vollschaf._base.text import Text, Words
from vollschaf._boards import views
from vollschaf._boards.mode import Mode
from vollschaf._boards.requests import fields_of
from vollschaf._grid.scene import Scene
from vollschaf.hexes import Hex

TARGET = Path(__file__).parents[1] / "js" / "src" / "types.ts"
STAMPED = ("seat", "language")  # The page adds these to every request.
NAMES: dict[Any, str] = {
    str: "string",
    Hex: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    Scene: "SceneData",
    Words: "Words",
    Text: "Record<string, string>",
    views.Block: "Block",
    views.Request: "Request",
}


def all_modes() -> list[type[Mode]]:
    package = Path(vollschaf.__file__).parent
    files = [file for file in sorted(package.rglob("*.py")) if "\n    NAME = " in file.read_text(encoding="utf-8")]
    modules = [import_module(".".join(file.relative_to(package.parent).with_suffix("").parts)) for file in files]
    classes = (value for module in modules for value in vars(module).values() if isinstance(value, type))
    return list(dict.fromkeys(kind for kind in classes if issubclass(kind, Mode) and "NAME" in vars(kind)))


def typescript(kind: Any) -> str:
    origin, parts = get_origin(kind), get_args(kind)
    if kind in NAMES:
        return NAMES[kind]
    if origin in (Union, UnionType):
        return " | ".join(map(typescript, parts))
    if origin is Literal:
        return " | ".join(map(dumps, parts))
    if origin in (list, Sequence):
        return f"Array<{typescript(parts[0])}>"
    if origin is tuple:
        return f"[{', '.join(map(typescript, parts))}]"
    if origin is dict:
        return f"Record<string, {typescript(parts[1])}>"
    return str(kind.__name__)


def members(fields: dict[str, Any]) -> str:
    def member(name: str, kind: Any) -> str:
        return (
            f"{name}?: {typescript(get_args(kind)[0])}"
            if get_origin(kind) is NotRequired
            else f"{name}: {typescript(kind)}"
        )

    return f"{{ {'; '.join(member(*field) for field in fields.items())} }}"


def requests() -> list[str]:
    shapes = {members({"type": Literal["home"]})}  # The viewer takes this one itself.
    for mode in all_modes():
        for name in dir(mode):
            if name.startswith("on_"):
                fields = {field: kind for field, kind in fields_of(getattr(mode, name)).items() if field not in STAMPED}
                shapes.add(members({"type": Literal[name.removeprefix("on_")]} | fields))
    return sorted(shapes)


def source() -> str:
    lines = [
        "// Written by tools/write_types.py from _boards/views.py and the modes' handlers. Don't edit it.",
        "export type Words = string | Record<string, string>;",
        *(
            f"export type {name} = {' | '.join(map(typescript, get_args(getattr(views, name))))};"
            for name in ("Block", "Choices")
        ),
    ]
    for name, kind in vars(views).items():
        if (is_typeddict(kind) or is_dataclass(kind)) and kind.__module__ == views.__name__:
            lines.append(f"export interface {name} {members(get_type_hints(kind, include_extras=True))}")
    return "\n".join([*lines, "export type Request =", *(f"  | {shape}" for shape in requests()), ""])


if __name__ == "__main__":
    if "--check" not in sys.argv:
        TARGET.write_text(source(), encoding="utf-8")
    elif TARGET.read_text(encoding="utf-8") != source():
        sys.exit("js/src/types.ts is stale: run tools/write_types.py.")
