from math import exp
from random import Random

import pytest

import vollschaf as vs
from vollschaf._coursework.tournaments import rating

QUIETLY = {"workers": 0, "progress": False}


@pytest.mark.slow
def test_a_rung_is_rated_as_itself_and_a_seed_repeats():
    found = vs.rate(2, games=30, seed=1, **QUIETLY)
    assert found.low < 2 < found.high < found.low + 2.5
    assert (len(found.games), found) == (30, vs.rate(2, games=30, seed=1, **QUIETLY))
    assert repr(found).startswith(
        f"about rung {found.rung:.1f} ({found.low:.1f} to {found.high:.1f})\nIt loses the most"
    )
    costs = [mistake.cost for mistake in found.mistakes]
    assert (len(costs), costs) == (3, sorted(costs, reverse=True))
    assert found._repr_html_().count("<figure") == 3


@pytest.mark.slow
@pytest.mark.parametrize(("part", "careless"), [("opening", range(25, 31)), ("middle", range(15, 25))])
def test_the_part_of_the_game_in_which_a_bot_is_careless_is_named(part, careless):
    def bot(position):
        free = len(position.cells) - len(position.stacks)
        return position.legal_moves()[0] if free in careless else vs.bot(8)(position)

    losses = vs.rate(bot, games=4, seed=1, seconds=30, **QUIETLY).losses
    assert max(losses, key=losses.get) == part


@pytest.mark.slow
def test_a_broken_bot_is_told_so():
    found = vs.rate(lambda position: 1 / 0, games=20, seed=1, **QUIETLY)
    assert (found.rung, found.mistakes) == (0, [])
    assert repr(found).startswith("below rung 1\nIt forfeited 20 games")
    assert "ZeroDivisionError" in repr(found)


def test_the_interval_holds_a_known_strength_about_95_times_in_100():
    rng, hits = Random(1), 0
    for _ in range(300):
        truth, opponent = rng.uniform(2, 9), rng.randint(-1, 1)
        opponent += round(truth)
        chance = 1 / (1 + exp(rating._strength(opponent) - rating._strength(truth)))
        _, low, high = rating._estimate([rating._Match(opponent, 60, sum(rng.random() < chance for _ in range(60)))])
        hits += low <= truth <= high
    assert 275 <= hits <= 294


@pytest.mark.parametrize(("bot", "options", "says"), [(3.5j, {}, "function itself"), (1, {"games": 1}, "games")])
def test_bad_arguments_are_named(bot, options, says):
    with pytest.raises((TypeError, ValueError), match=says):
        vs.rate(bot, **options)
