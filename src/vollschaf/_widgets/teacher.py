"""The teacher's widget."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, TypeVar
from warnings import warn

from vollschaf._base.changes import Job, Stage, atomic, state_lock
from vollschaf._base.checks import excerpt, one_of, unknown, whole_number
from vollschaf._base.extras import needs
from vollschaf._base.files import FilePath
from vollschaf._base.roster import read_roster
from vollschaf._base.text import in_language, valid_language
from vollschaf._bots import RUNGS
from vollschaf._classroom import Room, history
from vollschaf._classroom import words as class_words
from vollschaf._classroom.grades import grades
from vollschaf._classroom.pairing import Pair
from vollschaf._grading import Grades
from vollschaf._modes.base.context import ViewerContext
from vollschaf._modes.classroom.dialogs import FIELDS
from vollschaf._modes.classroom.mode import Teacher, start_on
from vollschaf._modes.classroom.tasks import stored
from vollschaf._modes.lesson.mode import Lesson
from vollschaf._rules import Position, Rules
from vollschaf._rules.variants import valid_rules
from vollschaf._server import words
from vollschaf._server.addresses import can_serve, valid_address
from vollschaf._table import Refusal
from vollschaf._widgets.board import Board
from vollschaf._widgets.reruns import retire_previous_run
from vollschaf._widgets.traits import ModeTrait

_Value = TypeVar("_Value")

_COLUMNS = {
    "games": ["round", "red", "blue", "red_pastures", "blue_pastures", "winner", "game", "date"],
    "answers": ["assignment", "kind", "task", "pupil", "answer", "right", "date"],
    "history": ["date", "name", "kind", "about", "score", "of"],
}


class Classroom(Board):
    """Made by `classroom`. Its traits can be observed; `paused`, `door_open`, `hints` and `undo` can be set too."""

    link = ModeTrait[str | None](help="The address in the QR code.")
    code = ModeTrait[str](help="What a pupil types who has no camera.")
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
        """A row for each game: `round`, `red`, `blue`, their pastures, any `winner`, a copy of the `game`, `date`."""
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

    def enrol(self, names_or_path: FilePath | Iterable[str]) -> None:
        """Adds a list of names, or those in a CSV file, to the class. Names that are there already are left alone."""
        roster = read_roster(names_or_path, self.language or "en")
        self._change(lambda room: room.seating.enrol(person.name for person in roster.people))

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
        mode = task._viewer.mode if isinstance(task, Board) else None
        if isinstance(mode, Lesson):
            self._change(lambda room: room.assign(*stored(mode.plan.tasks()), mode.plan.number))
        else:
            self._change(lambda room: room.assign(*stored(getattr(task, "tasks", task))))

    def _pair_of(self, names: Sequence[str | None]) -> Pair:
        if isinstance(names, str) or not isinstance(names, Sequence) or len(names) != 2:
            raise ValueError(f"A pair is two names, or a name and None, not {excerpt(names)}.")
        red, blue = (None if name is None else self._room.seating.number_of(str(name)) for name in names)
        for name, number in zip(names, (red, blue), strict=True):
            if name is not None and number is None:
                raise unknown("pupil", name, self.pupils)
        return red, blue

    def _read(self, collect: Callable[[Room], _Value]) -> _Value:
        with state_lock:
            value, damaged = collect(self._room), ", ".join(self._room.archive.damaged)
        if damaged:
            warn(class_words.DAMAGED(files=damaged).read(self.language or "en"), stacklevel=3)
        return value

    @atomic
    def _change(self, change: Callable[[Room], None]) -> None:
        if self._room.closed:
            raise RuntimeError("This classroom has been closed, or its cell has run again. Use the newest one.")
        if self._room.read_only:
            raise PermissionError(class_words.READ_ONLY(folder=self._room.folder).read("en"))
        try:
            self._room.begin_lesson_if_new_day()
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
        raise RuntimeError(words.NO_SERVER.read("en"))
    from vollschaf._server.class_host import ClassHost

    language, address = language and valid_language(language), valid_address(address)
    port = None if port is None else whole_number("port", port, most=65535)
    retire_previous_run()  # The boards of this cell's last run let go of their ports.
    host = ClassHost(folder, network=bool(network), address=address, port=port, language=language)
    board = Classroom(Teacher(ViewerContext(), host.room), language)
    viewer = board._viewer
    viewer.watch(Job(lambda: None if viewer.status == "live" else host.close(), Stage.START_THREADS).request)
    host.on_close = lambda: viewer.retire(for_good=True)
    return board
