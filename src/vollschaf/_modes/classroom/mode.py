"""The teacher's board."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Literal

from vollschaf._base.roster import roster_from_bytes
from vollschaf._base.text import LANGUAGES, Words
from vollschaf._bots import RUNGS
from vollschaf._classroom import Assignment, Room, history
from vollschaf._classroom import words as class_words
from vollschaf._classroom.grades import grades
from vollschaf._classroom.records import Records
from vollschaf._modes.base import controls
from vollschaf._modes.base.context import ViewerContext
from vollschaf._modes.base.mode import Mode
from vollschaf._modes.base.requests import Reply, among, between, malformed, read_upload
from vollschaf._modes.base.views import Block, View
from vollschaf._modes.classroom import dialogs, words
from vollschaf._modes.classroom.answers import answers_view
from vollschaf._modes.classroom.choosing import chosen_tasks, worksheet_html
from vollschaf._modes.classroom.pages import PAGES, Screen
from vollschaf._modes.classroom.projector import Projector
from vollschaf._modes.games.invitation import whole_link
from vollschaf._modes.play import words as play_words
from vollschaf._quizzes import MAX_TASKS
from vollschaf._rules import Position, Rules
from vollschaf._rules.limits import MAX_SHEEP, MAX_TILES_EACH, TILE_SIZE
from vollschaf._rules.variants import BOX, Victory
from vollschaf._table import Refusal
from vollschaf._table import words as table_words
from vollschaf._table.guests import new_token

_READING = frozenset({"tab", "task", "about", "grades", "feedback", "ask_private", "private", "help", "language"})


def start_on(field: str, rules: Rules, room: Room) -> Position:
    if field == "lay":
        return Position.empty(rules=rules)
    if field == "random":
        return Position.random(seed=room.rng.getrandbits(32), rules=rules)
    start = Position.named(field, rules=rules)
    if rules.tiles != BOX.tiles:
        raise Refusal("full_size_field", play_words.FULL_SIZE_FIELD(field=play_words.FIELDS[field]))
    return start


class Teacher(Mode):
    """It suits a projector unless `is_private` is set. Only then does it show who is stuck, or anyone's history."""

    NAME = "classroom"
    PAUSE = 0.3

    def __init__(self, context: ViewerContext, room: Room, *, is_private: bool = False) -> None:
        super().__init__(context)
        self.room, self._is_private = room, is_private
        self._tab, self._task = "door", 0
        self._preview: Assignment | None = None
        self._seed = room.rng.getrandbits(32)  # The same choice gives the same tasks until they have been sent.
        if room.read_only:
            context.allowed, self._tab = _READING, "standings"
        elif is_private:
            self.state_changed()

    @property
    def source(self) -> Room:
        return self.room

    def state_key(self) -> tuple[int, int, str]:
        return self.room.records.rounds, self.room.records.assignments, self.room.records.day

    def state_changed(self) -> None:
        """Turns to the tab of whatever has just been started."""
        records = self.room.records
        self._tab = "progress" if records.working else "games" if records.playing else "door"
        self._task, self._preview, self._seed = 0, None, self.room.rng.getrandbits(32)

    def handle(self, fields: Mapping[str, object], *, is_current: bool) -> Reply:
        self.room.begin_lesson_if_new_day()
        return super().handle(fields, is_current=is_current)

    def alerts(self) -> list[Words]:
        room = self.room
        damaged = class_words.DAMAGED(files=", ".join(room.archive.damaged)) if room.archive.damaged else ""
        read_only = class_words.READ_ONLY(folder=room.folder.name) if room.read_only else ""
        return [*super().alerts(), room.links.problem, damaged, read_only]

    def saving_problems(self) -> list[Words]:
        unsaved = (table.saving.problem for table in self.room.tables.values() if table.saving)
        return [self.room.problem, next(filter(None, unsaved), "")]

    def traits(self) -> dict[str, Any]:
        records = self.room.records
        return (
            super().traits()
            | {name: getattr(records, name) for name in ("code", "paused", "door_open", "hints", "undo")}
            | {"link": whole_link(self.room.links.watching, self.context.site) or None}
            | {"pupils": tuple(pupil.name for pupil in self.room.pupils.values())}
        )

    def _records_to_change(self) -> Records:
        if self.room.read_only:
            raise PermissionError(class_words.READ_ONLY(folder=self.room.folder).read("en"))
        self.room.begin_lesson_if_new_day()
        self.room.mark_changed()
        return self.room.records

    def set_paused(self, on: bool) -> None:
        self._records_to_change().paused = bool(on)

    def set_door_open(self, on: bool) -> None:
        self._records_to_change().door_open = bool(on)

    def set_hints(self, on: bool) -> None:
        self.room.allow(hints=bool(on), undo=self._records_to_change().undo)

    def set_undo(self, on: bool) -> None:
        self.room.allow(hints=self._records_to_change().hints, undo=bool(on))

    def on_toggle(self, name: Literal["paused", "door_open", "hints", "undo"], on: bool) -> None:
        getattr(self, f"set_{name}")(on)

    def on_network(self) -> None:
        self._records_to_change().network = True

    def on_address(self, value: str) -> None:
        self._records_to_change().ip = among(value, self.room.links.addresses)

    def on_ask_private(self) -> Reply:
        """Each invitation shuts out the device that took the last one, in case that was a pupil's."""
        if not self.room.read_only:
            self._records_to_change().private_token, self.room.invitation = new_token(), new_token()
        return Reply(dialog=dialogs.private_view(self.room, self.context.site))

    def on_private(self, on: bool) -> None:
        self._is_private = on

    def on_tab(self, name: str) -> None:
        self._tab, self._preview = among(name, PAGES), None

    def on_task(self, value: int) -> None:
        self._task = between(value, 0, MAX_TASKS)

    def on_probe(self) -> None:
        """A tap on the heat map does nothing."""

    def on_ask_pairs(self) -> Reply:
        if not self.room.pupils:
            raise Refusal("nobody", class_words.NOBODY_HERE)
        return Reply(dialog=dialogs.pairing(self.room))

    def on_pair(
        self,
        by_hand: bool,
        how: Literal["random", "swiss"],
        players: list[int | None],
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
            raise Refusal("stale", table_words.STALE)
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
        self._preview, self._task = draft, 0
        if use == "send":
            self.on_send_preview()
        return Reply()

    def on_send_preview(self) -> None:
        if draft := self._preview:
            self.room.assign(draft.kind, draft.tasks, draft.lesson)

    def on_reveal_answer(self, task: int) -> None:
        if shown := self._preview or self.room.assignment:
            if not self._preview:
                self.room.mark_changed(layout=False)
                self.room.archive.edit(shown)
            shown.revealed ^= {between(task, 0, len(shown.tasks) - 1)}

    def on_end_task(self) -> None:
        self._records_to_change().working = False

    # Pupils

    def on_ask_list(self) -> Reply:
        return Reply(dialog=dialogs.class_list())

    def on_enrol(self, names: str) -> Reply:
        return self._enrol(names.encode(errors="replace"))

    def on_open(self, data: str) -> Reply:
        return self._enrol(read_upload(data))

    def _enrol(self, content: bytes) -> Reply:
        before = len(self.room.pupils)
        try:
            roster = roster_from_bytes(content)
        except ValueError:
            raise Refusal("bad_list", words.NO_LIST) from None
        if not roster.people:
            raise Refusal("bad_list", words.NO_LIST)
        self.room.seating.enrol(person.name for person in roster.people)
        return Reply(words.ENROLLED(len(self.room.pupils) - before))

    def on_about(self, number: int) -> Reply:
        return Reply(dialog=dialogs.about(self.room, number, is_private=self._is_private))

    def on_rename(self, number: int, name: str) -> None:
        self.room.seating.rename(number, name)

    def on_merge(self, number: int, into: int) -> None:
        self.room.seating.merge(number, into)

    def on_remove(self, number: int) -> None:
        self.room.seating.remove(number)

    def on_let_back_in(self, number: int, really: int | None) -> None:
        self.room.seating.free(number, really=really)

    def _language(self, of_the_page: str) -> str:
        return self.context.language or among(of_the_page, LANGUAGES)

    def on_grades(self, language: str) -> Reply:
        table = grades(self.room, self._language(language))
        return Reply(download=("grades.csv", lambda: "\ufeff" + table.to_csv()))  # Excel needs that mark for UTF-8.

    def on_feedback(self, number: int, language: str) -> Reply:
        name, table = self.room.pupil(number).name, grades(self.room, self._language(language))
        return Reply(download=(f"{name}.html", partial(table.feedback, name)))

    # The view

    def view(self) -> View:
        if self._preview:
            view = answers_view(self._preview, self._task)
            view.news = words.ONLY_A_PREVIEW
            view.actions = [
                controls.button(words.SEND_THESE, "send_preview", look="primary"),
                controls.button(words.BACK, "tab", {"name": self._tab}, icon="undo"),
            ]
            return view
        view = PAGES[self._tab](self.room, Screen(self.context.site, self._task, self._is_private))
        self.with_marks(view.scene)
        view.news = words.PAUSED if self.room.records.paused else ""
        view.actions = [
            controls.button(label, "tab", {"name": tab}, pressed=tab == self._tab) for tab, label in words.TABS.items()
        ]
        view.panel = [*view.panel, *self._controls(), *([] if view.panel else self._pupils())]
        private = ("private", {"on": False}) if self._is_private else ("ask_private", {})
        view.tools = [
            controls.button(words.CLASS_LIST, "ask_list", icon="plus", look="tool"),
            controls.button(words.GRADES, "grades", icon="save", look="tool"),
            controls.button(words.PRIVATE_VIEW, *private, icon="look", look="tool", pressed=self._is_private),
            self.help_tool(),
        ]
        return view

    def _controls(self) -> list[Block]:
        records = self.room.records
        starts = [(words.LESSONS, "ask_lesson"), (words.SEND, "ask_task"), (words.PAIR, "ask_pairs")]
        ends = [(words.END_TASK, "end_task")] * records.working + [(words.END_GAMES, "ask_end")] * records.playing
        return [
            controls.row(*(controls.button(*start, look="primary") for start in starts)),
            controls.row(self._toggle(words.PAUSE_ALL, "paused"), *(controls.button(*end) for end in ends)),
            controls.folded(
                words.SETTINGS,
                controls.row(
                    self._toggle(words.DOOR_OPEN, "door_open"),
                    self._toggle(words.HINTS, "hints"),
                    self._toggle(words.UNDO, "undo"),
                ),
            ),
        ]

    def _toggle(self, label: Words, name: str) -> Block:
        on = getattr(self.room.records, name)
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
        disputes = (
            controls.button(words.DISPUTED(name=pupils[number].name), "about", {"number": number}, icon="hint")
            for number in sorted(seating.disputed)
        )
        here, away = ([n for n in pupils if (n in seating.present) == is_here] for is_here in (True, False))
        blocks: list[Block] = [*disputes, controls.text(words.HERE_COUNT(here=len(here), count=len(pupils)), "heading")]
        blocks.append(controls.row(*(controls.button(pupils[n].name, "about", {"number": n}) for n in here)))
        links = [controls.button(pupils[n].name, "about", {"number": n}, look="link") for n in away]
        return [*blocks, controls.text(words.NOT_HERE, "quiet"), controls.row(*links)] if away else blocks
