"""Python's side of a site's first page. It runs in Pyodide, where js/src/lite_worker.ts keeps its folder."""

import json
from collections.abc import Callable
from pathlib import Path
from time import time
from typing import TypeVar

from vollschaf._base.store import StoreError
from vollschaf._modes.base.context import ViewerContext
from vollschaf._modes.start.mode import Start, home_table
from vollschaf._people import Profile
from vollschaf._rules import NotationError
from vollschaf._viewer import words
from vollschaf._viewer.viewer import Update, Viewer

_Value = TypeVar("_Value")


class LitePage:
    """`post` gets JSON: what a guest's page would get, and the files that have changed."""

    def __init__(self, post: Callable[[str], None], folder: str, language: str | None, languages: str) -> None:
        self._post, self._folder = post, Path(folder)
        self._files = self._contents()
        self._has_set_aside = False
        table = self._opened("game.sheep", lambda: home_table(self._folder))
        profile = self._opened("profile.json", lambda: Profile.at(self._folder / "profile.json"))
        home = Start(ViewerContext(table, language=language or None, profile=profile))
        home.alert = words.DAMAGED if self._has_set_aside else ""
        self._viewer = Viewer(home, self._send, lambda message: self._deliver({}, [message]))
        self._viewer.home = home
        self._viewer.receive({"shown": True, "reader": "page", "languages": languages.split(",")})
        self._viewer.open()

    def receive(self, message: str) -> None:
        self._viewer.receive(json.loads(message))
        self._deliver({}, [])

    def _opened(self, name: str, open_it: Callable[[], _Value]) -> _Value:
        """Nobody here could mend a file, so a damaged one moves out of the way."""
        try:
            return open_it()
        except (NotationError, StoreError):
            (self._folder / name).rename(self._folder / f"unreadable {time():.0f} {name}")
            self._has_set_aside = True
            return open_it()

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
