"""What the teacher's board shows under each tab. Only "answers" and "door" name no results, and suit any projector."""

from collections import Counter
from collections.abc import Callable

from vollschaf._base.text import Words, joined
from vollschaf._base.words import number as decimal
from vollschaf._classroom import Assignment, Match, Room
from vollschaf._classroom import words as class_words
from vollschaf._drawing.qr_code import qr_svg
from vollschaf._drawing.scene import Scene
from vollschaf._drawing.thumbnail import thumbnail
from vollschaf._modes.base import controls
from vollschaf._modes.base.views import Block, View
from vollschaf._modes.classroom import words
from vollschaf._modes.classroom.tasks import KINDS
from vollschaf._modes.games import words as games_words
from vollschaf._modes.games.invitation import network_offer, whole_link


def _page(status: Words, *stage: Block) -> View:
    return View(Scene(), status, stage=list(stage), drawable=False)


def door(room: Room, site: str, task: int) -> View:
    link, records = whole_link(room.links.watching, site), room.records
    if not link:
        return _page(words.CLOSED, controls.text(room.links.problem))
    address = link.removesuffix(records.door_token).removeprefix("http://").removesuffix("/" * link.startswith("http:"))
    return _page(
        words.SCAN if records.door_open else words.CLOSED,
        controls.picture(qr_svg(link), games_words.QR_CODE, look="code"),
        controls.text(words.OR_TYPE(address=address, code=records.code), "large"),
        *(network_offer() if room.links.is_local and not records.network else []),
    )


def games(room: Room, site: str, task: int) -> View:
    matches = room.current
    if not matches:
        return _page(words.TABS["games"], controls.text(words.NO_GAMES))
    done = sum(bool(room.tables[match].game.position.outcome()) for match in matches.values())
    tiles = (_tile(room, number, match) for number, match in matches.items())
    return _page(words.ROUND_STATE(number=room.round, done=done, count=len(matches)), controls.tiles(*tiles))


def _tile(room: Room, number: int, match: Match) -> Block:
    game = room.tables[match].game
    position, names = game.position, [name or words.COMPUTER for name in game.names]
    if outcome := position.outcome():
        state = words.WINS(name=names[outcome.winners[0]]) if len(outcome.winners) == 1 else words.SHARED
    else:
        state = words.TO_MOVE(name=names[position.to_move or 0])
    label = joined([joined(names, " – "), state], "\n")
    return controls.picture(thumbnail(position), label, "project", {"number": number}, look="tile")


def standings(room: Room, site: str, task: int) -> View:
    table = room.standings()
    rows: list[list[Words]] = []
    for row in table:
        rank = 1 + sum((other.points, other.lead) > (row.points, row.lead) for other in table)
        rows.append(
            [f"{rank}.", room.records.pupils[row.pupil].name, decimal(row.points), str(row.games), f"{row.lead:+}"]
        )
    return _page(
        words.TABS["standings"],
        controls.listing(["#", words.NAME, class_words.POINTS, class_words.GAMES, words.LEAD], rows),
    )


def progress(room: Room, site: str, task: int) -> View:
    assignment = room.assignment
    if not assignment:
        return _page(words.TABS["progress"], controls.text(words.NO_TASK))
    count, pupils = len(assignment.tasks), room.pupils
    done = {number: len(assignment.done(number)) for number in pupils}
    order = sorted(pupils, key=lambda number: (assignment.stuck_on(number) is None, done[number]))
    rows = ([pupils[n].name, f"{done[n]} / {count}", _state(assignment, n)] for n in order)
    status = words.FINISHED_COUNT(done=list(done.values()).count(count), count=len(pupils))
    return _page(status, controls.listing([words.NAME, class_words.DONE, words.STATE], rows))


def _state(assignment: Assignment, pupil: int) -> Words:
    kind, task = KINDS[assignment.kind], assignment.stuck_on(pupil)
    if task is not None:
        return words.STUCK_ON(number=task + 1, title=kind.title(kind.read(assignment.tasks[task])))
    return words.FINISHED if len(assignment.done(pupil)) == len(assignment.tasks) else ""


def answers(room: Room, site: str, task: int) -> View:
    """Everybody's first answer to one task, as a heat map."""
    assignment = room.assignment
    if not assignment:
        return _page(words.TABS["answers"], controls.text(words.NO_TASK))
    kind, task = KINDS[assignment.kind], min(task, len(assignment.tasks) - 1)
    subject, tries = kind.read(assignment.tasks[task]), assignment.first_tries(task)
    scene = kind.scene(subject)
    heat = Counter(cell for each in tries for cell in set(each.cells))
    for cell, count in heat.items():
        scene.tint([cell], "orange", 0.25 + 0.7 * count / max(heat.values()))
        scene.label(cell, str(count), size=40)
    right = sum(bool(each.right) for each in tries)
    is_poll = assignment.kind == "position"
    summary = words.MOVE_COUNT(count=len(tries)) if is_poll else words.ANSWER_COUNT(count=len(tries), right=right)
    numbers = {str(number): words.TASK_NUMBER(number=number + 1) for number in range(len(assignment.tasks))}
    panel: list[Block] = [
        controls.field("select", "task", class_words.TASK, str(task), "task", options=numbers),
        controls.text(summary, "heading"),
    ]
    if not heat:
        panel += [
            controls.text(f"{count} × {text}") for text, count in Counter(each.text for each in tries).most_common(8)
        ]
    return View(scene, kind.title(subject), prompt=words.HEAT if heat else "", panel=panel)


PAGES: dict[str, Callable[[Room, str, int], View]] = {
    page.__name__: page for page in (door, games, standings, progress, answers)
}
