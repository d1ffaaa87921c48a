"""The widget: it shows whatever mode it is given. docs/architecture.md explains the protocol."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from typing import Any

import traitlets
from anywidget import AnyWidget

from vollschaf._drawing.svg import paint_svg
from vollschaf._modes.mode import Mode
from vollschaf._modes.requests import Refusal, Request
from vollschaf._records import Arrow, Game
from vollschaf._records.autosave import Autosave
from vollschaf._rules import InvalidPositionError, Move, Position
from vollschaf._search import Analysis
from vollschaf._text import board as words
from vollschaf._text import in_language
from vollschaf._text.errors import explain
from vollschaf._text.page import PHRASES
from vollschaf._widgets.desk import Desk
from vollschaf._widgets.hosts import LOCK, note_made_here
from vollschaf._widgets.stage import Stage, as_json
from vollschaf._widgets.traits import Mirror, mirror_changes
from vollschaf.hexes import Hex

_STATIC = files(__package__).joinpath("static")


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
    _phrases = traitlets.Unicode(as_json(PHRASES)).tag(sync=True)
    _record = traitlets.Unicode().tag(sync=True)
    _request = traitlets.Any().tag(sync=True, echo_update=False)
    _verdict = traitlets.Any().tag(sync=True)

    _open = False

    def __init__(self, mode: Mode, *, language: str | None = None, autosave: Autosave | None = None) -> None:
        mode.set_language(language)
        self._stage = Stage(mode, autosave, self._apply, self._on_game_change)
        self._desk = Desk()
        self._views = 0
        self._changing = self._stale = self._superseded = False
        with LOCK:
            self._stage.catch_up()
            self._values = mode.traits()
            super().__init__(_view=self._stage.view_json(), _record=mode.record())
            self._open = True
            self.on_msg(self._on_message)
            note_made_here(self)
            self._refresh()

    @property
    def _mode(self) -> Mode:
        return self._stage.mode

    def close(self) -> None:
        """Stops any thinking, and takes the board off the page."""
        with LOCK:
            if self._open:
                self._retire()
                self._open = False
                super().close()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """The page may write one trait, the request. All else is Python's, whatever the page says."""
        if "_request" in sync_data:
            with LOCK:
                with self._lock_property(_request=sync_data["_request"]):
                    self._request = sync_data["_request"]
                self._receive(sync_data["_request"])

    def _receive(self, request: object) -> None:
        if request is None or not self._open:
            return
        if verdict := self._desk.earlier_verdict(request):
            self.send({"verdict": json.loads(as_json(verdict))})
            return
        self._wake()
        self._stage.alerts.pop("observer", None)
        with self._changes():
            with self.hold_sync():
                verdict = json.loads(as_json(self._desk.decide(request, self._stage)))
                self._publish()
                # A trait is saved with the notebook, and says nothing when it gets the same value twice.
                by_message = "dialog" in verdict or "download" in verdict or not verdict["id"]
                if not by_message:
                    self._verdict = verdict
            if by_message:
                self.send({"verdict": verdict})

    def _on_message(self, _widget: object, message: object, _buffers: object) -> None:
        if not isinstance(message, dict) or not self._open:
            return
        with LOCK:
            if "request" in message:
                self._receive(message["request"])
            elif "tick" in message:
                self.send({"tock": round(1000 * self._stage.run.tick()) if self._stage.run else 0})
            elif "selected" in message:
                with suppress(Refusal, InvalidPositionError), self._changes(publish=False):
                    self._mode.selected = None if message["selected"] is None else Request(message).cell("selected")
            elif "resend" in message:
                self.send_state(["_view", "_record"])
            elif "shown" in message:
                self._count_view(bool(message["shown"]))

    def _count_view(self, shown: bool) -> None:
        """Nothing thinks for a board that has been on the page and no longer is."""
        self._views = max(0, self._views + (1 if shown else -1))
        if shown:
            self._wake()
        elif not self._views and self._superseded:
            self._retire()  # A page that lags may report the view only after the cell has run again.
        elif not self._views:
            self._stage.resting = True
            self._refresh()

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
                self._stage.selections += name == "selected"

    def _on_game_change(self) -> None:
        with LOCK, self._changes(raise_errors=True):
            self._stage.resting = False

    def _apply(self, change: Callable[[], object]) -> None:
        with self._changes():
            try:
                change()
            except Exception as error:
                self._mode.task_failed(error)

    def _refresh(self) -> None:
        self._apply(lambda: None)

    def _retire(self) -> None:
        with LOCK:
            self._superseded = True
            self._stage.retire()

    def _wake(self) -> None:
        if self._open and self._stage.resting:
            self._stage.resting = self._stage.retired = False
            self._refresh()

    @contextmanager
    def _changes(self, *, publish: bool = True, raise_errors: bool = False) -> Iterator[None]:
        """Whatever happens inside, and whatever observers then do, comes out as whole states, in order."""
        self._stale |= publish
        if self._changing:
            yield
            return
        self._changing = True
        try:
            yield
            self._publish()
            while self._tell_observers(raise_errors):
                self._publish()
        finally:
            self._changing = False
            self._publish()

    def _publish(self) -> None:
        if self._stale and self._open:
            self._stale = False
            self._stage.catch_up()
            record = self._mode.record()
            self._stage.save(record)
            new_run = self._stage.follow_task()
            with self.hold_sync():
                self._view, self._record = self._stage.view_json(), record
            if new_run:
                new_run.start()

    def _tell_observers(self, raise_errors: bool) -> bool:
        """All traits take their new values before the first observer hears of any. Says whether any changed."""
        old, self._values = self._values, self._mode.traits()
        changes = list(mirror_changes(self, old, self._values))
        failures = []
        for change in changes:
            try:
                self.notify_change(change)
            except Exception as error:
                failures.append(error)
                self._stage.alerts["observer"], self._stale = words.OBSERVER_FAILED(error=explain(error)), True
        if failures and raise_errors:
            raise failures[0]
        return bool(changes)

    def _mirrored(self, name: str, absent: object) -> Any:
        with LOCK:
            deaf = self._stage.retired and not self._changing
            return (self._mode.traits() if deaf else self._values).get(name, absent)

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
