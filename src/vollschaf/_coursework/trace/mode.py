"""A recorded run of a function: its source beside the grid, and its variables on it."""

import io
import keyword
import tokenize
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from vollschaf._base.student_code import OutOfTime, error_text
from vollschaf._base.text import Words, _, in_language
from vollschaf._boards import controls
from vollschaf._boards.animated import AnimatedMode
from vollschaf._boards.views import Block, Sheet, SheetEntry, Token, TokenKind, View
from vollschaf._coursework.trace.drawing import Painter
from vollschaf._coursework.trace.recording import (
    RETURNED,
    SECONDS,
    YIELDED,
    Call,
    Recording,
    Source,
    TraceStep,
    loop_turns,
)
from vollschaf._coursework.trace.snapshots import snapshot
from vollschaf._coursework.trace.values import preview
from vollschaf._grid.scene import Data, Scene
from vollschaf._rules import Position
from vollschaf.hexes import Hex

_MOST_CALLS_SHOWN = 5
_TOKEN_KINDS: dict[str, TokenKind] = {"KEYWORD": "keyword", "NUMBER": "number", "COMMENT": "comment"}
_TOKEN_KINDS.update(dict.fromkeys(("STRING", "FSTRING_START", "FSTRING_MIDDLE", "FSTRING_END"), "string"))


class Trace(AnimatedMode):
    NAME = "trace"

    def __init__(self, recording: Recording, missing: Collection[Hex] = (), surplus: Collection[Hex] = ()) -> None:
        """After a failed check, the answer lacks the `missing` cells, and should not have the `surplus` ones."""
        super().__init__()
        self.context.coordinates = True
        self.recording = recording
        self._steps = recording.steps
        self._painter = Painter(recording, [*missing, *surplus])
        self._verdicts = [
            (name, preview(set, tuple(sorted(cells))), self._painter.verdict(cells, is_missing=cells is missing))
            for name, cells in ((_("Missing in the answer"), missing), (_("Too many in the answer"), surplus))
            if cells
        ]
        self._turns = loop_turns(self._steps) if self._steps else []
        self._rows = {source: _source_rows(source) for source in recording.sources.values()}
        self._ending = _ending(recording)
        is_stopped = isinstance(recording.error, OutOfTime)
        self.error = TimeoutError(in_language(self._ending, "en")) if is_stopped else recording.error

    def alerts(self) -> list[Words]:
        """An error is shown at the line that raised it, if there is one."""
        return [self._ending if isinstance(self.recording.error, OutOfTime) or not self._steps else ""]

    def traits(self) -> dict[str, Any]:
        step = self._steps[self.frame] if self._steps else None
        return super().traits() | {
            "position": step and step.position,
            "line": step.call.source.line(step.line).strip() if step else "",
        }

    def variables(self) -> dict[str, Any]:
        versions = self._steps[self.frame].variables if self._steps else {}
        return {name: version.value() for name, version in versions.items() if name not in (RETURNED, YIELDED)}

    def frame_count(self) -> int:
        return len(self._steps) or 1

    def frame_sources(self) -> tuple[object, ...]:
        return (self.context.coordinates,)

    def _background(self, position: Position | None, before: Position | None) -> Scene:
        scene = self._painter.background(position, before, coordinates=self.context.coordinates)
        self.all_marks.draw(scene)
        return scene

    def view_at(self, frame: int) -> View:
        view = View(self._background(None, None), "", {"kind": "watch"}, drawable=False)
        if self._steps:
            step = self._steps[frame]
            scene = self._background(step.position, step.call.callers_position)
            under, over, parts = self._parts(frame)
            view = replace(view, scene=replace(scene, under=scene.under + under, over=scene.over + over), **parts)
        view.tools = [self.coordinates_tool(), self.save_tool("tool")]
        return view

    def all_frames(self) -> Iterator[dict[str, Any]]:
        """The frames share their background, so a step costs only as much as it changes."""
        background = lru_cache(maxsize=64)(lambda *positions: self._background(*positions).data())
        for frame, step in enumerate(self._steps):
            scene = background(step.position, step.call.callers_position)
            under, over, parts = self._parts(frame)
            yield parts | {"scene": scene | {"under": scene["under"] + under, "over": scene["over"] + over}}

    def _parts(self, frame: int) -> tuple[list[Data], list[Data], dict[str, Any]]:
        """The shapes under and over the sheep, and the parts of the view other than the scene."""
        step = self._steps[frame]
        source, under, over, rows = step.call.source, [], [], []
        for name in source.histories:
            if version := step.variables.get(name):
                row: list[SheetEntry] = [{"text": name}, {"text": version.text, "marked": step.has_changed(name)}]
                drawn = self._painter.draw(source, name, version)
                if drawn and (version.kind != "position" or version.change[2][0] == step.position):
                    row[0]["sign"] = drawn.sign
                    under += drawn.under
                    over += drawn.over
                rows.append(row)
        for label, text, drawn in self._verdicts:
            rows.append([{"text": label, "sign": drawn.sign}, {"text": text}])
            over += drawn.over
        over.sort(key=lambda shape: "text" in shape)  # No ring runs through a number.
        code: Sheet = {"kind": "sheet", "look": "source", "label": _("Source code"), "rows": self._rows[source]}
        code["current"] = step.line - source.first_line
        if step.line_before is not None:
            code["previous"] = step.line_before - source.first_line
        panel: list[Block] = [code, {"kind": "sheet", "look": "variables", "label": _("Variables"), "rows": rows}]
        if step.call.caller:
            panel.append(controls.text(_("Call stack"), "quiet"))
            panel.append({"kind": "sheet", "look": "calls", "label": _("Call stack"), "rows": _call_stack(step)})
        if step.printed:
            panel += [controls.text(_("Printed so far:"), "quiet"), controls.text(step.printed.rstrip(), "output")]
        status = self._status(step, frame)
        spoken = source.line(step.line).strip() if not step.is_leaving and status is not self._ending else status
        return under, over, {"status": status, "announcement": spoken, "panel": panel, "loop_turns": self._turns[frame]}

    def _status(self, step: TraceStep, frame: int) -> Words:
        error = self.recording.error
        if frame == len(self._steps) - 1 and error and not isinstance(error, OutOfTime):
            return self._ending
        for name, says in ((RETURNED, _("{name} returns {value}")), (YIELDED, _("{name} yields {value}"))):
            if handed := step.variables.get(name):
                is_short = isinstance(handed.text, str) and len(handed.text) < 30
                return says(name=step.call.source.name, value=handed.text if is_short else "…")
        return _heading(step.call.source.name, step.call.depth)


@lru_cache(maxsize=256)
def _heading(name: str, depth: int) -> Words:
    return _("{name}, at call depth {depth}", name=name, depth=depth) if depth > 1 else name


def _call_stack(step: TraceStep) -> list[list[SheetEntry]]:
    """Lists the innermost calls, each with its depth and the line that it is at. The running one comes last."""
    rows: list[list[SheetEntry]] = []
    call: Call | None = step.call
    line = step.line
    while call and len(rows) < _MOST_CALLS_SHOWN:
        rows.insert(0, _call_row(call.depth, call.source.name, line))
        line = call.callers_line
        call = call.caller
    return rows


@lru_cache(maxsize=1024)
def _call_row(depth: int, name: str, line: int) -> list[SheetEntry]:
    return [{"text": str(depth)}, {"text": _("{name}, line {line}", name=name, line=line)}]


def _source_rows(source: Source) -> list[list[SheetEntry]]:
    if not source.lines:
        return [[{"text": _("Python has no source text for this function.")}]]
    lines = enumerate(zip(source.lines, _tokens(source.lines), strict=True), source.first_line)
    return [[{"text": str(number)}, {"text": line, "tokens": tokens}] for number, (line, tokens) in lines]


def _tokens(lines: list[str]) -> list[list[Token]]:
    """Cuts each line into pieces, by their colour."""
    kinds: list[list[TokenKind]] = [["plain"] * len(line) for line in lines]
    with suppress(SyntaxError, tokenize.TokenError):  # A lambda's lines may be only a part of a statement.
        for token in tokenize.generate_tokens(io.StringIO("\n".join(lines)).readline):
            name = "KEYWORD" if keyword.iskeyword(token.string) else tokenize.tok_name[token.type]
            (first, start), (last, end) = token.start, token.end
            for row in range(first, last + 1) if name in _TOKEN_KINDS else ():
                span = range(start if row == first else 0, end if row == last else len(lines[row - 1]))
                kinds[row - 1][span.start : span.stop] = [_TOKEN_KINDS[name]] * len(span)
    return [
        [
            {"kind": kind, "text": "".join(sign for sign, __ in run)}
            for kind, run in groupby(zip(line, own, strict=False), key=itemgetter(1))
        ]
        for line, own in zip(lines, kinds, strict=True)
    ]


def _ending(recording: Recording) -> Words:
    if recording.is_cut_short:
        return _(
            "The trace was stopped after {count} steps. Look for a loop that never ends, or raise the limit with "
            "steps=.",
            count=len(recording.steps),
        )
    if isinstance(recording.error, OutOfTime):
        return _(
            "The trace was stopped after {seconds} seconds. Look for a loop that never ends, or try a smaller case.",
            seconds=SECONDS,
        )
    if recording.error:
        return (_("This line raised {error}") if recording.steps else _("The call raised {error}"))(
            error=error_text(recording.error)
        )
    return (
        ""
        if recording.steps
        else _(
            "A trace follows only your own code, and this call ran none. It returned {value}.",
            value=preview(None, (snapshot(recording.result),)),
        )
    )
