"""Which of a profile's players sit at a game, and what each seat is called."""

from collections.abc import Sequence

from vollschaf._base.text import Words
from vollschaf._boards.people import Profile
from vollschaf._boards.table import Seats
from vollschaf._rules.sentences import COLOUR_NAMES


def players_by_seat(profile: Profile, seats: Seats, given: Sequence[str], own: frozenset[int]) -> dict[int, str]:
    """Returns the ids of the profile's players who sit at the game, each on one seat at most.

    The only person on the `own` seats is the chosen player, whatever the seat is called. Where several people play,
    each seat knows who sat down. A game from a file or from Python has only its `given` names.
    """
    local = own & seats.people
    taken = {profile.key: min(local)} if len(local) == 1 else {}
    for seat in sorted(seats.people.difference(taken.values())):
        sitting = profile.family.learners.get(seats.occupants[seat].player)
        if learner := sitting or profile.family.called(given[seat]):
            taken.setdefault(learner.id, seat)
    return {seat: key for key, seat in taken.items()}


def seat_names(profile: Profile, seats: Seats, given: Sequence[str], own: frozenset[int]) -> list[str]:
    """A player's name stands on the seat that counts for them, and on no other."""
    family = profile.family
    names = ["" if family.called(name) else name for name in given]
    for seat, key in players_by_seat(profile, seats, given, own).items():
        if key in family.learners and (seats.occupants[seat].player or not names[seat]):
            names[seat] = family.learners[key].name
    return names


def names_in_a_task(profile: Profile, own: int) -> list[Words]:
    """In a puzzle or a first step, the chosen player has the seat `own`. The other seats go by their colours."""
    names: list[Words] = list(COLOUR_NAMES)
    names[own] = profile.learner.name or names[own]
    return names
