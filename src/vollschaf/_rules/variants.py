"""The rules as a value: how many sheep and tiles there are, and how the game is won."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import islice
from typing import Literal, TypeAlias, get_args

from vollschaf._base.checks import as_whole, excerpt, one_of, whole_number
from vollschaf._rules.errors import InvalidPositionError
from vollschaf._rules.limits import COLOURS, FLOCK, MAX_SHEEP, MAX_TILES_EACH, TILE_SIZE, TILES_EACH

Victory: TypeAlias = Literal["pastures", "last_move"]
VICTORIES: tuple[Victory, ...] = get_args(Victory)


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Rules:
    """Those of the box, unless told otherwise.

    `sheep` is the height of a starting stack: one number, or one for each seat. Each player lays `tiles` tiles. With
    `victory="last_move"`, which is for two, nobody is skipped: whoever is to move and can't split has lost.
    """

    sheep: int | tuple[int, ...]
    tiles: int
    victory: Victory

    def __init__(
        self, sheep: int | Sequence[int] = FLOCK, tiles: int = TILES_EACH, victory: Victory = "pastures"
    ) -> None:
        object.__setattr__(self, "sheep", _valid_sheep(sheep))
        object.__setattr__(self, "tiles", whole_number("tiles", tiles, least=1, most=MAX_TILES_EACH))
        object.__setattr__(self, "victory", one_of("victory", victory, VICTORIES))

    def sheep_for(self, seat: int) -> int:
        """The height of that seat's starting stack."""
        if isinstance(self.sheep, int):
            return self.sheep
        return self.sheep[whole_number("The seat", seat, most=len(self.sheep) - 1)]

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        changed = (f"{name}={value!r}" for name, value in vars(self).items() if value != getattr(BOX, name))
        return f"Rules({', '.join(changed)})"

    def _identity(self) -> tuple[object, ...]:
        return flocks(self), self.tiles, self.victory


def _valid_sheep(sheep: object) -> int | tuple[int, ...]:
    if as_whole(sheep) is not None or not isinstance(sheep, Iterable) or isinstance(sheep, str | bytes | Mapping | Set):
        return whole_number("sheep", sheep, least=1, most=MAX_SHEEP)
    by_seat = tuple(whole_number("sheep", each, least=1, most=MAX_SHEEP) for each in islice(sheep, len(COLOURS) + 1))
    if not 2 <= len(by_seat) <= len(COLOURS):
        raise ValueError(f"sheep is one number, or one for each of 2 to 4 seats, not {excerpt(sheep)}.")
    return by_seat


BOX = Rules()


def flocks(rules: Rules) -> tuple[int, ...]:
    """The starting stacks by seat; or a single number, if all are alike."""
    by_seat = (rules.sheep,) if isinstance(rules.sheep, int) else rules.sheep
    return by_seat if len(set(by_seat)) > 1 else by_seat[:1]


def field_size(rules: Rules, players: int) -> int:
    """How many pastures there are once all tiles are laid."""
    return players * rules.tiles * TILE_SIZE


def valid_rules(rules: Rules | None, players: int) -> Rules:
    if rules is None:
        return BOX
    if not isinstance(rules, Rules):
        raise TypeError(f"rules is a Rules, such as Rules(sheep=8, tiles=2), not {excerpt(rules)}.")
    if isinstance(rules.sheep, tuple) and len(rules.sheep) != players:
        raise InvalidPositionError("sheep_for_seats", seats=len(rules.sheep), players=players)
    if rules.victory == "last_move" and players != 2:
        raise InvalidPositionError("last_move_for_two", players=players)
    return rules
