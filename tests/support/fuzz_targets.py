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
from vollschaf._classroom import Room
from vollschaf._modes.base.context import ViewerContext
from vollschaf._modes.classroom.invitation import PrivateInvitation
from vollschaf._modes.classroom.mode import Teacher
from vollschaf._modes.lesson.mode import Lesson
from vollschaf._modes.pupil.lobby import JoinScreen, WaitingScreen
from vollschaf._modes.pupil.poll import Poll
from vollschaf._modes.start.mode import open_menu
from vollschaf._quizzes.lessons import LESSONS
from vollschaf._records.files import decode
from vollschaf._records.tries import Try
from vollschaf._table.guests import Links
from vollschaf._widgets.board import Board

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


def animated_grid():
    grid = vs.grid(1)
    grid.animate({"colours": {cell: "red"}} for cell in grid.cells)
    return grid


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


def class_at_work():
    room = class_of_five()
    room.links = Links(watching="http://127.0.0.1/door", addresses={"127.0.0.2": "Wi-Fi", "127.0.0.3": "Cable"})
    room.start([(0, 1)], SMALL, rung=1, new_round=True)
    room.seating.set_present(0, True)
    return room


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
    "grid": animated_grid,
    "trace": lambda: vs.trace(lambda cell: [cell + step for step in vs.hexes.DIRECTIONS], vs.Hex(0, 0)),
    "easy puzzles": lambda: vs.play_puzzle(vs.puzzles.pack(difficulty=1)[:2]),
    "quiz": lambda: vs.quiz(["herd", "slide", "tree", "moves"], count=1, seed=1),
    "guests": with_a_guest_who_wishes_to_undo,
    "class": lambda: Board(Teacher(ViewerContext(), class_of_five())),
    "door": lambda: Board(JoinScreen(ViewerContext(), room := class_of_five(), None, room.pupils[0].token)),
    "class code": lambda: Board(JoinScreen(ViewerContext(), class_of_five(), print, "")),
    "class at work": lambda: Board(Teacher(ViewerContext(), class_at_work())),
    "invitation": lambda: Board(PrivateInvitation(ViewerContext(), class_of_five())),
    "start": lambda: Board(open_menu(Path(tempfile.mkdtemp(dir=_PROFILES.name)), None)),
    "looking back": looking_back,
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
    before, verdicts = page.board.get_state(["_view", "_record"]), len(page.verdicts)
    request = page.stamp("") | fields if isinstance(fields, dict) else [fields]
    page.tell({"request": request})
    [verdict] = page.verdicts[verdicts:]
    assert verdict.get("reason") != "internal_error", (request, verdict)
    assert verdict["ok"] or page.board.get_state(["_view", "_record"]) == before, (request, verdict)
    json.dumps([verdict, page.board.get_state()], ensure_ascii=False, allow_nan=False).encode()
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
