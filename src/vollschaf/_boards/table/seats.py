"""Who sits at a table."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from vollschaf._base.checks import excerpt
from vollschaf._base.mending import Latest
from vollschaf._base.store import Data
from vollschaf._base.text import Words
from vollschaf._engine.bots import LEVELS, RUNG_NAMES, RUNGS, Bot, BuiltInBot, bot, is_level, read_bot, write_bot
from vollschaf._records import Game, tree_of
from vollschaf._records.marks import MAX_LABEL, valid_label
from vollschaf._rules.sentences import COLOUR_NAMES

HUMAN = "human"
GUEST = "guest"
_OWN = "own "

Seat: TypeAlias = str | int | Bot


@dataclass(frozen=True)
class Occupant:
    """The person or bot in one seat. `record` is their entry in the game's file, and is empty for a local person."""

    record: str = ""
    bot: Bot | None = None
    latest: Latest[Bot] | None = field(default=None, compare=False)
    player: str = ""
    """The id of the profile's player who sat down here, in a game of several people."""

    @property
    def latest_bot(self) -> Bot | None:
        """If the function has been defined again since, as happens when its cell is mended, this is the new one."""
        return self.latest.get() if self.latest else self.bot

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
    swapped: bool = False  # They haven't made all the moves themselves, so the game says nothing of their strength.
    had_ended: bool = False  # They have played the game to its end, and that end has been deleted since.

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

    def with_players(self, players: Mapping[int, str]) -> "Seats":
        """Says which of a profile's players sit where, by their ids."""
        occupants = (
            replace(occupant, player="" if occupant.bot else players.get(seat, ""))
            for seat, occupant in enumerate(self.occupants)
        )
        return replace(self, occupants=tuple(occupants))

    def notes(self) -> Data:
        """What a game's file doesn't say about the seats."""
        players = {str(seat): occupant.player for seat, occupant in enumerate(self.occupants) if occupant.player}
        notes = {"players": players, "swapped": self.swapped, "had_ended": self.had_ended}
        return {name: value for name, value in notes.items() if value}

    def with_notes(self, notes: Data) -> "Seats":
        players = {int(seat): key for seat, key in notes.get("players", {}).items()}
        swapped, had_ended = notes.get("swapped", False), notes.get("had_ended", False)
        return replace(self.with_players(players), swapped=swapped, had_ended=had_ended)

    def taking_over(self, game: Game) -> "Seats":
        """The same players, for a game that comes from elsewhere. Its tiles may have been laid for them."""
        return replace(self, swapped=any(node.position.stacks for node in tree_of(game).nodes.values()))

    def afresh(self) -> "Seats":
        """The same players, for a new game."""
        return Seats(self.occupants, self.seed)

    def resized(self, players: int) -> "Seats":
        """The same kinds of seat, for another game."""
        return Seats((*self.occupants, Occupant(), Occupant())[:players], self.seed).with_players({})

    @property
    def guests(self) -> frozenset[int]:
        return frozenset(seat for seat, occupant in enumerate(self.occupants) if occupant.record == GUEST)

    @property
    def people(self) -> frozenset[int]:
        return frozenset(seat for seat, occupant in enumerate(self.occupants) if not occupant.bot)


def _occupant(seat: Seat | Occupant, seed: int | None) -> Occupant:
    if isinstance(seat, Occupant):
        return seat
    if isinstance(seat, BuiltInBot):
        return Occupant(write_bot(seat), seat)
    if callable(seat):
        latest = Latest(seat)
        return Occupant(valid_label(f"{_OWN}{latest.name}"[:MAX_LABEL]), seat, latest)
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
