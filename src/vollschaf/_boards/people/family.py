"""All the players of one profile, and how its file holds them. docs/learning.md describes the format."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256

from vollschaf._base.checks import excerpt
from vollschaf._base.store import Data, typed
from vollschaf._boards.people.learner import Learner, ProfileEntry
from vollschaf._boards.people.person import Activity
from vollschaf._records.marks import valid_label

_FIRST = "first"
"""The id of whoever plays before a profile has a file. All boards agree on it, and later players get random ids."""


@dataclass(frozen=True)
class Family:
    """`learners` are by id, and `latest` is whoever was chosen last.

    An autosave file with a plain name holds the game of `main`. The others' files have their id in the name.
    """

    learners: Mapping[str, Learner] = field(default_factory=lambda: {_FIRST: Learner(_FIRST)})
    latest: str = _FIRST
    main: str = _FIRST

    @property
    def players(self) -> dict[str, Learner]:
        """Those who have not been removed."""
        return {key: one for key, one in self.learners.items() if not one.removed}

    def called(self, name: str) -> Learner | None:
        return next((one for one in self.learners.values() if one.is_called(name)), None)

    def has(self, saved: Learner) -> bool:
        """Whether the player of a backup is here under the same id. The first id is in every family."""
        here = self.learners.get(saved.id)
        if here is None or saved.id != _FIRST:
            return here is not None
        return not here.entries.keys().isdisjoint(saved.entries)

    def with_learner(self, learner: Learner) -> "Family":
        return replace(self, learners={**self.learners, learner.id: learner})

    def merged_with(self, other: "Family") -> "Family":
        """Adds the players and the entries that only `other` has."""
        merged = {key: self.learners.get(key, one).merged_with(one) for key, one in other.learners.items()}
        return replace(self, learners={**self.learners, **merged})


def write_family(family: Family) -> Data:
    return {"latest": family.latest, "main": family.main, "people": [_written(one) for one in family.learners.values()]}


def _written(learner: Learner) -> Data:
    return {
        "id": learner.id,
        "name": learner.name,
        "face": learner.face,
        "removed": learner.removed,
        "entries": list(learner.entries.values()),
    }


def read_family(data: Data) -> Family:
    learners = {one.id: one for one in map(_learner, typed(list, data["people"]))}
    if not learners:
        raise ValueError("it has no players")
    latest, main = (data[key] if data[key] in learners else next(iter(learners)) for key in ("latest", "main"))
    return Family(learners, latest, main)


def _from_version_1(data: Data) -> Data:
    """Games and quizzes become activities. The one autosaved game goes to whoever was playing last."""
    people = []
    for key, player in data["players"].items():
        games = [
            Activity(game["day"], "game", game["rivals"], game["score"], 1, game["rung"])
            for game in typed(list, player["games"])
        ]
        quizzes = [
            Activity(quiz["day"], "quiz", quiz["title"].split(", "), quiz["right"], quiz["total"])
            for quiz in typed(list, player["quizzes"])
        ]
        activities = [each._asdict() for each in sorted(games + quizzes, key=lambda each: each.day)]
        people.append(player | {"id": key, "activities": activities, "last_puzzle": ""})
    return {"latest": data["latest"], "main": data["latest"], "people": people}


def from_version_2(data: Data) -> Data:
    people = [
        {"id": one["id"], "name": one["name"], "face": "", "removed": False, "entries": _entries_of(one)}
        for one in typed(list, data["people"])
    ]
    return data | {"people": people}


def _entries_of(player: Data) -> list[list[object]]:
    """Games and quizzes have their dates. The rest, and the rating that the games led to, is the opening entry."""
    found: list[tuple[str, str, Data]] = []
    activities = typed(list, player["activities"])
    opening = {name: player[name] for name in ("steps", "puzzles", "rating", "mistakes")}
    opening |= {"place": player["last_puzzle"], "games": sum(each["kind"] == "game" for each in activities)}
    if opening != {"steps": [], "puzzles": {}, "rating": 1, "mistakes": [], "place": "", "games": 0}:
        found.append(("", "opening", opening))
    for each in activities:
        own = {"rung": each["rung"], "in_opening": True} if each["kind"] == "game" else {"total": each["total"]}
        found.append((each["day"], each["kind"], {"about": list(each["about"]), "score": float(each["score"]), **own}))
    # The ids follow from the content, so that a backup of the same old profile adds nothing twice.
    entries: list[list[object]] = []
    seen = Counter[str]()
    for entry in found:
        content = json.dumps(entry, sort_keys=True)
        seen[content] += 1
        entries.append([sha256(f"{content}{seen[content]}".encode()).hexdigest()[:12], *entry])
    return entries


MIGRATIONS = (_from_version_1, from_version_2)


def _learner(data: Data) -> Learner:
    if not re.fullmatch(r"\w{1,40}", data["id"], re.ASCII):  # It becomes part of a file's name.
        raise ValueError(f"{excerpt(data['id'])} is no id")
    name, face = (valid_label(typed(str, data[key])) for key in ("name", "face"))
    learner = Learner(data["id"], name, typed(bool, data["removed"]), face)
    entries = (ProfileEntry(key, typed(str, day), kind, facts) for key, day, kind, facts in data["entries"])
    return learner.with_entries(entries)
