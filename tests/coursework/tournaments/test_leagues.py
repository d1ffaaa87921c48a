import json
import subprocess
import sys

import numpy as np
import pytest
from support.games import SMALL
from support.hand_ins import COUNTING

import vollschaf as vs
from vollschaf._coursework.tournaments import referee
from vollschaf._coursework.tournaments.fingerprint import fingerprint
from vollschaf._rules import Rules

QUICK = {"games": 4, "fields": [SMALL], "seed": 1}
CELL = """
import functools, sys, time
from random import choice
log = open(LOG, "w")
@functools.cache
def steps(n):
    return 0 if n < 1 else 1 + steps(n - 1)
WORDS = {"a", "b", "c"}
def bot(position):
    print(steps(3), file=log)
    return choice(position.legal_moves()[len(WORDS) - 3:])
"""


def cell(code, **names):
    names["__name__"] = "__main__"
    exec(code, names)
    return names


def first(position):
    return position.legal_moves()[0]


def moves(results):
    return [game.moves for game in results.games]


@pytest.mark.slow
def test_a_cell_with_a_cache_a_log_and_imported_dice_plays_the_same_everywhere(tmp_path):
    names = cell(CELL, LOG=tmp_path / "log")
    with names["log"]:
        there = vs.tournament({"a": names["bot"], "b": 1}, workers=1, **QUICK)
        assert (tmp_path / "log").read_text().startswith("3\n")
        here = vs.tournament({"a": names["bot"], "b": 1}, workers=0, **QUICK)
    assert not there.forfeits
    assert moves(there) == moves(here)
    assert len(set(moves(there))) == 4


@pytest.mark.slow
def test_bots_from_modules_start_each_game_afresh_however_they_were_loaded(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    for file in ("imported.py", "elsewhere/by_path.py"):
        (tmp_path / file).write_text(COUNTING + "def bot(position):\n    return pick(position.legal_moves())")
    script = """
import importlib.util, sys, imported, vollschaf as vs
spec = importlib.util.spec_from_file_location("by_path", "elsewhere/by_path.py")
by_path = sys.modules["by_path"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(by_path)
results = vs.tournament({"a": imported.bot, "b": by_path.bot}, games=4, fields=[vs.Position.named("meadow")], workers=1)
print(results.forfeits, len({game.moves for game in results.games}))
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True) == "[] 1\n"


@pytest.mark.slow
def test_a_bot_may_be_slow_to_start_but_not_slow(monkeypatch):
    monkeypatch.setattr(referee, "SECONDS_TO_WARM_UP", 10)
    code = "import time\ndef bot(p):\n    time.sleep(waits.pop() if waits else 0)\n    return p.legal_moves()[0]"
    bots = {"starts": cell(code, waits=[0.8])["bot"], "slow": cell(code, waits=[0.8, 0.8])["bot"]}
    results = vs.tournament(bots, games=2, seconds=0.3, fields=[SMALL])
    assert [forfeit.name for forfeit in results.forfeits] == ["slow", "slow"]


def test_an_entry_that_is_no_bot_is_named_and_the_others_play():
    results = vs.tournament({"a": first, "b": first, "c": None}, workers=0, **QUICK)
    assert (len(results.games), list(results.problems)) == (4, ["c"])
    assert "'c' is None" in repr(results)


def test_results_and_their_grades_speak_the_language_of_the_tournament():
    bots = {"a": first, "b": lambda position: None}
    results = vs.tournament(bots, games=2, fields=[SMALL], workers=0, language="de")
    assert all(words in repr(results) for words in ("Stand nach 2 Partien", "1,00", "Kein erlaubter Zug"))
    assert ("Notentabelle" in repr(results.grades()), "Grades" in repr(results.grades(language="en"))) == (True, True)
    with pytest.raises(ValueError, match="no language 'xx'"):
        vs.tournament(bots, language="xx")


def test_the_review_of_a_forfeit_ends_there_and_says_who_won():
    def tires(position):
        return first(position) if len(position.stacks) < 4 else None

    results = vs.tournament({"tires": tires, "first": first}, workers=0, **QUICK)
    [forfeit] = results.games[0].forfeits
    board = results.review(0)
    assert board.game.line == list(results.games[0].moves[: forfeit.ply]) != []
    assert board.game.comment == f"tires forfeits here: it {forfeit.detail}\nThe game counts as won by first."
    board.close()
    assert "A random move in place of tires." in results.games[0].game.notation()


def test_copies_of_a_game_narrow_no_interval():
    few, many = (vs.tournament({"a": first, "b": first}, games=n, fields=[SMALL], workers=0) for n in (2, 40))
    assert many.standings[0][-2:] == few.standings[0][-2:]
    assert "Only 2 of its 40 games differ" in repr(many)
    assert many.rank_ranges == {"a": (1, 2), "b": (1, 2)}


def test_results_by_seat_and_field_show_what_the_standings_hide():
    red_wins, blue_wins = vs.Position.parse("0,0:r2./0,2:b1 2 r"), vs.Position.parse("0,0:r2./0,2:b9../0,3:.. 2 r")
    results = vs.tournament({"a": "easy", "b": "easy"}, games=6, fields=[red_wins, blue_wins], workers=0, seed=1)
    assert [row.mean for row in results.standings] == [0.5, 0.5]
    assert [(row.seat, row.wins, row.losses) for row in results.by_seat()] == [(0, 4, 2), (1, 2, 4)]
    assert [(row.field, row.mean) for row in results.by_field()] == [
        (red_wins, 1),
        (red_wins, 0),
        (blue_wins, 0),
        (blue_wins, 1),
    ]
    assert results.by_field()[0].low == 0  # One game, four times.
    assert "By seat" in repr(results)
    assert "By field" in results._repr_html_()


def test_the_rules_decide_fields_and_winners_and_numpy_numbers_work():
    rules = Rules(sheep=6, tiles=2, victory="last_move")

    def play(one):
        return vs.tournament({"a": one, "b": "random"}, games=8 * one, seconds=one, seed=one, rules=rules, workers=0)

    results = play(1)
    assert moves(play(np.int64(1))) == moves(results)
    for game in results.games:
        assert (game.start.rules, len(game.start.cells)) == (rules, 16)
        assert game.winners == tuple(game.names[seat] for seat in game.game.position.outcome().winners)
    with pytest.raises(ValueError, match="carry their own rules"):
        vs.tournament({"a": first, "b": first}, rules=rules, fields=[SMALL])


@pytest.fixture
def played(monkeypatch):
    names, play = [], referee.Referee.play
    monkeypatch.setattr(referee.Referee, "play", lambda *given: names.append(set(given[1].names)) or play(*given))
    return names


def test_a_league_goes_on_where_it_was_and_plays_only_what_is_new(tmp_path, played):
    def league(bots, **options):
        played.clear()
        return vs.tournament(bots, games=2, fields=[SMALL], workers=0, store=tmp_path, **options)

    def stop_after_three(score):
        if len(played) == 3:
            raise KeyboardInterrupt
        return 0

    bots = {"a": first, "b": "random", "c": lambda position: print("hi") or {}[1]}
    with pytest.raises(KeyboardInterrupt):
        league(bots, scoring=stop_after_three)
    whole = league(bots)
    assert len(played) == 3
    assert (
        league(bots).games
        == whole.games
        == vs.tournament(bots, games=2, fields=[SMALL], workers=0, seed=whole.seed).games
    )
    league(bots | {"d": "easy"})
    assert [len(played), set.intersection(*played)] == [6, {"d"}]
    league(bots | {"a": lambda position: position.legal_moves()[-1]})
    assert [len(played), set.intersection(*played)] == [4, {"a"}]
    league(bots)
    assert not played


def test_a_damaged_league_is_refused(tmp_path):
    vs.tournament({"a": 1, "b": 1}, workers=0, store=tmp_path, **QUICK)
    [file] = (tmp_path / "games").iterdir()
    content = json.loads(file.read_text())
    next(iter(content["data"].values()))["moves"] = "0,0>9,9:1"
    file.write_text(json.dumps(content))
    with pytest.raises(ValueError, match=f"{file.name} is damaged"):
        vs.tournament({"a": 1, "b": 1}, workers=0, store=tmp_path, **QUICK)


def test_a_fingerprint_follows_what_a_bot_uses_and_nothing_else(tmp_path):
    def of(code):
        names = cell(code, LOG=tmp_path / "log")
        with names["log"]:
            return fingerprint(names["bot"])

    assert of(CELL) == of("# A comment.\nunused = 1\n" + CELL.replace('"a", "b", "c"', '"c", "b", "a"'))
    assert len({of(CELL), of(CELL.replace("n < 1", "n < 2")), of(CELL.replace('"c"', '"d"'))}) == 3


def test_csv_has_a_german_form_and_survives_any_name(tmp_path):
    results = vs.tournament({"\ud800": first, "b": lambda position: None}, workers=0, **QUICK)
    results.to_csv(tmp_path / "a.csv", separator=";")
    assert (tmp_path / "a.csv").read_text(encoding="utf-8-sig").splitlines()[1].startswith("1;?;4;4;0;0;0;4,0;1,0;")
    with pytest.raises(ValueError, match=r"saved as \.xlsx"):
        results.to_csv(tmp_path / "a.xlsx")


def test_a_kept_forfeit_is_worded_in_the_language_of_the_next_call(tmp_path, played):
    bots = {"a": first, "b": lambda position: "0,0>9,9:1"}
    english = vs.tournament(bots, workers=0, store=tmp_path, **QUICK)
    played.clear()
    german = vs.tournament(bots, workers=0, store=tmp_path, language="de", **QUICK)
    assert not played
    assert (english.forfeits[0].detail[:16], german.forfeits[0].detail[:22]) == (
        "played 0,0>9,9:1",
        "hat 0,0>9,9:1 gespielt",
    )
    assert "verliert hier kampflos" in german.games[0].game.notation()


@pytest.mark.slow
def test_a_bot_that_imports_numpy_in_its_body_is_seeded():
    code = (
        "def bot(p):\n    from numpy.random import randint\n    return p.legal_moves()[randint(len(p.legal_moves()))]"
    )
    bots = {"a": cell(code)["bot"], "b": "random"}
    assert moves(vs.tournament(bots, workers=1, seconds=5, **QUICK)) == moves(
        vs.tournament(bots, workers=0, seconds=5, **QUICK)
    )
