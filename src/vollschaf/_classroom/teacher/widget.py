"""The teacher's widget."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, TypeVar
from warnings import warn

from vollschaf._base.changes import atomic, locked
from vollschaf._base.checks import excerpt, one_of, unknown, whole_number
from vollschaf._base.extras import needs
from vollschaf._base.files import FilePath
from vollschaf._base.roster import RosterColumns, read_roster
from vollschaf._base.text import in_language, valid_language
from vollschaf._boards.context import ViewerContext
from vollschaf._boards.reruns import retire_previous_run
from vollschaf._boards.server.addresses import can_serve, valid_address
from vollschaf._boards.server.host import NO_SERVER
from vollschaf._boards.table import Refusal
from vollschaf._boards.traits import ModeTrait, viewer_of
from vollschaf._boards.widget import Board
from vollschaf._classroom import Room, history
from vollschaf._classroom.grades import grades
from vollschaf._classroom.pairing import Pair
from vollschaf._classroom.teacher.dialogs import FIELDS
from vollschaf._classroom.teacher.mode import DAMAGED, READ_ONLY, Teacher, start_on
from vollschaf._classroom.teacher.tasks import stored
from vollschaf._coursework.grading import Grades
from vollschaf._engine.bots import RUNGS
from vollschaf._practice.lesson import Lesson
from vollschaf._rules import Position, Rules
from vollschaf._rules.variants import valid_rules

_Value = TypeVar("_Value")

_COLUMNS = {
    "games": ["round", "red", "blue", "red_pastures", "blue_pastures", "winner", "game", "date"],
    "answers": ["assignment", "kind", "task", "pupil", "answer", "right", "date"],
    "history": ["date", "name", "kind", "about", "score", "of"],
}


class Classroom(Board):
    """Made by `classroom`. Its traits can be observed; `paused`, `door_open`, `hints` and `undo` can be set too."""

    link = ModeTrait[str | None](help="The address in the QR code. It lasts for one day.")
    code = ModeTrait[str](help="What a pupil types who has no camera. It lasts for one day.")
    pupils = ModeTrait[tuple[str, ...]]((), help="Their names, in the order in which they were enrolled or joined.")
    paused = ModeTrait[bool](False, help="Whether every pupil's screen says to look to the front.")
    door_open = ModeTrait[bool](True, help="Whether more pupils can join.")
    hints = ModeTrait[bool](True, help="Whether pupils can have hints.")
    undo = ModeTrait[bool](True, help="Whether pupils can take moves back.")

    def __init__(self, teacher: Teacher, language: str | None) -> None:
        self._room = teacher.room
        super().__init__(teacher, language=language)

    @property
    def games(self) -> list[dict[str, Any]]:
        """A row for each game: `round`, `red`, `blue`, their pastures, any `winner`, a copy of the `game`, `date`.

        The game of a lesson has no `round`.
        """
        return self._read(history.game_rows)

    @property
    def answers(self) -> list[dict[str, Any]]:
        """A row for each try: `assignment`, `kind`, `task`, `pupil`, `answer`, `right` and `date`."""
        return self._read(history.answer_rows)

    def to_dataframe(self, what: Literal["games", "answers", "history"] = "games") -> Any:
        """Returns `games` or `answers` as a pandas table, or the "history", with a row for each pupil and activity."""
        rows = self._read(history.history_rows) if one_of("table", what, _COLUMNS) == "history" else getattr(self, what)
        return needs("pandas", "data").DataFrame(rows, columns=_COLUMNS[what])

    def grades(self, *, language: str | None = None) -> Grades:
        """Returns the grade table, with a page of feedback for each pupil. Whoever was absent has None, and not 0."""
        return self._read(lambda room: grades(room, language or self.language or "en"))

    def enrol(
        self,
        names_or_path: FilePath | Iterable[str],
        *,
        columns: RosterColumns | None = None,
        encoding: str | None = None,
    ) -> None:
        """Adds a list of names, or those in a CSV file, to the class. Names that are there already are left alone.

        For a file, it prints which columns were read. If the columns or the encoding are not recognised, name them,
        as in `columns={"name": "Pupil"}`.
        """
        roster = read_roster(names_or_path, self.language or "en", columns=columns, encoding=encoding)
        self._change(lambda room: room.seating.enrol(person.name for person in roster.people))
        if roster.people[0].row:
            print(in_language(roster.description(), self.language or "en"))

    def pair(
        self,
        how: Literal["random", "swiss"] | Iterable[Sequence[str | None]] = "random",
        *,
        field: str | Position = "random",
        rules: Rules | None = None,
        rung: int = 2,
    ) -> None:
        """Starts a round. `how` may list the pairs by name, red first; None, or an odd one out, plays the `rung`.

        `field` is `"random"`, `"lay"`, the name of a ready field, or any position for two.
        """
        rung = whole_number("rung", rung, least=RUNGS[0], most=RUNGS[-1])
        if isinstance(field, Position) and (rules or field.players != 2 or field.to_move is None):
            raise ValueError("A position to start from is for two players, is not over, and brings its own rules.")
        by_hand = None if isinstance(how, str) else list(how)

        def start_round(room: Room) -> None:
            if isinstance(field, Position):
                start = field
            else:
                start = start_on(one_of("field", field, FIELDS), valid_rules(rules, 2), room)
            if by_hand is None:
                pairs = history.pairs(room, swiss=one_of("way to pair", how, ("random", "swiss")) == "swiss")
            else:
                pairs = list(map(self._pair_of, by_hand))
            room.start(pairs, start, rung=rung, new_round=True, everyone=by_hand is None)

        self._change(start_round)

    def assign(self, task: object) -> None:
        """Sends everyone a quiz, a lesson, a puzzle or a list of them, or a position in which to choose a move."""
        mode = viewer_of(task).mode if isinstance(task, Board) else None
        if isinstance(mode, Lesson):
            self._change(lambda room: room.assign(*stored(mode.plan.tasks()), mode.plan.number))
        else:
            self._change(lambda room: room.assign(*stored(getattr(task, "tasks", task))))

    def _pair_of(self, names: Sequence[str | None]) -> Pair:
        if isinstance(names, str) or not isinstance(names, Sequence) or len(names) != 2:
            raise ValueError(f"A pair is two names, or a name and None, not {excerpt(names)}.")
        red, blue = (None if name is None else self._id_of(name) for name in names)
        return red, blue

    def _id_of(self, name: str) -> str:
        if not (pupil := self._room.seating.called(str(name))):
            raise unknown("pupil", name, self.pupils)
        return pupil.id

    def _read(self, collect: Callable[[Room], _Value]) -> _Value:
        value = locked(collect)(self._room)
        damaged = locked(", ".join)(self._room.archive.damaged)
        if damaged:
            warn(DAMAGED(files=damaged).read(self.language or "en"), stacklevel=3)
        return value

    @atomic
    def _change(self, change: Callable[[Room], None]) -> None:
        if self._room.closed:
            raise RuntimeError("This classroom has been closed, or its cell has run again. Use the newest one.")
        if self._room.read_only:
            raise PermissionError(READ_ONLY(folder=self._room.folder).read("en"))
        try:
            self._room.note_activity()
            change(self._room)
        except Refusal as refusal:
            raise ValueError(in_language(refusal.message, "en")) from None


def classroom(
    folder: FilePath = "classroom",
    *,
    network: bool = False,
    language: str | None = None,
    address: str | None = None,
    port: int | None = None,
) -> Classroom:
    """The teacher's board for a class on their own devices. All of it is kept in `folder`, and resumed from there.

    Other devices can join only with `network=True`. `language` is for all screens, and by default each browser's own.
    Behind a proxy, `address` says how links begin, with `{port}` for the port.
    """
    if not can_serve():
        raise RuntimeError(NO_SERVER.read("en"))
    from vollschaf._classroom.host import ClassHost, close_class

    language, address = language and valid_language(language), valid_address(address)
    port = None if port is None else whole_number("port", port, most=65535)
    retire_previous_run()  # The boards of this cell's last run let go of their ports.
    try:
        host = ClassHost(folder, network=bool(network), address=address, port=port, language=language)
        board = Classroom(Teacher(ViewerContext(), host.room), language)
        host.admit_board(viewer_of(board))
    except BaseException:
        close_class(folder)
        raise
    return board
