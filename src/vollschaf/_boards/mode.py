"""The base class of all modes, with the requests and traits that every board has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import Any, ClassVar, Literal, cast

from vollschaf._base.changes import SharedState
from vollschaf._base.text import LANGUAGES, Words, _, in_language, language_name, valid_language
from vollschaf._boards import controls, learners
from vollschaf._boards.context import ViewerContext
from vollschaf._boards.faces import PLAYER_FACES
from vollschaf._boards.people import Profile
from vollschaf._boards.requests import Reply, among, malformed, read_fields
from vollschaf._boards.table import Refusal, SlowTask
from vollschaf._boards.table.refusal import stale
from vollschaf._boards.tours import view_page
from vollschaf._boards.views import Block, Button, PageTool, View
from vollschaf._grid.marks import KINDS
from vollschaf._grid.page import SAVE_PICTURES
from vollschaf._grid.scene import PALETTE, Scene
from vollschaf._grid.svg import paint_svg
from vollschaf._grid.systems import valid_system
from vollschaf._records import Arrow, Marks
from vollschaf._records.marks import NO_MARKS, SAVED_KINDS, valid_label
from vollschaf._rules.errors import explain
from vollschaf._rules.validation import valid_cell
from vollschaf.hexes import Cell, Hex

_MODULES = {
    "play": "vollschaf._boards.play.mode",
    "review": "vollschaf._boards.review.mode",
    "editor": "vollschaf._boards.editor",
    "learn": "vollschaf._practice.first_steps",
}

RULES_HELP = (
    (
        _("1. Lay the field"),
        _("Take turns to lay your four tiles. Each one must touch the field with at least one side."),
    ),
    (
        _("2. Bring in the sheep"),
        _("Put your stack of 16 sheep on a free pasture at the outer edge."),
    ),
    (
        _("3. Split and run"),
        _(
            "Split one of your stacks. At least one sheep stays. The others run in a straight line until other "
            "sheep or the edge stop them. If you can't move, you are out, and keep your pastures."
        ),
    ),
    (
        _("Who wins?"),
        _(
            "Whoever has the most pastures at the end. If that is level, the largest herd wins: the most pastures of "
            "one colour that are joined together."
        ),
    ),
    (
        _("Touch"),
        _(
            "Tap your stack, tap where the sheep should land, choose how many, and tap Go. For a tile, tap a place, "
            "tap again to turn it, and tap Lay. Where pastures are small, the first tap zooms in."
        ),
    ),
    (
        _("A closer look"),
        _(
            "The button in the corner, or F, fills the screen. Zoom with two fingers, Ctrl and the wheel, or + and −. "
            "Then drag the field, or press Shift and an arrow key."
        ),
    ),
    (
        _("Keyboard"),
        _(
            "Tab to the field. Arrow keys walk, N jumps to the next choice, Enter chooses, Esc goes back. R turns a "
            "tile. Digits, + and − set the number of sheep. U undoes, Shift+U redoes, H gives a hint."
        ),
    ),
)


class Mode(ABC):
    """One kind of screen, with the state that belongs to one viewer of it.

    A request of type `x` from the page goes to the method `on_x`, and a value that is assigned to the trait `x` goes to
    `set_x`. The viewer calls every method under the lock, and builds a new view after each request or assignment.
    """

    NAME: ClassVar[str]
    """The name by which the page and the tabs know the mode."""
    LETS_BOTS_PLAY: ClassVar[bool] = False
    SHOWS_A_GAME: ClassVar[bool] = False
    """Whether `record` is a game, which a reader with no kernel can then step through."""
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

    @property
    def shows_secrets(self) -> bool:
        """Whether the view may hold pupils' names, a code or a key, none of which may be saved with a notebook."""
        return False

    def alerts(self) -> list[Words]:
        return [self.alert, learners.empty_file_notice(self.context.profile), *self.saving_problems()]

    def saving_problems(self) -> list[Words]:
        """Why something is not in its file yet. Empty texts are ignored."""
        return [self.context.profile.file.saver.problem]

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
        return paint_svg(view.scene, in_language(self.title(view), language), width, style, language=language)

    def saved_page(self, language: str) -> Callable[[], str]:
        """Takes the state that there is now. The function that it returns writes the page, and needs no lock."""
        return partial(view_page, self.view(), self.NAME, language, self.frames())

    def needs_hover(self) -> bool:
        """Whether the view depends on the cell under the pointer."""
        return False

    def note_hover(self, cell: Hex | None) -> None:
        self.context.hovered = cell

    def note_click(self, cell: Hex) -> None:  # noqa: B027
        """Called for a click that the page reports to the user's handlers."""

    def note_frame(self, frame: int, jumps: object) -> None:  # noqa: B027
        """Called when the page has moved on to another frame of an animation."""

    def task(self) -> SlowTask | None:
        """The slow work that this mode wants done now, if any."""
        return None

    def task_failed(self, error: BaseException) -> None:
        self.alert = explain(error)

    def changed(self) -> None:  # noqa: B027
        """Called before anything changes. A mode may request a job here."""

    def state_changed(self) -> None:
        """Called when `state_key` has changed."""
        self.selected = None

    def traits(self) -> dict[str, Any]:
        """Returns the values of the widget's traits, by name."""
        marks, context = self.all_marks, self.context
        return {
            "language": self.context.language,
            "coordinates": context.shown_system if context.names_system else context.coordinates,
            "selected": self.selected,
            **{name: getattr(marks, name) for name in KINDS},
            "hovered": self.context.hovered,
            "panel": self.context.panel,
        }

    def handle(self, fields: Mapping[str, object], *, is_current: bool) -> Reply:
        kind = fields.get("type")
        if self.context.allowed is not None and str(kind) not in self.context.allowed:
            raise Refusal("not_allowed", _("That can't be done from this device."))
        handler = getattr(type(self), f"on_{kind}", None) if isinstance(kind, str) else None
        if handler is None:
            raise malformed("type")
        if kind in self.NEEDS_CURRENT_VIEW and not is_current:
            raise stale()
        return handler(self, **read_fields(handler, fields)) or Reply()

    @property
    def marks(self) -> Marks:
        return self._marks

    def set_marks(self, marks: Marks) -> None:
        self._marks = marks

    @property
    def all_marks(self) -> Marks:
        return self.marks if self.context.marks is NO_MARKS else self.marks.over(self.context.marks)

    def set_marks_of_kind(self, kind_and_marks: tuple[str, Any]) -> None:
        kind, marks = kind_and_marks
        if kind in SAVED_KINDS:
            self.set_marks(replace(self.marks, **{kind: marks}))
        else:
            self.context.marks = replace(self.context.marks, **{kind: marks})

    def with_marks(self, scene: Scene) -> Scene:
        scene.show_coordinates(self.context.shown_system)
        self.all_marks.draw(scene)
        return scene

    def coordinates_tool(self) -> Button:
        on = self.context.coordinates
        return controls.button(_("Coordinates"), "coordinates", {"on": not on}, icon="grid", look="tool", pressed=on)

    def picture_buttons(self) -> list[Button]:
        kinds = SAVE_PICTURES.items()
        return [controls.button(label, "picture", {"what": what}, icon="save") for what, label in kinds]

    def help_tool(self, label: Words = _("Rules")) -> Button:
        return controls.button(label, "help", icon="help", look="tool", keys=["?"])

    def who_plays(self) -> list[Block]:
        """The button that lists the profile's players, if the profile has a file."""
        return [learners.who_button(self.context.profile)] if self.context.profile.path else []

    def learner_changed(self) -> None:
        """Called when another of the profile's players has been chosen."""
        self.alert = ""

    def help_paragraphs(self) -> Sequence[tuple[Words, Words]]:
        """The headings and texts of the help dialog."""
        return RULES_HELP

    def set_language(self, language: str | None) -> None:
        self.context.language = None if language is None else valid_language(language)

    def set_coordinates(self, system: str | bool) -> None:
        name, context = valid_system(system), self.context
        context.coordinates = name != "none"
        context.names_system |= isinstance(system, str)
        if context.coordinates:
            context.system = name

    def set_selected(self, cell: Cell | None) -> None:
        self.selected = None if cell is None else valid_cell(cell)

    def set_panel(self, shown: bool) -> None:
        self.context.panel = bool(shown)

    def on_picture(self, what: Literal["png", "svg", "print"], language: str) -> Reply:
        chosen, style = self.context.language or among(language, LANGUAGES), "print" if what == "print" else "colour"
        name = "picture.svg" if what == "svg" else "picture.png"
        picture = self.picture(chosen, style=style)
        return Reply(download=(name, lambda: picture))

    def on_coordinates(self, on: bool) -> None:
        self.context.coordinates = on

    def on_language(self, value: str) -> Reply:
        self.context.language = among(value, LANGUAGES)
        return self.on_help()

    def on_help(self) -> Reply:
        blocks: list[Block] = []
        for heading, paragraph in self.help_paragraphs():
            blocks += [controls.text(heading, "heading"), controls.text(paragraph)]
        languages = [controls.button(language_name(code), "language", {"value": code}) for code in LANGUAGES]
        return Reply(dialog=controls.dialog(_("How it works"), *blocks, controls.row(*languages)))

    def _kept_profile(self) -> Profile:
        if not self.context.profile.path:
            raise Refusal("no_profile", _("This board keeps no profile."))
        return self.context.profile

    def on_who(self) -> Reply:
        return Reply(dialog=learners.dialog(self._kept_profile(), offers_duels=hasattr(self, "on_duel")))

    def on_learner(self, key: str) -> None:
        profile = self._kept_profile()
        if among(key, profile.family.players) != profile.key:
            self.context.go_to_table_of(key)
            profile.choose(key)
            self.learner_changed()

    def on_add_learner(self, name: str, is_me: bool | None) -> None:
        profile, before = self._kept_profile(), self.context.profile.key
        learners.add(self.context, name, is_me=bool(is_me))
        if profile.key != before:
            self.context.go_to_table_of(profile.key)
            self.learner_changed()

    def on_rename_learner(self, key: str, spelling: str) -> None:
        profile = self._kept_profile()
        learners.rename(profile, among(key, profile.family.learners), spelling)

    def on_face(self, face: str) -> Reply:
        profile, chosen = self._kept_profile(), among(face, PLAYER_FACES)
        profile.note_beginning()
        profile.change(lambda learner: replace(learner, face=chosen))
        return self.on_who()

    def on_remove_learner(self, key: str) -> None:
        profile, before = self._kept_profile(), self.context.profile.key
        profile.remove(among(key, [one.id for one in profile.family.players.values() if one.name]))
        if profile.key != before:
            self.context.go_to_table_of(profile.key)
            self.learner_changed()

    def on_mark(self, origin: Hex, target: Hex, colour: str, label: str) -> None:
        """Draws a label, a coloured cell or an arrow; the same mark again rubs it out."""
        marks, colour = self.marks, among(colour, PALETTE)
        if label := valid_label(label):
            self.set_marks(marks.changed(labels=_toggled(dict(marks.labels), target, label)))
        elif origin == target:
            self.set_marks(marks.changed(colours=_toggled(dict(marks.colours), target, colour)))
        else:
            arrow = Arrow(origin, target, colour=colour)
            others = [old for old in marks.arrows if (old.origin, old.target) != (origin, target)]
            self.set_marks(marks.changed(arrows=others if arrow in marks.arrows else [*others, arrow]))

    def on_marker(self, name: str, value: Hex) -> None:
        markers = self.context.marks.markers
        self.set_marks_of_kind(("markers", {**markers, among(name, list(map(str, markers))): value}))

    def on_wipe(self) -> None:
        self.set_marks(NO_MARKS)


DRAW_TOOL = PageTool(kind="draw", label=_("Draw"))


def _toggled(values: dict[Hex, str], cell: Hex, value: str) -> dict[Hex, str]:
    if values.pop(cell, None) != value:
        values[cell] = value
    return values


def mode_named(name: str) -> type[Mode]:
    """Returns the class `Review` for "review". Modes lead to each other, and a board imports only those it shows."""
    return cast(type[Mode], getattr(import_module(_MODULES[name]), name.capitalize()))
