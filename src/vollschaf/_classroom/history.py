"""What the pupils of a class have done over all lessons. Only this module and the grades read the whole archive."""

from collections import defaultdict
from dataclasses import replace
from typing import Any, NamedTuple

from vollschaf._classroom import words
from vollschaf._classroom.pairing import Pair, pair_off
from vollschaf._classroom.records import Assignment, Pupil
from vollschaf._classroom.room import Room
from vollschaf._people.person import Activity
from vollschaf._records import tree_of
from vollschaf._rules.moves import cell_text
from vollschaf._table import Refusal


class Standing(NamedTuple):
    pupil: int
    points: float
    games: int
    lead: int
    today: float


def standings(room: Room) -> list[Standing]:
    """Ranks the pupils by their points from all rounds. The lead in pastures breaks ties."""
    rows = {number: Standing(number, 0, 0, 0, 0) for number in room.pupils}
    for each in room.all_rounds():
        for match in each.matches:
            for pupil, points, lead in zip(match.pupils, match.points or (), match.leads or (), strict=False):
                if pupil in rows:
                    row, today = rows[pupil], points * (each.day == room.records.day)
                    rows[pupil] = Standing(
                        pupil, row.points + points, row.games + 1, row.lead + lead, row.today + today
                    )
    return sorted(rows.values(), key=lambda row: (-row.points, -row.lead))


def pairs(room: Room, *, swiss: bool) -> list[Pair]:
    """Pairs the pupils who are connected, or everyone if nobody is."""
    pupils = [number for number in room.pupils if number in room.seating.present] or list(room.pupils)
    if not pupils:
        raise Refusal("nobody", words.NOBODY_HERE)
    points = {standing.pupil: standing.points for standing in standings(room)} if swiss else {}
    earlier = [(match.pupils[0], match.pupils[1]) for each in room.all_rounds() for match in each.matches]
    return pair_off(pupils, points, earlier, room.rng)


def with_activities(room: Room) -> dict[int, Pupil]:
    """Returns each pupil with all that they did, also removed pupils who did anything. Absence leaves no activity."""
    done, pupils = defaultdict[int | None, list[Activity]](list), room.records.pupils
    for assignment in room.archive.all(Assignment):
        kind: Any = assignment.kind
        for number in filter(assignment.took_part, range(len(pupils))):
            score = len(assignment.flawless(number))
            done[number].append(Activity(assignment.day, kind, assignment.topics, score, len(assignment.tasks)))
    for each in room.all_rounds():
        for match in each.matches:
            for player, rival, points in zip(match.pupils, reversed(match.pupils), match.points or (), strict=False):
                done[player].append(Activity(each.day, "game", () if rival is None else (pupils[rival].name,), points))
    return {
        number: replace(pupil, activities=tuple(sorted(done[number], key=lambda activity: activity.day)))
        for number, pupil in enumerate(pupils)
        if done[number] or not pupil.removed
    }


def history_rows(room: Room) -> list[dict[str, Any]]:
    rows = [
        {"date": day or None, "name": pupil.name, "kind": kind, "about": ", ".join(about), "score": score, "of": total}
        for pupil in with_activities(room).values()
        for day, kind, about, score, total, _ in pupil.activities
    ]
    return sorted(rows, key=lambda row: row["date"] or "")


def game_rows(room: Room) -> list[dict[str, Any]]:
    """The game is a copy, so that stepping through it doesn't move the pupils' board. It is None if it is damaged."""
    rows = []
    for each in room.all_rounds():
        for match in each.matches:
            game = room.game_of(match)
            bots = tree_of(game).bots if game else {}
            red, blue = names = [
                f"rung {bots.get(seat, each.rung)}" if pupil is None else room.records.pupils[pupil].name
                for seat, pupil in enumerate(match.pupils)
            ]
            winners = [name for name, points in zip(names, match.points or (), strict=False) if points]
            red_pastures, blue_pastures = [score.pastures for score in game.position.scores()] if game else [None] * 2
            rows.append(
                {"round": each.number, "red": red, "blue": blue}
                | {"red_pastures": red_pastures, "blue_pastures": blue_pastures}
                | {"winner": " and ".join(winners) or None, "game": game, "date": each.day or None}
            )
    return rows


def answer_rows(room: Room) -> list[dict[str, Any]]:
    return [
        {
            "assignment": assignment.number,
            "kind": assignment.kind,
            "task": each.task + 1,
            "pupil": pupil.name,
            "answer": each.text or " ".join(map(cell_text, each.cells)),
            "right": each.right,
            "date": assignment.day or None,
        }
        for assignment in room.archive.all(Assignment)
        for number, pupil in enumerate(room.records.pupils)
        for each in assignment.tries.get(number, ())
    ]
