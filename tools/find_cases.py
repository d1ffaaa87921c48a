"""Finds the cases that make a check's tick mean "right", and writes them to the package's found_cases.json.

    python tools/find_cases.py [exercise ...]     all exercises by default, which takes a few minutes

It makes mutants of the model solutions: other operators and bounds, loops and recursions cut short, dropped
conditions and statements, and state that is kept between calls. A mutant that passes the cases is tried on random
inputs, small ones first. If it is wrong on one, that input becomes a case. If it is right on all of them, it is listed
in tools/cases/harmless.json. A test holds that every other mutant fails the check.

To add an exercise, once it is in the package:

1. In tools/cases/solutions.txt, write one or more solutions as students would, each after a line `%% name`. They may
   use `hexes`, `Hex`, `Split` and the helpers under `%% helpers`, which are mutated too. A mistake that no mutation
   makes goes after a line `%% name wrong`.
2. In tools/cases/inputs.py, give `INPUTS[name]` a function that draws the arguments of one case.
3. Run this tool with the exercise's name, and look through what it adds to harmless.json.
"""

import ast
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

from cases.inputs import INPUTS, LARGEST, SHAPES, Dice
from cases.mutations import Counted, mutants

from vollschaf import Hex, Position, Split, hexes
from vollschaf._base import student_code
from vollschaf._coursework.exercises.attempts import attempt, own_copy
from vollschaf._coursework.exercises.checking import FOUND_CASES, WRITTEN
from vollschaf._coursework.exercises.own import decoded, encoded, size
from vollschaf._coursework.exercises.parts import Case, Exercise

SOLUTIONS = Path(__file__).with_name("cases") / "solutions.txt"
HARMLESS = SOLUTIONS.with_name("harmless.json")
_INPUTS_OF_A_SIZE_AND_SHAPE = 20
_KEPT_OF_A_SHAPE = 2


def sources(name: str, *, wrong: bool = False) -> list[str]:
    """Returns the exercise's solutions, each with the helpers that it uses."""
    _comment, *pieces = re.split(r"(?m)^%% (.*)\n", SOLUTIONS.read_text(encoding="utf-8"))
    sections = list(zip(pieces[::2], pieces[1::2], strict=True))
    helpers = re.findall(r"(?ms)^(def (\w+).*?)(?=^def |\Z)", dict(sections)["helpers"])
    found = [source for title, source in sections if title == (f"{name} wrong" if wrong else name)]
    for helper, helper_name in reversed(helpers):
        found = [helper + source if re.search(rf"\b{helper_name}\(", source) else source for source in found]
    return found


def _remembered(function: Callable[..., Any]) -> Callable[..., Any]:
    """Hundreds of mutants get the same cases. The arguments are kept, so that their ids are not used again."""
    known: dict[tuple[int, ...], tuple[Any, Any]] = {}

    def quick(*arguments: Any) -> Any:
        key = tuple(map(id, arguments))
        if key not in known:
            known[key] = arguments, function(*arguments)
        return known[key][1]

    return quick


def _remembering(method: Callable[..., Any]) -> Callable[..., Any]:
    """Hundreds of mutants search the same trees. Each position is kept, so that its id is not used again."""
    known: dict[tuple[Any, ...], tuple[Position, Any]] = {}

    def quick(self: Position, *arguments: Any) -> Any:
        if (key := (id(self), *arguments)) not in known:
            known[key] = self, method(self, *arguments)
        found = known[key][1]
        return list(found) if isinstance(found, list) else found

    quick.__code__ = quick.__code__.replace(co_name=method.__name__)  # The check knows `after` by its code.
    return quick


_QUICK: dict[str, Any] = {name: _remembering(getattr(Position, name)) for name in ("after", "legal_moves", "scores")}


class Solution:
    """A model solution or a mutant. It counts its steps, so that an endless loop ends at once and on any machine."""

    def __init__(self, name: str, tree: ast.Module, model: "Solution | None" = None) -> None:
        self._name = name
        self._code = compile(ast.fix_missing_locations(Counted().visit(tree)), name, "exec")
        self._model = model
        self._steps = 0
        self._most_steps = float("inf")
        self.steps_for = _remembered(self._steps_for)

    def fresh(self) -> Callable[..., Any]:
        """Returns the function, with no state from earlier calls."""
        names: dict[str, Any] = {"hexes": hexes, "Hex": Hex, "Split": Split, "_step": self._step}
        exec(self._code, names)
        function: Callable[..., Any] = names[self._name]
        return function

    def first_failure(self, exercise: Exercise, cases: list[Case]) -> Case | None:
        self._most_steps = float("inf")
        function = self.fresh()
        with (
            patch.object(student_code, "time_keeper", lambda seconds: nullcontext()),
            patch.multiple(Position, **_QUICK),
        ):
            for case in cases:
                self._steps = 0
                self._most_steps = 2000 + 50 * self._model.steps_for(case) if self._model else 10**6
                if not attempt(exercise, function, case).is_right:
                    return case
        return None

    def _steps_for(self, case: Case) -> int:
        self._steps, self._most_steps = 0, float("inf")
        self.fresh()(*own_copy(case))
        return self._steps

    def _step(self) -> bool:
        self._steps += 1
        if self._steps > self._most_steps:
            raise student_code.OutOfTime
        return True


def suspects(name: str) -> Iterator[tuple[str, Solution]]:
    """Yields each mutant and each known wrong solution, with a label that stays the same from run to run."""
    for number, source in enumerate(sources(name), 1):
        model = Solution(name, ast.parse(source))
        for label, tree in mutants(source):
            yield f"solution {number}, {label}", Solution(name, tree, model)
    for number, source in enumerate(sources(name, wrong=True), 1):
        yield f"wrong solution {number}", Solution(name, ast.parse(source))


def with_memory(exercise: Exercise) -> Exercise:
    return replace(exercise, solution=_remembered(exercise.solution))


def random_cases(name: str, shape: str, of_size: int, count: int, seed: int = 0) -> list[Case]:
    dice = Dice(Random(f"{name} {shape} {of_size} {seed}"), shape, of_size)
    drawn = [INPUTS[name](dice) for _ in range(count)]
    return [tuple(map(decoded, map(encoded, case))) for case in drawn]


def each_once(cases: Iterable[Case]) -> list[Case]:
    """Returns the cases without repeats, the smallest first. A case may hold lists, so it cannot go into a set."""
    by_text = {json.dumps([encoded(value) for value in case]): case for case in cases}
    return sorted(by_text.values(), key=size)


def find(name: str) -> tuple[list[Case], list[str]]:
    """Returns the cases to add, and the labels of the mutants that are right."""
    exercise = with_memory(WRITTEN[name])
    written = list(exercise.cases())
    drawn = (
        case
        for of_size in range(1, LARGEST + 1)
        for shape in SHAPES
        for case in random_cases(name, shape, of_size, _INPUTS_OF_A_SIZE_AND_SHAPE)
    )
    inputs = each_once(drawn)
    for source in sources(name):
        if wrong := Solution(name, ast.parse(source)).first_failure(exercise, written + inputs):
            raise SystemExit(f"This solution of {name} is wrong for {wrong}:\n{source}")
    everyone = dict(suspects(name))
    found: list[Case] = []
    harmless = []
    for label, suspect in everyone.items():
        if not suspect.first_failure(exercise, written + found):
            if case := suspect.first_failure(exercise, inputs):
                found.append(case)
            else:
                harmless.append(label)
    found += [case for shape in SHAPES for case in random_cases(name, shape, LARGEST, _KEPT_OF_A_SHAPE)]
    found = each_once(found)
    for label in everyone.keys() - harmless:
        if not everyone[label].first_failure(exercise, written + found):
            raise SystemExit(
                f"{name}, {label}: this is wrong only after another call. Write cases that share arguments."
            )
    if any(label.startswith("wrong") for label in harmless):
        raise SystemExit(f"No random input catches a wrong solution of {name}: {harmless[-1]}.")
    print(f"{name}: {len(everyone)} mutants, {len(harmless)} of them harmless; {len(found)} cases added", flush=True)
    return found, harmless


def _update(path: Path, name: str, items: list[Any]) -> None:
    """Writes each item on a line of its own."""
    content = json.loads(path.read_bytes()) | {name: items}
    lists = (
        f'"{key}": [\n' + ",\n".join(json.dumps(item, separators=(",", ":")) for item in content[key]) + "\n]"
        for key in WRITTEN
        if key in content
    )
    path.write_text("{\n" + ",\n".join(lists) + "\n}\n", encoding="utf-8", newline="\n")


def main() -> None:
    for name in sys.argv[1:] or WRITTEN:
        found, harmless = find(name)
        _update(FOUND_CASES, name, [list(map(encoded, case)) for case in found])
        _update(HARMLESS, name, harmless)


if __name__ == "__main__":
    main()
