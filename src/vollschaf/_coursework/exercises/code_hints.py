"""Hints about a student's code. Each is either seen in the failed case, or proved by a change that mends all cases."""

import ast
import dis
import inspect
import textwrap
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from functools import cached_property, partial
from itertools import islice
from numbers import Real
from types import FrameType
from typing import Any, NamedTuple, TypeAlias

from vollschaf._base.inspection import clear_caches, instructions, own_code
from vollschaf._base.student_code import run
from vollschaf._base.text import Words, _
from vollschaf._coursework.exercises.attempts import Attempt, attempt, own_copy
from vollschaf._coursework.exercises.parts import Exercise

SECONDS_A_TRY = 0.3
_MOST_CHANGES = 12

_RETURNS_EARLY = _(
    "The return in line {line} stands inside a loop, and ends the function before the loop is through. "
    "Should it come after the loop?"
)
_DIVIDES = _("The operator / gives fractions, such as 0.5. For whole numbers, divide with //.")
_OTHER_EXTREME = {"min": "max", "max": "min"}

Edit: TypeAlias = Callable[[list[Any]], None]
"""Changes a copy of the function. It is given the copy's nodes, in the order of `ast.walk`."""


class _LinesRun(NamedTuple):
    """The lines that the outermost call ran, and the offset of the instruction at which it returned."""

    lines: list[int]
    last_offset: int


class StudentCode:
    def __init__(self, exercise: Exercise, function: Callable[..., Any], failure: Attempt) -> None:
        self._exercise = exercise
        self._function = function
        self._failure = failure
        self._code = own_code(function)
        self._nodes: list[Any] = []
        with suppress(OSError, SyntaxError):  # There may be no source, as at Python's own prompt.
            if self._code and self._code.co_name != "<lambda>":
                lines, first = inspect.getsourcelines(self._code)
                tree = ast.increment_lineno(ast.parse(textwrap.dedent("".join(lines))), first - 1)
                self._nodes = list(ast.walk(tree.body[0]))

    def mending_hint(self) -> Words:
        """Tries the usual small changes, and names the one with which the function passes."""
        if self._failure.verdict != "endless":
            for hint, edit in islice(_edits(self._nodes), _MOST_CHANGES):
                if self._passes_with(edit):
                    return hint
        return ""

    def observed_hint(self) -> Words:
        failure = self._failure
        if failure.verdict == "endless":
            return ""
        if any(map(_mistakes_red_for_game_over, self._nodes)):
            return _("Red is player 0, so “not position.to_move” is true for red too. Write: position.to_move is None.")
        if failure.verdict == "unreadable" and failure.returned is None:
            return self._why_none()
        divides = self._code and any(step.argrepr in ("/", "/=") for step in instructions(self._code))
        if divides and failure.verdict == "unreadable" and _has_fraction(failure.returned):
            return _DIVIDES
        if isinstance(failure.expected, list) and not failure.error:
            is_short = not isinstance(failure.answer, list) or len(failure.answer) < len(failure.expected)
            loops = [node for node in self._nodes if isinstance(node, ast.For)]
            returns = [node.lineno for loop in loops for node in ast.walk(loop) if isinstance(node, ast.Return)]
            if is_short and returns and set(self._run.lines[-1:]).intersection(returns):
                return _RETURNS_EARLY(line=self._run.lines[-1])
        return ""

    def idle_loop(self) -> Words:
        for loop in [node for node in self._nodes if isinstance(node, ast.While)]:
            body = range(loop.body[0].lineno, (loop.end_lineno or 0) + 1)
            if loop.lineno in self._run.lines and not set(self._run.lines).intersection(body):
                hint = _("In this case, the loop in line {line} never starts: its condition is false at once.")
                return hint(line=loop.lineno)
        return ""

    def _why_none(self) -> Words:
        printing = _("Printing is not returning. Hand the result back with return.") if self._failure.printed else ""
        if not self._code or not self._run.lines or (printing and not self._nodes):
            return printing
        line = self._run.lines[-1]
        steps = [step for step in dis.get_instructions(self._code) if step.offset <= self._run.last_offset]
        is_constant = any("CONST" in step.opname and step.argval is None for step in steps[-2:])
        returns = (node for node in self._nodes if isinstance(node, ast.Return))
        last = [node for node in returns if node.lineno <= line <= (node.end_lineno or 0)]
        if printing and (not last or any("print(" in ast.unparse(node) for node in last)):
            return printing
        if is_constant and not last:
            return _("Your function has ended without a return, so it gives None. Hand its result back with return.")
        return _("In this case, the return in line {line} gives None.", line=line)

    @cached_property
    def _run(self) -> _LinesRun:
        """Runs the failed case again, and watches it."""
        lines: list[int] = []
        outermost: list[FrameType] = []
        offsets = [0]

        def watch(frame: FrameType, event: str, argument: object) -> None:
            if not outermost and frame.f_code is self._code:
                outermost.append(frame)
            if frame in outermost and event == "line":
                lines.append(frame.f_lineno)
            elif frame in outermost and event == "return":
                offsets.append(frame.f_lasti)

        clear_caches(self._function)
        error = run(self._function, own_copy(self._failure.case), seconds=SECONDS_A_TRY, watch=watch).error
        return _LinesRun([] if error else lines, offsets[-1])

    def _passes_with(self, edit: Edit) -> bool:
        definition = deepcopy(self._nodes[0])
        edit(list(ast.walk(definition)))
        definition.decorator_list = []
        original = inspect.unwrap(self._function)
        try:
            names = original.__globals__ | dict(inspect.getclosurevars(original).nonlocals)
            code = compile(ast.fix_missing_locations(ast.Module([definition], [])), "<changed>", "exec")
        except (SyntaxError, ValueError):  # It uses a variable of a function around it.
            return False
        if run(exec, (code, names), seconds=SECONDS_A_TRY).error:
            return False
        cases = [self._failure.case, *self._exercise.cases()]
        return all(attempt(self._exercise, names[definition.name], case, SECONDS_A_TRY).is_right for case in cases)


def _edits(nodes: list[Any]) -> Iterator[tuple[Words, Edit]]:
    places = {id(node): index for index, node in enumerate(nodes)}
    extremes = [places[id(node)] for node in nodes if isinstance(node, ast.Name) and node.id in _OTHER_EXTREME]
    if len({nodes[index].id for index in extremes}) == 2:
        yield _("min and max have changed places."), partial(_swap_extremes, extremes)
    for index in extremes:
        name = nodes[index]
        hint = _("Should {name} in line {line} be {other}?")
        yield hint(name=name.id, line=name.lineno, other=_OTHER_EXTREME[name.id]), partial(_swap_extremes, [index])
    if divisions := [index for index, node in enumerate(nodes) if isinstance(getattr(node, "op", None), ast.Div)]:
        yield _DIVIDES, partial(_divide_wholly, divisions)
    for index, loop in enumerate(nodes):
        for node in ast.walk(loop) if isinstance(loop, ast.For | ast.While) else ():
            if isinstance(node, ast.Return):
                yield _RETURNS_EARLY(line=node.lineno), partial(_return_after, index, places[id(node)])
            elif isinstance(loop, ast.For) and (changed := _changed_variable(node)):
                hint = _(
                    "Line {line} changes {name}, so each turn of the loop starts where the last one ended. "
                    "Give the new value a name of its own.",
                    line=getattr(node, "lineno", 0),
                    name=changed,
                )
                yield hint, partial(_start_afresh, index, changed)


def _swap_extremes(chosen: list[int], nodes: list[Any]) -> None:
    for index in chosen:
        nodes[index].id = _OTHER_EXTREME[nodes[index].id]


def _divide_wholly(chosen: list[int], nodes: list[Any]) -> None:
    for index in chosen:
        nodes[index].op = ast.FloorDiv()


def _return_after(loop: int, statement: int, nodes: list[Any]) -> None:
    _replace(nodes, nodes[statement], [ast.Pass()])
    _replace(nodes, nodes[loop], [nodes[loop], nodes[statement]])


def _start_afresh(loop: int, name: str, nodes: list[Any]) -> None:
    nodes[loop].body[:0] = ast.parse(f"{name} = _at_first").body
    _replace(nodes, nodes[loop], [*ast.parse(f"_at_first = {name}").body, nodes[loop]])


def _replace(nodes: list[Any], old: ast.stmt, new: list[ast.stmt]) -> None:
    for block in (value for node in nodes for __, value in ast.iter_fields(node) if isinstance(value, list)):
        if old in block:
            index = block.index(old)
            block[index : index + 1] = new
            return


def _changed_variable(node: ast.AST) -> str:
    """Finds `cell += step` and `cell = cell + step`."""
    match node:
        case ast.AugAssign(target=ast.Name(id=name)):
            return name
        case ast.Assign(targets=[ast.Name(id=name)], value=value):
            if any(isinstance(part, ast.Name) and part.id == name for part in ast.walk(value)):
                return name
    return ""


def _mistakes_red_for_game_over(node: ast.AST) -> bool:
    """Finds `if not position.to_move:` followed by a result, as if that meant that the game is over."""
    match node:
        case ast.If(
            test=ast.UnaryOp(op=ast.Not(), operand=ast.Attribute(attr="to_move")), body=[ast.Return(value=value)]
        ):
            return value is None or "max(" not in ast.unparse(value)
    return False


def _has_fraction(value: object) -> bool:
    parts = value if isinstance(value, tuple | list) else [value]
    return any(isinstance(part, Real) and part % 1 != 0 for part in parts)
