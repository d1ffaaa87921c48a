"""Finds answers that are the same apart from names, comments and layout, by comparing their compiled code.

Honest answers that follow a lesson are often the same. So only those count that have a long stretch of code which is
neither in the lessons' solutions nor in the answers of the rest of the class.
"""

import dis
import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from hashlib import sha256
from typing import Any, NamedTuple

from vollschaf._base.inspection import globals_used, instructions, own_code
from vollschaf._base.platform import notebooks_folder

_LAYOUT = ("NOP", "RESUME", "PRECALL", "PUSH_NULL", "EXTENDED_ARG", "KW_NAMES")
_STEPS_IN_A_PHRASE = 4
_FEWEST_RARE_STEPS = 40  # These are about five lines.
_MOST_WHO_COPY = 4  # If more than these, and over a quarter of the class, have one answer, it was taught to them.


class Shape(NamedTuple):
    """Equal functions have the same `digest`. `steps` are the instructions, without the names of variables."""

    digest: str = ""
    steps: tuple[str, ...] = ()

    def as_text(self) -> "Shape":
        """A hand-in's process may have put anything into it."""
        return Shape(str(self.digest), tuple(map(str, self.steps)))


def shape_of(function: Any, left_out: Collection[str] = ()) -> Shape:
    """Describes the function with its helpers, except those `left_out`."""
    used = globals_used(function)
    helpers = [value for name, value in used.items() if name not in left_out and callable(value)]
    codes = dict.fromkeys(filter(None, map(own_code, [function, *helpers])))
    found = [step for code in codes for step in instructions(code) if step.opname not in _LAYOUT]
    numbers: dict[object, int] = {}
    names = []
    for step in found:
        is_own_global = step.opname == "LOAD_GLOBAL" and used.get(step.argval) is not None
        if step.opcode in dis.haslocal + dis.hasfree or is_own_global:
            names.append(str(numbers.setdefault(step.argval, len(numbers))))
        elif step.opname == "LOAD_GLOBAL":
            names.append(step.argval)
    steps = _steps(found)
    return Shape(sha256(ascii((steps, names)).encode()).hexdigest(), steps)


def same_as(shapes: Mapping[str, Shape], sources: Mapping[str, object]) -> dict[str, list[str]]:
    """Lists, for each student, the others with the same rare answer. The members of a group share one source."""
    alike = defaultdict(list)
    for name, shape in shapes.items():
        alike[shape].append(name)
    answers_with = Counter(phrase for shape in alike for phrase in set(_phrases(shape.steps)))
    most = max(_MOST_WHO_COPY, len({sources[name] for name in shapes}) / 4)
    found = {}
    for shape, names in alike.items():
        if 1 < len({sources[name] for name in names}) <= most and _is_rare(shape, answers_with):
            for name in names:
                found[name] = [other for other in names if sources[other] != sources[name]]
    return found


def _is_rare(shape: Shape, answers_with: Mapping[tuple[str, ...], int]) -> bool:
    """One other answer with the same phrase doesn't make it common, since that may be a copy with a change."""
    common: set[int] = set()
    for start, phrase in enumerate(_phrases(shape.steps)):
        if answers_with[phrase] > 2 or phrase in _taught():
            common.update(range(start, start + _STEPS_IN_A_PHRASE))
    return len(shape.steps) - len(common) >= _FEWEST_RARE_STEPS


@cache
def _taught() -> set[tuple[str, ...]]:
    """Returns the phrases in the lessons' solutions."""
    folder = notebooks_folder()
    phrases: set[tuple[str, ...]] = set()
    for path in folder.glob("solutions/lesson-*.ipynb") if folder else ():
        for cell in json.loads(path.read_bytes())["cells"]:
            if cell["cell_type"] == "code":
                phrases.update(_phrases(_steps(instructions(compile("".join(cell["source"]), path.name, "exec")))))
    return phrases


def _steps(found: Iterable[dis.Instruction]) -> tuple[str, ...]:
    steps = []
    for step in found:
        if step.opcode in dis.haslocal + dis.hasfree + dis.hasjrel or step.opname == "LOAD_GLOBAL":
            steps.append(step.opname)
        elif step.opname not in _LAYOUT:
            # Python calls a function of an imported module in another way than a method.
            steps.append(f"{step.opname.replace('METHOD', 'ATTR')} {step.argval!r}")
    return tuple(steps)


def _phrases(steps: Sequence[str]) -> list[tuple[str, ...]]:
    return [tuple(steps[start : start + _STEPS_IN_A_PHRASE]) for start in range(len(steps) - _STEPS_IN_A_PHRASE + 1)]
