"""Whoever holds one token: their viewer, and the connections on which they read it. It outlasts those."""

from collections.abc import Callable
from typing import Any, Protocol

from vollschaf._modes.base.mode import Mode
from vollschaf._viewer import Update, Viewer

MAX_DEVICES_AT_A_SEAT = 4


class Line(Protocol):
    """Both can be called from any thread, and neither waits."""

    def post(self, state: dict[str, str], messages: list[dict[str, Any]]) -> None: ...
    def hang_up(self, why: str) -> None: ...


class Visitor:
    def __init__(
        self,
        mode: Mode,
        *,
        on_presence: Callable[[], None] = lambda: None,
        devices: int = MAX_DEVICES_AT_A_SEAT,
        largest_message: int = 4096,
    ) -> None:
        self.lines: tuple[Line, ...] = ()
        self.devices, self.largest_message = devices, largest_message
        self._on_presence = on_presence
        self.viewer = Viewer(mode, self._send, lambda message: self._post({}, [message]))
        self.viewer.open()

    def arrive(self, line: Line) -> None:
        """The oldest connection gives way: it is most likely dead."""
        with self.viewer.changing():
            *older, _ = self.lines = (*self.lines, line)
        for old in older[: max(0, len(older) + 1 - self.devices)]:
            old.hang_up("elsewhere")
        self._on_presence()

    def leave(self, line: Line) -> None:
        with self.viewer.changing():
            self.lines = tuple(other for other in self.lines if other is not line)
        self.viewer.receive({"shown": False, "reader": id(line)})
        self._on_presence()

    def receive(self, line: Line, message: object) -> None:
        if isinstance(message, dict) and "tick" not in message:
            self.viewer.receive(message | {"reader": id(line)})

    def close(self, why: str = "unknown") -> None:
        self.viewer.close()
        for line in self.lines:
            line.hang_up(why)

    def _send(self, update: Update) -> None:
        if update.verdicts and (table := self.viewer.mode.bench.table):
            table.wait_until_saved()  # No move is acknowledged that a kill could lose.
        state = {name: text for name, text in update.state.items() if name != "_record"}
        self._post(state, [{"verdict": verdict} for verdict in update.verdicts])

    def _post(self, state: dict[str, str], messages: list[dict[str, Any]]) -> None:
        for line in self.lines:
            line.post(state, messages)
