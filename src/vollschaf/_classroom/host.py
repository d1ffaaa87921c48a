"""Lets a class in, and keeps each pupil's screen on what the room says."""

import os
from collections import deque
from collections.abc import Hashable
from functools import partial
from hmac import compare_digest
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from vollschaf._base.changes import Job, Stage, atomic, state_lock
from vollschaf._base.files import FilePath
from vollschaf._base.text import _, same_words
from vollschaf._boards import controls
from vollschaf._boards.context import ViewerContext
from vollschaf._boards.mode import Mode
from vollschaf._boards.open_pages import preferred_language
from vollschaf._boards.requests import Reply
from vollschaf._boards.server.addresses import network_addresses
from vollschaf._boards.server.host import Host, StoppingJob, own_language
from vollschaf._boards.server.visitor import INVITED, NEWCOMER, PUPIL, TEACHER, Visitor
from vollschaf._boards.table import Refusal
from vollschaf._boards.table.guests import Links
from vollschaf._boards.viewer import Exit, Viewer
from vollschaf._boards.views import View
from vollschaf._classroom import Match, Room
from vollschaf._classroom.lobby import JoinScreen, WaitingScreen
from vollschaf._classroom.pupil_screens import PupilGame, assignment_screen
from vollschaf._classroom.teacher.mode import Teacher
from vollschaf._grid.scene import Scene

if TYPE_CHECKING:
    from vollschaf._boards.server.handlers import Arrival


class PrivateInvitation(Mode):
    NAME = "private_invitation"

    def __init__(self, context: ViewerContext, room: Room) -> None:
        super().__init__(context)
        self._room, self._token = room, room.today.invitation

    def state_key(self) -> None:
        return None

    def on_take_private(self) -> Reply:
        if self._token != self._room.today.invitation:
            raise Refusal(
                "used", _("Another device has used this code. Press “Private view” on the board again to shut it out.")
            )
        self._room.today.invitation = ""
        return Reply(goto=self._room.today.private_token)

    def view(self) -> View:
        take = controls.button(_("Use this device for the private view"), "take_private", look="primary")
        return View(Scene(), _("Private view"), stage=[controls.row(take)])


WRONG_CODES_A_MINUTE = 10
WRONG_CODES_IN_ALL = 100
LARGEST_FROM_TEACHER = 1_400_000  # A class list of 1 MB, as base 64.
CLOCK_SECONDS = 10

_open: dict[Path, "ClassHost"] = {}


def close_class(folder: FilePath) -> None:
    """Closes the class in this folder, if this process has it open."""
    if host := _open.get(Path(folder).expanduser().resolve()):
        host.close()


class ClassHost(Host):
    """A folder has one host at a time. A second in this process closes the first, and one in another is refused."""

    def __init__(
        self, folder: FilePath, *, network: bool, address: str | None, port: int | None, language: str | None
    ) -> None:
        path = Path(folder).expanduser().resolve()
        close_class(path)
        super().__init__(address)
        self._folder_lock = FileLock(path / ".hosting.lock", thread_local=False)
        self._language = language
        self._teachers: list[Viewer] = []
        self._board: Viewer | None = None
        self._seated: dict[str, str] = {}  # The token of each pupil who has a visitor.
        self._private_token = ""
        self._screens: dict[str, dict[Hashable, Mode]] = {}
        self._layout = -1
        self._wrong_codes: deque[tuple[float, str]] = deque(maxlen=WRONG_CODES_IN_ALL)
        self._job = Job(self._follow_room, Stage.PREPARE)
        self._is_closing = False  # Another thread may run `_job` late, and must not start the server again.
        self._close_job = StoppingJob(self._close_if_ended, Stage.START_THREADS)
        self._clock_job = Job(self._follow_clock, Stage.PREPARE)
        try:
            self.room = Room(path, read_only=not self._lock_folder(path))
            _open[path] = self  # From here on, `close_class` releases the lock.
        except BaseException:
            self._folder_lock.release()
            raise
        self.port = self.room.records.port if port is None else port
        self.room.records.network = network
        self._clock_job.request_in(CLOCK_SECONDS)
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
        self._is_closing = True
        self._close_job.request()
        self._close_job.run()

    def _close_if_ended(self) -> None:
        if self._board and self._board.status != "live":
            self._is_closing = True
        if self._is_closing and _open.get(self.room.folder) is self:
            self.room.unwatch(self._job.request)
            self._job.run(wait=True)
            self.stop()
            for token in list(self.visitors):
                self.dismiss(token, "moving")
            self.room.close()
            self._folder_lock.release()
            del _open[self.room.folder]
            if self._board:
                self._board.retire(for_good=True)

    def admit_board(self, viewer: Viewer) -> None:
        """The class stays open for as long as this board in the teacher's notebook is live."""
        self._board = viewer
        self._teachers.append(viewer)
        viewer.watch(self._close_job.request)

    @atomic
    def admit_teacher(self) -> str:
        """Returns the token of a page for a teacher who has no notebook."""
        token = self.room.records.teacher_token
        self._add_teacher(token, is_private=False)
        self._teachers.append(self.visitors[token].viewer)
        return token

    def _add_teacher(self, token: str, *, is_private: bool) -> None:
        mode = Teacher(self._context(TEACHER), self.room, is_private=is_private)
        self.visitors[token] = Visitor(mode, before_request=self._note_activity)

    def _note_activity(self) -> None:
        """If the day is over, its seats and its private view are gone before the request can reach them."""
        self.room.note_activity()
        self._job.run(wait=True)

    def _follow_clock(self) -> None:
        """The day ends, and a pupil's patience with an absent partner, even if nobody does anything."""
        if self.room.closed:
            return
        self._clock_job.request_in(CLOCK_SECONDS)
        with state_lock:
            for match in self.room.matches:
                table = self.room.tables.get(match)
                if table and match.points is None and table.seats.guests - table.guests.present:
                    table.mark_changed()

    @property
    def _class_language(self) -> str | None:
        read = (language for viewer in self._teachers for language in viewer.pages.copy().values())
        chosen = (viewer.mode.context.language for viewer in self._teachers)
        return self._language or next(filter(None, chosen), None) or next(read, None)

    def language_for(self, tags: list[str]) -> str:
        """A tablet that is set to a language which we don't have gets the teacher's."""
        return self._language or own_language(tags) or self._class_language or preferred_language(tags)

    def largest_message(self, token: str) -> int:
        records = self.room.records
        is_teachers = token in (records.teacher_token, records.last_day.private_token)
        return LARGEST_FROM_TEACHER if is_teachers else super().largest_message(token)

    def _context(self, allowed: frozenset[str]) -> ViewerContext:
        return ViewerContext(allowed=allowed, language=self._language)

    # The door

    def knows(self, token: str) -> bool:
        records = self.room.records
        day = records.last_day
        is_open = token in ("", day.invitation, day.private_token) or token.startswith(records.door_token)
        return token in self.visitors or (is_open and not self.room.read_only)

    def admit(self, arrival: "Arrival") -> Visitor | None:
        room, token = self.room, arrival.token
        today = room.today
        self._job.run(wait=True)  # A pupil who has just picked their name may be quicker than their screen.
        with state_lock:
            if token == today.private_token and token not in self.visitors and not room.read_only:
                self._add_teacher(token, is_private=True)
                self._private_token = token
            if token in self.visitors or not self.knows(token):
                visitor = super().admit(arrival)
            elif token and token == today.invitation:
                visitor = _for_one_connection(PrivateInvitation(self._context(INVITED), room))
            else:
                visitor = _for_one_connection(self._join_screen(arrival))
            if visitor and not own_language(arrival.languages):
                context = visitor.viewer.mode.context
                context.language = context.language or self._class_language
            return visitor

    def _join_screen(self, arrival: "Arrival") -> JoinScreen:
        """A link from an earlier day asks for today's code, unless the tablet has had a seat."""
        room, token = self.room, arrival.token
        earlier = token if room.seating.was_a_seat(token) else arrival.earlier_token
        is_known = bool(token) and room.seating.was_a_seat(earlier)
        check = None if is_known else partial(self._check_code, arrival.address)
        is_todays = compare_digest(token.encode(errors="replace"), (room.records.door_token + room.door_key).encode())
        return JoinScreen(self._context(NEWCOMER), room, check, earlier, has_todays_link=is_todays)

    def _check_code(self, address: str, typed: str) -> None:
        recent = [source for when, source in self._wrong_codes if when > monotonic() - 60]
        if len(recent) >= WRONG_CODES_IN_ALL or recent.count(address) >= WRONG_CODES_A_MINUTE:
            raise Refusal("too_many_tries", _("Too many wrong codes. Wait a minute, or scan the QR code."))
        if not compare_digest("".join(typed.split()).encode(errors="replace"), self.room.today.code.encode()):
            self._wrong_codes.append((monotonic(), address))
            raise Refusal("wrong_code", _("That is not the class code. Look at the big screen."))

    # The screens

    def _follow_room(self) -> None:
        room = self.room
        if self._is_closing or self._layout == room.layout:
            return
        network = room.records.network
        self.serve(network=network and not room.read_only)
        addresses = {} if self.is_local or self.address else room.links.addresses or network_addresses()
        with state_lock:
            self.chosen_ip = room.records.ip if room.records.ip in addresses else ""
            self._seat_pupils()
            if self._private_token not in ("", room.today.private_token):
                self.dismiss(self._private_token)
                self._private_token = ""
            door = "" if room.read_only else self.link(room.records.door_token)
            if door != room.links.watching or bool(self.problem) != bool(room.links.problem):
                room.mark_changed(layout=False)
                room.links = Links({}, door, self.is_local, self.problem, addresses)
                room.records.port = self.port
            if network == room.records.network:
                self._layout = room.layout

    def _seat_pupils(self) -> None:
        """Gives each pupil who has taken their name a visitor, and shows them the screen that the room calls for."""
        room = self.room
        seats = {} if room.read_only else room.today.seats
        for pupil, token in list(self._seated.items()):
            if seats.get(pupil) != token:
                del self._seated[pupil]
                self._screens.pop(pupil, None)
                self.dismiss(token, "moving")  # The page connects again, and gets the list of names.
                self._note_presence(pupil)
        while room.reset_screens:
            self._screens.pop(room.reset_screens.pop(), None)
        for pupil, token in list(seats.items()):
            mode = self._screen_of(pupil)
            if pupil not in self._seated:
                on_presence = partial(self._note_presence, pupil)
                self.visitors[token] = Visitor(
                    mode, on_presence=on_presence, before_request=self._note_activity, devices=1
                )
                self._seated[pupil] = token
            viewer = self.visitors[token].viewer
            label = _("{name}? That's not me", name=room.records.pupils[pupil].name)
            if mode is not viewer.mode or not (viewer.exit and same_words(viewer.exit.label, label)):
                mode.context.language = viewer.mode.context.language
                viewer.show(mode)
                viewer.exit = Exit(label, partial(self._give_up_name, pupil))
        for match in room.matches:
            self._show_presence(match)

    def _give_up_name(self, pupil: str) -> Reply:
        self.room.seating.give_up(pupil)
        return Reply()

    def _screen_of(self, pupil: str) -> Mode:
        """A screen that a pause or a task has covered is as it was when it comes back."""
        room, today = self.room, self.room.today
        name, match, assignment = room.records.pupils[pupil].name, room.match_of(pupil), room.open_assignment
        waiting, earlier = (name, today.paused), self._screens.get(pupil, {})
        screens: dict[Hashable, Mode] = {
            key: mode for key, mode in earlier.items() if key in (match, assignment, waiting)
        }
        self._screens[pupil] = screens
        if today.paused or not (match or assignment):
            mode = screens.setdefault(waiting, WaitingScreen(ViewerContext(), name, paused=today.paused))
        elif assignment and not (match and pupil in today.at_game):
            mode = screens[assignment] = screens.get(assignment) or assignment_screen(room, assignment, pupil)
        else:
            assert match is not None
            mode = screens[match] = screens.get(match) or PupilGame(room, match, pupil)
        mode.context.allowed = PUPIL if room.records.hints else PUPIL - {"hint"}
        mode.context.language = mode.context.language or self._language
        return mode

    def _note_presence(self, pupil: str) -> None:
        visitor = self.visitors.get(self._seated.get(pupil, ""))
        self.room.seating.set_present(pupil, bool(visitor and visitor.channels))
        if match := self.room.match_of(pupil):
            self._show_presence(match)

    def _show_presence(self, match: Match) -> None:
        table, here = self.room.tables.get(match), self.room.seating.present
        present = frozenset(seat for seat, pupil in enumerate(match.pupils) if pupil in here)
        if table and present != table.guests.present:
            table.mark_changed()
            table.guests.present = present


def _for_one_connection(mode: Mode) -> Visitor:
    visitor = Visitor(mode, on_presence=lambda: None if visitor.channels else visitor.close())
    # A page that was sent here by "That's not me" repeats that request, since it got no verdict.
    visitor.viewer.exit = Exit("", Reply, leads_to=mode)
    return visitor
