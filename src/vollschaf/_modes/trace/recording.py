"""Runs a function and records each step of it."""

import ast
import inspect
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, NamedTuple

from vollschaf._base.student_code import Console, OutOfTime, run
from vollschaf._base.text import same_words
from vollschaf._modes.trace.history import History, Version
from vollschaf._rules import Position
from vollschaf._table.printing import last_lines

SECONDS = 10
RETURNED = "return"  # The name under which a returned value is listed. No variable can have it.


@dataclass(eq=False)
class Source:
    """A function's text, and the histories of its variables over all of its calls."""

    name: str
    file: str
    first_line: int
    lines: list[str] = field(default_factory=list)
    loops: list[range] = field(default_factory=list)
    histories: defaultdict[str, History] = field(default_factory=lambda: defaultdict(History))

    def line(self, number: int) -> str:
        return self.lines[number - self.first_line] if 0 <= number - self.first_line < len(self.lines) else ""


@dataclass(eq=False)
class Call:
    source: Source
    caller: "Call | None"
    depth: int
    position: Position | None  # The position that was assigned last, here or in a caller.
    callers_position: Position | None
    variables: dict[str, Version] = field(default_factory=dict)
    positions: dict[str, Position] = field(default_factory=dict)
    is_raising: bool = False


class Step(NamedTuple):
    """The moment before a line runs, or at which a call returns."""

    call: Call
    line: int
    variables: dict[str, Version]
    variables_before: dict[str, Version]
    position: Position | None
    printed: str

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
        self.steps: list[Step] = []
        self.sources: dict[CodeType, Source] = {}
        self.is_cut_short = False
        self._most_steps, self._console, self._printed = most_steps, Console(), ""
        self._calls: dict[FrameType, Call] = {}
        self._comprehensions: set[FrameType] = set()
        self._raised: tuple[BaseException, int, Step] | None = None
        self.result, self.error, _ = run(function, arguments, seconds=SECONDS, watch=self._watch, console=self._console)
        if self._raised and self._raised[0] is self.error:
            self.steps[self._raised[1] :] = [self._raised[2]]
        self._calls.clear()

    def _watch(self, frame: FrameType, event: str, argument: Any) -> None:
        if event == "call":
            self._enter(frame)
            return
        call = self._calls[frame]
        if event == "exception":
            call.is_raising = True
            if not self._raised or self._raised[0] is not argument[1]:
                self._raised = argument[1], len(self.steps), self._step(call, frame)
        elif event == "line":
            call.is_raising = False
            self._add(self._step(call, frame))
        else:
            if frame not in self._comprehensions and not call.is_raising:
                self._add(self._step(call, frame, {RETURNED: argument}))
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
        position = caller.position if caller else None
        self._calls[frame] = Call(self.sources[code], caller, caller.depth + 1 if caller else 1, position, position)

    def _step(self, call: Call, frame: FrameType, more: dict[str, Any] | None = None) -> Step:
        before = call.variables
        variables = dict(before) if frame in self._comprehensions else {}
        for name, value in (frame.f_locals | (more or {})).items():
            if not name.startswith("."):
                variables[name] = version = call.source.histories[name].record(value)
                if version.kind == "position" and call.positions.get(name) is not value:
                    call.position = call.positions[name] = value
        call.variables = before if variables == before else variables
        if printed := self._console.collect():
            self._printed = last_lines(self._printed + printed)
        return Step(call, frame.f_lineno, call.variables, before, call.position, self._printed)

    def _add(self, step: Step) -> None:
        if len(self.steps) >= self._most_steps:
            self.is_cut_short = True
            raise OutOfTime
        self.steps.append(step)


def _source_of(code: CodeType) -> Source:
    source = Source(code.co_name, code.co_filename, code.co_firstlineno)
    with suppress(OSError, SyntaxError):  # Code that was made by `exec` has no text, and a lambda's line may not parse.
        lines, source.first_line = inspect.getsourcelines(code)
        indent = lines[0][: len(lines[0]) - len(lines[0].lstrip())]
        source.lines = [line.rstrip().removeprefix(indent) for line in lines]
        for node in ast.walk(ast.parse("\n".join(source.lines))):
            if isinstance(node, ast.For | ast.While | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp):
                source.loops.append(
                    range(source.first_line + node.lineno - 1, source.first_line + (node.end_lineno or 0))
                )
    return source


def loop_turns(steps: Sequence[Step]) -> list[tuple[int, int]]:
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
            if step.line in starts and RETURNED not in step.variables:
                by_loop[step.call, step.line] = anywhere = number
            elif step.call is not steps[number - 1].call and step.call.depth > steps[number - 1].call.depth:
                anywhere = number
        return found

    back, ahead = nearest(range(len(steps))), nearest(range(len(steps) - 1, -1, -1))
    return [(back[number], ahead[number]) for number in range(len(steps))]
