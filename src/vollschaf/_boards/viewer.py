"""Connects one mode to its pages: it passes their requests to the mode, and sends them the mode's views."""

import json
import re
from collections import OrderedDict, deque
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from random import SystemRandom
from typing import Any, Literal

from vollschaf._base.changes import Job, SharedState, Stage, atomic, changes_state, in_background, state_lock
from vollschaf._base.platform import has_threads
from vollschaf._base.text import Words
from vollschaf._boards import controls
from vollschaf._boards.mode import Mode
from vollschaf._boards.open_pages import OpenPages, preferred_language
from vollschaf._boards.page_state import RETIRED, PageState
from vollschaf._boards.requests import Reply, malformed, read_cell
from vollschaf._boards.table import Refusal, SlowTask, Table
from vollschaf._boards.table.runner import Runner
from vollschaf._boards.views import Verdict
from vollschaf._grid.frames import translated_json
from vollschaf._grid.marks import Entries
from vollschaf._grid.throttle import Throttle
from vollschaf._rules import InvalidPositionError
from vollschaf._rules.errors import ReasonedError, explain
from vollschaf.hexes import Hex

_REMEMBERED = 256
_MAX_ID = 100


class RequestLog:
    def __init__(self) -> None:
        self._verdicts: OrderedDict[str, Verdict] = OrderedDict()

    def earlier_verdict(self, fields: Any) -> Verdict | None:
        return self._verdicts.get(_id_of(fields))

    def decide(self, fields: Any, handle: Callable[[dict[str, Any]], Reply]) -> tuple[Verdict, Reply]:
        name = _id_of(fields)
        try:
            if not name:
                raise malformed("id")
            reply = handle(fields)
            verdict = Verdict(id=name, ok=True, message=reply.message)
        except Exception as error:
            reply, verdict = Reply(), refused(name, error)
        if name:
            self._verdicts[name] = verdict
            if len(self._verdicts) > _REMEMBERED:
                self._verdicts.popitem(last=False)
        return verdict, reply


def completed(verdict: Verdict, reply: Reply, allowed: frozenset[str] | None) -> Verdict:
    """Adds the dialog, file or address that only the page which asked is to get."""
    verdict = verdict.copy()
    try:
        if reply.goto:
            verdict["goto"] = reply.goto
        if dialog := reply.dialog:
            blocks = dialog["blocks"] if allowed is None else controls.only(dialog["blocks"], allowed)
            verdict["dialog"] = {**dialog, "blocks": blocks}
        if reply.download:
            verdict["download"] = {"name": reply.download[0], "text": reply.download[1]()}
    except Exception as error:
        return refused(verdict["id"], error)
    return verdict


def refused(name: str, error: Exception) -> Verdict:
    reason = error.reason if isinstance(error, Refusal | ReasonedError) else "internal_error"
    return Verdict(
        id=name, ok=False, reason=reason, message=error.message if isinstance(error, Refusal) else explain(error)
    )


def _id_of(fields: Any) -> str:
    name = fields.get("id") if isinstance(fields, dict) else None
    return name if isinstance(name, str) and len(name) <= _MAX_ID and name.isprintable() else ""


@dataclass(frozen=True)
class Update:
    """What goes to the page. With `resend`, the page has missed something and needs even the texts that it was sent."""

    state: dict[str, str]
    verdicts: list[Verdict]
    resend: bool


@dataclass(frozen=True)
class Exit:
    """A button that every mode of a viewer gets, such as the way back to a menu. The mode `leads_to` doesn't."""

    label: Words
    take: Callable[[], Reply]
    leads_to: Mode | None = None


class Viewer(SharedState):
    """`send` delivers updates to the pages, and `signal` small messages. Neither is called under the lock.

    A viewer is live from `open` on. It is retired when its cell runs again, and can be opened again until it is closed.
    """

    def __init__(self, mode: Mode, send: Callable[[Update], None], signal: Callable[[dict[str, object]], None]) -> None:
        super().__init__()
        self.mode = mode
        self.status: Literal["new", "live", "retired", "closed"] = "new"
        self.revision = SystemRandom().randrange(10**9)  # So that no request from before a restart looks current.
        self.exit: Exit | None = None
        self.observer_problem: Words = ""
        self.selections = 0  # How often Python has set the selection.
        self.wants_clicks = self.wants_hover = False  # Whether the user's code is listening for them.
        self.clicks: deque[Hex] = deque()  # Those that the user's handlers have yet to get.
        self.pages = OpenPages()
        self.is_private = False  # From the first view that shows secrets on, for all modes that may follow.
        self.runner = Runner(self, self._task, lambda error: self.mode.task_failed(error))
        self._send, self._signal = send, signal
        self._requests, self._throttle, self._page_state = RequestLog(), Throttle(), PageState(self)
        self._send_job = Job(self._send_update, Stage.SEND)
        self._confirm_job = Job(lambda: signal({"heard": True}), Stage.USER_CODE)
        self._source: SharedState | None = None
        self._state_key: object = None
        self._record_when_left: str | None = None  # The game as it was when the last page went away.
        self._verdicts: list[Verdict] = []
        self._being_answered: set[str] = set()
        self._sent_version = self._needed_version = self._resend_version = -1
        self._page_will_ask = self._retired_for_good = False
        self.catch_up()

    # Opening and closing

    @changes_state
    def open(self) -> None:
        if self.status != "closed" and not self._retired_for_good:
            self.status, self._record_when_left = "live", None
            self.catch_up()

    @changes_state
    def retire(self, *, for_good: bool = False) -> None:
        """Stops following the game and thinking. The page says so, and its moves are refused."""
        if self.status != "closed":
            self._retired_for_good |= for_good
            self.status = "retired"
            self.catch_up()

    @changes_state
    def close(self) -> None:
        self.status = "closed"
        self.mode.context.profile.file.saver.request()
        self.catch_up()

    # Changes

    def mark_changed(self) -> None:
        self._send_job.request()
        self.runner.job.request()
        self.mode.changed()
        super().mark_changed()

    @atomic
    def assign(self, name: str, value: object) -> None:
        """Sets a trait from Python, which also brings a retired board back into use."""
        if self._retired_for_good:
            raise RuntimeError(RETIRED.read("en"))
        self.open()
        getattr(self.mode, f"set_{name}")(value)
        self.selections += name == "selected"

    @atomic
    def edit_marks(self, kind: str, read: Entries, changed: dict[Any, Any], removed: Collection[Any]) -> None:
        """Changes a dictionary trait in place. A loop of such changes is sent as one view."""
        self._throttle.expect_more()
        self.open()
        self.catch_up()
        entries = dict(getattr(self.mode.all_marks, kind))
        read.edit(entries, changed, removed)
        self.mode.set_marks_of_kind((kind, entries))

    def as_one_change(self, work: Callable[[], object]) -> None:
        """Sends what `work` changes in one view as soon as it ends, unless it takes long."""
        try:
            self._throttle.begin_batch()
            work()
        finally:
            self._throttle.end_batch()
        self.flush()

    @changes_state
    def show(self, mode: Mode) -> None:
        self.mode = mode

    @atomic
    def catch_up(self) -> None:
        """Brings all that follows from the mode's state up to date. It does no harm to call this again."""
        mode = self.mode
        if self._record_when_left is not None and self._record_when_left != mode.record():
            self._record_when_left = None  # Python has changed the game, and may be waiting for a bot's reply.
        source = mode.source if self.status == "live" else None
        if source is not self._source:
            if isinstance(self._source, Table):
                self._source.set_present(self, False)
            if self._source:
                self._source.unwatch(self.mark_changed)
            self._source = None
            if source:
                source.watch(self.mark_changed)
            self._source = source
        profile = mode.context.profile.file
        (profile.watch if self.status == "live" else profile.unwatch)(self.mark_changed)
        if isinstance(source, Table):
            source.set_present(self, self._may_think and mode.LETS_BOTS_PLAY)
        key = mode.state_key()
        if (mode, mode.source, key) != self._state_key:
            self.mark_changed()
            mode.shown_key, self.revision = key, self.revision + 1
            if self._state_key:
                mode.state_changed()
            self._state_key = mode, mode.source, key

    @property
    def _may_think(self) -> bool:
        """Nothing thinks for a board that was on a page and no longer is."""
        return self.status == "live" and self._record_when_left is None

    def _task(self) -> SlowTask | None:
        self.catch_up()
        task = self.mode.task() if self._may_think else None
        return task and SlowTask((self.mode, task.key), task.start)

    @property
    def runners(self) -> list[Runner]:
        return [self.runner, self._source.runner] if isinstance(self._source, Table) else [self.runner]

    # Messages from the page

    def receive(self, message: object) -> None:
        if not isinstance(message, dict) or self.status == "closed":
            return
        if "tick" in message:
            runners = [runner for runner in self.runners if runner.needs_ticks]
            self._signal({"tock": round(1000 * min((runner.tick() for runner in runners), default=0))})
        else:
            in_background(self._take_message, message)

    @atomic
    def _take_message(self, message: dict[str, Any]) -> None:
        self.catch_up()
        if "request" in message:
            self._take_request(message["request"])
        elif "selected" in message:
            with suppress(Refusal, InvalidPositionError):
                cell = message["selected"]
                self.mode.selected = None if cell is None else read_cell(cell, "selected")
            self._notify_listeners()
        elif "clicked" in message and self.status == "live":
            with suppress(Refusal, InvalidPositionError):
                self._take_click(read_cell(message["clicked"], "clicked"))
        elif isinstance(message.get("news"), dict):
            with suppress(Refusal, InvalidPositionError):
                self._take_news(message["news"])
        elif "shown" in message:
            self._note_page(message)
        elif "resend" in message or message.get("seen", self.revision) != self.revision:
            self._resend()
        elif self._sent_version != self.version:
            self._send_job.request()

    def _notify_listeners(self) -> None:
        """For a change that the page has drawn by itself, and for which it needs no new view."""
        for listener in self.listeners:
            listener()

    def _take_click(self, cell: Hex) -> None:
        if self.observer_problem:
            self.mark_changed()
            self.observer_problem = ""
        self.mode.note_click(cell)
        if self.wants_clicks:
            self.clicks.append(cell)
        self._notify_listeners()

    def _take_news(self, news: dict[str, Any]) -> None:
        """The page sends its next news only when we say that we have heard this, so a burst is merged."""
        self._notify_listeners()
        self._confirm_job.request()
        if type(news.get("frame")) is int:
            self.version += 1  # A page that opens later has to start at this frame.
            self.mode.note_frame(news["frame"], news.get("jumps"))
        if "hovered" in news:
            if self.mode.needs_hover():
                self.mark_changed()
            self.mode.note_hover(None if news["hovered"] is None else read_cell(news["hovered"], "hovered"))

    def _resend(self) -> None:
        self.version += 1
        self._needed_version = self._resend_version = self.version
        self._send_job.request()

    @changes_state
    def _note_page(self, message: dict[str, Any]) -> None:
        if message["shown"]:
            self.pages.arrive(message.get("reader"), message.get("languages"))
            site = message.get("site")
            if isinstance(site, str) and re.fullmatch(r"https?://[\w.:\[\]-]{1,200}", site, re.ASCII):
                self.mode.context.site = site
        else:
            self.pages.leave(message.get("reader"))
        self._record_when_left = None if self.pages else self.mode.record()

    @changes_state
    def _take_request(self, fields: Any) -> None:
        verdict, reply = self._requests.earlier_verdict(fields), Reply()
        if verdict is None:
            self._record_when_left, self.observer_problem = None, ""
            verdict, reply = self._requests.decide(fields, self._handle)
            self.catch_up()
            if verdict.get("reason") == "stale":
                self._resend()
        elif verdict["id"] in self._being_answered:
            return  # Its download is still being made, and a verdict without it must not overtake that.
        else:
            if self._source:
                self._source.mark_changed()  # The first copy of the request may still be waiting for its save.
            self._resend()
        asked_in = fields.get("language") if isinstance(fields, dict) else None
        language = self.mode.context.language or preferred_language(asked_in)
        Job(partial(self._queue_verdict, verdict, reply, language), Stage.PREPARE).request()

    def _handle(self, fields: dict[str, Any]) -> Reply:
        if self.status == "retired":
            if fields.get("type") != "reopen" or not self.can_reopen:
                raise Refusal("retired", RETIRED)
            self.open()
            return Reply()
        if self.exit and fields.get("type") == "home":
            reply = self.exit.take()
        else:
            reply = self.mode.handle(fields, is_current=fields.get("revision") == self.revision)
        self.mode = reply.switch or self.mode
        return reply

    @property
    def can_reopen(self) -> bool:
        """A retired board that saved its game to a file must leave that file to the board that replaced it."""
        table = self.mode.context.table
        return not (self._retired_for_good or (table and table.saving))

    def _queue_verdict(self, verdict: Verdict, reply: Reply, language: str) -> None:
        """This runs after the change has been saved, so that the page is promised nothing that a crash could lose."""
        try:
            self._being_answered.add(verdict["id"])
            verdict = completed(verdict, reply, self.mode.context.allowed)
            with state_lock:
                self._verdicts.append(json.loads(translated_json(verdict, (language,))))
                self._send_job.request()
        finally:
            self._being_answered.discard(verdict["id"])

    # Updates for the page

    def flush(self) -> None:
        """Returns once the newest view has been sent, even during a burst of changes."""
        if not self._send_job.runs_in_this_thread:
            self._skip_throttle()
            self._send_job.run(wait=True)

    @atomic
    def _skip_throttle(self) -> None:
        self.catch_up()
        if self._sent_version != self.version:
            self._needed_version = self.version
            self._send_job.request()

    @atomic
    def first_state(self) -> dict[str, str]:
        """Returns the state for a transport that sends it itself, as a new widget does."""
        state, self._sent_version = self._state(), self.version
        return state

    def _state(self) -> dict[str, str]:
        """The texts from which a page draws the board, by the names of their traits."""
        for runner in self.runners:
            runner.update()
        self.is_private |= self.mode.shows_secrets
        return self._page_state.texts()

    def _send_update(self) -> None:
        is_needed = self._verdicts or self._needed_version > self._sent_version
        if self.status in ("new", "closed") or not (is_needed or self._sent_version != self.version):
            return
        if not is_needed and not self._throttle.allows(self.mode.PAUSE):
            self._send_job.request_in(self.mode.PAUSE)
            if not has_threads() and not self._page_will_ask:
                self._signal({"behind": round(1000 * self.mode.PAUSE)})
                self._page_will_ask = True
            return
        verdicts = self._verdicts.copy()
        try:
            with state_lock:
                state, version = self._state(), self.version
        except Exception as error:
            del self._verdicts[: len(verdicts)]
            failed = [json.loads(translated_json(each | {"message": explain(error)}, ("en",))) for each in verdicts]
            self._send(Update({}, failed, resend=False))
            raise
        self._send(Update(state, verdicts, resend=self._resend_version > self._sent_version))
        self._sent_version, self._page_will_ask = version, False
        del self._verdicts[: len(verdicts)]
