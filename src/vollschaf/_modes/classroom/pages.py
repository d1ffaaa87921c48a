"""What the teacher's board shows under each tab. Only a private screen names the pupils who are stuck."""

from collections.abc import Callable
from typing import NamedTuple

from vollschaf._base.text import Words, joined
from vollschaf._base.words import number as decimal
from vollschaf._classroom import Assignment, Match, Room, history
from vollschaf._classroom import words as class_words
from vollschaf._drawing.qr_code import qr_svg
from vollschaf._drawing.scene import Scene
from vollschaf._drawing.thumbnail import thumbnail
from vollschaf._modes.base import controls
from vollschaf._modes.base.views import Block, View
from vollschaf._modes.classroom import words
from vollschaf._modes.classroom.answers import answers_view
from vollschaf._modes.classroom.tasks import KINDS
from vollschaf._modes.games import words as games_words
from vollschaf._modes.games.invitation import network_offer, whole_link
from vollschaf._quizzes.lessons import LESSONS


class Screen(NamedTuple):
    """What a page needs to know about the screen that shows it."""

    site: str
    task: int
    is_private: bool


def _page(status: Words, *stage: Block) -> View:
    return View(Scene(), status, stage=list(stage), drawable=False)


def door(room: Room, screen: Screen) -> View:
    link, records = whole_link(room.links.watching, screen.site), room.records
    if not link:
        return _page(words.CLOSED, controls.text(room.links.problem))
    address = link.removesuffix(records.door_token).removeprefix("http://").removesuffix("/" * link.startswith("http:"))
    choices = {ip: f"{ip} ({adapter})" for ip, adapter in room.links.addresses.items()}
    chosen = records.ip if records.ip in choices else next(iter(choices), "")
    switch = controls.field("select", "ip", words.ADDRESS, chosen, "address", options=choices)
    return _page(
        words.SCAN if records.door_open else words.CLOSED,
        controls.picture(qr_svg(link), games_words.QR_CODE, look="code"),
        controls.text(words.OR_TYPE(address=address, code=records.code), "large"),
        *(network_offer() if room.links.is_local and not records.network else []),
        *([controls.folded(words.NOBODY_GETS_IN, switch)] if len(choices) > 1 else []),
    )


def games(room: Room, screen: Screen) -> View:
    if not room.round:
        return _page(words.TABS["games"], controls.text(words.NO_GAMES))
    matches = {number: match for number, match in enumerate(room.matches) if match in room.tables}
    done = sum(bool(room.tables[match].game.position.outcome()) for match in matches.values())
    tiles = (_tile(room, number, match) for number, match in matches.items())
    return _page(words.ROUND_STATE(number=room.round.number, done=done, count=len(matches)), controls.wall(*tiles))


def _tile(room: Room, number: int, match: Match) -> Block:
    game = room.tables[match].game
    position, names = game.position, [name or words.COMPUTER for name in game.names]
    state: Words
    if outcome := position.outcome():
        state = words.WINS(name=names[outcome.winners[0]]) if len(outcome.winners) == 1 else words.SHARED
    else:
        state = " : ".join(str(score.pastures) for score in position.scores())
    label = joined([joined(names, " – "), state], "\n")
    return controls.picture(thumbnail(position), label, "project", {"number": number}, look="tile")


def standings(room: Room, screen: Screen) -> View:
    table = history.standings(room)
    rows: list[list[Words]] = []
    for row in table:
        rank = 1 + sum((other.points, other.lead) > (row.points, row.lead) for other in table)
        name = room.records.pupils[row.pupil].name
        rows.append(
            [f"{rank}.", name, decimal(row.points, "g"), decimal(row.today, "g"), str(row.games), f"{row.lead:+}"]
        )
    head: list[Words] = ["#", words.NAME, class_words.POINTS, words.TODAY, class_words.GAMES, words.LEAD]
    return _page(words.TABS["standings"], controls.listing(head, rows))


def progress(room: Room, screen: Screen) -> View:
    assignment = room.assignment
    if not assignment:
        return _page(words.TABS["progress"], controls.text(words.NO_TASK))
    count, pupils = len(assignment.tasks), [number for number in room.pupils if assignment.took_part(number)]
    done = {number: len(assignment.done(number)) for number in pupils}
    status = words.FINISHED_COUNT(done=list(done.values()).count(count), count=len(pupils))
    if screen.is_private:
        order = sorted(pupils, key=lambda number: (assignment.stuck_on(number) is None, done[number]))
        names = room.records.pupils
        rows = ([names[n].name, f"{len(assignment.solved(n))} / {count}", _state(assignment, n)] for n in order)
        return _page(status, controls.listing([words.NAME, words.SOLVED, words.STATE], rows))
    share = sum(done.values()) / (count * len(pupils) or 1)
    blocks: list[Block] = [controls.meter(words.SHARE_DONE(percent=round(100 * share)), share)]
    if plan := LESSONS.get(assignment.lesson):
        blocks = [controls.text(plan.title, "large"), *blocks, controls.text(words.TO_TALK_ABOUT(question=plan.talk))]
    return _page(status, *blocks, controls.text(words.NAMES_ARE_PRIVATE, "quiet"))


def _state(assignment: Assignment, pupil: int) -> Words:
    kind, task = KINDS[assignment.kind], assignment.stuck_on(pupil)
    shown = len(assignment.done(pupil) - assignment.solved(pupil))
    if task is not None:
        return words.STUCK_ON(number=task + 1, title=kind.title(kind.read(assignment.tasks[task])))
    if shown:
        return words.WAS_SHOWN(shown)
    return words.FINISHED if len(assignment.done(pupil)) == len(assignment.tasks) else ""


def answers(room: Room, screen: Screen) -> View:
    assignment = room.assignment
    return (
        answers_view(assignment, screen.task)
        if assignment
        else _page(words.TABS["answers"], controls.text(words.NO_TASK))
    )


PAGES: dict[str, Callable[[Room, Screen], View]] = {
    page.__name__: page for page in (door, games, standings, progress, answers)
}
