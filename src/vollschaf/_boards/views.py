"""The types of everything that is sent to the page. tools/write_types.py writes js/src/types.ts from them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from vollschaf._base.text import Words
from vollschaf._grid.scene import CellKind, Scene
from vollschaf._rules.sentences import COLOUR_NAMES

Request: TypeAlias = dict[str, Any]
"""Typed by the parameters of the modes' `on_` methods."""
Shape: TypeAlias = dict[str, Words | float]
"""The attributes of a path; with `at`, of one that is repeated at those points; with `text`, of a label."""
Previews: TypeAlias = dict[str, dict[str, tuple[int, int]]]
"""For the `move` of a button, the stacks to show by cell while it is pointed at."""


class CellData(TypedDict):
    id: str
    x: float
    y: float
    kind: CellKind
    fill: str
    seam: str
    decor: NotRequired[int]
    stack: NotRequired[tuple[int, int]]
    shut_in: NotRequired[bool]
    label: NotRequired[str]
    note: NotRequired[Words]
    tip: NotRequired[Words]
    texts: NotRequired[Sequence[Shape]]


class Marker(TypedDict):
    key: str
    name: Words
    cell: str
    x: float
    y: float
    shape: Shape


class LegendEntry(TypedDict):
    name: Words
    signs: Sequence[Shape]


class Scale(TypedDict):
    strips: Sequence[Shape]
    ticks: Sequence[str]


class SceneData(TypedDict):
    flat: bool
    view: tuple[float, float, float, float]
    values: dict[str, str]
    cells: Sequence[CellData]
    ground: Sequence[Shape]
    under: Sequence[Shape]
    over: Sequence[Shape]
    markers: Sequence[Marker]
    legend: Sequence[LegendEntry]
    scale: Scale | None


class NoChoice(TypedDict):
    kind: Literal["none"]


class AnyCell(TypedDict):
    kind: Literal["click"]
    strokes: NotRequired[bool]  # Whether a drag is sent while it goes on, as the cells that it has crossed so far.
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
    look: NotRequired[
        Literal[
            "tabs", "tiles", "wall", "columns", "map", "line", "comment-row", "pane", "moves-pane", "faces", "person"
        ]
    ]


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


# An instruction says how to use controls that need Python, and is left out with them.
TextLook: TypeAlias = Literal["plain", "heading", "quiet", "instruction", "output", "large"]


class Paragraph(TypedDict):
    kind: Literal["text"]
    text: Words
    look: TextLook


class CodeBlock(TypedDict):
    kind: Literal["code"]
    text: str
    label: Words
    button: NotRequired[Words]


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


class PictureBlock(TypedDict):
    """With a request it is a button."""

    kind: Literal["picture"]
    svg: Words
    label: Words
    look: Literal["code", "tile", "figure", "plain"]
    request: NotRequired[Request]
    pressed: NotRequired[bool]
    hand: NotRequired[bool]  # Whether the hand points at it.


class Listing(TypedDict):
    kind: Literal["listing"]
    head: Sequence[Words]
    rows: "Sequence[Sequence[Block]]"


TokenKind: TypeAlias = Literal["plain", "keyword", "number", "string", "comment"]


class Token(TypedDict):
    kind: TokenKind
    text: str


class SheetEntry(TypedDict):
    text: Words
    tokens: NotRequired[Sequence[Token]]  # The text in pieces, for syntax colours.
    colour: NotRequired[str]
    marked: NotRequired[bool]
    sign: NotRequired[Shape]  # Drawn before the text, as in a legend.


class Sheet(TypedDict):
    """A table of code or numbers. The `current` row is highlighted, and kept in sight."""

    kind: Literal["sheet"]
    look: Literal["source", "variables", "calls", "formula"]
    label: Words
    rows: Sequence[Sequence[SheetEntry]]
    current: NotRequired[int]
    previous: NotRequired[int]  # The row that was current before.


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
    | CodeBlock
    | Meter
    | Players
    | Moves
    | Chart
    | PictureBlock
    | Listing
    | Sheet
    | PageTool
)


class Dialog(TypedDict):
    """While it is open, the page sends `refresh` whenever the view's `edition` changes, and shows the new dialog."""

    title: Words
    blocks: Sequence[Block]
    refresh: NotRequired[Request]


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


class Followed(TypedDict):
    """The frames belong to these cells, and the page shows that of the cell which is pointed at."""

    cells: Sequence[str]
    stays: bool  # Whether the frame stays when the pointer leaves.
    paused: bool  # While the pointer paints. Without Python it can't, so there the frames follow it all the same.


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


class Hand(TypedDict):
    """The hand points at these `cells` in turn, then at + or − until `sheep` are chosen, then at the main button."""

    cells: Sequence[str]
    sheep: NotRequired[int]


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
    sentence: Words | None = None  # On a child's screen, it stands for the status, the news and the prompt.
    hand: Hand | None = None
    cheers: bool = False  # A task has been finished.
    rival: Rival | None = None
    ending: Ending | None = None
    names: Sequence[Words] = COLOUR_NAMES
    compact: bool = False  # The board is only as large as its field, and the panel goes below it.
    playback: Playback | None = None
    followed: Followed | None = None
    loop_turns: tuple[int, int] | None = None  # The frames at which a loop last began a turn, and next begins one.
    slide: tuple[str, str] | None = None
    edition: str = ""  # It changes with what the view keeps to a dialog.
    previews: Previews = field(default_factory=dict)
    stage: list[Block] = field(default_factory=list)  # Shown in place of the field.
    actions: list[Block] = field(default_factory=list)
    panel: list[Block] = field(default_factory=list)
    tools: list[Block] = field(default_factory=list)


class Envelope(TypedDict):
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
    field: int  # The serial number of the empty field to which the scene is a patch, or 0 if there is none.
    saves_in_browser: bool  # Without our site's help, JupyterLite can do that only on a secure page.
