"""Keeps a mode going: numbers its moments, saves its game, runs its task, and puts its view together."""

import json
from collections.abc import Callable
from functools import partial

from vollschaf._modes import controls
from vollschaf._modes.mode import Mode
from vollschaf._modes.switching import switched
from vollschaf._records import Game
from vollschaf._records.autosave import Autosave, ChangedElsewhereError
from vollschaf._rules import NotationError
from vollschaf._rules.moves import cell_text
from vollschaf._text import LANGUAGES, Words
from vollschaf._text import board as words
from vollschaf._text.errors import explain
from vollschaf._widgets.runner import MAX_PRINTED, Run

as_json = partial(
    json.dumps,
    separators=(",", ":"),
    check_circular=False,
    default=lambda text: {code: text.read(code) for code in LANGUAGES},
)

_PRINTED_LINES = 6


class Stage:
    """`apply` must make the change it is given and publish the result; `on_game_change` hears of every move."""

    def __init__(
        self,
        mode: Mode,
        autosave: Autosave | None,
        apply: Callable[[Callable[[], object]], None],
        on_game_change: Callable[[], None],
    ) -> None:
        self.mode = mode
        self.revision = 0
        self.selections = 0  # How often Python has chosen the selection; the page follows only then.
        self.alerts: dict[str, Words] = {}
        self.run: Run | None = None
        self.resting = False
        self.retired = False
        self._autosave, self._apply, self._on_game_change = autosave, apply, on_game_change
        self._moment: object = None
        self._watched: Game | None = None
        self._printed = ""

    def switch(self, name: str) -> None:
        self.mode = switched(self.mode, name)

    def retire(self) -> None:
        """Lets go of the game and the processor."""
        self.resting = self.retired = True
        self._watch(None)
        self.follow_task()

    def catch_up(self) -> None:
        self._watch(None if self.retired else self.mode.game)
        moment = self.mode, self.mode.moment()
        if moment != self._moment:
            if self._moment:
                self.mode.moved_on()
            self._moment = moment
            self.revision += 1

    def save(self, record: str) -> None:
        if self._autosave and self.mode.game and not self.retired:
            try:
                self._autosave.write(self.mode.game, record)
                self.alerts.pop("autosave", None)
            except (OSError, NotationError) as error:
                why = getattr(error, "strerror", None) or explain(error)
                why = words.CHANGED_ELSEWHERE if isinstance(error, ChangedElsewhereError) else why
                self.alerts["autosave"] = words.NOT_SAVED(file=self._autosave.path.name, why=why)

    def follow_task(self) -> Run | None:
        """Cancels the run that is no longer wanted, and returns the one to start."""
        task = None if self.resting else self.mode.task()
        if self.run and task and self.run.key == task.key:
            return None
        if self.run:
            self.run.cancel()
        self.run = Run(task, self._apply, self.mode.task_failed, self._keep_printed) if task else None
        return self.run

    def view_json(self) -> str:
        mode, view = self.mode, self.mode.view()
        if self._printed:
            view.panel += [controls.text(words.PRINTED, "quiet"), controls.text(self._printed.rstrip(), "output")]
        return as_json(
            vars(view)
            | {
                "scene": view.scene.data(),
                "mode": mode.NAME,
                "revision": self.revision,
                "language": mode.language,
                "alerts": [alert for alert in (mode.alert, *self.alerts.values()) if alert],
                "select": [self.selections, mode.selected and cell_text(mode.selected)],
                "tick": bool(self.run and self.run.needs_ticks),
            }
        )

    def _watch(self, game: Game | None) -> None:
        if game is not self._watched:
            if self._watched:
                self._watched._tree.listeners.remove(self._on_game_change)
            if game:
                game._tree.listeners.append(self._on_game_change)
            self._watched = game

    def _keep_printed(self, text: str) -> None:
        self._printed = "".join((self._printed + text).splitlines(keepends=True)[-_PRINTED_LINES:])[-MAX_PRINTED:]
