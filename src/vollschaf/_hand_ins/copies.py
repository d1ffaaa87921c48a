"""Finds answers that are the same apart from names, comments and layout, by comparing their compiled code."""

import dis
from collections import defaultdict
from collections.abc import Collection, Mapping
from hashlib import sha256
from typing import Any

from vollschaf._base.inspection import globals_used, instructions, own_code

# Honest answers are often the same if they are shorter than about five lines, or are a single formula or loop.
_FEWEST_INSTRUCTIONS = 40
_FEWEST_BRANCHES = 2
_LONG_ENOUGH_WITHOUT_BRANCHES = 100
_LAYOUT = ("NOP", "RESUME", "PRECALL", "PUSH_NULL", "EXTENDED_ARG", "KW_NAMES")


def shape_of(function: Any, left_out: Collection[str] = ()) -> str:
    """Hashes the function with its helpers, except those `left_out`. A function that is too short has no shape."""
    used = globals_used(function)
    helpers = [value for name, value in used.items() if name not in left_out and callable(value)]
    codes = dict.fromkeys(filter(None, map(own_code, [function, *helpers])))
    numbers: dict[object, int] = {}
    shape: list[object] = []
    steps = [step for code in codes for step in instructions(code) if step.opname not in _LAYOUT]
    branches = sum(step.opname == "FOR_ITER" or "_IF_" in step.opname for step in steps)
    if len(steps) < (_FEWEST_INSTRUCTIONS if branches >= _FEWEST_BRANCHES else _LONG_ENOUGH_WITHOUT_BRANCHES):
        return ""
    for step in steps:
        is_own_name = step.opcode in dis.haslocal + dis.hasfree or (
            step.opname == "LOAD_GLOBAL" and used.get(step.argval) is not None
        )
        if is_own_name:
            shape.append((step.opname, numbers.setdefault(step.argval, len(numbers))))
        else:
            shape.append((step.opname, None if step.opcode in dis.hasjrel else repr(step.argval)))
    return sha256(ascii(shape).encode()).hexdigest()


def same_as(shapes: Mapping[str, str], sources: Mapping[str, object]) -> dict[str, list[str]]:
    """Lists, for each student, the others with the same shape. The members of a group share one source."""
    alike = defaultdict(list)
    for name, shape in shapes.items():
        alike[shape].append(name)
    found = {
        name: [other for other in alike[shape] if sources[other] != sources[name]] for name, shape in shapes.items()
    }
    return {name: others for name, others in found.items() if others and shapes[name]}
