import copy
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.games import cells, random_game, seeds

import vollschaf as vs
from vollschaf._records.rule_words import needs_format_2
from vollschaf._rules import Rules
from vollschaf._rules.position import outcome_now

LAST_MOVE = Rules(victory="last_move")
GADGET = "0,0:r2./0,2:b2.. 2 r"


@st.composite
def tables(draw):
    players = draw(st.integers(2, 4))
    heights = st.integers(1, 20)
    sheep = draw(heights | st.tuples(*[heights] * players))
    victory = draw(st.sampled_from(["pastures", "last_move"])) if players == 2 else "pastures"
    return vs.Position.empty(players, rules=Rules(sheep, draw(st.integers(1, 4)), victory))


@st.composite
def gadgets(draw):
    field = draw(st.lists(cells, min_size=1, max_size=12, unique=True))
    stacks = draw(st.dictionaries(st.sampled_from(field), st.tuples(st.integers(0, 1), st.integers(1, 3)), max_size=3))
    rules = draw(st.sampled_from([None, LAST_MOVE]))
    return vs.Position.from_stacks(field, stacks, to_move=draw(st.integers(0, 1)), rules=rules, placed=True)


@given(tables(), seeds)
@settings(max_examples=40)
def test_a_game_has_the_tiles_and_sheep_of_its_rules(start, seed):
    end, rules = random_game(start, seed).position, start.rules
    assert end.rules == rules
    assert len(end.cells) == 4 * rules.tiles * start.players
    for seat in range(start.players):
        assert sum(sheep for owner, sheep in end.stacks.values() if owner == seat) == rules.sheep_for(seat)


@given(seeds)
@settings(max_examples=30)
def test_where_the_last_move_wins_nobody_is_skipped_and_it_does(seed):
    position = vs.Position.random(seed=seed, rules=Rules(8, 2, "last_move"))
    for ply, move in enumerate(random_game(position, seed).moves):
        assert position.to_move == ply % 2
        position = position.after(move)
    assert position.outcome() == vs.Outcome((ply % 2,), "last_move")


def test_one_position_has_two_winners():
    for rules, winner in ((None, 0), (LAST_MOVE, 1)):
        end = vs.Position.parse(GADGET, rules=rules).after("0,0>1,0:1").after("0,2>2,2:1")
        assert end.outcome().winners == (winner,)
        assert outcome_now(end, among=[1 - winner]).winners == (1 - winner,)
        assert outcome_now(end, among=[]).winners == ()


@given(st.builds(random_game, tables(), seeds, st.integers(0, 40)).map(lambda game: game.position) | gadgets())
@pytest.mark.slow
def test_every_way_of_copying_keeps_the_rules(position):
    texts = [vs.Position.parse(text) for text in (position.notation(), str(position))]
    for other in (*texts, pickle.loads(pickle.dumps(position)), copy.deepcopy(position)):
        assert (other, other.rules, other.outcome()) == (position, position.rules, position.outcome())


def test_the_box_is_written_without_a_word():
    position = vs.Position.parse(GADGET, rules=Rules(sheep=[16, 16]))
    assert (position.notation(), needs_format_2(position)) == (GADGET, False)
    assert position == vs.Position.parse(GADGET) != vs.Position.parse(GADGET, rules=LAST_MOVE)


@pytest.mark.parametrize(
    "words", ["sheep 8,12 tiles 2 last_move", "Tiles=2, victory=last_move, sheep = 8, 12", "last move sheep8,12 tiles2"]
)
def test_rules_are_read_as_people_type_them(words):
    for text in (f"{GADGET} {words}", f"R2  .   B2\n{words}, 2 players"):
        assert vs.Position.parse(text).rules == Rules((8, 12), 2, "last_move")


def test_a_side_without_a_stack_places_unless_told():
    assert vs.Position.parse("0,0:r2.. 2 b").phase == "placing"
    gadget = vs.Position.parse("0,0:r2.. 2 b last_move placed")
    assert gadget.outcome().winners == (0,)
    assert gadget.with_turn(0).after("0,0>2,0:1").outcome().winners == (0,)
    assert vs.Position.parse("0,0:r2.. 2 b", placed=True).notation() == "0,0:r2.. 2 r placed"


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: vs.Position.empty(3, rules=LAST_MOVE), "last_move_for_two"),
        (lambda: vs.Position.named("pond", 3, rules=Rules(sheep=(8, 8))), "sheep_for_seats"),
        (lambda: vs.Position.parse(f"{GADGET} sheep 0"), "bad_rules"),
        (lambda: vs.Position.parse(f"{GADGET} tiles 2 tiles 3"), "bad_rules"),
        (lambda: vs.Position.parse(f"{GADGET} misere"), "bad_rules"),
        (lambda: vs.Position.parse("0,0:r1b1 2 - last_move"), "no_loser"),
        (lambda: vs.Position.parse("R1  B1\ngame over, last_move"), "no_loser"),
        (lambda: vs.Position.parse(f"{GADGET} sheep 8").notation(format="string"), "does_not_fit_rules"),
        (lambda: vs.Position.parse("0,0:r2. 2 r placed").notation(format="grid"), "does_not_fit_rules"),
    ],
)
def test_rules_that_do_not_fit_are_refused(make, reason):
    with pytest.raises(ValueError, match=r"\w") as caught:
        make()
    assert caught.value.reason == reason


@pytest.mark.parametrize(
    "options", [{"sheep": 0}, {"sheep": 2.5}, {"sheep": "8"}, {"sheep": [8]}, {"tiles": 65}, {"victory": "most"}]
)
def test_impossible_rules_are_refused_by_name(options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        Rules(**options)


def test_rules_are_a_frozen_value():
    rules = Rules(sheep=[8, 12], victory="last_move")
    assert eval(repr(rules)) == rules in {Rules((8, 12), 4, "last_move")}
    with pytest.raises(AttributeError):
        rules.tiles = 2
