"""The menu of a site's first page: learn, play, puzzles, quizzes and lessons."""

from collections.abc import Callable, Sequence
from pathlib import Path
from time import time
from typing import TypeVar

from vollschaf import puzzles
from vollschaf._base.store import StoreError
from vollschaf._base.text import Words
from vollschaf._drawing.faces import face_svg
from vollschaf._drawing.scene import Scene
from vollschaf._modes.base import controls
from vollschaf._modes.base.context import ViewerContext, personal_context
from vollschaf._modes.base.mode import Mode
from vollschaf._modes.base.requests import Reply, among, between, read_upload
from vollschaf._modes.base.views import Block, PageTool, View
from vollschaf._modes.learn.mode import Learn
from vollschaf._modes.lesson.mode import Lesson
from vollschaf._modes.lesson.words import NUMBERED
from vollschaf._modes.play.mode import Play
from vollschaf._modes.puzzle.mode import Puzzles
from vollschaf._modes.quiz.mode import Quiz
from vollschaf._modes.start import backup, words
from vollschaf._people import Profile
from vollschaf._people.person import today
from vollschaf._quizzes import TOPICS, tasks_from
from vollschaf._quizzes.lessons import LESSONS
from vollschaf._records import Game
from vollschaf._rules import NotationError, Position
from vollschaf._table import HUMAN, Refusal, Seats, Table, open_table

_FACES = {"learn": 1, "play": 4, "puzzle": 7, "quiz": 8, "lesson": 3}
_MIXED = "mixed"

_Value = TypeVar("_Value")


def open_menu(folder: Path, language: str | None) -> "Start":
    """Opens the menu on the profile and the games in `folder`. A damaged file is renamed, and reported."""
    damaged: list[str] = []

    def opened(file: Path, open_it: Callable[[Path], _Value]) -> _Value:
        try:
            return open_it(file)
        except (NotationError, StoreError):
            damaged.append(file.rename(file.with_name(f"unreadable {time():.0f} {file.name}")).name)
            return open_it(file)

    def table_in(file: Path) -> Table:
        return open_table(Game(Position.named("meadow")), Seats.taken_by([HUMAN, 1]), autosave=file)

    profile = opened(folder / "profile.json", Profile.at)
    context = personal_context(profile, folder / "game.sheep", lambda file: opened(Path(file or ""), table_in))
    context.language = language
    return Start(context, damaged)


class Start(Mode):
    """The menu. Its context holds the table and the profile that all its entries share."""

    NAME = "start"

    def __init__(self, context: ViewerContext, damaged: Sequence[str] = ()) -> None:
        super().__init__(context)
        self._damaged = damaged

    def state_key(self) -> None:
        return None

    def alerts(self) -> list[Words]:
        return [*super().alerts(), words.DAMAGED if self._damaged else ""]

    def on_enter(self, what: str) -> Reply:
        match among(what, words.MENU):
            case "learn":
                return Reply(switch=Learn(self.context, way_back=False))
            case "play":
                return Reply(switch=Play(self.context))
            case "puzzle":
                return Reply(switch=Puzzles(puzzles.pack(), context=self.context, own_mistakes=True))
            case "lesson":
                titles = {number: NUMBERED(number=number, title=plan.title) for number, plan in LESSONS.items()}
                buttons = [controls.button(title, "lesson", {"number": number}) for number, title in titles.items()]
            case _:
                topics = {_MIXED: words.MIXED} | {name: topic.title for name, topic in TOPICS.items()}
                buttons = [controls.button(title, "quiz", {"topic": topic}) for topic, title in topics.items()]
        forms = (controls.form([], button) for button in buttons)
        return Reply(dialog=controls.dialog(words.MENU[what], controls.row(*forms)))

    def on_quiz(self, topic: str) -> Reply:
        return Reply(switch=Quiz(tasks_from(None if topic == _MIXED else among(topic, TOPICS)), context=self.context))

    def on_lesson(self, number: int) -> Reply:
        return Reply(switch=Lesson(self.context, LESSONS[between(number, 1, len(LESSONS))]))

    def on_backup(self) -> Reply:
        self._kept_profile()
        download = controls.button(words.DOWNLOAD, "download_backup", icon="save", look="primary")
        buttons = controls.row(download, PageTool(kind="open", label=words.RESTORE))
        return Reply(dialog=controls.dialog(words.BACKUP, controls.text(words.BACKUP_ABOUT), buttons))

    def on_download_backup(self) -> Reply:
        self._kept_profile()
        return Reply(download=(f"voll-schaf-{today()}.json", lambda: backup.write(self.context)))

    def on_open(self, data: str) -> Reply:
        self._kept_profile()
        try:
            backup.restore(self.context, read_upload(data))
        except ValueError:
            raise Refusal("no_backup", words.NOT_A_BACKUP) from None
        return Reply(words.RESTORED)

    def view(self) -> View:
        tiles = (
            controls.picture(face_svg(_FACES[way], size=120), label, "enter", {"what": way}, look="tile")
            for way, label in words.MENU.items()
        )
        keep = [controls.button(words.BACKUP, "backup", icon="save", look="tool")] if self.context.profile.path else []
        stage: list[Block] = [controls.tiles(*tiles), controls.row(*self.who_plays())]
        return View(Scene(), "Voll Schaf", stage=stage, tools=[*keep, self.help_tool()], drawable=False)
