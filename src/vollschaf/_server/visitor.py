"""A guest or a pupil: the viewer that belongs to their link, and the connections over which they see it."""

from collections.abc import Callable
from typing import Any, Protocol

from vollschaf._base.changes import atomic
from vollschaf._modes.base.mode import Mode
from vollschaf._viewer import Update, Viewer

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
        largest_message: int = 4096,
    ) -> None:
        self.channels: tuple[Channel, ...] = ()
        self.devices, self.largest_message = devices, largest_message
        self._on_presence = on_presence
        self.viewer = Viewer(mode, self._send, lambda message: self._post({}, [message]))
        self.viewer.open()

    @atomic
    def arrive(self, channel: Channel) -> None:
        """If there are too many connections, the oldest is closed, since it is most likely dead."""
        *older, _ = self.channels = (*self.channels, channel)
        for old in older[: max(0, len(older) + 1 - self.devices)]:
            old.disconnect("elsewhere")
        self._on_presence()

    @atomic
    def leave(self, channel: Channel) -> None:
        self.channels = tuple(other for other in self.channels if other is not channel)
        self.viewer.receive({"shown": False, "reader": id(channel)})
        self._on_presence()

    def receive(self, channel: Channel, message: object) -> None:
        if isinstance(message, dict) and "tick" not in message:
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
