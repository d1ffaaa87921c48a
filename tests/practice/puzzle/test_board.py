import pytest
from support.engine import play_out, true_grade
from support.page import Page, eventually
from support.puzzles import CORRIDOR, TRAP, right_moves, wrong_moves

import vollschaf as vs
from vollschaf._practice.puzzle import attempt as puzzle_attempt
from vollschaf._practice.puzzle import mode as puzzle_mode
from vollschaf._practice.puzzle.mode import Puzzles
from vollschaf._practice.puzzle.widget import PuzzleBoard

PACK = vs.puzzles.pack()
LONG_DUEL = vs.puzzles.pack(kind="duel", difficulty=3)[0]


def opened(*args, **options):
    board = vs.play_puzzle(*args, **options)
    return board, Page(board)


def status(page):
    return page.view["status"]["en"]


def move(page, move):
    """Waits until the board has done all that it does by itself."""
    page.do("move", move=str(move))
    eventually(lambda: page.view["choices"]["kind"] == "split" or page.board.position.phase == "over")
    eventually(lambda: not page.view["busy"])


def test_a_list_can_be_solved_by_its_hints():
    board, page = opened([puzzle for puzzle in PACK[:120] if puzzle.difficulty in (1, 4)][::4])
    seen = []
    board.observe(lambda change: seen.append(change.new[-1]), "solved")
    for puzzle in board.puzzles:
        assert board.puzzle == puzzle
        while puzzle.id not in board.solved:
            for _ in range(3):
                page.do("hint")
            hinted = puzzle.line[board.ply]
            assert f"Send {hinted.sheep} sheep" in page.view["prompt"]["en"]
            move(page, hinted)
        finish = status(page)
        page.do("next", after=page.board.puzzles.index(page.board.puzzle))
    assert seen == [puzzle.id for puzzle in board.puzzles]
    assert finish == "Solved, all 12 of them!"


@pytest.mark.slow
def test_every_first_move_gets_the_verdict_of_the_rules():
    for puzzle in PACK[:48:3]:
        board, page = opened(puzzle)
        for tried in puzzle.position.legal_moves():
            page.do("restart")
            move(page, tried)
            assert (status(page) != "That's not it") == (tried in right_moves(puzzle.position, puzzle.goal))
        assert board.results[puzzle.id].mistakes == len(wrong_moves(puzzle))


@pytest.mark.slow
def test_off_the_stored_line_the_defence_is_still_the_best():
    left_the_line = 0
    for puzzle in (one for one in PACK[:120] if one.kind == "duel" and one.difficulty in (2, 3)):
        board, page = opened(puzzle)
        while not board.solved:
            chosen = right_moves(board.position, "win")[-1]
            left_the_line += chosen not in puzzle.line
            after = board.position.after(chosen)
            move(page, chosen)
            assert true_grade(board.position, 0) == true_grade(after, 0)
        assert board.results[puzzle.id] == (True, 0, 0, False)
        assert status(page) == "Solved at the first try!"
    assert left_the_line > 5


def test_a_wrong_move_is_refuted_and_can_be_taken_back():
    board, page = opened(TRAP)
    move(page, "2,0>4,0:1")
    assert page.view["prompt"] == {
        "en": "Another move would shut in 2 of Blue's sheep. The game ends in a draw.",
        "de": "Ein anderer Zug würde 2 Schafe von Blau einschließen. Das Spiel endet unentschieden.",
    }
    assert board.position.outcome().reason == "tie"
    page.do("walk", by=-1)
    assert board.ply == 2
    assert page.ask("move", move="2,0>3,0:1")["reason"] == "not_your_turn"
    assert not page.ask("review")["ok"]
    page.do("retry")
    assert (board.position, board.solved) == (board.puzzle.position, ())
    move(page, "2,0>1,0:1")
    assert (status(page), board.results) == ("Solved!", {board.puzzle.id: (True, 1, 0, False)})
    assert "Trap a stack" in page.says()


def test_a_retry_keeps_the_right_moves_before_the_slip():
    board, page = opened(LONG_DUEL)
    move(page, LONG_DUEL.line[0])
    while not (slips := set(board.position.legal_moves()) - set(right_moves(board.position, "win"))):
        move(page, LONG_DUEL.line[board.ply])
    before = board.position
    move(page, min(slips, key=str))
    page.do("retry")
    assert board.position == before != LONG_DUEL.position


def test_a_failed_solo_shows_the_pasture_that_stays_empty():
    _, page = opened(CORRIDOR)
    move(page, "0,0>3,0:2")
    assert "one pasture stays empty" in page.says()
    [empty] = [cell for cell in page.view["scene"]["cells"] if "note" in cell]
    assert (empty["note"]["de"], "stack" in empty) == ("bleibt leer", False)


def test_hints_give_away_one_thing_at_a_time():
    board, page = opened(TRAP)
    assert "Trap a stack" not in page.says()
    told, board.coordinates = [], True
    for _ in range(4):
        page.do("hint")
        told.append(page.view["prompt"]["en"])
    assert [("2,0" in text, "1,0" in text, "1 sheep" in text) for text in told[:3]] == [
        (True, False, False),
        (True, True, False),
        (True, True, True),
    ]
    assert board.results[board.puzzle.id].hints == 3


def test_watching_the_solution_does_not_solve_the_puzzle():
    board, page = opened(LONG_DUEL)
    page.do("solution")
    eventually(lambda: board.position == play_out(LONG_DUEL.position, LONG_DUEL.line))
    assert (board.solved, board.results[LONG_DUEL.id].saw_solution) == ((), True)
    page.do("retry")
    assert board.position == LONG_DUEL.position


def test_the_review_has_the_wrong_tries_and_leads_back():
    board, page = opened([TRAP, CORRIDOR], language="de")
    move(page, "2,0>4,0:1")
    page.do("retry")
    move(page, "2,0>1,0:1")
    page.do("review")
    assert (page.view["mode"], board.language, board.solved) == ("review", "de", (board.puzzles[0].id,))
    assert [str(tried) for tried in board.game.variations] == ["2,0>1,0:1", "2,0>4,0:1"]
    assert not page.ask("switch", to="editor")["ok"]
    page.do("switch", to="puzzle")
    page.do("next", after=page.board.puzzles.index(page.board.puzzle))
    assert (board.puzzle.goal, len(board.solved)) == ("fill", 1)


def test_python_chooses_the_puzzle_and_restores_what_was_solved():
    board, page = opened()
    assert list(board.puzzles) == PACK
    board.solved = [PACK[0].id, PACK[1], PACK[3].id]
    assert (board.puzzle, f"3 of {len(PACK)} solved" in page.says()) == (PACK[2], True)
    page.do("next", after=page.board.puzzles.index(page.board.puzzle))
    assert board.puzzle == PACK[4]
    board.puzzle = PACK[50].id
    assert board.position == PACK[50].position
    for name, value in [("puzzle", "duel-1"), ("solved", [PACK[9].id, "duel-1"]), ("solved", PACK[9].id)]:
        with pytest.raises((ValueError, TypeError)):
            setattr(board, name, value)
    assert (board.puzzle, len(board.solved)) == (PACK[50], 3)


def test_without_threads_the_page_asks_for_the_reply(monkeypatch):
    monkeypatch.setenv("VOLLSCHAF_THREADS", "0")
    board, page = opened(TRAP)
    page.do("move", move="2,0>4,0:1")
    assert (page.view["busy"], page.view["tick"], board.ply) == (True, True, 1)
    eventually(lambda: page.tell({"tick": 1}) or not page.view["tick"])
    assert (status(page), board.position.phase) == ("That's not it", "over")


def test_a_check_that_fails_takes_the_move_back(monkeypatch):
    def fail(position, margin):
        raise MemoryError

    monkeypatch.setattr(puzzle_attempt, "solve_steps", fail)
    board, page = opened(TRAP)
    move(page, "2,0>4,0:1")
    assert (board.ply, board.results, "MemoryError" in page.says()) == (0, {}, True)


def test_leaving_a_puzzle_drops_the_answer_that_was_due(monkeypatch):
    monkeypatch.setattr(puzzle_mode, "ANSWER_PACE", 30)
    board, page = opened([LONG_DUEL, TRAP])
    page.do("move", move=str(LONG_DUEL.line[0]))
    assert page.ask("hint")["reason"] == "not_your_turn"
    page.do("choose", value="1")
    assert (board._viewer.runner._run, board.ply) == (None, 0)


@pytest.mark.parametrize(
    ("type", "fields"),
    [
        ("move", {"move": "2,0>3,0:1"}),
        ("move", {"move": 7}),
        ("probe", {"cell": "0,0"}),
        ("choose", {"value": 1}),
        ("walk", {"by": 1}),
        ("visit", {"node": 1}),
        ("review", {}),
    ],
)
def test_a_bad_request_changes_nothing_and_is_no_mistake(type, fields):
    board, page = opened(TRAP)
    before = page.view
    assert page.ask(type, **fields)["reason"] != "internal_error"
    assert (page.view, board.results) == (before, {})


def test_what_a_board_can_be_given():
    position = vs.Position.parse(TRAP)
    given = [PACK[0], PACK[1].id, position, str(position), vs.Game(position), CORRIDOR]
    assert [puzzle.kind for puzzle in vs.play_puzzle(iter(given)).puzzles] == ["duel", "solo", "duel", "solo"]
    assert vs.play_puzzle(CORRIDOR, goal="win").puzzle.goal == "win"
    with pytest.raises(vs.puzzles.PuzzleError, match="puzzle 2 of the list"):
        vs.play_puzzle([TRAP, "0,0:r2.b3.. 2 r"])
    for subject, says in [([], "empty"), ("duel-1", "no puzzle"), (3, "Expected a Puzzle"), ([TRAP] * 1001, "1000")]:
        with pytest.raises((ValueError, TypeError), match=says):
            vs.play_puzzle(subject)
    with pytest.raises(ValueError, match="goal of duel"):
        vs.play_puzzle(PACK[0], goal="fill")


def test_tries_are_told_and_restore_what_is_solved():
    chosen, tries = vs.puzzles.pack(theme="one_move")[:2], []
    page, first = Page(PuzzleBoard(Puzzles(chosen, on_try=tries.append))), chosen[0]
    wrong = next(move for move in first.position.legal_moves() if move not in first.solutions)
    page.do("move", move=str(wrong))
    eventually(lambda: tries)
    page.do("retry")
    page.do("move", move=str(first.line[0]))
    assert tries == [
        (0, (wrong.target,), str(wrong), False, False),
        (0, (first.line[0].target,), str(first.line[0]), True, True),
    ]
    again = PuzzleBoard(Puzzles(chosen, tries=tries))
    assert again.puzzle == chosen[1]
    assert again.results == {first.id: (True, 1, 0, False)}
