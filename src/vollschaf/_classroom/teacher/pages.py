"""What the teacher's board shows under each tab. Only a private screen names the pupils who are stuck."""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from vollschaf._base.text import Words, _, joined, ngettext, number
from vollschaf._boards import controls
from vollschaf._boards.games.invitation import network_offer, qr_svg, whole_link
from vollschaf._boards.thumbnail import thumbnail
from vollschaf._boards.views import Block, Row, View
from vollschaf._classroom import Assignment, Match, Room, history
from vollschaf._classroom.records import stuck_on
from vollschaf._classroom.teacher.answers import answers_view
from vollschaf._classroom.teacher.tasks import KINDS
from vollschaf._grid.scene import Scene
from vollschaf._practice.quizzes.lessons import LESSONS
from vollschaf._records.tries import Tries

TABS = {
    "door": _("Join"),
    "games": _("Games"),
    "standings": _("Standings"),
    "progress": _("Progress"),
    "answers": _("Answers"),
}

_MOST_IN_FULL = 10
_ROWS_IN_A_COLUMN = 15
_MOST_COLUMNS = 3


class Screen(NamedTuple):
    """What a page needs to know about the screen that shows it."""

    site: str
    task: int
    is_private: bool


def _page(status: Words, *stage: Block) -> View:
    return View(Scene(), status, stage=list(stage), drawable=False)


def door(room: Room, screen: Screen) -> View:
    link, records = whole_link(room.door_link, screen.site), room.records
    if not link:
        return _page(_("The door is closed"), controls.text(room.links.problem))
    address = link.removesuffix(records.door_token + room.door_key)
    if address.startswith("http://"):
        address = address.removeprefix("http://").removesuffix("/")
    choices = {ip: f"{ip} ({adapter})" for ip, adapter in room.links.addresses.items()}
    chosen = records.ip if records.ip in choices else next(iter(choices), "")
    switch = controls.field("select", "ip", _("Address of this computer"), chosen, "address", options=choices)
    return _page(
        _("Scan the code, and choose your name") if room.today.door_open else _("The door is closed"),
        controls.picture(qr_svg(link), _("The link as a QR code"), look="code"),
        controls.text(_("Or open {address} and type {code}", address=address, code=room.today.code), "large"),
        *(network_offer() if room.links.is_local and not records.network else []),
        *([controls.folded(_("Nobody gets in? Try another address"), switch)] if len(choices) > 1 else []),
    )


def games(room: Room, screen: Screen) -> View:
    if not room.round:
        return _page(TABS["games"], controls.text(_("No games yet. Press “Pair” when everybody is in.")))
    matches = {number: match for number, match in enumerate(room.matches) if match in room.tables}
    done = sum(bool(room.tables[match].game.position.outcome()) for match in matches.values())
    tiles = (_tile(room, number, match) for number, match in matches.items())
    return _page(
        _("Round {number}: {done} of {count} games finished", number=room.round.number, done=done, count=len(matches)),
        controls.wall(*tiles),
    )


def _tile(room: Room, number: int, match: Match) -> Block:
    game = room.tables[match].game
    position = game.position
    names = [name or (_("Computer") if seat == match.computer else "–") for seat, name in enumerate(game.names)]
    state: Words
    if outcome := position.outcome():
        state = _("{name} wins", name=names[outcome.winners[0]]) if len(outcome.winners) == 1 else _("Shared win")
    else:
        state = " : ".join(str(score.pastures) for score in position.scores())
    label = joined([joined(names, " – "), state], "\n")
    return controls.picture(thumbnail(position), label, "project", {"number": number}, look="tile")


def standings(room: Room, screen: Screen) -> View:
    """A large class stands in columns side by side, with only its points, so that all of it fits on a projector."""
    table = history.standings(room)
    rows: list[list[Words]] = []
    for row in table:
        rank = f"{1 + sum(other.strength > row.strength for other in table)}." if row.games else "–"
        name = room.records.pupils[row.pupil].name
        rows.append([rank, name, number(row.points, "g"), number(row.today, "g"), str(row.games), f"{row.lead:+}"])
    head: list[Words] = ["#", _("Name"), _("Points"), _("Of those today"), _("Games"), _("Lead in pastures")]
    if len(rows) <= _MOST_IN_FULL or screen.is_private:
        return _page(TABS["standings"], controls.listing(head, rows))
    height = ceil(len(rows) / min(_MOST_COLUMNS, ceil(len(rows) / _ROWS_IN_A_COLUMN)))
    columns = (
        controls.listing(head[:3], [row[:3] for row in rows[top : top + height]]) for top in range(0, len(rows), height)
    )
    return _page(TABS["standings"], Row(kind="row", blocks=list(columns), look="columns"))


def progress(room: Room, screen: Screen) -> View:
    assignment = room.assignment
    if not assignment:
        return _page(TABS["progress"], controls.text(_("No task yet. Press “Send a task”.")))
    count = len(assignment.tasks)
    done = [len(tries.done()) for key, tries in assignment.tries_by_pupil().items() if key in room.pupils]
    status = _("{done} of {count} have finished", done=done.count(count), count=len(done))
    if screen.is_private:
        return _page(status, progress_by_pupil(room, assignment))
    share = sum(done) / (count * len(done) or 1)
    blocks: list[Block] = [controls.meter(_("{percent}% of the tasks are done", percent=round(100 * share)), share)]
    if plan := LESSONS.get(assignment.lesson):
        blocks = [
            controls.text(plan.title, "large"),
            *blocks,
            controls.text(_("To talk about at the end: {question}", question=plan.talk)),
        ]
    return _page(status, *blocks, controls.text(_("The private view shows how each pupil is getting on."), "quiet"))


def progress_by_pupil(room: Room, assignment: Assignment) -> Block:
    """Those who are stuck come first. This is never for the projector."""
    pupils = room.pupils
    found = [(pupils[key].name, tries) for key, tries in assignment.tries_by_pupil().items() if key in pupils]
    found.sort(key=lambda pair: (stuck_on(pair[1]) is None, len(pair[1].done())))
    rows = (
        [name, f"{len(tries.solved())} / {len(assignment.tasks)}", _state(assignment, tries)] for name, tries in found
    )
    return controls.listing([_("Name"), _("Solved"), _("Now")], rows)


def _state(assignment: Assignment, tries: Tries) -> Words:
    kind, task = KINDS[assignment.kind], stuck_on(tries)
    if task is not None:
        title = kind.title(kind.read(assignment.tasks[task]))
        return _("stuck on task {number}: {title}", number=task + 1, title=title)
    if shown := len(tries.done() - tries.solved()):
        return ngettext("was shown {count} answer", "was shown {count} answers", shown)
    return _("finished") if len(tries.done()) == len(assignment.tasks) else ""


def answers(room: Room, screen: Screen) -> View:
    assignment = room.assignment
    return (
        answers_view(assignment, screen.task)
        if assignment
        else _page(TABS["answers"], controls.text(_("No task yet. Press “Send a task”.")))
    )


PAGES: dict[str, Callable[[Room, Screen], View]] = {
    page.__name__: page for page in (door, games, standings, progress, answers)
}
