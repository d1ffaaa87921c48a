"""What a table knows about the players at other devices, and which help the players may have."""

from dataclasses import dataclass, field
from secrets import token_urlsafe

from vollschaf._base.text import Words


def new_token() -> str:
    """A secret of 128 random bits, for a link."""
    return token_urlsafe(16)


@dataclass(frozen=True)
class Links:
    """The links that the server has made. Behind a proxy they may lack the site's name, which only a page knows."""

    by_seat: dict[int, str] = field(default_factory=dict)
    watching: str = ""
    is_local: bool = True  # They work only on this computer.
    problem: Words = ""
    addresses: dict[str, str] = field(default_factory=dict)  # Those that the links could name, with their adapters.


@dataclass(frozen=True)
class UndoRequest:
    """A request by `seats` to undo their last move."""

    seats: frozenset[int]
    revision: int
    waiting_for: frozenset[int]
    refused: bool = False


@dataclass
class Guests:
    network: bool = False  # The host has asked for other devices to be let in.
    port: int = 0
    tokens: dict[int, str] = field(default_factory=dict)  # The secret part of each seat's link.
    links: Links = field(default_factory=Links)
    present: frozenset[int] = frozenset()  # The seats whose guests are connected.
    undo_request: UndoRequest | None = None


@dataclass
class AllowedHelp:
    hints: bool = True
    undo: bool = True
    coach: bool | None = None  # None means off until a player asks for it.
