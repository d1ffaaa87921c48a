"""A plain web server, which also stands in for the rest of the internet."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.path = self.path.removeprefix(self.server.plain_url)
        if self.server.is_down:
            self.close_connection = True
        elif self.path.startswith("/"):
            super().do_GET()
        else:
            self.do_CONNECT()

    def send_header(self, name, value):
        self.server.bytes_sent += int(value) if name == "Content-Length" else 0
        super().send_header(name, value)

    def do_CONNECT(self):
        self.server.foreign.append(self.path)
        self.send_error(502)

    do_POST = do_CONNECT

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    """Serves `folder` at `url`. As a browser's `proxy`, it refuses requests to other hosts and lists them in `foreign`.

    Unlike Playwright's routes, a proxy also sees what workers and service workers ask for.
    """

    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.plain_url = (
            "http://school.invalid"  # By way of the proxy, the same files at an address that is not secure.
        )
        self.proxy = {"server": self.url, "bypass": "127.0.0.1"}
        self.foreign, self.bytes_sent, self.is_down = [], 0, False

    def handle_error(self, *_):
        """Browsers hang up when they please."""


@contextmanager
def static_site(folder):
    with Site(folder) as site:
        Thread(target=site.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()
