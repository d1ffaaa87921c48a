from unittest.mock import MagicMock

import pytest
from support.engine import (
    ENDGAMES,
    check_solution,
    final_grade,
    play_out,
    position_of,
    result_and_lead,
    scattered,
    true_grade,
)

import vollschaf as vs
from vollschaf._engine.search import solving


def check_endgames(most_free):
    rows = [row for row in ENDGAMES if row["free"] <= most_free]
    assert rows
    for row in rows:
        check_solution(row, vs.solve(position_of(row), progress=False))


def test_known_endgames_plain(plain):
    check_endgames(10)


def test_known_endgames_compiled(compiled):
    check_endgames(18)


@pytest.mark.slow
def test_analysis_finds_every_move_that_keeps_the_result(compiled):
    for row in (row for row in ENDGAMES if "best" in row):
        moves = vs.analyse(position_of(row), nodes=10**9).moves
        kept = [[*m.move.origin, *m.move.target, m.move.sheep] for m in moves if m.result == row["result"]]
        assert sorted(kept) == sorted(row["best"])


def check_against_brute_force(position):
    seat, grade = position.to_move, true_grade(position, position.to_move)
    exact, quick = vs.solve(position, margin=True), vs.solve(position)
    assert (exact.result, exact.margin) == result_and_lead(grade), position
    assert final_grade(play_out(position, exact.line), seat) == grade
    assert true_grade(position.after(exact.best), seat) == grade
    assert quick.result == exact.result
    for length in range(1, len(quick.line) + 1):
        assert result_and_lead(true_grade(play_out(position, quick.line[:length]), seat))[0] == exact.result


@pytest.mark.slow
def test_two_players_match_brute_force(either_path):
    for seed in range(100):
        check_against_brute_force(scattered(seed, free=4 + seed % 4))


@pytest.mark.slow
def test_bounds_never_shut_out_the_truth(compiled):
    """On positions too large for minimax: the value of each is the best of its moves' values."""
    for seed in range(40):
        position = scattered(seed, free=8 + seed % 5)
        best, solution = vs.analyse(position, nodes=10**9).moves[0], vs.solve(position, margin=True)
        assert (best.result, best.value) == (solution.result, solution.margin)
        assert result_and_lead(final_grade(play_out(position, solution.line), position.to_move)) == (
            best.result,
            best.value,
        )


@pytest.mark.slow
def test_stacks_taller_than_their_room_match_brute_force(either_path):
    for seed in range(12):
        check_against_brute_force(scattered(seed, free=4, tallest=11))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.slow
def test_a_lone_mover_takes_all_there_is(either_path, players):
    for seed in range(30):
        position = scattered(seed, free=6, players=players, movers=[seed % players])
        check_against_brute_force(position)
        assert vs.solve(position).margin is not None


def test_a_field_too_large_to_compile(compiled):
    cells = [(q, r) for q in range(12) for r in range(10)]
    position = vs.Position.from_stacks([*cells, (20, 0)], {(0, 0): (0, 999), (20, 0): (1, 5)})
    solution = vs.solve(position)
    assert (solution.result, solution.margin, len(solution.line)) == ("win", 119, 119)


@pytest.mark.parametrize("limit", [{"seconds": 0.02}, {"nodes": 200}])
def test_no_guess_when_the_limit_is_reached(either_path, limit):
    with pytest.raises(vs.UnsolvedError, match="Not solved"):
        vs.solve(position_of(ENDGAMES[-1]), margin=True, **limit)


@pytest.mark.parametrize(
    "position", [vs.Position.empty(), vs.Position.random(3, seed=1), scattered(3, free=9, players=3)]
)
def test_positions_outside_its_scope_are_refused(position):
    with pytest.raises(vs.UnsolvedError, match="analyse"):
        vs.solve(position)


@pytest.mark.slow
def test_progress(plain, monkeypatch):
    monkeypatch.setattr(solving, "PROGRESS_SECONDS", 0)
    monkeypatch.setattr(solving, "Progress", bar := MagicMock(**{"return_value.__exit__.return_value": False}))
    position, lines = position_of(ENDGAMES[-1]), []
    for progress in (lines.append, False, True):
        with pytest.raises(vs.UnsolvedError):
            vs.solve(position, nodes=4000, margin=True, progress=progress)
        assert bar.call_args.kwargs["shown"] == (progress is True)
    percent, note = bar.return_value.__enter__.return_value.update.call_args.args
    assert 0 <= percent <= 100
    assert "moves tried for" in note
    assert lines[-1].startswith("Solving: ")


def test_a_finished_game_has_nothing_to_solve():
    with pytest.raises(vs.UnsolvedError, match="game is over"):
        vs.solve(vs.Position.parse("0,0:r1r1b1 2 r"))
