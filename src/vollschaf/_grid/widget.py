"""The plain grid: an ordinary widget that draws cells and marks, and knows nothing of games."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from importlib.resources import files
from time import monotonic
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

import traitlets

from vollschaf._base.changes import Job, Stage, atomic
from vollschaf._base.checks import one_of, real_number, whole_number
from vollschaf._base.files import FilePath, save_as
from vollschaf._base.platform import has_threads
from vollschaf._base.printing import last_lines, prints_going_to
from vollschaf._base.student_code import student_lines
from vollschaf._base.text import LANGUAGES, Words, _, joined, printable, valid_language
from vollschaf._grid.animation import Frames, read_followed, read_frames, valid_caption
from vollschaf._grid.drawing import Drawing
from vollschaf._grid.frames import FieldSplitter, translated_json
from vollschaf._grid.grid import CellsLike, Grid, read_cells
from vollschaf._grid.marks import KINDS, Arrow, ArrowLike, ByCell, Entries, Marks, valid_cell
from vollschaf._grid.page import GRID_PHRASES, SAVE_PICTURES, live_page
from vollschaf._grid.pictures import Picture
from vollschaf._grid.systems import ORIENTATIONS, valid_system
from vollschaf._grid.throttle import Throttle
from vollschaf._grid.traits import Handler, HexWidget, LiveDict, with_handler
from vollschaf.hexes import Hex

_Value = TypeVar("_Value")

_STATIC = files(__package__).joinpath("static")
_SYNCED = ("frame", "selected", "caption")
_PAUSE = 0.03  # The seconds between two pictures in a burst of changes. It lets a picture follow the pointer.
_PHRASES = GRID_PHRASES | SAVE_PICTURES
_PHRASES |= {"save": _("Save"), "html": _("Web page (.html)"), "moving": _("Moving picture (.svg)")}
_PHRASES |= {"red": _("Red"), "blue": _("Blue"), "black": _("Black"), "white": _("White")}


class GridTrait(traitlets.TraitType, Generic[_Value]):  # type: ignore[type-arg]  # Colab's takes no parameters.
    """A trait that `read` checks. The grid hears of every assignment, also of one that changes nothing."""

    if TYPE_CHECKING:

        def __get__(self, obj: Any, cls: Any = None) -> _Value: ...  # type: ignore[override]

    def __init__(self, read: Callable[[Any], Any], default: Any, help: str) -> None:
        super().__init__(default_value=default, help=help)
        self.read = read

    def validate(self, grid: "HexGrid", value: Any) -> Any:
        return grid._checked(str(self.name), self.read, value)

    def _validate(self, grid: "HexGrid", value: Any) -> Any:
        """What a user's validator returns is checked too."""
        value = super()._validate(grid, value)
        return self.validate(grid, value) if self.name in grid._trait_validators else value

    def set(self, grid: "HexGrid", value: Any) -> None:  # type: ignore[override]
        grid._assign(str(self.name), partial(super().set, grid, value))


def _mark_trait(name: str) -> GridTrait[Any]:
    return GridTrait(KINDS[name].read, None, KINDS[name].help)


def _optional(read: Callable[[Any], _Value]) -> Callable[[Any], _Value | None]:
    return lambda value: None if value is None else read(value)


class HexGrid(HexWidget):
    """The widget that `grid` makes. It takes any of its traits as a keyword argument, and can be subclassed.

    `frame`, `selected` and `caption` are synced with the page, so `ipywidgets.jslink` works on them.
    """

    cells = GridTrait[frozenset[Hex]](read_cells, 3, "Set it to a radius, any cells, or a position.")
    coordinates = GridTrait[str](valid_system, "none", "The system in which the cells are numbered, or 'none'.")
    orientation = GridTrait[str](partial(one_of, "orientation", options=ORIENTATIONS), "pointy", "'pointy' or 'flat'.")
    panel = GridTrait[bool](bool, True, "False shows the cells alone, without caption, buttons or frame.")
    language = GridTrait[str | None](_optional(valid_language), None, "Such as 'en' or 'de'; None for the browser's.")
    caption = GridTrait[str](valid_caption, "", "A line of text above the grid.").tag(sync=True)
    selected = GridTrait[Hex | None](_optional(valid_cell), None, "The cell that was last clicked.").tag(sync=True)
    frame = GridTrait[int](
        partial(whole_number, "frame", least=None), 0, "The frame that is shown, from 0. Setting it pauses."
    ).tag(sync=True, echo_update=False)
    frame_count = traitlets.Int(1, read_only=True, help="How many frames there are. A still picture is one frame.")
    hovered = traitlets.Any(None, read_only=True, help="The cell under the pointer or the cursor, while observed.")

    values: GridTrait[dict[Any, Any]] = _mark_trait("values")
    diverging: GridTrait[bool] = _mark_trait("diverging")
    value_range: GridTrait[tuple[float, float] | None] = _mark_trait("value_range")
    colours: GridTrait[dict[Any, Any]] = _mark_trait("colours")
    legend: GridTrait[dict[Any, Any]] = _mark_trait("legend")
    areas: GridTrait[dict[Any, Any]] = _mark_trait("areas")
    edges: GridTrait[dict[Any, Any]] = _mark_trait("edges")
    paths: GridTrait[dict[Any, Any]] = _mark_trait("paths")
    arrows: GridTrait[tuple[Arrow, ...]] = _mark_trait("arrows")
    labels: GridTrait[dict[Any, Any]] = _mark_trait("labels")
    markers: GridTrait[dict[Any, Any]] = _mark_trait("markers")

    _esm = _STATIC.joinpath("grid.js").read_text(encoding="utf-8")
    _css = _STATIC.joinpath("grid.css").read_text(encoding="utf-8")
    # JSON as text: ipywidgets would walk through a dictionary of this size several times over.
    _field = traitlets.Unicode().tag(sync=True)
    _scene = traitlets.Unicode().tag(sync=True)
    _frames = traitlets.Unicode().tag(sync=True)
    _followed = traitlets.Unicode().tag(sync=True)
    _settings = traitlets.Unicode().tag(sync=True)
    _phrases = traitlets.Unicode().tag(sync=True)

    _is_open = False

    def __init__(self, cells: CellsLike | None = None, **traits: Any) -> None:
        self._animation = self._following = Frames()
        self._followed_cells: list[Hex] = []
        self._drag_handlers: tuple[Handler, ...] = ()
        self._jumps = 0  # How often Python has chosen the frame.
        self._plays = False
        self._problem: Words = ""
        self._printed = ""
        self._job, self._throttle, self._splitter = Job(self._send_changes, Stage.SEND), Throttle(), FieldSplitter()
        self._unsent: set[str] = set()
        self._version, self._drawn_version = 0, -1
        self._pause = _PAUSE
        self._is_urgent = self._page_will_ask = False
        if cells is not None:
            traits["cells"] = cells
        if "coordinates" in traits:
            traits["orientation"] = Grid().laid_out(traits["coordinates"], traits.get("orientation")).orientation
        super().__init__(**traits)
        self.on_msg(lambda _widget, message, _buffers: self._receive(message))

    def on_drag(self, handler: Handler, remove: bool = False) -> None:
        """Calls `handler(cell)` for each cell of a drag, from the first, with none skipped.

        A drag is made with the mouse, a finger, or Shift and the arrow keys. A click is a drag over one cell.
        """
        self._drag_handlers = with_handler(self._drag_handlers, handler, remove)
        self._update_listening()

    def animate(self, frames: Iterable[Mapping[str, Any]], *, seconds: float = 0.3, limit: int | None = None) -> None:
        """Plays the frames, each for `seconds`, with buttons and a slider. An empty list removes the animation.

        A frame is a dictionary with any of `"cells"`, `"caption"`, and the marks, such as `"colours"` and `"paths"`.
        What it leaves out comes from the grid's own traits. A generator is read at once, and is cut off after `limit`
        frames, or 1,000 if there is no limit.
        """
        self._show_animation(read_frames(frames, real_number("seconds", seconds, above=0), limit))

    def follow(self, function: Callable[[Hex], Mapping[str, Any] | None] | None) -> None:
        """Shows the frame `function(cell)` while the pointer is on a cell. `follow(None)` ends that.

        The function is called at once for every cell, so the page needs no kernel. The grid may have up to 1,100
        cells, and the frames may mark 250,000 cells in all. Call it again after you have changed the grid's cells.
        """
        cells = [] if function is None else sorted(self.cells, key=lambda cell: (cell.r, cell.q))
        self._following = Frames() if function is None else read_followed(function, cells)
        self._followed_cells = cells
        self._redraw()

    def picture(self, *, width: float | None = None, style: Literal["colour", "print"] = "colour") -> Picture:
        """The frame that is shown, with its caption and legend. `width` and `style` are as for `draw`."""
        return Picture(self._drawing().svg(self.frame, self.language or "en", width=width, style=style))

    def save(self, path: FilePath) -> None:
        """Writes all frames to one file that plays by itself: a web page (.html) or a moving picture (.svg, .gif).

        A GIF needs the extra `vollschaf[png]`. To save only the frame that is shown, use `picture().save(path)`.
        """
        language = self.language or "en"
        moving = self._drawing().moving_picture(language)
        save_as(path, {".html": partial(self._page, language), ".svg": moving.svg, ".gif": moving.gif})

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self.cells)} cells>"

    # Changes

    def _checked(self, name: str, read: Callable[[Any], Any], value: Any) -> Any:
        if name == "frame":  # It stops at either end, because a slider that is linked to it may be longer.
            return max(0, min(read(value), len(self._animation.frames) - 1))
        if isinstance(read, Entries):
            return LiveDict(read(value), partial(self._edit, name, read), partial(getattr, self, name), read.key)
        return read(value)

    def _assign(self, name: str, store: Callable[[], None]) -> None:
        if name in ("coordinates", "orientation") and not self._cross_validation_lock:
            self._lay_out(name, store)
            return
        before = self._trait_values.get(name)
        try:
            store()
        finally:  # An observer that fails must not keep the value from the page.
            if self._is_open and self._trait_values.get(name) is not before and name not in _SYNCED:
                self._note_change(name)
        if name == "frame" and self._is_open and name not in self._property_lock:
            self._jump(plays=False)

    def _lay_out(self, name: str, store: Callable[[], None]) -> None:
        """Offset and doubled systems belong to one orientation, so the two traits change together."""
        before = self._layout()
        with self.hold_trait_notifications():
            store()
            is_system = name == "coordinates"
            after = before.with_system(self.coordinates) if is_system else before.with_orientation(self.orientation)
            self.coordinates = after.system
            self.orientation = after.orientation
            self._redraw()

    def _edit(self, name: str, read: Entries, changed: dict[Any, Any], removed: Collection[Any]) -> None:
        """A dictionary is copied only for observers and validators, which need the old one beside the new."""
        self._throttle.expect_more()
        if self._is_observed(name) or name in self._trait_validators:
            entries = getattr(self, name).copy()
            read.edit(entries, changed, removed)
            setattr(self, name, entries)
        else:
            read.edit(getattr(self, name), changed, removed)
            self._note_change(name)

    def _note_change(self, name: str) -> None:
        if name in self._animation.keys:
            self._show_animation(Frames())
        self._redraw()

    def _show_animation(self, animation: Frames) -> None:
        with self.hold_sync():
            self._animation = animation
            self._version += 1
            with self.hold_trait_notifications():
                self.set_trait("frame_count", len(animation.frames) or 1)
                self.frame = 0
            self._jump(plays=len(animation.frames) > 1)

    def _jump(self, *, plays: bool) -> None:
        self._jumps += 1
        self._plays = plays
        self._unsent.add("frame")
        self._request_sending()

    def _redraw(self) -> None:
        self._version += 1
        self._request_sending()

    def _update_listening(self) -> None:
        self._request_sending()

    def _layout(self) -> Grid:
        return Grid(system=self.coordinates, flat=self.orientation == "flat")

    def _drawing(self) -> Drawing:
        """The dictionaries are copied, since a timer may draw them while a cell goes on changing them."""
        given: dict[str, Any] = {name: getattr(self, name) for name in KINDS}
        given |= {name: value.copy() for name, value in given.items() if isinstance(value, dict)}
        marks = Marks(**given)
        return Drawing(self._layout().with_cells(self.cells), marks, self.caption, self._animation)

    # Sending. jupyter_server drops a kernel's messages above 1,000 a second, so bursts of changes are merged.

    def open(self) -> None:
        self._update_texts()
        super().open()
        self._unsent.clear()
        self._is_open = True

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> Any:
        """Without its script, which is a default, the widget could not be embedded in a page."""
        if key is None:
            self._settle()
        return super().get_state(key)

    @contextmanager
    def hold_sync(self) -> Iterator[None]:
        with super().hold_sync():
            try:
                yield
            finally:
                self._settle()

    def _should_send_property(self, key: str, value: object) -> bool:
        is_ours = key in _SYNCED or (key.startswith("_") and key in vars(HexGrid))
        if not super()._should_send_property(key, value):
            return False
        if key == "frame" and key in self._property_lock and value == self._checked(key, int, self._property_lock[key]):
            return False  # The page stops at the end by itself. An answer would pull back a longer grid that is linked.
        if key in _SYNCED:
            self._unsent.add(key)
            self._request_sending()
        return not is_ours

    @atomic
    def _request_sending(self) -> None:
        if self._is_open:
            self._job.request()

    def _settle(self) -> None:
        if self._is_open and not self._job.runs_in_this_thread:
            self._is_urgent = True
            self._job.request()
            self._job.run(wait=True)

    def _send_changes(self) -> None:
        is_urgent, self._is_urgent = self._is_urgent, False
        if self.comm is None or (self._holding_sync and not is_urgent):
            return
        if not is_urgent and not self._throttle.allows(self._pause):
            self._job.request_in(self._pause)
            if not has_threads() and not self._page_will_ask:
                self._page_will_ask = True
                self.send({"behind": round(1000 * self._pause)})
            return
        self._update_texts()
        self._page_will_ask = False
        keys = self._unsent.copy()
        try:
            self._unsent -= keys
            if self._holding_sync:
                self._states_to_send.update(keys)
            elif keys:
                self.send_state(keys)
        except BaseException:
            self._unsent |= keys
            raise

    def _update_texts(self) -> None:
        texts, version = {"_settings": self._settings_json()}, self._version
        if version != self._drawn_version:
            began = monotonic()
            texts |= self._drawing().texts(self._splitter, self._following, self._followed_cells)
            texts["_phrases"] = translated_json(_PHRASES, self._languages())
            self._pause = max(_PAUSE, 4 * (monotonic() - began))  # A loop of changes spends most of its time on them.
        for name, text in texts.items():
            if text != getattr(self, name):
                self._unsent.add(name)
                setattr(self, name, text)
        self._drawn_version = version

    def _languages(self) -> tuple[str, ...]:
        return (self.language,) if self.language else LANGUAGES

    def _settings_json(self, *, plays: bool = False) -> str:
        count = len(self._animation.frames)
        cut_short = _(
            "The animation was cut off after {count} frames. To see more, give animate() a larger limit.", count=count
        )
        settings = {
            "languages": self._languages(),
            "panel": self.panel,
            "playback": {
                "count": count,
                "jumps": self._jumps,
                "seconds": self._animation.seconds,
                "plays": self._plays or plays,
            },
            "clicks": bool(self._click_handlers) or self._is_observed("selected"),
            "hovers": self._is_observed("hovered"),
            "drags": bool(self._drag_handlers),
            "alert": self._problem or (cut_short if self._animation.is_cut_short else ""),
            "printed": self._printed.rstrip(),
        }
        return translated_json(settings, self._languages())

    def _page(self, language: str) -> str:
        drawing = self._drawing()
        state = self.get_state() | {"frame": 0, "_settings": self._settings_json(plays=True)}
        shown = {name: value for name, value in state.items() if name in vars(HexGrid) and name not in ("_esm", "_css")}
        svg, title = drawing.svg(0, language), drawing.title(0, language)
        return live_page(str(self._esm), str(self._css), shown, language=language, title=title, svg=svg)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """Adds a picture, for readers who have no live widget."""
        self._settle()
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle:
            bundle[0]["image/svg+xml"] = self.picture().svg
            bundle[0]["text/plain"] = printable(self._drawing().title(self.frame, self.language or "en"))
        return bundle

    # What the page says

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """The page can't write the texts that it draws from. A value that is refused is put right there."""
        if "frame" in sync_data:
            self._plays = False
        allowed = {key: value for key, value in sync_data.items() if not (key.startswith("_") and key in vars(HexGrid))}
        with self._answering():
            if not self._attempt(super().set_state, allowed):
                self._unsent.update(allowed.keys() & set(self.keys))

    def _receive(self, message: Any) -> None:
        if not isinstance(message, dict):
            return
        with self._answering():
            if "resend" in message:
                self._unsent.update(key for key in self.keys if key in vars(HexGrid) and key not in ("_esm", "_css"))
            if "frame" in message and message.get("jumps") == self._jumps:
                self._attempt(super().set_state, {"frame": message["frame"]})
            if "hovered" in message:
                self._attempt(self.set_trait, "hovered", _cell_named(message["hovered"]))
            if cell := _cell_named(message.get("clicked")):
                self._problem = ""
                self._attempt(super().set_state, {"selected": list(cell)})
                for handler in self._click_handlers:
                    self._attempt(handler, cell)
            for cell in filter(None, map(_cell_named, message.get("dragged") or ())):
                for handler in self._drag_handlers:
                    self._attempt(handler, cell)
            for name, place in (message.get("markers") or {}).items():
                if name in self.markers and (cell := _cell_named(place)):
                    self._attempt(self.markers.update, {name: cell})
            if "save" in message:
                self._attempt(self._send_file, message)
        if "news" in message:  # The page keeps its next news until it has this answer, so a burst is merged.
            self.send({"heard": message["news"]})

    def _send_file(self, message: dict[str, Any]) -> None:
        language = self.language or valid_language(message["language"])
        drawing = self._drawing()
        still = partial(drawing.svg, self.frame, language)
        makers: dict[str, tuple[str, Callable[[], str]]] = {
            "png": ("picture.png", still),
            "svg": ("picture.svg", still),
            "print": ("picture.png", partial(still, style="print")),
            "html": ("animation.html", partial(self._page, language)),
            "moving": ("animation.svg", lambda: drawing.moving_picture(language).svg()),
        }
        name, make = makers[message["save"]]
        self.send({"download": {"name": name, "text": make()}, "reader": message.get("reader")})

    @contextmanager
    def _answering(self) -> Iterator[None]:
        """What the user's functions change is sent together as soon as they end, unless they take long."""
        try:
            self._throttle.begin_batch()
            with prints_going_to(self._keep_printed, echo=True):
                yield
        finally:
            self._throttle.end_batch()
            self._settle()

    def _attempt(self, function: Callable[..., object], *arguments: object) -> bool:
        """No cell is running that could show an error, so the grid does."""
        try:
            function(*arguments)
        except Exception as error:
            what = joined([f"{type(error).__name__}: {error}"[:300], *student_lines(error)], "\n")
            self._problem = _("A function that observes this board failed. {error}", error=what)
            return False
        return True

    def _keep_printed(self, text: str) -> None:
        self._printed = last_lines(self._printed + text)


def _cell_named(name: Any) -> Hex | None:
    with suppress(AttributeError, ValueError):
        q, r = map(int, name.split(","))
        return valid_cell((q, r))
    return None


def grid(
    cells: CellsLike = 3,
    *,
    orientation: str | None = None,
    coordinates: str | bool = "none",
    colours: ByCell | None = None,
    labels: ByCell | None = None,
    values: ByCell | None = None,
    arrows: Iterable[ArrowLike] | None = None,
    edges: ByCell | None = None,
    areas: ByCell | None = None,
    paths: ByCell | None = None,
    markers: ByCell | None = None,
    legend: ByCell | None = None,
    caption: str = "",
    diverging: bool = False,
    value_range: tuple[float, float] | None = None,
    panel: bool = True,
    language: str | None = None,
    layout: Any = None,
) -> HexGrid:
    """A grid of hexagons with no rules, to colour, label, click on and animate. Each argument is also a trait.

    `cells` is a radius, any cells, or a position. `coordinates` is one of the systems that `explore_hexes` takes, or
    `True` for axial. The `orientation` is `"pointy"`, unless you choose `"flat"` or a system that needs it.

    `colours`, `labels` and `values` are dictionaries by cell; `values` make a heat map. `edges` maps pairs of
    neighbours to colours. `areas`, `paths` and `markers` map names to some cells, a list of cells and one cell, and
    join the legend by those names. `legend` says what each colour means.
    """
    given = dict(locals())
    return HexGrid(**{name: value for name, value in given.items() if value is not None or name == "cells"})
