"""What all modes share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeAlias

from vollschaf._drawing.scene import Data, Scene
from vollschaf._modes import controls
from vollschaf._modes.requests import Reply, Request, malformed
from vollschaf._modes.seats import Seats
from vollschaf._records import Arrow, Game, Marks
from vollschaf._records.marks import NO_MARKS, PALETTE
from vollschaf._rules.validation import valid_cell
from vollschaf._text import LANGUAGES, Words, valid_language
from vollschaf._text import board as words
from vollschaf._text.errors import explain
from vollschaf._text.game import COLOUR_NAMES
from vollschaf.hexes import Cell, Hex

Step: TypeAlias = Callable[[], object] | float | None
Steps: TypeAlias = Generator[Step, None, None]


@dataclass(frozen=True)
class Task:
    """Slow work, done in short steps for as long as the mode asks for a task with the same `key`.

    The steps run beside everything else, so they must not touch the mode. They yield None to go on, seconds to
    pause, or a function that changes the mode, which is called only if the task is still wanted.
    """

    key: Hashable
    start: Callable[[], Steps]


@dataclass
class View:
    """All that the page shows. `actions` lie under the field, `panel` beside it, and `tools` below the panel."""

    scene: Scene
    status: Words
    choices: Data = field(default_factory=lambda: {"kind": "none"})
    seat: int | None = None
    busy: bool = False
    growing: bool = False  # The field may change shape, and must not slip from under the pointer when it does.
    drawable: bool = True
    prompt: Words = ""
    announcement: Words = ""
    names: Sequence[Words] = COLOUR_NAMES
    slide: tuple[str, str] | None = None
    actions: list[Data] = field(default_factory=list)
    panel: list[Data] = field(default_factory=list)
    tools: list[Data] = field(default_factory=list)


class Mode(ABC):
    """A request of type `x` goes to the method `on_x`; a value assigned to the trait `x` goes to `set_x`."""

    NAME: ClassVar[str]
    NEEDS_CURRENT_VIEW: ClassVar[frozenset[str]] = frozenset({"move", "probe"})
    """Requests that are refused if `moment` has changed since the page made them."""

    def __init__(self) -> None:
        self.language: str | None = None
        self.coordinates = False
        self.selected: Hex | None = None
        self.alert: Words = ""
        self.earlier: tuple[Game, Seats] | None = None
        self._marks = NO_MARKS

    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    def moment(self) -> object:
        """Differs whenever a move chosen before would now mean something else."""

    @property
    def game(self) -> Game | None:
        """The game to watch for changes, and to autosave."""
        return None

    def record(self) -> str:
        """The text to offer if the kernel dies."""
        return ""

    def task(self) -> Task | None:
        return None

    def task_failed(self, error: BaseException) -> None:
        self.alert = explain(error)

    def successor(self, name: str) -> "Mode | None":
        """What a switch to the mode `name` leads to, if this mode has its own idea of that."""
        return None

    def moved_on(self) -> None:
        """Called when `moment` has changed."""
        self.selected = None

    def traits(self) -> dict[str, Any]:
        """The values of the widget's traits."""
        return {
            "language": self.language,
            "coordinates": self.coordinates,
            "selected": self.selected,
            "arrows": self.marks.arrows,
            "colours": dict(self.marks.colours),
            "labels": dict(self.marks.labels),
        }

    def handle(self, request: Request) -> Reply:
        handler = getattr(self, f"on_{request.text('type')}", None)
        if handler is None:
            raise malformed("type")
        return handler(request) or Reply()

    @property
    def marks(self) -> Marks:
        return self._marks

    def set_marks(self, marks: Marks) -> None:
        self._marks = marks

    def annotated(self, scene: Scene) -> Scene:
        if self.coordinates:
            scene.show_coordinates()
        scene.show_marks(self.marks)
        return scene

    def coordinates_tool(self) -> Data:
        on = self.coordinates
        return controls.button(words.COORDINATES, "coordinates", {"on": not on}, icon="grid", look="tool", pressed=on)

    def help_tool(self, label: Words = words.RULES) -> Data:
        return controls.button(label, "help", icon="help", look="tool", keys=["?"])

    def help_paragraphs(self) -> Sequence[tuple[Words, Words]]:
        """Headings and their texts."""
        return words.HELP

    def set_language(self, language: str | None) -> None:
        self.language = None if language is None else valid_language(language)

    def set_coordinates(self, shown: bool) -> None:
        self.coordinates = bool(shown)

    def set_selected(self, cell: Cell | None) -> None:
        self.selected = None if cell is None else valid_cell(cell)

    def set_arrows(self, arrows: Any) -> None:
        self.set_marks(self.marks.changed(arrows=arrows or ()))

    def set_colours(self, colours: Any) -> None:
        self.set_marks(self.marks.changed(colours=colours or {}))

    def set_labels(self, labels: Any) -> None:
        self.set_marks(self.marks.changed(labels=labels or {}))

    def on_coordinates(self, request: Request) -> None:
        self.coordinates = request.flag("on")

    def on_language(self, request: Request) -> None:
        self.language = request.choice("value", LANGUAGES)

    def on_help(self, request: Request) -> Reply:
        blocks = []
        for heading, paragraph in self.help_paragraphs():
            blocks += [controls.text(heading, "heading"), controls.text(paragraph)]
        languages = [controls.button(name, "language", {"value": code}) for code, name in words.LANGUAGE_NAMES.items()]
        return Reply(dialog=controls.dialog(words.HELP_TITLE, *blocks, controls.row(*languages)))

    def on_mark(self, request: Request) -> None:
        """Draws a label, a coloured cell or an arrow; the same mark again rubs it out."""
        origin, target, colour = request.cell("origin"), request.cell("target"), request.choice("colour", PALETTE)
        marks = self.marks
        if label := request.text("label").strip():
            self.set_marks(marks.changed(labels=_toggled(dict(marks.labels), target, label)))
        elif origin == target:
            self.set_marks(marks.changed(colours=_toggled(dict(marks.colours), target, colour)))
        else:
            arrow = Arrow(origin, target, colour=colour)
            others = [old for old in marks.arrows if (old.origin, old.target) != (origin, target)]
            self.set_marks(marks.changed(arrows=others if arrow in marks.arrows else [*others, arrow]))

    def on_wipe(self, request: Request) -> None:
        self.set_marks(NO_MARKS)


DRAW_TOOL: Data = {"kind": "draw", "label": words.DRAW}


def _toggled(values: dict[Hex, str], cell: Hex, value: str) -> dict[Hex, str]:
    if values.pop(cell, None) != value:
        values[cell] = value
    return values
