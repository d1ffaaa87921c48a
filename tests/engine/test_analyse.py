from unittest.mock import Mock

import pytest
from support.engine import final_grade, play_out, random_game, result_and_lead, scattered, true_grade

import vollschaf as vs
from vollschaf._engine.search import analysis_steps
from vollschaf._engine.search.kernel import lookahead

LAYING = vs.Position.empty(3).after("0,0+0,1+1,0+1,1")


@pytest.mark.parametrize("nodes", [1, 20000])
@pytest.mark.parametrize("position", [LAYING, *(random_game(n, 1)[turn] for n in (2, 3, 4) for turn in (0, 1, 7))])
@pytest.mark.slow
def test_every_move_gets_an_estimate(compiled, position, nodes):
    analysis = vs.analyse(position, nodes=nodes)
    assert sorted((entry.move for entry in analysis.moves), key=str) == sorted(position.legal_moves(), key=str)
    values = [entry.value for entry in analysis.moves if entry.searched]
    assert (len(values) == len(analysis.moves)) == (position is not LAYING)
    assert values == sorted(values, reverse=True)
    assert all(-16 < value < 16 for value in values)
    assert not any(entry.exact or entry.result for entry in analysis.moves)
    assert (analysis.player, analysis.best) == (position.to_move, analysis.moves[0].move)


def test_a_move_that_was_not_looked_at_has_no_value_and_comes_last():
    cells = [(q, r) for q in range(12) for r in range(12)]
    analysis = vs.analyse(vs.Position.from_stacks(cells, {(5, 5): (0, 40), (0, 0): (1, 40)}), nodes=1)
    searched = [entry.searched for entry in analysis.moves]
    assert searched == sorted(searched, reverse=True)
    assert (searched[0], searched[-1], str(analysis.moves[-1].value)) == (True, False, "nan")
    assert analysis._repr_html_().count("not looked at") == searched.count(False)


@pytest.mark.parametrize("options", [{"players": 2}, {"players": 4, "movers": [2]}])
@pytest.mark.slow
def test_exact_values_match_brute_force(either_path, options):
    for seed in range(30):
        position = scattered(seed, free=5, **options)
        for entry in vs.analyse(position, nodes=10**7).moves:
            assert entry.exact
            assert (entry.result, entry.value) == result_and_lead(
                true_grade(position.after(entry.move), position.to_move)
            )


@pytest.mark.slow
def test_what_a_cut_off_analysis_calls_proved_is_true(compiled):
    position, kinds = scattered(7, free=7), set()
    for nodes in range(20, 3000, 20):
        for entry in vs.analyse(position, nodes=nodes).moves:
            result, lead = result_and_lead(true_grade(position.after(entry.move), position.to_move))
            assert entry.result in (None, result)
            assert not entry.exact or entry.value == lead
            kinds.add(entry.exact)
    assert kinds == {False, True}


@pytest.mark.slow
def test_steps_yield_deeper_analyses(compiled):
    position = random_game(2, 1)[3]
    analyses = [step for step in analysis_steps(position, nodes=50000) if step]
    assert [analysis.depth for analysis in analyses] == list(range(1, len(analyses) + 1))
    assert len(analyses) > 2
    assert analyses[-1] == vs.analyse(position, nodes=50000)


def test_tables_say_whose_side_and_what_is_exact():
    position = vs.Position.from_stacks([(q, 0) for q in range(5)], {(0, 0): (0, 1), (4, 0): (1, 3)})
    analysis = vs.analyse(position)
    assert repr(analysis).splitlines()[1:] == ["4,0>1,0:1      +2  exact      win", "4,0>1,0:2      +2  exact      win"]
    assert "for blue" in repr(analysis)
    assert "<td>4,0&gt;1,0:1</td><td>+2</td><td>exact</td><td>win</td>" in analysis._repr_html_()
    assert "<td>estimated</td>" in vs.analyse(random_game(2, 1)[2], nodes=100)._repr_html_()


def test_a_huge_position_costs_no_more_than_its_budget(monkeypatch):
    cells = [(q, r) for q in range(32) for r in range(32)]
    position = vs.Position.from_stacks(cells, {(9, 9): (0, 999), (20, 21): (1, 999)})
    monkeypatch.setattr(lookahead, "evaluate", counted := Mock(wraps=lookahead.evaluate))
    assert len({entry.move for entry in vs.analyse(position, nodes=20).moves}) == 6 * 998
    assert 6 <= counted.call_count <= 28


def test_numpy_numbers_are_limits_like_any_other():
    np, position = pytest.importorskip("numpy"), scattered(7, free=7)
    assert vs.analyse(position, nodes=np.uint8(200), seconds=np.float16(900)) == vs.analyse(position, nodes=200)
    assert vs.solve(position, nodes=np.int16(30000), seconds=np.int8(99)) == vs.solve(position, nodes=30000)


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.slow
def test_the_best_moves_have_lines_that_can_be_played(either_path, players):
    for position in random_game(players, 2)[:12:3]:
        analysis = vs.analyse(position, nodes=6000)
        for entry in analysis.moves:
            assert entry.line[0] == entry.move
            play_out(position, entry.line)
        assert min(2, analysis.depth) <= len(analysis.moves[0].line) <= analysis.depth


def test_the_best_moves_of_a_lost_position_have_lines_as_soon_as_their_results_are_proved():
    lost = vs.Position.parse(
        "0,-3:b2./-4,-2:....b1./-4,-1:b3.b2..b4/-5,0:.b3/0,0:../-5,1:.r4...r3/-5,2:r3..b3r6./-5,3:.. 2 r"
    )
    analyses = (analysis for analysis in analysis_steps(lost, nodes=10**7) if analysis)
    proved = next(analysis for analysis in analyses if analysis.moves[0].result)
    assert {entry.result for entry in proved.moves} == {"loss"}
    assert [play_out(lost, entry.line).phase for entry in proved.moves[:3]] == ["over"] * 3


@pytest.mark.slow
def test_a_proved_line_ends_as_promised_however_early_the_analysis_stops():
    seen = set()
    for position in (scattered(seed, free=9) for seed in range(6)):
        for nodes in (300, 1000, 3000, 10**6):
            for entry in vs.analyse(position, nodes=nodes).moves:
                end = play_out(position, entry.line)
                assert end.phase == "over" or nodes < 10**6
                if entry.result and len(entry.line) > 1:
                    result, lead = result_and_lead(final_grade(end, position.to_move))
                    assert (end.phase, result) == ("over", entry.result)
                    assert lead == entry.value or not entry.exact
                    seen.add(entry.exact)
    assert seen == {False, True}
