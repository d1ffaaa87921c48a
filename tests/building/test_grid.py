import json
import re
from itertools import count
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import traitlets
from hypothesis import given
from hypothesis import strategies as st
from ipywidgets import IntSlider
from PIL import Image
from support.games import SMALL
from support.page import Page, frames_of, patched

import vollschaf as vs
from vollschaf import hexes
from vollschaf._drawing.frames import patch
from vollschaf._modes.grid.mode import PlainGrid

BOARDS = [vs.grid, vs.explore_hexes, lambda: vs.play(game=SMALL), lambda: vs.edit(SMALL), vs.play_puzzle]


def texts(picture):
    return [element.text for element in ElementTree.fromstring(picture.svg).iter() if element.tag.endswith("text")]


@pytest.mark.parametrize(
    ("cells", "size"), [(0, 1), (np.int64(18), 1027), ([(0, 0), [1, 0]], 2), ([], 0), (SMALL, len(SMALL.cells))]
)
def test_a_grid_is_made_of_a_radius_cells_or_a_position(cells, size):
    grid = vs.grid()
    grid.cells = cells
    assert len(grid.cells) == len(Page(grid).view["scene"]["cells"]) == size
    assert vs.grid(cells).picture() == grid.picture()


def test_coordinates_and_orientation_go_together():
    grid = vs.grid([(0, 2)], coordinates="odd-r")
    assert texts(grid.picture()) == ["1,2"]
    grid.orientation = "flat"
    assert (grid.coordinates, texts(grid.picture())) == ("odd-q", ["0,2"])


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"cells": 2.5}, "a radius, some cells or a position"),
        ({"cells": ((q % 900, q // 900) for q in count())}, "at most 10,000"),
        ({"coordinates": "odd-r", "orientation": "flat"}, "odd-q"),
        ({"values": {(0, 0): "3"}}, "Use labels for text"),
        ({"values": pd.Series([1, 2], index=[(0, 0), (0, 0)])}, "twice"),
        ({"values": pd.DataFrame({"q": [0]})}, "one column"),
        ({"value_range": (3, 3)}, "above 3"),
    ],
)
def test_bad_options_are_named(options, said):
    with pytest.raises((TypeError, ValueError), match=said):
        vs.grid(**options)


@pytest.mark.parametrize("make", BOARDS)
def test_every_click_reaches_the_handlers_until_they_are_removed(make):
    board, heard = make(), []
    page = Page(board)
    board.on_click(heard.append)
    assert "clicked" in page.view["reports"]
    for cell in ("1,0", "1,0", "nonsense"):
        page.tell({"clicked": cell})
    board.on_click(heard.append, remove=True)
    page.tell({"clicked": "0,0"})
    assert heard == [(1, 0), (1, 0)]


def test_a_handler_reads_its_own_changes_and_they_are_sent_in_one_view():
    grid, views, seen = vs.grid(), [], []
    page = Page(grid)

    def paint(cell):
        for near in hexes.within(cell, 1):
            grid.colours[near] = "red"
        grid.caption = "Painted"
        seen.append(len(grid.colours))

    grid.on_click(paint)
    grid._viewer.mode.PAUSE = 0.9
    grid.observe(views.append, "_view")
    page.tell({"clicked": "0,0"})
    assert (seen, len(views), json.loads(grid._view)["status"]) == ([7], 1, "Painted")


def test_what_a_handler_prints_and_raises_is_shown_and_the_others_still_run():
    grid, heard = vs.grid(panel=False), []
    page = Page(grid)
    grid.on_click(lambda cell: print("hello", cell.q) or 1 / cell.q)
    grid.on_click(heard.append)
    page.tell({"clicked": "0,0"})
    assert "hello 0" in page.says()
    assert "ZeroDivisionError" in page.says()
    page.tell({"clicked": "1,0"})
    assert "ZeroDivisionError" not in page.says()
    assert len(heard) == 2


@pytest.mark.parametrize("make", [vs.grid, lambda: vs.play(game=SMALL)])
def test_the_page_reports_hovering_only_while_it_is_observed(make):
    board, heard = make(), []
    page = Page(board)
    assert "hovered" not in page.view["reports"]
    board.observe(heard.append, "hovered")
    assert "hovered" in page.view["reports"]
    for cell in ("1,0", None):
        page.tell({"news": {"hovered": cell}})
    board.unobserve(heard.append, "hovered")
    assert "hovered" not in page.view["reports"]
    assert [change.new for change in heard] == [(1, 0), None]


@pytest.mark.parametrize("make", BOARDS)
def test_values_are_a_heat_map_with_a_legend_on_every_board(make):
    board = make()
    board.values = pd.Series({(0, 0): 10, (1, 0): 30.0, (2, 0): float("nan")})
    assert board.values == {(0, 0): 10, (1, 0): 30}
    assert {"10", "20", "30"} <= set(texts(board.picture()))
    board.diverging = True
    assert {"-30", "0", "30"} <= set(texts(board.picture()))


@pytest.mark.parametrize(
    ("numbers", "options", "colours", "legend"),
    [
        ([0, 5, 10], {}, ["#440154", "#21918c", "#fde725"], ["0", "5", "10"]),
        ([7, 7], {}, ["#21918c"], ["7"]),
        ([1, 2, float("inf")], {}, ["#440154", "#fde725"], ["1", "1.5", "2"]),
        ([-9, 0.5], {"value_range": (0, 1)}, ["#440154", "#21918c"], ["0", "0.5", "1"]),
        ([0, 4], {"diverging": True}, ["#dcdcdc", "#a8182b"], ["-4", "0", "4"]),
        ([1.0001, 1.0003], {}, ["#440154", "#fde725"], ["1.0001", "1.0002", "1.0003"]),
    ],
)
def test_the_scale_of_a_heat_map(numbers, options, colours, legend):
    values = {(q, 0): number for q, number in enumerate(numbers)}
    picture = vs.draw(values, values=values, **options)
    assert re.findall(r'<path d="M\d+,\d+m[^"]*" fill="(#\w+)"', picture.svg) == colours
    assert texts(picture) == legend


def test_a_series_works_wherever_a_dictionary_does():
    column = vs.to_dataframe(SMALL).set_index(["q", "r"])["s"]
    assert vs.draw(SMALL, labels=column) == vs.draw(SMALL, labels=dict(column.items()))
    grid = vs.grid(column)
    grid.labels, grid.colours = column, column.map(lambda _: "red")
    assert grid.cells == set(grid.labels) == set(grid.colours) == SMALL.cells


def test_marks_in_a_loop_are_not_each_drawn(monkeypatch):
    grid, drawn, view = vs.grid(10), [], PlainGrid.view
    monkeypatch.setattr(PlainGrid, "PAUSE", 0.9)
    monkeypatch.setattr(PlainGrid, "view", lambda mode: drawn.append(1) or view(mode))
    for cell in grid.cells:
        grid.colours[cell] = "red"
    assert len(drawn) < 10
    assert len(Page(grid).view["scene"]["under"][0]["at"].split()) == 331


def test_marks_can_be_changed_like_any_dictionary():
    grid, heard = vs.grid(labels={(0, 0): "a"}), []
    grid.observe(heard.append, "labels")
    held = grid.labels
    grid.labels[1, 0] = 5
    held.update({(2, 0): "c", (0, 0): ""})
    assert held == grid.labels == {(1, 0): "5", (2, 0): "c"}
    assert (held.pop((1, 0)), held.pop((1, 0), None), held.setdefault((2, 0), "d")) == ("5", None, "c")
    with pytest.raises(KeyError):
        del held[3, 0]
    with pytest.raises(ValueError, match="not a colour"):
        grid.colours[0, 0] = "rot"
    held.clear()
    assert [len(change.new) for change in heard] == [2, 2, 1, 0]


@pytest.mark.parametrize(("typed", "meant"), [("colors", "colours"), ("label", "labels"), ("Values", "values")])
def test_a_mistyped_trait_is_named(typed, meant):
    grid = vs.grid()
    grid.turn = grid.my_score = 0
    with pytest.warns(UserWarning, match=meant):
        setattr(grid, typed, {})


def test_an_animation_copies_each_frame_and_falls_back_on_the_traits():
    def spread():
        colours = {}
        for q in range(3):
            colours[q, 0] = "#123456"
            yield {"colours": colours, "caption": f"Step {q}"}

    grid = vs.grid(labels={(0, 1): "own"})
    assert (grid.frame, grid.frame_count) == (0, 1)
    grid.animate(spread())
    for number, frame in enumerate(frames_of(grid)):
        grid.frame = number
        assert frame["scene"] == Page(grid).view["scene"]
        assert (frame["status"], texts(grid.picture())) == (f"Step {number}", ["own"])
        assert len(frame["scene"]["under"][0]["at"].split()) == number + 1
    grid.labels = {}
    assert grid.frame_count == 3
    grid.colours = {}
    assert (grid.frame, grid.frame_count) == (0, 1)


def test_all_frames_share_one_view_and_one_scale():
    grid = vs.grid()
    grid.animate([{"cells": 1, "values": {(0, 0): 0}}, {"cells": SMALL, "values": {(0, 0): 8}}])
    first, second = (frame["scene"] for frame in frames_of(grid))
    assert (first["view"], first["over"]) == (second["view"], second["over"])
    assert (len(first["cells"]), len(second["cells"])) == (7, len(SMALL.cells))


def test_an_endless_generator_is_cut_off_with_a_message():
    grid = vs.grid(0)
    grid.animate({"caption": number} for number in count())
    assert grid.frame_count == 1000
    assert "cut off after 1000 frames" in Page(grid).says()
    grid.animate(({} for _ in range(5)), limit=5)
    assert "cut off" not in Page(grid).says()


@pytest.mark.parametrize(
    ("frames", "said"), [([{"colors": {}}], "colours"), ({"colours": {}}, "in a list"), ([{}, [(0, 0)]], "frame 1")]
)
def test_bad_frames_are_named_and_the_animation_stays(frames, said):
    grid = vs.grid()
    grid.animate([{}, {}])
    with pytest.raises((TypeError, ValueError), match=said):
        grid.animate(frames)
    assert grid.frame_count == 2


def test_the_frame_follows_the_page_unless_python_has_moved_it_since():
    grid, slider = vs.grid(), IntSlider(max=99)
    grid.animate([{}] * 5)
    page = Page(grid)
    traitlets.link((grid, "frame"), (slider, "value"))
    news = {"frame": 3, "jumps": page.view["playback"]["jumps"]}
    page.tell({"news": news})
    assert slider.value == 3
    slider.value = 1
    page.tell({"news": news})
    assert grid.frame == 1
    grid.frame = 50
    assert grid.frame == 4


JSON = st.recursive(
    st.none() | st.integers(2, 4) | st.text("ab🐑", max_size=40),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("xyz"), inner),
)


@given(JSON, JSON)
@pytest.mark.slow
def test_a_patch_turns_one_value_into_the_other(old, new):
    assert patched({"it": old}, json.loads(json.dumps(patch({"it": old}, {"it": new}) or {}))) == {"it": new}


def test_an_animation_saves_as_a_page_or_a_moving_picture(tmp_path):
    grid = vs.grid(1)
    grid.animate([{"caption": "</script><b>"}, {"labels": {(0, 0): "x"}}], seconds=0.5)
    for name in ("a.html", "a.svg"):
        grid.save(tmp_path / name)
        assert "<b>" not in (tmp_path / name).read_text()
    timings = ElementTree.parse(tmp_path / "a.svg").findall(".//{*}animate")
    assert [timing.get("dur") for timing in timings] == ["1.000s"] * 2
    assert Page(grid).do("save_page")["download"]["name"] == "animation.html"


@pytest.mark.parametrize("suffix", [".tikz", ".apng", ".emf", ".mp4", ".webm"])
def test_a_format_that_we_cant_write_is_refused(tmp_path, suffix):
    for saver in (vs.grid(), vs.grid().picture()):
        with pytest.raises(ValueError, match="can't be saved"):
            saver.save(tmp_path / f"figure{suffix}")
    assert not list(tmp_path.iterdir())


def test_the_print_style_has_only_greys_and_a_hatching_for_each_colour():
    svg = vs.draw(SMALL, colours={(1, 0): "red", (2, 0): "blue"}, labels={(1, 0): 'fill="#f00"'}, style="print").svg
    assert all(len(set(bytes.fromhex(colour))) == 1 for colour in re.findall('="#([0-9a-f]{6})"', svg))
    assert len(set(re.findall(r"url\(#(.*?)\)", svg))) == 2
    assert "#f00" in svg


def test_an_animation_and_a_game_save_as_gifs(tmp_path):
    grid, game = vs.grid(0), vs.Game(SMALL)
    grid.animate([{"colours": {(0, 0): colour}} for colour in ("#ff0000", "#0000ff")], seconds=0.5)
    game.play(SMALL.legal_moves()[0])
    for saver in (game, grid):
        saver.save(tmp_path / "a.gif")
        with Image.open(tmp_path / "a.gif") as gif:
            assert gif.n_frames == 2
            gif.seek(1)
            middle, duration = gif.convert("RGB").getpixel((gif.width // 2, gif.height // 2)), gif.info["duration"]
    assert (middle, duration) == ((0, 0, 255), 500)
