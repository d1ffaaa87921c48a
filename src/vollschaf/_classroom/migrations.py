"""Turns the files of earlier releases into today's. Those named a pupil by their place in the class's list."""

from vollschaf._base.store import Data
from vollschaf._classroom.records import NOBODY, SchoolDay, Work, id_from

_UNKNOWN_DAY = "2000-01-01"


def _pupil_id(door_token: str, place: object) -> str:
    """It depends on the class's secret, so no place in another list, and no later pupil, can get the same id."""
    return NOBODY if place is None else id_from(f"{door_token} {place}")


def _room_from_version_1(data: Data) -> Data:
    """Version 1 kept everything in one file, with no dates, and didn't note who was absent."""
    matches, assignments, everyone = data.pop("matches"), data["assignments"], list(range(len(data["pupils"])))
    count = min(max((match["round"] for match in matches), default=0), len(matches))
    rounds: list[Data] = [
        {"number": number, "day": "", "matches": [], "start": "", "rung": 1} for number in range(1, count + 1)
    ]
    for match in matches:
        rounds[match.pop("round") - 1]["matches"].append(match | {"points": None, "leads": None})
    for pupil in data["pupils"]:
        pupil["claimed"] = not pupil.pop("may_return")
    for number, assignment in enumerate(assignments, 1):
        assignment |= {"number": number, "day": "", "lesson": 0, "present": everyone, "revealed": []}
    counts = {"playing": bool(rounds), "rounds": len(rounds), "assignments": len(assignments)}
    return data | counts | {"day": _UNKNOWN_DAY, "old_events": {"round": rounds, "assignment": assignments}}


def _room_from_version_2(data: Data) -> Data:
    """The code and the private view's token were meant to last for ever, and may be in a saved notebook."""
    data.pop("code")
    data.pop("private_token", None)
    pupils = {_pupil_id(data["door_token"], place): pupil for place, pupil in enumerate(data["pupils"])}
    last_day = vars(SchoolDay()) | {name: data.pop(name) for name in ("day", "door_open", "paused", "working")}
    last_day["round"] = data["rounds"] if data.pop("playing") else 0
    last_day["assignment"] = data["assignments"] if last_day["working"] else 0
    last_day["seats"] = {key: pupil["token"] for key, pupil in pupils.items() if pupil["claimed"]}
    people = [{"id": key, "name": pupil["name"], "removed": pupil["removed"]} for key, pupil in pupils.items()]
    return data | {"pupils": people, "last_day": last_day}


ROOM_MIGRATIONS = (_room_from_version_1, _room_from_version_2)


def event_from_version_1(door_token: str, data: Data) -> Data:
    """Converts a round or an assignment. Such a file has no names, so it needs the room that it was made in."""

    def work(place: object, where: str, tries: object = ()) -> Data:
        entry = Work(_pupil_id(door_token, place), data["day"], id=id_from(f"{where} {data['number']} {place}"))
        return entry.data() | {"tries": tries}

    matches = [
        {
            "sides": [work(place, match["file"]) for place in match["pupils"]],
            "computer": match["pupils"].index(None) if None in match["pupils"] else None,
            "stopped": False,
            **{name: match[name] for name in ("file", "points", "leads")},
        }
        for match in data.get("matches", ())
    ]
    converted = data | {"matches": matches, "names": {}}
    if "tasks" in data:
        places = sorted({*data["present"], *(int(place) for place, tries in data["tries"].items() if tries)})
        converted["work"] = [work(place, "assignment", data["tries"].get(str(place), ())) for place in places]
        converted["corrections"] = []
    return converted
