import json
import re
from random import Random

import pytest
from support.games import SMALL, random_game
from support.learning import BETTER, BLUNDER, labels, play_out, settle, spoilt_game
from support.page import Page, _wordings
from support.puzzles import TRAP
from support.wandering import offered_requests

import vollschaf as vs
from vollschaf._engine.coach import judge_steps, retry_steps
from vollschaf._engine.search.budget import Budget, finish

START = vs.Position.parse(TRAP)


def arrows(page):
    return [shape["fill"] for shape in page.view["scene"]["over"] if "d" in shape and shape.get("opacity")]


def test_a_hint_says_why():
    page = Page(vs.play(game=START))
    page.do("hint")
    settle(page)
    assert page.view["prompt"]["en"] == "Try the purple move. This move shuts in 2 of Blue's sheep."
    assert "2,0 → 1,0" in page.view["announcement"]["en"]


def test_the_coach_warns_of_a_blunder_and_of_nothing_else():
    page = Page(vs.play(game=START, coach=True))
    for answer, ply in (("Think again", 0), ("Play it anyway", 1)):
        page.do("move", move=BLUNDER)
        settle(page)
        assert (page.view["status"]["en"], page.board.ply) == ("Careful!", 0)
        page.press(answer)
        assert page.board.ply == ply
    page.do("undo")
    page.do("move", move=BETTER)
    settle(page)
    assert str(page.board.last_move) == BETTER


@pytest.mark.parametrize(
    ("aid", "request_"),
    [("hints", {"type": "hint"}), ("undo", {"type": "undo"}), ("coach", {"type": "coach", "on": True})],
)
def test_each_aid_can_be_switched_off_and_on(aid, request_):
    page = Page(vs.play(game=random_game(SMALL, 1, 2), **{aid: False}))
    assert request_["type"].title() not in labels(page.view)
    assert not page.ask(**request_)["ok"]
    setattr(page.board, aid, True)
    assert request_["type"].title() in labels(page.view)
    page.do(**request_)


def test_the_boards_report_is_saved_and_shown_again_without_a_search(tmp_path):
    game, file = vs.Game(START), tmp_path / "game.sheep"
    for move in spoilt_game().line:
        game.play(move)
    page = Page(vs.review(game, autosave=file))
    page.do("whose", value=0)
    page.do("report")
    settle(page)
    assert file.read_text().startswith("Voll Schaf game, format 2")
    again = Page(vs.review(vs.Game.load(file)))
    assert not again.view["tick"]
    for says in ("the main line, 3 moves. Only the moves of Red.", "Turning point: move 1.", "gives away a sure win"):
        assert says in page.says()
        assert says in again.says()
    again.press("Discard the report")
    again.do("walk", by=-1)
    assert "Make a report" in labels(again.view)


def test_a_report_says_which_line_it_is_about():
    page = Page(vs.review(spoilt_game()))
    page.board.ply = 0
    page.do("move", move=BETTER)
    assert "on the main line" in page.says()
    page.press("Report on this line")
    settle(page)
    assert "the variation from move 1 to move 1" in page.says()
    assert "no mistakes" in page.says()


def test_trying_again_shows_the_answer_only_at_the_end_and_where_it_can_be_played():
    game = spoilt_game()
    line, page = game.line, Page(vs.review(game))
    page.press("Turning point")
    assert (page.board.ply, arrows(page), "would shut in" in page.view["prompt"]["en"]) == (1, [], True)
    page.press("Try again")
    [red] = arrows(page)
    for move, status in ((BLUNDER, "Not yet"), ("2,0>4,0:2", "Not yet"), (BETTER, "Yes")):
        assert arrows(page) == [red]
        page.do("move", move=move)
        settle(page)
        assert (page.board.position, status in page.view["status"]["en"]) == (START, True)
    assert "shuts in" in page.view["prompt"]["en"]
    page.press("Finished")
    assert (game.line, len(game.variations)) == (line, 1)
    page.press("Try again")
    page.press("Show the answer")
    assert (page.board.position, "2,0 → 1,0 ×1" in page.view["announcement"]["en"]) == (START, True)


def test_a_start_that_is_tried_again_is_crossed_out():
    game = vs.Game(vs.Position.from_stacks([(q, 0) for q in range(7)], {}, rules=vs.Rules(sheep=6)))
    game.play("@0,0")
    vs.report(game, nodes=20_000)
    page = Page(vs.review(game))
    page.press("Try again")
    page.press("Find a better move")
    assert [shape["text"] for shape in page.view["scene"]["over"] if "text" in shape] == ["✗"]


def test_the_harm_is_played_out_any_move_that_is_good_enough_is_accepted_and_the_child_is_praised():
    game = vs.Game(vs.Position.parse("0,0:.r6..../0,2:b1b1b1b1b1b1b1 2 r"))
    game.play("1,0>0,0:5")
    vs.report(game)
    page = Page(vs.review(game))
    for move in ("1,0>0,0:1", "1,0>5,0:4"):
        page.press("Try again")
        assert not page.ask("move", move=move)["ok"]
        settle(page)
        assert [cell["stack"] for cell in page.view["scene"]["cells"] if cell.get("shut_in")] == [[0, 5]]
        page.press("Find a better move")
        page.do("move", move=move)
        settle(page)
        assert (page.view["status"]["en"], len(arrows(page))) == ("Yes, no move is better!", 1)
        page.press("Finished")
        assert "Well done, you found a better move!" in page.says()


def test_the_reply_that_shuts_the_sheep_in_is_played_out():
    game = vs.Game(vs.Position.parse("0,0:r6..../2,1:./1,2:b2 2 r"))
    game.play("0,0>4,0:5")
    vs.report(game)
    page = Page(vs.review(game))
    page.press("Try again")
    settle(page)
    assert (page.view["slide"], game.ply) == (["1,2", "3,0"], 1)
    assert page.view["prompt"]["en"] == "This move lets Blue shut in a stack of 5 sheep."


def test_looking_back_on_a_game_against_a_rung_reports_on_ones_own_moves():
    page = Page(vs.play("human", 1, game=START))
    assert "Lambkin" in page.says()
    page.do("move", move=BLUNDER)
    play_out(page, lambda position: position.legal_moves()[0])
    assert "Again" in labels(page.view)
    page.press("Look back")
    settle(page)
    page.press("Show the whole report")
    assert "Only the moves of Red" in page.says()


def test_a_puzzle_on_placing_is_hinted_refuted_and_solved():
    puzzle = vs.puzzles.pack(theme="placing")[0]
    page = Page(vs.play_puzzle(puzzle))
    assert "Find the start" in page.says()
    assert puzzle.id not in page.says()
    page.do("move", move=str(next(move for move in puzzle.position.legal_moves() if move not in puzzle.solutions)))
    settle(page)
    page.do("retry")
    page.do("hint")
    assert "Put your stack in the orange ring" in page.says()
    while not page.board.solved:
        page.do("move", move=str(puzzle.line[page.board.ply]))
        settle(page)
    assert "Where to start" in page.says()


@pytest.mark.parametrize("rules", [vs.Rules(3, 1, "last_move"), vs.Rules((5, 3), 1)], ids=repr)
def test_coach_rungs_and_report_follow_other_rules(rules):
    page = Page(vs.play("human", 8, game=vs.Position.random(seed=2, rules=rules), seed=1))
    page.do("hint")
    settle(page)
    assert "purple" in page.says()
    play_out(page, lambda position: vs.analyse(position, nodes=10**5).moves[-1].move)
    page.press("Look back")
    settle(page)
    page.do("full_report")
    assert ("makes the score" in page.says()) == (rules.victory == "pastures")
    assert page.view["alerts"] == []


_FOR_MACHINES_AND_SCREEN_READERS = {
    "hand",
    "scene",
    "choices",
    "slide",
    "ending",
    "face",
    "select",
    "announcement",
    "request",
    "move",
    "svg",
}


def _shown(data):
    if isinstance(data, dict):
        return {key: _shown(value) for key, value in data.items() if key not in _FOR_MACHINES_AND_SCREEN_READERS}
    return list(map(_shown, data)) if isinstance(data, list) else data


@pytest.mark.parametrize(
    "board",
    [
        lambda: vs.play(game=vs.Position.empty(2, rules=vs.Rules(4, 1)), coach=True),
        lambda: vs.review(spoilt_game(), engine=True),
        lambda: vs.play_puzzle([TRAP, vs.puzzles.pack(theme="placing")[0]]),
        vs.learn,
    ],
    ids=["play", "review", "puzzles", "learn"],
)
@pytest.mark.slow
def test_no_coordinates_are_shown_unless_they_are_on(board):
    page, rng = Page(board()), Random(1)
    elsewhere = {"coordinates", "switch", "share", "open", "mark", "wipe", "delete", "first_game"}
    for _ in range(120):
        offers = [one for one in offered_requests(page.view, rng) if one["type"] not in elsewhere]
        central = [one for one in offers if one["type"] in ("move", "hint", "try_again", "insist", "answer")]
        verdict = page.ask(**rng.choice(central if central and rng.random() < 0.5 else offers))
        page.tell({"tick": True})
        for language in ("en", "de"):
            said = " ".join(_wordings(_shown([page.view, verdict]), language))
            assert not re.search(r"\d,-?\d", re.sub(r"[≈:] [-+]\d+,\d", "", said)), said  # Values have a comma too.


def test_with_coordinates_lists_and_hints_name_the_cells():
    page = Page(vs.play_puzzle(TRAP))
    page.do("coordinates", on=True)
    page.do("hint")
    assert "(2,0)" in page.view["prompt"]["en"]
    page.do("move", move=BETTER)
    assert "2,0 → 1,0 ×1" in page.says()


@pytest.mark.slow
def test_try_again_grades_every_move_by_how_it_compares_with_the_one_that_was_played():
    start = vs.Position.parse("0,-2:../-1,-1:..../-2,0:....../-3,1:../1,1:.. 2 r sheep 8 tiles 2")
    for position, played in ((start, "@2,1"), (START, BLUNDER)):
        moves = position.legal_moves()
        found = {str(move): finish(judge_steps(position, move, Budget())) for move in moves}
        worth = {
            move: ({"loss": 0, "draw": 1, "win": 2}[one.played.result], one.played.value) for move, one in found.items()
        }
        for move in moves:
            tried, top = worth[str(move)], max(worth.values())
            expected = "better" if tried > worth[played] else "no_better"
            if tried[0] == top[0] > worth[played][0]:
                expected = "saves"
            assert finish(retry_steps(found[played], move)).grade == ("best" if tried == top else expected), move
    assert (
        finish(retry_steps(finish(judge_steps(start, vs.PlaceStack((2, 1)), Budget())), vs.PlaceStack((0, 0)))).grade
        == "better"
    )


def test_a_child_who_looks_back_sees_no_numbers_and_the_game_stays_finished(tmp_path):
    page = Page(vs.play("human", 1, game=START, autosave=tmp_path / "a.sheep"))
    page.do("move", move=BLUNDER)
    play_out(page, lambda position: position.legal_moves()[0])
    page.press("Look back")
    settle(page)
    shown = json.dumps([page.view[part] for part in ("status", "prompt", "actions", "panel")])
    assert not re.search(r"proved|sure win|best play|\d\.\d|\?\?", shown)
    page.press("Try again")
    assert (page.board.position, vs.Game.load(tmp_path / "a.sheep").position.phase) == (START, "over")
    page.do("switch", to="play")
    assert page.board.position.phase == "over"


def test_the_coach_stays_on_after_a_restart_unless_the_call_says_otherwise(tmp_path):
    page = Page(vs.play(game=START, autosave=tmp_path / "a.sheep"))
    page.do("coach", on=True)
    page.board.close()
    assert vs.play(game=START, autosave=tmp_path / "a.sheep").coach is True
    assert vs.play(game=START, autosave=tmp_path / "a.sheep", coach=False).coach is False
