"""The types of everything that is sent to the page. tools/write_types.py writes js/src/types.ts from them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from vollschaf._base.text import Words
from vollschaf._drawing.scene import CellKind, Scene
from vollschaf._rules.words import COLOUR_NAMES

Request: TypeAlias = dict[str, Any]
"""Typed by the parameters of the modes' `on_` methods."""
Shape: TypeAlias = dict[str, str | float]
"""The attributes of a path; with `at`, of one that is repeated at those points; with `text`, of a label."""
Previews: TypeAlias = dict[str, dict[str, tuple[int, int]]]
"""For the `move` of a button, the stacks to show by cell while it is pointed at."""


class Additions(TypedDict):
    stack: NotRequired[tuple[int, int]]
    shut_in: NotRequired[bool]
    label: NotRequired[str]
    note: NotRequired[Words]
    tip: NotRequired[Words]
    texts: NotRequired[Sequence[Shape]]


class Cell(Additions):
    id: str
    x: float
    y: float
    kind: CellKind
    fill: str
    seam: str
    decor: NotRequired[int]


class SceneData(TypedDict):
    flat: bool
    view: tuple[float, float, float, float]
    values: dict[str, str]
    cells: Sequence[Cell]
    ground: Sequence[Shape]
    under: Sequence[Shape]
    over: Sequence[Shape]


class StaticField(TypedDict):
    """The part of a scene that moves don't change."""

    serial: int
    cells: Sequence[Cell]
    ground: Sequence[Shape]
    under: Sequence[Shape]


class FieldUse(TypedDict):
    """The scene lies on the still field of this serial, whose cells get these changes."""

    serial: int
    changes: dict[str, Additions]


class NoChoice(TypedDict):
    kind: Literal["none"]


class AnyCell(TypedDict):
    kind: Literal["click"]
    axes: NotRequired[Sequence[str]]
    paints: NotRequired[bool]  # Whether a drag over several cells is sent as one request.


class Watching(TypedDict):
    """A click asks for nothing. It only goes to the user's handlers."""

    kind: Literal["watch"]


class Placing(TypedDict):
    kind: Literal["place"]
    seat: int
    sheep: int
    cells: Sequence[str]


class TileShape(TypedDict):
    offsets: Sequence[tuple[int, int]]
    hexagons: str
    outline: str


class Laying(TypedDict):
    kind: Literal["lay"]
    shapes: Sequence[TileShape]
    fits: Sequence[Sequence[str]]
    suggested: NotRequired[tuple[int, str]]  # A shape, and where to hold it.


class Ways(TypedDict):
    most: int
    paths: Sequence[Sequence[str]]


class Splitting(TypedDict):
    kind: Literal["split"]
    seat: int
    stacks: dict[str, Ways]


Choices: TypeAlias = NoChoice | AnyCell | Watching | Placing | Laying | Splitting


class Button(TypedDict):
    kind: Literal["button"]
    label: Words
    request: Request
    icon: NotRequired[str]
    seat: NotRequired[int]
    look: NotRequired[Literal["primary", "icon", "tool", "link"]]
    disabled: NotRequired[bool]
    pressed: NotRequired[bool]
    keys: NotRequired[Sequence[str]]
    move: NotRequired[str]  # Shown on the field while the button is pointed at.


class Field(TypedDict):
    kind: Literal["field"]
    control: Literal["select", "text", "lines", "number", "slider"]
    name: str
    label: Words
    value: str | int
    request: NotRequired[Request]
    options: NotRequired[Sequence[tuple[str, Words]]]
    least: NotRequired[int]
    most: NotRequired[int]
    seat: NotRequired[int]
    bare: NotRequired[bool]


class Row(TypedDict):
    kind: Literal["row"]
    blocks: "Sequence[Block]"
    look: NotRequired[Literal["tabs", "tiles", "wall", "map", "line", "comment-row"]]


class Slots(TypedDict):
    kind: Literal["slots"]
    blocks: "Sequence[Block]"
    count: int


class Folded(TypedDict):
    kind: Literal["folded"]
    open: NotRequired[bool]
    label: Words
    blocks: "Sequence[Block]"


class Form(TypedDict):
    kind: Literal["form"]
    blocks: "Sequence[Block]"
    submits: Sequence[Button]


class Paragraph(TypedDict):
    kind: Literal["text"]
    text: Words
    look: Literal["plain", "heading", "quiet", "output", "large"]


class Code(TypedDict):
    kind: Literal["code"]
    text: str
    label: Words


class Meter(TypedDict):
    kind: Literal["meter"]
    label: Words
    share: float
    seats: NotRequired[tuple[int, int]]


class Player(TypedDict):
    name: Words
    detail: Words
    pastures: int
    herd: int
    state: Literal["turn", "out", "winner", ""]
    face: NotRequired[str]  # An SVG picture.


class Players(TypedDict):
    kind: Literal["players"]
    players: Sequence[Player]
    compact: bool


class MoveEntry(TypedDict):
    node: int
    ply: int
    seat: int
    label: Words
    move: str
    depth: NotRequired[int]
    mark: NotRequired[str]
    comment: NotRequired[str]


class Moves(TypedDict):
    kind: Literal["moves"]
    entries: Sequence[MoveEntry]
    current: int
    clickable: bool


class Course(TypedDict):
    seat: int
    points: Sequence[tuple[int, float]]


class Chart(TypedDict):
    kind: Literal["chart"]
    label: Words
    first: int
    last: int
    current: int
    duel: bool
    lines: Sequence[Course]
    flags: Sequence[tuple[int, float]]
    proved: NotRequired[tuple[int, Words]]  # The move from which results are proved, and the word for that.
    scale: NotRequired[Sequence[tuple[float, Words]]]  # Heights from -1 to 1, and what they stand for.


class Picture(TypedDict):
    """With a request it is a button."""

    kind: Literal["picture"]
    svg: Words
    label: Words
    look: Literal["code", "tile", "figure", "plain"]
    request: NotRequired[Request]


class Listing(TypedDict):
    kind: Literal["listing"]
    head: Sequence[Words]
    rows: "Sequence[Sequence[Block]]"


class Entry(TypedDict):
    text: Words
    colour: NotRequired[str]
    marked: NotRequired[bool]
    sign: NotRequired[Shape]  # Drawn before the text, as in a legend.


class Sheet(TypedDict):
    """A table of code or numbers. The `current` row is highlighted, and kept in sight."""

    kind: Literal["sheet"]
    look: Literal["source", "variables", "formula"]
    label: Words
    rows: Sequence[Sequence[Entry]]
    current: NotRequired[int]


class PageTool(TypedDict):
    """One that the page works by itself."""

    kind: Literal["open", "draw"]
    label: Words


Block: TypeAlias = (
    Button
    | Field
    | Row
    | Slots
    | Folded
    | Form
    | Paragraph
    | Code
    | Meter
    | Players
    | Moves
    | Chart
    | Picture
    | Listing
    | Sheet
    | PageTool
)


class Dialog(TypedDict):
    title: Words
    blocks: Sequence[Block]


class Download(TypedDict):
    """If the name ends in .png, the text is SVG, which the page converts."""

    name: str
    text: str


class Verdict(TypedDict):
    id: str
    ok: bool
    message: Words
    reason: NotRequired[str]
    dialog: NotRequired[Dialog]
    download: NotRequired[Download]
    goto: NotRequired[str]  # The token of the page to go on to.


class Playback(TypedDict):
    """The page plays the frames by itself. It goes to `frame` whenever `jumps` changes."""

    count: int
    frame: int
    jumps: int
    seconds: float
    plays: bool


class Rival(TypedDict):
    face: str  # An SVG picture.
    name: Words
    remark: Words


class Ending(TypedDict):
    """The result of a game, for the page to play out."""

    pastures: Sequence[Sequence[str]]  # Each seat's cells, in the order in which they are counted.
    herds: Sequence[str]  # The cells of the herds that decide, if the pastures are level.
    winners: Sequence[int]
    celebrates: bool  # Whether somebody at this screen has won.


@dataclass
class View:
    """What a mode shows. `actions` lie under the field, `panel` beside it, and `tools` below the panel."""

    scene: Scene
    status: Words
    choices: Choices = field(default_factory=lambda: NoChoice(kind="none"))
    seat: int | None = None  # Whose sign stands beside the status.
    acting: int | None = None  # The seat that requests name.
    busy: bool = False
    growing: bool = False  # The field may change shape, and must not slip from under the pointer when it does.
    drawable: bool = True
    prompt: Words = ""
    news: Words = ""  # What has just happened, for everybody.
    is_bad_news: bool = False  # The news is about a mistake, and is not shown in the colour of success.
    announcement: Words = ""  # For screen readers.
    spoken: Sequence[Words] | None = None  # What is read aloud. None stands for the news, the status and the prompt.
    rival: Rival | None = None
    ending: Ending | None = None
    names: Sequence[Words] = COLOUR_NAMES
    compact: bool = False  # The board is only as large as its field, and the panel goes below it.
    playback: Playback | None = None
    loop_turns: tuple[int, int] | None = None  # The frames at which a loop last began a turn, and next begins one.
    slide: tuple[str, str] | None = None
    previews: Previews = field(default_factory=dict)
    stage: list[Block] = field(default_factory=list)  # Shown in place of the field.
    actions: list[Block] = field(default_factory=list)
    panel: list[Block] = field(default_factory=list)
    tools: list[Block] = field(default_factory=list)


class Frame(TypedDict):
    """What the viewer adds to a view."""

    mode: str
    revision: int
    languages: Sequence[str]
    alerts: Sequence[Words]
    select: tuple[int, str | None]  # How often Python has chosen the selection, and the cell.
    tick: bool
    is_visitor: bool  # The page belongs to a guest or to a class.
    bare: bool  # Only the field is shown.
    printed: Sequence[Block]  # What bots and handlers have printed. It goes below the panel.
    reports: Sequence[Literal["clicked", "hovered"]]  # What Python wants to hear about.
    field: FieldUse | None
    saves_in_browser: bool  # JupyterLite can do that only on a secure page.
