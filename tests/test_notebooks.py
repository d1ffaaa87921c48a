"""Every notebook runs from top to bottom; a lesson also with its solutions put in."""

import ast
import os
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import vollschaf as vs

FOLDER = Path(__file__).parents[1] / "notebooks"
SOLUTIONS = FOLDER / "solutions"
EVERY = sorted(path for path in FOLDER.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts)
LESSONS = [path for path in EVERY if path.name.startswith(("lesson-", "lektion-")) and SOLUTIONS not in path.parents]


def name(path):
    return path.relative_to(FOLDER).as_posix()


def read(path):
    return nbformat.read(path, as_version=4)


def solutions_of(lesson):
    return SOLUTIONS / lesson.relative_to(FOLDER)


def code(path):
    return {cell.id: cell.source for cell in read(path).cells if cell.cell_type == "code"}


def exercises(cells):
    return {key: value for key, value in cells.items() if key.startswith("exercise-")}


@contextmanager
def kernel_in(folder):
    """Gives a function that runs cells from a clean slate, and returns what each showed. There is no numba."""
    client = NotebookClient(nbformat.v4.new_notebook(), timeout=180, kernel_name="python3", store_widget_state=False)

    def run(cells):
        client.nb.cells = [nbformat.v4.new_code_cell(source) for source in ("%reset -f", *cells.values())]
        for index, cell in enumerate(client.nb.cells):
            client.execute_cell(cell, index)
        outputs = dict(zip(cells, (cell.outputs for cell in client.nb.cells[1:]), strict=True))
        assert not [output.text for shown in outputs.values() for output in shown if output.get("name") == "stderr"]
        return {key: "".join(output.get("data", {}).get("text/plain", "") for output in outputs[key]) for key in cells}

    with client.setup_kernel(cwd=str(folder), env=os.environ | {"VOLLSCHAF_JIT": "0"}):
        yield run


@pytest.mark.parametrize("path", EVERY, ids=name)
def test_a_notebook_is_valid_and_holds_no_outputs(path):
    nbformat.validate(read(path))
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in read(path).cells)


@pytest.mark.parametrize("path", sorted({*EVERY} - {*LESSONS, *map(solutions_of, LESSONS)}), ids=name)
def test_a_notebook_runs(path, tmp_path):
    with kernel_in(tmp_path) as run:
        assert any(run(code(path)).values())


@pytest.mark.parametrize("lesson", LESSONS, ids=name)
def test_a_lesson_runs_unsolved_and_solved(lesson, tmp_path):
    cells, solutions = code(lesson), code(solutions_of(lesson))
    assert list(exercises(cells)) == list(exercises(solutions))
    with kernel_in(tmp_path) as run:
        assert {shown[0] for shown in exercises(run(cells)).values()} == {"○"}
        assert {shown[0] for shown in exercises(run(solutions)).values()} == {"✓"}
        solved = run(cells | exercises(solutions))
    assert {shown[0] for shown in exercises(solved).values()} == {"✓"}
    assert "What it did" not in "".join(solved.values()), "a bot has forfeited"


def test_the_class_tournament_takes_the_files_that_are_handed_in(tmp_path, monkeypatch, capsys):
    (cell,) = [source for source in code(FOLDER / "lesson-5-bots.ipynb").values() if "run_path" in source]
    (tmp_path / "bots").mkdir()
    helper = "import random\ndef pick(moves): return random.choice(moves)\n"
    (tmp_path / "bots" / "ada.py").write_text(helper + "def champion(position): return pick(position.legal_moves())")
    (tmp_path / "bots" / "bob.py").write_text("def champion(position:")
    monkeypatch.chdir(tmp_path)
    names = {"vs": vs}
    exec(cell.replace("vs.tournament(", "results = vs.tournament(").replace("games=6", "games=2"), names)
    assert {row.name: row.forfeits for row in names["results"].standings} == {"ada": 0, "easy": 0, "random": 0}
    assert "bob.py is left out: SyntaxError" in capsys.readouterr().out


@pytest.mark.parametrize("lesson", LESSONS, ids=name)
def test_solutions_keep_the_lessons_stubs_and_helpers(lesson):
    cells, solutions = code(lesson), code(solutions_of(lesson))
    for key, stub in exercises(cells).items():
        lines, solved = stub.splitlines(), solutions[key].splitlines()
        assert (lines[:2], lines[-1]) == (solved[:2], solved[-1])
    for helper in ast.parse(solutions["setup"]).body:
        if isinstance(helper, ast.FunctionDef):
            assert ast.get_source_segment(solutions["setup"], helper) in "\n".join(cells.values())


class WithoutWords(ast.NodeTransformer):
    def visit_Expr(self, node):
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_Call(self, node):
        node.keywords = [keyword for keyword in node.keywords if keyword.arg != "language"]
        if getattr(node.func, "id", "") == "print":
            node.args = [argument for argument in node.args if not isinstance(argument, ast.Constant)]
        return self.generic_visit(node)


@pytest.mark.parametrize("german", [path for path in EVERY if path.name.startswith("lektion-")], ids=name)
def test_a_german_lesson_has_the_code_of_the_english_one(german):
    (english,) = german.parents[1].glob(f"lesson-{german.name.split('-')[1]}-*.ipynb")
    assert [cell.id for cell in read(german).cells] == [cell.id for cell in read(english).cells]
    for ours, theirs in zip(code(german).values(), code(english).values(), strict=True):
        assert ast.dump(WithoutWords().visit(ast.parse(ours))) == ast.dump(WithoutWords().visit(ast.parse(theirs)))
        assert ours.count('language="de"') == sum(map(ours.count, ("vs.check(", "vs.play(", "vs.explore_hexes(")))
