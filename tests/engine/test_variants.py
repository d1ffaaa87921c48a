"""Under every rule, from the placing phase and in gadgets: the search against plain minimax on the readable rules."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.engine import play_out, result_and_lead, true_grade

import vollschaf as vs
from vollschaf._engine.search.budget import Budget, finish
from vollschaf._engine.search.memory import Tables
from vollschaf._engine.search.searcher import Searcher
from vollschaf._rules import Rules
from vollschaf._rules.position import result_for, turn_of

RESULTS = {1: "win", 0: "draw", -1: "loss"}
VICTORIES = st.sampled_from(["pastures", "last_move"])
CELLS = st.sampled_from([(q, r) for q in range(4) for r in range(3)])


def true_result(position, seat):
    return true_grade(position, seat, result_for)


@st.composite
def starts(draw):
    """A small field on which one stack or both have yet to be placed, by either seat first."""
    rules = Rules(sheep=(draw(st.integers(2, 4)), draw(st.integers(2, 4))), victory=draw(VICTORIES))
    cells = draw(st.sets(CELLS, min_size=draw(st.sampled_from([1, 5, 6])), max_size=7))
    position = vs.Position.from_stacks(cells, {}, rules=rules, to_move=draw(st.integers(0, 1)))
    if len(cells) > 1 and draw(st.booleans()):
        return position.after(draw(st.sampled_from(position.legal_moves())))
    return position


@st.composite
def gadgets(draw):
    """Any stacks, so that a side may have none or be blocked."""
    cells = draw(st.lists(CELLS, min_size=7, max_size=10, unique=True))
    stack = st.tuples(st.integers(0, 1), st.integers(1, 4))
    stacks = {cell: draw(stack) for cell in cells[draw(st.integers(4, 6)) :]}
    rules, seat = Rules(victory=draw(VICTORIES)), draw(st.integers(0, 1))
    return vs.Position.from_stacks(cells, stacks, rules=rules, to_move=seat, placed=True)


POSITIONS = (starts() | gadgets()).filter(lambda position: position.to_move is not None)


@settings(max_examples=120)
@given(POSITIONS)
@pytest.mark.slow
def test_solutions_match_minimax(either_path, position):
    seat, solution = position.to_move, vs.solve(position, margin=True)
    assert solution.result == vs.solve(position).result == RESULTS[true_result(position, seat)]
    for length in range(1, len(solution.line) + 1):
        assert true_result(play_out(position, solution.line[:length]), seat) == true_result(position, seat)
    assert play_out(position, solution.line).phase == "over"
    by_pastures = position.rules.victory == "pastures"
    assert solution.margin == (result_and_lead(true_grade(position, seat))[1] if by_pastures else None)


@settings(max_examples=120)
@given(POSITIONS)
@pytest.mark.slow
def test_analysis_and_strong_match_minimax(compiled, position):
    seat = position.to_move
    for entry in vs.analyse(position, nodes=10**7).moves:
        after = position.after(entry.move)
        assert (entry.exact, entry.result) == (True, RESULTS[true_result(after, seat)])
        if position.rules.victory == "pastures":
            assert entry.value == result_and_lead(true_grade(after, seat))[1]
        else:
            assert (entry.value % 1, entry.value > 0) == (0.5, entry.result == "win")
    assert true_result(position.after(vs.bot("strong", nodes=10**7)(position)), seat) == true_result(position, seat)


def test_the_last_move_and_the_box_can_name_other_winners():
    text = "0,0:r2./0,2:b2.. 2 r"
    assert vs.solve(vs.Position.parse(text)).result == "win"
    position = vs.Position.parse(text, rules=Rules(victory="last_move"))
    assert [vs.solve(position.with_turn(seat)).result for seat in (0, 1)] == ["loss", "loss"]
    assert repr(vs.analyse(position)).splitlines()[0].startswith("Final lead in moves for red")
    with Tables(position, 100) as tables:
        assert finish(Searcher(position, tables, Budget()).look_ahead(4)) < 0


def test_a_side_that_is_stuck_has_lost_where_the_last_move_wins():
    position = vs.Position.parse("0,0:r3.. 2 r", rules=Rules(victory="last_move"), placed=True)
    assert vs.solve(position).result == "win"
    solution = vs.solve(stuck := position.with_turn(1))
    assert (solution.player, solution.result, solution.line) == (turn_of(stuck), "loss", ())
    assert repr(solution) == "<Solution: loss for blue, who has no move>"
    with pytest.raises(vs.IllegalMoveError):
        _ = solution.best


@pytest.mark.parametrize("rules", [Rules(sheep=(3, 40), tiles=1), Rules(sheep=5, tiles=2, victory="last_move")])
def test_strong_plays_a_whole_game_from_the_first_tile(compiled, rules):
    position, bot, phases = vs.Position.empty(rules=rules), vs.bot("strong", nodes=5000, seed=1), []
    while position.to_move is not None:
        phases.append(position.phase)
        position = position.after(bot(position))
    assert (phases.count("laying"), phases.count("placing")) == (2 * rules.tiles, 2)
