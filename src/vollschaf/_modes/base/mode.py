"""The base class of all modes, with the requests and traits that every board has."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Literal, cast

from vollschaf._base.changes import SharedState
from vollschaf._base.text import LANGUAGE_NAMES, LANGUAGES, Words, in_language, valid_language
from vollschaf._drawing.heat_map import HeatMap
from vollschaf._drawing.scene import Scene
from vollschaf._drawing.svg import paint_svg
from vollschaf._modes.base import controls, learners, words
from vollschaf._modes.base.context import ViewerContext
from vollschaf._modes.base.requests import Reply, among, malformed, read_fields
from vollschaf._modes.base.views import Block, Button, PageTool, View
from vollschaf._people import Profile
from vollschaf._people import words as people_words
from vollschaf._records import Arrow, Marks
from vollschaf._records.marks import NO_MARKS, PALETTE, ByCell
from vollschaf._rules.error_words import explain
from vollschaf._rules.validation import valid_cell
from vollschaf._table import Refusal, Task
from vollschaf._table import words as table_words
from vollschaf.hexes import Cell, Hex


class Mode(ABC):
    """One kind of screen, with the state that belongs to one viewer of it.

    A request of type `x` from the page goes to the method `on_x`, and a value that is assigned to the trait `x` goes to
    `set_x`. The viewer calls every method under the lock, and builds a new view after each request or assignment.
    """

    NAME: ClassVar[str]
    """The name by which the page and the tabs know the mode."""
    LETS_BOTS_PLAY: ClassVar[bool] = False
    PAUSE: ClassVar[float] = 0.05
    """The seconds between two views while changes come in quick succession."""
    NEEDS_CURRENT_VIEW: ClassVar[frozenset[str]] = frozenset({"move", "probe"})
    """Requests that are refused if `state_key` has changed since the page made them."""

    def __init__(self, context: ViewerContext | None = None) -> None:
        self.context = context or ViewerContext()
        self.shown_key: Any = None  # The `state_key` of the view that the page is showing.
        self.selected: Hex | None = None
        self.alert: Words = ""
        self._marks = NO_MARKS

    @abstractmethod
    def view(self) -> View:
        """Describes the screen. It must change nothing, and call none of the user's functions."""

    @abstractmethod
    def state_key(self) -> object:
        """Any value that changes when the position does. Moves that were chosen before it changed are refused."""

    @property
    def source(self) -> SharedState | None:
        """The state that this mode shows and that others can change too, such as a table."""
        return None

    def alerts(self) -> list[Words]:
        return [self.alert, learners.empty_file_notice(self.context.profile), *self.saving_problems()]

    def saving_problems(self) -> list[Words]:
        """Why something is not in its file yet. Empty texts are ignored."""
        return [learners.saving_problem(self.context.profile)]

    def record(self) -> str:
        """The text that the page offers for saving if the kernel dies."""
        return ""

    def frames(self) -> str:
        """The frames of an animation as JSON, if there is one."""
        return ""

    def title(self, view: View) -> Words:
        """The description of a picture of the view."""
        return view.status

    def picture(self, language: str, *, width: float | None = None, style: str = "colour") -> str:
        view = self.view()
        return paint_svg(view.scene, in_language(self.title(view), language), width, style)

    def needs_hover(self) -> bool:
        """Whether the view depends on the cell under the pointer."""
        return False

    def note_hover(self, cell: Hex | None) -> None:
        self.context.hovered = cell

    def note_click(self, cell: Hex) -> None:  # noqa: B027
        """Called for a click that the page reports to the user's handlers."""

    def note_frame(self, frame: int, jumps: object) -> None:  # noqa: B027
        """Called when the page has moved on to another frame of an animation."""

    def task(self) -> Task | None:
        """The slow work that this mode wants done now, if any."""
        return None

    def task_failed(self, error: BaseException) -> None:
        self.alert = explain(error)

    def state_changed(self) -> None:
        """Called when `state_key` has changed."""
        self.selected = None

    def traits(self) -> dict[str, Any]:
        """Returns the values of the widget's traits, by name."""
        return {
            "language": self.context.language,
            "coordinates": self.context.coordinates,
            "selected": self.selected,
            "arrows": self.marks.arrows,
            "colours": self.marks.colours,
            "labels": self.marks.labels,
            "values": self.context.heat_map.values,
            "diverging": self.context.heat_map.diverging,
            "value_range": self.context.heat_map.limits,
            "hovered": self.context.hovered,
            "panel": self.context.panel,
        }

    def handle(self, fields: Mapping[str, object], *, is_current: bool) -> Reply:
        kind = fields.get("type")
        if self.context.allowed is not None and str(kind) not in self.context.allowed:
            raise Refusal("not_allowed", words.NOT_ALLOWED)
        handler = getattr(type(self), f"on_{kind}", None) if isinstance(kind, str) else None
        if handler is None:
            raise malformed("type")
        if kind in self.NEEDS_CURRENT_VIEW and not is_current:
            raise Refusal("stale", table_words.STALE)
        return handler(self, **read_fields(handler, fields)) or Reply()

    @property
    def marks(self) -> Marks:
        return self._marks

    def set_marks(self, marks: Marks) -> None:
        self._marks = marks

    def set_heat_map(self, heat_map: HeatMap) -> None:
        self.context.heat_map = heat_map

    def edit_cells(self, trait: str, changed: dict[Any, Any], removed: Collection[Cell]) -> dict[Hex, Any]:
        """Changes some cells of `colours`, `labels` or `values`. Only those are checked, which keeps a loop quick."""
        if trait == "values":
            old: Any = self.context.heat_map.values
            checked: Any = HeatMap().with_values(changed).values
        else:
            old, checked = getattr(self.marks, trait), getattr(NO_MARKS.changed(**{trait: changed}), trait)
        new = old | checked
        for cell in (*removed, *(changed.keys() - checked.keys())):  # An empty label or a missing value removes a mark.
            new.pop(cell, None)
        if trait == "values":
            self.set_heat_map(replace(self.context.heat_map, values=new))
        else:
            self.set_marks(replace(self.marks, **{trait: new}))
        return cast(dict[Hex, Any], new)

    def with_marks(self, scene: Scene) -> Scene:
        self.context.heat_map.draw(scene)
        if self.context.coordinates:
            scene.show_coordinates()
        scene.show_marks(self.marks)
        return scene

    def coordinates_tool(self) -> Button:
        on = self.context.coordinates
        return controls.button(words.COORDINATES, "coordinates", {"on": not on}, icon="grid", look="tool", pressed=on)

    def picture_buttons(self) -> list[Button]:
        kinds = words.SAVE_PICTURES.items()
        return [controls.button(label, "picture", {"what": what}, icon="save") for what, label in kinds]

    def help_tool(self, label: Words = words.RULES) -> Button:
        return controls.button(label, "help", icon="help", look="tool", keys=["?"])

    def who_plays(self) -> list[Block]:
        """The button that lists the profile's players, if the profile has a file."""
        return [learners.who_button(self.context.profile)] if self.context.profile.path else []

    def learner_changed(self) -> None:
        """Called when another of the profile's players has been chosen."""
        self.alert = ""

    def help_paragraphs(self) -> Sequence[tuple[Words, Words]]:
        """The headings and texts of the help dialog."""
        return words.HELP

    def set_language(self, language: str | None) -> None:
        self.context.language = None if language is None else valid_language(language)

    def set_coordinates(self, shown: bool) -> None:
        self.context.coordinates = bool(shown)

    def set_selected(self, cell: Cell | None) -> None:
        self.selected = None if cell is None else valid_cell(cell)

    def set_arrows(self, arrows: Any) -> None:
        self.set_marks(self.marks.changed(arrows=arrows or ()))

    def set_colours(self, colours: Any) -> None:
        self.set_marks(self.marks.changed(colours=_or_empty(colours)))

    def set_labels(self, labels: Any) -> None:
        self.set_marks(self.marks.changed(labels=_or_empty(labels)))

    def set_values(self, values: ByCell | None) -> None:
        self.set_heat_map(self.context.heat_map.with_values(_or_empty(values)))

    def set_diverging(self, diverging: bool) -> None:
        self.set_heat_map(replace(self.context.heat_map, diverging=bool(diverging)))

    def set_value_range(self, limits: tuple[float, float] | None) -> None:
        self.set_heat_map(self.context.heat_map.with_limits(limits))

    def set_panel(self, shown: bool) -> None:
        self.context.panel = bool(shown)

    def on_picture(self, what: Literal["png", "svg", "print"], language: str) -> Reply:
        chosen, style = self.context.language or among(language, LANGUAGES), "print" if what == "print" else "colour"
        name = "picture.svg" if what == "svg" else "picture.png"
        return Reply(download=(name, lambda: self.picture(chosen, style=style)))

    def on_coordinates(self, on: bool) -> None:
        self.context.coordinates = on

    def on_language(self, value: str) -> Reply:
        self.context.language = among(value, LANGUAGES)
        return self.on_help()

    def on_help(self) -> Reply:
        blocks: list[Block] = []
        for heading, paragraph in self.help_paragraphs():
            blocks += [controls.text(heading, "heading"), controls.text(paragraph)]
        languages = [controls.button(name, "language", {"value": code}) for code, name in LANGUAGE_NAMES.items()]
        return Reply(dialog=controls.dialog(words.HELP_TITLE, *blocks, controls.row(*languages)))

    def _kept_profile(self) -> Profile:
        if not self.context.profile.path:
            raise Refusal("no_profile", people_words.NO_PROFILE)
        return self.context.profile

    def on_who(self) -> Reply:
        return Reply(dialog=learners.dialog(self._kept_profile(), offers_duels=hasattr(self, "on_duel")))

    def on_learner(self, key: str) -> None:
        profile = self._kept_profile()
        if among(key, profile.family.learners) != profile.key:
            self.context.go_to_table_of(key)
            profile.choose(key)
            self.learner_changed()

    def on_add_learner(self, name: str, is_me: bool | None) -> None:
        profile, before = self._kept_profile(), self.context.profile.key
        learners.add(profile, name, is_me=bool(is_me))
        if profile.key != before:
            self.context.go_to_table_of(profile.key)
            self.learner_changed()

    def on_rename_learner(self, key: str, spelling: str) -> None:
        profile = self._kept_profile()
        learners.rename(profile, among(key, profile.family.learners), spelling)

    def on_mark(self, origin: Hex, target: Hex, colour: str, label: str) -> None:
        """Draws a label, a coloured cell or an arrow; the same mark again rubs it out."""
        marks, colour = self.marks, among(colour, PALETTE)
        if label := label.strip():
            self.set_marks(marks.changed(labels=_toggled(dict(marks.labels), target, label)))
        elif origin == target:
            self.set_marks(marks.changed(colours=_toggled(dict(marks.colours), target, colour)))
        else:
            arrow = Arrow(origin, target, colour=colour)
            others = [old for old in marks.arrows if (old.origin, old.target) != (origin, target)]
            self.set_marks(marks.changed(arrows=others if arrow in marks.arrows else [*others, arrow]))

    def on_wipe(self) -> None:
        self.set_marks(NO_MARKS)


DRAW_TOOL = PageTool(kind="draw", label=words.DRAW)


def _or_empty(by_cell: Any) -> Any:
    """Anything false, such as None or [], clears the marks. A pandas Series is neither true nor false."""
    return by_cell if hasattr(by_cell, "items") else by_cell or {}


def _toggled(values: dict[Hex, str], cell: Hex, value: str) -> dict[Hex, str]:
    if values.pop(cell, None) != value:
        values[cell] = value
    return values
