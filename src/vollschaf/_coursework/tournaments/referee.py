"""Plans who plays whom on which field, and plays one game from start to end."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from vollschaf._base.student_code import shortened
from vollschaf._coursework.tournaments.faults import Fault
from vollschaf._coursework.tournaments.seats import SECONDS_TO_LOAD, Entry, Seat
from vollschaf._rules import Move, Position

SECONDS_TO_WARM_UP = 10


class PlannedGame(NamedTuple):
    """A game that is yet to be played. `names` and `entries` are in the order of the seats."""

    number: int
    round: int
    names: tuple[str, ...]
    entries: tuple[Entry, ...]
    start: Position
    seed: int


class Played(NamedTuple):
    """The record of game `number`. For each seat that forfeited, `faults` holds the number of moves and the cause."""

    number: int
    moves: tuple[Move, ...]
    faults: dict[int, tuple[int, Fault]]
    seconds: tuple[tuple[float, ...], ...]
    output: tuple[str, ...]


def plan_games(
    entries: Mapping[str, Entry], references: Sequence[str], fields: Sequence[Position], seed: int
) -> Iterator[PlannedGame]:
    """Every group plays on every field, once for each turn of the seats. Given `references`, others meet only those."""
    players, number = fields[0].players, 0
    for round_number, start in enumerate(fields):
        for group in _groups(list(entries), references, players):
            # Seeded by name, so that a late entry changes nobody else's games; by the references alone, so that
            # everyone gets the same seats and dice against them.
            rng = Random(repr((seed, round_number, sorted(group[1:] if references else group))))
            order = sorted(group if references else sorted(group), key=lambda _: rng.random())
            for turn in range(players):
                names = (*order[turn:], *order[:turn])
                yield PlannedGame(
                    number, round_number, names, tuple(map(entries.__getitem__, names)), start, draw_seed(rng)
                )
                number += 1


def _groups(names: Sequence[str], references: Sequence[str], players: int) -> Iterator[tuple[str, ...]]:
    if not references:
        return combinations(names, players)
    opponents = list(combinations(sorted(references), players - 1))
    return ((name, *others) for name in names if name not in references for others in opponents)


def draw_seed(rng: Random) -> int:
    return int(rng.random() * 2**32)


class Referee:
    """Holds each move to `limit` seconds.

    Once in a game, a bot's first move of a phase may take longer, to build tables or compile. A bot that runs out
    of that extra time doesn't get it again.
    """

    def __init__(self, limit: float) -> None:
        self._limit = limit
        self._hung: set[str] = set()

    def play(self, plan: PlannedGame, seats: Sequence[Seat]) -> Played:
        """Random moves stand in for a bot that forfeits, so that the others can finish and be scored."""
        rng, position = Random(plan.seed), plan.start
        moves: list[Move] = []
        seated = [
            seat.take(entry, draw_seed(rng), SECONDS_TO_LOAD) for seat, entry in zip(seats, plan.entries, strict=True)
        ]
        faults = {seat: (0, reply.answer) for seat, reply in enumerate(seated) if isinstance(reply.answer, Fault)}
        output = [reply.output for reply in seated]
        seconds: list[list[float]] = [[] for _ in seats]
        begun: set[tuple[int, str]] = set()
        while (mover := position.to_move) is not None:
            seed, name = draw_seed(rng), plan.names[mover]
            if mover in faults:
                legal = position.legal_moves()
                answer: Move | Fault | None = legal[seed % len(legal)]
            else:
                may_warm_up = (mover, position.phase) not in begun and max(seconds[mover], default=0) <= self._limit
                begun.add((mover, position.phase))
                limit = self._limit + SECONDS_TO_WARM_UP * (may_warm_up and name not in self._hung)
                answer, taken, printed = seats[mover].ask(position, seed, limit)
                seconds[mover].append(round(taken, 4))
                output[mover] = shortened(output[mover] + printed) if printed else output[mover]
                if taken >= limit > self._limit:
                    self._hung.add(name)
            assert answer is not None
            if isinstance(answer, Fault):
                faults[mover] = len(moves), answer
            elif position.why_illegal(answer):
                faults[mover] = len(moves), Fault("illegal", "illegal", str(answer))
            else:
                position = position.after(answer)
                moves.append(answer)
        return Played(plan.number, tuple(moves), faults, tuple(map(tuple, seconds)), tuple(output))
