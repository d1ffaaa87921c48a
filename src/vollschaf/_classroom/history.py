"""What follows from a class's entries over all lessons: standings, pairs, and the rows of its tables."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from vollschaf._base.text import _
from vollschaf._boards.people.person import Activity
from vollschaf._boards.table import Refusal
from vollschaf._classroom.pairing import Pair, pair_off
from vollschaf._classroom.records import Match, Round
from vollschaf._classroom.room import Room
from vollschaf._records import Game, tree_of
from vollschaf._rules.moves import cell_text


@dataclass
class PupilStanding:
    pupil: str
    points: float = 0
    games: int = 0
    lead: int = 0
    today: float = 0

    @property
    def strength(self) -> tuple[bool, float, int]:
        """Whoever has played ranks above whoever has not. The lead in pastures breaks ties."""
        return self.games > 0, self.points, self.lead


def standings(room: Room) -> list[PupilStanding]:
    """Ranks the pupils by their points from all games."""
    rows, today = {key: PupilStanding(key) for key in room.pupils}, room.today.day
    for match in room.all_matches():
        for side, points, lead in zip(match.sides, match.points or (), match.leads or (), strict=False):
            if row := rows.get(side.pupil):
                row.points += points
                row.games += 1
                row.lead += lead
                row.today += points if side.day == today else 0
    return sorted(rows.values(), key=lambda row: row.strength, reverse=True)


def pairs(room: Room, *, swiss: bool) -> list[Pair]:
    """Pairs the pupils who are connected, or everyone if nobody is."""
    points = {standing.pupil: standing.points for standing in standings(room)}
    pupils = [key for key in room.pupils if key in room.seating.present] or list(room.pupils)
    if not pupils:
        raise Refusal("nobody", _("Nobody has joined yet."))
    played = (match.pupils for each in room.archive.all(Round) for match in each.matches)
    earlier = [(red or None, blue or None) for red, blue in played]
    return pair_off(pupils, points if swiss else {}, earlier, room.rng)


def activities(room: Room) -> dict[str, list[Activity]]:
    """Returns all that each pupil did, by id, also for removed pupils who did anything. Absence leaves no activity."""
    done = defaultdict[str, list[Activity]](list)
    for assignment in room.assignments():
        kind: Any = assignment.kind
        for key, tries in assignment.tries_by_pupil().items():
            score, total = len(tries.flawless()), len(assignment.tasks)
            done[key].append(Activity(assignment.day_of(key), kind, assignment.topics, score, total))
    for match in room.all_matches():
        for seat, (side, points) in enumerate(zip(match.sides, match.points or (), strict=False)):
            done[side.pupil].append(Activity(side.day, "game", rival_of(room, match, seat), points))
    return {
        key: sorted(done[key], key=lambda activity: activity.day)
        for key, pupil in room.records.pupils.items()
        if done[key] or not pupil.removed
    }


def rival_of(room: Room, match: Match, seat: int) -> tuple[str, ...]:
    """Returns nothing for the computer, and an empty name for a partner who is no known pupil."""
    rival = match.pupils[1 - seat]
    return () if match.computer == 1 - seat else (room.records.pupils[rival].name if rival else "",)


def history_rows(room: Room) -> list[dict[str, Any]]:
    rows = [
        {
            "date": each.day or None,
            "name": room.records.pupils[key].name,
            "kind": each.kind,
            "about": ", ".join(each.about),
            "score": each.score,
            "of": each.total,
        }
        for key, done in activities(room).items()
        for each in done
    ]
    return sorted(rows, key=lambda row: row["date"] or "")


def game_rows(room: Room) -> list[dict[str, Any]]:
    """The game is a copy, so that stepping through it doesn't move the pupils' board. It is None if it is damaged."""
    rows = []
    for match in room.all_matches():
        game = room.game_of(match)
        names = [_player(room, match, seat, game) for seat in (0, 1)]
        winners = [name for name, points in zip(names, match.points or (), strict=False) if points]
        pastures = [score.pastures for score in game.position.scores()] if game else [None, None]
        rows.append(
            {
                "round": match.event.number if isinstance(match.event, Round) else None,
                "red": names[0],
                "blue": names[1],
                "red_pastures": pastures[0],
                "blue_pastures": pastures[1],
                "winner": " and ".join(winners) or None,
                "game": game,
                "date": match.sides[0].day or None,
            }
        )
    return rows


def _player(room: Room, match: Match, seat: int, game: Game | None) -> str:
    if seat == match.computer:
        rung = match.event.rung if isinstance(match.event, Round) else 1
        return f"rung {tree_of(game).bots.get(seat, rung) if game else rung}"
    return room.records.pupils[key].name if (key := match.pupils[seat]) else "partner"


def answer_rows(room: Room) -> list[dict[str, Any]]:
    assignments = room.assignments()
    order = {key: place for place, key in enumerate(room.records.pupils)}
    return [
        {
            "assignment": assignment.number,
            "kind": assignment.kind,
            "task": each.task + 1,
            "pupil": room.records.pupils[work.pupil].name,
            "answer": each.text or " ".join(map(cell_text, each.cells)),
            "right": each.right,
            "date": work.day or None,
        }
        for assignment in assignments
        for work in sorted((work for work in assignment.work if work.pupil), key=lambda work: order[work.pupil])
        for each in work.tries
    ]
