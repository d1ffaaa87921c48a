import heapq
import re
import tracemalloc
from collections import deque

import numpy as np
import pytest
from support.page import Page, frames_of

import vollschaf as vs
from vollschaf import Hex, hexes
from vollschaf._modes.trace import recording

TINY = vs.Position.parse("0,-1:b2/-1,0:../0,1:../0,2:r2. 2 r")
FIELD = set(hexes.within((0, 0), 1))


def search(start, cells):
    came_from = {start: None}
    frontier = deque([start])
    while frontier:
        current = frontier.popleft()
        for beside in hexes.neighbours(current):
            if beside in cells and beside not in came_from:
                came_from[beside] = current
                frontier.append(beside)
    return came_from


def count_games(position):
    if position.to_move is None:
        return 1
    return sum([count_games(position.after(move)) for move in position.legal_moves()])


def each_frame(run):
    for number in range(run.frame_count):
        run.frame = number
        yield run.line, run.variables


def variable_rows(frame):
    return {name["text"]: name | value for name, value in frame["panel"][1]["rows"]}


def test_each_frame_has_the_variables_as_they_were_forwards_and_backwards():
    def grow(start):
        seen, groups = {start}, [[start]]
        for q in (1, 2):
            seen.add(Hex(q, 0))
            groups[0].append(q)
        seen.remove(start)
        return len(seen)

    run = vs.trace(grow, Hex(0, 0))
    forwards = list(each_frame(run))
    assert (run.result, run.error) == (2, None)
    assert forwards[0] == ("seen, groups = {start}, [[start]]", {"start": (0, 0)})
    assert forwards[3][1] == {"start": (0, 0), "seen": {(0, 0), (1, 0)}, "groups": [[(0, 0)]], "q": 1}
    assert forwards[-1][1]["groups"] == [[(0, 0), 1, 2]]
    for number in reversed(range(run.frame_count)):
        run.frame = number
        assert (run.line, run.variables) == forwards[run.frame]


def test_the_page_gets_the_same_frames_as_python_draws():
    run = vs.trace(search, Hex(0, 0), FIELD, language="en")
    frames = frames_of(run)
    assert len(frames) == run.frame_count
    for number in range(0, run.frame_count, 7):
        run.frame = number
        assert frames[run.frame]["scene"] == Page(run).view["scene"]


def test_a_queue_shows_its_order_a_dictionary_its_arrows_and_a_change_stands_out():
    run = vs.trace(search, Hex(0, 0), FIELD)
    number = next(n for n, (_, names) in enumerate(each_frame(run)) if len(names.get("frontier", ())) == 3)
    frame = frames_of(run)[number]
    rows, over = variable_rows(frame), frame["scene"]["over"]
    assert all("sign" in row for row in rows.values())
    assert [name for name, row in rows.items() if row["marked"]] == ["frontier"]
    assert [shape["text"] for shape in over if "text" in shape] == ["0", "1", "2"]
    assert [shape["d"].count("M") for shape in over if "at" not in shape and "d" in shape] == [2 * 3]


def test_a_heap_is_numbered_by_priority():
    def push():
        heap = []
        for priority, q in ((1, 0), (9, 1), (5, 2)):
            heapq.heappush(heap, (priority, Hex(q, 0)))

    over = frames_of(vs.trace(push))[-1]["scene"]["over"]
    assert [shape["text"] for shape in sorted(over, key=lambda shape: shape["x"])] == ["0", "2", "1"]


def test_recursion_shows_each_position_and_no_library():
    run = vs.trace(count_games, TINY)
    frames = [(line, names["position"], run.position) for line, names in each_frame(run)]
    assert run.result == sum(line == "return 1" for line, _, _ in frames) / 2
    assert {line.split()[0] for line, _, _ in frames} == {"if", "return"}
    assert all(held == shown for _, held, shown in frames)
    assert len({held for _, held, _ in frames}) > 5


def test_stepping_by_turns_keeps_to_the_loop_that_the_line_is_in():
    run = vs.trace(search, Hex(0, 0), FIELD)
    turns, lines = [frame["loop_turns"] for frame in frames_of(run)], [line for line, _ in each_frame(run)]
    heads = [number for number, line in enumerate(lines) if line == "while frontier:"]
    assert [turns[number][1] for number in [0, *heads]] == [*heads, len(lines) - 1]
    assert [turns[number][0] for number in heads] == [0, *heads[:-1]]


def test_an_exception_ends_the_trace_at_the_line_at_fault():
    def helper(cell):
        return {}[cell]

    def outer(cell):
        try:
            int("x")
        except ValueError:
            print("caught")
        try:
            return helper(cell)
        finally:
            cell = None

    run = vs.trace(outer, Hex(1, 0))
    run.frame = 999
    assert (type(run.error), run.result, run.line) == (KeyError, None, "return {}[cell]")
    assert re.search("This line raised KeyError.*caught", Page(run).says(), re.DOTALL)


def walk_away(cell):
    way = []
    while True:
        cell += (1, 0)
        way.append(cell)


def test_an_endless_loop_is_stopped_and_its_frames_are_kept():
    run = vs.trace(walk_away, Hex(0, 0), steps=600)
    assert (run.frame_count, type(run.error)) == (600, TimeoutError)
    assert "stopped after 600 steps" in Page(run).says()
    assert len(Page(run).view["scene"]["cells"]) < 100


def test_a_loop_without_lines_is_stopped_by_the_clock(monkeypatch):
    monkeypatch.setattr(recording, "SECONDS", 0.1)
    names = {}
    exec("def spin():\n    while True: pass", names)
    run = vs.trace(names["spin"], steps=10**7)
    assert "seconds" in str(run.error)
    assert "no source text" in Page(run).says()


def test_endless_recursion_is_an_error_like_any_other():
    def again(cell):
        return again(cell)

    run = vs.trace(again, Hex(0, 0))
    run.frame = run.frame_count - 1
    assert (type(run.error), run.line) == (RecursionError, "return again(cell)")


@pytest.mark.parametrize(
    ("arguments", "said"), [((hexes.distance, (0, 0), (2, 0)), "It returned 2"), ((search,), "missing 2 required")]
)
def test_a_call_without_steps_says_why(arguments, said):
    run = vs.trace(*arguments)
    assert (run.frame_count, run.line, run.variables) == (1, "", {})
    assert said in Page(run).says()


def test_odd_values_are_listed_and_no_user_code_runs_afterwards():
    calls = []

    class Odd:
        def __repr__(self):
            calls.append(1)
            raise ValueError

    def odd():
        array, thing, loop = np.zeros(2), Odd(), []
        loop.append(loop)
        mixed = [(0, 0), (1, 0), "x", [thing], (10**40, 0), (2, 0), (3, 0)]
        by_cell = {(0, 0): thing, (1, 0): float("nan"), (2, 0): 10**400, (3, 0): array}
        array[0] = 1
        yield mixed, by_cell

    run = vs.trace(odd)
    calls.clear()
    arrays = [names["array"][0] for _, names in each_frame(run) if "array" in names]
    assert (run.error, arrays[0], arrays[-1]) == (None, 0, 1)
    assert run.picture().svg
    assert not calls


@pytest.mark.slow
def test_memory_grows_with_what_changes_and_not_with_steps_times_cells():
    def per_step(radius):
        tracemalloc.start()
        record = recording.Recording(search, (Hex(0, 0), set(hexes.within((0, 0), radius))), 20_000)
        size, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert record.error is None
        return size / len(record.steps)

    assert per_step(10) < 1.5 * per_step(3)
    small, large = (vs.trace(search, Hex(0, 0), set(hexes.within((0, 0), radius))) for radius in (3, 10))
    assert len(large._frames) / large.frame_count < 1.5 * len(small._frames) / small.frame_count
