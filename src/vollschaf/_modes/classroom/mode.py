"""Running a class."""

from typing import Any, Literal

from vollschaf import puzzles
from vollschaf._base.text import LANGUAGES, Words
from vollschaf._bots import RUNGS
from vollschaf._classroom import Room
from vollschaf._classroom import words as class_words
from vollschaf._classroom.grades import grades
from vollschaf._modes.base import controls
from vollschaf._modes.base.context import ViewerContext
from vollschaf._modes.base.mode import Mode
from vollschaf._modes.base.requests import Reply, among, between, malformed
from vollschaf._modes.base.views import Block, View
from vollschaf._modes.classroom import dialogs, words
from vollschaf._modes.classroom.pages import PAGES
from vollschaf._modes.classroom.projector import Projector
from vollschaf._modes.classroom.tasks import stored
from vollschaf._modes.games.invitation import whole_link
from vollschaf._modes.play import words as play_words
from vollschaf._quizzes import MAX_TASKS, tasks_from
from vollschaf._rules import Position, Rules
from vollschaf._rules.limits import MAX_SHEEP, MAX_TILES_EACH, TILE_SIZE
from vollschaf._rules.variants import BOX, Victory
from vollschaf._table import Refusal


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
    NAME = "classroom"
    PAUSE = 0.3

    def __init__(self, context: ViewerContext, room: Room) -> None:
        super().__init__(context)
        self.room = room
        self._tab, self._task = "door", 0

    @property
    def source(self) -> Room:
        return self.room

    def state_key(self) -> tuple[int, int]:
        return len(self.room.records.matches), len(self.room.records.assignments)

    def state_changed(self) -> None:
        """To whatever has just been started."""
        self._tab, self._task = "progress" if self.room.records.working else "games", 0

    def alerts(self) -> list[Words]:
        return [*super().alerts(), self.room.links.problem]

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

    def set_paused(self, on: bool) -> None:
        self.room.mark_changed()
        self.room.records.paused = bool(on)

    def set_door_open(self, on: bool) -> None:
        self.room.mark_changed()
        self.room.records.door_open = bool(on)

    def set_hints(self, on: bool) -> None:
        self.room.allow(hints=bool(on), undo=self.room.records.undo)

    def set_undo(self, on: bool) -> None:
        self.room.allow(hints=self.room.records.hints, undo=bool(on))

    def on_toggle(self, name: Literal["paused", "door_open", "hints", "undo"], on: bool) -> None:
        getattr(self, f"set_{name}")(on)

    def on_network(self) -> None:
        self.room.mark_changed()
        self.room.records.network = True

    def on_tab(self, name: str) -> None:
        self._tab = among(name, PAGES)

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
        pairs = [(players[0], players[1])] if by_hand else self.room.pairs(swiss=how == "swiss")
        self.room.start(pairs, start, rung=between(rung, RUNGS[0], RUNGS[-1]), new_round=not by_hand)

    def on_project(self, number: int) -> Reply:
        matches = self.room.records.matches
        table = self.room.tables[matches[between(number, 0, len(matches) - 1)]]
        return Reply(switch=Projector(self, self.room, table))

    def on_ask_task(self) -> Reply:
        return Reply(dialog=dialogs.sending())

    def on_assign(self, subject: str, count: int, position: str) -> None:
        if position.strip():
            return self.room.assign(*stored(Position.parse(position)))
        (kind, which), count = among(subject, dialogs.subjects()).split(), between(count, 1, MAX_TASKS)
        if kind == "quiz":
            return self.room.assign(*stored(tasks_from(which, count=count)))
        pack = puzzles.pack(difficulty=int(which))
        return self.room.assign(*stored(self.room.rng.sample(pack, min(count, len(pack)))))

    def on_end_task(self) -> None:
        self.room.mark_changed()
        self.room.records.working = False

    def on_about(self, number: int) -> Reply:
        return Reply(dialog=dialogs.about(self.room, number))

    def on_rename(self, number: int, name: str) -> None:
        self.room.rename(number, name)

    def on_remove(self, number: int) -> None:
        self.room.remove(number)

    def on_let_back_in(self, number: int) -> Reply:
        self.room.let_back_in(number)
        return Reply(dialog=dialogs.way_back_in(self.room, number, self.context.site))

    def on_grades(self, language: str) -> Reply:
        language = self.context.language or among(language, LANGUAGES)
        # Excel takes a file for UTF-8 only if it begins with this mark.
        return Reply(download=("grades.csv", lambda: "\ufeff" + grades(self.room, language).to_csv()))

    def view(self) -> View:
        room, records = self.room, self.room.records
        view = PAGES[self._tab](room, self.context.site, self._task)
        self.with_marks(view.scene)
        view.news = words.PAUSED if records.paused else ""
        tabs = (
            controls.button(label, "tab", {"name": tab}, pressed=tab == self._tab) for tab, label in words.TABS.items()
        )
        view.actions = list(tabs)
        send = (words.END_TASK, "end_task") if records.working else (words.SEND, "ask_task")
        view.panel = [
            controls.row(controls.button(words.PAIR, "ask_pairs", look="primary"), controls.button(*send)),
            controls.row(self._toggle(words.PAUSE_ALL, "paused"), self._toggle(words.DOOR_OPEN, "door_open")),
            controls.row(self._toggle(words.HINTS, "hints"), self._toggle(words.UNDO, "undo")),
            *(view.panel or self._pupils()),
        ]
        view.tools = [controls.button(words.GRADES, "grades", icon="save", look="tool"), self.help_tool()]
        return view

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
        pupils, present = self.room.pupils, self.room.present
        buttons = (
            controls.button(
                pupil.name if number in present else words.AWAY(name=pupil.name), "about", {"number": number}
            )
            for number, pupil in pupils.items()
        )
        count = words.HERE_COUNT(here=len(present & pupils.keys()), count=len(pupils))
        return [controls.text(count, "heading"), controls.row(*buttons)]
