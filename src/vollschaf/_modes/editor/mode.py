"""Setting up a position. The draft may be invalid, and then says why."""

from typing import Any, Literal, NamedTuple

from vollschaf._base.text import Words, joined
from vollschaf._drawing.position_scene import add_table, field_scene
from vollschaf._modes.base import controls
from vollschaf._modes.base import words as board_words
from vollschaf._modes.base.context import ViewerContext
from vollschaf._modes.base.mode import DRAW_TOOL
from vollschaf._modes.base.requests import Reply, among, between, malformed
from vollschaf._modes.base.views import View
from vollschaf._modes.editor import words
from vollschaf._modes.editor.drafts import copy_of, draft_of, painted, transformed, with_tile
from vollschaf._modes.editor.panel import PASTURE, TILE, editor_panel
from vollschaf._modes.games.position_view import tile_choices
from vollschaf._modes.games.table_mode import OPEN_TOOL, SAVE_TOOL, TableMode
from vollschaf._records import Game, Marks
from vollschaf._records.marks import NO_MARKS
from vollschaf._records.notation import Setup
from vollschaf._rules import InvalidPositionError, LayTile, Position, Rules
from vollschaf._rules.error_words import explain
from vollschaf._rules.limits import FLOCK, MAX_SHEEP
from vollschaf._rules.moves import as_move, cell_text
from vollschaf._rules.tiles import within_limits
from vollschaf._rules.variants import Victory
from vollschaf._rules.words import COLOUR_NAMES
from vollschaf.hexes import Hex

_MAX_UNDO = 500
_PROMPTS: dict[str, Words] = {PASTURE: words.PASTURE_PROMPT, TILE: ""}  # The page itself says how to lay a tile.
_TOOLS = (PASTURE, TILE, "0", "1", "2", "3")


class _Version(NamedTuple):
    """What undo or redo goes back to. The `marks` are None if the change did not touch them."""

    draft: Setup
    marks: Marks | None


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
            self._game, self._must_keep = self.table.game, True
            self._past.append(_Version(self._draft, None))
            self._draft, self._happened = draft_of(self._game.position), ""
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
            self._past, self._future = [*self._past[-_MAX_UNDO:], _Version(self._draft, marks and self.marks)], []
            self._must_keep |= afresh
            self._adopt(_Version(draft, marks), happened, by_hand=by_hand)

    def _adopt(self, version: _Version, happened: Words = "", *, by_hand: bool = True) -> None:
        self._draft, self._happened, marks = version.draft, happened, version.marks or self.marks
        self.table.just_set_aside = None
        if isinstance(position := self.checked(), Position):
            self._game = Game(position, names=(*self._game.names, "", "")[: position.players])
            root = self.table.tree.root
            keep, self._must_keep = self._must_keep or bool(root.children or root.comment), False
            self.table.replace(self._game, custom_start=by_hand, keep=keep)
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
        self._change_to(with_tile(self._draft, tile.cells), words.TILE_ADDED(cell=cell_text(tile.cells[0])))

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
            behind.append(_Version(self._draft, towards[-1].marks and self.marks))
            self._adopt(towards.pop())

    def on_ask_paste(self) -> Reply:
        text = controls.field("lines", "text", words.PASTE_HERE, "")
        use = controls.button(words.USE, "paste", look="primary")
        return Reply(dialog=controls.dialog(words.PASTE, controls.form([text], use)))

    def on_paste(self, text: str) -> None:
        self._change_to(draft_of(Position.parse(text)), afresh=True)

    def on_switch(self, to: str) -> Reply:
        self._draft.position()  # Raises an error that says why, if the draft is invalid.
        return super().on_switch(to)

    def help_paragraphs(self) -> list[tuple[Words, Words]]:
        return [*words.HELP, *board_words.HELP]

    def _verdict(self, position: Position | InvalidPositionError) -> Words:
        if isinstance(position, InvalidPositionError):
            return explain(position)
        if position.to_move is None:
            return words.NOBODY_MOVES
        owners = {stack.player for stack in position.stacks.values()}
        if position.phase == "placing" and len(owners) == 1:
            return words.ALONE(name=COLOUR_NAMES[min(owners)], pastures=len(position.cells))
        summary = words.READY[position.phase](name=COLOUR_NAMES[position.to_move], pastures=len(position.cells))
        skipped = position.phase == "splitting" and position.to_move != self._draft.to_move
        return joined([words.SKIPPED(name=COLOUR_NAMES[self._draft.to_move]) if skipped else "", summary])

    def view(self) -> View:
        draft, position = self._draft, self.checked()
        field = frozenset(draft.cells)
        scene = field_scene(field, draft.stacks)
        add_table(scene, field, reach=3 if self._tool == TILE or not field else 2, in_view=1)
        scene.cells = {cell: data for cell, data in scene.cells.items() if within_limits(cell)}
        for cell, (seat, _) in draft.stacks.items():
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
            prompt=_PROMPTS.get(self._tool, words.STACK_PROMPT),
            announcement=joined([self._happened, verdict]),
            actions=[
                controls.button(board_words.UNDO, "undo", icon="undo", enabled=bool(self._past), keys=["u"]),
                controls.button(board_words.REDO, "redo", icon="redo", enabled=bool(self._future), keys=["U"]),
            ],
            panel=[*editor_panel(draft, self._tool, self._height), controls.code(self.record(), board_words.NOTATION)],
            tools=[
                controls.button(words.PASTE, "ask_paste", icon="paste", look="tool"),
                OPEN_TOOL,
                SAVE_TOOL,
                DRAW_TOOL,
                self.coordinates_tool(),
                self.help_tool(board_words.HELP_TOOL),
            ],
        )
        return self.with_tabs(view)
