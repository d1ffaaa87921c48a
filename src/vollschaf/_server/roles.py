"""All that each kind of visitor may ask. Nothing here opens or writes a file, runs code, or searches without end."""

WATCHER = frozenset({"help"})
NEWCOMER = WATCHER | {"language", "join", "rejoin"}
GUEST = WATCHER | {"language", "coordinates", "move", "probe", "hint", "undo", "agree", "insist"}
PUPIL = GUEST | {"retry", "restart", "next", "choose", "walk", "visit"}
