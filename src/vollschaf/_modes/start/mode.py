"""The menu of a site's first page: learn, play, puzzles and quizzes."""

from pathlib import Path

from vollschaf import puzzles
from vollschaf._drawing.faces import face_svg
from vollschaf._drawing.scene import Scene
from vollschaf._modes.base import controls
from vollschaf._modes.base.context import ViewerContext
from vollschaf._modes.base.mode import Mode
from vollschaf._modes.base.requests import Reply, among
from vollschaf._modes.base.views import View
from vollschaf._modes.learn.mode import Learn
from vollschaf._modes.play.mode import Play
from vollschaf._modes.puzzle.mode import Puzzles
from vollschaf._modes.quiz.mode import Quiz
from vollschaf._modes.start import words
from vollschaf._quizzes import TOPICS, tasks_from
from vollschaf._records import Game
from vollschaf._rules import Position
from vollschaf._table import HUMAN, Seats, Table, open_table

_FACES = {"learn": 1, "play": 4, "puzzle": 7, "quiz": 8}
_MIXED = "mixed"


def home_table(folder: Path) -> Table:
    """Opens the game that was left unfinished, or else a new one against the lowest rung."""
    return open_table(Game(Position.named("meadow")), Seats.taken_by([HUMAN, 1]), autosave=folder / "game.sheep")


class Start(Mode):
    """The menu. Its context holds the table and the profile that all its entries share."""

    NAME = "start"

    def state_key(self) -> None:
        return None

    def on_enter(self, what: str) -> Reply:
        match among(what, words.MENU):
            case "learn":
                return Reply(switch=Learn(self.context, way_back=False))
            case "play":
                return Reply(switch=Play(self.context))
            case "puzzle":
                return Reply(switch=Puzzles(puzzles.pack(), context=self._without_table(), own_mistakes=True))
        topics = {_MIXED: words.MIXED} | {topic: TOPICS[topic].title for topic in TOPICS}
        buttons = (controls.form([], controls.button(name, "quiz", {"topic": topic})) for topic, name in topics.items())
        return Reply(dialog=controls.dialog(words.MENU["quiz"], controls.row(*buttons)))

    def on_quiz(self, topic: str) -> Reply:
        tasks = tasks_from(None if topic == _MIXED else among(topic, TOPICS))
        return Reply(switch=Quiz(tasks, context=self._without_table()))

    def _without_table(self) -> ViewerContext:
        return ViewerContext(language=self.context.language, profile=self.context.profile)

    def view(self) -> View:
        tiles = (
            controls.picture(face_svg(_FACES[way], size=120), label, "enter", {"what": way}, look="tile")
            for way, label in words.MENU.items()
        )
        return View(Scene(), "Voll Schaf", stage=[controls.tiles(*tiles)], tools=[self.help_tool()], drawable=False)
