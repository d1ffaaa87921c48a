"""The base class of the modes at a table: switching between them, opening and saving games, and earlier work."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from vollschaf._base.text import LANGUAGES, Words, _, joined, pgettext
from vollschaf._boards import controls
from vollschaf._boards.games.earlier import earlier_dialog, where_it_went, work_dialog
from vollschaf._boards.links import link_blocks
from vollschaf._boards.mode import Mode, mode_named
from vollschaf._boards.requests import Reply, among, read_upload
from vollschaf._boards.table import Refusal, Seats, Table
from vollschaf._boards.table.refusal import stale
from vollschaf._boards.table.shelf import EarlierWork
from vollschaf._boards.views import Block, PageTool, View
from vollschaf._records import Game
from vollschaf._records.files import MAX_TEXT, decode
from vollschaf._records.marks import valid_label
from vollschaf._rules import NotationError, Position

MODES = {"play": _("Play"), "review": _("Review"), "editor": _("Edit")}
SAVES = {"game": _("Game (.sheep)"), "page": _("Web page (.html)")}

OPEN_TOOL = PageTool(kind="open", label=_("Open"))
SAVE_TOOL = controls.button(_("Save"), "share", icon="save", look="tool")


@contextmanager
def _file_errors_refused(work: EarlierWork) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(
            "unreadable", _("{file} can't be used: {why}.", file=work.file and work.file.name, why=error.strerror)
        ) from None


class TableMode(Mode):
    @property
    def table(self) -> Table:
        assert self.context.table is not None
        return self.context.table

    @property
    def source(self) -> Table:
        return self.table

    @property
    def position(self) -> Position:
        return self.table.game.position

    def alerts(self) -> list[Words]:
        saving = self.table.saving
        was_empty = (
            saving and saving.autosave.was_empty and self.context.seats is None and not self.table.tree.has_work()
        )
        return [
            *super().alerts(),
            _(
                "{file} was empty, so this is a new game. If you have a copy of the file, put it back.",
                file=saving.autosave.path.name,
            )
            if saving and was_empty
            else "",
        ]

    def saving_problems(self) -> list[Words]:
        is_hosts = self.context.seats is None
        return [*super().saving_problems(), self.table.saver.problem if is_hosts else ""]

    def entered(self) -> None:
        """Called when a person has come here from another mode."""

    def with_tabs(self, view: View) -> View:
        """Adds the tabs of the modes, and the way to earlier work."""
        tabs = (
            controls.button(label, "switch", {"to": name}, pressed=name == self.NAME) for name, label in MODES.items()
        )
        earlier: list[Block] = []
        if count := len(self.table.shelf.works):
            earlier.append(
                controls.button(_("Earlier work ({count})", count=count), "earlier", icon="clock", look="link")
            )
        if self.context.seats is None and not view.ending and (work := self.table.just_set_aside):
            view.news = joined([where_it_went(work), view.news])
        view.panel = [controls.tabs(*tabs), *view.panel, *earlier]
        return view

    def on_switch(self, to: str) -> Reply:
        if among(to, MODES) == self.NAME:
            return Reply()
        mode = mode_named(to)(self.context)
        assert isinstance(mode, TableMode)
        mode.entered()
        return Reply(switch=mode)

    def on_earlier(self, before: int | None) -> Reply:
        return Reply(dialog=earlier_dialog(self.table.shelf, before, self.context.profile))

    def _shelved(self, number: int) -> EarlierWork:
        if number not in self.table.shelf.works:
            raise stale()
        return self.table.shelf.works[number]

    def on_bring_back(self, number: int) -> None:
        work = self._shelved(number)
        with _file_errors_refused(work):
            self.table.bring_back(work, work.open())

    def on_about_work(self, number: int) -> Reply:
        return Reply(dialog=work_dialog(number, self._shelved(number), self.context.profile))

    def on_name_work(self, number: int, name: str) -> Reply:
        self.table.mark_changed()
        self._shelved(number).title = valid_label(name)
        return self.on_earlier(None)

    def on_delete_work(self, number: int) -> Reply:
        work = self._shelved(number)
        with _file_errors_refused(work):
            self.table.delete_work(work)
        return self.on_earlier(None)

    def on_open(self, data: str) -> None:
        content = read_upload(data)
        if len(content) > MAX_TEXT:
            raise NotationError("too_large", limit=MAX_TEXT)
        game, seats = Game.parse(decode(content)), self.table.seats
        self.table.replace(game, Seats.recorded(game, seats.seed, seats.occupants).taking_over(game), custom_start=True)

    def on_share(self) -> Reply:
        saves = [controls.button(label, "download", {"what": what}, icon="save") for what, label in SAVES.items()]
        saving = self.table.saving
        return Reply(
            dialog=controls.dialog(
                pgettext("a game", "Save"),
                *(
                    [
                        controls.text(
                            _("This board saves by itself, to {file}.", file=saving.autosave.path.name), "quiet"
                        )
                    ]
                    if saving
                    else []
                ),
                controls.row(*saves),
                controls.row(*self.picture_buttons()),
                *link_blocks(self.table.game),
                controls.text(_("Position as text"), "heading"),
                controls.code(self.position.notation(), _("Position as text")),
            )
        )

    def on_download(self, what: Literal["game", "page"], language: str) -> Reply:
        game, language = self.table.game, self.context.language or among(language, LANGUAGES)
        files = {
            "game": ("game.sheep", game.notation),
            "page": ("game.html", lambda: game.html(language=language, coordinates=self.context.coordinates)),
        }
        return Reply(download=files[what])
