"""Finds the people on a roster that a hand-in's name stands for."""

import re
import unicodedata

from vollschaf._base.roster import Person, Roster
from vollschaf._hand_ins.layout import Owner

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


class Matcher:
    def __init__(self, roster: Roster) -> None:
        self._people = dict(enumerate(roster.people))
        self._spellings = {number: _spellings(person.name) for number, person in self._people.items()}

    def exactly(self, owner: Owner) -> list[int]:
        """Returns the places on the roster of those with this name or address. The id tells namesakes apart.

        Moodle numbers groups and people separately, so its id counts only together with a name.
        """
        key = "".join(_words(owner.name))
        named = [n for n, spellings in self._spellings.items() if _joined(spellings) & {key, key + owner.id}]
        numbered = [n for n in named if owner.id and platform_id(self._people[n]) == owner.id]
        return numbered or named or [n for n, person in self._people.items() if key in _addresses(person)]

    def by_id(self, owner: Owner) -> list[int]:
        return [n for n, person in self._people.items() if owner.id and person.id == owner.id]

    def group(self, owner: Owner) -> list[int]:
        return [n for n, person in self._people.items() if person.group and _words(person.group) == _words(owner.name)]

    def within(self, owner: Owner) -> list[int]:
        """Finds whole names inside a longer one, such as ada_byron_lesson2."""
        given = set(_words(owner.name))
        return [
            number
            for number, spellings in self._spellings.items()
            if any(spelling and given.issuperset(spelling) for spelling in spellings)
            or given & (_joined(spellings) | _addresses(self._people[number]))
        ]

    def partly(self, owner: Owner) -> list[int]:
        """Finds people from a part of their name, such as ada."""
        given = {word for word in _words(owner.name) if not word.isdigit()}
        return [n for n, spellings in self._spellings.items() if given and any(map(given.issubset, spellings))]


def platform_id(person: Person) -> str:
    """Moodle's grading worksheet writes the id as "Participant 123", in the course's language."""
    return re.sub(r"^\D{6,}(?=\d+$)", "", person.id)


def _words(name: str) -> list[str]:
    plain = "".join(sign for sign in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(sign))
    return re.findall(r"\d+|[^\W\d_]+", plain)


def _spellings(name: str) -> list[list[str]]:
    return [_words(name), _words(name.casefold().translate(_UMLAUTS))]


def _joined(spellings: list[list[str]]) -> set[str]:
    """Canvas joins the words of a name, starting with the surname."""
    return {"".join(parts[n:] + parts[:n]) for parts in spellings for n in range(len(parts))}


def _addresses(person: Person) -> set[str]:
    """Returns the person's long id and the start of their mail address, which students put in file names too."""
    found = [cell.partition("@")[0] for cell in person.row if "@" in cell] + [person.id] * (len(person.id) > 4)
    return {"".join(_words(each)) for each in found}
