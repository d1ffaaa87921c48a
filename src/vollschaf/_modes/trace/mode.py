"""A recorded run of a function: its source beside the grid, and its variables on it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from vollschaf._base.student_code import OutOfTime, error_text
from vollschaf._base.text import Words, in_language
from vollschaf._drawing.scene import Data, Scene
from vollschaf._modes.base import controls
from vollschaf._modes.base.animated import AnimatedMode
from vollschaf._modes.base.views import Block, Entry, View
from vollschaf._modes.trace import words
from vollschaf._modes.trace.drawing import Painter
from vollschaf._modes.trace.recording import RETURNED, SECONDS, Recording, Source, Step, loop_turns
from vollschaf._modes.trace.values import preview
from vollschaf._rules import Position


class Trace(AnimatedMode):
    NAME = "trace"

    def __init__(self, recording: Recording) -> None:
        super().__init__()
        self.context.coordinates = True
        self.recording, self._steps, self._painter = recording, recording.steps, Painter(recording)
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
        return {name: version.value() for name, version in versions.items() if name != RETURNED}

    def frame_count(self) -> int:
        return len(self._steps) or 1

    def frame_sources(self) -> tuple[object, ...]:
        return (self.context.coordinates,)

    def _background(self, position: Position | None, before: Position | None) -> Scene:
        scene = self._painter.background(position, before, coordinates=self.context.coordinates)
        self.context.heat_map.draw(scene)
        scene.show_marks(self.marks)
        return scene

    def view_at(self, frame: int) -> View:
        view = View(self._background(None, None), "", {"kind": "watch"}, drawable=False)
        if self._steps:
            step = self._steps[frame]
            scene, (under, over, parts) = (
                self._background(step.position, step.call.callers_position),
                self._parts(frame),
            )
            view = replace(view, scene=replace(scene, under=scene.under + under, over=scene.over + over), **parts)
        view.tools = [self.coordinates_tool(), self.save_tool("tool")]
        return view

    def all_frames(self) -> Iterator[dict[str, Any]]:
        """The frames share their background, so a step costs only as much as it changes."""
        background = lru_cache(maxsize=64)(lambda *positions: self._background(*positions).data())
        for frame, step in enumerate(self._steps):
            scene, (under, over, parts) = background(step.position, step.call.callers_position), self._parts(frame)
            yield parts | {"scene": scene | {"under": scene["under"] + under, "over": scene["over"] + over}}

    def _parts(self, frame: int) -> tuple[list[Data], list[Data], dict[str, Any]]:
        """The shapes under and over the sheep, and the parts of the view other than the scene."""
        step = self._steps[frame]
        source, under, over, rows = step.call.source, [], [], []
        for name in source.histories:
            if version := step.variables.get(name):
                row: list[Entry] = [{"text": name}, {"text": version.text, "marked": step.has_changed(name)}]
                drawn = self._painter.draw(source, name, version)
                if drawn and (version.kind != "position" or version.change[2][0] == step.position):
                    row[0]["sign"] = drawn.sign
                    under += drawn.under
                    over += drawn.over
                rows.append(row)
        current = step.line - source.first_line
        panel: list[Block] = [
            {"kind": "sheet", "look": "source", "label": words.SOURCE, "rows": self._rows[source], "current": current},
            {"kind": "sheet", "look": "variables", "label": words.VARIABLES, "rows": rows},
        ]
        if step.printed:
            panel += [controls.text(words.PRINTED, "quiet"), controls.text(step.printed.rstrip(), "output")]
        status = self._status(step, frame)
        spoken = (
            source.line(step.line).strip() if RETURNED not in step.variables and status is not self._ending else status
        )
        return under, over, {"status": status, "announcement": spoken, "panel": panel, "loop_turns": self._turns[frame]}

    def _status(self, step: Step, frame: int) -> Words:
        error = self.recording.error
        if frame == len(self._steps) - 1 and error and not isinstance(error, OutOfTime):
            return self._ending
        if returned := step.variables.get(RETURNED):
            is_short = isinstance(returned.text, str) and len(returned.text) < 30
            return words.RETURNS(name=step.call.source.name, value=returned.text if is_short else "…")
        return _heading(step.call.source.name, step.call.depth)


@lru_cache(maxsize=256)
def _heading(name: str, depth: int) -> Words:
    return words.AT_DEPTH(name=name, depth=depth) if depth > 1 else name


def _source_rows(source: Source) -> list[list[Entry]]:
    numbered = enumerate(source.lines, source.first_line)
    return [[{"text": str(number)}, {"text": line}] for number, line in numbered] or [[{"text": words.NO_SOURCE}]]


def _ending(recording: Recording) -> Words:
    if recording.is_cut_short:
        return words.TOO_MANY_STEPS(count=len(recording.steps))
    if isinstance(recording.error, OutOfTime):
        return words.TOO_SLOW(seconds=SECONDS)
    if recording.error:
        return (words.RAISED if recording.steps else words.FAILED)(error=error_text(recording.error))
    return "" if recording.steps else words.NOTHING_TO_FOLLOW(value=preview(None, (recording.result,)))
