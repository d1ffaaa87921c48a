"""Who sits at a table."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeAlias

from vollschaf._base.checks import excerpt
from vollschaf._bots import LEVELS, RUNGS, Bot, bot, is_level, read_bot, write_bot
from vollschaf._bots.levels import BuiltInBot
from vollschaf._records import Game, tree_of
from vollschaf._records.marks import MAX_LABEL, valid_label

HUMAN = "human"
GUEST = "guest"
_OWN = "own "

Seat: TypeAlias = str | int | Bot


@dataclass(frozen=True)
class Sitter:
    """`record` is what the game's file says of them: nothing of a person at the host's own board."""

    record: str = ""
    bot: Bot | None = None

    @property
    def own_name(self) -> str:
        """That of someone's own function."""
        return self.record.removeprefix(_OWN) if self.record.startswith(_OWN) else ""


@dataclass(frozen=True)
class Seats:
    """Bots that are made from a level's name get their seed from `seed`."""

    sitters: tuple[Sitter, ...]
    seed: int | None = None

    @staticmethod
    def taken_by(seats: Sequence[Seat | Sitter], seed: int | None = None) -> "Seats":
        return Seats(tuple(_sitter(seat, None if seed is None else 4 * seed + n) for n, seat in enumerate(seats)), seed)

    @staticmethod
    def recorded(game: Game, seed: int | None = None, known: Iterable[Sitter] = ()) -> "Seats":
        """As in the game's file. A person stands in for a function that is not among those `known`."""
        records = [tree_of(game).bots.get(seat, "") for seat in range(game.start.players)]
        own = [sitter for sitter in known if sitter.own_name and sitter.bot]
        return Seats.taken_by([_from_record(record, own) for record in records], seed)

    def records(self) -> dict[int, str]:
        return {seat: sitter.record for seat, sitter in enumerate(self.sitters) if sitter.record}

    def resized(self, players: int) -> "Seats":
        return replace(self, sitters=(*self.sitters, Sitter(), Sitter())[:players])

    @property
    def guests(self) -> frozenset[int]:
        return frozenset(seat for seat, sitter in enumerate(self.sitters) if sitter.record == GUEST)

    @property
    def people(self) -> frozenset[int]:
        return frozenset(seat for seat, sitter in enumerate(self.sitters) if not sitter.bot)


def _sitter(seat: Seat | Sitter, seed: int | None) -> Sitter:
    if isinstance(seat, Sitter):
        return seat
    if isinstance(seat, BuiltInBot):
        return Sitter(write_bot(seat), seat)
    if callable(seat):
        name = str(getattr(seat, "__name__", type(seat).__name__))
        return Sitter(valid_label(f"{_OWN}{name}"[:MAX_LABEL]), seat)
    if is_level(seat):
        return Sitter(str(seat), bot(seat, seed=seed))
    if seat not in (HUMAN, GUEST):
        choices = f"{', '.join(map(repr, (HUMAN, GUEST, *LEVELS)))}, a rung from {RUNGS[0]} to {RUNGS[-1]}"
        raise ValueError(f"A seat is one of {choices}, or a function from position to move; not {excerpt(seat)}.")
    return Sitter(GUEST if seat == GUEST else "")


def _from_record(record: str, own: list[Sitter]) -> Seat | Sitter:
    for index, sitter in enumerate(own):
        if sitter.record.lower() == record.lower():
            own.append(own.pop(index))  # Two lambdas have one name, and are taken in turn.
            return sitter
    with suppress(ValueError):
        found = read_bot(record)
        return found.level if record == str(found.level) else found
    return Sitter(record if record.startswith(_OWN) or record == GUEST else "")
