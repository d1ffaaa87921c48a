"""The game is the line that was played, wherever someone has stopped looking."""

import re
from pathlib import Path

import pytest
from support.games import SMALL, random_game
from support.learning import settle
from support.page import Page, blocks_in, eventually, tour_in
from support.puzzles import TRAP

import vollschaf as vs
from vollschaf._records import tree_of

SAMPLE = Path(__file__).parents[1] / "compatibility/format-3.sheep"


def played(game):
    return [node.move for node in tree_of(game).in_play.path()[1:]]


def new_move(game):
    return str(next(move for move in game.position.legal_moves() if move not in game.variations))


def look_into_a_variation(page):
    page.board.ply = 0
    page.do("move", move=new_move(page.board.game))


def test_a_game_of_format_3_opens_whole():
    game = vs.Game.load(SAMPLE)
    assert [str(move) for move in played(game)] == ["0,0>4,0:3", "4,2>4,1:1"]
    assert ([str(move) for move in game.moves], game.notation()) == (["0,0>0,2:2"], SAMPLE.read_text())
    with pytest.raises(vs.NotationError, match="Only one move can be marked 'played'"):
        vs.Game.parse(SAMPLE.read_text().replace("here", "played"))


@pytest.mark.parametrize("way", ["autosave", "load"])
def test_the_computer_does_not_play_on_in_a_variation_after_a_restart(tmp_path, way):
    def call():
        return vs.play("human", "easy", game=random_game(SMALL, 1, 2), autosave=tmp_path / "a.sheep")

    page = Page(call())
    moves = page.board.game.moves
    page.press("Review")
    look_into_a_variation(page)
    page.board.close()
    page = Page(call() if way == "autosave" else vs.play(game=vs.Game.load(tmp_path / "a.sheep")))
    assert (page.view["busy"], page.board.ply, played(page.board.game)) == (False, 1, moves)
    page.press("To the latest move")
    assert page.board.game.moves == moves


@pytest.mark.parametrize("button", ["To the start", "To the end", "Leave the variation", "Play"])
def test_there_are_ways_back_from_a_variation(button):
    page = Page(vs.review(game := random_game(SMALL, 1, 4)))
    moves = game.moves
    look_into_a_variation(page)
    page.press(button)
    assert (game.line, game.ply) == (moves, 4 if button in ("To the end", "Play") else 0)


def test_the_exported_page_and_picture_show_the_played_line(tmp_path):
    game = random_game(SMALL, 1, 100)

    def exports():
        game.save(tmp_path / "a.svg")
        __, views = tour_in(page := game.html())
        end = views[views[0]["actions"][-1]["request"]["node"]]
        return re.search("<noscript>.*</noscript>", page)[0], end["scene"]

    before, picture = exports(), (tmp_path / "a.svg").read_text()
    game.go_to(0)
    game.play(new_move(game))
    assert (exports(), (tmp_path / "a.svg").read_text()) == (before, picture)
    game.promote()
    assert exports() != before


def test_trying_the_solution_does_not_change_the_saved_puzzle(tmp_path):
    page = Page(vs.edit(vs.Position.parse(TRAP), autosave=tmp_path / "a.sheep"))
    page.press("Review")
    page.do("move", move=new_move(page.board.game))
    assert vs.play_puzzle(tmp_path / "a.sheep").position == vs.Position.parse(TRAP)


def test_playing_on_from_here_is_a_new_game_and_keeps_the_old_one():
    page = Page(vs.review(game := random_game(SMALL, 1, 4)))
    page.board.ply = 1
    text, position = game.notation(), game.position
    page.press("Continue against the computer")
    page.do("move", move=str(position.legal_moves()[0]))
    eventually(lambda: page.board.ply >= 2)
    assert (page.board.game.start, game.notation()) == (position, text)
    assert "Earlier work (1)" in page.says()


def test_a_move_names_the_pastures_that_are_marked_on_the_field():
    game = vs.Game(vs.Position.parse("0,0:r6..../0,1:...../0,2:....b6 2 r"))
    game.play("0,0>0,2:2")
    page = Page(vs.review(game))
    [listed] = [block["entries"] for block in blocks_in(page.view) if block["kind"] == "moves"]
    assert listed[0]["label"].split() == ["A1→C1", "×2"]
    across = {shape["text"]: shape["x"] for shape in page.view["scene"]["over"] if "text" in shape}
    assert across["C1"] == next(cell["x"] for cell in page.view["scene"]["cells"] if cell["id"] == "0,2")


def test_values_are_reds_whoever_is_to_move(monkeypatch):
    monkeypatch.setattr("vollschaf._boards.review.mode.ENGINE_SECONDS", 0.05)
    start = vs.Position.named("meadow", rules=vs.Rules((16, 4))).after("@0,0").after("@6,-1")
    for position in (start, start.with_turn(1)):
        page = Page(vs.review(position, engine=True))
        eventually(lambda page=page: re.search(r"≈ \+|Red wins", page.says()))
        assert not re.search("≈ [-−]|Blue wins", page.says())


def arrows(page):
    return [shape["fill"] for shape in page.view["scene"]["over"] if "d" in shape]


def test_a_function_takes_the_engines_place_and_the_solver_marks_its_errors():
    start = vs.Position.parse(TRAP)
    results = {entry.move: entry.result for entry in vs.analyse(start, nodes=10**5).moves}

    def contrary(position):
        return {str(move): 0.25 if results[move] == "win" else 7 for move in position.legal_moves()}

    page = Page(vs.review(start, engine=contrary))
    eventually(lambda: "Solver: " in page.says())
    assert re.search("Scores from contrary, for Red.* · 7 · ✗ proved", page.says())
    red = set(arrows(page))
    page.board.engine = lambda position: {move: int(results[move] == "win") for move in position.legal_moves()}
    eventually(lambda: "the first move wins" in page.says())
    assert ("✗" in page.says(), len(red), red & set(arrows(page))) == (False, 1, set())
    page.press("Edit")
    page.press("Review")
    page.press("Engine")
    eventually(lambda: "Scores from <lambda>" in page.says())


@pytest.mark.parametrize(
    ("function", "says"),
    [
        (lambda position: 1 / 0, "ZeroDivisionError"),
        (lambda position: position.legal_moves()[0], "dictionary from moves to scores"),
        (lambda position: {"9,9>8,8:1": 1}, "9,9>8,8:1"),
        (lambda position: {position.legal_moves()[0]: float("nan")}, "the score nan"),
    ],
)
def test_a_function_that_gives_no_scores_is_told_why(function, says):
    page = Page(vs.review(SMALL, engine=function))
    eventually(lambda: settle(page) or page.view["alerts"])
    assert says in page.says()


def test_the_exported_page_names_moves_by_pastures_that_stand_on_its_field():
    __, views = tour_in(random_game(SMALL, 1, 4).html())
    [moves] = [block for block in views[-1]["panel"] if block["kind"] == "moves"]
    origin, target = re.match(r"([A-Z]\d+)→([A-Z]\d+)", moves["entries"][-1]["label"]).groups()
    assert {origin, target} <= {shape.get("text") for shape in views[-1]["scene"]["over"]}


def test_a_function_may_score_a_sure_win_or_loss_as_infinite():
    start = vs.Position.parse("0,0:...../0,1:..r3../0,2:....b3 2 r")
    moves = [move for move in start.legal_moves() if move.sheep == 1]
    scores = dict(zip(moves, [float("inf"), 1234.6, 0.5, float("-inf")], strict=False))
    page = Page(vs.review(start, engine=lambda position: scores))
    eventually(lambda: "Scores from" in page.says())
    assert re.search(r"· inf.*· 1,?235.*· 0\.5.*· [-−]inf", page.says())


def test_the_solver_praises_no_move_in_a_lost_position():
    lost = vs.Position.parse("0,0:r3../0,2:b6..... 2 r")
    page = Page(vs.review(lost, engine=lambda position: dict.fromkeys(position.legal_moves(), 0)))
    eventually(lambda: "Solver: every move loses." in page.says())
