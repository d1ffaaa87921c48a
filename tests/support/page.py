"""A stand-in for the browser, which talks to a board as the page does."""

import json
import re
import time
import zlib
from base64 import b64decode
from itertools import count

_ids = count()


class Page:
    def __init__(self, board):
        self.board = board
        self.verdicts = []
        board.observe(lambda change: self.verdicts.append(change.new), "_verdict")
        self.private_state = {}
        others = board.send if "send" in vars(board) else lambda message: None  # Every page gets every message.
        board.send = lambda message: (self._take(message), others(message))

    def _take(self, message):
        self.private_state = message.get("state", self.private_state)
        if "verdict" in message:
            self.verdicts.append(message["verdict"])

    @property
    def texts(self):
        state = self.board.get_state(["_view", "_field", "_record", "_private"])
        if state.pop("_private") and not self.private_state:
            self.tell({"resend": True})
        return self.private_state or state

    @property
    def view(self):
        return whole_view(self.texts)

    def stamp(self, type, **fields):
        view = self.view
        return {
            "type": type,
            "seat": view["acting"],
            "id": f"request-{next(_ids)}",
            "revision": view["revision"],
            "language": "en",
        } | fields

    def write(self, request):
        self.board._handle_msg({"content": {"data": {"method": "update", "state": {"_request": request}}}})

    def tell(self, message):
        self.board._handle_msg({"content": {"data": {"method": "custom", "content": message}}, "buffers": []})

    def ask(self, type, **fields):
        request = self.stamp(type, **fields)
        self.write(request)
        eventually(lambda: any(verdict["id"] == request["id"] for verdict in self.verdicts))
        [verdict] = [verdict for verdict in self.verdicts if verdict["id"] == request["id"]]
        return verdict

    def press(self, label, within=None):
        """The button of that name, in the view or in a dialog."""
        [button] = [
            block for block in blocks_in(within or self.view) if block["kind"] == "button" and label in _label(block)
        ]
        assert not button.get("disabled"), button
        return self.do(**button["request"])

    def new_game(self, type="new_game", **changes):
        """Sends the form as it opens, but for `changes`."""
        return self.ask(type, **form_values(self.do("setup")["dialog"]) | changes)

    def do(self, type, **fields):
        verdict = self.ask(type, **fields)
        assert verdict["ok"], verdict
        return verdict

    def says(self, language="en"):
        """All that the view has to say, as one text."""
        return " ".join(_wordings(self.view, language))


def whole_view(state):
    """With the still field put back under the scene, as the page does."""
    view = json.loads(state["_view"])
    field = json.loads(state["_field"] or "{}")
    assert view["field"] in (0, field.get("serial"))
    return view | {"scene": patched(field.get("scene"), view["scene"])}


def blocks_in(data):
    """All controls of a view or dialog, however deep."""
    for key in ("actions", "panel", "tools", "stage", "printed", "blocks", "submits"):
        for block in data.get(key, ()):
            yield block
            yield from blocks_in(block)


def form_values(form):
    values = {}
    for block in blocks_in(form):
        if block["kind"] == "field":
            values.setdefault(block["name"], []).append(str(block["value"]))
    return {name: given if len(given) > 1 else given[0] for name, given in values.items()}


def _label(block):
    return " ".join(_wordings(block["label"], "en"))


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


def frames_of(board):
    """The frames of a board's animation, put together as the page does."""
    frame = {}
    return [frame := patched(frame, patch) for patch in json.loads(board.get_state("_frames")["_frames"])]


def patched(old, patch):
    if isinstance(patch, list):
        return old[: patch[0]] + patch[2] + old[patch[1] :] if len(patch) == 3 else patch[0]
    if isinstance(old, list):
        return [patched(item, patch[str(n)]) if str(n) in patch else item for n, item in enumerate(old)]
    changed = {key: patched(old.get(key), part) for key, part in patch.items() if part != []}
    return {key: value for key, value in old.items() if key not in patch} | changed


class GridPage:
    """A stand-in for the page of a plain grid. It knows only what has really been sent to it."""

    def __init__(self, grid):
        self.grid, self.state, self.sent = grid, grid.get_state(), []
        grid._send = self._take

    def _take(self, message, buffers=None):
        self.sent.append(message)
        self.state.update(message.get("state", {}))

    def tell(self, **message):
        self.grid._handle_msg({"content": {"data": {"method": "custom", "content": message}}, "buffers": []})

    def write(self, **state):
        self.state.update(state)
        self.grid._handle_msg({"content": {"data": {"method": "update", "state": state}}})

    def parsed(self, name):
        self.grid.get_state()  # So that a burst of changes is sent now.
        return json.loads(self.state[name])

    @property
    def settings(self):
        return self.parsed("_settings")

    @property
    def scene(self):
        return patched(self.parsed("_field")["scene"], self.parsed("_scene"))

    @property
    def frames(self):
        return self._looks(self.parsed("_frames"))

    @property
    def followed(self):
        cells, patches = self.parsed("_followed")
        return dict(zip(cells, self._looks(patches), strict=True))

    def _looks(self, patches):
        look = {"scene": self.scene}
        return [look := patched(look, patch) for patch in patches]


def tour_in(html):
    """The data of a saved page's tour, and its views, put together as the page does."""
    packed = re.search('id="saved">(.*?)</script>', html)[1]
    tour, views = json.loads(json.loads(zlib.decompress(b64decode(packed)))["state"]["_tour"]), []
    for like, patch in tour["views"]:
        views.append(patched(views[like] if like >= 0 else {}, patch))
    return tour, views
