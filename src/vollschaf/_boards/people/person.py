"""A person with a stable id, a name, and the dated things that they did. Families and classes both build on this."""

import unicodedata
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from vollschaf._records.marks import MAX_LABEL

# These count as letters or symbols, but show nothing.
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"


class Activity(NamedTuple):
    """One thing that a person did on a `day`, for which they got `score` of `total`.

    A game scores 1 for a win and 0.5 for a shared one, and `about` names the rivals. `rung` is set if the game counts
    for the rating. For a quiz, `about` holds its topics. The day is an ISO date, or empty if it is not known.
    """

    day: str
    kind: Literal["game", "quiz", "puzzle", "position"]
    about: tuple[str, ...]
    score: float
    total: int = 1
    rung: int | None = None


@dataclass
class Person:
    """The `id` stays the same when the name changes. Someone who is `removed` is off the list, and keeps their work."""

    id: str
    name: str = ""
    removed: bool = False

    def is_called(self, name: str) -> bool:
        return bool(self.name) and comparable(self.name) == comparable(name)


def now() -> datetime:
    """The time on this computer's clock, with no zone. It is the only clock that dates anything."""
    return datetime.now()


def today() -> str:
    return now().date().isoformat()


def tidy_name(typed: str) -> str:
    """Returns the name without outer spaces and unseen characters. It is empty if nothing of the name can be seen."""
    spaced = " ".join(typed[: 10 * MAX_LABEL].split())
    seen = (
        sign for sign in spaced if unicodedata.category(sign) not in ("Cf", "Cc", "Cs") and sign not in _BLANK_LETTERS
    )
    name = " ".join(unicodedata.normalize("NFC", "".join(seen)).split())[:MAX_LABEL]
    return name if any(unicodedata.category(sign)[0] in "LNPS" for sign in name) else ""


def comparable(name: str) -> str:
    return unicodedata.normalize("NFKC", tidy_name(name)).casefold()
