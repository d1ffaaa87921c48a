"""A guest or a pupil: the viewer that belongs to their link, and the connections over which they see it."""

from collections.abc import Callable
from typing import Any, Protocol

from vollschaf._base.changes import atomic, in_background
from vollschaf._boards.mode import Mode
from vollschaf._boards.viewer import Update, Viewer

WATCHER = frozenset({"help"})
NEWCOMER = WATCHER | {"language", "code", "join", "rejoin"}
GUEST = WATCHER | {"language", "coordinates", "move", "probe", "hint", "undo", "agree", "insist"}
PUPIL = (
    GUEST
    | {"retry", "restart", "next", "choose", "walk", "visit"}
    | {"click", "check", "answer", "reveal", "onward"}
    | {"start_part", "end_part", "start_game", "play_computer", "back_to_tasks"}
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
TEACHER |= {"ask_list", "read_list", "enrol", "open", "about", "rename", "merge", "remove", "let_back_in"}
TEACHER |= {"dismiss_claim", "ask_corrections", "entries", "move_entry", "drop_task", "reopen_task", "undo_correction"}
INVITED = WATCHER | {"take_private"}


MAX_DEVICES_AT_A_SEAT = 4


class Channel(Protocol):
    """One connection to a page. Both methods can be called from any thread, and neither waits."""

    def post(self, state: dict[str, str], messages: list[dict[str, Any]]) -> None: ...
    def disconnect(self, why: str) -> None: ...


class Visitor:
    def __init__(
        self,
        mode: Mode,
        *,
        on_presence: Callable[[], None] = lambda: None,
        devices: int = MAX_DEVICES_AT_A_SEAT,
        before_request: Callable[[], None] = lambda: None,
    ) -> None:
        self.channels: tuple[Channel, ...] = ()
        self.devices = devices
        self._before_request = before_request
        self._on_presence = on_presence
        self.viewer = Viewer(mode, self._send, lambda message: self._post({}, [message]))
        self.viewer.open()

    @atomic
    def arrive(self, channel: Channel) -> None:
        """If there are too many connections, the oldest is closed, since it is most likely dead."""
        self.channels = (*self.channels, channel)
        for old in self.channels[: -self.devices]:
            old.disconnect("elsewhere")
        self._on_presence()

    @atomic
    def leave(self, channel: Channel) -> None:
        self.channels = tuple(other for other in self.channels if other is not channel)
        self.viewer.receive({"shown": False, "reader": id(channel)})
        self._on_presence()

    def receive(self, channel: Channel, message: object) -> None:
        if isinstance(message, dict) and "tick" not in message:
            if "request" in message:
                in_background(self._before_request)
            self.viewer.receive(message | {"reader": id(channel)})

    def close(self, why: str = "unknown") -> None:
        self.viewer.close()
        for channel in self.channels:
            channel.disconnect(why)

    def _send(self, update: Update) -> None:
        state = {name: text for name, text in update.state.items() if name != "_record"}
        self._post(state, [{"verdict": verdict} for verdict in update.verdicts])

    def _post(self, state: dict[str, str], messages: list[dict[str, Any]]) -> None:
        for channel in self.channels:
            channel.post(state, messages)
