"""Who sits at the board."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from vollschaf._bots import LEVELS, Bot, bot
from vollschaf._records import Game
from vollschaf._rules.errors import excerpt
from vollschaf._text import Words
from vollschaf._text import play as words

HUMAN = "human"

Seat: TypeAlias = str | Bot


@dataclass(frozen=True)
class Seats:
    """By seat, a bot or None for a person. Bots that are made from a level's name get their seed from `seed`."""

    bots: tuple[Bot | None, ...]
    seed: int | None = None

    @staticmethod
    def taken_by(seats: Sequence[Seat], seed: int | None = None) -> "Seats":
        return Seats(tuple(_bot(seat, None if seed is None else 4 * seed + n) for n, seat in enumerate(seats)), seed)

    @staticmethod
    def recorded(game: Game, seed: int | None = None) -> "Seats":
        """As in the game's file. A person takes the place of a bot that can't be named there."""
        levels = (game._tree.bots.get(seat) for seat in range(game.start.players))
        return Seats.taken_by([level if level in LEVELS else HUMAN for level in levels], seed)

    def record_in(self, game: Game) -> None:
        with game._tree.changing() as tree:
            tree.bots = {seat: level for seat in range(len(self.bots)) if (level := self.kind(seat)) in LEVELS}

    def resized(self, players: int) -> "Seats":
        return Seats((*self.bots, None, None)[:players], self.seed)

    def kind(self, seat: int) -> str:
        """`"human"`, a level, or `"own"` and the seat's number for someone's own function."""
        if self.bots[seat] is None:
            return HUMAN
        level = getattr(self.bots[seat], "level", None)
        return level if isinstance(level, str) and level in LEVELS else f"own{seat}"

    def description(self, seat: int) -> Words:
        function = self.bots[seat]
        return words.SEAT_KINDS.get(self.kind(seat)) or str(getattr(function, "__name__", type(function).__name__))


def _bot(seat: Seat, seed: int | None) -> Bot | None:
    if callable(seat):
        return seat
    if seat not in (HUMAN, *LEVELS):
        choices = ", ".join(map(repr, (HUMAN, *LEVELS)))
        raise ValueError(f"A seat is one of {choices}, or a function from position to move; not {excerpt(seat)}.")
    return None if seat == HUMAN else bot(seat, seed=seed)
