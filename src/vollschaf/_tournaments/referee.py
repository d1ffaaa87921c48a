"""Who plays whom on which field, and one game from start to end."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from vollschaf._rules import Move, Position
from vollschaf._tournaments.seats import Entry, Fault, Seat


class Fixture(NamedTuple):
    """A game to be played; `names` and `entries` are by seat."""

    number: int
    names: tuple[str, ...]
    entries: tuple[Entry, ...]
    start: Position
    seed: int


class Played(NamedTuple):
    """The game of fixture `number`. `faults` holds, for each seat that forfeited, after how many moves and why."""

    number: int
    moves: tuple[Move, ...]
    faults: dict[int, tuple[int, Fault]]


def fixtures(entries: Mapping[str, Entry], fields: Sequence[Position], seed: int) -> Iterator[Fixture]:
    """Every group of bots plays on every field, once for each turn of the seats."""
    players, number = fields[0].players, 0
    for round_number, start in enumerate(fields):
        for group in combinations(entries, players):
            # Seeded by name, so that a late entry changes nobody else's games.
            rng = Random(repr((seed, round_number, sorted(group))))
            order = sorted(sorted(group), key=lambda _: rng.random())
            for turn in range(players):
                names = (*order[turn:], *order[:turn])
                yield Fixture(number, names, tuple(entries[name] for name in names), start, draw_seed(rng))
                number += 1


def draw_seed(rng: Random) -> int:
    return int(rng.random() * 2**32)


def play_game(fixture: Fixture, seats: Sequence[Seat], limit: float) -> Played:
    """Random moves stand in for a bot that forfeits, so that the others can finish and be scored."""
    rng, position = Random(fixture.seed), fixture.start
    moves: list[Move] = []
    faults: dict[int, tuple[int, Fault]] = {}
    for number, (seat, entry) in enumerate(zip(seats, fixture.entries, strict=True)):
        if fault := seat.take(entry, draw_seed(rng)):
            faults[number] = 0, fault
    while (mover := position.to_move) is not None:
        seed = draw_seed(rng)
        if mover in faults:
            legal = position.legal_moves()
            answer: Move | Fault = legal[seed % len(legal)]
        else:
            answer = seats[mover].ask(position, seed, limit)
        if isinstance(answer, Fault):
            faults[mover] = len(moves), answer
        elif error := position.why_illegal(answer):
            faults[mover] = len(moves), Fault("illegal", f"played {answer}: {error}")
        else:
            position = position.after(answer)
            moves.append(answer)
    return Played(fixture.number, tuple(moves), faults)
