"""Runs a function and records each step of it."""

import ast
import dis
import inspect
import linecache
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, NamedTuple

from vollschaf._base.inspection import clear_caches
from vollschaf._base.printing import last_lines
from vollschaf._base.student_code import Console, OutOfTime, run
from vollschaf._base.text import same_words
from vollschaf._coursework.trace.history import HeldValue, History
from vollschaf._rules import Position

SECONDS = 10
# The names under which a returned or yielded value is listed. No variable can have them.
RETURNED = "return"
YIELDED = "yield"
_ROOM_FOR_RECORDING = 200  # Recording a step takes calls of its own, which must not count as the student's recursion.


@dataclass(eq=False)
class Source:
    """A function's text, and the histories of its variables over all of its calls."""

    name: str
    file: str
    first_line: int
    parameters: tuple[str, ...]
    lines: list[str] = field(default_factory=list)
    loops: list[range] = field(default_factory=list)
    histories: defaultdict[str, History] = field(default_factory=lambda: defaultdict(History))
    given: dict[str, int] = field(default_factory=dict)  # For a parameter, which argument of the trace it first held.

    def line(self, number: int) -> str:
        return self.lines[number - self.first_line] if 0 <= number - self.first_line < len(self.lines) else ""


@dataclass(eq=False)
class Call:
    source: Source
    caller: "Call | None"
    depth: int
    position: Position | None  # The position that was assigned last, here or in a caller.
    callers_position: Position | None
    callers_line: int
    line: int | None = None  # That of its latest step.
    variables: dict[str, HeldValue] = field(default_factory=dict)
    positions: dict[str, Position] = field(default_factory=dict)
    is_raising: bool = False


class TraceStep(NamedTuple):
    """The moment before a line runs, or at which a call returns or yields."""

    call: Call
    line: int
    line_before: int | None  # The line that this call has just run.
    variables: dict[str, HeldValue]
    variables_before: dict[str, HeldValue]
    position: Position | None
    printed: str

    @property
    def is_leaving(self) -> bool:
        return RETURNED in self.variables or YIELDED in self.variables

    def has_changed(self, name: str) -> bool:
        """Recursive calls share their histories, so a later version can still be the same value."""
        new, old = self.variables[name], self.variables_before.get(name)
        if old is None or old is new:
            return old is None
        if new.kind == "position" == old.kind:
            return old.change[2] != new.change[2]
        return new.number == old.number + 1 or not same_words(old.text, new.text)


class Recording:
    def __init__(self, function: Callable[..., Any], arguments: Sequence[Any], most_steps: int) -> None:
        self.steps: list[TraceStep] = []
        self.sources: dict[CodeType, Source] = {}
        self.is_cut_short = False
        self.arguments = [History().record(argument) for argument in arguments]
        self._argument_places = {id(argument): index for index, argument in enumerate(arguments)}
        self._most_steps = most_steps
        self._console = Console()
        self._printed = ""
        self._paused: dict[tuple[int, CodeType], Call] = {}  # Generators, by the id of their frame.
        self._calls: dict[FrameType, Call] = {}
        self._comprehensions: set[FrameType] = set()
        self._raised: tuple[BaseException, int, TraceStep] | None = None
        clear_caches(function)
        self.result, self.error, _ = run(function, arguments, seconds=SECONDS, watch=self._watch, console=self._console)
        if self._raised and self._raised[0] is self.error:
            self.steps[self._raised[1] :] = [self._raised[2]]
        self._calls.clear()

    def _watch(self, frame: FrameType, event: str, argument: Any) -> None:
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(limit + _ROOM_FOR_RECORDING)
        try:
            if event == "call":
                self._enter(frame)
            elif frame in self._calls:
                self._follow(self._calls[frame], frame, event, argument)
        finally:
            sys.setrecursionlimit(limit)

    def _follow(self, call: Call, frame: FrameType, event: str, argument: Any) -> None:
        if event == "exception":
            call.is_raising = True
            if not self._raised or self._raised[0] is not argument[1]:
                self._raised = argument[1], len(self.steps), self._step(call, frame)
        elif event == "line":
            call.is_raising = False
            self._add(self._step(call, frame))
        else:
            if frame not in self._comprehensions and not call.is_raising:
                is_yield = dis.opname[frame.f_code.co_code[frame.f_lasti]] in ("YIELD_VALUE", "RESUME")
                self._add(self._step(call, frame, {YIELDED if is_yield else RETURNED: argument}))
                if is_yield:
                    self._paused[id(frame), frame.f_code] = call
            self._comprehensions.discard(frame)
            del self._calls[frame]

    def _enter(self, frame: FrameType) -> None:
        code, outer = frame.f_code, frame.f_back
        while outer and outer not in self._calls:
            outer = outer.f_back
        caller = self._calls[outer] if outer else None
        # Python runs a comprehension or a lambda as a call of its own, but a student sees it as part of its line.
        is_inside = caller and caller.source.file == code.co_filename and caller.source.line(code.co_firstlineno)
        if caller and is_inside and code.co_name.startswith("<"):
            self._calls[frame] = caller
            self._comprehensions.add(frame)
            return
        if code not in self.sources:
            self.sources[code] = _source_of(code)
        source = self.sources[code]
        if _is_generated(code) or (caller and caller.source.lines and not source.lines):
            return
        position = caller.position if caller else None
        depth, line = (caller.depth + 1, outer.f_lineno) if caller and outer else (1, 0)
        call = self._calls[frame] = Call(source, caller, depth, position, position, line)
        if (paused := self._paused.pop((id(frame), code), None)) and paused.line == frame.f_lineno:
            call.line = paused.line
            call.variables = paused.variables
        for name in source.parameters if not source.histories else ():
            if (place := self._argument_places.get(id(frame.f_locals.get(name)))) is not None:
                source.given[name] = place

    def _step(self, call: Call, frame: FrameType, more: dict[str, Any] | None = None) -> TraceStep:
        before = call.variables
        variables = dict(before) if frame in self._comprehensions else {}
        for name, value in {**frame.f_locals, **(more or {})}.items():
            if not name.startswith("."):
                variables[name] = version = call.source.histories[name].record(value)
                if version.kind == "position" and call.positions.get(name) is not value:
                    call.position = call.positions[name] = value
        call.variables = before if variables == before else variables
        if printed := self._console.collect():
            self._printed = last_lines(self._printed + printed)
        return TraceStep(call, frame.f_lineno, call.line, call.variables, before, call.position, self._printed)

    def _add(self, step: TraceStep) -> None:
        if len(self.steps) >= self._most_steps:
            self.is_cut_short = True
            raise OutOfTime
        self.steps.append(step)
        step.call.line = step.line


def _is_generated(code: CodeType) -> bool:
    """Tells whether `dataclasses` or `attrs` wrote this method."""
    return "__create_fn__" in code.co_qualname or code.co_filename.startswith("<attrs")


def _source_of(code: CodeType) -> Source:
    parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    source = Source(code.co_name, code.co_filename, code.co_firstlineno, parameters)
    if not linecache.getline(code.co_filename, code.co_firstlineno):  # It was made by `exec`.
        return source
    with suppress(OSError, SyntaxError):  # A lambda's line may not parse.
        lines, source.first_line = inspect.getsourcelines(code)
        indent = lines[0][: len(lines[0]) - len(lines[0].lstrip())]
        source.lines = [line.rstrip().removeprefix(indent) for line in lines]
        for node in ast.walk(ast.parse("\n".join(source.lines))):
            if isinstance(node, ast.For | ast.While | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp):
                source.loops.append(
                    range(source.first_line + node.lineno - 1, source.first_line + (node.end_lineno or 0))
                )
    return source


def loop_turns(steps: Sequence[TraceStep]) -> list[tuple[int, int]]:
    """For each step, the previous and the next step at which a loop around its line begins a turn.

    Where there is none, it is the nearest step at which any loop begins a turn, or a call begins.
    """

    def nearest(numbers: range) -> dict[int, int]:
        found, anywhere = {}, numbers[0]
        by_loop: dict[tuple[Call, int], int] = {}
        for number in numbers:
            step = steps[number]
            starts = [loop.start for loop in step.call.source.loops if step.line in loop]
            turns = [by_loop[step.call, start] for start in starts if (step.call, start) in by_loop]
            found[number] = min(turns, key=lambda turn: abs(turn - number), default=anywhere)
            if step.line in starts and not step.is_leaving:
                by_loop[step.call, step.line] = anywhere = number
            elif step.call is not steps[number - 1].call and step.call.depth > steps[number - 1].call.depth:
                anywhere = number
        return found

    back, ahead = nearest(range(len(steps))), nearest(range(len(steps) - 1, -1, -1))
    return [(back[number], ahead[number]) for number in range(len(steps))]
