"""Holds the kernel to the readable rules, and its compiled form to its plain one."""

import gc
import sys
from copy import deepcopy
from random import Random
from unittest.mock import Mock, patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.engine import random_game

import vollschaf as vs
from vollschaf._engine.search.budget import Budget, finish
from vollschaf._engine.search.encoding import layout_of
from vollschaf._engine.search.kernel import board, evaluation, primitives, proof, splits
from vollschaf._engine.search.kernel.evaluation import PASTURE
from vollschaf._engine.search.kernel.tree import DONE, FINISHED, PathNode, SearchTree
from vollschaf._engine.search.memory import Tables, bytes_in_use
from vollschaf._engine.search.searcher import Searcher
from vollschaf._rules import Rules
from vollschaf._rules.position import lead_for, result_for


def kernel_board(position):
    return layout_of(position.cells).board(position, {seat: seat for seat in range(position.players)})


def listed_by_proof(position, layout):
    """The moves that a proof tries when none reaches the goal; here each is refuted as soon as it is played."""
    state, nodes, tried = kernel_board(position), [PathNode(mover=position.to_move, beta=1), PathNode()], []

    def refute(board, tree, node, child, item):
        tried.append(layout.decode(item))
        child.stage, child.mover, child.best = DONE, node.mover, -1

    with patch.multiple(proof, _play=refute, _restore=Mock(), _assess_root=Mock()):
        assert proof.prove(state, SearchTree(nodes, [0] * 2000, [0] * 2000, [], [], []), 1) == FINISHED
    assert nodes[0].choices == len(tried)
    return tried


@st.composite
def variants(draw):
    players = draw(st.integers(2, 4))
    victory = draw(st.sampled_from(["pastures", "last_move"])) if players == 2 else "pastures"
    sheep = tuple(draw(st.integers(2, 20)) for _ in range(players))
    rules = Rules(sheep=sheep, tiles=draw(st.integers(1, 5)), victory=victory)
    return vs.Position.random(players, seed=draw(st.integers(0, 10**6)), rules=rules)


@settings(max_examples=60)
@given(variants(), st.integers())
def test_moves_turns_and_results_follow_the_rules(position, seed):
    rng, layout, state, mover = Random(seed), layout_of(position.cells), kernel_board(position), 0
    tree, by_pastures = SearchTree([], [0] * 999, [0] * 999, [], [], []), position.rules.victory == "pastures"
    while position.to_move is not None:
        assert mover == position.to_move
        legal = position.legal_moves()
        splits.list_moves(state, tree, node := PathNode(mover=mover), 16)
        assert {layout.decode(move) for move in tree.moves[: node.last]} <= set(legal)
        if position.players == 2:
            assert sorted(listed_by_proof(position, layout), key=str) == sorted(legal, key=str)
        move, before = rng.choice(legal), (state.free, state.tall, deepcopy(state.own), state.unplaced)
        code = layout.encode(move, state.flocks[mover])
        board.play(state, mover, code)
        board.take_back(state, mover, code)
        assert (state.free, state.tall, state.own, state.unplaced) == before
        board.play(state, mover, code)
        position, mover = position.after(move), board.next_mover(state, mover, code)
        assert {cell: state.sheep[layout.numbers[cell]] for cell in position.stacks} == {
            cell: stack.sheep for cell, stack in position.stacks.items()
        }
    assert mover == board.NOBODY or not by_pastures
    while mover != board.NOBODY:  # Where the last move wins, the kernel lets the winner play on.
        splits.list_moves(state, tree, PathNode(mover=mover), 0)
        board.play(state, mover, tree.moves[0])
        mover = board.next_mover(state, mover, tree.moves[0])
    for state.hero in range(position.players):
        value, result = evaluation.final_value(state), result_for(position, state.hero)
        assert (value > 0) - (value < 0) == result
        assert not by_pastures or value == lead_for(position, state.hero) * PASTURE + result * evaluation.VICTORY


def test_activate_adds_up_the_positive_lanes():
    rng = Random(1)
    for _ in range(100):
        lanes = [rng.randint(-4000, 4000) for _ in range(primitives.LANES)]
        kept, half = [max(lane, 0) for lane in lanes], primitives.LANES // 2
        vector = sum(lane << 16 * index for index, lane in enumerate(lanes))
        assert primitives.activate(vector) == sum(kept[:half]) - sum(kept[half:])


def look(position, depth):
    budget = Budget()
    with Tables(position, 4096) as tables:
        searcher = Searcher(position, tables, budget)
        return finish(searcher.look_ahead(depth)), searcher.best_move, budget.visited


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.slow
def test_both_paths_visit_the_same_nodes(either_compiled, monkeypatch, players):
    positions = random_game(players, 5)[:-1:2]
    fast = [look(position, 3) for position in positions]
    monkeypatch.setenv("VOLLSCHAF_JIT", "0")
    assert [look(position, 3) for position in positions] == fast


@pytest.mark.parametrize("players", [2, 4])
def test_both_paths_fill_their_tables_alike(either_compiled, monkeypatch, players):
    """Or long searches would differ once their tables are full, and a checkpoint would help only one of them."""
    position = random_game(2, 3)[-12] if players == 2 else random_game(4, 3)[6]

    def contents():
        with Tables(position, 1024) as tables:
            searcher = Searcher(position, tables, Budget())
            finish(searcher.prove(1) if players == 2 else searcher.look_ahead(3))
            return [bytes(table.tobytes()) for table in (tables.table, tables.facts, tables.guesses)]

    fast = contents()
    assert any(fast[1] if players == 2 else fast[0])
    monkeypatch.setenv("VOLLSCHAF_JIT", "0")
    assert contents() == fast


@pytest.mark.slow
def test_both_paths_give_the_same_answers(either_compiled, monkeypatch):
    game = random_game(2, 3)
    laying = vs.Position.empty().after("0,0+0,1+1,0+1,1")

    def answers():
        moves = [vs.bot("strong", nodes=2500, seed=1)(position) for position in [laying, *game[:-1:4]]]
        return moves, vs.analyse(game[8], nodes=2500), vs.solve(game[-8], margin=True)

    fast = answers()
    monkeypatch.setenv("VOLLSCHAF_JIT", "0")
    assert answers() == fast


@pytest.mark.slow
def test_a_search_runs_no_finaliser_that_could_swallow_an_interrupt(either_path):
    position, calls = vs.Position.named("meadow"), []
    look(position, 2)
    gc.collect()
    before = bytes_in_use()
    sys.setprofile(lambda frame, event, _: event == "call" and calls.append(frame.f_code.co_name))
    look(position, 2)
    sys.setprofile(None)
    assert "look_ahead" in calls
    assert "__del__" not in calls
    assert bytes_in_use() == before
