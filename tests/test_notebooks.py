"""Every notebook runs from top to bottom; a lesson also with its solutions, and with other forms that pass."""

import ast
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from IPython.core.formatters import DisplayFormatter
from ipywidgets import Widget
from support.hand_ins import DICE, write
from support.page import GridPage

import vollschaf as vs

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error::UserWarning")]

ROOT = Path(__file__).parents[1]
FOLDER, SOURCES = ROOT / "notebooks", ROOT / "notebook_sources"
EVERY = sorted(path for path in FOLDER.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts)
LESSONS = sorted(FOLDER.glob("lesson-*"))
OTHERS = [path for path in EVERY if path.parent.name != "de" and path not in LESSONS]
UNSOLVED = r'vs\.ready\((?!"bot", "halver")'  # Lesson 5 gives that bot ready-made.


def name(path):
    return path.relative_to(FOLDER).as_posix()


def read(path):
    return nbformat.read(path, as_version=4)


def solutions_of(lesson):
    return FOLDER / "solutions" / lesson.relative_to(FOLDER)


def german(path):
    head = (SOURCES / f"{path.stem}.txt").read_text(encoding="utf-8").split("\n")[0]
    return path.parent / "de" / f"{head.removeprefix('de: ')}.ipynb"


def code(path):
    return {cell.id: cell.source for cell in read(path).cells if cell.cell_type == "code"}


def exercises(cells):
    return {key: value for key, value in cells.items() if key.startswith("exercise-")}


def solved(lesson):
    return code(lesson) | exercises(code(solutions_of(lesson)))


class Session:
    """Runs cells as a kernel does, without the seconds that one takes to start."""

    def __init__(self, capsys):
        self.shown, self._capsys = [], capsys
        self.names = {"__name__": "__main__", "display": self.shown.append}

    def cell(self, source):
        """Gives all that it printed and showed, as text."""
        before, statements = len(self.shown), ast.parse(source).body
        last = statements.pop() if isinstance(statements[-1], ast.Expr) else None
        exec(compile(ast.Module(statements, []), "<cell>", "exec"), self.names)
        if last and (value := eval(compile(ast.Expression(last.value), "<cell>", "eval"), self.names)) is not None:
            self.shown.append(value)
        texts = [DisplayFormatter().format(value)[0]["text/plain"] for value in self.shown[before:]]
        printed = self._capsys.readouterr()
        assert not printed.err
        return printed.out + "".join(texts)

    def run(self, cells, translated=None):
        """A translated cell runs just before its original, if it differs."""
        said = {}
        for key, source in cells.items():
            if translated and translated[key] != source:
                self.cell(translated[key])
            said[key] = self.cell(source)
        return said

    def of_type(self, kind):
        return [value for value in self.shown if type(value).__name__ == kind]

    def checks(self):
        return [report.passed for report in self.of_type("CheckReport")]


@pytest.fixture
def session(tmp_path, monkeypatch, capsys):
    (tmp_path / "de").mkdir()
    monkeypatch.chdir(tmp_path / "de")
    yield Session(capsys)
    Widget.close_all()


def build(*options):
    tool = ROOT / "tools" / "build_notebooks.py"
    return subprocess.run([sys.executable, tool, *options], capture_output=True, text=True)


def test_the_notebooks_and_guides_are_those_of_their_sources():
    finished = build("--check")
    assert finished.returncode == 0, finished.stderr


def test_an_edited_notebook_and_a_text_in_one_language_are_noticed(tmp_path):
    source = Path(shutil.copytree(SOURCES, tmp_path / SOURCES.name)) / "play.txt"
    assert build("--root", tmp_path).returncode == 0
    (tmp_path / "notebooks" / "de" / "spielen.ipynb").write_text("{}")
    assert "spielen.ipynb" in build("--root", tmp_path, "--check").stderr
    source.write_text(source.read_text(encoding="utf-8") + "%% en\nMore.\n", encoding="utf-8")
    assert "each text in both languages" in build("--root", tmp_path).stderr


def test_notebooks_are_valid_and_their_links_lead_somewhere():
    for path in EVERY:
        nbformat.validate(notebook := read(path))
        for link in re.findall(r"\]\((\S*?\.ipynb)\)", "\n".join(cell.source for cell in notebook.cells)):
            assert (path.parent / link).exists(), (path, link)


def test_the_teachers_plan_for_each_quiz_lesson_fills_45_minutes():
    pages = list((FOLDER / "solutions").rglob("quiz-*.ipynb"))
    assert [sum(map(int, re.findall(r'"\| (\d+) \|', page.read_text(encoding="utf-8")))) for page in pages] == [45] * 6


def test_each_lesson_leaves_ten_minutes():
    for lesson in LESSONS:
        for path in (lesson, german(lesson)):
            assert sum(map(int, re.findall(r"\((\d+) [Mm]inute[sn]\)", path.read_text(encoding="utf-8")))) == 35, path


@pytest.mark.parametrize("path", OTHERS, ids=name)
def test_a_notebook_runs(path, session):
    assert any(session.run(code(path), code(german(path))).values())
    assert all(session.checks())


def test_the_gallery_can_be_played(session):
    session.run(code(FOLDER / "gallery.ipynb"))
    board, maze = session.names["board"], session.names["maze"]
    for row in range(7):
        for column in (0, 1):
            GridPage(board).tell(clicked=f"{column},{row}")
    assert (board.caption, len(board.colours)) == ("Red wins", 13)
    GridPage(maze).tell(hovered="3,0")
    assert (maze.values[3, 0], maze.values[5, 0]) == (0, 2)
    editor = session.names["editor"]
    GridPage(editor).tell(dragged=[f"{4 - row // 2},{row}" for row in range(7)], markers={"goal": "8,3"})
    assert (editor.caption, editor.paths["path"][-1]) == ("Cost: 10", (8, 3))


@pytest.mark.parametrize("path", [FOLDER / "play.ipynb", FOLDER / "de" / "spielen.ipynb"], ids=name)
def test_a_board_that_is_kept_for_tomorrow_runs_alone(path, session):
    kept = [source for source in code(path).values() if "profile=" in source]
    assert len(kept) == 3
    for source in kept:
        session.names.pop("vs", None)
        assert session.cell(source)


@pytest.mark.parametrize("lesson", LESSONS, ids=name)
def test_an_unsolved_lesson_is_kind(lesson, session):
    cells = code(lesson)
    said = session.run(cells, code(german(lesson)))
    assert all("○" in text for text in exercises(said).values())
    assert all("This cell needs your function" in said[key] for key in cells if re.search(UNSOLVED, cells[key]))


@pytest.mark.parametrize("path", [*LESSONS, FOLDER / "gallery.ipynb"], ids=name)
def test_each_cell_runs_after_the_first_alone_or_says_which_to_run(path, session):
    first, *others = code(path).values()
    for source in others:
        session.names = {"__name__": "__main__", "display": session.shown.append}
        session.cell(first)
        said = session.cell(source)
        assert "NameError" not in said
        assert "vs.ready(" not in source or "Run the cell above that defines it" in said


def use_the_boards(session):
    """A student's function runs only when its explorer is clicked, or its bot is asked."""
    for explorer in session.of_type("HexExplorer"):
        if shown := explorer._viewer.mode._show:
            for cell in explorer._viewer.mode._land.grid.cells:
                assert shown(cell) is not None
    assert all(run.error is None and run.frame_count > 5 for run in session.of_type("TraceBoard"))
    for grid in session.of_type("HexGrid"):
        page = GridPage(grid)
        page.tell(hovered="1,0", dragged=["1,0"])
        assert page.settings["alert"] == ""
    if bot := session.names.get("my_first_bot"):
        assert bot(session.names["position"]) in session.names["position"].legal_moves()


@pytest.mark.parametrize("lesson", LESSONS, ids=name)
def test_a_solved_lesson_runs(lesson, session):
    # Lesson 5's German cells play the same games again.
    said = "".join(session.run(solved(lesson), None if "bots" in lesson.name else solved(german(lesson))).values())
    assert set(session.checks()) == {True}
    assert "This cell needs" not in said
    assert "What it did" not in said, "a bot has forfeited"
    use_the_boards(session)
    for tree in session.of_type("GameTree"):
        width, height = map(int, re.search(r'width="(\d+)" height="(\d+)"', tree.svg).groups())
        assert (width <= 960, height <= 540) == (True, True), (width, height)


def returning(function, form):
    """Wraps the lesson's solution, so that its `answer` takes another form."""
    return f"""
def {function}(*arguments, solution={function}):
    answer = solution(*arguments)
    return {form}
"""


EATING = """
def flood_fill(start, cells):
    cells.discard(start)
    reached = [start]
    for beside in hexes.neighbours(start):
        if beside in cells:
            reached += flood_fill(beside, cells)
    return reached
"""
FORMS = {
    "neighbours as lists": (1, "neighbours", returning("neighbours", "[[q, r] for q, r in answer]")),
    "distance with / 2": (2, "distance", returning("distance", "2 * answer / 2")),
    "slide as a list": (2, "slide", returning("slide", "list(answer)")),
    "moves as tuples": (2, "legal_moves", returning("legal_moves", "[(m.origin, m.target, m.sheep) for m in answer]")),
    "moves as a set": (2, "legal_moves", returning("legal_moves", "set(answer)")),
    "a flood that removes from cells": (3, "flood_fill", returning("flood_fill", "arguments[1].clear() or answer")),
    "a recursive flood that removes from cells": (3, "flood_fill", EATING),
    "groups as generators": (3, "groups", returning("groups", "(iter(group) for group in answer)")),
}


@pytest.mark.parametrize(("number", "function", "form"), FORMS.values(), ids=FORMS)
def test_an_answer_that_passes_works_in_every_later_cell(number, function, form, session):
    cells = solved(LESSONS[number - 1])
    solution, _, check = cells[f"exercise-{function}"].rpartition("\n")
    said = session.run(cells | {f"exercise-{function}": solution + form + check})
    assert set(session.checks()) == {True}
    assert "This cell needs" not in "".join(said.values())
    use_the_boards(session)


def test_a_flood_that_gave_a_set_still_gives_one():
    flood = vs.ready("flood_fill", lambda start, cells: set(map(tuple, vs.hexes.flood_fill(start, cells))))
    assert flood(vs.Hex(0, 0), cells={vs.Hex(0, 0)}) | {1} == {(0, 0), 1}


def handed_in(cells):
    return nbformat.writes(nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells.values()))))


def test_a_solved_lesson_gets_full_marks(tmp_path):
    write(tmp_path, {"ada.ipynb": handed_in(solved(LESSONS[2])), "bob.ipynb": handed_in(code(LESSONS[2]))})
    grades = vs.grade(tmp_path, ["flood_fill", "groups", "outer_edge"])
    assert {row["name"]: row["flood_fill"] + row["groups"] + row["outer_edge"] for row in grades.rows} == {
        "ada": 3,
        "bob": 0,
    }


def test_the_class_tournament_takes_the_lesson_itself_as_a_hand_in(session):
    (cell,) = [source for source in code(LESSONS[4]).values() if "load_bots" in source]
    write(Path("bots"), {"ada.ipynb": handed_in(solved(LESSONS[4])), "bob.py": "def champion(:", "cem.py": DICE})
    session.cell("import vollschaf as vs\n" + cell.replace("games=12", "games=2").replace("[1, 3, 5]", "[1]"))
    assert {row.name: row.forfeits for row in session.names["results"].standings} == {"ada": 0, "cem": 0}
    assert len(Path("grades.csv").read_text(encoding="utf-8").splitlines()) == 4
    assert sorted(page.stem for page in Path("feedback").iterdir()) == ["ada", "bob", "cem"]
    assert Path("league", "league.json").exists()


def test_the_lesson_on_paths_goes_on_with_the_map_that_the_student_has_painted(session):
    first, *others = solved(FOLDER / "lesson-6-paths.ipynb").values()
    session.cell(first)
    painted = session.names["my_map"]
    painted.water, painted.walls, painted.selected = [(-2, 0)], [(-2, 1)], (3, -1)
    painted.fences = [((3, -1), beside) for beside in vs.hexes.neighbours((3, -1))]
    said = "".join(session.cell(source) for source in others)
    assert said.count("cost: no way") == 3
    maps = [(one.water, one.walls, one.fences, one.selected) for one in session.of_type("HexExplorer")]
    assert maps == [maps[0]] * 3
