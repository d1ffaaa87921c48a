"""The web server, on a thread of its own, so that a busy cell stops no game."""

import asyncio
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import RLock, Thread
from typing import Any
from urllib.parse import urlsplit

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.netutil import bind_sockets
from tornado.web import Application

from vollschaf._base.changes import start_thread, with_lock
from vollschaf._boards.server.addresses import EVERYWHERE, LOOPBACK, network_address
from vollschaf._boards.server.handlers import Connection, PageHandler, ProofHandler, StaticHandler
from vollschaf._boards.server.host import SERVER_THREADS, Host, is_server_thread

# On Windows, select() holds 512 sockets. Many other systems allow a process 1,024 files.
MAX_SOCKETS = 480 if sys.platform == "win32" else 900
_WORKERS = 4


class Server:
    """Worker threads handle requests, so the event loop never waits. It can be closed however far `start` has got."""

    def __init__(self, host: Host, *, network: bool) -> None:
        self.ip = (network and network_address()) or LOOPBACK
        self.port = host.port
        self._host = host
        self._sockets: list[socket.socket] = []
        self._workers = ThreadPoolExecutor(_WORKERS, SERVER_THREADS)
        self._connections: set[Connection] = set()
        self._is_closing = False
        self._serving = RLock()
        self._stop_sender, self._stop_receiver = socket.socketpair()  # Unlike a Future, no interrupt can jam these.
        self._stop_receiver.setblocking(False)

    def start(self) -> None:
        interface = LOOPBACK if self.ip == LOOPBACK else EVERYWHERE
        try:
            self._sockets = bind_sockets(self.port, interface, socket.AF_INET)
        except OSError:
            self._sockets = bind_sockets(0, interface, socket.AF_INET)
        self.port = self._sockets[0].getsockname()[1]
        start_thread(Thread(target=self._run, name=SERVER_THREADS))

    def close(self) -> None:
        """Returns once the port is free. The requests that have arrived are still handled."""
        self._is_closing = True
        with suppress(OSError):  # It has been closed before.
            self._stop_sender.send(b".")
        with_lock(self._serving, self._close_sockets)
        self._workers.shutdown(wait=False)

    def end_requests(self) -> None:
        """Drops the requests that have not begun, and waits for the others."""
        self._workers.shutdown(wait=not is_server_thread(), cancel_futures=True)

    def _close_sockets(self) -> None:
        for each in (*self._sockets, self._stop_sender, self._stop_receiver):
            each.close()

    def _run(self) -> None:
        with self._serving:
            if not self._is_closing:
                asyncio.run(self._serve())

    def _application(self) -> Application:
        host = self._host
        site = urlsplit((host.address or "").replace("{port}", str(self.port))).netloc
        return Application(
            [
                (r"/static/([\w.]+)", StaticHandler),
                (r"/proof/([\w-]+)", ProofHandler, {"host": host}),
                (
                    r"/([\w-]*)\.socket",
                    Connection,
                    {"host": host, "workers": self._workers, "everyone": self._connections, "public_site": site},
                ),
                (r"/([\w-]*)", PageHandler, {"host": host}),
            ],
            compress_response=True,
            websocket_ping_interval=10,
            log_function=lambda handler: None,  # Addresses hold tokens, and a notebook is no place for a log.
        )

    async def _serve(self) -> None:
        server = _LimitedServer(
            self._application(), max_header_size=16_384, max_body_size=1024, idle_connection_timeout=15, body_timeout=5
        )
        server.add_sockets(self._sockets)
        await asyncio.get_running_loop().sock_recv(self._stop_receiver, 1)
        server.stop()
        for stream in list(server.streams):
            stream.close()
        await asyncio.wait([asyncio.create_task(server.close_all_connections())], timeout=10)
        await asyncio.sleep(0)


class _LimitedServer(HTTPServer):
    def initialize(self, *arguments: Any, **options: Any) -> None:
        super().initialize(*arguments, **options)
        self.streams: set[IOStream] = set()

    def handle_stream(self, stream: IOStream, address: Any) -> None:
        self.streams = {other for other in self.streams if not other.closed()}
        if len(self.streams) >= MAX_SOCKETS:
            stream.close()
        else:
            self.streams.add(stream)
            super().handle_stream(stream, address)
