import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from ipywidgets import Widget
from support.hand_ins import notebook, write

import vollschaf as vs
from vollschaf._coursework.exercises.checking import EXERCISES
from vollschaf._coursework.hand_ins.jupyter import SKIPPED_CALLS

pytestmark = pytest.mark.slow

CASES = len(EXERCISES["distance"].cases())
RIGHT = "def distance(a, b):\n    q, r = a.q - b.q, a.r - b.r\n    return max(abs(q), abs(r), abs(q + r))\n"
PLUS = RIGHT.replace("return ", "return EXTRA + ")
STUB = "def distance(a, b):\n    ..."
UNSTOPPABLE = "while True:\n    try:\n        while True: pass\n    except: pass\n"
HANGS = "def {}:\n" + "".join(f"    {line}\n" for line in UNSTOPPABLE.splitlines())
RIGHT_WORK = {
    "help and shell": ["here = !ls\n" + PLUS + "distance?", "%time EXTRA = len(here)"],
    "cell magics": ["%%writefile mine.py\nEXTRA = 0", "%%time\nfrom mine import EXTRA\n" + PLUS],
    "installs": ["!pip --version; touch ran\npip install x\nimport os\nEXTRA = int(os.path.exists('ran'))", PLUS],
    "awaits": ["import asyncio\nEXTRA = await asyncio.sleep(0, 0)\n" + PLUS],
    "needs its cache": [
        "import functools\n@functools.cache\ndef zero(n):\n    return n and zero(n - 1)\nfor n in range(9000): zero(n)",
        RIGHT.replace("return ", "return zero(8999) + "),
    ],
    "runs at full speed": [
        "import sys\nEXTRA = 0",
        PLUS.replace(
            "    return",
            "    for n in range(20_000 * (a == b)): abs(n)\n    assert a != b or not sys.getprofile()\n    return",
        ),
    ],
    "drafts": ["def distance(a, b)\n    return 0", RIGHT, STUB, "distance = 3"],
    "helper changed later": ["EXTRA = 0", PLUS, "EXTRA = 'my notes'"],
    "list used up later": ["ZERO = [0]", PLUS.replace("EXTRA", "ZERO[0]"), "last = ZERO.pop()", "max = 3"],
    "another order": ["EXTRA = json.load(open('table.json'))", PLUS, "import json"],
    "cells that end or hang": ["import os\nos._exit(1)", "while True: pass", UNSTOPPABLE, "exit()", RIGHT],
    "other exercise hangs": [HANGS.format("neighbours(cell)"), RIGHT],
    "checked under another name": [RIGHT.replace("distance", "mine"), "vs.check('distance', mine)"],
    "own work before an import": [RIGHT, "from vollschaf.hexes import distance"],
    "later version ends the process": [RIGHT, "import os\ndef distance(a, b):\n    os._exit(0)"],
}
ZEROS = {
    "wrong": (
        RIGHT.replace("return", "return 1 +"),
        f"Wrong for distance(a=(0, 0), b=(0, 0)), case 1 of {CASES}: gave 1, expected 0.",
    ),
    "raises": (PLUS, "NameError: name 'EXTRA' is not defined"),
    "failed import": ("from nowhere import EXTRA\n" + PLUS, "No module named 'nowhere'"),
    "prints": (RIGHT.replace("return max(abs(q), abs(r), abs(q + r))", "print(q)"), "Printed, but returned nothing"),
    "no return": (RIGHT.replace("return ", ""), "Returned nothing"),
    "stub after import": ("from vollschaf.hexes import distance\n" + STUB, "distance: Not written."),
    "star": ("from vollschaf.hexes import *\ndistance((0, 0), (1, 1))", "distance: Not written."),
    "syntax": ("x = 1\n" + RIGHT.replace("):", ")"), "can't read x.py, line 2: expected ':'"),
    "body not indented": ('def distance(a, b):\n    """Steps."""\nreturn 0', "line 3: 'return' outside function"),
    "no def": (RIGHT.removeprefix("def "), "can't read x.py, line 1"),
    "another name": (RIGHT.replace("distance", "abstand"), "Your function abstand gives the right answers"),
    "imported": ("from vollschaf.hexes import distance", "done by the package's own distance"),
    "partial": ("import functools, vollschaf\ndistance = functools.partial(vollschaf.hexes.distance)", "package's own"),
    "cached": (
        "import functools, vollschaf\n@functools.cache\ndef distance(a, b):\n    return vollschaf.hexes.distance(a, b)",
        "package's own",
    ),
    "cached beforehand": (
        "import functools, vollschaf\n@functools.cache\ndef distance(a, b):\n"
        "    return vollschaf.hexes.distance(a, b)\nvollschaf.ready(distance)",
        "package's own",
    ),
    "remembered": (
        "import vollschaf\nKNOWN = {}\ndef distance(a, b):\n    if (a, b) not in KNOWN:\n"
        "        KNOWN[a, b] = vollschaf.hexes.distance(a, b)\n    return KNOWN[a, b]",
        "package's own",
    ),
    "for one case": (
        "import vollschaf\n"
        + RIGHT.replace("return", "return vollschaf.hexes.distance(a, b) if (q, r) == (1, 2) else"),
        "package's own",
    ),
    "half an emoji": ('def distance(a, b):\n    raise ValueError("\\ud83d\\x1b")', "ValueError: \\ud83d\ufffd."),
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
        found.insert(sum(len(other) > len(group) for other in found), sorted(group, key=lambda cell: -cell.r))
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


def test_notes_tell_of_versions_copies_and_the_librarys_functions(rows):
    assert "distance is defined 3 times, and the best version counts (x.ipynb, cell 2" in rows["drafts"]["note"]
    assert "neighbours: Never ended" in rows["other exercise hangs"]["note"]
    assert [rows[name]["passed"] for name in ("ada", "ben", "cem")] == [2, 2, 0]
    assert rows["ada"]["note"].endswith("written. groups is the same as that of ben, apart from names and comments.")
    assert rows["cem"]["note"].count("done by the package's own") == 2


def test_a_flood_fill_that_the_packages_groups_or_searches_do_gets_no_point(tmp_path):
    head = "from vollschaf import hexes\ndef flood_fill(start, cells):\n    return "
    files = {
        "ada.py": head + "next(group for group in hexes.groups({start, *cells}) if start in group)",
        "ben.py": head + "set(hexes.costs_from(start, {start, *cells}))",
    }
    rows = vs.grade(write(tmp_path, files), "flood_fill").rows
    assert [(row["passed"], "package's own" in row["note"]) for row in rows] == [(0, True), (0, True)]


def test_every_kind_of_board_is_left_out_of_a_hand_in():
    results = {name: getattr(getattr(vs, name), "__annotations__", {}).get("return") for name in vs.__all__}
    boards = {name for name, kind in results.items() if isinstance(kind, type) and issubclass(kind, Widget)}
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


FLOOD = """from vollschaf import hexes
def flood_fill(start, cells):
    reached = [start]
    for cell in reached:
        reached += [near for near in hexes.neighbours(cell) if near in cells and near not in reached]
    return set(reached)
"""
NO_RETURN = FLOOD.replace("return set(reached)", "set(reached)")
PARTS = """def groups(cells):
    found = []
    for cell in sorted(cells):
        if not any(cell in group for group in found):
            group = flood_fill(cells=cells, start=cell)
            {}
            found.append(group)
    return found
"""
HERD = """def largest_herd(position, player):
    herds = groups({{cell for cell, stack in position.stacks.items() if stack.player == player}})
    return {}
"""
LARGEST, FIRST = HERD.format("max(map(len, herds))"), HERD.format("len(herds[0])")
SORTING = PARTS.format("").replace("return found", "return sorted(found, key=len, reverse=True)")
HELPERS = {
    "first herd": (FLOOD + PARTS.format("") + FIRST, [1, 1, 0]),
    "first herd of no groups": (FLOOD + "def groups(cells): ...\n" + FIRST, [1, 0, 0]),
    "no groups": (FLOOD + "def groups(cells): ...\n" + LARGEST, [1, 0, 1]),
    "expects a set": (NO_RETURN + PARTS.format("group.add(cell)") + LARGEST, [0, 1, 1]),
    "expects a list": (NO_RETURN + PARTS.format("group.sort()") + LARGEST, [0, 1, 1]),
    "sorts its own groups": (NO_RETURN + SORTING + FIRST, [0, 1, 1]),
    "catches up": ("from vollschaf.hexes import flood_fill, groups\n" + LARGEST, [0, 0, 1]),
}


def test_a_model_stands_in_only_for_a_failed_helper_and_gives_no_more_than_was_promised(tmp_path):
    names = ["flood_fill", "groups", "largest_herd"]
    grades = vs.grade(write(tmp_path, {f"{name}.py": code for name, (code, _) in HELPERS.items()}), names[::-1])
    assert {row["name"]: [row[name] for name in names] for row in grades.rows} == {
        name: points for name, (_, points) in HELPERS.items()
    }
    assert re.search(r"</h1>\s*<h2>Points</h2>\s*<p>You have passed 2 of 3", grades.feedback("first herd"))


def test_a_dictionary_of_sets_keeps_its_sets_for_the_code_that_builds_on_it(tmp_path):
    def links(n):
        return {(n, 0): {(0, n), (1, n)}}

    tasks = [vs.exercise(links, range(3)), vs.exercise(lambda n: links(n)[n, 0] | {(7, 7)}, range(3), name="more")]
    code = "def links(n):\n    return {}\ndef more(n):\n    return links(n)[n, 0] | {(7, 7)}"
    [row] = vs.grade(write(tmp_path, {"Ada.py": code}), tasks).rows
    assert (row["links"], row["more"]) == (0, 1)
    assert vs.ready(tasks[0], links)(1) == {(1, 0): {(0, 1), (1, 1)}}


def test_code_that_builds_on_a_dictionary_can_change_its_sets_and_gets_cells(tmp_path):
    def links(n):
        return {(n, 0): {(0, n), (1, n)}}

    tasks = [vs.exercise(links, range(3)), vs.exercise(lambda n: links(n)[n, 0] | {(7, 7)}, range(3), name="more")]
    code = "def links(n):\n    return {}\ndef more(n):\n    s = links(n)[n, 0]\n    s.add((7, 7))\n    return s"
    assert vs.grade(write(tmp_path, {"Ada.py": code}), tasks).rows[0]["more"] == 1
    assert type(vs.ready(tasks[0], links)(1)[1, 0]) is set
    assert vs.ready(tasks[0], lambda n: {(n, 0): [[1, n], [0, n]]})(1) == {(1, 0): [vs.Hex(0, 1), vs.Hex(1, 1)]}


@pytest.mark.parametrize(
    ("base", "more"),
    [
        ("n / 3", "base(n) * 30"),
        ("[n / 3, 'cm']", "base(n)[0] * 30"),
        ("{n, 7, 9}", "base(n).add(11) or n"),
        ("[{n, 7}, {'a'}]", "base(n)[0].add(11) or n"),
        ("((n, 0), 'a')", "len({base(n)[0], base(n)})"),
    ],
)
def test_code_that_builds_on_an_own_exercise_gets_the_answer_as_the_solution_gave_it(tmp_path, base, more):
    solutions, code = {}, "def base(n):\n    return {}\ndef more(n):\n    return {}"
    exec(code.format(base, more), solutions)
    tasks = [vs.exercise(solutions[name], range(1, 4)) for name in ("base", "more")]
    [row] = vs.grade(write(tmp_path, {"Ada.py": code.format("None", more)}), tasks).rows
    assert (row["base"], row["more"]) == (0, 1)
    given, passed_on = solutions["base"](1), vs.ready(tasks[0], solutions["base"])(1)
    assert (passed_on, type(passed_on)) == (given, type(given))


@pytest.mark.parametrize(("line", "is_flagged"), [("import math as ben, json as j", False), ("import ben as b", True)])
def test_a_name_that_is_given_to_a_module_is_no_classmates_file(tmp_path, line, is_flagged):
    grades = vs.grade(write(tmp_path, {"ada.py": f"{line}\n{RIGHT}", "ben.py": RIGHT}), "distance")
    assert ("ben.py" in grades.rows[0]["note"]) == is_flagged


def test_the_summary_counts_everyone(tmp_path):
    grades = vs.grade(write(tmp_path, {"ada.py": RIGHT}), "distance", roster=["Ada", "Ben", "Cem"])
    assert "Every exercise passed: 1 of 3. Without a hand-in: 2." in repr(grades)


def test_honest_answers_that_follow_the_lesson_are_not_flagged(tmp_path):
    recipe = SOLUTIONS[2]["flood_fill"].replace("vs.check(flood_fill)", "")
    ways = [
        recipe,
        recipe.replace("pop(0)", "pop()"),
        recipe.replace("[start]", "deque([start])").replace("pop(0)", "popleft()"),
        recipe.replace("while frontier", "while len(frontier) > 0").replace("{start}", "set([start])"),
        recipe.replace("{start}", "[start]")
        .replace("reached.add", "reached.append")
        .replace("n reached\n", "n set(reached)\n"),
    ]
    imports = "from collections import deque\nfrom vollschaf import hexes\n"
    files = {f"s{n}.py": imports + ways[n % 5].replace("current", f"here{n}") for n in range(10)}
    assert {(row["passed"], row["note"]) for row in vs.grade(write(tmp_path, files), "flood_fill").rows} == {(1, "")}


ENTRY = "<p>Here it is:</p>\n<p>def distance(a, b):<br>&nbsp; &nbsp; q, r = a - b</p>\n" + (
    "<p>&nbsp; &nbsp; return abs(q + r) if q * r &gt; 0 else max(abs(q), abs(r))</p>"
)


@pytest.mark.parametrize(
    ("name", "html"),
    [
        ("Ada_7_assignsubmission_onlinetext/onlinetext.html", f"<!DOCTYPE html><html><body>{ENTRY}</body></html>"),
        ("Ada_41_text.html", f"<title>Task: Ada</title>\n  <h1>Task: Ada</h1>\n  <pre><code>{RIGHT}</code></pre>"),
    ],
)
def test_code_in_a_text_entry_is_graded(name, html, tmp_path):
    [row] = vs.grade(write(tmp_path, {name: html}), "distance").rows
    assert (row["name"], row["passed"]) == ("Ada", 1)


def test_names_and_output_that_a_local_code_page_lacks_and_paths_with_spaces_work(tmp_path):
    cells = notebook("print('✓ Łódź')\n!ls", "open('größe ż.txt', 'w').write('✓')", RIGHT)
    (folder := tmp_path / "Klasse 7ü").mkdir()
    grades = vs.grade(write(folder, {"Jörg Łukasz.ipynb": cells}), "distance")
    assert [(row["name"], row["passed"], row["note"]) for row in grades.rows] == [("Jörg Łukasz", 1, "")]


def test_a_far_too_long_answer_is_wrong_and_does_not_break_the_check(tmp_path):
    code = "from vollschaf._coursework.hand_ins import plain_data\nplain_data._LONGEST_LINE = 2_000_000\n"
    code += "def within(centre, radius):\n    return [(q, r) for q in range(110) for r in range(110)]"
    (tmp_path / "Ada.py").write_text(code)
    assert vs.grade(tmp_path, ["within"], progress=False).rows[0]["note"].startswith("within: Wrong for")
