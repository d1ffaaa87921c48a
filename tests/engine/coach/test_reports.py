import json
from itertools import count

import pytest
from support.engine import ENDGAMES, position_of
from support.games import random_game

import vollschaf as vs
from vollschaf._engine.coach import Finding, LineReport, hint_steps, judge_steps, retry_steps, warning_steps
from vollschaf._engine.coach.advice import can_be_retried
from vollschaf._engine.coach.explaining import explain, report
from vollschaf._engine.coach.findings import verdict_steps
from vollschaf._engine.search.budget import Budget, finish
from vollschaf._records import tree_of
from vollschaf._rules import Rules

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
    assert found.turning_point is None  # The game was lost before.
    assert found.text == (
        "Report on the main line, 1 move. No move is proved to have turned the game.\nMove 1, Red ?? This move leaves "
        "5 sheep shut in, with no way out. With best play, it makes the score 4 pastures worse."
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
    first = report(game)
    for node in tree_of(game).line():
        node.finding = json.loads(json.dumps(node.finding))
    monkeypatch.setattr("vollschaf._engine.coach.reports.verdict_steps", None)
    assert report(game) == first


def test_a_weaker_saved_finding_gives_way_to_a_stronger_one(monkeypatch):
    game, full = short_game(), report(short_game())
    weak = report(game, nodes=5)
    assert weak != full
    for node in tree_of(game).line():
        (node.finding or {}).pop("nodes", None)  # As in files from before the effort was recorded.
    game = vs.Game.parse(game.notation())
    assert report(game) == full
    assert report(game, nodes=5) == weak
    monkeypatch.setattr("vollschaf._engine.coach.reports.verdict_steps", None)
    assert report(vs.Game.parse(game.notation())) == full


def test_report_and_explain_agree_however_slow_the_machine_is(monkeypatch):
    monkeypatch.setattr("vollschaf._engine.coach.findings.NODES", 10_000)
    game = random_game(vs.Position.named("meadow"), 1)
    with monkeypatch.context() as slow:
        slow.setattr("vollschaf._engine.search.budget.perf_counter", count(0, 10).__next__)
        mistakes = {mistake.ply: mistake for mistake in report(game).mistakes}
    assert mistakes
    position = game.start
    for ply, move in enumerate(game.moves):
        said, mistake = explain(position, move), mistakes.get(ply)
        assert said.better == (mistake and mistake.better)
        assert not mistake or (said.reason, said.cost) == (mistake.reason, mistake.cost)
        position = position.after(move)


def test_a_win_that_is_thrown_away_with_14_pastures_free_is_always_found():
    thrown = 0
    for row in (row for row in ENDGAMES if row["free"] == 14 and row["result"] == "win"):
        position = position_of(row)
        losing = [
            move for move in position.legal_moves() if [*move.origin, *move.target, move.sheep] not in row["best"]
        ]
        for move in losing[::9]:
            (game := vs.Game(position)).play(move)
            assert "gives away" in report(game).mistakes[0].text
            thrown += 1
    assert thrown > 5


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
        else:
            assert found.turning_point is None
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
    accepted = {move for move in LOST_ANYWAY.legal_moves() if finish(retry_steps(mistake, move)).grade == "best"}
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


TWENTY_FREE = vs.Position.parse("2,-3:.r1b1b1/1,-2:...b2.b2/1,-1:.....r1/0,0:...r8../0,1:...r1.b1/1,2:r3.r2b9 2 r")
MORE_FREE = vs.Position.parse("2,-3:r6.../1,-2:r1....r3/1,-1:b2....b5/0,0:.b2..../0,1:....../1,2:b4r3b3r3 2 r")


@pytest.mark.slow
def test_on_the_field_of_the_box_a_try_is_graded_by_proof():
    mistake = finish(verdict_steps(TWENTY_FREE, vs.Split((3, 0), (5, 0), 5)))
    assert mistake.spoils_result
    assert finish(retry_steps(mistake, vs.Split((3, 0), (2, 1), 3))).grade in ("saves", "best")
    mistake = finish(verdict_steps(MORE_FREE, vs.Split((2, -3), (2, 1), 1)))
    assert mistake.spoils_result
    assert finish(retry_steps(mistake, vs.Split((2, -3), (2, 1), 2))).grade == "no_better"
    assert finish(retry_steps(mistake, vs.Split((2, -3), (2, 1), 2), nodes=10)).grade == "unsure"


def test_a_move_that_is_proved_to_win_is_never_compared_with_one_that_loses():
    compared = 0
    for row in (row for row in ENDGAMES if row["free"] == 14 and row["result"] == "win"):
        position = position_of(row)
        winning = [vs.Split(best[:2], best[2:4], best[4]) for best in row["best"]]
        for move in winning[:3]:
            for nodes in (300, 1000, 3000):
                finding = finish(judge_steps(position, move, Budget(nodes=nodes)))
                if finding.played.result:
                    assert finding.best.move in winning
                    compared += 1
    assert compared > 5


def test_at_most_three_proved_mistakes_are_offered_to_try_again():
    games = [random_game(vs.Position.random(seed=seed, rules=Rules(10, 2)), seed) for seed in range(6)]
    for game in games:
        report(game)
    found = max((LineReport(tree_of(game)) for game in games), key=lambda found: len(found.mistakes))
    offered = found.to_try_again([0, 1])
    assert len(offered) == 3 < sum(map(can_be_retried, found.mistakes.values()))
    assert all(finding.results_are_proved for _, finding in offered)
    assert [node.ply for node, _ in offered] == sorted(node.ply for node, _ in offered)


def test_discarding_the_report_on_a_variation_keeps_that_on_the_main_line():
    game = short_game()
    main = report(game, nodes=300)
    game.go_to(9)
    game.play(next(move for move in game.position.legal_moves() if move not in game.variations))
    report(game, nodes=300)
    LineReport(tree_of(game)).discard()
    assert tree_of(game).cursor.finding is None
    assert [node.move for node in LineReport.saved_in(tree_of(game)).line[1:]] == main.line


def test_discarding_the_report_on_moves_tried_after_the_latest_keeps_that_on_the_game():
    game = short_game()
    game.go_to(10)
    game.delete()
    played = report(game, nodes=300)
    tree = tree_of(game)
    tree.visit(tree.grow(tree.cursor, game.position.legal_moves()[0]))
    report(game, nodes=300)
    LineReport(tree).discard()
    kept = LineReport.saved_in(tree)
    assert [node.move for node in kept.line[1:]] == played.line
    kept.discard()
    assert LineReport.saved_in(tree) is None
