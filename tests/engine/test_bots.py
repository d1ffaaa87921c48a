import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from support.engine import final_grade, random_game, scattered, true_grade

import vollschaf as vs
from vollschaf._boards.faces import face_svg
from vollschaf._engine.bots import LEVELS, RUNG_NAMES, RUNGS, bot_steps, is_timed, read_bot, write_bot
from vollschaf._engine.search import memory
from vollschaf._engine.search.budget import finish
from vollschaf._rules import Rules

OPENING = random_game(2, 1)[2]
WIDE = [(q, r) for q in range(32) for r in range(32)]
ODD_POSITIONS = {
    "1,024 pastures": vs.Position.from_stacks(WIDE, {(0, 0): (0, 999), (31, 31): (1, 999)}),
    "1,024 pastures, placing": vs.Position.from_stacks(WIDE, {}, players=3),
    "islands": vs.Position.from_stacks([(0, 0), (1, 0), (5, 5), (6, 5)], {(0, 0): (0, 9), (5, 5): (1, 2)}),
    "no room to place": vs.Position.from_stacks([(0, 0), (1, 0)], {}, players=4),
    "a seat left out": vs.Position.from_stacks(
        [(0, 0), *vs.hexes.DIRECTIONS], dict.fromkeys(vs.hexes.DIRECTIONS, (1, 3)), players=4
    ),
    "placing late": vs.Position.from_stacks(WIDE[:40], {(0, 0): (2, 3), (0, 5): (0, 1)}, players=3),
}


def play_game(position, bots):
    while position.to_move is not None:
        position = position.after(bots[position.to_move](position))
    return position


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.slow
def test_whole_games_from_the_first_tile(compiled, level, players):
    end = play_game(vs.Position.empty(players), [vs.bot(level, nodes=3000, seed=1)] * players)
    assert len(end.cells) == 16 * players


@pytest.mark.parametrize("name", ODD_POSITIONS)
def test_any_position_gets_a_legal_move(compiled, name):
    position = ODD_POSITIONS[name]
    for level in LEVELS:
        for nodes in (1, 60):
            assert position.why_illegal(vs.bot(level, nodes=nodes)(position)) is None


@pytest.mark.parametrize(("lower", "higher"), list(pairwise(LEVELS)))
@pytest.mark.slow
def test_each_level_beats_the_one_below(compiled, lower, higher):
    wins = 0
    for seed in range(16):
        bots = [vs.bot(lower, seed=seed)] * 2
        bots[seed % 2] = vs.bot(higher, nodes=10000, seed=seed)
        wins += play_game(vs.Position.random(seed=seed // 2), bots).outcome().winners == (seed % 2,)
    assert wins >= 11


@pytest.mark.slow
def test_strong_takes_all_it_can_whether_it_wins_or_loses(compiled):
    for seed in range(100):
        position = scattered(seed, free=4 + seed % 3)
        move = vs.bot("strong", nodes=10**7)(position)
        assert true_grade(position.after(move), position.to_move) == true_grade(position, position.to_move)


@pytest.mark.parametrize("level", LEVELS[1:])
def test_a_lone_mover_takes_all_there_is(level):
    for seed in range(15):
        position = scattered(seed, free=6, players=3, movers=[1])
        assert final_grade(play_game(position, [vs.bot(level)] * 3), 1) == true_grade(position, 1)


@pytest.mark.parametrize("level", LEVELS)
def test_a_seeded_move_depends_on_the_position_alone(compiled, level):
    bot, positions = vs.bot(level, nodes=5000, seed=7), random_game(3, 4)[:-1:3]
    moves = [bot(position) for position in positions]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(pickle.loads(pickle.dumps(bot)), positions[::-1])) == moves[::-1]


@pytest.mark.parametrize("level", LEVELS[:3])
def test_seeds_vary_the_play(level):
    assert len({vs.bot(level, seed=seed)(OPENING) for seed in range(12)}) > 1


def test_repr_pastes_back():
    bot = vs.bot("strong", seconds=0.5, seed=3)
    assert repr(bot) == "bot('strong', seconds=0.5, seed=3)"
    assert eval(repr(bot), {"bot": vs.bot}) == bot


@pytest.mark.parametrize(
    ("level", "options", "error", "words"),
    [
        ("hard", {}, ValueError, "random, easy, normal, strong"),
        ("strong", {"seconds": 0}, ValueError, "seconds"),
        ("strong", {"seconds": float("nan")}, ValueError, "seconds"),
        ("strong", {"seconds": "1"}, TypeError, "seconds"),
        ("strong", {"nodes": 1.5}, TypeError, "nodes"),
        ("strong", {"nodes": -1}, ValueError, "nodes"),
        ("easy", {"seed": "x"}, TypeError, "seed"),
    ],
)
def test_bad_options(level, options, error, words):
    with pytest.raises(error, match=words):
        vs.bot(level, **options)


@pytest.mark.parametrize("ask", [vs.bot("random"), vs.bot("strong"), vs.solve, vs.analyse])
def test_there_must_be_a_move_to_make(ask):
    with pytest.raises(vs.IllegalMoveError, match="over"):
        ask(random_game(2, 1)[-1])
    with pytest.raises(TypeError, match="Position"):
        ask(vs.Game(OPENING))


def test_any_function_runs_in_one_step():
    with pytest.raises(StopIteration) as stop:
        next(bot_steps(lambda position: position.legal_moves()[0], OPENING))
    assert stop.value.value == OPENING.legal_moves()[0]


def test_many_live_searches_stay_within_the_bound_and_give_it_back(plain):
    before = memory.bytes_in_use()
    searches = [bot_steps(vs.bot("strong", seconds=60), OPENING) for _ in range(50)]
    for search in searches:
        next(search)
    assert memory.BOUND / 2 < memory.bytes_in_use() <= memory.BOUND
    with pytest.raises(KeyboardInterrupt):
        searches[0].throw(KeyboardInterrupt)
    for search in searches:
        search.close()
    assert memory.bytes_in_use() == before
    assert OPENING.why_illegal(finish(bot_steps(vs.bot("strong", nodes=100), OPENING))) is None


@pytest.mark.parametrize("rung", RUNGS)
@pytest.mark.slow
def test_a_rung_plays_any_table_under_any_rules_without_a_clock(compiled, rung):
    bot = vs.bot(rung, nodes=2000, seed=1)
    assert not is_timed(bot)
    for players, rules in ((2, Rules(6, 2, "last_move")), (3, Rules((4, 6, 9), 1)), (4, Rules(7, 2))):
        assert play_game(vs.Position.empty(players, rules=rules), [bot] * players).rules == rules


def test_the_top_rung_is_strong_at_100_000_nodes(compiled):
    assert vs.bot(10, seed=1)(OPENING) == vs.bot("strong", nodes=100_000, seed=1)(OPENING)


def test_every_rung_has_a_name_and_a_face_of_its_own():
    assert len({ElementTree.canonicalize(face_svg(rung, "<&>")) for rung in RUNGS}) == 10
    assert len({RUNG_NAMES[rung].read(language) for rung in RUNGS for language in ("en", "de")}) == 20


@pytest.mark.parametrize("bot", [vs.bot("easy"), vs.bot(10), vs.bot("strong", seconds=1e-3, nodes=5, seed=-2)])
def test_a_bot_is_read_back_from_its_text(bot):
    assert read_bot(write_bot(bot)) == read_bot(f" {write_bot(bot).upper()} ") == bot


@pytest.mark.parametrize("text", ["", "11", "hard", "3 depth=2", "easy nodes=0", "strong seconds=nan", "3 seed"])
def test_text_that_is_no_bot_is_refused(text):
    with pytest.raises(ValueError, match=r"level|options|nodes|seconds"):
        read_bot(text)
