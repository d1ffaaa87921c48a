import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.games import SMALL, positions

import vollschaf as vs
from vollschaf._rules import Rules
from vollschaf._rules.scenes import find_tiles

OVERLAYS = ["territory", "trapped", "regions", "herds"]


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


@given(positions, st.sampled_from(["pointy", "flat"]))
@settings(max_examples=40)
@pytest.mark.slow
def test_a_picture_has_every_pasture_and_every_number(position, orientation):
    svg = position.svg(orientation=orientation)
    drawn = [element.get("data-hex") for element in ElementTree.fromstring(svg).findall("*[@data-hex]")]
    assert sorted(drawn) == sorted(f"{q},{r}" for q, r in position.cells)
    assert sorted(map(int, texts(svg))) == sorted(sheep for _, sheep in position.stacks.values() if sheep > 1)
    assert " id=" not in svg
    assert len(texts(position.svg(overlays=OVERLAYS))) >= len(texts(svg)) + len(position.regions())


def test_labels_stay_text():
    label = '</text><script>"&\x00'
    svg = SMALL.svg(labels={(1, 0): label}, arrows=[vs.Arrow((0, 0), (4, 0), label="<a>"), vs.Split((4, 2), (0, 2), 3)])
    assert texts(svg) == ["6", "6", "<a>", "3", '</text><script>"&\ufffd']


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"colours": {(0, 0): 'red" onload="x'}}, "is not a colour"),
        ({"colours": [(0, 0)]}, "a dictionary"),
        ({"arrows": [((0, 0), (0, 0))]}, "two different cells"),
        ({"arrows": [5]}, "An arrow is"),
        ({"overlays": ["fog"]}, "Overlays are chosen from"),
        ({"orientation": "round"}, "'pointy' or 'flat'"),
    ],
)
def test_bad_options_are_explained(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        vs.draw(SMALL, **options)


def test_trapped_sheep_are_counted():
    assert "−3" in texts(vs.Position.parse("0,0:r6..b2. 2 r").svg(overlays=["trapped"]))


def test_herds_are_outlined_only_when_they_decide():
    def has_outline(text):
        return 'stroke="#4a9df0"' in vs.Position.parse(text).svg()

    assert has_outline("0,0:b1r1r1b1 2 r")
    assert not has_outline("0,0:b1r1r1r1b1 2 r")
    last_move = vs.Position.parse("0,0:b1r1r1b1 2 r", rules=Rules(victory="last_move"))
    no_sheep = vs.Position.from_stacks([(0, 0)], {}, placed=True)
    assert 'stroke="#4a9df0"' not in last_move.svg() + no_sheep.svg()


@pytest.mark.parametrize("seed", range(5))
def test_seams_are_found_for_a_field_read_from_text(seed):
    cells = vs.Position.random(4, seed=seed).cells
    assert sorted(cell for tile in find_tiles(cells) for cell in tile) == sorted(cells)


def test_a_picture_is_saved_and_a_game_shows_its_last_move(tmp_path):
    game = vs.Game(SMALL)
    game.play("0,0>4,0:1")
    vs.draw(game).save(tmp_path / "a.svg")
    saved = (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert saved == game._repr_svg_() == game.position.svg(last_move=game.moves[-1]) != game.position._repr_svg_()


def test_splits_along_one_line_share_an_arrow_that_shows_each_number():
    svg = vs.draw(SMALL, arrows=[vs.Split((0, 0), (4, 0), sheep) for sheep in (2, 1)]).svg
    assert ">2, 1</text>" in svg


def test_the_bare_table_is_not_a_blank_picture():
    assert vs.Position.empty().svg().count("<g ") == len(vs.hexes.within((0, 0), 2))


def test_a_png_has_the_numbers_and_other_formats_are_refused(tmp_path):
    def png(text):
        vs.draw(vs.Position.parse(text)).save(tmp_path / "a.PNG")
        return (tmp_path / "a.PNG").read_bytes()

    assert png("0,0:r5..b2 2 r").startswith(b"\x89PNG")
    assert png("0,0:r5..b2 2 r") != png("0,0:r6..b2 2 r")
    with pytest.raises(ValueError, match=r"\.svg or \.png"):
        vs.draw(SMALL).save(tmp_path / "a.jpg")


@pytest.mark.parametrize("kind", ["colours", "arrows"])
def test_marks_that_are_equally_dark_differ_without_their_colours(kind):
    def colourless(colour):
        marks = {"colours": {(1, 0): colour}, "arrows": [vs.Arrow((0, 0), (1, 0), colour=colour)]}
        return re.sub("#[0-9a-f]+", "", SMALL.svg(**{kind: marks[kind]}))

    assert len({colourless(colour) for colour in ("red", "blue", "purple", "green")}) == 4


def test_arrows_of_two_colours_along_one_line_lie_side_by_side():
    arrows = [vs.Arrow((0, 0), (4, 0), colour="red", label=1), vs.Arrow((0, 0), (4, 0), label=5)]
    *_, red, green = ElementTree.fromstring(SMALL.svg(arrows=arrows)).iter("{http://www.w3.org/2000/svg}text")
    assert (red.text, green.text) == ("1", "5")
    assert float(green.get("y")) - float(red.get("y")) >= float(red.get("font-size"))


def test_a_long_label_takes_two_lines():
    svg = SMALL.svg(labels={(1, 0): "loss ≈ -1.5", (2, 0): "1, 2"})
    assert all(f">{line}</text>" in svg for line in ("loss", "≈ -1.5", "1, 2"))
