"""Lets a class in, and keeps each pupil's screen on what the room says."""

from collections import deque
from collections.abc import Callable, Hashable
from functools import partial
from hmac import compare_digest
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from vollschaf._base.changes import Job, Stage, atomic, state_lock
from vollschaf._base.files import FilePath
from vollschaf._classroom import Room
from vollschaf._modes.base.context import ViewerContext
from vollschaf._modes.base.mode import Mode
from vollschaf._modes.classroom.mode import Teacher
from vollschaf._modes.classroom.tasks import KINDS
from vollschaf._modes.play.mode import Play
from vollschaf._modes.pupil.lobby import JoinScreen, WaitingScreen
from vollschaf._server import roles, words
from vollschaf._server.host import Host
from vollschaf._server.visitor import Visitor
from vollschaf._table import Refusal
from vollschaf._table.guests import Links

if TYPE_CHECKING:
    from vollschaf._server.handlers import Arrival

WRONG_CODES_A_MINUTE = 10
WRONG_CODES_IN_ALL = 100

_open: dict[Path, "ClassHost"] = {}


class ClassHost(Host):
    """One to a folder: a second in this process closes the first, and one in another process is refused."""

    def __init__(
        self, folder: FilePath, *, network: bool, address: str | None, port: int | None, language: str | None
    ) -> None:
        path = Path(folder).expanduser().resolve()
        if path in _open:
            _open[path].close()
        path.mkdir(mode=0o700, parents=True, exist_ok=True)  # It holds names, and the tokens of all seats.
        self._claim = FileLock(path / ".hosting.lock", thread_local=False)
        try:
            self._claim.acquire(timeout=3)
            self.room = Room(path)
        except Timeout:
            raise RuntimeError(
                f"Another notebook or program is running the class in {path}. Stop that first."
            ) from None
        except BaseException:
            self._claim.release()
            raise
        super().__init__(address, self.room.records.port if port is None else port)
        self.room.records.network, self._language = network, language
        self.on_close: Callable[[], None] = lambda: None
        self._tokens: dict[int, str] = {}
        self._screens: dict[int, dict[Hashable, Mode]] = {}
        self._layout = -1
        self._wrong_codes: deque[tuple[float, str]] = deque(maxlen=WRONG_CODES_IN_ALL)
        self._job = Job(self._follow_room, Stage.PREPARE)
        _open[path] = self
        self.room.watch(self._job.request)
        atomic(self._job.request)()

    def close(self) -> None:
        if _open.get(self.room.folder) is self:
            self.room.unwatch(self._job.request)
            self._job.run(wait=True)
            self.stop()
            for token in list(self.visitors):
                self.dismiss(token, "moving")
            self.room.close()
            self._claim.release()
            del _open[self.room.folder]
            self.on_close()

    def admit_teacher(self) -> str:
        """The token of a page for a teacher with no notebook."""
        token = self.room.records.teacher_token
        mode = Teacher(ViewerContext(allowed=roles.TEACHER, language=self._language), self.room)
        self.visitors[token] = Visitor(mode, largest_message=60_000)
        return token

    # The door

    def knows(self, token: str) -> bool:
        pupils = (pupil.token for pupil in self.room.pupils.values())  # A new pupil may be quicker than their screen.
        return token in ("", self.room.records.door_token, *pupils) or super().knows(token)

    def admit(self, arrival: "Arrival") -> Visitor | None:
        if arrival.token not in ("", self.room.records.door_token):
            self._job.run(wait=True)
            return super().admit(arrival)
        check = None if arrival.token else partial(self._check_code, arrival.address)
        return Visitor(
            JoinScreen(
                ViewerContext(allowed=roles.NEWCOMER, language=self._language), self.room, check, arrival.earlier_token
            )
        )

    def _check_code(self, address: str, typed: str) -> None:
        recent = [source for when, source in self._wrong_codes if when > monotonic() - 60]
        if len(recent) >= WRONG_CODES_IN_ALL or recent.count(address) >= WRONG_CODES_A_MINUTE:
            raise Refusal("too_many_tries", words.TOO_MANY_TRIES)
        if not compare_digest("".join(typed.split()).encode(errors="replace"), self.room.records.code.encode()):
            self._wrong_codes.append((monotonic(), address))
            raise Refusal("wrong_code", words.WRONG_CODE)

    # The screens

    def _follow_room(self) -> None:
        room = self.room
        if self._layout == room.layout:
            return
        network = room.records.network
        self.serve(network=network)
        with state_lock:
            pupils = room.pupils
            for number, token in list(self._tokens.items()):
                if number not in pupils or pupils[number].token != token:
                    del self._tokens[number]
                    self.dismiss(token)
            for number, pupil in pupils.items():
                mode = self._screen_of(number)
                if number not in self._tokens:
                    self.visitors[pupil.token] = Visitor(mode, on_presence=partial(self._note_presence, number))
                    self._tokens[number] = pupil.token
                    self._note_presence(number)
                elif mode is not (viewer := self.visitors[self._tokens[number]].viewer).mode:
                    mode.context.language = viewer.mode.context.language
                    viewer.show(mode)
            links = Links({}, self.link(room.records.door_token), self.is_local, self.problem)
            if links.watching != room.links.watching or bool(links.problem) != bool(room.links.problem):
                room.mark_changed(layout=False)
                room.links, room.records.port = links, self.port
            if network == room.records.network:
                self._layout = room.layout

    def _screen_of(self, number: int) -> Mode:
        """A screen that a pause or a task has covered is as it was when it comes back."""
        room, records = self.room, self.room.records
        name, match, assignment = records.pupils[number].name, room.match_of(number), room.assignment
        screens, waiting = self._screens.get(number, {}), (name, records.paused)
        self._screens[number] = screens = {key: screens[key] for key in (match, assignment, waiting) if key in screens}
        if records.working and assignment and not records.paused:
            if assignment not in screens:
                kind, tries = KINDS[assignment.kind], assignment.tries.get(number, ())
                tasks = list(map(kind.read, assignment.tasks))
                screens[assignment] = kind.mode(tasks, tries, partial(room.note, assignment, number))
            mode = screens[assignment]
        elif match and not records.paused:
            if match not in screens:
                screens[match] = Play(ViewerContext(room.tables[match], frozenset({match.pupils.index(number)})))
                self._note_presence(number)
            mode = screens[match]
        else:
            mode = screens.setdefault(waiting, WaitingScreen(ViewerContext(), name, paused=records.paused))
        mode.context.allowed = roles.PUPIL if records.hints else roles.PUPIL - {"hint"}
        mode.context.language = mode.context.language or self._language
        return mode

    def _note_presence(self, number: int) -> None:
        room = self.room
        room.mark_changed(layout=False)
        visitor = self.visitors.get(self._tokens.get(number, ""))
        room.present = room.present | {number} if visitor and visitor.channels else room.present - {number}
        if match := room.match_of(number):
            table = room.tables[match]
            table.mark_changed()
            table.guests.present = frozenset(seat for seat, n in enumerate(match.pupils) if n in room.present)
