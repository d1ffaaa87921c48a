"""The widget: it shows whatever mode it is given. docs/architecture.md explains the protocol."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib.resources import files
from typing import Any

import traitlets
from anywidget import AnyWidget
from traitlets.utils.bunch import Bunch

from vollschaf._drawing.svg import paint_svg
from vollschaf._modes import controls
from vollschaf._modes.mode import Mode
from vollschaf._modes.requests import Refusal, Request
from vollschaf._modes.switching import switched
from vollschaf._records import Arrow, Game
from vollschaf._records.autosave import Autosave, ChangedElsewhereError
from vollschaf._records.game import LOCK
from vollschaf._rules import InvalidPositionError, Move, NotationError, Position
from vollschaf._rules.moves import cell_text
from vollschaf._search import Analysis
from vollschaf._text import Words, in_language
from vollschaf._text import board as words
from vollschaf._text.errors import explain
from vollschaf._text.page import PHRASES
from vollschaf._widgets.desk import Desk
from vollschaf._widgets.hosts import note_made_here
from vollschaf._widgets.runner import Run
from vollschaf._widgets.traits import Mirror
from vollschaf.hexes import Hex

_STATIC = files(__package__).joinpath("static")
_as_json = partial(json.dumps, separators=(",", ":"), check_circular=False)


class Board(AnyWidget):
    """Made by `play`, `review` and `edit`. Traits can be observed and, except `last_move` and `analysis`, set."""

    position = Mirror[Position | None](help="What is on the board; None while an editor's draft is invalid.")
    game = Mirror[Game | None](help="The game itself: a move played on it moves the board.")
    last_move = Mirror[Move | None](help="The move that led to the position.")
    ply = Mirror[int](0, help="How many moves into the game the position is.")
    selected = Mirror[Hex | None](help="The stack that has been picked up.")
    arrows = Mirror[tuple[Arrow, ...]]((), help="Set it to Arrows, splits or pairs of cells.")
    colours = Mirror[dict[Hex, str]](help="Coloured cells.")
    labels = Mirror[dict[Hex, str]](help="Labelled cells.")
    coordinates = Mirror[bool](help="Whether each cell shows its coordinates.")
    language = Mirror[str | None](help="'en', 'de', or None for the browser's.")
    engine = Mirror[bool](False, help="In a review, whether the engine is on.")
    analysis = Mirror[Analysis | None](help="In a review, the engine's newest values for the position.")
    overlays = Mirror[tuple[str, ...]]((), help="In a review, any of 'territory', 'trapped', 'regions', 'herds'.")

    _esm = _STATIC.joinpath("board.js").read_text(encoding="utf-8")
    _css = _STATIC.joinpath("board.css").read_text(encoding="utf-8")
    # JSON as text: ipywidgets would walk through a dictionary of this size several times over.
    _view = traitlets.Unicode().tag(sync=True)
    _phrases = traitlets.Unicode(_as_json(PHRASES)).tag(sync=True)
    _record = traitlets.Unicode().tag(sync=True)
    _request = traitlets.Any().tag(sync=True, echo_update=False)
    _verdict = traitlets.Any().tag(sync=True)

    _ready = False

    def __init__(self, mode: Mode, *, language: str | None = None, autosave: Autosave | None = None) -> None:
        mode.set_language(language)
        self._mode, self._autosave, self._desk = mode, autosave, Desk()
        self._moment: object = None
        self._revision = self._selections = self._views = 0
        self._values: dict[str, Any] = {}
        self._watched: Game | None = None
        self._run: Run | None = None
        self._alerts: dict[str, Words] = {}
        self._printed = ""
        self._changing = self._stale = self._resting = self._retired = False
        with LOCK:
            self._catch_up()
            self._values = mode.traits()
            super().__init__(_view=self._view_json(), _record=mode.record())
            self._ready = True
            self.on_msg(self._on_message)
            note_made_here(self)
            self._refresh()

    def close(self) -> None:
        """Stops any thinking, and takes the board off the page."""
        with LOCK:
            if self._ready:
                self._retire()
                self._ready = False
                super().close()

    # What comes in

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """The page may write one trait, the request. All else is Python's, whatever the page says."""
        if "_request" in sync_data:
            with LOCK:
                with self._lock_property(_request=sync_data["_request"]):
                    self._request = sync_data["_request"]
                self._receive(sync_data["_request"])

    def _receive(self, request: object) -> None:
        if request is None or not self._ready:
            return
        if verdict := self._desk.earlier_verdict(request):
            self.send({"verdict": verdict})
            return
        self._wake()
        self._alerts.pop("observer", None)
        with self._changes(), self.hold_sync():
            verdict = self._desk.decide(request, self._mode, self._revision, self._switch)
            self._publish()
            bulky = "dialog" in verdict or "download" in verdict
            if not bulky:
                self._verdict = verdict
        if bulky:  # Traits are saved with the notebook; messages are not.
            self.send({"verdict": verdict})

    def _on_message(self, _widget: object, message: object, _buffers: object) -> None:
        if not isinstance(message, dict) or not self._ready:
            return
        with LOCK:
            if "request" in message:
                self._receive(message["request"])
            elif "tick" in message:
                self.send({"tock": round(1000 * self._run.tick()) if self._run else 0})
            elif "selected" in message:
                with suppress(Refusal, InvalidPositionError), self._changes():
                    self._mode.selected = None if message["selected"] is None else Request(message).cell("selected")
            elif "shown" in message:
                self._views = max(0, self._views + (1 if message["shown"] else -1))
                if message["shown"]:
                    self._wake()
                self._resting = not self._views
                self._apply(lambda: None)

    def _assign(self, name: str, value: object) -> None:
        with LOCK:
            setter = getattr(self._mode, f"set_{name}", None)
            if setter is None:
                if value == getattr(self, name):
                    return
                raise traitlets.TraitError(f"{name!r} can't be set on a board in {self._mode.NAME} mode.")
            self._wake()
            with self._changes(raise_errors=True):
                setter(value)
                self._selections += name == "selected"

    def _on_game_change(self) -> None:
        self._resting = False
        with self._changes(raise_errors=True):
            self._stale = True

    def _apply(self, change: Callable[[], object]) -> None:
        with self._changes():
            try:
                change()
            except Exception as error:
                self._mode.task_failed(error)

    def _switch(self, name: str) -> None:
        self._mode = switched(self._mode, name)

    def _show_printed(self, text: str) -> None:
        self._printed = "\n".join((self._printed + text).split("\n")[-7:])[-1500:]

    # What goes out

    @contextmanager
    def _changes(self, *, raise_errors: bool = False) -> Iterator[None]:
        """Whatever happens inside, and whatever observers then do, comes out as whole states, in order."""
        self._stale = True
        if self._changing:
            yield
            return
        self._changing = True
        try:
            yield
            while self._publish() | self._tell_observers(raise_errors):
                pass
        finally:
            self._changing = False
            self._publish()

    def _refresh(self) -> None:
        self._apply(lambda: None)

    def _publish(self) -> bool:
        if not self._stale or not self._ready:
            return False
        self._stale = False
        self._catch_up()
        record = self._mode.record()
        self._save(record)
        new_run = self._follow_task()
        with self.hold_sync():
            self._view, self._record = self._view_json(), record
        if new_run:
            new_run.start()
        return True

    def _catch_up(self) -> None:
        self._watch(None if self._retired else self._mode.game)
        moment = self._mode, self._mode.moment()
        if moment != self._moment:
            if self._moment:
                self._mode.moved_on()
            self._moment = moment
            self._revision += 1

    def _watch(self, game: Game | None) -> None:
        if game is not self._watched:
            if self._watched:
                self._watched._listeners.remove(self._on_game_change)
            if game:
                game._listeners.append(self._on_game_change)
            self._watched = game

    def _save(self, record: str) -> None:
        if self._autosave and self._mode.game:
            try:
                self._autosave.write(self._mode.game, record)
                self._alerts.pop("autosave", None)
            except (OSError, NotationError) as error:
                why = getattr(error, "strerror", None) or explain(error)
                why = words.CHANGED_ELSEWHERE if isinstance(error, ChangedElsewhereError) else why
                self._alerts["autosave"] = words.NOT_SAVED(file=self._autosave.path.name, why=why)

    def _follow_task(self) -> Run | None:
        """Cancels the run that is no longer wanted, and returns the one to start."""
        task = None if self._resting else self._mode.task()
        if self._run and task and self._run.key == task.key:
            return None
        if self._run:
            self._run.cancel()
        self._run = Run(task, self._apply, self._mode.task_failed, self._show_printed) if task else None
        return self._run

    def _view_json(self) -> str:
        mode = self._mode
        view = mode.view()
        if self._printed:
            view.panel += [controls.text(words.PRINTED, "quiet"), controls.text(self._printed.rstrip(), "output")]
        return _as_json(
            vars(view)
            | {
                "scene": view.scene.data(),
                "mode": mode.NAME,
                "revision": self._revision,
                "language": mode.language,
                "alerts": [alert for alert in (mode.alert, *self._alerts.values()) if alert],
                "select": [self._selections, mode.selected and cell_text(mode.selected)],
                "tick": bool(self._run and self._run.needs_ticks),
            }
        )

    def _tell_observers(self, raise_errors: bool) -> bool:
        """All traits take their new values before the first observer hears of any."""
        old, self._values = self._values, self._mode.traits()
        changes = [
            Bunch(name=name, old=old.get(name, trait.absent), new=getattr(self, name), owner=self, type="change")
            for name, trait in self.traits().items()
            if isinstance(trait, Mirror) and old.get(name, trait.absent) != self._values.get(name, trait.absent)
        ]
        failures = []
        for change in changes:
            try:
                self.notify_change(change)
            except Exception as error:
                failures.append(error)
                self._alerts["observer"], self._stale = words.OBSERVER_FAILED(error=explain(error)), True
        if failures and raise_errors:
            raise failures[0]
        return bool(changes)

    def _mirrored(self, name: str, absent: object) -> Any:
        if not hasattr(self, "_values"):
            return absent
        with LOCK:
            if self._retired and not self._changing:
                return self._mode.traits().get(name, absent)
            return self._values.get(name, absent)

    # Life cycle

    def _retire(self) -> None:
        """Lets go of the game and the processor, until someone uses this board again."""
        with LOCK:
            self._resting = self._retired = True
            self._watch(None)
            self._follow_task()

    def _wake(self) -> None:
        retired, self._resting, self._retired = self._retired, False, False
        if retired:
            self._refresh()

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """With a picture and a diagram, for readers who have no live widget."""
        bundle = super()._repr_mimebundle_(**kwargs)
        with LOCK:
            view = self._mode.view()
            if bundle:
                status = in_language(view.status, self._mode.language or "en")
                bundle[0]["image/svg+xml"] = paint_svg(view.scene, status)
                bundle[0]["text/plain"] = status if self.position is None else str(self.position)
        return bundle

    def __repr__(self) -> str:
        return f"<Voll Schaf board in {self._mode.NAME} mode>"
