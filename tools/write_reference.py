"""Writes docs/api.md from the signatures and docstrings of everything that the package exports.

python tools/write_reference.py
"""

import inspect
import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from traitlets import TraitType

TARGET = Path(__file__).parents[1] / "docs" / "api.md"
MODULES = {"vs": "vollschaf", "hexes": "vollschaf.hexes", "puzzles": "vollschaf.puzzles", "env": "vollschaf.env"}
INTRODUCTION = """<!-- Written from the docstrings by tools/write_reference.py. -->
# API reference

`import vollschaf as vs`. What is named here keeps working in later releases, or the
[changelog](../CHANGELOG.md) says what to do. Anything that starts with an underscore may change. A plain `(q, r)` works
for a `Hex`, a NumPy number for Python's, and [text](formats.md#moves) for a move.
"""
BOARDS = """## Boards

Each is an ipywidget that one of the functions above returns. When an observer is called, all traits have their
new values; after a bot's move it is called from the bot's thread. Setting a trait that the board's mode lacks
raises `TraitError`."""
RESULTS = """## Other results

These classes are not exported either. You get their objects from the functions above."""


def is_ours(value: object) -> bool:
    return str(getattr(value, "__module__", "")).startswith("vollschaf")


def call(name: str, function: Any) -> str:
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name not in ("self", "cls")]
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    return name + re.sub(r"<.*?>", "...", str(bare))


def own_doc(value: Any) -> str:
    """Dataclasses and named tuples make up a docstring where none was written."""
    doc = inspect.cleandoc(value.__doc__ or "")
    return "" if re.fullmatch(r"\w+\(.*\)|Alias for .*", doc, re.DOTALL) else doc


def one_line(text: str) -> str:
    return " ".join(text.split()).replace("|", r"\|")


def members(kind: type, described: list[type]) -> Iterator[str]:
    """A table row for each public member, but for those of a base class that has a section of its own."""
    inherited = {base for other in described if other is not kind and issubclass(kind, other) for base in other.__mro__}
    bases = [base for base in kind.__mro__ if is_ours(base) and base not in inherited]
    foreign = {name for base in kind.__mro__ if not is_ours(base) and base is not tuple for name in vars(base)}
    names = {name for base in bases for name in (*vars(base), *inspect.get_annotations(base)) if name[0].islower()}
    for name in sorted(names - (foreign - {"close"})):
        member = inspect.getattr_static(kind, name, None)
        if isinstance(member, TraitType):
            yield f"| `{name}` (trait) | {one_line(member.help)} |"
        elif inspect.isroutine(member) and not hasattr(member, "attrname"):
            method = getattr(kind, name)
            yield f"| `{one_line(call(name, method))}` | {one_line(inspect.getdoc(method) or '')} |"
        elif isinstance(member, property) or hasattr(member, "attrname"):
            yield f"| `{name}` | {one_line(own_doc(member))} |"


def fields(kind: type) -> list[str]:
    names = (name for base in reversed(kind.__mro__) if is_ours(base) for name in inspect.get_annotations(base))
    return [name for name in names if name[0].islower() and not isinstance(getattr(kind, name, None), TraitType)]


def class_section(heading: str, kind: type, described: list[type], *, can_be_called: bool) -> Iterator[str]:
    yield f"### {heading}"
    if can_be_called and not issubclass(kind, Exception):
        yield f"`{call(heading, kind)}`"
    base = next((base for base in kind.__mro__[1:] if base in described or base in (ValueError, RuntimeError)), None)
    yield own_doc(kind) + (f" It is a `{base.__name__}`." if base else "")
    if names := fields(kind):
        yield f"Attributes: {', '.join(f'`{name}`' for name in names)}."
    if not issubclass(kind, Exception) and (rows := list(members(kind, described))):  # Their methods are for us.
        yield "\n".join(["| Member | Meaning |", "|---|---|", *rows])


def returned_classes(module: ModuleType) -> list[type]:
    """The classes that users get from the module's functions."""
    functions = [value for name in module.__all__ if inspect.isfunction(value := getattr(module, name))]
    returned = [inspect.signature(function).return_annotation for function in functions]
    return [kind for kind in returned if inspect.isclass(kind) and is_ours(kind)]


def reference() -> str:
    modules = {name: import_module(path) for name, path in MODULES.items()}
    exports = {
        f"{prefix}.{name}": getattr(module, name) for prefix, module in modules.items() for name in module.__all__
    }
    exported = [value for value in exports.values() if inspect.isclass(value)]
    board = import_module("vollschaf._boards.widget").Board
    others = [board, *(kind for module in modules.values() for kind in returned_classes(module))]
    others = [kind for kind in dict.fromkeys(others) if kind not in exported]
    parts, seen = [INTRODUCTION.rstrip()], set()
    for prefix, module in modules.items():
        parts += [f"## {module.__name__}", own_doc(module)]
        for name, value in exports.items():
            if not name.startswith(f"{prefix}.") or id(value) in seen or inspect.ismodule(value):
                continue
            seen.add(id(value))
            if inspect.isclass(value) and is_ours(value):
                parts += class_section(name, value, exported + others, can_be_called=name != "vs.Position")
            elif inspect.isfunction(value):
                parts += [f"### {name}", f"`{call(name, value)}`", own_doc(value)]
            else:
                parts += [f"### {name}", f"`{re.sub(r'vollschaf[a-z_.]*', '', repr(value))}`"]
    boards = [kind for kind in others if issubclass(kind, board)]
    results = [kind for kind in others if kind not in boards]
    for introduction, kinds in ((BOARDS, boards), (RESULTS, results)):
        parts.append(introduction)
        for kind in kinds:
            parts += class_section(kind.__name__, kind, exported + others, can_be_called=False)
    return "\n\n".join(filter(None, parts)) + "\n"


if __name__ == "__main__":
    TARGET.write_text(reference(), encoding="utf-8")
