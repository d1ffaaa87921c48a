"""What the server gives out: the page, its script and style, a proof of who it is, and a websocket."""

import asyncio
import hmac
import json
import sys
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from html import escape
from importlib.resources import files
from time import monotonic
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlsplit

from tornado.web import HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from vollschaf._base.text import Text, _
from vollschaf._boards.server.accounts import is_own_connection
from vollschaf._boards.server.addresses import LOOPBACK
from vollschaf._boards.server.page import STATIC_TYPES, standalone_page
from vollschaf._boards.server.visitor import Visitor

if TYPE_CHECKING:
    from vollschaf._boards.server.host import Host

MAX_CONNECTIONS = 400 if sys.platform == "win32" else 600  # This leaves sockets free for loading the page.
MESSAGES_A_SECOND = 25
BURST_SECONDS = 3
SIGN_OF_LIFE_SECONDS = 2
_MAX_BACKLOG = 200
_ALWAYS_READ = 64_000

# The page comes back by itself after a code below 4100.
_CLOSE_REASONS: dict[str, tuple[int, Text]] = {
    "moving": (4000, _("No connection. Trying again …")),
    "full": (4001, _("Too many devices are connected. Try again in a moment.")),
    "too_fast": (4002, _("This device sent too much at once, and was cut off for a moment.")),
    "too_large": (4003, _("This device sent a message that is too large.")),
    "unknown": (4100, _("This link doesn't work any more. Ask for a new one.")),
    "elsewhere": (4101, _("This seat was opened on too many other devices. Load the page again to come back.")),
    "other_account": (4102, _("This browser may not use this address. The window of vollschaf play shows another.")),
}


def _site(netloc: str) -> str:
    """Browsers leave out the usual ports."""
    return netloc.lower().removesuffix(":443").removesuffix(":80")


class Arrival(NamedTuple):
    token: str
    address: str
    earlier_token: str  # The one that this browser had here before.
    languages: list[str]


class _Handler(RequestHandler):
    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-cache")

    @property
    def languages(self) -> list[str]:
        return [tag.partition(";")[0].strip() for tag in self.request.headers.get("Accept-Language", "").split(",")]


class _HostsHandler(_Handler):
    def initialize(self, host: "Host") -> None:
        self._host = host

    @property
    def language(self) -> str:
        return self._host.language_for(self.languages)


class StaticHandler(_Handler):
    def get(self, name: str) -> None:
        if name not in STATIC_TYPES:
            raise HTTPError(404)
        self.set_header("Content-Type", STATIC_TYPES[name])
        self.write(files("vollschaf._boards").joinpath("static", name).read_bytes())


class ProofHandler(_HostsHandler):
    def get(self, challenge: str) -> None:
        if not self._host.lasting_token:  # With a proof, a short class code could be guessed at leisure.
            raise HTTPError(404)
        self.write(hmac.new(self._host.lasting_token.encode(), challenge.encode(), "sha256").hexdigest())


class PageHandler(_HostsHandler):
    def get(self, token: str) -> None:
        policy = "default-src 'self'; img-src data:; style-src 'self' 'unsafe-inline'"
        self.set_header("Content-Security-Policy", policy)
        if self._host.knows(token):
            too_large = _("That is too large to be sent. Choose a smaller file.").read(self.language)
            hidden = f'<p id="too-large" hidden>{escape(too_large)}</p>'
            if token == self._host.lasting_token:
                hidden += '<p id="wants-proof" hidden></p>'
            self.write(standalone_page(self.language, "guest.js", _("No connection. Trying again …"), hidden))
        else:
            self.set_status(404)
            self.write(standalone_page(self.language, None, _("This link doesn't work any more. Ask for a new one.")))


class Connection(_HostsHandler, WebSocketHandler):
    """Tornado refuses a handshake whose origin is another site. A slow reader gets only the newest view."""

    def initialize(  # type: ignore[override]
        self,
        host: "Host",
        workers: Executor,
        everyone: set["Connection"],
        public_site: str,
    ) -> None:
        self._host = host
        self._workers = workers
        self._everyone = everyone
        self._public_site = public_site
        self._loop = asyncio.get_running_loop()
        self._visitor: Visitor | None = None
        self._busy_until = 0.0
        self._state: dict[str, str] = {}
        self._messages: list[dict[str, Any]] = []
        self._sent: dict[str, str] = {}
        self._writing = self._gone = False

    @property
    def max_message_size(self) -> int:
        """Tornado cuts the line at a longer message without reading it, and so with no word of why."""
        return max(_ALWAYS_READ, self._host.largest_message(self.path_args[0]))

    def check_origin(self, origin: str) -> bool:
        """A proxy may rewrite the Host header, so the site that the links name is accepted too."""
        is_public_site = bool(self._public_site) and _site(urlsplit(origin).netloc) == _site(self._public_site)
        return is_public_site or super().check_origin(origin)

    async def open(self, *groups: str, **named: str) -> None:
        self.set_nodelay(True)
        if len(self._everyone) >= MAX_CONNECTIONS:
            return self._close("full")
        self._everyone.add(self)
        arrival = Arrival(groups[0], self.request.remote_ip or "", self.get_query_argument("was", ""), self.languages)
        await self._run_in_worker(self._enter, arrival)
        return None

    def _enter(self, arrival: Arrival) -> None:
        if arrival.token == self._host.lasting_token and not self._is_from_own_account():
            self.disconnect("other_account")
            return self._host.on_other_account()
        visitor = self._host.admit(arrival)
        if visitor is None:
            return self.disconnect("unknown")
        visitor.viewer.receive({"shown": True, "reader": id(self), "languages": [self.language]})
        self._visitor = visitor
        visitor.arrive(self)
        visitor.viewer.receive({"resend": True})
        return visitor.leave(self) if self._gone else None

    def _is_from_own_account(self) -> bool:
        connection: Any = self.request.connection
        return is_own_connection(connection.context.address, (LOOPBACK, self._host.port))

    async def on_message(self, message: str | bytes) -> None:
        """Tornado reads no further message of this connection until it is done."""
        now, visitor = monotonic(), self._visitor
        self._busy_until = max(self._busy_until, now) + 1 / MESSAGES_A_SECOND
        if visitor is None or self._gone:
            return
        if self._busy_until > now + BURST_SECONDS:
            self._close("too_fast")
            await asyncio.sleep(BURST_SECONDS)  # What it has piled up is not even read.
        elif len(message) > self._host.largest_message(self.path_args[0]):
            self._close("too_large")
        elif message == "{}":
            self.post({}, [{}])  # The page asks whether the line is alive.
        else:
            with suppress(ValueError, RecursionError):
                await self._run_in_worker(visitor.receive, self, json.loads(message))

    def on_close(self) -> None:
        self._gone = True
        self._everyone.discard(self)
        if self._visitor:
            with suppress(RuntimeError):  # The server is closing.
                self._workers.submit(self._visitor.leave, self)

    async def _run_in_worker(self, work: Callable[..., object], *arguments: object) -> None:
        """Meanwhile the page's heartbeats are not read, so it gets signs of life unasked."""
        with suppress(asyncio.CancelledError):  # The server is closing.
            working = self._loop.run_in_executor(self._workers, work, *arguments)
            await asyncio.wait([working], timeout=SIGN_OF_LIFE_SECONDS)
            while not working.done():
                self._write({}, [{}])
                await asyncio.wait([working], timeout=SIGN_OF_LIFE_SECONDS)
            working.result()

    def post(self, state: dict[str, str], messages: list[dict[str, Any]]) -> None:
        self._soon(lambda: self._write(state, messages))

    def disconnect(self, why: str) -> None:
        self._soon(lambda: self._close(why))

    def _soon(self, call: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # The server has closed.
            self._loop.call_soon_threadsafe(call)

    def _write(self, state: dict[str, str], messages: list[dict[str, Any]]) -> None:
        """While an earlier write is under way, states are merged and messages are collected."""
        self._state |= state
        self._messages = [*self._messages, *messages][-_MAX_BACKLOG:]
        if self._writing:
            return
        state = {name: text for name, text in self._state.items() if self._sent.get(name) != text}
        messages, self._messages = self._messages, []
        if state or messages:
            self._sent, self._writing = self._sent | state, True
            with suppress(WebSocketClosedError):
                written = self.write_message(json.dumps({"state": state, "messages": messages}))
                written.add_done_callback(self._write_on)

    def _write_on(self, written: "asyncio.Future[None]") -> None:
        if not written.cancelled() and not written.exception():
            self._writing = False
            self._write({}, [])

    def _close(self, why: str) -> None:
        code, message = _CLOSE_REASONS[why]
        self._gone = True
        self.close(code, message.read(self.language).encode()[:120].decode(errors="ignore"))
