"""The menu of a site's first page: learn, play, puzzles, quizzes and lessons."""

from collections.abc import Callable, Sequence
from pathlib import Path
from time import time
from typing import TypeVar

from vollschaf import puzzles
from vollschaf._base.store import StoreError
from vollschaf._base.text import Words, _
from vollschaf._boards import controls
from vollschaf._boards.context import ViewerContext, personal_context
from vollschaf._boards.faces import face_of, face_svg
from vollschaf._boards.mode import Mode
from vollschaf._boards.people import Profile
from vollschaf._boards.people.person import today
from vollschaf._boards.play.ladder import follow_match
from vollschaf._boards.play.mode import Play
from vollschaf._boards.requests import Reply, among, between, read_upload
from vollschaf._boards.table import HUMAN, Refusal, Seats, Table, open_table
from vollschaf._boards.views import Block, Button, PageTool, View
from vollschaf._grid.scene import Scene
from vollschaf._practice.backup import FIRST_FIELD, play_on_from_cursor, restore, write
from vollschaf._practice.first_steps import Learn
from vollschaf._practice.lesson import Lesson
from vollschaf._practice.menu_pictures import PICTURES, QUIZ_PICTURES, lesson_picture, notebook_picture
from vollschaf._practice.puzzle.mode import Puzzles
from vollschaf._practice.quizzes import TOPICS, tasks_from
from vollschaf._practice.quizzes.lessons import LESSONS, LessonPlan
from vollschaf._practice.quizzes.mode import Quiz
from vollschaf._records import Game
from vollschaf._rules import NotationError, Position

MENU = {
    "learn": _("Learn the rules"),
    "play": _("Play"),
    "puzzle": _("Puzzles"),
    "quiz": _("Quizzes"),
    "lesson": _("Lessons"),
}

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
        table = open_table(Game(Position.named(FIRST_FIELD)), Seats.taken_by([HUMAN, 1]), autosave=file)
        if table.saving and not table.saving.notes.get("looking"):
            play_on_from_cursor(table.game)
        return table

    profile = opened(folder / "profile.json", Profile.at)
    context = personal_context(profile, folder / "game.sheep", lambda file: opened(Path(file or ""), table_in))
    context.language = language
    context.simple = True
    return Start(context, damaged)


def _entry(picture: str, button: Button) -> Block:
    return controls.form([controls.picture(picture, "")], button)


def _lesson_entry(plan: LessonPlan) -> Block:
    title = _("Quiz lesson {number}: {title}", number=plan.number, title=plan.title)
    picture = lesson_picture(plan.number, plan.parts[0].topics[0])
    return _entry(picture, controls.button(title, "lesson", {"number": plan.number}))


class Start(Mode):
    """The menu. Its context holds the table and the profile that all its entries share."""

    NAME = "start"

    def __init__(self, context: ViewerContext, damaged: Sequence[str] = ()) -> None:
        super().__init__(context)
        self._damaged = damaged
        self.problem: Words = ""  # It is shown until something is chosen.
        self.notebooks: dict[str, str] = {}  # On a site, the address of each Python lesson by its title.
        follow_match(context)  # A kill may have left a result unrecorded, and a lesson would replace its game.

    def state_key(self) -> None:
        return None

    def alerts(self) -> list[Words]:
        return [
            *super().alerts(),
            self.problem,
            _("Something that was saved here could not be read, and has been set aside.") if self._damaged else "",
        ]

    def on_enter(self, what: str) -> Reply:
        self.problem = ""
        match among(what, MENU):
            case "learn":
                return Reply(switch=Learn(self.context, way_back=False))
            case "play":
                play = Play(self.context)
                play.entered()
                return Reply(switch=play)
            case "puzzle":
                mode = Puzzles(puzzles.pack(), context=self.context, own_mistakes=True)
                return Reply(switch=mode, dialog=mode.on_path(None).dialog)
            case "lesson":
                entries = [_lesson_entry(plan) for plan in LESSONS.values()]
                entries += [
                    _entry(notebook_picture(number), controls.button(title, "notebook", {"title": title}))
                    for number, title in enumerate(self.notebooks, 1)
                ]
            case _:
                topics = {_MIXED: _("A bit of everything")} | {name: topic.title for name, topic in TOPICS.items()}
                entries = [
                    _entry(QUIZ_PICTURES[topic], controls.button(title, "quiz", {"topic": topic}))
                    for topic, title in topics.items()
                ]
        return Reply(dialog=controls.dialog(MENU[what], controls.tiles(*entries)))

    def on_quiz(self, topic: str) -> Reply:
        return Reply(switch=Quiz(tasks_from(None if topic == _MIXED else among(topic, TOPICS)), context=self.context))

    def on_lesson(self, number: int) -> Reply:
        return Reply(switch=Lesson(self.context, LESSONS[between(number, 1, len(LESSONS))]))

    def on_notebook(self, title: str) -> Reply:
        """The list stays open. Closing it would step back in the browser's history, and so away from the notebook."""
        return Reply(goto=self.notebooks[among(title, self.notebooks)], dialog=self.on_enter("lesson").dialog)

    def on_backup(self) -> Reply:
        self._kept_profile()
        download = controls.button(_("Download a copy"), "download_backup", icon="save", look="primary")
        buttons = controls.row(download, PageTool(kind="open", label=_("Restore a copy")))
        return Reply(
            dialog=controls.dialog(
                _("Backup"),
                controls.text(
                    _(
                        "Your progress and games are kept only on this device, and a browser may clear them: Safari "
                        "does after seven days "
                        "of use without a visit. Download a copy now and then. Restoring a copy adds to what is here."
                    )
                ),
                buttons,
            )
        )

    def on_download_backup(self) -> Reply:
        self._kept_profile()
        backup = write(self.context)
        return Reply(download=(f"voll-schaf-{today()}.json", lambda: backup))

    def on_open(self, data: str) -> Reply:
        self._kept_profile()
        try:
            restore(self.context, read_upload(data))
        except ValueError:
            raise Refusal(
                "no_backup", _("That file is not a whole copy from “Download a copy”, or it is from a newer version.")
            ) from None
        return Reply(_("The copy has been restored."))

    def view(self) -> View:
        profile = self.context.profile
        name, face = profile.learner.name, face_svg(face_of(profile.family, profile.key), size=120)
        tiles = [
            controls.picture(PICTURES[way], label, "enter", {"what": way}, look="tile") for way, label in MENU.items()
        ]
        tiles[0]["hand"] = all(entry.kind == "began" for entry in profile.learner.entries.values())
        tiles.append(controls.picture(face, name or _("Who is playing?"), "who", look="tile"))
        return View(
            Scene(),
            "Voll Schaf",
            sentence=_("Hello, {name}!", name=name) if name else "Voll Schaf",
            stage=[controls.tiles(*tiles)],
            tools=[controls.button(_("Backup"), "backup", icon="save", look="tool"), self.help_tool()],
            drawable=False,
        )
