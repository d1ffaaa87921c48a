"""What must hold for any input at all. Shared by the Hypothesis tests and the coverage-guided fuzzer."""

import json
import os
import tempfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from unittest.mock import patch
from uuid import uuid4

from support.games import SMALL, random_game, vectors
from support.learning import spoilt_game
from support.page import Page
from write_types import all_modes

import vollschaf as vs
from vollschaf._boards.context import ViewerContext
from vollschaf._boards.table import Refusal
from vollschaf._boards.table.guests import Links
from vollschaf._boards.widget import Board
from vollschaf._classroom import Room, corrections
from vollschaf._classroom.host import PrivateInvitation
from vollschaf._classroom.lobby import JoinScreen, WaitingScreen
from vollschaf._classroom.poll import Poll
from vollschaf._classroom.pupil_screens import PupilGame
from vollschaf._classroom.teacher.mode import Teacher
from vollschaf._practice.lesson import Lesson
from vollschaf._practice.quizzes.lessons import LESSONS
from vollschaf._practice.start import open_menu
from vollschaf._records.files import decode
from vollschaf._records.tries import Try

OUR_ERRORS = (vs.NotationError, vs.InvalidPositionError)


def with_a_guest_who_wishes_to_undo():
    board = vs.play("human", "guest", game=random_game(SMALL, 1, 2))
    table = board._viewer.mode.table
    table.undo({1}, revision=table.revision)
    return board


def looked_through():
    board = vs.play(game=random_game(SMALL, 1, 2))
    with closing(vs.review(board.game)) as review:
        review.ply = 1
    return board


def class_of_five():
    room = Room(tempfile.mkdtemp(dir=_ROOMS.name))
    room.rng.seed(1)
    for name in ("Anna", "Ben", "Cem", "Dana", "Eli"):
        room.seating.join(name)
    return room


def looking_back():
    page = Page(vs.play("human", 1, game=random_game(SMALL, 1, 100)))
    page.do("switch", to="review")
    return page.board


def watching_a_mistake():
    game = vs.Game(vs.Position.parse("0,0:.r6..../0,2:b1b1b1b1b1b1b1 2 r"))
    game.play("1,0>0,0:5")
    vs.report(game)
    page = Page(vs.review(game))
    page.press("Try again")
    return page.board


def class_at_work():
    room = class_of_five()
    room.links = Links(watching="http://127.0.0.1/door", addresses={"127.0.0.2": "Wi-Fi", "127.0.0.3": "Cable"})
    anna, ben, *_ = room.pupils
    room.start([(anna, ben)], SMALL, rung=1, new_round=True)
    room.seating.set_present(anna, True)
    return room


def class_with_mistakes():
    room = class_at_work()
    for move in SMALL.legal_moves()[:3]:
        room.assign("position", [SMALL.after(move).notation()])
    corrections.drop(room, 1)
    with suppress(Refusal):
        room.seating.join("Anna")
    return Board(Teacher(ViewerContext(), room))


def pupils_game(*, is_over):
    room = class_at_work()
    [(match, table)] = room.tables.items()
    room.assign("position", [SMALL.notation()])
    if is_over:
        for move in random_game(SMALL, 1, 100).moves:
            table.game.play(move)
    else:
        corrections.move(room, match.sides[1].id, "")
    return Board(PupilGame(room, match, match.pupils[0]))


def door_of_a_pupil():
    room = class_of_five()
    return Board(JoinScreen(ViewerContext(), room, None, next(iter(room.today.seats.values())), has_todays_link=False))


def menu_of_a_site():
    menu = open_menu(Path(tempfile.mkdtemp(dir=_PROFILES.name)), None)
    menu.notebooks = {"Lesson 1": "notebooks/index.html"}
    return Board(menu)


def puzzle_of_the_menu():
    page = Page(menu_of_a_site())
    page.do("enter", what="puzzle")
    return page.board


def with_two_players():
    page = Page(vs.play(game=SMALL, profile=f"{_PROFILES.name}/{uuid4()}.json"))
    for name in ("Anna", "Ben"):
        page.do("add_learner", name=name)
    page.board.game.play("0,0>4,0:1")
    page.board.game = SMALL
    return page.board


def lesson_after(tasks, answers_last):
    mode = Lesson(ViewerContext(), LESSONS[1], tries=[Try(task, (), "", True, True) for task in range(tasks)])
    page = Page(Board(mode))
    if answers_last:
        page.do("start_part")
        page.do("answer", value=mode._open_part._question.choices[0])
    return page.board


_ROOMS = tempfile.TemporaryDirectory()
_PROFILES = tempfile.TemporaryDirectory()

BOARDS = {
    "laying": vs.play,
    "play": lambda: vs.play(game=random_game(SMALL, 1, 2)),
    "looked through": looked_through,
    "bots": lambda: vs.play("random", "random", game=SMALL, seed=1),
    "coached": lambda: vs.play(game=SMALL, coach=True),
    "review": lambda: vs.review(random_game(SMALL, 1, 3)),
    "report": lambda: vs.review(spoilt_game()),
    "learn": lambda: vs.learn(profile=f"{_PROFILES.name}/{uuid4()}.json"),
    "editor": lambda: vs.edit(SMALL),
    "puzzle": vs.play_puzzle,
    "explorer": vs.explore_hexes,
    "search": lambda: vs.explore_hexes(radius=1, tool="a_star"),
    "trace": lambda: vs.trace(lambda cell: [cell + step for step in vs.hexes.DIRECTIONS], vs.Hex(0, 0)),
    "easy puzzles": lambda: vs.play_puzzle(vs.puzzles.pack(difficulty=1)[:2]),
    "quiz": lambda: vs.quiz(["herd", "slide", "tree", "moves"], count=1, seed=1),
    "guests": with_a_guest_who_wishes_to_undo,
    "class": lambda: Board(Teacher(ViewerContext(), class_of_five())),
    "door": door_of_a_pupil,
    "corrections": class_with_mistakes,
    "left alone": lambda: pupils_game(is_over=False),
    "game in a lesson": lambda: pupils_game(is_over=True),
    "class code": lambda: Board(JoinScreen(ViewerContext(), class_of_five(), print, "", has_todays_link=False)),
    "class at work": lambda: Board(Teacher(ViewerContext(), class_at_work())),
    "invitation": lambda: Board(PrivateInvitation(ViewerContext(), class_of_five())),
    "start": menu_of_a_site,
    "path": puzzle_of_the_menu,
    "looking back": looking_back,
    "mistake": watching_a_mistake,
    "family": with_two_players,
    "lesson": lambda: vs.learn(lesson=1),
    "lesson's game": lambda: lesson_after(10, answers_last=False),
    "lesson's last task": lambda: lesson_after(9, answers_last=True),
    "lobby": lambda: Board(WaitingScreen(ViewerContext(), "Anna", paused=False)),
    "poll": lambda: Board(Poll(ViewerContext(), SMALL, (), print)),
}

POSITION_SAMPLES = [
    SMALL.notation(),
    str(SMALL),
    "- 3 b lay",
    vectors("foreign")[2]["grid"],
    "https://example.org/#0,0%7C1,0|2,0|0,0h3|2,0t1|h",
]
GAME_SAMPLE = f"""Voll Schaf game, format 1
players: 2
red: Anna
blue bot: easy
start: {SMALL.notation()}
#=" hello"
1. 0,0>4,0:1
arrow 0,0 1,1 red A
colour 0,0 #123
label 1,0 B
(
1. 0,0>0,2:2
here
)
end
"""


def read_position(text):
    try:
        position = vs.Position.parse(text)
    except OUR_ERRORS as error:
        str(error).encode()
    else:
        assert vs.Position.parse(position.notation()) == position


def read_game(data):
    try:
        text = vs.Game.parse(decode(data)).notation()
    except vs.NotationError as error:
        str(error).encode()
    else:
        assert vs.Game.parse(decode(text.encode())).notation() == text


def play_move(text):
    with suppress(vs.NotationError, vs.IllegalMoveError):
        assert len(SMALL.after(text).stacks) == 3


def send(page, fields):
    """Every request gets a verdict; a refusal is one of ours, and changes nothing."""
    before, verdicts = page.texts, len(page.verdicts)
    request = page.stamp("") | fields if isinstance(fields, dict) else [fields]
    page.tell({"request": request})
    [verdict] = page.verdicts[verdicts:]
    assert verdict.get("reason") != "internal_error", (request, verdict)
    assert verdict["ok"] or page.texts == before, (request, verdict)
    json.dumps([verdict, page.texts], ensure_ascii=False, allow_nan=False).encode()
    return verdict


@contextmanager
def quiet_page(kind):
    """With no threads, nothing changes the view until a tick."""
    with patch.dict(os.environ, VOLLSCHAF_THREADS="0"):
        board = BOARDS[kind]()
        try:
            yield Page(board)
        finally:
            board.close()


def send_requests(kind, requests):
    with quiet_page(kind) as page:
        for fields in requests:
            send(page, fields)


def request_types():
    return sorted({name[3:] for mode in all_modes() for name in dir(mode) if name.startswith("on_")})


FIELDS = ["move", "cell", "origin", "target", "colour", "label", "value", "name", "node", "by", "on", "to", "what"]
FIELDS += ["text", "data", "field", "first", "number", "seats", "seat", "language", "revision", "id"]
VALUES = [None, True, False, 0, 1, -1, 2, 10**30, 1.5, [], {}, "", "0", "3", "0,0", "4,0", "1,1", "1000,1000", "9999,0"]
VALUES += ["0,0>4,0:1", "@0,0", "0,0+0,1+1,0+1,1", "green", "play", "review", "editor", "game", "page", "all", "report"]
VALUES += ["territory", "position", "de", "human", "\ud800", "x" * 200, SMALL.notation()]
