from random import Random

import numpy as np
import pytest
from pettingzoo import test as pettingzoo_checks

import vollschaf as vs
from vollschaf._rules import Rules
from vollschaf.env import env


# PettingZoo warns of every masked environment that is not on its own list, and of the last, empty masks.
@pytest.mark.filterwarnings(
    "ignore:Observation (is not a NumPy|space for each agent)", "ignore:Action mask numpy array"
)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_pettingzoo_accepts_it(players, capsys):
    pettingzoo_checks.api_test(env(players), num_cycles=100)
    pettingzoo_checks.seed_test(lambda: env(players), num_cycles=100)
    assert "Passed API test" in capsys.readouterr().out


@pytest.mark.parametrize("players", [2, 3, 4])
def test_masks_observations_and_rewards_follow_the_rules(players):
    table, rng, rewards = env(players), Random(players), {}
    table.reset(seed=players)
    for agent in table.agent_iter():
        seen, reward, over, _, _ = table.last()
        position, seat = table.unwrapped.position, int(agent[-1])
        if over:
            rewards[seat] = reward
            table.step(None)
            continue
        actions = np.flatnonzero(seen["action_mask"])
        assert seat == position.to_move
        assert {table.unwrapped.move_of(action) for action in actions} == set(position.legal_moves())
        assert seen["observation"][:, :, 0].sum() == 16 * players
        for later in range(players):
            assert (
                np.count_nonzero(seen["observation"][:, :, 1 + later]) == position.scores()[(seat + later) % players][0]
            )
        table.step(rng.choice(actions))
    assert tuple(seat for seat in range(players) if rewards[seat] > 0) == position.outcome().winners
    assert sum(rewards.values()) == pytest.approx(0)


def test_a_bad_action_is_refused_and_changes_nothing():
    start = vs.Position.from_stacks([(q, 0) for q in range(20)], {(0, 0): (0, 30), (19, 0): (1, 2)})
    table = env(start=start, render_mode="ansi")
    table.reset()
    with pytest.raises(vs.IllegalMoveError):
        table.step(0)
    with pytest.raises(ValueError, match="whole number from 0"):
        table.step(-1)
    assert table.render() == str(start)
    table.step(table.unwrapped.action_of(vs.Split((0, 0), (18, 0), 29)))
    assert table.unwrapped.position.stacks[18, 0] == (0, 29)


def test_seeds_choose_the_field():
    table, fields = env(), []
    for seed in (1, None, 1):
        table.reset(seed=seed)
        fields.append(table.unwrapped.position)
    assert fields[0] == fields[2] != fields[1]


def test_a_start_must_have_its_tiles_laid():
    with pytest.raises(ValueError, match="tiles laid"):
        env(start=vs.Position.empty())


@pytest.mark.parametrize("rules", [Rules((3, 20), 2), Rules(5, 1, "last_move"), Rules(4, 30)])
def test_an_episode_is_played_and_rewarded_by_its_rules(rules):
    game = env(rules=rules)
    game.reset(seed=3)
    while not any(game.terminations.values()):
        observation = game.last()[0]
        assert game.observation_space(game.agent_selection).contains(observation)
        game.step(observation["action_mask"].argmax())
    end = game.unwrapped.position
    assert end.rules == rules
    assert end.outcome().winners == tuple(seat for seat in (0, 1) if game.rewards[f"player_{seat}"] >= 0)
    with pytest.raises(ValueError, match="rules of its own"):
        env(start=vs.Position.named("pond"), rules=rules)
