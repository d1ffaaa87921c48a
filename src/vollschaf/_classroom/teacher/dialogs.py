"""The dialogs of the teacher's board."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from vollschaf import puzzles
from vollschaf._base.roster import Roster, roster_from_bytes
from vollschaf._base.text import Words, _, day_text, joined, ngettext, pgettext
from vollschaf._boards import controls
from vollschaf._boards.games.invitation import invitation
from vollschaf._boards.play.new_game import FIELD_TEXTS, SIZES
from vollschaf._boards.requests import among, between
from vollschaf._boards.table import Refusal
from vollschaf._boards.views import Block, Button, Dialog, PageTool
from vollschaf._classroom import Assignment, Room, corrections
from vollschaf._classroom.grades import activity_rows, game_title, title_of, trend
from vollschaf._classroom.history import activities, rival_of
from vollschaf._classroom.records import NOBODY, Event, Work, new_id
from vollschaf._classroom.seating import MAX_LISTED_NAME
from vollschaf._classroom.teacher.pages import progress_by_pupil
from vollschaf._classroom.teacher.tasks import KINDS, stored
from vollschaf._engine.bots import RUNG_NAMES, RUNGS
from vollschaf._practice.puzzle.view import LEVELS
from vollschaf._practice.quizzes import MAX_TASKS, TOPICS, tasks_from
from vollschaf._practice.quizzes.lessons import LESSONS
from vollschaf._practice.quizzes.worksheets import worksheet
from vollschaf._rules import Position
from vollschaf._rules.limits import MAX_SHEEP
from vollschaf._rules.sentences import COLOUR_NAMES, VICTORIES

WAYS = {"random": _("At random"), "swiss": _("Swiss: by points")}

_MOST_LISTED = 30

MAX_COLUMN = 200
ENCODINGS: dict[str, Words] = {
    "": _("Automatic"),
    "utf-8": "UTF-8",
    "cp1252": _("Western European"),
    "cp1250": _("Central European"),
    "cp1254": _("Turkish"),
    "cp1251": _("Cyrillic"),
    "mac_roman": "Macintosh",
}


class ClassList(NamedTuple):
    """A file's bytes or pasted text, with the teacher's last choice of how to read it."""

    content: bytes | str = ""
    columns: Mapping[str, int] = {}
    encoding: str = ""

    @property
    def is_file(self) -> bool:
        return isinstance(self.content, bytes)

    def read(self) -> Roster:
        if isinstance(self.content, str):
            return roster_from_bytes(self.content.encode(errors="replace"), columns=self.columns, encoding="utf-8")
        return roster_from_bytes(self.content, columns=self.columns, encoding=self.encoding)


def _draft(subject: object, lesson: int = 0) -> Assignment:
    kind, tasks = stored(subject)
    return Assignment(0, "", kind=kind, tasks=tasks, lesson=lesson)


def _once() -> dict[str, object]:
    """For a button that must act only once, however often it is tapped."""
    return {"ticket": new_id()}


def chosen_tasks(subjects: list[str], count: int | None, position: str | None, seed: int) -> Assignment:
    """Returns an assignment that is not sent yet. A subject is like "quiz slide", "puzzle 2" or "lesson 1"."""
    if position and position.strip():
        return _draft(Position.parse(position))
    first, *others = dict.fromkeys(filter(None, subjects)) or [""]
    kind, __, which = first.partition(" ")
    if kind == "lesson":
        plan = LESSONS[int(among(which, list(map(str, LESSONS))))]
        return _draft(plan.tasks(), plan.number)
    count = between(count or 0, 1, MAX_TASKS // (1 + len(others)))
    if kind != "puzzle":
        topics = [among(subject.removeprefix("quiz "), TOPICS) for subject in (first, *others)]
        return _draft(tasks_from(topics, count=count, seed=seed))
    if others:
        raise Refusal("bad_mix", _("Puzzles can't be mixed with quiz topics."))
    pack = puzzles.pack(difficulty=int(among(which, list(map(str, LEVELS)))))
    return _draft(Random(seed).sample(pack, min(count, len(pack))))


def worksheet_html(draft: Assignment, language: str) -> str:
    """A lesson's worksheet has new tasks of the same kinds, since the children have done its own on the screen."""
    if plan := LESSONS.get(draft.lesson):
        tasks = tasks_from(draft.topics, count=2, seed=20 + plan.number)
        return worksheet(tasks, title=plan.title.read(language), language=language).html
    return worksheet(list(map(KINDS[draft.kind].read, draft.tasks)), language=language).html


FIELDS = {name: FIELD_TEXTS[name] for name in ("random", "lay", "meadow", "pond", "clover")}


def unfinished_games(room: Room) -> int:
    return sum(not room.tables[match].game.position.outcome() for match in room.matches if match in room.tables)


def _names(room: Room, but: str = NOBODY) -> dict[str, Words]:
    return {key: pupil.name for key, pupil in room.pupils.items() if key != but}


def pairing(room: Room) -> Dialog:
    sizes = {str(tiles): label for tiles, label in SIZES.items()}
    rungs = {str(rung): joined([str(rung), RUNG_NAMES[rung]]) for rung in RUNGS}
    players: dict[str, Words] = _names(room)
    idle = [key for key in room.pupils if not room.match_of(key)]
    by_hand = (
        controls.field("select", "players", colour, chosen, options=players | {"": _("Computer")}, seat=seat, bare=True)
        for seat, (colour, chosen) in enumerate(zip(COLOUR_NAMES[:2], [*idle, "", ""], strict=False))
    )
    running = unfinished_games(room)
    warning = ngettext(
        "{count} game is not finished. A new round leaves it so.",
        "{count} games are not finished. A new round leaves them so.",
        running,
    )
    blocks: list[Block] = [
        *([controls.text(warning, "heading")] if running else []),
        controls.field("select", "how", _("Pairs"), "swiss" if room.records.rounds else "random", options=WAYS),
        controls.field("select", "field", _("Field"), "random", options=FIELDS),
        controls.field("select", "tiles", _("Size"), "4", options=sizes),
        controls.field("select", "rung", _("An odd one out plays"), "2", options=rungs),
        controls.folded(
            _("Handicap and other rules"),
            controls.field("number", "sheep", _("Sheep each, if not four a tile"), "", least=1, most=MAX_SHEEP),
            controls.field("select", "victory", _("The winner"), "pastures", options=VICTORIES),
        ),
        controls.text(_("Or pair two by hand:"), "quiet"),
        controls.row(*by_hand),
    ]
    everyone = controls.button(_("Start a new round"), "pair", {"by_hand": False} | _once(), look="primary")
    two = controls.button(_("Start only these two"), "pair", {"by_hand": True} | _once())
    return controls.dialog(_("Pair"), controls.form(blocks, everyone, two))


def ending(room: Room) -> Dialog:
    return controls.dialog(
        _("End all games"),
        controls.text(
            ngettext("{count} game is not finished.", "{count} games are not finished.", unfinished_games(room))
        ),
        controls.text(_("As they stand, a game goes to whoever is proved to be winning, and else is a tie."), "quiet"),
        controls.form(
            [],
            controls.button(_("Count them as they stand"), "end_games", {"count": True}, look="primary"),
            controls.button(_("Don't count them"), "end_games", {"count": False}),
        ),
    )


def _uses(details: dict[str, object], first: Words) -> list[Button]:
    """The three things that can be done with a choice of tasks."""
    return [
        controls.button(first, "assign", details | {"use": "send"} | _once(), look="primary"),
        controls.button(_("Preview"), "assign", details | {"use": "preview"}),
        controls.button(_("Worksheet"), "assign", details | {"use": "print"}),
    ]


def sending() -> Dialog:
    quizzes: dict[str, Words] = {
        f"quiz {name}": _("Quiz: {topic}", topic=topic.title) for name, topic in TOPICS.items()
    }
    puzzles = {f"puzzle {level}": _("Puzzles: {level}", level=name) for level, name in LEVELS.items()}
    blocks: list[Block] = [
        controls.field("select", "subjects", _("Task"), next(iter(quizzes)), options=quizzes | puzzles),
        *(controls.field("select", "subjects", _("Mixed with"), "", options={"": "–"} | quizzes) for __ in range(2)),
        controls.field("number", "count", _("How many of each"), 5, least=1, most=MAX_TASKS),
        controls.folded(
            _("Or a position, in which everyone chooses a move"),
            controls.field("lines", "position", _("Or a position, in which everyone chooses a move"), "", bare=True),
        ),
    ]
    return controls.dialog(_("Send a task"), controls.form(blocks, *_uses({}, _("Send a task"))))


def lessons() -> Dialog:
    blocks = (
        controls.form(
            [
                controls.text(_("Quiz lesson {number}: {title}", number=number, title=plan.title), "heading"),
                controls.text(plan.about, "quiet"),
            ],
            *_uses({"subjects": [f"lesson {number}"]}, _("Start the lesson")),
        )
        for number, plan in LESSONS.items()
    )
    return controls.dialog(_("Lessons"), *blocks)


def class_list() -> Dialog:
    names = controls.field("lines", "names", _("Names"), "", most=20_000, bare=True)
    return controls.dialog(
        _("Class list"),
        controls.text(
            _("Paste the names, one on each line, or open a CSV file. Pupils then tap their own name."), "quiet"
        ),
        controls.form([names], controls.button(_("Read these names"), "read_list", look="primary")),
        controls.row(PageTool(kind="open", label=_("Open a CSV file"))),
    )


def list_as_read(roster: Roster, *, is_file: bool) -> Dialog:
    """Nobody is enrolled until the teacher has seen this, and has had the chance to mend it."""
    text = "\n".join(person.name for person in roster.people)
    count = ngettext("{count} name was read.", "{count} names were read.", len(roster.people))
    choose = _("Choose the columns or the encoding") if is_file else _("Choose the columns")
    return controls.dialog(
        _("Class list"),
        controls.text(joined([count, _("Each line becomes a pupil, so delete any line that is not a name.")])),
        controls.text(roster.description(), "quiet"),
        controls.form(
            [controls.field("lines", "lines", _("Names"), text, most=40_000, bare=True)],
            controls.button(_("Add these names"), "enrol", look="primary"),
        ),
        controls.row(controls.button(choose, "ask_columns")),
    )


def how_to_read(given: ClassList, trouble: Words = "") -> Dialog:
    columns = {"first": _("Column with the first name, or the whole name"), "last": _("Column with the surname")}
    fields = [
        controls.field("number", role, label, given.columns.get(role, ""), least=1, most=MAX_COLUMN)
        for role, label in columns.items()
    ]
    if given.is_file:
        fields.append(controls.field("select", "encoding", _("Encoding"), given.encoding, options=ENCODINGS))
    return controls.dialog(
        _("Class list"),
        controls.text(joined([trouble, _("The first column has the number 1.")])),
        controls.form(fields, controls.button(_("Read the list again"), "read_columns", look="primary")),
    )


def about(room: Room, key: str, *, is_private: bool) -> Dialog:
    pupil, who, others = room.pupil(key), {"pupil": key}, _names(room, but=key)
    name = controls.field("text", "name", _("Name"), pupil.name, most=MAX_LISTED_NAME)
    blocks: list[Block] = []
    if key in room.today.seats:
        really = controls.field(
            "select", "really", _("The child who took this name is really"), "", options={"": pupil.name} | others
        )
        blocks.append(controls.form([really], controls.button(_("Free this name"), "let_back_in", who, look="primary")))
    blocks.append(controls.folded(_("Rename"), controls.form([name], controls.button(_("Rename"), "rename", who))))
    if others:
        into = controls.field("select", "into", _("All their work goes to"), next(iter(others)), options=others)
        merge = controls.button(_("Merge with another entry"), "merge", who)
        blocks.append(controls.folded(_("Merge with another entry"), controls.form([into], merge)))
    remove = controls.form(
        [controls.text(_("Their work stays in the grades."), "quiet")],
        controls.button(_("Remove from the class"), "remove", who),
    )
    blocks += [
        controls.folded(_("Remove from the class"), remove),
        controls.row(
            controls.button(_("Move their work"), "entries", who),
            controls.button(_("Feedback page"), "feedback", who, icon="save"),
        ),
    ]
    if is_private and (done := activities(room)[key]):
        head, *rows = activity_rows(done)
        blocks += [
            controls.text(_("History"), "heading"),
            controls.text(trend(done)),
            controls.listing(head, rows[:_MOST_LISTED]),
        ]
    return controls.dialog(pupil.name, *blocks)


def private_view(room: Room, site: str) -> Dialog:
    link = room.links.watching.removesuffix(room.records.door_token) + room.today.invitation
    explanation = _(
        "The private view shows who is stuck, and each pupil's history. This code works for one device, once, and "
        "for today. Opening this window again shuts that device out."
    )
    return controls.dialog(
        _("Private view"),
        controls.text(explanation, "quiet"),
        *(invitation(_("Scan this with your own phone or tablet"), link, site) if room.links.watching else []),
        controls.row(controls.button(_("Show it on this screen"), "private")),
    )


def private_details(room: Room) -> Dialog:
    """A dialog opens only in the window that asked for it, and not in a second one on the projector."""
    blocks = [progress_by_pupil(room, room.assignment)] if room.assignment else []
    pupils = (controls.button(name, "about", {"pupil": key, "private": True}) for key, name in _names(room).items())
    dialog = controls.dialog(_("Private view"), *blocks, controls.text(_("History"), "heading"), controls.row(*pupils))
    return {**dialog, "refresh": {"type": "private"}}


# Corrections. These dialogs may be projected, so they show no results.


def _entry_title(room: Room, event: Event, work: Work) -> Words:
    for match in event.matches:
        if work in match.sides:
            return joined([day_text(work.day), game_title(rival_of(room, match, match.sides.index(work)))])
    assert isinstance(event, Assignment)
    return joined([day_text(work.day), "" if work.tries else _("(no answers)"), title_of(event)])


def entries(room: Room, key: str) -> Dialog:
    found = {work.id: _entry_title(room, event, work) for event, work in corrections.entries(room) if work.pupil == key}
    name = room.records.pupils[among(key, room.records.pupils)].name
    if not found:
        return controls.dialog(name, controls.text(_("Nothing has been recorded for {name}.", name=name)))
    targets = {NOBODY: _("Nobody")} | _names(room, but=key)
    fields = [
        controls.field("select", "entry", _("Activity"), next(iter(found)), options=found),
        controls.field("select", "to", _("It was really done by"), NOBODY, options=targets),
    ]
    return controls.dialog(name, controls.form(fields, controls.button(_("Move it"), "move_entry", look="primary")))


def putting_right(room: Room) -> Dialog:
    blocks: list[Block] = []
    tasks = {str(each.number): joined([day_text(each.day), title_of(each)]) for each in reversed(room.assignments())}
    if tasks:
        task = controls.field("select", "number", _("Task"), next(iter(tasks)), options=tasks)
        buttons = controls.button(_("Reopen it"), "reopen_task"), controls.button(_("Drop it"), "drop_task")
        blocks.append(controls.form([task], *buttons))
    if pupils := {key: room.records.pupils[key].name for key in activities(room)}:
        pupil = controls.field("select", "pupil", _("Name"), next(iter(pupils)), options=pupils)
        blocks.append(controls.form([pupil], controls.button(_("Move their work"), "entries")))
    for each in corrections.made(room):
        undo = controls.button(pgettext("a correction", "Undo"), "undo_correction", {"key": each.correction.id})
        blocks.append(controls.form([controls.text(_correction_title(room, each))], undo))
    return controls.dialog(_("Corrections"), *blocks or [controls.text(_("Nobody has joined yet."))])


def _correction_title(room: Room, corrected: corrections.Corrected) -> Words:
    correction, event, work, earlier = corrected
    if work is None:
        assert isinstance(event, Assignment)
        title = joined([day_text(event.day), title_of(event)])
        return (_("Dropped: {task}") if correction.kind == "drop" else _("Reopened: {task}"))(task=title)
    old, new = (room.records.pupils[key].name if key else _("Nobody") for key in (earlier, correction.to))
    if correction.kind == "merge":
        return _("Merged: {old} into {new}", old=old, new=new)
    return _("Moved from {old} to {new}: {work}", old=old, new=new, work=_entry_title(room, event, work))
