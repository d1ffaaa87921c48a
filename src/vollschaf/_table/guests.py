"""What a table knows of the people at other devices, and what they may do."""

from dataclasses import dataclass, field
from secrets import token_urlsafe

from vollschaf._base.text import Words


def new_token() -> str:
    """128 bits of chance."""
    return token_urlsafe(16)


@dataclass(frozen=True)
class Links:
    """Whoever serves the table enters them. Behind a proxy they may lack the site, which only a page knows."""

    by_seat: dict[int, str] = field(default_factory=dict)
    watching: str = ""
    is_local: bool = True  # They work on this computer alone.
    problem: Words = ""


@dataclass(frozen=True)
class UndoRequest:
    """That of `seats` to take back their last move."""

    seats: frozenset[int]
    revision: int
    waiting_for: frozenset[int]
    refused: bool = False


@dataclass
class Guests:
    network: bool = False  # The host has asked for other devices to be let in.
    links: Links = field(default_factory=Links)
    present: frozenset[int] = frozenset()  # The guests who are connected.
    undo_request: UndoRequest | None = None


@dataclass
class AllowedHelp:
    hints: bool = True
    undo: bool = True
    coach: bool | None = None  # None: off, until a player asks for it.
