"""The widget: it carries a viewer's messages over Jupyter's comm. docs/architecture.md explains the protocol."""

from collections.abc import Callable
from importlib.resources import files
from typing import Any, Literal
from warnings import warn

import traitlets
from anywidget import AnyWidget

from vollschaf._base.changes import atomic, state_lock
from vollschaf._base.checks import excerpt
from vollschaf._base.text import in_language
from vollschaf._drawing.picture import Picture
from vollschaf._drawing.svg import paint_svg
from vollschaf._modes.base.mode import Mode
from vollschaf._records import Arrow, Game
from vollschaf._rules import Move, Position
from vollschaf._search import Analysis
from vollschaf._viewer import Update, Viewer
from vollschaf._widgets.reruns import remember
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
    values = ModeDictTrait[dict[Hex, float]](help="Numbers by cell, drawn as a heat map with a legend.")
    diverging = ModeTrait[bool](help="Whether the heat map runs from blue to red, with 0 in the middle.")
    value_range = ModeTrait[tuple[float, float] | None](help="The ends of the heat map's scale; None fits the values.")
    hovered = ModeTrait[Hex | None](help="The cell under the pointer or the keyboard's cursor, while it is observed.")
    panel = ModeTrait[bool](help="False shows the field alone.")
    coordinates = ModeTrait[bool](help="Whether each cell shows its coordinates.")
    language = ModeTrait[str | None](help="'en', 'de', or None for the browser's.")

    _esm = _STATIC.joinpath("board.js").read_text(encoding="utf-8")
    _css = _STATIC.joinpath("board.css").read_text(encoding="utf-8")
    # JSON as text: ipywidgets would walk through a dictionary of this size several times over.
    _view = traitlets.Unicode().tag(sync=True)
    _field = traitlets.Unicode().tag(sync=True)
    _frames = traitlets.Unicode().tag(sync=True)
    _phrases = traitlets.Unicode().tag(sync=True)
    _record = traitlets.Unicode().tag(sync=True)
    _request = traitlets.Any().tag(sync=True, echo_update=False)
    _verdict = traitlets.Any().tag(sync=True)

    if hasattr(AnyWidget, "_ipython_display_"):  # That of ipywidgets 7 would keep the picture out of the output.
        _ipython_display_ = None

    @atomic
    def __init__(self, mode: Mode, *, language: str | None = None) -> None:
        mode.set_language(language)
        self._follow(Viewer(mode, self._show, lambda message: self.send(message)))
        remember(self)
        self._viewer.open()
        self._sent = self._viewer.first_state()
        super().__init__(**self._sent)
        self.on_msg(lambda _widget, message, _buffers: self._viewer.receive(message))

    def on_click(self, handler: Callable[[Hex], object], remove: bool = False) -> None:
        """Calls `handler(cell)` for every click, tap or Enter on a cell. Its prints and errors show at the board."""
        if not callable(handler):
            raise TypeError(
                f"on_click takes a function of one cell, with no brackets after it; not {excerpt(handler)}."
            )
        others = [other for other in self._click_handlers if other != handler]
        self._click_handlers = others if remove else [*others, handler]
        self._update_listening()

    def picture(self, *, width: float | None = None, style: Literal["colour", "print"] = "colour") -> Picture:
        """The field as it is on the screen, with its marks. `width` and `style` are as for `draw`."""
        with state_lock:
            mode = self._viewer.mode
            return Picture(mode.picture(mode.context.language or "en", width=width, style=style))

    def close(self) -> None:
        """Saves the game if it is unsaved, stops any thinking, and takes the board off the page."""
        self._viewer.close()
        self._disconnect()
        for problem in filter(None, self._viewer.mode.saving_problems()):
            warn(in_language(problem, self.language or "en"), stacklevel=2)

    def __del__(self) -> None:
        """Only a board that is closed or retired can be collected, and that has nothing left to close."""

    def _disconnect(self) -> None:
        """ipywidgets keeps a widget alive for as long as it is connected to the page."""
        if self.comm is not None:
            super().close()
            self.layout.close()
            self.__dict__.pop("_repr_mimebundle_", None)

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
        return super().get_state(key, drop_defaults)

    def _should_send_property(self, key: str, value: object) -> bool:
        """`_show` sends our own traits. An interrupt could leave `hold_sync` holding them back for good."""
        return key not in (*self._sent, "_verdict") and bool(super()._should_send_property(key, value))

    def _show(self, update: Update) -> None:
        changed: dict[str, object] = {
            name: text for name, text in update.state.items() if update.resend or text != self._sent[name]
        }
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

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """Adds a picture and a text diagram, for readers who have no live widget."""
        if self._viewer.status == "closed":
            return None
        if self._viewer.status == "retired":
            self._viewer.open()
        self._viewer.flush()
        bundle, mode = super()._repr_mimebundle_(**kwargs), self._viewer.mode
        if bundle:
            with state_lock:
                view = mode.view()
            status = in_language(mode.title(view), mode.context.language or "en")
            bundle[0]["image/svg+xml"] = paint_svg(view.scene, status)
            bundle[0]["text/plain"] = status if self.position is None else str(self.position)
        return bundle

    def __repr__(self) -> str:
        return f"<Voll Schaf board in {self._viewer.mode.NAME} mode>"


class GameBoard(Board):
    """A board that shows a game. All its traits can be observed, and all but `last_move` and `analysis` can be set."""

    game = ModeTrait[Game | None](help="The game itself: a move played on it moves the board.")
    last_move = ModeTrait[Move | None](help="The move that led to the position.")
    ply = ModeTrait[int](0, help="How many moves into the game the position is.")
    engine = ModeTrait[bool](False, help="In a review, whether the engine is on.")
    analysis = ModeTrait[Analysis | None](help="In a review, the engine's newest values for the position.")
    overlays = ModeTrait[tuple[str, ...]]((), help="In a review, any of 'territory', 'trapped', 'regions', 'herds'.")
