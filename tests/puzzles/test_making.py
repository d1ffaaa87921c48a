import pickle

import pytest
from support.engine import play_out, scattered, true_grade
from support.puzzles import CORRIDOR, TRAP, can_meet, right_moves

import vollschaf as vs
from vollschaf._engine.coach import judge_steps
from vollschaf._engine.search.budget import Budget, finish
from vollschaf.puzzles import PuzzleError, from_position, generate
from vollschaf.puzzles._setting import from_mistake

pytestmark = pytest.mark.filterwarnings("ignore:This is no real puzzle")


def texts(moves):
    return [str(move) for move in moves]


def test_a_duel_worked_out_by_eye():
    puzzle = from_position(TRAP)
    assert (puzzle.kind, puzzle.goal, texts(puzzle.solutions)) == ("duel", "win", ["2,0>1,0:1"])
    assert (puzzle.odds, puzzle.difficulty, puzzle.themes) == (4, 1, ("one_move", "trap"))
    assert puzzle == from_position(vs.Game(vs.Position.parse(TRAP))) == pickle.loads(pickle.dumps(puzzle))
    assert "<svg" in puzzle._repr_svg_()


def test_a_solo_worked_out_by_eye():
    puzzle = from_position(CORRIDOR)
    assert (puzzle.kind, puzzle.goal, texts(puzzle.solutions)) == ("solo", "fill", ["0,0>3,0:1", "0,0>3,0:3"])
    assert from_position(CORRIDOR, goal="win").id != puzzle.id


@pytest.mark.parametrize(
    ("text", "themes"),
    [
        ("0,0:r2..b2 2 r", ("one_move", "trap", "escape")),
        ("3,0:.b2/1,1:r4.b2/0,2:../0,3:. 2 r", ("seal",)),
        ("2,0:.b1/1,1:b1.b1/0,2:.r4/0,3:b1 2 r", ("exact_split",)),
        ("1,0:r3/0,1:b1.b1./0,2:r3.. 2 r", ("right_order",)),
        ("2,0:../2,1:r2r1/1,2:b1.b1/0,3:r2r1b1b3/2,4:. 2 r", ("one_move", "largest_herd")),
        (CORRIDOR, ()),
    ],
)
def test_themes(text, themes):
    assert from_position(text).themes == themes


@pytest.mark.parametrize(("text", "seat"), [("0,0:r4... 2 r", 0), ("0,0:b4... 2 r", 1), ("0,0:k4... 4 r", 2)])
def test_a_solo_may_be_set_with_one_colour(text, seat):
    puzzle = from_position(text)
    assert (puzzle.goal, puzzle.player, puzzle.solutions) == ("fill", seat, from_position(CORRIDOR).solutions)


@pytest.mark.parametrize(
    ("text", "goal", "reason", "says"),
    [
        ("0,0:r2.b3.. 2 r", None, "lost", "red loses"),
        ("0,0:.r2b2. 2 b", None, "only_draw", "no win for blue"),
        ("0,0:r3...b1 2 r", None, "too_few_sheep", "3 free pastures, and red has 2 sheep"),
        ("0,0:r3./5,5:.b1 2 r", None, "cannot_fill", "takes 1 of the 2"),
        (TRAP, "fill", "not_alone", "only one who can move"),
        ("0,0:r2.b2.k2 3 r", None, "too_many_players", "has 3"),
        ("0,0:r1.b1 2 -", None, "game_over", "nobody can move"),
        ("0,0:.... 2 r", "fill", "not_started", "no red or blue stack"),
        ("0,0:r4... 3 r", "win", "not_started", "no blue or black stack"),
        ("0,0:r4...b1 2 r last_move", "fill", "cannot_fill_by_rules", "last move wins"),
        ("0,0:r2./0,2:b2.. 2 r last_move", None, "lost", "red loses"),
        (None, None, "no_position", "put pastures and sheep"),
        ("- 2 r lay", None, "not_started", "tiles are laid"),
    ],
)
def test_a_goal_that_cannot_be_met_is_refused_with_the_cause(text, goal, reason, says):
    with pytest.raises(PuzzleError, match=says) as caught:
        from_position(text, goal=goal)
    assert caught.value.reason == reason


def test_a_position_that_is_too_big_says_what_to_do():
    position = vs.Position.named("meadow")
    while position.phase == "placing":
        position = position.after(position.legal_moves()[-1 if position.stacks else 0])
    with pytest.raises(vs.UnsolvedError, match="fewer than 30 free pastures"):
        from_position(position, seconds=0.05)


@pytest.mark.parametrize(("goal", "players", "movers"), [("win", 2, None), ("fill", 2, {0}), ("fill", 3, {1})])
@pytest.mark.slow
def test_any_position_is_judged_as_the_rules_alone_would(players, movers, goal):
    verdicts = set()
    for seed in range(40):
        position = scattered(seed, free=4, players=players, movers=movers)
        seat = position.to_move
        verdicts.add(can_meet(position, goal, seat))
        if not can_meet(position, goal, seat):
            with pytest.raises(PuzzleError):
                from_position(position, goal=goal)
            continue
        puzzle = from_position(position, goal=goal)
        assert list(puzzle.solutions) == right_moves(position, goal)
        assert true_grade(play_out(position, puzzle.line), seat) == true_grade(position, seat)
    assert verdicts == {True, False}


@pytest.mark.parametrize("rules", ["sheep 4", "sheep 3,5", "sheep 4 last_move"])
def test_placing_and_other_rules_are_judged_as_the_rules_alone_would(rules):
    start, found = vs.Position.parse(f"0,0:..../0,1:... 2 r {rules}"), 0
    for position in (start, *map(start.after, start.legal_moves())):
        if right := right_moves(position, "win"):
            puzzle, found = from_position(position, goal="win"), found + 1
            assert (list(puzzle.solutions), puzzle.themes) == (right, ("placing",))
            assert play_out(position, puzzle.line).outcome().winners == (position.to_move,)
        else:
            with pytest.raises(PuzzleError, match="no win"):
                from_position(position, goal="win")
    assert found


def test_a_position_in_which_all_of_many_moves_win_is_called_no_puzzle():
    with pytest.warns(UserWarning, match="no real puzzle"):
        assert len(from_position("0,0:...../0,1:..r36../0,2:....b3 2 r").solutions) == 210


def test_a_turn_that_passes_on_is_not_kept_quiet():
    with pytest.warns(UserWarning, match="for blue: red has the turn, but can't move"):
        assert from_position("0,0:r2b3.. 2 r").player == 1


@pytest.mark.parametrize("text", [TRAP, CORRIDOR])
def test_just_the_proved_mistakes_come_back_as_puzzles(text):
    puzzle = from_position(text)
    for move in puzzle.position.legal_moves():
        again = from_mistake(finish(judge_steps(puzzle.position, move, Budget())))
        assert again == (None if move in puzzle.solutions else puzzle)


def test_the_last_of_three_players_must_beat_both_the_others():
    assert texts(from_position("0,0:r1r1b1/0,1:.k2./0,2:k1 3 k", goal="win").solutions) == ["1,1>2,1:1", "1,1>0,1:1"]
    with pytest.raises(PuzzleError, match="black loses"):
        from_position("0,0:r1b1b1b1/0,1:.k2. 3 k", goal="win")


@pytest.mark.parametrize("kind", ["duel", "solo"])
@pytest.mark.parametrize("difficulty", [1, 2])
@pytest.mark.slow
def test_generated_puzzles_are_sound_and_of_the_kind_asked_for(kind, difficulty):
    puzzles = generate(4, kind=kind, difficulty=difficulty, seed=5)
    assert len({puzzle.id for puzzle in puzzles}) == 4
    for puzzle in puzzles:
        assert (puzzle.kind, puzzle.difficulty) == (kind, difficulty)
        assert list(puzzle.solutions) == right_moves(puzzle.position, puzzle.goal)
        assert 0 < 3 * len(puzzle.solutions) <= len(puzzle.position.legal_moves())


def test_one_seed_gives_the_same_puzzles_everywhere():
    puzzles = generate(3, difficulty=1, seed=1)
    assert [puzzle.id for puzzle in puzzles] == ["duel-wtg73s", "duel-2d34pm", "solo-vtj75g"]
    assert generate(2, difficulty=1, seed=1) == puzzles[:2] != generate(2, difficulty=1, seed=2)


def test_generating_shows_its_progress_in_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setattr("vollschaf._base.progress._SECONDS_BEFORE_SHOWING", 0)
    generate(1, difficulty=1, seed=1, progress=False)
    assert capsys.readouterr().err == ""
    generate(1, difficulty=1, seed=1)
    assert "Puzzles" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: generate(-1), "count is a whole number"),
        (lambda: generate("duel"), "count is a whole number"),
        (lambda: generate(kind="chess"), "no kind 'chess'"),
        (lambda: generate(difficulty=6), "no difficulty 6"),
        (lambda: generate(seed="x"), "seed is a whole number"),
        (lambda: from_position(TRAP, goal="lose"), "no goal 'lose'"),
        (lambda: from_position(TRAP, seconds=0), "above 0"),
        (lambda: from_position(3), "made from a Position"),
    ],
)
def test_bad_arguments_are_named(call, says):
    with pytest.raises((ValueError, TypeError), match=says):
        call()
