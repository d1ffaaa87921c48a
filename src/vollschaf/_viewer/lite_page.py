"""Python's side of a site's first page. It runs in Pyodide, where js/src/lite_worker.ts keeps its folder."""

import json
from collections.abc import Callable
from pathlib import Path

from vollschaf._modes.base.requests import Reply
from vollschaf._modes.start.mode import open_menu
from vollschaf._viewer import words
from vollschaf._viewer.viewer import Exit, Update, Viewer


class LitePage:
    """`post` gets JSON: what a guest's page would get, and the files that have changed."""

    def __init__(self, post: Callable[[str], None], folder: str, language: str | None, languages: str) -> None:
        self._post, self._folder = post, Path(folder)
        self._files = self._contents()
        home = open_menu(self._folder, language or None)
        self._viewer = Viewer(home, self._send, lambda message: self._deliver({}, [message]))
        self._viewer.exit = Exit(words.HOME, lambda: Reply(switch=home), home)
        self._viewer.receive({"shown": True, "reader": "page", "languages": languages.split(",")})
        self._viewer.open()

    def receive(self, message: str) -> None:
        self._viewer.receive(json.loads(message))
        self._deliver({}, [])

    def _contents(self) -> dict[str, str]:
        return {file.name: file.read_text(encoding="utf-8") for file in self._folder.glob("[!.]*")}

    def _send(self, update: Update) -> None:
        self._deliver(update.state, [{"verdict": verdict} for verdict in update.verdicts])

    def _deliver(self, state: dict[str, str], messages: list[dict[str, object]]) -> None:
        before, self._files = self._files, self._contents()
        names = before.keys() | self._files.keys()
        files = {name: self._files.get(name) for name in names if before.get(name) != self._files.get(name)}
        if state or messages or files:
            self._post(json.dumps({"state": state, "messages": messages, "files": files}))
