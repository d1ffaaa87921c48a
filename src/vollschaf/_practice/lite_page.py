"""Python's side of a site's first page. It runs in Pyodide, where js/src/lite_worker.ts keeps its folder."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from vollschaf._base.changes import atomic
from vollschaf._base.store import StoreError
from vollschaf._base.text import Words, _
from vollschaf._boards.games.table_mode import TableMode
from vollschaf._boards.links import subject_of
from vollschaf._boards.open_pages import preferred_language
from vollschaf._boards.play.mode import Play
from vollschaf._boards.requests import Reply
from vollschaf._boards.review.mode import Review
from vollschaf._boards.table import Seats
from vollschaf._boards.viewer import Exit, Update, Viewer
from vollschaf._practice.puzzle.mode import Puzzles
from vollschaf._practice.start import open_menu
from vollschaf._records import Game
from vollschaf._rules import UnsolvedError
from vollschaf.puzzles import Puzzle


class LitePage:
    """`post` gets JSON: what a guest's page would get, and the files that have changed.

    `settings` is JSON with the site's `language` and `notebooks`, the browser's `languages`, and the `fragment`
    of the page's address.
    """

    def __init__(self, post: Callable[[str], None], folder: str, settings: str) -> None:
        given = json.loads(settings)
        self._post, self._folder = post, Path(folder)
        self._files = self._contents()
        self._outdated: set[str] = set()  # The players whose game another tab has saved since this one opened it.
        self._home = open_menu(self._folder, given["language"])
        self._home.notebooks = given["notebooks"][given["language"] or preferred_language(given["languages"])]
        self._viewer = Viewer(self._home, self._send, lambda message: self._deliver({}, [message]))
        self._viewer.exit = Exit(_("Home"), lambda: Reply(switch=self._home), self._home)
        self._viewer.receive({"shown": True, "reader": "page", "languages": given["languages"]})
        self.follow_link(given["fragment"])
        self._viewer.open()

    def receive(self, message: str) -> None:
        fields = json.loads(message)
        if "request" in fields:
            self._reopen_games()
        self._viewer.receive(fields)
        self._deliver({}, [])

    def follow_link(self, fragment: str) -> None:
        if not fragment:
            return
        self._reopen_games()
        try:
            subject = subject_of(fragment)
        except UnsolvedError:
            self._go_home(_("The puzzle in this link is too large for this device to work out."))
        except ValueError:
            self._go_home(_("This link is damaged or cut short. Ask for it again, and copy all of it."))
        else:
            self._show(subject)
        self._deliver({}, [])

    @atomic
    def _go_home(self, why: Words) -> None:
        self._home.problem = why
        self._viewer.show(self._home)

    @atomic
    def _show(self, subject: Game | Puzzle) -> None:
        """The game that was on the table goes on the shelf."""
        context = self._home.context
        if isinstance(subject, Puzzle):
            self._viewer.show(Puzzles([subject], context=context))
            return
        assert context.table is not None
        context.table.replace(subject, Seats.recorded(subject).taking_over(subject), custom_start=True)
        self._viewer.show(Review(context) if subject.line else Play(context))

    def take_file(self, name: str, text: str) -> None:
        """Takes a file that another tab has saved, or with no `text` deleted. Both may have changed the profile."""
        if text:
            self._files[name] = text
            (self._folder / name).write_text(text, encoding="utf-8")
        else:
            self._files.pop(name, None)
            (self._folder / name).unlink(missing_ok=True)
        self._give_up_game(name)
        profile = self._home.context.profile
        if profile.path and name == profile.path.name:
            with suppress(StoreError):  # The next save reports it.
                profile.file.read_and_merge()
        self._deliver({}, [])

    def _give_up_game(self, file_name: str) -> None:
        """Only one tab can go on with a game. If both showed it, the bot would answer in each."""
        mode = self._viewer.mode
        for key, table in self._home.context.tables.items():
            if table.saving and file_name.startswith(table.saving.autosave.path.name):
                self._outdated.add(key)
                if isinstance(mode, TableMode) and mode.table is table:
                    self._go_home(_("Your game has gone on in another tab. Choose Play to bring it here."))

    @atomic
    def _reopen_games(self) -> None:
        """This waits for a tap, since the other tab's files arrive one by one."""
        context = self._home.context
        while self._outdated:
            del context.tables[self._outdated.pop()]
            context.go_to_table_of(context.profile.key)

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
