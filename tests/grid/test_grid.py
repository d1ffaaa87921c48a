import json
import re
import subprocess
import sys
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
from support.page import GridPage, Page, eventually, patched

import vollschaf as vs
from vollschaf import hexes
from vollschaf._grid.drawing import Drawing
from vollschaf._grid.frames import patch
from vollschaf._grid.marks import KINDS

BOARDS = [vs.explore_hexes, lambda: vs.play(game=SMALL), lambda: vs.edit(SMALL), vs.play_puzzle]


def texts(picture):
    return [element.text for element in ElementTree.fromstring(picture.svg).iter() if element.tag.endswith("text")]


@pytest.mark.parametrize(
    ("cells", "size"), [(0, 1), (np.int64(18), 1027), ([(0, 0), [1, 0]], 2), ([], 0), (SMALL, len(SMALL.cells))]
)
def test_a_grid_is_made_of_a_radius_cells_or_a_position(cells, size):
    grid = vs.grid()
    grid.cells = cells
    assert len(grid.cells) == len(GridPage(grid).scene["cells"]) == size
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


def test_the_page_reports_hovering_only_while_it_is_observed():
    board, heard = vs.play(game=SMALL), []
    page = Page(board)
    assert "hovered" not in page.view["reports"]
    board.observe(heard.append, "hovered")
    assert "hovered" in page.view["reports"]
    for cell in ("1,0", None):
        page.tell({"news": {"hovered": cell}})
    board.unobserve(heard.append, "hovered")
    assert "hovered" not in page.view["reports"]
    assert [change.new for change in heard] == [(1, 0), None]


@pytest.mark.parametrize("make", [vs.grid, *BOARDS])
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
    for number, frame in enumerate(GridPage(grid).frames):
        grid.frame = number
        assert (frame["caption"], texts(grid.picture())) == (f"Step {number}", [f"Step {number}", "own"])
        assert len(frame["scene"]["under"][0]["at"].split()) == number + 1
    grid.labels = {}
    grid.caption = "Pointed at"
    assert grid.frame_count == 3
    grid.colours = {}
    assert (grid.frame, grid.frame_count) == (0, 1)


def test_all_frames_share_one_view_and_one_scale():
    grid = vs.grid()
    grid.animate([{"cells": 1, "values": {(0, 0): 0}}, {"cells": SMALL, "values": {(0, 0): 8}}])
    first, second = (frame["scene"] for frame in GridPage(grid).frames)
    assert (first["view"], first["scale"]) == (second["view"], second["scale"])
    assert (len(first["cells"]), len(second["cells"])) == (7, len(SMALL.cells))


def test_an_endless_generator_is_cut_off_with_a_message():
    grid = vs.grid(0)
    grid.animate({"caption": number} for number in count())
    assert grid.frame_count == 1000
    assert "cut off after 1000 frames" in GridPage(grid).settings["alert"]["en"]
    grid.animate(({} for _ in range(5)), limit=5)
    assert not GridPage(grid).settings["alert"]


@pytest.mark.parametrize(
    ("frames", "said"), [([{"colors": {}}], "colours"), ({"colours": {}}, "in a list"), ([{}, [(0, 0)]], "frame 1")]
)
def test_bad_frames_are_named_and_the_animation_stays(frames, said):
    grid = vs.grid()
    grid.animate([{}, {}])
    with pytest.raises((TypeError, ValueError), match=said):
        grid.animate(frames)
    assert grid.frame_count == 2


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
    page = GridPage(grid)
    page.tell(save="html", language="en")
    assert page.sent[-1]["content"]["download"]["text"] == (tmp_path / "a.html").read_text()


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


MARKS = {
    "values": {(0, 0): 1, (1, 0): 2},
    "colours": {(1, 0): "#123456"},
    "legend": {"green": "forest"},
    "areas": {"frontier": [(0, 0), (1, 0)]},
    "edges": {((1, 0), (0, 0)): "brown"},
    "paths": {"A*": [(0, 0), (1, 0)]},
    "arrows": [((0, 0), (2, 0))],
    "labels": {(1, 0): "x"},
    "markers": {"start": (1, 0)},
}


@pytest.mark.parametrize("kind", [name for name, kind in KINDS.items() if kind.draw])
def test_every_kind_of_mark_is_an_argument_a_trait_and_a_key_of_a_frame_on_grids_games_and_pictures(kind):
    marks = {kind: MARKS[kind]}
    given, assigned, animated, game = vs.grid(**marks), vs.grid(), vs.grid(), vs.play(game=SMALL)
    before = game.picture()
    for board in (assigned, game):
        setattr(board, kind, MARKS[kind])
    animated.animate([marks])
    assert given.picture() == assigned.picture() == animated.picture() != vs.grid().picture()
    assert getattr(game, kind) == getattr(given, kind)
    assert game.picture() != before
    assert vs.draw(SMALL, **marks) != vs.draw(SMALL)
    svg = given.picture(style="print").svg
    assert all(len(set(bytes.fromhex(colour))) == 1 for colour in re.findall('="#([0-9a-f]{6})"', svg))


def test_named_marks_join_the_legend_and_keep_their_look_in_every_frame():
    grid = vs.grid(legend={"green": "forest"}, markers={"start": (0, 0)})
    grid.animate([{"areas": {"a": [(0, 0)]}}, {"areas": {"b": [(1, 0)]}, "paths": {"way": [(0, 0), (0, 1)]}}])
    first, second = (frame["scene"] for frame in GridPage(grid).frames)
    assert first["legend"] == second["legend"]
    assert first["under"][0]["fill"] != second["under"][0]["fill"]
    assert texts(grid.picture()) == ["forest", "a", "b", "way", "start"]


def test_an_edge_is_the_same_in_either_order():
    grid = vs.grid(edges={((1, 0), (0, 0)): "brown"})
    assert grid.edges[(1, 0), (0, 0)] == grid.edges[(0, 0), (1, 0)] == "brown"
    grid.edges[(0, 0), (1, 0)] = "red"
    assert grid.edges.pop(((1, 0), (0, 0))) == "red"
    assert grid.edges == {}
    with pytest.raises(ValueError, match="not neighbours"):
        grid.edges[(0, 0), (2, 0)] = "red"


def test_a_path_leaves_a_gap_for_a_text():
    path = {"way": [(-1, 0), (0, 0), (1, 0)]}
    [whole], [broken] = (GridPage(vs.grid(paths=path, labels=given)).scene["under"] for given in ({}, {(0, 0): "12"}))
    assert whole["d"] == "M-86.6 0.0L0.0 0.0L86.6 0.0"
    assert broken["d"] == "M-86.6 0.0L-29.8 0.0M29.8 0.0L86.6 0.0"


def test_follow_sends_a_frame_for_each_cell_and_states_its_limits():
    grid = vs.grid(1, labels={(0, 0): "own"})
    grid.follow(lambda cell: {"values": {cell: cell.q}, "caption": cell.q} if cell != (0, 0) else None)
    frames = GridPage(grid).followed
    assert (len(frames), frames["1,0"]["caption"], frames["1,0"]["scene"]["values"]) == (7, "1", {"1,0": "1"})
    assert frames["0,0"]["scene"] == GridPage(grid).scene
    with pytest.raises(ZeroDivisionError, match=r"cell \(0, -1\)"):
        grid.follow(lambda cell: 1 / 0)
    assert GridPage(grid).followed == frames
    grid.follow(None)
    assert GridPage(grid).followed == {}
    with pytest.raises(ValueError, match="1,100 cells"):
        vs.grid(19).follow(lambda cell: {})


def test_the_grid_calls_its_handlers_and_moves_its_markers_for_the_page():
    grid, heard = vs.grid(markers={"start": (0, 0)}), []
    page = GridPage(grid)
    grid.on_click(heard.append)
    assert (page.settings["drags"], page.settings["hovers"]) == (False, False)
    grid.on_drag(heard.append)
    grid.observe(lambda change: heard.append(change.new), ["hovered", "markers"])
    assert (page.settings["drags"], page.settings["hovers"]) == (True, True)
    page.tell(clicked="1,0")
    page.tell(clicked="nonsense")
    page.tell(dragged=["0,1", "0,2"], markers={"start": "2,0", "unknown": "0,0"}, news=7)
    page.tell(hovered="3,0")
    assert heard == [(1, 0), (0, 1), (0, 2), {"start": (2, 0)}, (3, 0)]
    assert (grid.selected, page.scene["markers"][0]["cell"]) == ((1, 0), "2,0")
    assert {"heard": 7} in [message.get("content") for message in page.sent]


def test_what_a_handler_changes_is_sent_together_and_what_it_prints_and_raises_is_shown():
    grid, heard = vs.grid(), []
    page = GridPage(grid)

    def paint(cell):
        for near in hexes.within(cell, 1):
            grid.colours[near] = "red"
        grid.caption = "Painted"
        print("hello", len(grid.colours))
        return 1 / cell.q

    grid.on_click(paint)
    grid.on_click(heard.append)
    grid._pause = 60
    page.sent.clear()
    page.tell(clicked="0,0")
    [update] = [message["state"] for message in page.sent if message["method"] == "update"]
    assert update.keys() == {"caption", "_scene", "_settings"}
    assert (page.settings["printed"], heard) == ("hello 7", [(0, 0)])
    assert "ZeroDivisionError" in page.settings["alert"]["en"]
    page.tell(clicked="1,0")
    assert not page.settings["alert"]


def test_a_loop_of_changes_is_drawn_and_sent_only_now_and_then_and_its_end_arrives(monkeypatch):
    grid, drawn, draw = vs.grid(20), [], Drawing.texts
    page = GridPage(grid)
    monkeypatch.setattr("vollschaf._grid.throttle.monotonic", lambda: 5.0)
    monkeypatch.setattr(Drawing, "texts", lambda *given: drawn.append(1) or draw(*given))
    grid._throttle.__init__()
    for number, cell in enumerate(grid.cells):
        grid.colours[cell] = "red"
        grid.caption = number
    assert len(drawn) < 40 > len(page.sent)
    monkeypatch.undo()
    eventually(lambda: page.state["caption"] == "1260")
    assert len(page.scene["under"][0]["at"].split()) == 1261


def test_hold_sync_sends_all_at_its_end():
    grid = vs.grid(2)
    page = GridPage(grid)
    with grid.hold_sync():
        grid.caption = "Second round"
        grid.colours = {(0, 0): "red"}
        grid.labels[0, 0] = "X"
        assert page.sent == []
    assert [message["state"].keys() for message in page.sent] == [{"caption", "_scene"}]


def test_a_subclass_has_defaults_validators_and_observers_like_any_widget():
    class Lights(vs.HexGrid):
        count = traitlets.Int(0)

        @traitlets.default("cells")
        def _one_ring(self):
            return 1

        @traitlets.validate("colours")
        def _all_yellow(self, proposal):
            return dict.fromkeys(proposal.value, "Yellow")

        @traitlets.validate("selected")
        def _not_the_middle(self, proposal):
            if proposal.value == (0, 0):
                raise traitlets.TraitError("Not the middle.")
            return proposal.value

        @traitlets.observe("colours")
        def _count(self, change):
            self.count = len(change.new)

    lights = Lights(colours={(1, 0): "red"}, layout={"width": "300px"})
    page = GridPage(lights)
    lights.colours[0, 1] = "blue"
    lights.colours[0, 0] = "blue"
    assert (len(lights.cells), lights.count, set(lights.colours.values())) == (7, 3, {"yellow"})
    assert lights.layout.width == vs.grid(layout={"width": "300px"}).layout.width == "300px"
    page.write(selected=[0, 0])
    assert (page.state["selected"], lights.selected) == (None, None)
    assert "Not the middle" in page.settings["alert"]["en"]


def test_the_frame_follows_the_page_and_python_can_put_it_elsewhere():
    grid, slider = vs.grid(), IntSlider(max=99)
    grid.animate([{}] * 5)
    page = GridPage(grid)
    traitlets.link((grid, "frame"), (slider, "value"))
    before = page.settings["playback"]
    page.write(frame=3, _scene="nonsense")
    assert (slider.value, page.settings["playback"]["jumps"], grid._scene) == (3, before["jumps"], "{}")
    grid.frame = 3
    assert (before["plays"], page.settings["playback"]["jumps"]) == (True, before["jumps"] + 1)
    grid.frame = 50
    assert grid.frame == page.state["frame"] == 4


@pytest.mark.parametrize("make", [vs.grid, *BOARDS])
def test_coordinates_take_the_same_values_on_every_board(make):
    board, pictures = make(), {}
    for value in ("none", "axial", "cube", "odd-r", False, True):
        board.coordinates = value
        pictures[value] = board.picture()
        assert board.coordinates == {False: "none", True: "axial"}.get(value, value)
    assert (pictures["none"], pictures["axial"]) == (pictures[False], pictures[True])
    assert len(set(pictures.values())) == 4
    with pytest.raises(ValueError, match="odd-r"):
        board.coordinates = "offset"


def test_a_games_coordinates_read_as_true_or_false_until_it_is_given_a_system():
    game = vs.play(game=SMALL)
    assert game.coordinates is False
    game.coordinates = True
    assert game.coordinates is True


@pytest.mark.parametrize("gap", [None, float("nan"), pd.NA, pd.NaT, np.float32("nan")])
def test_a_gap_in_a_column_leaves_its_cell_blank(gap):
    column = pd.Series({(0, 0): "red", (1, 0): gap}, dtype=object)
    grid = vs.grid(labels=column, colours=column, values={(1, 0): gap}, caption=gap)
    assert (grid.labels, grid.colours, grid.values, grid.caption) == ({(0, 0): "red"}, {(0, 0): "red"}, {}, "")


@pytest.mark.parametrize("text", ["\x1b[31mred", "a\0b", "\ud83d"], ids=ascii)
def test_any_text_can_be_saved(text, tmp_path):
    def fail(cell):
        names = {cell: text}
        raise ValueError(names[cell])

    grid = vs.grid(1, caption=text, labels={(0, 0): text}, areas={text: [(0, 0)]}, legend={"red": text})
    for board in (grid, vs.trace(fail, vs.Hex(0, 0))):
        for suffix in ("svg", "gif", "html"):
            board.save(tmp_path / f"a.{suffix}")
        ElementTree.parse(tmp_path / "a.svg")
        json.dumps([board.get_state(), board._repr_mimebundle_()], ensure_ascii=False).encode()


def test_a_moving_picture_grows_with_what_changes(tmp_path):
    grid, sizes = vs.grid(12, coordinates=True), []
    for count_ in (1, 40):
        grid.animate([{"labels": {(0, 0): number}} for number in range(count_)])
        grid.save(tmp_path / "a.svg")
        sizes.append((tmp_path / "a.svg").stat().st_size)
    assert sizes[1] < 8 * sizes[0]


@pytest.mark.slow
def test_a_grid_loads_few_modules_and_none_of_a_games():
    code = "import sys, vollschaf as vs; vs.grid(); print(*(name for name in sys.modules if 'vollschaf.' in name))"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert len(loaded) < 60
    assert {name.split(".")[1] for name in loaded} == {"_base", "hexes", "_grid", "_rules"}


def test_a_short_animation_does_not_pull_back_a_longer_one_that_is_linked_to_it():
    grid = vs.grid(1)
    grid.animate([{"caption": number} for number in range(3)])
    page = GridPage(grid)
    page.write(frame=20)
    assert (grid.frame, page.state["frame"]) == (2, 20)
    grid.frame = 2
    page.parsed("_settings")
    assert page.state["frame"] == 2
