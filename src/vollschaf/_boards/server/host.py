"""Starts and stops a web server, and keeps its visitors. Games with guests and classes both build on this."""

from collections.abc import Callable
from contextlib import suppress
from threading import current_thread
from typing import TYPE_CHECKING

from vollschaf._base.changes import Job
from vollschaf._base.extras import needs
from vollschaf._base.text import Words, _, valid_language
from vollschaf._boards.open_pages import preferred_language
from vollschaf._boards.server.addresses import LOOPBACK, can_serve
from vollschaf._boards.server.visitor import Visitor

if TYPE_CHECKING:
    from vollschaf._boards.server.handlers import Arrival
    from vollschaf._boards.server.server import Server

NO_SERVER = _(
    "Other devices can't join here: Colab and JupyterLite can't serve pages. Use Jupyter on your own computer."
)
SERVER_THREADS = "vollschaf-server"


def is_server_thread() -> bool:
    return current_thread().name.startswith(SERVER_THREADS)


class StoppingJob(Job):
    """A job that may stop a server. Every change waits for it, so that the port is free for the next board.

    A request never waits for it, because stopping waits for the requests.
    """

    def run(self, *, wait: bool = False) -> None:
        super().run(wait=not is_server_thread())


def own_language(tags: list[str]) -> str | None:
    """Returns the language that a browser is set to, if we have it."""
    with suppress(ValueError):
        return valid_language(tags[0])
    return None


class Host:
    def __init__(self, address: str | None, port: int = 0, *, largest_message: int = 4096) -> None:
        self.address = address
        self.port = port
        self._largest_message = largest_message
        self.chosen_ip = ""  # Which of this computer's addresses the links name, if not the likeliest.
        self.problem: Words = ""
        # A bookmark shows this token to whatever has the port, so it admits only the account that runs the server.
        self.lasting_token: str | None = None
        self.on_other_account: Callable[[], None] = lambda: None
        self.visitors: dict[str, Visitor] = {}
        self._server: Server | None = None
        self._served_network: bool | None = None  # The `network` of the running server, once it has fully started.

    @property
    def is_local(self) -> bool:
        return not self.address and (not self._server or self._server.ip == LOOPBACK)

    def link(self, token: str) -> str:
        if not self._server:
            return ""
        ip = LOOPBACK if self.is_local else self.chosen_ip or self._server.ip
        return (self.address or f"http://{ip}:{{port}}/").replace("{port}", str(self._server.port)) + token

    def knows(self, token: str) -> bool:
        return token in self.visitors

    def language_for(self, tags: list[str]) -> str:
        """Returns the language for what the server itself says to a browser with these languages."""
        return preferred_language(tags)

    def largest_message(self, token: str) -> int:
        return self._largest_message

    def admit(self, arrival: "Arrival") -> Visitor | None:
        return self.visitors.get(arrival.token)

    def serve(self, *, network: bool) -> None:
        """Starts the server, on the same port as before if that is free. Any failure is left in `problem`."""
        if self._served_network == network:
            return
        self._close_server()  # Its requests may be waiting for the job that runs this, so they are not awaited.
        self._server = None
        if not can_serve():
            self.problem = NO_SERVER
            return
        try:
            for library in ("tornado", "segno"):
                needs(library, "host")
            from vollschaf._boards.server.server import Server

            self._server = Server(self, network=network)
            self._server.start()
        except (ImportError, OSError) as error:
            self.stop()
            self.problem = _("Other devices can't join. {why}", why=str(error))
            return
        if self.port not in (0, self._server.port):
            self.problem = _("Another program has port {port}, so the links have changed.", port=self.port)
        elif network and self.is_local:
            self.problem = _("This computer is on no network, so only its own browser can join.")
        self.port = self._server.port
        self._served_network = network

    def stop(self) -> None:
        self._close_server()
        server, self._server = self._server, None  # Once the stop button has ended the wait, nobody waits again.
        if server:
            server.end_requests()

    def _close_server(self) -> None:
        self._served_network = None
        self.problem = ""
        if self._server:
            self._server.close()

    def dismiss(self, token: str, why: str = "unknown") -> None:
        self.visitors[token].close(why)
        del self.visitors[token]
