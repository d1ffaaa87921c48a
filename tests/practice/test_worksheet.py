import re

import pytest

import vollschaf as vs

ROW = vs.Position.parse("0,0:r3..b2./0,1:. 2 r")
RING = vs.Position.from_stacks(vs.hexes.within((0, 0), 2), {})


def sheets(*items, **options):
    return re.findall("<section>.*?</section>", vs.worksheet(items, **options).html)


def labels(sheet):
    return sorted(re.findall(">([^<>]+)</text>", sheet))


def test_each_phase_gets_a_question_that_suits_it_and_answers_are_apart():
    over = vs.Position.parse("0,0:r1r1b1r1b1b1b1r1 2 -")
    asked, answered = sheets(ROW, RING, over)
    for answer in ("Arrows: 2. Moves: 4.", "Outer pastures: 12.", "Blue: pastures 4, herd 3. Ahead: Blue."):
        assert answer in answered
        assert answer not in asked
    assert sheets(ROW, RING, over, answers=False) == [asked]


def test_coordinates_and_distances():
    asked, answered = sheets((ROW, "coordinates"))
    assert (labels(asked), len(labels(answered))) == (["0,0", "0,1", "1,0"], 6)
    asked, answered = sheets(ROW, question="distance")
    assert (labels(asked), labels(answered)) == (["2", "3", "A"], ["1", "2", "2", "3", "A", "–"])


def test_puzzles_come_with_their_solutions():
    duel, solo = (next(puzzle for puzzle in vs.puzzles.pack() if puzzle.goal == goal) for goal in ("win", "fill"))
    asked, answered = sheets(duel, solo, language="de")
    assert "zieht und gewinnt" in asked
    assert ", ".join(str(move.sheep) for move in solo.line) in answered
    assert answered.count('opacity="0.88"') == len({move.target for move in duel.solutions}) + len(solo.line)


def test_the_page_is_grey_self_contained_and_keeps_a_title_as_text(tmp_path):
    four = vs.Position.from_stacks(RING.cells, {(seat - 2, 0): (seat, 3) for seat in range(4)}, players=4)
    items = [(four, name) for name in ("moves", "outer_edge", "score", "coordinates", "distance")]
    vs.worksheet([*items, *vs.puzzles.pack()[::20]], title="<script>Übung").save(tmp_path / "sheet.html")
    page = (tmp_path / "sheet.html").read_text(encoding="utf-8")
    for colour in set(re.findall("#([0-9a-f]{6}|[0-9a-f]{3})\\b", page)):
        channels = bytes.fromhex(colour if len(colour) == 6 else "".join(digit * 2 for digit in colour))
        assert max(channels) - min(channels) < 12, colour
    assert "&lt;script&gt;Übung" in page
    assert not re.search("<script|src=|href=", page)


@pytest.mark.parametrize(
    ("items", "said"),
    [
        ([], "1 to 200"),
        (["a field"], "positions, puzzles"),
        ([(ROW, "why")], "outer_edge"),
        ([(RING, "moves")], "can be split"),
        (vs.Position.empty(), "no tiles"),
    ],
)
def test_what_makes_no_worksheet_is_named(items, said):
    with pytest.raises((TypeError, ValueError), match=said):
        vs.worksheet(items)


def test_a_worksheet_says_where_the_last_move_wins_and_is_saved_only_as_a_page(tmp_path):
    sheet = vs.worksheet(vs.Position.parse("0,0:r2.b2 2 r last_move"))
    assert "move loses" in sheet.html
    with pytest.raises(ValueError, match=r"\.html"):
        sheet.save(tmp_path / "sheet.pdf")
    assert not list(tmp_path.iterdir())
