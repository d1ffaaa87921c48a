"""A stand-in for the browser, which talks to a board as the page does."""

import json
import time
from itertools import count

_ids = count()


class Page:
    def __init__(self, board):
        self.board = board
        self.verdicts = []
        board.observe(lambda change: self.verdicts.append(change.new), "_verdict")
        board.send = lambda message: "verdict" in message and self.verdicts.append(message["verdict"])

    @property
    def view(self):
        return json.loads(self.board._view)

    def stamp(self, type, **fields):
        return {
            "type": type,
            "id": f"request-{next(_ids)}",
            "revision": self.view["revision"],
            "language": "en",
        } | fields

    def write(self, request):
        self.board._handle_msg({"content": {"data": {"method": "update", "state": {"_request": request}}}})

    def tell(self, message):
        self.board._handle_msg({"content": {"data": {"method": "custom", "content": message}}, "buffers": []})

    def ask(self, type, **fields):
        request = self.stamp(type, **fields)
        self.write(request)
        [verdict] = [verdict for verdict in self.verdicts if verdict["id"] == request["id"]]
        return verdict

    def do(self, type, **fields):
        verdict = self.ask(type, **fields)
        assert verdict["ok"], verdict
        return verdict

    def says(self, language="en"):
        """All that the view has to say, as one text."""
        return " ".join(_wordings(self.view, language))


def _wordings(data, language):
    if isinstance(data, dict):
        data = data.get(language, data["en"]) if "en" in data else list(data.values())
    if isinstance(data, str):
        yield data
    elif isinstance(data, list):
        for item in data:
            yield from _wordings(item, language)


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.005)
