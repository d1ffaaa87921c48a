from math import inf
from random import Random
from statistics import fmean

import pytest

import vollschaf as vs
from vollschaf._coursework.tournaments.intervals import difference_interval, points_interval, share_interval


def test_the_intervals_agree_with_the_tables():
    assert points_interval([[1], [2], [3]]) == pytest.approx((-0.484, 4.484), abs=1e-3)
    assert points_interval([[n] for n in range(11)]) == pytest.approx((5 - 2.228, 5 + 2.228), abs=0.005)
    assert share_interval([[1]] * 800 + [[0]] * 200) == pytest.approx((0.7741, 0.8236), abs=1e-4)
    assert (share_interval([[1, 1]]), points_interval([[3, 4]])) == ((0, 1), (-inf, inf))


@pytest.mark.parametrize(("fields", "games"), [(2, 2), (6, 2), (6, 20), (50, 2), (30, 20)])
@pytest.mark.parametrize("sway", [0, 0.3])
def test_the_truth_is_held_95_times_in_100_even_if_some_fields_suit_the_bot(fields, games, sway):
    rng, hits = Random(1), [0, 0]
    for _ in range(400):
        chances = [0.6 + rng.uniform(-sway, sway) for _ in range(fields)]
        rounds = [[float(rng.random() < chance) for _ in range(games)] for chance in chances]
        low, high = share_interval(rounds)
        hits[0] += low <= 0.6 <= high
        low, high = difference_interval([2 * fmean(each) - 1 for each in rounds], 1)
        hits[1] += low <= 0.2 <= high
    assert min(hits) >= 0.925 * 400
    assert fields < 50 or max(hits) <= 0.98 * 400


def test_four_wins_in_four_games_show_nothing():
    results = vs.tournament({"a": "normal", "b": "random"}, games=4, seed=1, workers=0)
    best, compared = results.standings[0], results.compare("a", "b")
    assert (best.wins, best.low < 0.5, compared.difference, compared.better) == (4, True, 1, None)


def test_a_paired_comparison_finds_the_better_bot_and_no_difference_between_twins():
    bots = {"a": "normal", "twin": "normal", "b": "random"}
    results = vs.tournament(bots, against=["easy"], games=16, seed=1, workers=0)
    assert (results.compare("b", "a").better, results.compare("a", "b").fields) == ("a", 8)
    assert (results.compare("a", "twin").difference, results.compare("a", "twin").better) == (0, None)
    with pytest.raises(ValueError, match="nobody"):
        results.compare("a", "nobody")
