"""Holds the kernel to the readable rules, and its compiled form to its plain one."""

import sys
from copy import deepcopy
from random import Random

import pytest
from support.engine import final_grade, random_game

import vollschaf as vs
from vollschaf._search import machine
from vollschaf._search.budget import Budget, finish
from vollschaf._search.encoding import layout_of
from vollschaf._search.kernel import board, evaluation, primitives, splits
from vollschaf._search.kernel.tree import Node, Tree
from vollschaf._search.memory import Tables, bytes_in_use


def kernel_board(position):
    return layout_of(position.cells).board(position, {seat: seat for seat in range(position.players)})


@pytest.mark.parametrize("players", [2, 3, 4])
def test_moves_turns_and_results_follow_the_rules(players):
    for seed in range(8):
        rng, position = Random(seed), vs.Position.random(players, seed=seed)
        layout, state, mover = layout_of(position.cells), kernel_board(position), 0
        tree = Tree([], [0] * 200, [0] * 200, [], [])
        while position.to_move is not None:
            assert mover == position.to_move
            splits.list_moves(state, tree, node := Node(mover=mover), splits.EVERY_SIZE)
            listed = [layout.decode(move) for move in tree.moves[: node.last]]
            assert sorted(listed, key=str) == sorted(position.legal_moves(), key=str)
            move, before = rng.choice(listed), (state.free, state.tall, deepcopy(state.own), state.unplaced)
            board.play(state, mover, layout.encode(move))
            board.take_back(state, mover, layout.encode(move))
            assert (state.free, state.tall, state.own, state.unplaced) == before
            board.play(state, mover, layout.encode(move))
            position, mover = position.after(move), board.next_mover(state, mover, layout.encode(move))
        assert mover == board.NOBODY
        for state.hero in range(players):
            grade = final_grade(position, state.hero)
            expected = int(grade / 2) * evaluation.PASTURE + max(-1, min(1, grade)) * evaluation.VICTORY
            assert evaluation.final_value(state) == expected


def test_activate_adds_up_the_positive_lanes():
    rng = Random(1)
    for _ in range(100):
        lanes = [rng.randint(-4000, 4000) for _ in range(primitives.LANES)]
        kept, half = [max(lane, 0) for lane in lanes], primitives.LANES // 2
        vector = sum(lane << 16 * index for index, lane in enumerate(lanes))
        assert primitives.activate(vector) == sum(kept[:half]) - sum(kept[half:])


def look(position, depth):
    budget = Budget()
    with Tables(4096) as tables:
        searcher = machine.Machine(position, tables, budget)
        return finish(searcher.look_ahead(depth)), searcher.best_move, budget.visited


@pytest.mark.parametrize("players", [2, 3, 4])
def test_both_paths_visit_the_same_nodes(compiled, monkeypatch, players):
    positions = random_game(players, 5)[:-1:2]
    fast = [look(position, 3) for position in positions]
    monkeypatch.setenv("VOLLSCHAF_JIT", "0")
    assert [look(position, 3) for position in positions] == fast


def test_both_paths_give_the_same_answers(compiled, monkeypatch):
    game = random_game(2, 3)
    laying = vs.Position.empty().after("0,0+0,1+1,0+1,1")

    def answers():
        moves = [vs.bot("strong", nodes=2500, seed=1)(position) for position in [laying, *game[:-1:4]]]
        return moves, vs.analyse(game[8], nodes=2500), vs.solve(game[-8], margin=True)

    fast = answers()
    monkeypatch.setenv("VOLLSCHAF_JIT", "0")
    assert answers() == fast


def test_a_search_goes_on_compiled_from_where_it_was(compiled, monkeypatch):
    position = random_game(4, 2)[6]
    expected, ready, asked = look(position, 4), machine.compiled_kernels(), []

    def ready_later():
        asked.append(True)
        return ready if len(asked) > 4 else None

    monkeypatch.setattr(machine, "compiled_kernels", ready_later)
    assert look(position, 4) == expected
    assert len(asked) == 5


def test_freeing_a_table_runs_no_python_code_that_could_swallow_an_interrupt():
    tables, calls, before = Tables(4096), [], bytes_in_use()
    sys.setprofile(lambda frame, event, _: event == "call" and calls.append(frame.f_code.co_name))
    del tables
    sys.setprofile(None)
    assert calls == []
    assert bytes_in_use() < before
