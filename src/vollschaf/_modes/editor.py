"""Setting up a position. The draft may be invalid, and then says why."""

from typing import Any

from vollschaf._drawing.position_scene import add_table, field_scene
from vollschaf._drawing.scene import Data
from vollschaf._modes import controls
from vollschaf._modes.mode import DRAW_TOOL, Mode, View
from vollschaf._modes.requests import Reply, Request
from vollschaf._records.notation import Setup
from vollschaf._rules import InvalidPositionError, Position
from vollschaf._rules.errors import excerpt
from vollschaf._rules.limits import FLOCK, MAX_SHEEP
from vollschaf._rules.moves import cell_text
from vollschaf._rules.tiles import within_limits
from vollschaf._text import Words, joined
from vollschaf._text import board as board_words
from vollschaf._text import editor as words
from vollschaf._text.errors import explain
from vollschaf._text.game import COLOUR_NAMES

_MAX_UNDO = 500
_TOOLS = ("pasture", "0", "1", "2", "3")


def _setup_of(position: Position) -> Setup:
    if not isinstance(position, Position):
        raise TypeError(f"Expected a Position, not {excerpt(position)}.")
    laying = position.phase == "laying"
    return Setup(set(position.cells), dict(position.stacks), position.players, position.to_move or 0, laying)


class Editor(Mode):
    NAME = "editor"

    def __init__(self, position: Position) -> None:
        super().__init__()
        self._draft = _setup_of(position)
        self._past: list[Setup] = []
        self._future: list[Setup] = []
        self._tool = "pasture"
        self._height = FLOCK
        self._happened: Words = ""

    def checked(self) -> Position | InvalidPositionError:
        try:
            return self._draft.position()
        except InvalidPositionError as error:
            return error

    def moment(self) -> object:
        return self._draft

    def record(self) -> str:
        position = self.checked()
        return position.notation() if isinstance(position, Position) else ""

    def traits(self) -> dict[str, Any]:
        position = self.checked()
        return super().traits() | {"position": position if isinstance(position, Position) else None}

    def _change_to(self, draft: Setup, happened: Words = "") -> None:
        if draft != self._draft:
            self._past = [*self._past[-_MAX_UNDO:], self._draft]
            self._draft, self._future, self._happened = draft, [], happened

    def _copy(self) -> Setup:
        draft = self._draft
        return Setup(set(draft.cells), dict(draft.stacks), draft.players, draft.to_move, draft.laying)

    def set_position(self, position: Position) -> None:
        self._change_to(_setup_of(position))

    def on_click(self, request: Request) -> None:
        """The pasture tool takes away a stack, else its pasture, or else adds one. A colour sets or lifts its stack."""
        cell, draft = request.cell("cell"), self._copy()
        draft.laying = False
        stack = None if self._tool == "pasture" else (int(self._tool), self._height)
        if cell in draft.stacks and stack in (None, draft.stacks[cell]):
            del draft.stacks[cell]
            happened = words.STACK_REMOVED
        elif cell in draft.cells and not stack:
            draft.cells.remove(cell)
            happened = words.PASTURE_REMOVED
        else:
            draft.cells.discard(cell)
            draft.add(cell, stack)
            happened = words.STACK_SET if stack else words.PASTURE_ADDED
        self._change_to(draft, happened(cell=cell_text(cell)))

    def on_tool(self, request: Request) -> None:
        self._tool = request.choice("name", _TOOLS)

    def on_height(self, request: Request) -> None:
        self._height = request.number("value", 1, MAX_SHEEP)

    def on_players(self, request: Request) -> None:
        draft = self._copy()
        draft.players = request.number("value", 2, 4)
        draft.to_move = min(draft.to_move, draft.players - 1)
        self._change_to(draft)

    def on_turn(self, request: Request) -> None:
        draft = self._copy()
        draft.to_move = request.number("value", 0, draft.players - 1)
        self._change_to(draft)

    def on_clear(self, request: Request) -> None:
        cells = set() if request.choice("what", ("sheep", "all")) == "all" else set(self._draft.cells)
        self._change_to(Setup(cells, players=self._draft.players))

    def on_undo(self, request: Request) -> None:
        self._travel(self._past, self._future)

    def on_redo(self, request: Request) -> None:
        self._travel(self._future, self._past)

    def _travel(self, towards: list[Setup], behind: list[Setup]) -> None:
        if towards:
            behind.append(self._draft)
            self._draft, self._happened = towards.pop(), ""

    def on_ask_paste(self, request: Request) -> Reply:
        text = controls.field("lines", "text", words.PASTE_HERE, "")
        return Reply(dialog=controls.dialog(words.PASTE, controls.form([text], words.USE, "paste")))

    def on_paste(self, request: Request) -> None:
        self.set_position(Position.parse(request.text("text")))

    def on_switch(self, request: Request) -> Reply:
        self._draft.position()
        return Reply(switch=request.choice("to", ("play", "review")))

    def help_paragraphs(self) -> list[tuple[Words, Words]]:
        return [*words.HELP, *board_words.HELP]

    def _verdict(self, position: Position | InvalidPositionError) -> Words:
        if isinstance(position, InvalidPositionError):
            return explain(position)
        if position.to_move is None:
            return words.NOBODY_MOVES
        summary = words.READY[position.phase](name=COLOUR_NAMES[position.to_move], pastures=len(position.cells))
        skipped = position.phase == "splitting" and position.to_move != self._draft.to_move
        return joined([words.SKIPPED(name=COLOUR_NAMES[self._draft.to_move]) if skipped else "", summary])

    def view(self) -> View:
        draft, position = self._draft, self.checked()
        field, valid = frozenset(draft.cells), isinstance(position, Position)
        scene = field_scene(field, draft.stacks)
        add_table(scene, field, reach=2 if field else 3, in_view=1)
        scene.cells = {cell: data for cell, data in scene.cells.items() if within_limits(cell)}
        for cell, (seat, _) in draft.stacks.items():
            if seat >= draft.players:
                scene.outline([cell], "red", dashed=True)
        verdict = self._verdict(position)
        return View(
            self.annotated(scene),
            verdict,
            choices={"kind": "click"},
            seat=position.to_move if isinstance(position, Position) else None,
            growing=True,
            prompt=words.PASTURE_PROMPT if self._tool == "pasture" else words.STACK_PROMPT,
            announcement=joined([self._happened, verdict]),
            actions=[
                controls.button(words.PLAY, "switch", {"to": "play"}, icon="play", look="primary", enabled=valid),
                controls.button(words.REVIEW, "switch", {"to": "review"}, icon="look", enabled=valid),
            ],
            panel=[*self._brushes(), *self._settings(), controls.code(self.record(), board_words.NOTATION)],
            tools=[
                controls.button(words.PASTE, "ask_paste", icon="open", look="tool"),
                DRAW_TOOL,
                self.coordinates_tool(),
                self.help_tool(board_words.HELP_TOOL),
            ],
        )

    def _brushes(self) -> list[Data]:
        def brush(label: Words, tool: str, **options: Any) -> Data:
            return controls.button(label, "tool", {"name": tool}, pressed=tool == self._tool, **options)

        return [
            brush(words.PASTURE, "pasture", icon="hex", keys=["0"]),
            controls.row(
                *(
                    brush(words.STACK_OF(name=name), str(seat), seat=seat, look="icon", keys=[str(seat + 1)])
                    for seat, name in enumerate(COLOUR_NAMES)
                ),
            ),
            controls.field("number", "height", words.HEIGHT, self._height, "height", least=1, most=MAX_SHEEP),
        ]

    def _settings(self) -> list[Data]:
        draft = self._draft
        counts = {count: count for count in "234"}
        colours = {str(seat): COLOUR_NAMES[seat] for seat in range(draft.players)}
        return [
            controls.field("select", "players", words.PLAYERS, str(draft.players), "players", options=counts),
            controls.field("select", "turn", words.TO_MOVE, str(draft.to_move), "turn", options=colours),
            controls.row(
                controls.button(board_words.UNDO, "undo", icon="undo", enabled=bool(self._past), keys=["u"]),
                controls.button(board_words.REDO, "redo", icon="redo", enabled=bool(self._future), keys=["U"]),
            ),
            controls.row(
                controls.button(words.CLEAR_SHEEP, "clear", {"what": "sheep"}, enabled=bool(draft.stacks)),
                controls.button(words.CLEAR_ALL, "clear", {"what": "all"}, enabled=bool(draft.cells)),
            ),
            controls.text(board_words.NOTATION, "quiet"),
        ]
