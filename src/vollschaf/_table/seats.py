"""Who sits at a table."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from inspect import isfunction
from typing import TypeAlias

from vollschaf._base.checks import excerpt
from vollschaf._base.text import Words
from vollschaf._bots import LEVELS, RUNGS, Bot, bot, is_level, read_bot, write_bot
from vollschaf._bots.levels import BuiltInBot
from vollschaf._bots.words import RUNG_NAMES
from vollschaf._records import Game, tree_of
from vollschaf._records.marks import MAX_LABEL, valid_label
from vollschaf._rules.words import COLOUR_NAMES

HUMAN = "human"
GUEST = "guest"
_OWN = "own "

Seat: TypeAlias = str | int | Bot


@dataclass(frozen=True)
class Occupant:
    """The person or bot in one seat. `record` is their entry in the game's file, and is empty for a local person."""

    record: str = ""
    bot: Bot | None = None
    follows_name: bool = False
    """Whether `bot` was what its name stood for when it sat down. If not, it is an old version that was kept."""

    @property
    def latest_bot(self) -> Bot | None:
        """If the function has been defined again since, as happens when its cell is mended, this is the new one."""
        return (self.follows_name and _function_now_named_like(self.bot)) or self.bot

    @property
    def rung(self) -> int | None:
        return self.bot.level if isinstance(self.bot, BuiltInBot) and isinstance(self.bot.level, int) else None

    @property
    def own_name(self) -> str:
        """The name of the function, if the occupant is a user's own bot."""
        return self.record.removeprefix(_OWN) if self.record.startswith(_OWN) else ""


@dataclass(frozen=True)
class Seats:
    """The occupants of all seats. Bots that are made from a level's name get their seed from `seed`."""

    occupants: tuple[Occupant, ...]
    seed: int | None = None

    @staticmethod
    def taken_by(seats: Sequence[Seat | Occupant], seed: int | None = None) -> "Seats":
        return Seats(
            tuple(_occupant(seat, None if seed is None else 4 * seed + n) for n, seat in enumerate(seats)), seed
        )

    @staticmethod
    def recorded(game: Game, seed: int | None = None, known: Iterable[Occupant] = ()) -> "Seats":
        """Returns the seats that the game's file names. A person stands in for a function that is not among `known`."""
        records = [tree_of(game).bots.get(seat, "") for seat in range(game.start.players)]
        own = [occupant for occupant in known if occupant.own_name and occupant.bot]
        return Seats.taken_by([_from_record(record, own) for record in records], seed)

    def names(self, given: Sequence[str]) -> list[Words]:
        """Returns each player's `given` name. Without one, a rung goes by its own name and anyone else by colour."""
        rungs = (RUNG_NAMES.get(one.rung or 0) for one in self.occupants)
        return [name or rung or colour for name, rung, colour in zip(given, rungs, COLOUR_NAMES, strict=False)]

    def records(self) -> dict[int, str]:
        return {seat: occupant.record for seat, occupant in enumerate(self.occupants) if occupant.record}

    def resized(self, players: int) -> "Seats":
        return replace(self, occupants=(*self.occupants, Occupant(), Occupant())[:players])

    @property
    def guests(self) -> frozenset[int]:
        return frozenset(seat for seat, occupant in enumerate(self.occupants) if occupant.record == GUEST)

    @property
    def people(self) -> frozenset[int]:
        return frozenset(seat for seat, occupant in enumerate(self.occupants) if not occupant.bot)


def _function_now_named_like(function: object) -> Bot | None:
    if not isfunction(function):
        return None
    found = function.__globals__.get(function.__qualname__)
    return found if isfunction(found) and found.__qualname__ == function.__qualname__ else None


def _occupant(seat: Seat | Occupant, seed: int | None) -> Occupant:
    if isinstance(seat, Occupant):
        return seat
    if isinstance(seat, BuiltInBot):
        return Occupant(write_bot(seat), seat)
    if callable(seat):
        name = str(getattr(seat, "__name__", type(seat).__name__))
        return Occupant(valid_label(f"{_OWN}{name}"[:MAX_LABEL]), seat, _function_now_named_like(seat) is seat)
    if is_level(seat):
        return Occupant(str(seat), bot(seat, seed=seed))
    if seat not in (HUMAN, GUEST):
        choices = f"{', '.join(map(repr, (HUMAN, GUEST, *LEVELS)))}, a rung from {RUNGS[0]} to {RUNGS[-1]}"
        raise ValueError(f"A seat is one of {choices}, or a function from position to move; not {excerpt(seat)}.")
    return Occupant(GUEST if seat == GUEST else "")


def _from_record(record: str, own: list[Occupant]) -> Seat | Occupant:
    for index, occupant in enumerate(own):
        if occupant.record.lower() == record.lower():
            own.append(own.pop(index))  # Two lambdas have one name, and are taken in turn.
            return occupant
    with suppress(ValueError):
        found = read_bot(record)
        return found.level if record == str(found.level) else found
    return Occupant(record if record.startswith(_OWN) or record == GUEST else "")
