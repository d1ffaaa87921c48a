import json
import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.hand_ins import notebook, write

import vollschaf as vs
from vollschaf._exercises.checking import EXERCISES
from vollschaf._hand_ins.jupyter import SKIPPED_CALLS

pytestmark = pytest.mark.slow

RIGHT = "def distance(a, b):\n    q, r = a.q - b.q, a.r - b.r\n    return max(abs(q), abs(r), abs(q + r))\n"
PLUS = RIGHT.replace("return ", "return EXTRA + ")
STUB = "def distance(a, b):\n    ..."
UNSTOPPABLE = "while True:\n    try:\n        while True: pass\n    except: pass\n"
HANGS = "def {}:\n" + "".join(f"    {line}\n" for line in UNSTOPPABLE.splitlines())
RIGHT_WORK = {
    "help and shell": ["here = !ls\n" + PLUS + "distance?", "%time EXTRA = here.index('table.json') * 0"],
    "cell magics": ["%%writefile mine.py\nEXTRA = 0", "%%time\nfrom mine import EXTRA\n" + PLUS],
    "installs": ["!pip --version; touch ran\npip install x\nimport os\nEXTRA = int(os.path.exists('ran'))", PLUS],
    "awaits": ["import asyncio\nEXTRA = await asyncio.sleep(0, 0)\n" + PLUS],
    "drafts": ["def distance(a, b)\n    return 0", RIGHT, STUB, "distance = 3"],
    "helper changed later": ["EXTRA = 0", PLUS, "EXTRA = 'my notes'"],
    "list used up later": ["ZERO = [0]", PLUS.replace("EXTRA", "ZERO[0]"), "last = ZERO.pop()", "max = 3"],
    "another order": ["EXTRA = json.load(open('table.json'))", PLUS, "import json"],
    "cells that end or hang": ["import os\nos._exit(1)", "while True: pass", UNSTOPPABLE, "exit()", RIGHT],
    "other exercise hangs": [HANGS.format("neighbours(cell)"), RIGHT],
    "later version ends the process": [RIGHT, "import os\ndef distance(a, b):\n    os._exit(0)"],
}
ZEROS = {
    "wrong": (
        RIGHT.replace("return", "return 1 +"),
        "Wrong for distance(a=(0, 0), b=(0, 0)), case 1 of 183: gave 1, expected 0.",
    ),
    "raises": (PLUS, "NameError: name 'EXTRA' is not defined"),
    "failed import": ("from nowhere import EXTRA\n" + PLUS, "No module named 'nowhere'"),
    "prints": (RIGHT.replace("return max(abs(q), abs(r), abs(q + r))", "print(q)"), "Printed, but returned nothing"),
    "no return": (RIGHT.replace("return ", ""), "Returned nothing"),
    "stub after import": ("from vollschaf.hexes import distance\n" + STUB, "distance: Not written."),
    "star": ("from vollschaf.hexes import *\ndistance((0, 0), (1, 1))", "distance: Not written."),
    "syntax": ("x = 1\n" + RIGHT.replace("):", ")"), "can't read x.py, line 2: expected ':'"),
}
GROUPS = """
from vollschaf import hexes
def groups({0}):  # {0}
    found, {1} = [], set({0})
    while {1}:
        group, todo = set(), [{1}.pop()]
        for cell in todo:
            group.add(cell)
            todo += [other for other in hexes.neighbours(cell) if other in {1} and other not in todo]
        {1} -= group
        found.append(group)
    return found
"""
FLAGGED = {
    "ada/x.py": GROUPS.format("cells", "left") + RIGHT,
    "ben/x.py": RIGHT + GROUPS.format("felder", "rest"),
    "cem/x.py": "from vollschaf.hexes import distance as d, groups\ndef distance(a, b):\n    return d(a, b)",
}


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    files = {f"{name}/x.ipynb": notebook(*cells) for name, cells in RIGHT_WORK.items()}
    files |= {f"{name}/table.json": "0" for name in RIGHT_WORK}
    files |= {f"{name}/x.py": code for name, (code, _) in ZEROS.items()}
    files["syntax error elsewhere/x.py"] = f'"""\nNotes\n"""\ndef line(a, b:\n    pass\n\n{RIGHT}for in'
    folder = write(tmp_path_factory.mktemp("class"), files | FLAGGED)
    return {row["name"]: row for row in vs.grade(folder, ["neighbours", "distance", "groups"], seconds=2).rows}


@pytest.mark.parametrize("name", [*RIGHT_WORK, "syntax error elsewhere"])
def test_right_work_gets_its_point(rows, name):
    assert rows[name]["distance"] == 1, rows[name]["note"]


@pytest.mark.parametrize("name", ZEROS)
def test_every_zero_has_its_reason(rows, name):
    assert rows[name]["distance"] == 0
    assert ZEROS[name][1] in rows[name]["note"]


def test_notes_tell_of_versions_copies_and_the_librarys_functions_and_cost_nothing(rows):
    assert "distance is defined 3 times, and the best version counts (x.ipynb, cell 2" in rows["drafts"]["note"]
    assert "neighbours: Never ended" in rows["other exercise hangs"]["note"]
    assert [rows[name]["passed"] for name in ("ada", "ben", "cem")] == [2, 2, 2]
    assert rows["ada"]["note"].endswith("written. groups is the same as that of ben, apart from names and comments.")
    assert rows["cem"]["note"].count("calls the package's own") == 2


def test_every_kind_of_board_is_left_out_of_a_hand_in():
    boards = {
        name for name in vs.__all__ if getattr(getattr(vs, name), "__module__", "").startswith("vollschaf._widgets")
    }
    assert {"play", "quiz"} <= boards <= set(SKIPPED_CALLS)


def solution_cells(path):
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    return {
        cell["id"].removeprefix("exercise-"): "".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"
    }


SOLUTIONS = [
    solution_cells(path) for path in sorted(Path(__file__).parents[2].glob("notebooks/solutions/lesson-[1-4]*"))
]
SCRATCH = [
    "{name}?",
    "%time print('hello')",
    "files = !ls",
    "print({name})\nprint('x' * 100_000)",
    "def {name}(*arguments)\n    return 0",
    "def {name}(*arguments):\n    return 0",
    "def {name}(*arguments):\n    ...",
    "{name} = 7",
    "answer = input()",
    "1 / 0",
    "import not_installed",
    "Notes on what {name} does, in a code cell.",
    "board = vs.play('human', 'strong')\nboard.game.play('@0,0')",
]
BREAKS = [
    lambda code: re.sub(r"(?m)^(def .*:)$", r"\1\n    return 'wrong'", code),
    lambda code: re.sub(r"(?m)^(def .*:)$", r"\1\n    raise KeyError", code),
    lambda code: re.sub(r"(?m)^(def .*):$", r"\1", code),
]


@settings(max_examples=4, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.data())
def test_clutter_costs_no_point_and_a_broken_answer_costs_only_its_own(data):
    solved = data.draw(st.sampled_from(SOLUTIONS))
    names = [name for name in solved if name in EXERCISES]
    extra = st.tuples(st.sampled_from(SCRATCH), st.sampled_from(names)).map(lambda pair: pair[0].format(name=pair[1]))
    cells = data.draw(st.permutations([*solved.values(), *data.draw(st.lists(extra, min_size=2, max_size=8))]))
    broken, breaking = data.draw(st.sampled_from(names)), data.draw(st.sampled_from(BREAKS))
    files = {
        "cluttered.ipynb": notebook(*cells),
        "broken.ipynb": notebook(*(breaking(cell) if cell == solved[broken] else cell for cell in cells)),
    }
    with TemporaryDirectory() as folder:
        rows = vs.grade(write(Path(folder), files), names).rows
    lost = {row["name"]: [name for name in names if not row[name]] for row in rows}
    assert lost == {"cluttered": [], "broken": [broken]}, [row["note"] for row in rows]


@pytest.mark.skipif(sys.platform == "win32", reason="There a worker ends only when its time is up.")
def test_a_stuck_hand_in_does_not_outlive_a_killed_kernel(tmp_path):
    note = f"os.rename('pid', {str(tmp_path / 'pid')!r})\n"
    code = "import os\nwith open('pid', 'w') as file: file.write(str(os.getpid()))\n" + note
    write(tmp_path, {"in/ada.py": code + HANGS.format("distance(a, b)")})
    script = "import vollschaf as vs; vs.grade('in', 'distance')"
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, stderr=subprocess.DEVNULL) as kernel:
        try:
            assert any((tmp_path / "pid").exists() or time.sleep(0.1) for _ in range(300))
            stuck = psutil.Process(int((tmp_path / "pid").read_text()))
        finally:
            kernel.kill()

    def has_ended():
        try:
            return stuck.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert any(has_ended() or time.sleep(0.1) for _ in range(200))
