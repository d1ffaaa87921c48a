"""Setting up a position. The draft may be invalid, and then says why."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import Any, Literal, NamedTuple

from vollschaf._base.checks import excerpt
from vollschaf._base.text import Text, Words, _, joined
from vollschaf._boards import controls
from vollschaf._boards.context import ViewerContext
from vollschaf._boards.games.position_view import tile_choices
from vollschaf._boards.games.table_mode import OPEN_TOOL, SAVE_TOOL, TableMode
from vollschaf._boards.mode import DRAW_TOOL, RULES_HELP
from vollschaf._boards.requests import Reply, among, between, malformed
from vollschaf._boards.views import Block, View
from vollschaf._records import Arrow, Game, Marks, tree_of
from vollschaf._records.marks import NO_MARKS
from vollschaf._records.notation import Setup, read_line, write_setup
from vollschaf._rules import IllegalMoveError, InvalidPositionError, LayTile, Position, Rules
from vollschaf._rules.errors import explain
from vollschaf._rules.limits import FLOCK, MAX_SHEEP
from vollschaf._rules.moves import as_move, cell_text
from vollschaf._rules.position import skips_placing, turn_of
from vollschaf._rules.scenes import add_table, field_scene
from vollschaf._rules.sentences import COLOUR_NAMES, VICTORIES
from vollschaf._rules.tiles import Tile, check_tile, within_limits
from vollschaf._rules.validation import valid_cell
from vollschaf._rules.variants import Victory
from vollschaf.hexes import Hex, nearest, reflect, rotate

PLACINGS = {"places": _("Places one"), "placed": _("Stays out")}
READY = {
    "laying": _("{name} lays the next tile."),
    "placing": _("Pastures: {pastures}. {name} has yet to place a stack."),
    "splitting": _("Pastures: {pastures}. {name} to move."),
}
HELP = (
    (
        _("Setting up"),
        _(
            "Choose the pasture, a whole tile or a colour (keys 0, T and 1 to 4), then click or drag on the field. A "
            "player without a stack places one when play begins. A saved game file also opens as a puzzle."
        ),
    ),
)


def draft_of(position: Position) -> Setup:
    if not isinstance(position, Position):
        raise TypeError(f"Expected a Position, not {excerpt(position)}.")
    cells, laying = set(position.cells), position.phase == "laying"
    stacks: dict[Hex, tuple[int, int]] = dict(position.stacks)
    return Setup(
        cells, stacks, position.players, turn_of(position) or 0, laying, position.rules, skips_placing(position)
    )


def copy_of(draft: Setup, **changes: Any) -> Setup:
    return replace(replace(draft, cells=set(draft.cells), stacks=dict(draft.stacks)), **changes)


def painted(draft: Setup, cells: Sequence[Hex], stack: tuple[int, int] | None) -> tuple[Setup, Text]:
    """Does to all `cells` what a click would do to the first, and says what that was.

    With no `stack`, a click takes away a stack, or else its pasture, or else adds one. With one, it sets or lifts that.
    """
    draft, first = copy_of(draft, laying=False), cells[0]
    if first in draft.stacks and stack in (None, draft.stacks[first]):
        draft.stacks = {cell: other for cell, other in draft.stacks.items() if cell not in cells}
        return draft, _("Stack taken from {cell}.")
    if first in draft.cells and not stack:
        draft.cells -= set(cells) - draft.stacks.keys()
        return draft, _("Pasture {cell} removed.")
    for cell in cells:
        draft.cells.discard(cell)
        draft.add(cell, stack)
    return draft, _("Stack put on {cell}.") if stack else _("Pasture {cell} added.")


def with_tile(draft: Setup, tile: Tile) -> Setup:
    """The tile need not touch the field, so that a real table can be copied in any order."""
    check_tile(frozenset(), tile)
    if not draft.cells.isdisjoint(tile):
        raise IllegalMoveError("tile_overlaps")
    draft = copy_of(draft, laying=False)
    for cell in tile:
        draft.add(cell)
    return draft


def transformed(draft: Setup, marks: Marks, how: Literal["turn", "mirror"]) -> tuple[Setup, Marks]:
    """Turns the field 60° clockwise about its middle, or swaps its left and right. The marks go with it."""
    middle = nearest(*(fmean(numbers) for numbers in zip(*draft.cells or [(0, 0)], strict=True)))
    image: Callable[[Hex], Hex] = (
        partial(rotate, turns=-1, centre=middle) if how == "turn" else partial(reflect, axis="r", centre=middle)
    )
    moved = copy_of(
        draft,
        cells={valid_cell(image(cell)) for cell in draft.cells},
        stacks={image(cell): stack for cell, stack in draft.stacks.items()},
    )
    return moved, marks.changed(
        arrows=[Arrow(image(a.origin), image(a.target), colour=a.colour, label=a.label) for a in marks.arrows],
        colours={image(cell): colour for cell, colour in marks.colours.items()},
        labels={image(cell): label for cell, label in marks.labels.items()},
    )


PASTURE, TILE = "pasture", "tile"


def editor_panel(draft: Setup, tool: str, height: int) -> list[Block]:
    def brush(label: Words, name: str, **options: Any) -> Block:
        return controls.button(label, "tool", {"name": name}, pressed=name == tool, **options)

    stacks = (
        brush(_("Stack for {name}", name=name), str(seat), seat=seat, look="icon", keys=[str(seat + 1)])
        for seat, name in enumerate(COLOUR_NAMES)
    )
    counts = {count: count for count in "234"}
    colours = {str(seat): COLOUR_NAMES[seat] for seat in range(draft.players)}
    return [
        controls.row(
            brush(_("Pasture"), PASTURE, icon="hex", keys=["0"]), brush(_("Tile"), TILE, icon="tile", keys=["t"])
        ),
        controls.row(*stacks),
        controls.field("number", "height", _("Sheep in a stack"), height, "height", least=1, most=MAX_SHEEP),
        controls.text(_totals(draft), "quiet"),
        controls.field("select", "players", _("Players"), str(draft.players), "players", options=counts),
        controls.field("select", "turn", _("To move"), str(draft.to_move), "turn", options=colours),
        _other_rules(draft),
        controls.row(
            controls.button(_("Rotate field"), "transform", {"how": "turn"}, enabled=bool(draft.cells)),
            controls.button(_("Mirror"), "transform", {"how": "mirror"}, enabled=bool(draft.cells)),
        ),
        controls.row(
            controls.button(_("Clear sheep"), "clear", {"what": "sheep"}, enabled=bool(draft.stacks)),
            controls.button(_("Clear all"), "clear", {"what": "all"}, enabled=bool(draft.cells)),
        ),
    ]


def _totals(draft: Setup) -> Words:
    totals = dict.fromkeys(range(draft.players), 0)
    for seat, sheep in draft.stacks.values():
        totals[seat] = totals.get(seat, 0) + sheep
    counts = (joined([COLOUR_NAMES[seat], str(count)]) for seat, count in sorted(totals.items()))
    return _("Sheep on the field: {counts}", counts=joined(counts, ", "))


def _other_rules(draft: Setup) -> Block:
    rules = draft.rules
    flocks = (
        controls.field(
            "number",
            "flock",
            _("Starting stack of {name}", name=COLOUR_NAMES[seat]),
            rules.sheep_for(seat),
            "flock",
            {"owner": seat},
            least=1,
            most=MAX_SHEEP,
        )
        for seat in range(draft.players)
    )
    placing = "placed" if draft.placed else "places"
    return controls.folded(
        _("Other rules"),
        controls.field("select", "victory", _("The winner"), rules.victory, "victory", options=VICTORIES),
        controls.field("select", "placing", _("Who has no stack"), placing, "placing", options=PLACINGS),
        *flocks,
    )


_MAX_UNDO = 500
_PROMPTS: dict[str, Words] = {
    PASTURE: _("Click or drag over empty places to add pastures, or over pastures to take them away."),
    TILE: "",
}  # The page itself says how to lay a tile.
_TOOLS = (PASTURE, TILE, "0", "1", "2", "3")


class _Version(NamedTuple):
    """What undo or redo goes back to. The `marks` are None if the change did not touch them."""

    draft: Setup
    marks: Marks | None
    game: Game | None = None  # The game in which the draft was a position, if that has moves or a comment.


def _has_history(game: Game) -> bool:
    start = tree_of(game).root
    return bool(start.children or start.comment)


class Editor(TableMode):
    """Each valid draft becomes the table's game, so that it is saved, kept and played like any other."""

    NAME = "editor"

    def __init__(self, context: ViewerContext) -> None:
        super().__init__(context)
        self._game = self.table.game
        self._draft = draft_of(self._game.position)
        self._past: list[_Version] = []
        self._future: list[_Version] = []
        self._tool = PASTURE
        self._height = FLOCK
        self._happened: Words = ""
        self._must_keep = True  # The table's game has yet to go on the shelf.
        if self.table.draft:
            self._past.append(self._version(None))
            self._draft = read_line(self.table.draft)

    @property
    def position(self) -> Position:
        return self._draft.position()

    def checked(self) -> Position | InvalidPositionError:
        try:
            return self._draft.position()
        except InvalidPositionError as error:
            return error

    def state_key(self) -> object:
        if self._game is not self.table.game:  # Earlier work has been brought back.
            self._past.append(self._version(None))
            self._game, self._must_keep = self.table.game, True
            self._draft = read_line(self.table.draft) if self.table.draft else draft_of(self._game.position)
            self._happened = ""
        return self._draft

    def record(self) -> str:
        position = self.checked()
        return position.notation() if isinstance(position, Position) else ""

    def traits(self) -> dict[str, Any]:
        position = self.checked()
        return super().traits() | {"position": position if isinstance(position, Position) else None}

    @property
    def marks(self) -> Marks:
        """They are kept in the game, so that they are saved with it and stay when it is played or reviewed."""
        return self.table.tree.cursor.marks

    def set_marks(self, marks: Marks) -> None:
        self.table.tree.mark_changed()
        self.table.tree.cursor.marks = marks

    def _change_to(
        self,
        draft: Setup,
        happened: Words = "",
        marks: Marks | None = None,
        *,
        afresh: bool = False,
        by_hand: bool = True,
    ) -> None:
        if draft != self._draft or marks not in (None, self.marks):
            self._past, self._future = [*self._past[-_MAX_UNDO:], self._version(marks and self.marks)], []
            self._must_keep |= afresh
            self._adopt(_Version(draft, marks), happened, by_hand=by_hand)

    def _version(self, marks: Marks | None) -> _Version:
        is_in_game = _has_history(self._game) and draft_of(self._game.position) == self._draft
        return _Version(self._draft, marks, self._game if is_in_game else None)

    def _adopt(self, version: _Version, happened: Words = "", *, by_hand: bool = True) -> None:
        self._draft, self._happened, marks = version.draft, happened, version.marks or self.marks
        self.table.just_set_aside = None
        self.table.keep_draft("")
        keep = self._must_keep or _has_history(self.table.game)
        if version.game:
            self._game, self._draft = version.game, draft_of(version.game.position)
            self.table.replace(version.game, custom_start=True, keep=keep)
            return
        if isinstance(position := self.checked(), Position):
            self._game = Game(position, names=(*self._game.names, "", "")[: position.players])
            self.table.replace(self._game, custom_start=by_hand, keep=keep)
            self._must_keep = False
        else:
            self.table.keep_draft(write_setup(self._draft))
        self.set_marks(marks)

    def _copy(self, **changes: Any) -> Setup:
        return copy_of(self._draft, **changes)

    def set_position(self, position: Position) -> None:
        self._change_to(draft_of(position), afresh=True, by_hand=False)

    def on_click(self, cell: Hex) -> None:
        self.on_paint([cell])

    def on_paint(self, cells: list[Hex]) -> None:
        if not cells:
            raise malformed("cells")
        stack = (int(self._tool), self._height) if self._tool.isdigit() else None
        draft, happened = painted(self._draft, cells, stack)
        self._change_to(draft, happened(cell=" ".join(map(cell_text, cells))))

    def on_move(self, move: str) -> None:
        """The page sends a tile as it does in a game."""
        if not isinstance(tile := as_move(move), LayTile):
            raise malformed("move")
        self._change_to(with_tile(self._draft, tile.cells), _("Tile laid at {cell}.", cell=cell_text(tile.cells[0])))

    def on_transform(self, how: Literal["turn", "mirror"]) -> None:
        draft, marks = transformed(self._draft, self.marks, how)
        self._change_to(draft, marks=marks)

    def on_tool(self, name: str) -> None:
        self._tool = among(name, _TOOLS)

    def on_height(self, value: int) -> None:
        self._height = between(value, 1, MAX_SHEEP)

    def on_players(self, value: int) -> None:
        players, rules = between(value, 2, 4), self._draft.rules
        if isinstance(rules.sheep, tuple):
            rules = Rules((*rules.sheep, FLOCK, FLOCK)[:players], rules.tiles, rules.victory)
        self._change_to(self._copy(players=players, to_move=min(self._draft.to_move, players - 1), rules=rules))

    def on_turn(self, value: int) -> None:
        self._change_to(self._copy(to_move=between(value, 0, self._draft.players - 1)))

    def on_flock(self, owner: int, value: int) -> None:
        rules, seats = self._draft.rules, range(self._draft.players)
        sheep = [rules.sheep_for(seat) for seat in seats]
        sheep[between(owner, 0, seats[-1])] = between(value, 1, MAX_SHEEP)
        self._change_to(self._copy(rules=Rules(sheep, rules.tiles, rules.victory)))

    def on_victory(self, value: Victory) -> None:
        self._change_to(self._copy(rules=Rules(self._draft.rules.sheep, self._draft.rules.tiles, value)))

    def on_placing(self, value: Literal["places", "placed"]) -> None:
        self._change_to(self._copy(placed=value == "placed"))

    def on_clear(self, what: Literal["sheep", "all"]) -> None:
        cells = set() if what == "all" else set(self._draft.cells)
        draft = Setup(cells, players=self._draft.players, rules=self._draft.rules)
        self._change_to(draft, marks=NO_MARKS if what == "all" else None, afresh=True)

    def on_undo(self) -> None:
        self._travel(self._past, self._future)

    def on_redo(self) -> None:
        self._travel(self._future, self._past)

    def _travel(self, towards: list[_Version], behind: list[_Version]) -> None:
        if towards:
            behind.append(self._version(towards[-1].marks and self.marks))
            self._adopt(towards.pop())

    def on_ask_paste(self) -> Reply:
        text = controls.field("lines", "text", _("Notation, a diagram, or another program's grid or link"), "")
        use = controls.button(_("Use this position"), "paste", look="primary")
        return Reply(dialog=controls.dialog(_("Paste"), controls.form([text], use)))

    def on_paste(self, text: str) -> None:
        self._change_to(draft_of(Position.parse(text)), afresh=True)

    def on_switch(self, to: str) -> Reply:
        self._draft.position()  # Raises an error that says why, if the draft is invalid.
        return super().on_switch(to)

    def help_paragraphs(self) -> list[tuple[Words, Words]]:
        return [*HELP, *RULES_HELP]

    def _verdict(self, position: Position | InvalidPositionError) -> Words:
        if isinstance(position, InvalidPositionError):
            return explain(position)
        if position.to_move is None:
            return _("Nobody can move: this game is over.")
        owners = {stack.player for stack in position.stacks.values()}
        if position.phase == "placing" and len(owners) == 1:
            return _(
                "Pastures: {pastures}. Only {name} has sheep, as in a solo puzzle.",
                name=COLOUR_NAMES[min(owners)],
                pastures=len(position.cells),
            )
        summary = READY[position.phase](name=COLOUR_NAMES[position.to_move], pastures=len(position.cells))
        skipped = position.phase == "splitting" and position.to_move != self._draft.to_move
        return joined([_("{name} can't move.", name=COLOUR_NAMES[self._draft.to_move]) if skipped else "", summary])

    def view(self) -> View:
        draft, position = self._draft, self.checked()
        field = frozenset(draft.cells)
        scene = field_scene(field, draft.stacks)
        add_table(scene, field, reach=3 if self._tool == TILE or not field else 2, in_view=1)
        scene.cells = {cell: data for cell, data in scene.cells.items() if within_limits(cell)}
        for cell, (seat, __) in draft.stacks.items():
            if seat >= draft.players:
                scene.outline([cell], "red", dashed=True)
        verdict = self._verdict(position)
        view = View(
            self.with_marks(scene),
            verdict,
            choices=tile_choices(scene.cells.keys(), field)
            if self._tool == TILE
            else {"kind": "click", "paints": True},
            seat=position.to_move if isinstance(position, Position) else None,
            growing=True,
            prompt=_PROMPTS.get(self._tool, _("Choose a place for the stack. Choose it again to take the stack away.")),
            announcement=joined([self._happened, verdict]),
            actions=[
                controls.button(_("Undo"), "undo", icon="undo", enabled=bool(self._past), keys=["u"]),
                controls.button(_("Redo"), "redo", icon="redo", enabled=bool(self._future), keys=["U"]),
            ],
            panel=[*editor_panel(draft, self._tool, self._height), controls.code(self.record(), _("Position as text"))],
            tools=[
                controls.button(_("Paste"), "ask_paste", icon="paste", look="tool"),
                OPEN_TOOL,
                SAVE_TOOL,
                DRAW_TOOL,
                self.coordinates_tool(),
                self.help_tool(_("Help")),
            ],
        )
        return self.with_tabs(view)
