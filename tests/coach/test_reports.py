import json

import pytest
from support.games import random_game

import vollschaf as vs
from vollschaf._coach import Finding, LineReport, hint_steps, judge_steps, retry_steps, warning_steps
from vollschaf._coach.explaining import explain, report
from vollschaf._records import tree_of
from vollschaf._rules import Rules
from vollschaf._search.budget import Budget, finish

LOST_ANYWAY = vs.Position.parse("0,0:.r6..../0,2:b1b1b1b1b1b1b1 2 r")
BLUNDER = vs.Split((1, 0), (0, 0), 5)


def short_game(players=2):
    return random_game(vs.Position.empty(players, rules=Rules(7, 2)), 4)


def blundered():
    game = vs.Game(LOST_ANYWAY)
    game.play(BLUNDER)
    return game


def test_a_blunder_counts_even_if_the_result_is_proved():
    (mistake,) = (found := report(blundered())).mistakes
    assert (mistake.ply, mistake.move, mistake.cost, mistake.mark, mistake.reason) == (0, BLUNDER, 4, "??", "shut_in")
    assert found.turning_point is mistake
    assert found.text == (
        "Report on the main line, 1 move. Turning point: move 1.\nMove 1, Red ?? This move leaves 5 sheep shut in, "
        "with no way out. With best play, it makes the score 4 pastures worse."
    )
    assert "5 Schafe eingeschlossen" in explain(LOST_ANYWAY, str(BLUNDER), language="de").text


def test_a_blunder_counts_however_little_of_the_proof_is_done():
    for nodes in range(1, 60):
        assert finish(judge_steps(LOST_ANYWAY, BLUNDER, Budget(nodes=nodes))).mark


@pytest.mark.parametrize("players", [2, 3])
def test_with_nodes_a_report_repeats_and_can_be_limited_to_one_player(players):
    game = short_game(players)
    whole = report(game, nodes=300)
    assert whole == report(game, nodes=300)
    assert {mistake.player for mistake in whole.mistakes} > {1}
    assert all(game.moves[mistake.ply] == mistake.move for mistake in whole.mistakes)
    blue = report(short_game(players), nodes=300, player=1)
    assert blue.mistakes == tuple(mistake for mistake in whole.mistakes if mistake.player == 1)
    assert "Only the moves of Blue" in blue.text


def test_the_game_keeps_its_report(monkeypatch):
    game = short_game()
    first = report(game, nodes=300)
    for node in tree_of(game).line():
        node.finding = json.loads(json.dumps(node.finding))
    monkeypatch.setattr("vollschaf._coach.reports.judge_steps", None)
    assert report(game) == first


@pytest.mark.parametrize(
    "damage", [{"better": "9,9>8,8:1"}, {"better": 3}, {"best": [1]}, {"played": ["x", True, None]}, {"best": None}]
)
def test_a_damaged_finding_is_judged_again(damage):
    game = blundered()
    first = report(game)
    tree_of(game).cursor.finding |= damage
    assert not LineReport(tree_of(game)).finished
    assert report(game) == first


def test_a_report_says_which_line_it_is_about_and_keeps_names_as_text():
    game = blundered()
    game.undo()
    game.play("1,0>0,0:4")
    tree_of(game).promote(tree_of(game).root.children[BLUNDER])
    game.names = ("<b>Ann", "")
    found = report(game)
    assert (found.line, "variation from move 1" in found.text) == (game.moves, True)
    assert "&lt;b&gt;Ann" in found._repr_html_()


def test_the_turning_point_is_the_mistake_that_changed_the_result():
    turned = 0
    for seed in range(12):
        game = random_game(vs.Position.parse("0,0:r4.../0,1:...b4 2 r"), seed)
        found = report(game, nodes=10**6)
        if changing := [m for m in found.mistakes if "gives away" in m.text]:
            turned += 1
            assert found.turning_point is changing[-1]
    assert turned


def test_on_a_vast_field_the_limit_holds_and_the_coach_says_that_it_could_not_judge():
    cells = [(q, r) for q in range(32) for r in range(32)]
    position = vs.Position.from_stacks(cells, {cell: (n % 2, 9) for n, cell in enumerate(cells[::70])})
    assert explain(position, position.legal_moves()[0], nodes=1).reason == "not_judged"


def test_advice_during_a_game():
    hint = finish(hint_steps(LOST_ANYWAY))
    assert explain(LOST_ANYWAY, hint.move).better is None
    assert finish(warning_steps(LOST_ANYWAY, hint.move)) is None
    assert finish(warning_steps(LOST_ANYWAY, BLUNDER)).code == "shut_in"
    assert finish(hint_steps(vs.Position.empty(), nodes=50)).reason.code == "tile"
    mistake = finish(judge_steps(LOST_ANYWAY, BLUNDER, Budget()))
    assert Finding.from_data(LOST_ANYWAY, BLUNDER, mistake.data()) == mistake
    accepted = {move for move in LOST_ANYWAY.legal_moves() if finish(retry_steps(mistake, move)).is_good}
    values = vs.analyse(LOST_ANYWAY).moves
    assert accepted == {value.move for value in values if value.value == values[0].value}


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: explain(LOST_ANYWAY, "1,0>3,0:1"), "stop halfway"),
        (lambda: explain(LOST_ANYWAY, BLUNDER, language="xx"), "no language"),
        (lambda: explain(LOST_ANYWAY, BLUNDER, nodes=0), "nodes"),
        (lambda: report(LOST_ANYWAY), "on a Game"),
        (lambda: report(blundered(), player=2), "no seat 2"),
    ],
)
def test_bad_arguments_are_named(call, says):
    with pytest.raises((TypeError, ValueError), match=says):
        call()
