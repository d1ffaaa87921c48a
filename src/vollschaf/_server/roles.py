"""The types of request that each kind of visitor may send. None names a file, runs code, or searches without end."""

WATCHER = frozenset({"help"})
NEWCOMER = WATCHER | {"language", "code", "join", "rejoin"}
GUEST = WATCHER | {"language", "coordinates", "move", "probe", "hint", "undo", "agree", "insist"}
PUPIL = (
    GUEST
    | {"retry", "restart", "next", "choose", "walk", "visit"}
    | {"click", "check", "answer", "reveal", "onward"}
    | {"start_part", "end_part", "start_game"}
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
TEACHER |= {"project", "back", "review", "ask", "ask_end", "end_games", "address", "ask_private", "private"}
TEACHER |= {"ask_task", "ask_lesson", "assign", "send_preview", "reveal_answer", "end_task", "grades", "feedback"}
TEACHER |= {"ask_list", "enrol", "open", "about", "rename", "merge", "remove", "let_back_in"}
INVITED = WATCHER | {"take_private"}
