import re
from itertools import count
from threading import Thread

import pytest
from ipywidgets import Widget
from support.page import Page, eventually, frames_of, whole_view

import vollschaf as vs
from vollschaf import hexes
from vollschaf._base.changes import state_lock
from vollschaf._grid.systems import SYSTEMS
from vollschaf._practice.explorer import show as explorer_show
from vollschaf._practice.explorer.diagram import Diagram
from vollschaf._practice.explorer.tools import TOOLS

POND = vs.Position.named("pond").after("@-4,-1").after("@0,2")
ids = count()


@pytest.fixture(autouse=True)
def no_explorer_left():
    """One that stays open draws its frames during the next tests."""
    yield
    Widget.close_all()


def ask(explorer, kind, **fields):
    explorer.set_state({"_request": {"id": str(next(ids)), "type": kind, **fields}})
    return explorer._verdict


def view(explorer):
    return whole_view(explorer.get_state(["_view", "_field"]))


def noted(explorer, note):
    cells = view(explorer)["scene"]["cells"]
    return {tuple(map(int, cell["id"].split(","))) for cell in cells if note in str(cell.get("note"))}


def labels(explorer):
    return {cell["id"]: cell["label"] for cell in view(explorer)["scene"]["cells"] if "label" in cell}


@pytest.mark.parametrize("subject", [None, POND, [(0, -1), (0, 1), (1, 1)]], ids=["blank", "position", "cells"])
@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.slow
def test_the_code_shown_gives_the_result_drawn(tool, subject, monkeypatch):
    monkeypatch.setattr("vollschaf._practice.explorer.mode._MOST_DRAWN_AT_ONCE", 0)  # This test needs no frames.
    explorer = vs.explore_hexes(
        subject, radius=3, tool=tool, walls=[(0, 1)], water=[(0, -1)], fences=[((0, -1), (0, 0))]
    )
    explorer.selected = (0, -1)
    for system in SYSTEMS:
        explorer.coordinates = system
        *preparation, call = explorer.code.splitlines()
        names = {}
        exec("\n".join(preparation), names)
        assert eval(call, names) == explorer.result
        assert f">>> {call}" in explorer.get_state("_view")["_view"]


@pytest.mark.parametrize("tool", ["neighbours", "diagonals", "line", "within", "ring", "outer_edge", "field_of_view"])
@pytest.mark.slow
def test_what_is_marked_is_the_result(tool):
    explorer = vs.explore_hexes(tool=tool, walls=[(1, 0)])
    assert noted(explorer, "marked") == set(explorer.result) != set()


def test_a_click_selects_and_observers_hear_of_it():
    explorer, heard = vs.explore_hexes(tool="distance"), []
    explorer.observe(lambda change: heard.append(change.new), "selected")
    ask(explorer, "click", cell="2,-3")
    ask(explorer, "clicking", what="start")
    ask(explorer, "click", cell="2,0")
    ask(explorer, "click", cell="-2,0")
    assert (heard, explorer.start, explorer.result) == ([(2, -3), (-2, 0)], (2, 0), 4)


def test_walls_toggle_and_turn_a_hole_into_a_bay():
    explorer = vs.explore_hexes(radius=2, tool="holes", walls=[(0, 0), (1, 0)])
    assert explorer.result == [{(0, 0), (1, 0)}]
    ask(explorer, "click", cell="2,0")
    assert explorer.result == []
    ask(explorer, "click", cell="1,0")
    assert (explorer.walls, explorer.result) == ({(0, 0), (2, 0)}, [{(0, 0)}])


@pytest.mark.parametrize("tool", ["breadth_first", "a_star"])
def test_stepping_shows_each_frontier(tool):
    explorer = vs.explore_hexes(radius=2, tool=tool, walls=[(1, 0), (1, -1)])
    explorer.selected = (2, -1)
    steps = getattr(hexes, f"{tool}_steps")((0, 0), (2, -1), set(hexes.within((0, 0), 2)) - explorer.walls)
    assert explorer.frame == 0
    assert noted(explorer, "frontier") == {(0, 0)}
    for step in steps:
        explorer.frame += 1
        assert noted(explorer, "frontier") == set(step.frontier)
    assert view(explorer)["status"]["en"].endswith("a way of length 4 and cost 4")
    assert explorer.frame == explorer.frame_count - 1


def test_orientation_and_system_go_together():
    explorer = vs.explore_hexes(coordinates="even-r")
    explorer.orientation = "flat"
    assert (explorer.coordinates, view(explorer)["scene"]["flat"]) == ("even-q", True)
    explorer.coordinates = "cube"
    assert explorer.orientation == "flat"
    explorer.coordinates = "doubled-width"
    assert explorer.orientation == "pointy"


def test_python_paints_and_labels():
    explorer = vs.explore_hexes()
    explorer.colours, explorer.labels = {(1, 0): "#123456"}, {(1, 0): "<b>"}
    assert labels(explorer) == {"1,0": "<b>"}
    assert "#123456" in explorer.picture().svg


@pytest.mark.parametrize(
    ("function", "marked", "labelled", "said"),
    [
        (lambda cell: (beside for beside in hexes.neighbours(cell)[:2]), {(2, 1), (2, 0)}, {}, "2 cells"),
        (lambda cell: -cell, {(-1, -1)}, {}, "1 cell"),
        (lambda cell: [(10**9, 0)], set(), {}, "1 cell"),
        (lambda cell: {cell: "A", (0, 0): 0.5}, set(), {"1,1": "A", "0,0": "0.5"}, "2 cells"),
        (hexes.to_cube, set(), {"1,1": "(1, 1, -2)"}, "(1, 1, -2)"),
        (lambda cell: "", set(), {}, "Your function"),
        (lambda cell: None, set(), {}, "returns nothing yet"),
        (lambda cell: print("hello") or 1 / 0, set(), {}, "Your code raised ZeroDivisionError"),
        (lambda cell: all(True for _ in count()), set(), {}, "was stopped"),
    ],
)
def test_a_students_function_is_drawn(function, marked, labelled, said, monkeypatch):
    monkeypatch.setattr(explorer_show, "_SECONDS", 0.2)
    explorer = vs.explore_hexes(show=function)
    assert ask(explorer, "click", cell="1,1")["ok"]
    assert noted(explorer, "marked") == marked
    assert {cell: label for cell, label in labels(explorer).items() if label} == labelled
    assert said in explorer._view


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("click", {"cell": "9,9"}),
        ("click", {"cell": "0,2"}),
        ("tool", {"value": "show"}),
        ("coordinates", {"value": 3}),
        ("slider", {"name": "radius", "value": 1}),
        ("clicking", {"what": "start"}),
    ],
)
def test_a_bad_request_is_refused_and_changes_nothing(kind, fields):
    explorer = vs.explore_hexes(POND, tool="groups")
    before = explorer._view
    assert ask(explorer, kind, **fields)["reason"] != "internal_error"
    assert explorer._view == before


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"radius": 99}, "from 0 to 17"),
        ({"tool": "astar"}, "a_star"),
        ({"coordinates": "offset"}, "odd-r"),
        ({"orientation": "up"}, "pointy"),
        ({"coordinates": "odd-r", "orientation": "flat"}, "odd-q"),
        ({"walls": [(9, 9)]}, "not on this grid"),
        ({"show": []}, "no brackets"),
        ({"subject": 3}, "radius="),
        ({"subject": vs.Position.empty()}, "no cells"),
    ],
)
def test_bad_options_are_named(options, said):
    with pytest.raises((TypeError, ValueError), match=said):
        vs.explore_hexes(**options)


def test_show_runs_once_for_a_click_and_never_while_a_view_is_built():
    calls = []

    class Answer:
        def __repr__(self):
            calls.append("repr")
            return "answer"

    def numbered(cell):
        calls.append(cell)
        explorer.labels[cell] = "seen"
        return answer

    answer, explorer = Answer(), vs.explore_hexes(radius=2, show=numbered)
    ask(explorer, "click", cell="1,0")
    so_far = list(calls)
    explorer.coordinates = "cube"
    assert "answer" in view(explorer)["status"]["en"]
    assert (calls, calls.count((1, 0)), explorer.result) == (so_far, 1, answer)


def formula(explorer):
    [sheet] = [block for block in view(explorer)["panel"] if block["kind"] == "sheet"]
    return sheet["rows"]


def test_a_tool_follows_the_pointer_and_goes_back_to_the_clicked_cell():
    explorer = vs.explore_hexes(tool="distance")
    page = Page(explorer)
    page.do("click", cell="1,0")
    page.tell({"news": {"hovered": "3,-2"}})
    assert (explorer.result, explorer.selected) == (3, (1, 0))
    explorer.coordinates = "cube"
    assert [(row[-1]["text"].strip(), row[-1]["marked"]) for row in formula(explorer)[:3]] == [
        ("3", True),
        ("2", False),
        ("1", False),
    ]
    page.tell({"news": {"hovered": None}})
    assert explorer.result == 1


@pytest.mark.parametrize("turns", range(-6, 7))
def test_the_formula_of_a_rotation_moves_each_number_with_its_colour(turns):
    explorer = vs.explore_hexes(tool="rotate")
    explorer.selected = (1, 2)
    Page(explorer).do("slider", name="turns", value=turns)
    rows = formula(explorer)
    before, after = ({entry["colour"]: int(entry["text"]) for entry in row[1:4]} for row in (rows[1], rows[-1]))
    assert tuple(after.values()) == hexes.to_cube(explorer.result)
    assert after == {colour: number * (-1) ** turns for colour, number in before.items()}


@pytest.mark.parametrize("axis", "qrs")
def test_the_formula_of_a_reflection_ends_at_the_result(axis):
    explorer = vs.explore_hexes(tool="reflect")
    explorer.start, explorer.selected = (1, -1), (2, 1)
    Page(explorer).do("axis", value=axis)
    assert tuple(int(entry["text"]) for entry in formula(explorer)[-1][1:]) == hexes.to_cube(explorer.result)


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_the_formula_for_pixels_gives_the_result(orientation):
    explorer = vs.explore_hexes(tool="to_pixel", orientation=orientation)
    explorer.selected = (2, -3)
    sums = [row[0]["text"][4:].replace("·", "*").replace("√3", "3**0.5") for row in formula(explorer)[::2]]
    assert list(map(eval, sums)) == pytest.approx(explorer.result)


def test_a_search_that_was_played_to_its_end_stays_there_while_walls_change():
    explorer = vs.explore_hexes(radius=2, tool="flood_fill")
    explorer.frame = 3
    explorer.walls = [(1, 0)]
    assert explorer.frame == 0
    explorer.frame = 999
    explorer.walls = []
    assert (explorer.frame, explorer.frame_count) == (19, 20)


def test_terrain_is_painted_by_strokes_and_the_path_follows_a_dragged_goal():
    explorer = vs.explore_hexes(radius=2, tool="dijkstra")
    page = Page(explorer)
    page.do("marker", name="start", value="-2,0")
    page.do("marker", name="goal", value="2,0")
    assert explorer.result == hexes.line((-2, 0), (2, 0))
    assert page.view["status"]["en"].endswith("a way of length 4 and cost 4")
    page.press("Water")
    for stroke in ("0,-1 0,0", "0,-1 0,0 0,1"):
        page.do("stroke", name="first", value=stroke)
    assert explorer.water == {(0, -1), (0, 0), (0, 1)}
    assert explorer.water.isdisjoint(explorer.result)
    page.do("stroke", name="second", value="0,0 1,0")
    page.press("Forest")
    page.do("click", cell="0,1")
    assert (explorer.water, explorer.forest) == ({(0, -1)}, {(0, 1)})


@pytest.mark.parametrize("stroke", [hexes.ring((0, 0), 1), hexes.ring((0, 0), 2), hexes.ring((0, 0), 2)[::-1]])
def test_a_fence_that_is_drawn_in_a_loop_has_no_gap_and_the_same_stroke_rubs_it_out(stroke):
    explorer = vs.explore_hexes(tool="flood_fill")
    page, value = Page(explorer), " ".join(f"{q},{r}" for q, r in [*stroke, *stroke[:2]])
    page.press("Fences")
    page.do("stroke", name="first", value=value)
    assert len(explorer.result) in (1, 7, 19)
    page.do("stroke", name="second", value=value)
    assert explorer.fences == set()


def test_searches_run_side_by_side_in_step_with_their_counts():
    explorer = vs.explore_hexes(tool="compare", water=hexes.line((2, -3), (2, 1)))
    names, costs = ["breadth_first", "dijkstra", "best_first", "a_star"], dict.fromkeys(hexes.within((0, 0), 4), 1)
    costs |= dict.fromkeys(explorer.water, 8)
    counts = [len(list(getattr(hexes, f"{name}_steps")((0, 0), (3, -1), costs))) for name in names]
    assert explorer.frame_count == max(counts) + 1
    for number, frame in enumerate(frames_of(explorer)):
        shown = [int(re.search(r": (\d+)", shape["text"]["en"])[1]) for shape in frame["scene"]["over"]]
        assert shown == [min(number, count_) for count_ in counts]
    last_pane = Page(explorer).view["scene"]["markers"][-1]
    Page(explorer).do("marker", name="start", value=last_pane["cell"])
    assert explorer.start == (3, -1)


@pytest.mark.parametrize("tool", [name for name, tool in TOOLS.items() if tool.follows_pointer])
def test_the_page_has_for_each_cell_the_picture_that_python_would_draw(tool):
    explorer = vs.explore_hexes(radius=2, tool=tool, walls=[(1, 0)])
    page = Page(explorer)
    for cell, frame in zip(page.view["followed"]["cells"], frames_of(explorer), strict=True):
        explorer.selected = tuple(map(int, cell.split(",")))
        assert frame == {part: page.view[part] for part in frame}


def test_no_search_is_drawn_under_the_lock_and_a_large_ones_frames_come_later(monkeypatch):
    under_lock, draw = [], Diagram._draw
    monkeypatch.setattr(Diagram, "_draw", lambda *given: under_lock.append(state_lock._is_owned()) or draw(*given))
    explorer = vs.explore_hexes(radius=7, tool="flood_fill")
    Page(explorer).do("marker", name="start", value="1,1")
    eventually(lambda: explorer.get_state("_frames")["_frames"])
    assert len(frames_of(explorer)) == explorer.frame_count == 170
    assert not any(under_lock)
    explorer.close()


def test_the_goal_stays_where_it_is_while_the_start_is_dragged():
    explorer = vs.explore_hexes(tool="a_star")
    goal = explorer.result[-1]
    assert ask(explorer, "marker", name="start", value="-3,1")["ok"]
    assert (explorer.result[0], explorer.result[-1]) == ((-3, 1), goal)


def test_a_loop_of_marks_draws_the_frames_once_and_they_are_there_when_the_cell_ends(monkeypatch):
    monkeypatch.setattr("vollschaf._practice.explorer.mode._SECONDS_OF_REST", 600)
    explorer, drawn, looks = vs.explore_hexes(radius=2, tool="distance"), [], Diagram.looks
    monkeypatch.setattr(Diagram, "looks", lambda diagram: drawn.append(diagram) or looks(diagram))
    for number, cell in enumerate(hexes.within((0, 0), 2)):
        explorer.labels[cell] = f"n{number}"
    assert "n18" in explorer.get_state()["_frames"]
    assert len(drawn) == 1
    explorer.close()


def test_frames_reach_the_page_though_a_view_was_sent_while_they_were_drawn(monkeypatch):
    explorer, looks = vs.explore_hexes(radius=2, tool="a_star"), Diagram.looks

    def interrupted(diagram):
        sender = Thread(target=explorer.get_state, args=["_view"])
        sender.start()
        sender.join()
        return looks(diagram)

    monkeypatch.setattr(Diagram, "looks", interrupted)
    explorer.forest = [(1, 0)]
    assert explorer.get_state()["_frames"]
