import json
import zipfile

import nbformat
import pytest
from support.games import SMALL
from support.page import Page

import vollschaf as vs
from vollschaf import Hex, hexes


def opposite(cell, centre):
    secret_of_the_teacher = centre + centre - cell
    return secret_of_the_teacher  # noqa: RET504


def about_the_origin(cell, centre):
    return -cell.q, -cell.r


CASES = [(cell, centre) for cell in [(3, 1), (0, 1)] for centre in [(2, 2), (0, 0), (1, 0)]]
OPPOSITE = vs.exercise(opposite, CASES, hints={about_the_origin: "Mind the <b>centre</b>."})


def test_an_exercise_is_handed_out_without_its_solution_and_draws_the_smallest_failure(tmp_path):
    OPPOSITE.save(file := tmp_path / "opposite.json")
    assert "secret" not in file.read_text()
    for given in (OPPOSITE, file, str(file)):
        assert vs.check(given, lambda cell, centre: [2 * centre.q - cell.q, 2 * centre.r - cell.r])
        report = vs.check(given, about_the_origin)
        assert (report.arguments, report.expected, report.right) == (((0, 1), (1, 0)), (2, -1), 2)
    assert report._repr_html_().count("<img") == 2
    assert "Mind the &lt;b&gt;centre" in report._repr_html_()


@pytest.mark.parametrize(
    ("solution", "cases", "right", "wrong"),
    [
        (lambda n: n / 3, range(4), lambda n: n * (1 / 3), lambda n: n // 3),
        (lambda text: text.upper(), ["mäh"], lambda text: "MÄH", lambda text: text),
        (lambda cells: list(cells), [{(0, 0), (1, 0)}], lambda cells: [cells.pop(), cells.pop()], lambda cells: []),
        (lambda numbers: sorted(numbers), [[2, 1]], lambda numbers: numbers.sort() or numbers, lambda numbers: numbers),
        (lambda board: board.legal_moves(), [SMALL], lambda board: set(board.legal_moves()), lambda board: []),
        (lambda cell: {cell: 1}, [(900, 0)], lambda cell: {tuple(cell): 1.0}, lambda cell: {}),
        (lambda a, b: a == b, [((0, 0), (0, 0))], lambda a, b: True, lambda a, b: False),
    ],
)
def test_answers_of_any_kind_are_compared_by_their_meaning(solution, cases, right, wrong, tmp_path):
    vs.exercise(solution, cases, name="task", hints="Think.").save(file := tmp_path / "task.json")
    assert vs.check(file, right)
    assert "Think." in vs.check(file, wrong)._repr_html_()


def test_order_counts_only_when_asked_for():
    def backwards(a, b):
        return hexes.line(b, a)

    made = [vs.exercise(hexes.line, [((0, 0), (2, 0))], ordered=ordered) for ordered in (False, True)]
    assert [vs.check(each, backwards).passed for each in made] == [True, False]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: vs.exercise(lambda n: n, [1]), "name="),
        (lambda: vs.exercise(opposite, [(0, 0, 0)]), r"tuple \(cell, centre\)"),
        (lambda: vs.exercise(opposite, []), "1 to 2000"),
        (lambda: vs.exercise(lambda n: None, [1], name="f"), "lack a return"),
        (lambda: vs.exercise(lambda n: n, [object()], name="f"), "works with numbers"),
        (lambda: OPPOSITE.save("opposite.py"), ".json"),
        (lambda: vs.check("missing.json", opposite), "no exercise in"),
    ],
)
def test_misuse_is_explained(call, message):
    with pytest.raises((TypeError, ValueError, FileNotFoundError), match=message):
        call()


def neighbours(cell):
    found = []
    for step in hexes.DIRECTIONS:
        found.append(cell + step)
        return found
    return found


def rotate(cell):
    return Hex(-cell.s, -cell.q, -cell.r)


def slide(position, cell, direction):
    while cell in position.cells and cell not in position.stacks:
        cell += direction
    return cell


def count_games(position):
    if not position.to_move:
        return 1
    return sum(count_games(position.after(move)) for move in position.legal_moves())


@pytest.mark.parametrize(
    ("function", "hint"),
    [(neighbours, "inside a loop"), (rotate, "only q and r"), (slide, "never start"), (count_games, "is None")],
)
def test_common_slips_get_their_hint(function, hint):
    assert hint in repr(vs.check(function))


def test_ready_gives_one_form_or_a_kind_line(capsys):
    def flood_fill(start, cells):
        found = hexes.flood_fill(start, cells)
        cells -= found
        return ([q, r] for q, r in found)

    cells = {Hex(0, 0), Hex(1, 0)}
    assert [cell.s for cell in vs.ready(flood_fill)(Hex(0, 0), cells)] == [0, -1]
    assert len(cells) == 2
    assert vs.ready(slide) is None
    assert capsys.readouterr().out.startswith("This cell needs your function slide.")


def notebook(*cells):
    return json.dumps(nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells))))


DISTANCE = "def distance(a, b):\n    return sum(map(abs, (a.q - b.q, a.r - b.r, a.s - b.s))) / 2\nvs.check(distance)"
MIRROR = "def opposite(cell, centre):\n    return centre * 2 - cell"
HAND_INS = {
    "anna.ipynb": notebook("%matplotlib inline\nimport vollschaf as vs", "input()", "for in", DISTANCE, MIRROR),
    "=ben.ipynb": notebook(DISTANCE.replace("/ 2", ""), "def opposite(cell, centre):\n    '''Your code.'''"),
    "cem/work.ipynb": notebook("from mine import distance", "def opposite(cell, centre)\n    return cell"),
    "cem/mine.py": DISTANCE.rpartition("\n")[0],
    "dana.py": f"import os\ndef distance(a, b):\n    os._exit(0)\n{MIRROR}",
    "eli.ipynb": '{"cells": [',
    "finn.pdf": "%PDF",
    "gus.ipynb": notebook("print('Last week')"),
}


@pytest.mark.slow
def test_a_class_is_graded_whatever_it_hands_in(tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for name, text in HAND_INS.items():
            archive.writestr(name, text)
    grades = vs.grade(tmp_path / "class.zip", ["distance", OPPOSITE], language="de")
    rows = {row["name"]: row for row in grades.rows}
    points = {name: (row["distance"], row["opposite"]) for name, row in rows.items()}
    assert points == {
        "anna": (1, 1),
        "=ben": (0, 0),
        "cem": (1, 0),
        "dana": (0, 1),
        "eli": (0, 0),
        "finn": (0, 0),
        "gus": (0, 0),
    }
    assert [name for name, row in rows.items() if not row["note"]] == ["anna"]
    assert rows["cem"]["note"] == "opposite: Python kann work.ipynb, Zelle 2, Zeile 1 nicht lesen: expected ':'."
    assert rows["gus"]["note"].startswith("Keine der Funktionen steht in: gus.ipynb")
    assert "Alle Aufgaben bestanden: 1 von 7." in repr(grades)
    assert ("zwei der drei Koordinaten" in grades.feedback("=ben"), "<img" in grades.feedback("=ben")) == (True, True)
    assert "work.ipynb, Zelle 2" in grades.feedback("cem")
    assert "\n=ben" not in grades.to_csv()


@pytest.mark.slow
def test_a_hand_in_that_blocks_is_stopped_and_the_exercises_are_found(tmp_path):
    (tmp_path / "slow.py").write_text("import time\ndef distance(a, b):\n    time.sleep(99)\n")
    [row] = vs.grade(tmp_path, seconds=1).rows
    assert row == {
        "name": "slow",
        "passed": 0,
        "distance": 0,
        "note": "distance: Never ended, and was stopped after 1 s.",
    }


def test_when_no_hand_in_can_be_read_each_is_named(tmp_path):
    (tmp_path / "ada.ipynb").write_text('{"cells": [')
    (tmp_path / "ben.ipynb").write_text("<html>")
    with pytest.raises(ValueError, match=r"can be read.*\nada: .*ada\.ipynb.*\nben: .*ben\.ipynb"):
        vs.grade(tmp_path)


@pytest.mark.parametrize("name", [None, "", "two words"])
def test_an_exercise_file_needs_a_name_that_a_function_can_have(name, tmp_path):
    path = tmp_path / "task.json"
    vs.exercise(lambda n: 2 * n, [1, 2], name="double").save(path)
    path.write_text(path.read_text().replace('"double"', json.dumps(name)))
    with pytest.raises(ValueError, match="is no name for a function"):
        vs.check(path, lambda n: 2 * n)


def test_the_explorer_counts_what_is_on_the_grid_and_floods_from_no_wall():
    page = Page(vs.explore_hexes(radius=2, tool="ring", walls=[(0, 0)]))
    page.board.selected = (2, 0)
    assert "5 cells on the grid, and 7 beyond it" in page.says()
    page.board.tool, page.board.selected = "flood_fill", (0, 0)
    assert ("can't start on a wall" in page.says(), page.board.result) == (True, None)
    page.board.selected = (1, 0)
    page.board.tool = "coordinates"
    assert f"{page.board.code.splitlines()[-1]}\n{page.board.result!r}" in page.says()
    page.board.tool = "sight_lines"
    assert page.board.code.splitlines()[-1] in page.says()
    assert "SightLine" not in page.says()
