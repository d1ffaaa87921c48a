import heapq
import re
import tracemalloc
from collections import OrderedDict, deque
from dataclasses import dataclass
from functools import cache, wraps
from typing import NamedTuple

import numpy as np
import pytest
from support.page import Page, frames_of

import vollschaf as vs
from vollschaf import Hex, hexes
from vollschaf._coursework.trace import recording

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


def test_odd_values_are_listed_and_no_user_code_runs():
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


def test_looking_at_a_value_runs_none_of_the_students_code():
    calls = []

    def noting(name, result):
        return lambda *arguments: calls.append(name) or result

    methods = {"__repr__": "", "__eq__": True, "__len__": 0, "__iter__": iter(()), "__getattr__": 1, "__hash__": 1}
    spies = {name: noting(name, result) for name, result in methods.items()} | {"q": property(noting("q", 1))}
    kinds = [type("Hex", (base,), spies) for base in (object, list, dict, set, tuple, OrderedDict, int)]

    def work():
        things = [kind() for kind in kinds]
        for thing in things:
            nested = {thing: (thing, [thing])}, np.array([None, kinds[0]()][:1]), things.append
        return len(nested)

    work()
    alone = calls.copy()
    calls.clear()
    run = vs.trace(work)
    assert (run.result, run.error, calls) == (3, None, alone)


def test_a_generator_ends_when_it_would_without_the_trace():
    def numbers(log):
        try:
            yield 1
        finally:
            log.append("closed")

    def work():
        log = []
        source = numbers(log)
        next(source)
        del source
        log.append("on")
        return log

    assert vs.trace(work).result == work() == ["closed", "on"]


class Node:
    def __init__(self, cost):
        self.cost = cost


def test_no_value_is_stale():
    def change():
        heights, nodes, numbers, grid = np.zeros((40, 40)), [Node(0)], {"n": 1}, ([0],)
        heights[20, 20] = nodes[0].cost = grid[0][0] = 7
        numbers["n"] = 1.0

    run = vs.trace(change)
    frames = [names for _, names in each_frame(run) if "grid" in names]
    seen = [(v["heights"][20, 20], v["nodes"][0].cost, v["grid"][0][0], repr(v["numbers"]["n"])) for v in frames]
    assert seen == [(0, 0, 0, "1"), (7, 7, 7, "1"), (7, 7, 7, "1.0")]
    assert "Node(cost=7)" in Page(run).says()


def test_a_cached_function_and_its_cached_helper_are_stepped_after_a_check():
    @cache
    def distance(a, b):
        return across(a, b) + abs(a.r - b.r)

    lines = {line for line, _ in each_frame(vs.trace(distance, *vs.check(distance).arguments))}
    assert lines == {"return across(a, b) + abs(a.r - b.r)", "return abs(a.q - b.q)"}


@cache
def across(a, b):
    return abs(a.q - b.q)


@dataclass(frozen=True, slots=True)
class Spot:
    q: int
    r: int


class Place(NamedTuple):
    r: int
    q: int


class Plain:
    def __init__(self, q, r):
        self.q, self.r = q, r


@pytest.mark.parametrize("kind", [Spot, Place, Plain])
def test_a_students_own_cells_are_drawn_and_generated_methods_are_no_steps(kind):
    def pair(make):
        first = make(q=1, r=2)
        both = {first, make(q=0, r=0)}
        return len(both)

    run, plain = vs.trace(pair, kind), vs.trace(pair, Hex)
    assert all(line for line, _ in each_frame(run))
    assert (type(run.variables["first"]), run.variables["first"].r) == (kind, 2)
    ours, theirs = (frames_of(each)[-1] for each in (plain, run))
    assert theirs["scene"]["cells"] == ours["scene"]["cells"]
    assert all("sign" in variable_rows(theirs)[name] for name in ("first", "both"))


def test_a_decorator_leaves_the_field_alone_and_a_set_that_equals_it_is_drawn():
    def flood(start, cells):
        reached = hexes.flood_fill(start, cells)
        return len(reached)

    @wraps(flood)
    def decorated(*arguments):
        return flood(*arguments)

    plain, wrapped = (frames_of(vs.trace(each, Hex(0, 0), FIELD)) for each in (flood, decorated))
    assert plain[-1]["scene"]["cells"] == wrapped[-1]["scene"]["cells"]
    assert len(plain[-1]["scene"]["under"]) == len(plain[0]["scene"]["under"]) + 1


def test_a_yield_is_not_called_a_return():
    def two():
        yield 1
        yield 2

    run = vs.trace(two, language="en")
    statuses = [Page(run).says() for _ in each_frame(run)]
    said = [found for status in statuses for found in re.findall(r"two (\w+s \w+)", status)]
    assert list(dict.fromkeys(said)) == ["yields 1", "yields 2", "returns None"]


def test_a_step_has_syntax_colours_the_line_just_run_and_the_call_stack():
    run = vs.trace(count_games, TINY, language="en")
    frames = frames_of(run)
    source = frames[1]["panel"][0]
    assert (source["previous"], source["current"]) == (1, 3)
    assert [token["text"] for token in source["rows"][2][1]["tokens"] if token["kind"] != "plain"] == ["return", "1"]
    assert "".join(token["text"] for token in source["rows"][3][1]["tokens"]) == source["rows"][3][1]["text"]
    run.frame = next(n for n, frame in enumerate(frames) if len(frame["panel"][-1]["rows"]) == 3 < len(frame["panel"]))
    first = count_games.__code__.co_firstlineno
    assert re.findall(r"count_games, line (\d+)", Page(run).says()) == [str(first + n) for n in (3, 3, 1)]


def test_the_trace_of_a_failed_check_marks_the_missing_and_the_surplus_cells(monkeypatch):
    def neighbours(cell):
        return [*hexes.neighbours(cell)[1:], cell + Hex(0, 2)]

    shown = []
    monkeypatch.setattr("IPython.display.display", lambda value, **options: shown.append(value))
    vs.check(neighbours)._display_with_button()
    shown[1].children[0]._handle_custom_msg({}, [])
    [run] = shown[1].children
    assert re.search(r"Missing in the answer.*\(1,.0\).*Too many in the answer.*\(0,.2\)", Page(run).says(), re.DOTALL)
    assert len(frames_of(run)[0]["scene"]["over"]) > len(frames_of(vs.trace(neighbours, Hex(0, 0)))[0]["scene"]["over"])


def test_a_field_of_costs_is_drawn_as_terrain():
    costs = dict.fromkeys(FIELD, 1) | {Hex(1, 0): 5, Hex(0, 1): 3}
    scene = frames_of(vs.trace(search, Hex(0, 0), costs))[0]["scene"]
    assert [shape["text"] for shape in scene["over"] if "text" in shape] == ["3", "5"]
    assert scene["under"][0]["fill-opacity"] < scene["under"][1]["fill-opacity"]
