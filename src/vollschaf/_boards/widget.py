"""The widget: it carries a viewer's messages over Jupyter's comm. docs/architecture.md explains the protocol."""

from importlib.resources import files
from math import inf
from time import monotonic
from typing import Any, Literal, cast
from warnings import warn

import traitlets

from vollschaf._base.changes import Job, Stage, atomic, locked
from vollschaf._base.files import FilePath, save_as
from vollschaf._base.text import LANGUAGES, in_language, printable
from vollschaf._boards.animated import AnimatedMode
from vollschaf._boards.mode import Mode
from vollschaf._boards.page_state import PRIVATE, cover
from vollschaf._boards.reruns import disconnect, remember
from vollschaf._boards.tours import game_tour
from vollschaf._boards.traits import HasModeTraits, MarkTrait, ModeTrait
from vollschaf._boards.viewer import Update, Viewer
from vollschaf._grid.marks import KINDS
from vollschaf._grid.pictures import Picture
from vollschaf._grid.svg import paint_svg
from vollschaf._records import Game, tree_of
from vollschaf._rules import Move, Position
from vollschaf.hexes import Hex

_STATIC = files("vollschaf._boards").joinpath("static")
_REST_SECONDS = 2
_LONGEST_TOURED = 10_000  # In characters of the game's file, which is about 400 moves.


class Board(HasModeTraits):
    """What every board has. A trait is public for good, so it goes on the narrowest class that needs it."""

    position = ModeTrait[Position | None](help="What is on the board; None while an editor's draft is invalid.")
    selected = ModeTrait[Hex | None](help="The stack that has been picked up.")
    locals().update({name: MarkTrait(name) for name in KINDS})
    hovered = ModeTrait[Hex | None](help="The cell under the pointer or the keyboard's cursor, while it is observed.")
    panel = ModeTrait[bool](help="False shows the field alone.")
    coordinates = ModeTrait[str | bool](help="Whether cells show `q,r`; or the system in which they are numbered.")
    language = ModeTrait[str | None](help="'en', 'de', or None for the browser's.")

    _esm = _STATIC.joinpath("board.js").read_text(encoding="utf-8")
    _css = _STATIC.joinpath("board.css").read_text(encoding="utf-8")
    # JSON as text: ipywidgets would walk through a dictionary of this size several times over.
    _view = traitlets.Unicode().tag(sync=True)
    _field = traitlets.Unicode().tag(sync=True)
    _frames = traitlets.Unicode().tag(sync=True)
    _phrases = traitlets.Unicode().tag(sync=True)
    _record = traitlets.Unicode().tag(sync=True)
    # The views of the game, for a reader with no kernel. They are worked out when the game has rested.
    _tour = traitlets.Unicode().tag(sync=True)
    _request = traitlets.Any().tag(sync=True, echo_update=False)
    _verdict = traitlets.Any().tag(sync=True)
    # Every synced trait is saved with the notebook. While this is true, views, requests and verdicts go as messages.
    _private = traitlets.Bool().tag(sync=True)

    @atomic
    def __init__(self, mode: Mode, *, language: str | None = None) -> None:
        mode.set_language(language)
        self._follow(Viewer(mode, self._show, lambda message: self.send(message)))
        remember(self)
        self._viewer.open()
        self._tour_job = Job(self._send_tour, Stage.SEND)
        self._toured = ""  # The record that the tour was made from.
        self._shown_at = monotonic()
        try:
            self._sent = self._viewer.first_state()
        except BaseException:
            self._viewer.close()  # Or it would send its view to a widget that was never made.
            raise
        if self._viewer.is_private:
            self._sent = cover(mode.context.language)
        super().__init__(**self._sent, _private=self._viewer.is_private)
        self.on_msg(lambda _widget, message, _buffers: self._viewer.receive(message))

    @locked
    def picture(self, *, width: float | None = None, style: Literal["colour", "print"] = "colour") -> Picture:
        """The field as it is on the screen, with its marks. `width` and `style` are as for `draw`."""
        mode = self._viewer.mode
        return Picture(mode.picture(mode.context.language or "en", width=width, style=style))

    def save(self, path: FilePath) -> None:
        """Writes the board as a web page (.html) that needs neither Python nor a network.

        On it, a game can be stepped through, and a puzzle can be solved.
        """
        save_as(path, {".html": self._page})

    def _page(self) -> str:
        mode = self._viewer.mode
        return locked(mode.saved_page)(mode.context.language or self._viewer.pages.languages[0])()

    def close(self) -> None:
        """Saves the game if it is unsaved, stops any thinking, and takes the board off the page."""
        self._viewer.close()
        disconnect(self)
        for problem in filter(None, self._viewer.mode.saving_problems()):
            warn(in_language(problem, self.language or "en"), stacklevel=2)

    def __del__(self) -> None:
        """Only a board that is closed or retired can be collected, and that has nothing left to close."""

    @property
    def model_id(self) -> Any:
        """Showing a long-retired board again, alone or in a box, connects it again."""
        if self.comm is None and self._viewer.status == "retired":
            self._model_id = self.layout._model_id = None
            self.layout.open()
            self.open()
        return super().model_id

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """The page may write one trait, the request. All else is Python's, whatever the page says."""
        if sync_data.get("_request") is not None:
            self._viewer.receive({"request": sync_data["_request"]})

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> Any:
        self._viewer.flush()
        if key is None and self.comm is not None:
            self._settle()
        return super().get_state(key)  # Without its script, which is a default, it could not be embedded in a page.

    def _should_send_property(self, key: str, value: object) -> bool:
        """`_show` sends our own traits. An interrupt could leave `hold_sync` holding them back for good."""
        return key not in (*self._sent, "_verdict", "_private", "_tour") and bool(
            super()._should_send_property(key, value)
        )

    def _show(self, update: Update) -> None:
        if not self._viewer.is_private:
            self._show_by_traits(update)
            return
        if update.state:
            self.send({"state": update.state})
        if update.resend or not self._private:
            self._private = True
            self._show_by_traits(Update(cover(self._viewer.mode.context.language), [], resend=False))
            self.send_state("_private")
        for verdict in update.verdicts:
            self.send({"verdict": verdict})

    def _show_by_traits(self, update: Update) -> None:
        changed: dict[str, object] = {
            name: text for name, text in update.state.items() if update.resend or text != self._sent[name]
        }
        self._shown_at = monotonic()
        if "_record" in changed:
            self._tour_job.request_in(_REST_SECONDS)
        # A trait is saved with the notebook, holds one value, and says nothing when it gets the same value twice.
        # So only a single, plain verdict goes by trait, and any others go as messages.
        by_message = update.verdicts
        if len(by_message) == 1 and not update.resend:
            [verdict] = by_message
            if verdict["id"] and not {"dialog", "download"} & verdict.keys():
                changed["_verdict"], by_message = verdict, []
        self._sent |= dict.fromkeys(changed.keys() & self._sent.keys(), "")  # They are unknown if this is interrupted.
        for name, value in changed.items():
            setattr(self, name, value)
        self.send_state(list(changed))
        self._sent |= update.state
        for verdict in by_message:
            self.send({"verdict": verdict})

    def _settle(self) -> None:
        self._viewer.flush()
        self._shown_at = -inf
        if not self._tour_job.runs_in_this_thread:
            self._tour_job.request()
            self._tour_job.run(wait=True)

    def _send_tour(self) -> None:
        record, viewer = self._record, self._viewer
        if (
            record == self._toured
            or not viewer.mode.SHOWS_A_GAME
            or viewer.status != "live"
            or not 0 < len(record) <= _LONGEST_TOURED
        ):
            return
        if monotonic() < self._shown_at + _REST_SECONDS:
            self._tour_job.request_in(_REST_SECONDS)
            return
        tree, context = tree_of(Game.parse(record)), viewer.mode.context
        languages = (context.language,) if context.language else LANGUAGES
        tour = game_tour(tree, languages, tree.cursor, coordinates=context.coordinates and context.shown_system)
        self._tour = tour.json(record=record)
        self.send_state("_tour")
        self._toured = record

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """Adds a picture and a text diagram, for readers who have no live widget."""
        if self._viewer.status == "closed":
            return None
        if self._viewer.status == "retired":
            self._viewer.open()
        self._settle()
        bundle, mode = super()._repr_mimebundle_(**kwargs), self._viewer.mode
        if bundle:
            view = locked(mode.view)()
            status = in_language(
                PRIVATE if self._viewer.is_private else mode.title(view), mode.context.language or "en"
            )
            bundle[0]["image/svg+xml"] = paint_svg(view.scene, status, language=mode.context.language or "en")
            bundle[0]["text/plain"] = printable(status) if self.position is None else str(self.position)
        return bundle

    def __repr__(self) -> str:
        return f"<Voll Schaf board in {self._viewer.mode.NAME} mode>"


class GameBoard(Board):
    """A board that shows a game. Its traits can be observed, and all but `last_move` can be set."""

    game = ModeTrait[Game | None](help="The game itself: a move played on it moves the board.")
    last_move = ModeTrait[Move | None](help="The move that led to the position.")
    ply = ModeTrait[int](0, help="How many moves into the game the position is.")


class AnimatedBoard(Board):
    frame = ModeTrait[int](help="The number of the frame that is shown, from 0. Setting it pauses the animation.")
    frame_count = ModeTrait[int](help="How many frames there are. A still picture is one frame.")

    def save(self, path: FilePath) -> None:
        """Writes all frames to one file that plays by itself: a web page (.html) or a moving picture (.svg, .gif).

        A GIF needs the extra `vollschaf[png]`. To save only the frame that is shown, use `picture().save(path)`.
        """
        mode = cast(AnimatedMode, self._viewer.mode)
        language = mode.context.language or self._viewer.pages.languages[0]

        moving = locked(mode.moving_picture)(language)
        save_as(path, {".html": self._page, ".svg": moving.svg, ".gif": moving.gif})
