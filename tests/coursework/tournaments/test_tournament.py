import csv
import multiprocessing
import os
import random
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor

import cloudpickle
import psutil
import pytest

import vollschaf as vs

pytestmark = pytest.mark.slow

SMALL = vs.Position.from_stacks(vs.hexes.within((0, 0), 2), {(-2, 0): (0, 5), (2, -1): (1, 5)})


@pytest.fixture(autouse=True)
def _bots_travel_as_from_a_notebook():
    cloudpickle.register_pickle_by_value(sys.modules[__name__])
    yield
    cloudpickle.unregister_pickle_by_value(sys.modules[__name__])


def dice(position):
    return random.choice(position.legal_moves())


def first(position):
    return position.legal_moves()[0]


def loops(position):
    while True:
        pass


def raises(position):
    return {}["no such key"]


def record(results):
    return [(game.names, game.start, game.moves) for game in results.games]


def bot_processes():
    return [child for child in psutil.Process().children(recursive=True) if "worker_process" in str(child.cmdline())]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_bot_has_every_seat_on_the_same_fields(players):
    results = vs.tournament(dict.fromkeys("abcd", dice), games=players + 1, players=players, seed=1, workers=0)
    seatings = [
        (game.start, frozenset(game.names), *taken) for game in results.games for taken in enumerate(game.names)
    ]
    groups = {2: 6, 3: 4, 4: 1}[players]
    assert len({game.start for game in results.games}) == 2
    assert len(set(seatings)) == len(seatings) == 2 * groups * players * players
    assert sum(row.points for row in results.standings) == pytest.approx(len(results.games))
    for game in results.games:
        assert game.winners == tuple(game.names[seat] for seat in game.game.position.outcome().winners)


def test_one_seed_gives_the_same_games_here_and_in_processes():
    class Counting:
        moves = 0

        def __call__(self, position):
            self.moves += 1
            return str(position.legal_moves()[self.moves % len(position.legal_moves())])

    bots = {"dice": dice, "counting": Counting(), "lambda": lambda position: position.legal_moves()[-1], "easy": "easy"}
    bots["unseeded"] = vs.bot("random")
    state = random.getstate()
    here = vs.tournament(bots, games=2, workers=0)
    assert random.getstate() == state
    assert not here.forfeits
    assert record(vs.tournament(bots, games=2, seed=here.seed)) == record(here)
    assert record(vs.tournament(bots, games=2, seed=here.seed + 1, workers=0)) != record(here)
    assert not bot_processes()


FAULTY = {
    "loops": (loops, "timeout", "no move within 1 s"),
    "sleeps": (lambda position: time.sleep(1.3), "timeout", "no move within"),
    "raises": (raises, "error", "KeyError: 'no such key' (in raises, line"),
    "quits": (lambda position: sys.exit(), "exit", "exit()"),
    "illegal": (lambda position: "0,0>1,0:1", "illegal", "There are no sheep on that pasture"),
    "nothing": (lambda position: None, "illegal", "returned None"),
}
FATAL = {
    "dies": (lambda position: os._exit(3), "exit", "ended its process"),
    "loops in C": (lambda position: sum(range(10**15)), "timeout", "no move within"),
}


@pytest.mark.parametrize(
    ("name", "workers"), [*((name, 0) for name in FAULTY), *((name, 1) for name in FAULTY | FATAL)]
)
def test_a_faulty_bot_forfeits_and_the_tournament_goes_on(name, workers):
    bot, reason, words = (FAULTY | FATAL)[name]
    results = vs.tournament({name: bot, "good": dice}, games=2, seconds=0.6, fields=[SMALL], workers=workers)
    assert [(row.name, row.wins, row.forfeits) for row in results.standings] == [("good", 2, 0), (name, 0, 2)]
    for forfeit in results.forfeits:
        assert (forfeit.reason, results.games[forfeit.game].names[forfeit.position.to_move]) == (reason, name)
        assert words in forfeit.detail
    assert words in repr(results)
    assert not bot_processes()


def test_the_others_play_on_after_a_forfeit_and_are_scored():
    bots = {"raises": raises, "a": dice, "b": first}
    results = vs.tournament(bots, games=3, players=3, workers=0, scoring=lambda s: 3 * s.pastures + s.largest_herd)
    for game in results.games:
        assert game.game.position.phase == "over"
        for name, (pastures, herd), points in zip(game.names, game.game.position.scores(), game.points, strict=True):
            assert points == (0 if name == "raises" else 3 * pastures + herd)
    assert results.standings[-1].name == "raises"


def test_a_bot_may_build_large_tables():
    tables = []

    def hungry(position):
        if not tables:
            tables.append(b"x" * 350_000_000)
        return first(position)

    assert not vs.tournament({"hungry": hungry, "dice": dice}, games=2, seconds=30, fields=[SMALL], workers=1).forfeits


def test_without_processes_it_plays_in_place(monkeypatch):
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.setitem(sys.modules, "loky", None)
    seen = set()
    vs.tournament({"spy": lambda position: seen.add(os.getpid()) or first(position), "dice": dice}, games=2)
    assert seen == {os.getpid()}


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_lambdas_reach_an_executor_under_every_start_method(method):
    script = (
        "import concurrent.futures as f, multiprocessing as m, vollschaf as vs\n"
        "def helper(p): return p.legal_moves()[0]\n"
        f"with f.ProcessPoolExecutor(1, m.get_context({method!r})) as pool:\n"
        "    r = vs.tournament({'a': lambda p: helper(p), 'b': helper}, games=2, executor=pool)\n"
        "print(len(r.games), r.forfeits)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60).stdout == "2 []\n"


def test_a_dask_cluster_plays_the_same_games_with_the_same_guards():
    pytest.importorskip("distributed", reason="Under Wine, Dask is not installed.")
    from distributed import Client, LocalCluster

    def loops_later(position):
        return first(position) if len(position.stacks) < 4 else loops(position)

    bots = {"dice": dice, "loops": loops_later, "first": lambda position: first(position)}
    options = {"games": 2, "seconds": 0.6, "seed": 4, "fields": [SMALL]}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        results = vs.tournament(bots, executor=client, **options)
    assert [(forfeit.name, forfeit.reason) for forfeit in results.forfeits] == [("loops", "timeout")] * 4
    assert record(results) == record(vs.tournament(bots, workers=0, **options))


def test_an_interrupt_leaves_nothing_running():
    def interrupt(score):
        if score != (1, 1):
            raise KeyboardInterrupt
        return 0

    with pytest.raises(KeyboardInterrupt):
        vs.tournament({"a": dice, "b": dice, "z": loops}, games=2, seconds=600, workers=3, scoring=interrupt)
    assert not bot_processes()
    assert not [thread for thread in threading.enumerate() if "referee" in thread.name]


def test_tables_put_the_best_first_and_keep_names_as_text(tmp_path):
    results = vs.tournament({"=1+1": raises, "<b>Jörg</b>": dice}, games=4, workers=0)
    assert results.cross_table == {"<b>Jörg</b>": {"=1+1": 1}, "=1+1": {"<b>Jörg</b>": 0}}
    assert results.to_dataframe()[["rank", "name", "wins"]].to_numpy().tolist() == [
        [1, "<b>Jörg</b>", 4],
        [2, "=1+1", 0],
    ]
    assert "<b>" not in results._repr_html_()
    results.to_csv(tmp_path / "class.csv")
    with (tmp_path / "class.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [(row["name"], row["low"]) for row in csv.DictReader(file)] == [
            ("<b>Jörg</b>", "0.0242"),
            ("'=1+1", "0.0"),
        ]


def test_any_game_opens_for_review():
    results = vs.tournament({"a": dice, "b": first}, games=2, workers=0)
    board = results.review(1)
    assert (board.game.line, board.game.names) == (list(results.games[1].moves), results.games[1].names)
    board.close()


@pytest.mark.parametrize(
    ("bots", "options", "words"),
    [
        ([dice, dice], {}, "by name"),
        ({"a": dice}, {}, "at least 2 bots"),
        ({"a": dice, "b": None}, {}, "function itself"),
        ({"a": dice, "b": "brilliant"}, {}, "brilliant"),
        ({"a": dice, "b" * 5000: dice}, {}, "too long"),
        ({"a": dice, "b": lambda position, lock=threading.Lock(): 0}, {}, "workers=0"),  # noqa: B008
        (None, {"games": 0}, "games is"),
        (None, {"games": 10**9}, "the limit is"),
        (None, {"seconds": float("nan")}, "seconds is"),
        (None, {"workers": -1}, "workers is"),
        (None, {"executor": "dask"}, "executor is"),
        (None, {"executor": ProcessPoolExecutor, "workers": 1}, "not both"),
        (None, {"fields": [vs.Position.random(3)]}, "players=2"),
        (None, {"scoring": lambda score: None}, "must return a number"),
    ],
)
def test_bad_options_are_refused_before_any_game(bots, options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        vs.tournament(bots or {"a": dice, "b": dice}, **options)
