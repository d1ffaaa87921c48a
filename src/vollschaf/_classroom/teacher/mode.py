"""The teacher's board."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Literal

from vollschaf._base.roster import RosterError
from vollschaf._base.text import LANGUAGES, Words, _, ngettext, pgettext
from vollschaf._boards import controls
from vollschaf._boards.context import ViewerContext
from vollschaf._boards.games.invitation import whole_link
from vollschaf._boards.mode import Mode
from vollschaf._boards.play.new_game import FIELD_TEXTS, FULL_SIZE_FIELD
from vollschaf._boards.requests import Reply, among, between, malformed, read_upload
from vollschaf._boards.table import Refusal
from vollschaf._boards.table.guests import new_token
from vollschaf._boards.table.refusal import stale
from vollschaf._boards.views import Block, View
from vollschaf._classroom import Assignment, Room, corrections, history
from vollschaf._classroom.grades import grades
from vollschaf._classroom.records import SchoolDay
from vollschaf._classroom.seating import MAX_PUPILS
from vollschaf._classroom.teacher import dialogs
from vollschaf._classroom.teacher.answers import answers_view
from vollschaf._classroom.teacher.dialogs import ClassList, chosen_tasks, worksheet_html
from vollschaf._classroom.teacher.pages import PAGES, TABS, Screen
from vollschaf._classroom.teacher.projector import Projector
from vollschaf._engine.bots import RUNGS
from vollschaf._practice.quizzes import MAX_TASKS
from vollschaf._rules import Position, Rules
from vollschaf._rules.limits import MAX_SHEEP, MAX_TILES_EACH, TILE_SIZE
from vollschaf._rules.variants import BOX, Victory

NO_LIST = _("No names could be read from that. Give one name on each line, or a CSV file with a column called Name.")
DAMAGED = _("These files of the class are missing or damaged: {files}. They are left as they are, and left out here.")
READ_ONLY = _("Nothing can be written to {folder}, so the class is open for reading only.")

_READING = frozenset({"tab", "task", "about", "grades", "feedback", "ask_private", "private", "help", "language"})


def start_on(field: str, rules: Rules, room: Room) -> Position:
    if field == "lay":
        return Position.empty(rules=rules)
    if field == "random":
        return Position.random(seed=room.rng.getrandbits(32), rules=rules)
    start = Position.named(field, rules=rules)
    if rules.tiles != BOX.tiles:
        raise Refusal("full_size_field", FULL_SIZE_FIELD(field=FIELD_TEXTS[field]))
    return start


def _show_list(given: ClassList) -> Reply:
    try:
        roster = given.read()
    except RosterError as error:
        return Reply(dialog=dialogs.how_to_read(given, error.words))
    if not roster.people:
        raise Refusal("bad_list", NO_LIST)
    if len(roster.people) > MAX_PUPILS:
        raise Refusal("room_full", _("This class is full: it takes {limit} names.", limit=MAX_PUPILS))
    return Reply(dialog=dialogs.list_as_read(roster, is_file=given.is_file))


class Teacher(Mode):
    """It suits a projector unless `is_private` is set. Only then does it show who is stuck, or anyone's history."""

    NAME = "classroom"
    PAUSE = 0.3

    def __init__(self, context: ViewerContext, room: Room, *, is_private: bool = False) -> None:
        super().__init__(context)
        self.room = room
        self._is_private = is_private
        self._tab = "door"
        self._task = 0
        self._used_tickets: set[str] = set()
        self._preview: Assignment | None = None
        self._class_list = ClassList()  # The last one that was pasted or opened.
        self._seed = room.rng.getrandbits(32)  # The same choice gives the same tasks until they have been sent.
        if room.read_only:
            context.allowed = _READING
            self._tab = "standings"
        elif is_private:
            self.state_changed()

    @property
    def source(self) -> Room:
        return self.room

    @property
    def shows_secrets(self) -> bool:
        return True

    def state_key(self) -> tuple[int, int, str]:
        return self.room.records.rounds, self.room.today.assignment, self.room.today.day

    def state_changed(self) -> None:
        """Turns to the tab of whatever has just been started."""
        today = self.room.today
        self._tab = "progress" if today.working else "games" if today.round else "door"
        self._task = 0
        self._preview = None
        self._seed = self.room.rng.getrandbits(32)

    def handle(self, fields: Mapping[str, object], *, is_current: bool) -> Reply:
        """A button that starts something has a ticket, so that a double tap starts it once."""
        self.room.note_activity()
        ticket = str(fields.get("ticket", ""))[:40]
        if ticket in self._used_tickets:
            return Reply()
        reply = super().handle(fields, is_current=is_current)
        if ticket:
            self._used_tickets.add(ticket)
        return reply

    def alerts(self) -> list[Words]:
        room = self.room
        damaged = DAMAGED(files=", ".join(room.archive.damaged)) if room.archive.damaged else ""
        read_only = READ_ONLY(folder=room.folder.name) if room.read_only else ""
        return [*super().alerts(), room.links.problem, damaged, read_only]

    def saving_problems(self) -> list[Words]:
        unsaved = (table.saver.problem for table in self.room.tables.values())
        return [self.room.saver.problem, next(filter(None, unsaved), "")]

    def traits(self) -> dict[str, Any]:
        room, today = self.room, self.room.today
        return super().traits() | {
            "code": today.code,
            "paused": today.paused,
            "door_open": today.door_open,
            "hints": room.records.hints,
            "undo": room.records.undo,
            "link": whole_link(room.door_link, self.context.site) or None,
            "pupils": tuple(pupil.name for pupil in room.pupils.values()),
        }

    def _begin_change(self) -> SchoolDay:
        if self.room.read_only:
            raise PermissionError(READ_ONLY(folder=self.room.folder).read("en"))
        self.room.note_activity()
        self.room.mark_changed()
        return self.room.today

    def set_paused(self, on: bool) -> None:
        self._begin_change().paused = bool(on)

    def set_door_open(self, on: bool) -> None:
        self._begin_change().door_open = bool(on)

    def set_hints(self, on: bool) -> None:
        self._begin_change()
        self.room.allow(hints=bool(on), undo=self.room.records.undo)

    def set_undo(self, on: bool) -> None:
        self._begin_change()
        self.room.allow(hints=self.room.records.hints, undo=bool(on))

    def on_toggle(self, name: Literal["paused", "door_open", "hints", "undo"], on: bool) -> None:
        getattr(self, f"set_{name}")(on)

    def on_network(self) -> None:
        self._begin_change()
        self.room.records.network = True

    def on_address(self, value: str) -> None:
        self._begin_change()
        self.room.records.ip = among(value, self.room.links.addresses)

    def on_ask_private(self) -> Reply:
        """Each invitation shuts out the device that took the last one, in case that was a pupil's."""
        if not self.room.read_only:
            today = self._begin_change()
            today.private_token = new_token()
            today.invitation = new_token()
        return Reply(dialog=dialogs.private_view(self.room, self.context.site))

    def on_private(self) -> Reply:
        return Reply(dialog=dialogs.private_details(self.room))

    def on_tab(self, name: str) -> None:
        self._tab = among(name, PAGES)
        self._preview = None

    def on_task(self, value: int) -> None:
        self._task = between(value, 0, MAX_TASKS)

    def on_probe(self) -> None:
        """A tap on the heat map does nothing."""

    def on_ask_pairs(self) -> Reply:
        if not self.room.pupils:
            raise Refusal("nobody", _("Nobody has joined yet."))
        return Reply(dialog=dialogs.pairing(self.room))

    def on_pair(
        self,
        by_hand: bool,
        how: Literal["random", "swiss"],
        players: list[str | None],
        field: str,
        tiles: int,
        sheep: int | None,
        victory: Victory,
        rung: int,
    ) -> None:
        if len(players) != 2:
            raise malformed("players")
        tiles = between(tiles, 1, MAX_TILES_EACH)
        rules = Rules(TILE_SIZE * tiles if sheep is None else between(sheep, 1, MAX_SHEEP), tiles, victory)
        start = start_on(among(field, dialogs.FIELDS), rules, self.room)
        pairs = [(players[0], players[1])] if by_hand else history.pairs(self.room, swiss=how == "swiss")
        rung = between(rung, RUNGS[0], RUNGS[-1])
        self.room.start(pairs, start, rung=rung, new_round=not by_hand, everyone=not by_hand)
        self._tab = "games"

    def on_ask_end(self) -> Reply:
        if not dialogs.unfinished_games(self.room):
            self.on_end_games(count=False)
            return Reply()
        return Reply(dialog=dialogs.ending(self.room))

    def on_end_games(self, count: bool) -> None:
        self.room.end_games(count=count)
        self._tab = "standings"

    def on_project(self, number: int) -> Reply:
        matches = self.room.matches
        if not 0 <= number < len(matches) or matches[number] not in self.room.tables:
            raise stale()
        return Reply(switch=Projector(self, self.room, self.room.tables[matches[number]]))

    # Tasks

    def on_ask_task(self) -> Reply:
        return Reply(dialog=dialogs.sending())

    def on_ask_lesson(self) -> Reply:
        return Reply(dialog=dialogs.lessons())

    def on_assign(
        self,
        use: Literal["send", "preview", "print"],
        subjects: list[str],
        count: int | None,
        position: str | None,
        language: str,
    ) -> Reply:
        draft = chosen_tasks(subjects, count, position, self._seed + (use == "print"))
        if use == "print":
            return Reply(download=("worksheet.html", partial(worksheet_html, draft, self._language(language))))
        self._preview = draft
        self._task = 0
        if use == "send":
            self.on_send_preview()
        return Reply()

    def on_send_preview(self) -> None:
        if draft := self._preview:
            self._preview = None
            self.room.assign(draft.kind, draft.tasks, draft.lesson)

    def on_reveal_answer(self, task: int) -> None:
        if shown := self._preview or self.room.assignment:
            if not self._preview:
                self.room.mark_changed(layout=False)
                self.room.archive.edit(shown)
            shown.revealed ^= {between(task, 0, len(shown.tasks) - 1)}

    def on_end_task(self) -> None:
        self._begin_change().working = False

    # Pupils

    def on_ask_list(self) -> Reply:
        return Reply(dialog=dialogs.class_list())

    def on_read_list(self, names: str) -> Reply:
        self._class_list = ClassList(names)
        return _show_list(self._class_list)

    def on_open(self, data: str) -> Reply:
        self._class_list = ClassList(read_upload(data))
        return _show_list(self._class_list)

    def on_ask_columns(self) -> Reply:
        return Reply(dialog=dialogs.how_to_read(self._class_list))

    def on_read_columns(self, first: int | None, last: int | None, encoding: str | None) -> Reply:
        given = {"first": first, "last": None if last == first else last}
        columns = {role: between(each, 1, dialogs.MAX_COLUMN) for role, each in given.items() if each is not None}
        self._class_list = ClassList(self._class_list.content, columns, among(encoding or "", dialogs.ENCODINGS))
        return _show_list(self._class_list)

    def on_enrol(self, lines: str) -> Reply:
        before = len(self.room.pupils)
        self.room.seating.enrol(line for line in lines.splitlines() if line.strip())
        return Reply(ngettext("{count} name was added.", "{count} names were added.", len(self.room.pupils) - before))

    def on_about(self, pupil: str, private: bool | None) -> Reply:
        return Reply(dialog=dialogs.about(self.room, pupil, is_private=self._is_private or bool(private)))

    def on_rename(self, pupil: str, name: str) -> None:
        self.room.seating.rename(pupil, name)

    def on_remove(self, pupil: str) -> None:
        self.room.seating.remove(pupil)

    def on_dismiss_claim(self, pupil: str) -> None:
        self.room.mark_changed(layout=False)
        self.room.seating.disputed.discard(pupil)

    # Corrections

    def on_ask_corrections(self) -> Reply:
        return Reply(dialog=dialogs.putting_right(self.room))

    def on_entries(self, pupil: str) -> Reply:
        return Reply(dialog=dialogs.entries(self.room, pupil))

    def on_move_entry(self, entry: str, to: str) -> Reply:
        corrections.move(self.room, entry, to)
        return Reply(_("The work has been moved. You can undo that under “Corrections”."))

    def on_merge(self, pupil: str, into: str) -> None:
        corrections.merge(self.room, pupil, into)

    def on_let_back_in(self, pupil: str, really: str | None) -> None:
        corrections.free_name(self.room, pupil, really)

    def on_drop_task(self, number: int) -> Reply:
        """The dialog closes, or the second half of a double tap would drop the next task in it too."""
        corrections.drop(self.room, number)
        return Reply(_("The task no longer counts. You can undo that under “Corrections”."))

    def on_reopen_task(self, number: int) -> None:
        corrections.reopen(self.room, number)

    def on_undo_correction(self, key: str) -> Reply:
        corrections.undo(self.room, key)
        return Reply(_("The correction has been undone."))

    # Grades

    def _language(self, of_the_page: str) -> str:
        return self.context.language or among(of_the_page, LANGUAGES)

    def on_grades(self, language: str) -> Reply:
        text = grades(self.room, self._language(language)).to_csv()
        return Reply(download=("grades.csv", lambda: "\ufeff" + text))  # Excel needs that mark for UTF-8.

    def on_feedback(self, pupil: str, language: str) -> Reply:
        name = self.room.pupil(pupil).name
        page = grades(self.room, self._language(language)).feedback(name)
        return Reply(download=(f"{name}.html", lambda: page))

    # The view

    def view(self) -> View:
        if self._preview:
            view = answers_view(self._preview, self._task)
            view.news = _("This is a preview. Nothing has been sent.")
            view.actions = [
                controls.button(_("Send these tasks"), "send_preview", look="primary"),
                controls.button(_("Back to the class"), "tab", {"name": self._tab}, icon="undo"),
            ]
            return view
        view = PAGES[self._tab](self.room, Screen(self.context.site, self._task, self._is_private))
        self.with_marks(view.scene)
        if task := self.room.assignment:
            view.edition = f"{task.number} {len(task.work)} {sum(len(work.tries) for work in task.work)}"
        view.news = _("All screens are paused.") if self.room.today.paused else ""
        view.actions = [
            controls.button(label, "tab", {"name": tab}, pressed=tab == self._tab) for tab, label in TABS.items()
        ]
        view.panel = [*view.panel, *self._controls(), *([] if view.panel else self._pupils())]
        private = controls.button(_("Private view"), "ask_private", icon="look", look="tool")
        view.tools = [
            controls.button(_("Class list"), "ask_list", icon="plus", look="tool"),
            controls.button(_("Grades"), "grades", icon="save", look="tool"),
            controls.button(_("Corrections"), "ask_corrections", icon="undo", look="tool"),
            *([] if self._is_private else [private]),
            self.help_tool(),
        ]
        return view

    def _controls(self) -> list[Block]:
        today, records = self.room.today, self.room.records
        starts = [(_("Lessons"), "ask_lesson"), (_("Send a task"), "ask_task"), (_("Pair"), "ask_pairs")]
        ends = [(_("End the task"), "end_task")] if today.working else []
        if today.round:
            ends.append((_("End all games"), "ask_end"))
        return [
            controls.row(*(controls.button(*start, look="primary") for start in starts)),
            controls.row(
                self._toggle(_("Pause all"), "paused", today.paused), *(controls.button(*end) for end in ends)
            ),
            controls.folded(
                _("Settings"),
                controls.row(
                    self._toggle(_("Door open"), "door_open", today.door_open),
                    self._toggle(_("Hints"), "hints", records.hints),
                    self._toggle(pgettext("in a class", "Undo"), "undo", records.undo),
                ),
            ),
        ]

    def _toggle(self, label: Words, name: str, on: bool) -> Block:
        return controls.button(
            label,
            "toggle",
            {"name": name, "on": not on},
            icon="pause" if name == "paused" else "check" if on else "cross",
            pressed=on,
        )

    def _pupils(self) -> list[Block]:
        """Those who are here come first, and those who are away are links."""
        pupils, seating = self.room.pupils, self.room.seating
        blocks: list[Block] = []
        for key in filter(seating.disputed.__contains__, pupils):
            label = _("A second child says they are {name}", name=pupils[key].name)
            dismiss = controls.button(_("Dismiss"), "dismiss_claim", {"pupil": key}, look="link")
            blocks.append(controls.row(controls.button(label, "about", {"pupil": key}, icon="hint"), dismiss))
        here = [key for key in pupils if key in seating.present]
        blocks.append(controls.text(_("{here} of {count} here", here=len(here), count=len(pupils)), "heading"))
        blocks.append(controls.row(*(controls.button(pupils[key].name, "about", {"pupil": key}) for key in here)))
        away = [
            controls.button(pupil.name, "about", {"pupil": key}, look="link")
            for key, pupil in pupils.items()
            if key not in seating.present
        ]
        return [*blocks, controls.text(_("Not here:"), "quiet"), controls.row(*away)] if away else blocks
