"""Keeps a mode going: takes the page's messages, numbers the mode's moments, runs its task, and sends its views."""

import json
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from random import SystemRandom
from threading import Timer
from typing import Any, TypeVar

from vollschaf._base.locks import Listener, Lock, Pump, behind_the_scenes, tell
from vollschaf._base.platform import has_threads
from vollschaf._base.text import Words
from vollschaf._modes.base import controls
from vollschaf._modes.base.mode import Mode, Source
from vollschaf._modes.base.requests import Reply, read_cell
from vollschaf._modes.base.views import Block, Frame, Verdict
from vollschaf._rules import InvalidPositionError
from vollschaf._rules.error_words import explain
from vollschaf._rules.moves import cell_text
from vollschaf._table import Refusal, Task
from vollschaf._table.printing import last_lines
from vollschaf._table.runner import Runner
from vollschaf._viewer import words
from vollschaf._viewer.open_pages import OpenPages, phrases, preferred_language, translated_json
from vollschaf._viewer.request_log import RequestLog, refused
from vollschaf._viewer.static_field import FieldSplitter
from vollschaf._viewer.throttle import Throttle

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Update:
    """`state` is texts by name. With `again`, the page has missed something and needs even what hasn't changed."""

    state: dict[str, str]
    verdicts: list[Verdict]
    again: bool


class Viewer:
    """`send` gets the views and `signal` small messages; `on_change` is told of every change. None is under a lock."""

    def __init__(
        self,
        mode: Mode,
        send: Callable[[Update], None],
        signal: Callable[[dict[str, object]], None],
        on_change: Listener | None = None,
    ) -> None:
        self.on_rest: Callable[[bool], None] | None = None  # Told when the board is retired or closed, and when woken.
        self.mode = mode
        self.revision = SystemRandom().randrange(10**9)  # So that no request from before a restart looks current.
        self.home: Mode | None = None  # A mode to which every other has a way back.
        self.observer_problem: Words = ""
        self.runner = Runner(self._task, self.changing, lambda error: self.mode.task_failed(error))
        self._send, self._signal, self._on_change = send, signal, on_change
        self._lock = Lock()
        self._requests, self._pages, self._throttle = RequestLog(), OpenPages(), Throttle()
        self._splitter = FieldSplitter()
        self._publish = Pump(self._send_update)
        self._source: Source | None = None
        self._state_key: object = None
        self._published: object = None
        self._changes = self._selections = 0
        self._verdicts: list[Verdict] = []
        self._again = self._urgent = self._behind = self._superseded = False
        self._retired = self._closed = True
        self._resting_at: object = None
        self._catch_up()

    # Its life

    def open(self) -> None:
        with self.changing():
            self._retired = self._closed = False

    def retire(self) -> None:
        """Lets go of the game and the processor, until somebody uses the board again."""
        with self.changing():
            self._superseded = self._retired = True

    def close(self) -> None:
        with self.changing():
            self._closed = self._retired = True

    def _wake(self) -> None:
        self._retired, self._resting_at = self._closed, None

    @property
    def _is_awake(self) -> bool:
        return not self._retired and self._resting_at is None

    # Changes

    @contextmanager
    def changing(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            finally:
                self._changes += 1
                tell(self._refresh)

    def assign(self, name: str, value: object) -> None:
        """Sets a trait from Python."""
        with self.changing():
            self._wake()
            self._catch_up()
            getattr(self.mode, f"set_{name}")(value)
            self._selections += name == "selected"

    def show(self, mode: Mode) -> None:
        with self.changing():
            self.mode = mode

    def keep_printed(self, text: str) -> None:
        self.runner.printed = last_lines(self.runner.printed + text)

    def _refresh(self) -> None:
        with self._lock:
            self._catch_up()
            self.runner.follow()
            tell(self._publish)
            if self.on_rest:
                tell(partial(self.on_rest, self._retired))
            if self._on_change and not self._closed:
                tell(self._on_change, late=True)

    def _catch_up(self) -> None:
        mode = self.mode
        if self._resting_at is not None and self._resting_at != (mode.record(),):
            self._resting_at = None  # Python has changed the game, and may be waiting for a bot's reply.
        source = None if self._retired else mode.source
        if source is not self._source:
            if self._source:
                self._source.attend(self, False)
                self._source.unwatch(self._refresh)
            if source:
                source.watch(self._refresh)
            self._source = source
        if source:
            source.attend(self, self._is_awake and mode.LETS_BOTS_PLAY)
        state_key = mode.state_key()
        if (mode, state_key) != self._state_key:
            mode.shown_key = state_key
            if self._state_key:
                mode.state_changed()
            self._state_key = mode, state_key
            self._changes += 1
            self.revision += 1

    def _task(self) -> Task | None:
        self._catch_up()
        task = self.mode.task() if self._is_awake else None
        return task and Task((self.mode, task.key), task.start)

    # What the page says

    def receive(self, message: object) -> None:
        if not isinstance(message, dict) or self._closed:
            return
        if "tick" in message:
            runners = [runner for runner in self._runners() if runner.needs_ticks]
            self._signal({"tock": round(1000 * min((runner.tick() for runner in runners), default=0))})
            return
        with behind_the_scenes(), self._lock:
            if "request" in message:
                self._take_request(message["request"])
            elif "selected" in message:
                self._take_selection(message["selected"])
            elif "shown" in message:
                self._take_reader(message)
            elif "resend" in message or message.get("seen", self.revision) != self.revision:
                self._again = True
                tell(self._publish)

    def _take_selection(self, cell: object) -> None:
        """The page has drawn it already."""
        with suppress(Refusal, InvalidPositionError):
            self.mode.selected = None if cell is None else read_cell(cell, "selected")
            if self._on_change:
                tell(self._on_change, late=True)

    def _take_reader(self, message: dict[str, Any]) -> None:
        """Nothing thinks for a board that has been on a page and no longer is."""
        with self.changing():
            if message["shown"]:
                self._pages.arrive(message.get("reader"), message.get("languages"))
                site = message.get("site")
                if isinstance(site, str) and re.fullmatch(r"https?://[\w.:\[\]-]{1,200}", site, re.ASCII):
                    self.mode.context.site = site
                self._wake()
            else:
                self._pages.leave(message.get("reader"))
            if not self._pages:
                # A page that lags may report the view only after the cell has run again.
                self._retired, self._resting_at = self._retired or self._superseded, (self.mode.record(),)

    def _take_request(self, fields: Any) -> None:
        verdict, reply = self._requests.earlier_verdict(fields), Reply()
        self._again |= verdict is not None
        if verdict is None:
            self._wake()
            self._catch_up()
            self.observer_problem = ""
            verdict, reply = self._requests.decide(fields, self._grant)
            self._again |= verdict.get("reason") == "stale"
        self._changes += 1
        language = self.mode.context.language or preferred_language(
            fields.get("language") if isinstance(fields, dict) else None
        )
        tell(partial(self._answer, verdict, reply, language))

    def _grant(self, fields: dict[str, Any]) -> Reply:
        if self.home and fields.get("type") == "home":
            self.mode = self.home
            return Reply()
        reply = self.mode.handle(fields, is_current=fields.get("revision") == self.revision)
        self.mode = reply.switch or self.mode
        return reply

    def _answer(self, verdict: Verdict, reply: Reply, language: str) -> None:
        """Told after the change was saved. Files are made here, where no lock is held."""
        verdict = verdict.copy()
        try:
            if reply.goto:
                verdict["goto"] = reply.goto
            if reply.dialog:
                verdict["dialog"] = {"title": reply.dialog["title"], "blocks": self._permitted(reply.dialog["blocks"])}
            if reply.download:
                verdict["download"] = {"name": reply.download[0], "text": self.steadily(reply.download[1])}
        except Exception as error:
            verdict = refused(verdict["id"], error)
        verdict = json.loads(translated_json(verdict, (language,)))
        with self._lock:
            self._verdicts.append(verdict)
            tell(self._refresh)

    # What the page is told

    def steadily(self, read: Callable[[], _Value]) -> _Value:
        """Reads the mode with no lock held, and again if it changed meanwhile. The last try is followed by news."""
        for tries_left in (3, 2, 1, 0):
            before = self._stamp()
            try:
                value = read()
            except Exception:
                if self._stamp() == before:
                    raise
            else:
                if not tries_left or self._stamp() == before:
                    return value
        return self.steadily(read)

    def _stamp(self) -> object:
        with self._lock:
            self._catch_up()
            return self._changes, self.mode.source and self.mode.source.stamp()

    def flush(self) -> None:
        """Returns once the newest state has been sent, even in a burst."""
        if not self._publish.runs_here:
            if self._behind or self._published != self._stamp():
                with self._lock:
                    self._urgent = True
                    tell(self._publish)
            self._publish.wait(5)

    def _end_pause(self) -> None:
        with self._lock:
            self._urgent |= self._behind
            tell(self._publish)

    def _send_update(self) -> None:
        if self._closed:
            return
        with self._lock:
            verdicts, again, urgent = self._verdicts, self._again, self._urgent
            self._verdicts, self._again, self._urgent = [], False, False
        if verdicts or again or urgent or self._throttle.allows(self.mode.PAUSE):
            self._behind, self._published = False, self._stamp()
            try:
                state = self.state()
            except Exception as error:
                told = [
                    json.loads(translated_json(verdict | {"message": explain(error)}, ("en",))) for verdict in verdicts
                ]
                self._send(Update({}, told, False))
                raise
            self._send(Update(state, verdicts, again))
        elif not self._behind:
            self._behind = True
            if has_threads():
                timer = Timer(self.mode.PAUSE, self._end_pause)
                timer.daemon = True
                timer.start()
            else:
                self._signal({"behind": round(1000 * self.mode.PAUSE)})

    def state(self) -> dict[str, str]:
        return self.steadily(self._state)

    def _state(self) -> dict[str, str]:
        mode, revision = self.mode, self.revision
        languages = (mode.context.language,) if mode.context.language else self._pages.languages
        view = mode.view()
        if self.home and mode is not self.home:
            view.tools = [controls.button(words.HOME, "home", icon="hex", look="tool"), *view.tools]
        if mode.context.allowed is not None:
            view.actions, view.panel, view.tools = map(self._permitted, (view.actions, view.panel, view.tools))
            view.drawable = "mark" in mode.context.allowed
        elif printed := "".join(runner.printed for runner in self._runners()).rstrip():
            view.panel += [controls.text(words.PRINTED, "quiet"), controls.text(printed, "output")]
        scene, use, still = self._splitter.split(view.scene)
        frame = Frame(
            field=use,
            mode=mode.NAME,
            revision=revision,
            languages=languages,
            alerts=[alert for alert in (*mode.alerts(), self.observer_problem) if alert],
            select=(self._selections, mode.selected and cell_text(mode.selected)),
            tick=any(runner.needs_ticks for runner in self._runners()),
            saves_in_browser=sys.platform == "emscripten" and bool(mode.context.table and mode.context.table.saving),
        )
        whole = translated_json(vars(view) | {"scene": scene} | frame, languages)
        return {"_view": whole, "_field": still, "_record": mode.record(), "_phrases": phrases(languages)}

    def _permitted(self, blocks: Sequence[Block]) -> list[Block]:
        allowed = self.mode.context.allowed
        return list(blocks) if allowed is None else controls.only(blocks, allowed)

    def _runners(self) -> list[Runner]:
        source = self._source
        return [self.runner, source.runner] if source and source.runner else [self.runner]
