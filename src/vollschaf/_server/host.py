"""Starts and stops a web server, and keeps its visitors. Games with guests and classes both build on this."""

from typing import TYPE_CHECKING

from vollschaf._base.extras import needs
from vollschaf._base.text import Words
from vollschaf._server import words
from vollschaf._server.addresses import LOOPBACK, can_serve
from vollschaf._server.visitor import Visitor

if TYPE_CHECKING:
    from vollschaf._server.handlers import Arrival
    from vollschaf._server.server import Server


class Host:
    def __init__(self, address: str | None, port: int = 0, *, largest_message: int = 64_000) -> None:
        self.address, self.port, self._largest_message = address, port, largest_message
        self.chosen_ip = ""  # Which of this computer's addresses the links name, if not the likeliest.
        self.problem: Words = ""
        self.visitors: dict[str, Visitor] = {}
        self._server: Server | None = None

    @property
    def is_local(self) -> bool:
        return not self.address and (not self._server or self._server.host == LOOPBACK)

    def link(self, token: str) -> str:
        if not self._server:
            return ""
        ip = LOOPBACK if self.is_local else self.chosen_ip or self._server.host
        return (self.address or f"http://{ip}:{{port}}/").replace("{port}", str(self._server.port)) + token

    def knows(self, token: str) -> bool:
        return token in self.visitors

    def admit(self, arrival: "Arrival") -> Visitor | None:
        return self.visitors.get(arrival.token)

    def serve(self, *, network: bool) -> None:
        """Starts the server, on the same port as before if that is free. Any failure is left in `problem`."""
        if self._server and self._server.network == network and not self._server.is_closing:
            return
        self.stop()
        if not can_serve():
            self.problem = words.NO_SERVER
            return
        try:
            for library in ("tornado", "segno"):
                needs(library, "host")
            from vollschaf._server.server import Server

            self._server = Server(
                self.admit,
                self.knows,
                network=network,
                port=self.port,
                address=self.address,
                largest_message=self._largest_message,
            )
        except (ImportError, OSError) as error:
            self.problem = words.SERVER_FAILED(why=str(error))
            return
        if self.port not in (0, self._server.port):
            self.problem = words.PORT_CHANGED(port=self.port)
        elif network and self.is_local:
            self.problem = words.NO_NETWORK
        self.port = self._server.port

    def stop(self) -> None:
        if self._server:
            self._server.close()
        self._server, self.problem = None, ""

    def dismiss(self, token: str, why: str = "unknown") -> None:
        self.visitors[token].close(why)
        del self.visitors[token]
