"""The widget: it carries a viewer's messages over Jupyter's comm. docs/architecture.md explains the protocol."""

from importlib.resources import files
from typing import Any

import traitlets
from anywidget import AnyWidget

from vollschaf._base.text import in_language
from vollschaf._drawing.svg import paint_svg
from vollschaf._modes.base.mode import Mode
from vollschaf._records import Arrow, Game
from vollschaf._rules import Move, Position
from vollschaf._search import Analysis
from vollschaf._viewer import Update, Viewer
from vollschaf._widgets.hosts import note_made_here
from vollschaf._widgets.traits import HasModeTraits, ModeDictTrait, ModeTrait
from vollschaf.hexes import Hex

_STATIC = files("vollschaf._viewer").joinpath("static")


class Board(HasModeTraits, AnyWidget):
    """What every board has. A trait is public for good, so it goes on the narrowest class that needs it."""

    position = ModeTrait[Position | None](help="What is on the board; None while an editor's draft is invalid.")
    selected = ModeTrait[Hex | None](help="The stack that has been picked up.")
    arrows = ModeTrait[tuple[Arrow, ...]]((), help="Set it to Arrows, splits or pairs of cells.")
    colours = ModeDictTrait[dict[Hex, str]](help="Coloured cells.")
    labels = ModeDictTrait[dict[Hex, str]](help="Labelled cells.")
    coordinates = ModeTrait[bool](help="Whether each cell shows its coordinates.")
    language = ModeTrait[str | None](help="'en', 'de', or None for the browser's.")

    _esm = _STATIC.joinpath("board.js").read_text(encoding="utf-8")
    _css = _STATIC.joinpath("board.css").read_text(encoding="utf-8")
    # JSON as text: ipywidgets would walk through a dictionary of this size several times over.
    _view = traitlets.Unicode().tag(sync=True)
    _field = traitlets.Unicode().tag(sync=True)
    _phrases = traitlets.Unicode().tag(sync=True)
    _record = traitlets.Unicode().tag(sync=True)
    _request = traitlets.Any().tag(sync=True, echo_update=False)
    _verdict = traitlets.Any().tag(sync=True)

    if hasattr(AnyWidget, "_ipython_display_"):  # That of ipywidgets 7 would keep the picture out of the output.
        _ipython_display_ = None

    def __init__(self, mode: Mode, *, language: str | None = None) -> None:
        mode.set_language(language)
        self._mirror(Viewer(mode, self._show, lambda message: self.send(message), self._tell_observers))
        super().__init__(**self._viewer.state())
        self.on_msg(lambda _widget, message, _buffers: self._viewer.receive(message))
        note_made_here(self._viewer)
        self._viewer.open()

    def close(self) -> None:
        """Stops any thinking, and takes the board off the page."""
        if getattr(self, "comm", None) is not None:
            self._viewer.close()
            super().close()
            self.layout.close()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """The page may write one trait, the request. All else is Python's, whatever the page says."""
        if sync_data.get("_request") is not None:
            self._viewer.receive({"request": sync_data["_request"]})

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> Any:
        self._viewer.flush()
        return super().get_state(key, drop_defaults)

    def _show(self, update: Update) -> None:
        by_message = []
        with self.hold_sync():
            for name, text in update.state.items():
                setattr(self, name, text)
            for verdict in update.verdicts:
                # A trait is saved with the notebook, holds one value, and says nothing when it gets the same twice.
                is_plain = verdict["id"] and not {"dialog", "download"} & verdict.keys()
                if is_plain and len(update.verdicts) == 1 and not update.again:
                    self._verdict = verdict
                else:
                    by_message.append(verdict)
        if update.again:
            self.send_state(list(update.state))
        for verdict in by_message:
            self.send({"verdict": verdict})

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """With a picture and a diagram, for readers who have no live widget."""
        self._viewer.flush()
        bundle, mode = super()._repr_mimebundle_(**kwargs), self._viewer.mode
        if bundle:
            view = self._viewer.steadily(mode.view)
            status = in_language(view.status, mode.context.language or "en")
            bundle[0]["image/svg+xml"] = paint_svg(view.scene, status)
            bundle[0]["text/plain"] = status if self.position is None else str(self.position)
        return bundle

    def __repr__(self) -> str:
        return f"<Voll Schaf board in {self._viewer.mode.NAME} mode>"


class GameBoard(Board):
    """Traits can be observed and, except `last_move` and `analysis`, set."""

    game = ModeTrait[Game | None](help="The game itself: a move played on it moves the board.")
    last_move = ModeTrait[Move | None](help="The move that led to the position.")
    ply = ModeTrait[int](0, help="How many moves into the game the position is.")
    engine = ModeTrait[bool](False, help="In a review, whether the engine is on.")
    analysis = ModeTrait[Analysis | None](help="In a review, the engine's newest values for the position.")
    overlays = ModeTrait[tuple[str, ...]]((), help="In a review, any of 'territory', 'trapped', 'regions', 'herds'.")
