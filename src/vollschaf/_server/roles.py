"""The types of request that each kind of visitor may send. None names a file, runs code, or searches without end."""

WATCHER = frozenset({"help"})
NEWCOMER = WATCHER | {"language", "join", "rejoin"}
GUEST = WATCHER | {"language", "coordinates", "move", "probe", "hint", "undo", "agree", "insist"}
PUPIL = (
    GUEST | {"retry", "restart", "next", "choose", "walk", "visit"} | {"click", "check", "answer", "reveal", "onward"}
)

_REVIEW = {
    "switch",
    "move",
    "probe",
    "visit",
    "ply",
    "walk",
    "sibling",
    "overlay",
    "engine",
    "mark",
    "wipe",
    "report",
    "chart",
}
TEACHER = WATCHER | _REVIEW | {"language", "coordinates", "toggle", "network", "tab", "task", "ask_pairs", "pair"}
TEACHER |= {"project", "back", "review", "ask", "ask_task", "assign", "end_task", "grades"}
TEACHER |= {"about", "rename", "remove", "let_back_in"}
