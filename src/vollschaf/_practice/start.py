"""The menu of a site's first page: learn, play, puzzles, quizzes and lessons."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import time
from typing import TypeVar

from vollschaf import puzzles
from vollschaf._base.checks import real_number, whole_number
from vollschaf._base.store import Data, Store, StoreError
from vollschaf._base.text import Words, _
from vollschaf._boards import controls
from vollschaf._boards.context import ViewerContext, personal_context
from vollschaf._boards.faces import face_of, face_svg
from vollschaf._boards.mode import Mode
from vollschaf._boards.people import Learner, Profile
from vollschaf._boards.people.family import Family, from_version_2, read_family, write_family
from vollschaf._boards.people.person import today
from vollschaf._boards.play.ladder import follow_match
from vollschaf._boards.play.mode import Play
from vollschaf._boards.requests import Reply, among, between, read_upload
from vollschaf._boards.table import HUMAN, Refusal, Seats, Table, open_table
from vollschaf._boards.table.saving import checked_draft, checked_seats
from vollschaf._boards.table.shelf import EarlierWork
from vollschaf._boards.views import Block, Button, PageTool, View
from vollschaf._grid.scene import Scene
from vollschaf._practice.first_steps import Learn
from vollschaf._practice.lesson import Lesson
from vollschaf._practice.menu_pictures import PICTURES, QUIZ_PICTURES, lesson_picture, notebook_picture
from vollschaf._practice.puzzle.mode import Puzzles
from vollschaf._practice.quizzes import TOPICS, tasks_from
from vollschaf._practice.quizzes.lessons import LESSONS, LessonPlan
from vollschaf._practice.quizzes.mode import Quiz
from vollschaf._records import Game, tree_of
from vollschaf._records.marks import valid_label
from vollschaf._rules import NotationError, Position

MENU = {
    "learn": _("Learn the rules"),
    "play": _("Play"),
    "puzzle": _("Puzzles"),
    "quiz": _("Quizzes"),
    "lesson": _("Lessons"),
}


def _from_version_1(backup: Data) -> Data:
    games = {key: [_as_it_was_left(current), *earlier] for key, (current, *earlier) in backup["games"].items()}
    return backup | {"profile": from_version_2(backup["profile"]), "games": games}


def _as_it_was_left(saved: Data) -> Data:
    game = Game.parse(saved["text"])
    _play_on_from_cursor(game)
    return saved | {"text": game.notation()}


def _play_on_from_cursor(game: Game) -> None:
    """Earlier releases saved only the cursor, also after an undo. An undo never leaves it at a bot's turn."""
    tree = tree_of(game)
    if game.position.to_move not in tree.bots:
        tree.visit(tree.cursor, play=True)


# Only its text is used. The page downloads and uploads the file.
_FORMAT = Store("backup.json", "backup", migrations=[_from_version_1])


def write(context: ViewerContext) -> str:
    """Returns the backup's text. Each player's first game is the one in progress, and the others are on their shelf."""
    games = {}
    for key, learner in context.profile.family.learners.items():
        if not context.profile.family.has(learner):  # Without an entry, a restore could not tell who this is.
            context.profile.note("began", key)
        table = context.table_of(key)
        tried = table.tree.tried_places()
        current = EarlierWork("game", game=table.game, seats=table.seats, when=0.0, draft=table.draft, tried=tried)
        games[key] = [_written(current)]
        for work in table.shelf.works.values():
            with suppress(OSError, NotationError):  # The shelf itself shows that this one is damaged.
                games[key].append(_written(work))
    return _FORMAT.text_of({"profile": write_family(context.profile.family), "games": games})


def _written(work: EarlierWork) -> Data:
    """The ids of those who sat at the game are left out, since another device gives them other ones."""
    seats = {name: value for name, value in work.notes_on_seats().items() if name != "players"}
    notes = {name: value for name, value in {"seats": seats, "draft": work.draft, "tried": work.tried}.items() if value}
    return {"text": work.text or work.open().notation(), "title": work.title, "when": work.when, **notes}


def restore(context: ViewerContext, content: bytes) -> None:
    """Adds what the backup holds to what is here. Raises `ValueError`, and changes nothing, if it is damaged."""
    family, games = _FORMAT.parse(content, _read)
    profile = context.profile
    known = {key for key, saved in family.learners.items() if profile.family.has(saved)}
    # Removed players come first, so that the one who is chosen in the end is on the list.
    for saved in sorted(family.learners.values(), key=lambda one: not one.removed):
        was_listed = any(one.is_called(saved.name) for one in profile.family.players.values())
        if saved.id in known:  # They may have got another name since.
            was_listed = saved.id in profile.family.players
            profile.change(lambda learner: replace(learner, removed=False), saved.id)
            profile.choose(saved.id)
        elif saved.name:
            profile.add(saved.name)
        elif nameless := [key for key, one in profile.family.learners.items() if not one.name]:
            profile.choose(nameless[0])
        else:
            profile.change(lambda blank: blank, f"unnamed_{saved.id}"[:40])
            profile.choose(f"unnamed_{saved.id}"[:40])
        profile.change(partial(Learner.merged_with, backup=saved))
        table, (current, *earlier) = context.table_of(profile.key), games[saved.id]
        here = {table.game.notation(), *(work.text or _text_of(work) for work in table.shelf.works.values())}
        if not table.tree.has_work():
            game = current.open()
            tree_of(game).mark_tried(current.tried)
            table.replace(game, current.seats_at(game), keep=False)
            table.keep_draft(current.draft)
        elif tree_of(current.open()).has_work():
            earlier.append(replace(current, when=time()))
        table.shelf.add(*(work for work in earlier if work.text not in here))
        table.request_save()
        if saved.removed and not was_listed:
            profile.remove(profile.key)
    context.go_to_table_of(profile.key)


def _text_of(work: EarlierWork) -> str:
    with suppress(OSError, NotationError):
        return work.open().notation()
    return ""


def _read(data: Data) -> tuple[Family, dict[str, list[EarlierWork]]]:
    family = read_family(data["profile"])
    return family, {key: [_work(game) for game in data["games"][key] or [{}]] for key in family.learners}


def _work(data: Data) -> EarlierWork:
    return EarlierWork(
        "game",
        Game.parse(data["text"]).notation(),
        when=real_number("A time", data["when"], least=0, most=10**10),
        title=valid_label(data["title"]),
        draft=checked_draft(data.get("draft", "")),
        seat_notes=checked_seats(data.get("seats", {})),
        tried=[whole_number("A place", place) for place in data.get("tried", ())],
    )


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
        table = open_table(Game(Position.named("meadow")), Seats.taken_by([HUMAN, 1]), autosave=file)
        if table.saving and not table.saving.notes.get("looking"):
            _play_on_from_cursor(table.game)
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
