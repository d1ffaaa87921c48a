"""Lets a class in, and keeps each pupil's screen on what the room says."""

import os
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
from vollschaf._base.text import same_words
from vollschaf._classroom import Room
from vollschaf._modes.base.context import ViewerContext
from vollschaf._modes.base.mode import Mode
from vollschaf._modes.base.requests import Reply
from vollschaf._modes.classroom.invitation import PrivateInvitation
from vollschaf._modes.classroom.mode import Teacher
from vollschaf._modes.classroom.tasks import pupil_mode
from vollschaf._modes.play.mode import Play
from vollschaf._modes.pupil import words as pupil_words
from vollschaf._modes.pupil.lobby import JoinScreen, WaitingScreen
from vollschaf._server import roles, words
from vollschaf._server.addresses import network_addresses
from vollschaf._server.host import Host
from vollschaf._server.visitor import Visitor
from vollschaf._table import Refusal
from vollschaf._table.guests import Links
from vollschaf._viewer import Exit

if TYPE_CHECKING:
    from vollschaf._server.handlers import Arrival

WRONG_CODES_A_MINUTE = 10
WRONG_CODES_IN_ALL = 100

_open: dict[Path, "ClassHost"] = {}


class ClassHost(Host):
    """A folder has one host at a time. A second in this process closes the first, and one in another is refused."""

    def __init__(
        self, folder: FilePath, *, network: bool, address: str | None, port: int | None, language: str | None
    ) -> None:
        path = Path(folder).expanduser().resolve()
        if path in _open:
            _open[path].close()
        self._folder_lock = FileLock(path / ".hosting.lock", thread_local=False)
        try:
            self.room = Room(path, read_only=not self._lock_folder(path))
        except BaseException:
            self._folder_lock.release()
            raise
        super().__init__(address, self.room.records.port if port is None else port)
        self.room.records.network, self._language = network, language
        self.on_close: Callable[[], None] = lambda: None
        self._seated: dict[int, str] = {}  # The token of each pupil who has a visitor.
        self._private_token = ""
        self._screens: dict[int, dict[Hashable, Mode]] = {}
        self._layout = -1
        self._wrong_codes: deque[tuple[float, str]] = deque(maxlen=WRONG_CODES_IN_ALL)
        self._job = Job(self._follow_room, Stage.PREPARE)
        _open[path] = self
        self.room.watch(self._job.request)
        atomic(self._job.request)()

    def _lock_folder(self, path: Path) -> bool:
        """Returns False if the folder holds a class, but can't be written to."""
        try:
            path.mkdir(mode=0o700, parents=True, exist_ok=True)  # It holds names, and the tokens of all seats.
            self._folder_lock.acquire(timeout=3)
        except Timeout:
            raise RuntimeError(
                f"Another notebook or program is running the class in {path}. Stop that first."
            ) from None
        except OSError:
            if not (path / "room.json").is_file():
                raise
            return False
        return os.access(path, os.W_OK)

    def close(self) -> None:
        if _open.get(self.room.folder) is self:
            self.room.unwatch(self._job.request)
            self._job.run(wait=True)
            self.stop()
            for token in list(self.visitors):
                self.dismiss(token, "moving")
            self.room.close()
            self._folder_lock.release()
            del _open[self.room.folder]
            self.on_close()

    def admit_teacher(self) -> str:
        """Returns the token of a page for a teacher who has no notebook."""
        self._add_teacher(self.room.records.teacher_token, is_private=False)
        return self.room.records.teacher_token

    @atomic
    def _add_teacher(self, token: str, *, is_private: bool) -> None:
        mode = Teacher(self._context(roles.TEACHER), self.room, is_private=is_private)
        self.visitors[token] = Visitor(mode, largest_message=60_000)

    def _context(self, allowed: frozenset[str]) -> ViewerContext:
        return ViewerContext(allowed=allowed, language=self._language)

    # The door

    def knows(self, token: str) -> bool:
        room = self.room
        return token in self.visitors or (
            not room.read_only
            and (token in ("", room.invitation, room.records.private_token) or self._is_pupils(token))
        )

    def _is_pupils(self, token: str) -> bool:
        """Whether this is the door's token, or that of a seat now or earlier."""
        records = self.room.records
        return token.startswith(records.door_token) or any(pupil.token == token for pupil in records.pupils)

    def admit(self, arrival: "Arrival") -> Visitor | None:
        room, token = self.room, arrival.token
        room.begin_lesson_if_new_day()
        self._job.run(wait=True)  # A pupil who has just picked their name may be quicker than their screen.
        with state_lock:
            if token == room.records.private_token and token not in self.visitors and not room.read_only:
                self._add_teacher(token, is_private=True)
                self._private_token = token
            if token in self.visitors or not self.knows(token):
                return super().admit(arrival)
            if token and token == room.invitation:
                return _for_one_connection(PrivateInvitation(self._context(roles.INVITED), room))
            check = None if token else partial(self._check_code, arrival.address)
            earlier = arrival.earlier_token if token in ("", room.records.door_token) else token
            return _for_one_connection(JoinScreen(self._context(roles.NEWCOMER), room, check, earlier))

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
        self.serve(network=network and not room.read_only)
        addresses = {} if self.is_local or self.address else room.links.addresses or network_addresses()
        with state_lock:
            self.chosen_ip = room.records.ip if room.records.ip in addresses else ""
            self._seat_pupils()
            if self._private_token not in ("", room.records.private_token):
                self.dismiss(self._private_token)
                self._private_token = ""
            door = "" if room.read_only else self.link(room.records.door_token)
            if door != room.links.watching or bool(self.problem) != bool(room.links.problem):
                room.mark_changed(layout=False)
                room.links, room.records.port = Links({}, door, self.is_local, self.problem, addresses), self.port
            if network == room.records.network:
                self._layout = room.layout

    def _seat_pupils(self) -> None:
        """Gives each pupil who has taken their name a visitor, and shows them the screen that the room calls for."""
        room = self.room
        claimed = {number: pupil for number, pupil in room.pupils.items() if pupil.claimed and not room.read_only}
        for number, token in list(self._seated.items()):
            if number not in claimed or claimed[number].token != token:
                del self._seated[number]
                self.dismiss(token, "moving")  # The page connects again, and gets the list of names.
                self._note_presence(number)
        while room.reset_screens:
            self._screens.pop(room.reset_screens.pop(), None)
        for number, pupil in claimed.items():
            mode = self._screen_of(number)
            if number not in self._seated:
                self.visitors[pupil.token] = Visitor(mode, on_presence=partial(self._note_presence, number), devices=1)
                self._seated[number] = pupil.token
            viewer, label = self.visitors[pupil.token].viewer, pupil_words.NOT_ME(name=pupil.name)
            if mode is not viewer.mode or not (viewer.exit and same_words(viewer.exit.label, label)):
                mode.context.language = viewer.mode.context.language
                viewer.show(mode)
                viewer.exit = Exit(label, partial(self._give_up_name, number))

    def _give_up_name(self, number: int) -> Reply:
        self.room.seating.free(number)
        return Reply()

    def _screen_of(self, number: int) -> Mode:
        """A screen that a pause or a task has covered is as it was when it comes back."""
        room, records = self.room, self.room.records
        name, match, assignment = records.pupils[number].name, room.match_of(number), room.assignment
        screens, waiting = self._screens.get(number, {}), (name, records.paused)
        self._screens[number] = screens = {key: screens[key] for key in (match, assignment, waiting) if key in screens}
        if records.working and assignment and not records.paused:
            if assignment not in screens:
                screens[assignment] = pupil_mode(assignment, number, partial(room.note, assignment, number))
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
        room, visitor = self.room, self.visitors.get(self._seated.get(number, ""))
        room.seating.set_present(number, bool(visitor and visitor.channels))
        if match := room.match_of(number):
            table = room.tables[match]
            table.mark_changed()
            table.guests.present = frozenset(seat for seat, n in enumerate(match.pupils) if n in room.seating.present)


def _for_one_connection(mode: Mode) -> Visitor:
    visitor = Visitor(mode, on_presence=lambda: None if visitor.channels else visitor.close())
    # A page that was sent here by "That's not me" repeats that request, since it got no verdict.
    visitor.viewer.exit = Exit("", Reply, leads_to=mode)
    return visitor
