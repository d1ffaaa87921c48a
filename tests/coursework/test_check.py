import base64
import linecache
import re
import sys
from fractions import Fraction
from functools import cache, partial
from pathlib import Path
from xml.etree import ElementTree

import pytest

import vollschaf as vs
from vollschaf import Hex, hexes
from vollschaf._base import student_code
from vollschaf._coursework.exercises import attempts
from vollschaf._coursework.exercises.checking import EXERCISES
from vollschaf._coursework.exercises.parts import AnyOf

SMALL = vs.Position.parse("0,0:r3../0,1:..b2 2 r")


def pictures(report):
    return [base64.b64decode(data).decode() for data in re.findall('base64,([^"]*)', report._repr_html_())]


@pytest.mark.parametrize("name", [name for name in EXERCISES if name in hexes.__all__])
def test_the_library_passes_its_own_exercises(name):
    report = vs.check(getattr(hexes, name), raises=True)
    assert report
    assert str(report) == f"✓ {name}: all {report.cases} cases are right."


@pytest.mark.parametrize(
    ("name", "slip", "hint"), [(name, *slip) for name in EXERCISES for slip in EXERCISES[name].wrong_solutions.items()]
)
@pytest.mark.slow
def test_every_common_slip_is_caught_drawn_and_named(name, slip, hint):
    def mistaken(*case):
        answer = slip(*case)
        return answer[-1] if isinstance(answer, AnyOf) else answer

    report = vs.check(name, mistaken, language="de")
    assert not report
    assert hint.read("de") in str(report)
    assert {ElementTree.fromstring(svg).tag for svg in pictures(report)} == {"{http://www.w3.org/2000/svg}svg"}


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.parametrize(
    "junk", ["<script>", [(10**400, 0)], (10**6, 1), float("nan"), [[1]], {3: 4}, object()], ids=type
)
def test_any_answer_gets_a_report(name, junk, monkeypatch):
    exercise = EXERCISES[name]
    monkeypatch.setitem(EXERCISES, name, type(exercise)(**vars(exercise) | {"cases": lambda: exercise.cases()[:3]}))
    report = vs.check(name, lambda *case: junk)
    assert not report
    assert "<script>" not in report._repr_html_()


def test_the_smallest_counterexample_has_expected_beside_got():
    report = vs.check("distance", lambda a, b: abs(a.q - b.q) + abs(a.r - b.r))
    assert (report.arguments, report.expected, report.got) == (((0, 0), (1, -1)), 1, 2)
    report = vs.check("neighbours", lambda cell: [*hexes.neighbours(cell)[1:], cell, cell + Hex(0, 1)])
    assert "Missing: (1, 0)\nShould not be there: (0, 0)\nThere more than once: (0, 1)" in str(report)
    expected, got = pictures(report)
    assert expected != got


def test_any_fair_form_of_an_answer_will_do():
    assert vs.check("neighbours", lambda cell: ([q, float(r)] for q, r in reversed(hexes.neighbours(cell))))
    assert vs.check("distance", lambda a, b: sum(map(abs, hexes.to_cube(a - b))) / 2)
    assert vs.check("line", lambda a, b: hexes.line(a, b, other_side=True))
    assert vs.check("legal_moves", lambda p: {(move.origin, move.target, move.sheep) for move in p.legal_moves()})
    assert vs.check("bot", lambda position: str(position.legal_moves()[-1]))


@pytest.mark.parametrize("name", ["best_move", "greedy", "bot"])
def test_a_move_may_be_a_tuple_in_a_check_and_in_a_tournament(name):
    def plain(position):
        move = EXERCISES[name].solution(position)
        return (move.origin, move.target, move.sheep) if isinstance(move, vs.Split) else move

    assert vs.check(name, plain)
    assert not vs.tournament({"a": plain, "b": 1}, games=2, fields=[SMALL], workers=0, seconds=20).forfeits


def test_a_tick_for_a_bot_claims_only_that_its_moves_are_legal():
    assert "moves are legal. Whether they are good has not" in str(vs.check("bot", lambda p: p.legal_moves()[0]))


def test_using_up_the_cells_spoils_no_later_check():
    def groups(cells):
        found = hexes.groups(cells)
        cells.clear()
        return found

    assert vs.check(groups)
    assert vs.check("outer_edge", hexes.outer_edge)
    assert not vs.check("groups", lambda cells: [])


def test_an_exception_is_shown_as_the_students(capsys):
    def distance(a, b):
        print("looking at", b)
        return 0 // (a == b)

    report = vs.check(distance)
    assert isinstance(report.error, ZeroDivisionError)
    assert re.search(r"Your code raised ZeroDivisionError.*\ndistance, line \d+: return 0 // \(a == b\)", str(report))
    assert str(report).count("looking at") == 1
    assert "attempts.py" not in str(report)
    assert capsys.readouterr().out == ""
    with pytest.raises(AssertionError, match="Your code raised") as caught:
        vs.check(distance, raises=True)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def swallows(a, b):
    while True:
        try:
            print("again")
        except Exception:
            continue


def on_one_line(a, b):
    while True: pass  # fmt: skip  # noqa: E701


@pytest.mark.parametrize("endless", [swallows, on_one_line, lambda a, b: (0 for _ in iter(int, 1) if False)])
def test_an_endless_loop_is_stopped(endless, monkeypatch):
    monkeypatch.setattr(attempts, "SECONDS_A_CASE", 0.05)
    report = str(vs.check("distance", endless))
    assert "a loop that never ends" in report
    assert len(report) < 2500


def prints_and_returns_none(a, b):
    print("looking at", a)
    steps = [abs(a[0] - b[0]), abs(a[1] - b[1])]
    return steps.sort()


def returns_a_print(a, b):
    return print(abs(a[0] - b[0]))


def recurses(a, b):
    return recurses(b, a)


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (lambda a, b: None, "returns nothing yet"),
        (lambda a, b: print(3), "Printing is not returning"),
        (returns_a_print, "Printing is not returning"),
        (prints_and_returns_none, "the return in line"),
        (lambda a: 0, "called as distance(a, b)"),
        (lambda a, b: "0", "should be a number"),
        (recurses, "calls itself for ever"),
    ],
)
def test_beginners_mistakes_are_explained(function, said):
    assert said in str(vs.check("distance", function))


def test_an_illegal_move_is_explained():
    report = vs.check("bot", lambda position: vs.PlaceStack((0, 0)), language="de")
    assert "Teile einen deiner Stapel" in str(report)


def test_alpha_beta_has_to_prune():
    def minimax(position, alpha, beta):
        values = [minimax(position.after(move), alpha, beta) for move in position.legal_moves()]
        red, blue = position.scores()
        return (max if position.to_move == 0 else min)(values, default=(red > blue) - (red < blue))

    assert "The value is right, but" in str(vs.check("alpha_beta", minimax))


def test_a_wrong_call_says_how_to_call():
    with pytest.raises(ValueError, match=r"check\('neighbours', my_function\)"):
        vs.check("neighbors", hexes.neighbours)
    with pytest.raises(TypeError, match="no brackets"):
        vs.check(hexes.distance((0, 0), (1, 1)))


def test_the_manual_lists_every_exercise():
    page = (Path(__file__).parents[2] / "docs" / "exercises.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| `(\w+\(.*?\))` \|", page, re.MULTILINE)
    assert sorted(listed) == sorted(exercise.signature() for exercise in EXERCISES.values())


def swapped(cell):
    return vs.Hex(cell[1], cell[0])


OWN = vs.exercise(
    lambda cell, steps: cell + vs.Hex(steps, 0), [((1, 2), 1), ((0, 3), 2), ((4, 1), 5)], name="f", hints="Think."
)


@pytest.mark.parametrize(
    ("exercise", "function", "said"),
    [
        ("neighbours", lambda cell: hexes.neighbours(swapped(cell)), "q and r changed places"),
        ("to_cube", lambda cell: (cell.r, cell.q, cell.s), "q and r changed places"),
        ("to_offset", lambda cell: hexes.to_offset(swapped(cell)), "q and r of cell changed places"),
        ("distance", lambda a, b: hexes.distance(a, swapped(b)), "q and r of b changed places"),
        ("distance", lambda a, b: hexes.distance(a, b) + 1, "always 1 too large"),
        ("line", lambda a, b: hexes.line(a, b)[:-1] or [a], "last item is always missing"),
        ("line", lambda a, b: hexes.line(a, b)[1:], "first item is always missing"),
        ("line", lambda a, b: hexes.line(b, a), "reverse order"),
        ("rotate", lambda cell: -hexes.rotate(cell), "mirror images"),
        ("flood_fill", lambda start, cells: hexes.flood_fill(start, cells) - {start}, "lack start itself"),
        ("in_line", lambda a, b: 0 not in hexes.to_cube(a - b), "the opposite"),
        ("count_games", lambda position: EXERCISES["count_games"].solution(position) * 3, "3 times"),
        (
            OWN,
            lambda cell, steps: swapped(cell) + vs.Hex(steps, 0),
            "q and r of cell changed places. Have you mixed them up? Think.",
        ),
        (OWN, lambda cell, steps: cell + vs.Hex(steps - 1, 0), "shifted by (-1, 0)"),
    ],
)
def test_a_systematic_mistake_is_named_in_any_exercise(exercise, function, said):
    assert said in str(vs.check(exercise, function))


@pytest.mark.parametrize("function", [lambda a, b: 1, lambda a, b: min(hexes.distance(a, b), 3), lambda a, b: abs(a.q)])
def test_answers_without_a_pattern_get_no_hint(function):
    assert "Hint" not in str(vs.check("distance", function))


def test_a_finished_body_without_return_is_no_stub():
    def stub(a, b):
        """Your code here."""

    def finished(a, b):
        max(map(abs, hexes.to_cube(a - b)))

    assert str(vs.check("distance", stub)).startswith("○")
    assert "ended without a return" in str(vs.check("distance", finished))


def test_what_an_endless_loop_prints_appears_once(monkeypatch):
    monkeypatch.setattr(attempts, "SECONDS_A_CASE", 0.05)
    assert str(vs.check("distance", swallows, language="de")).endswith(":\nagain\n(Das wurde immer wieder ausgegeben.)")


def written(source):
    """Defines a function as a notebook's cell does, with its source at hand."""
    file, names = f"<cell {hash(source)}>", {"vs": vs, "hexes": hexes, "Hex": Hex, "room": EXERCISES["room"].solution}
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(compile(source, file, "exec"), names)
    return names[re.search(r"def (\w+)", source)[1]]


MINIMAX = """def minimax(position):
    red, blue = position.scores()
    values = [minimax(position.after(move)) for move in position.legal_moves()]
    return {} if values else (red > blue) - (red < blue)
"""
SLIDE = """def slide(position, cell, direction):
    here = cell
    while {0} in position.cells and {0} not in position.stacks:
        here += direction
    return {1}
"""
HINTS = {
    "abs of the largest": (
        "def distance(a, b):\n    return abs(max(a.q - b.q, a.r - b.r, a.s - b.s))",
        "Each of the three needs abs()",
    ),
    "returns the start": (SLIDE.format("here + direction", "cell"), r"the cell that the sheep start on\.$"),
    "tests its own cell": (SLIDE.format("here", "here"), "the loop in line 3 never starts"),
    "None from a variable": (
        "def neighbours(cell):\n    found = list(hexes.neighbours(cell)).sort()\n    return found",
        "^In this case, the return in line 3 gives None",
    ),
    "None on purpose": ("def distance(a, b):\n    if a == b:\n        return None\n    return 1", "line 3 gives None"),
    "steps that add up": (
        "def neighbours(cell):\n    found = []\n    for step in hexes.DIRECTIONS:\n        cell = cell + step\n"
        "        found.append(cell)\n    return found",
        "^Line 4 changes cell",
    ),
    "single sheep": (
        "def room(position, player):\n    own = [c for c, stack in position.stacks.items() if stack.player == player]\n"
        "    return sum(len(line.path) for cell in own for line in position.sight_lines(cell))",
        "^You count single sheep",
    ),
    "return under an if": (
        "def free_neighbours(position, cell):\n    free = []\n    for near in hexes.neighbours(cell):\n"
        "        if near in position.cells and near not in position.stacks:\n            free.append(near)\n"
        "            return free\n    return free",
        "^The return in line 6 stands inside a loop",
    ),
    "gives up in the first turn": (
        "def in_line(a, b):\n    for part in hexes.to_cube(a - b):\n        if part == 0:\n            return True\n"
        "        else:\n            return False",
        "^The return in line 6 stands inside a loop",
    ),
    "true division": ("def to_offset(cell):\n    return cell.q + cell.r / 2, cell.r", "divide with //"),
    "min for max": (
        "def distance(a, b):\n    return min(map(abs, hexes.to_cube(a - b)))",
        "^Should min in line 2 be max",
    ),
    "min and max swapped": (MINIMAX.format("(min if position.to_move == 0 else max)(values)"), "have changed places"),
    "always max": (MINIMAX.format("max(values)"), "largest value for both sides"),
    "asks who moves next": (
        "def greedy(position):\n    def worth(move):\n        after = position.after(move)\n"
        "        me = after.to_move\n        return room(after, me) - room(after, 1 - me)\n"
        "    moves = position.legal_moves()\n    if position.phase == 'splitting':\n"
        "        moves = [move for move in moves if move.sheep == position.stacks[move.origin].sheep // 2]\n"
        "    return max(reversed(moves), key=worth)",
        "plays for whoever moves next",
    ),
}


@pytest.mark.parametrize(("source", "hint"), HINTS.values(), ids=HINTS)
def test_a_hint_fits_the_code(source, hint):
    assert re.search(hint, re.search("Hint: (.*)", str(vs.check(written(source))))[1])


@pytest.mark.parametrize(
    "source",
    [
        "def distance(a, b):\n    return min(99, abs(a.q - b.q) / 1)",
        "def in_line(a, b):\n    for n in (a.q - b.q, a.r + b.r):\n        if n == 0:\n            return True\n"
        "    return False",
    ],
)
def test_code_that_only_looks_like_a_usual_mistake_gets_no_hint(source):
    report = vs.check(written(source))
    assert (report.passed, "Hint" in str(report)) == (False, False)


def test_a_debuggers_warning_is_not_the_students_print(monkeypatch, capsys):
    real = sys.settrace
    monkeypatch.setattr(sys, "settrace", lambda function: sys.stderr.write("PYDEV DEBUGGER WARNING") and real(function))
    assert "printed" not in str(vs.check("distance", lambda a, b: 1))
    assert capsys.readouterr().err == ""


def test_an_answer_that_cannot_be_written_still_gets_a_report():
    class Odd:
        def __repr__(self):
            raise KeyError

    assert "Yours: <Odd>" in str(vs.check("distance", lambda a, b: Odd()))


@pytest.mark.parametrize(
    ("passed", "worked", "is_in_time"),
    [(2, 2, True), (4, 4, False), (40, 2.5, True), (5, 0.01, False), (2, 0, True), (2, 7, True)],
)
def test_a_case_is_charged_for_its_work_unless_it_sleeps(passed, worked, is_in_time, monkeypatch):
    calls = []
    clocks = (lambda: passed * len(calls)), (lambda: worked * len(calls))
    monkeypatch.setattr(student_code, "Stopwatch", partial(student_code.Stopwatch, *clocks))

    def to_cube(cell):
        calls.append(cell)
        return cell.q, cell.r, cell.s

    assert vs.check(to_cube).passed == is_in_time


@pytest.mark.parametrize("packed", [lambda table: table, lambda table: [table]])
def test_the_values_of_a_dictionary_of_cells_count_too(packed):
    steps = vs.exercise(lambda n: packed({(n, 0): n}), range(3), name="steps")
    assert vs.check(steps, lambda n: packed({(n, 0): n}))
    assert not vs.check(steps, lambda n: packed({(n, 0): 0}))


@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize("is_old", [False, True])
def test_cells_in_a_dictionary_come_in_any_order_unless_the_exercise_is_ordered(tmp_path, ordered, is_old):
    task = vs.exercise(lambda n: {(n, 0): [(0, n), (1, n)]}, range(3), name="links", ordered=ordered)
    if is_old:
        del task.data["entries"]
        task.data["kind"] = "path" if ordered else "cells"
    task.save(file := tmp_path / "links.json")
    assert vs.check(file, lambda n: {(n, 0): ((0, n), (1, n))})
    assert vs.check(file, lambda n: {(n, 0): [(1, n), (0, n)]}).passed != ordered
    assert not vs.check(file, lambda n: {(n, 0): [(0, n)]})


@pytest.mark.parametrize("wrap", [lambda rows: rows, lambda rows: [rows], lambda rows: {"rows": rows}])
def test_lists_of_two_numbers_are_no_cells_and_keep_their_order(wrap):
    task = vs.exercise(lambda n: wrap([[n, 0], [5, n]]), range(3), name="matrix")
    assert vs.check(task, lambda n: wrap([(n, 0), (5, n)]))
    assert not vs.check(task, lambda n: wrap([[5, n], [n, 0]]))


def test_a_saved_exercise_that_took_such_lists_for_cells_keeps_their_order_too(tmp_path):
    task = vs.exercise(lambda n: [[n, 0], [5, n]], range(3), name="matrix")
    task.data["kind"] = "cells"
    task.save(file := tmp_path / "matrix.json")
    assert vs.check(file, lambda n: [[n, 0], [5, n]])
    assert not vs.check(file, lambda n: [[5, n], [n, 0]])


def test_a_saved_exercise_keeps_the_order_of_such_lists_in_a_dictionary_too(tmp_path):
    task = vs.exercise(lambda n: {"rows": [[n, 0], [5, n]]}, range(3), name="matrix")
    task.data["entries"] = "cells"
    task.save(file := tmp_path / "matrix.json")
    assert vs.check(file, lambda n: {"rows": [[n, 0], [5, n]]})
    assert not vs.check(file, lambda n: {"rows": [[5, n], [n, 0]]})


def test_a_check_that_ends_early_does_not_count_the_other_cases_as_wrong():
    def double(n):
        return double(n) if n == 2 else 2 * n

    report = vs.check(vs.exercise(lambda n: 2 * n, range(9), name="double"), double)
    assert repr(report).startswith("✗ double: not yet. The check could not go on to the last case.")


@pytest.mark.parametrize("item", [(0, 1), [(0, 1)], vs.Split((0, 0), (1, 0), 1)])
@pytest.mark.parametrize("ordered", [False, True])
def test_an_empty_text_is_no_empty_list(item, ordered):
    task = vs.exercise(lambda n: [item] * n, range(2), name="some", ordered=ordered)
    assert [vs.check(task, mine).right for mine in (lambda n: [item] * n, lambda n: [item] * n or "")] == [2, 1]


def test_numbers_in_a_list_may_differ_by_rounding_and_by_no_more():
    tenths = vs.exercise(lambda n: [n / 10, "cm"], range(1, 5), name="tenths")
    assert [vs.check(tenths, lambda n, off=off: [n * 0.1 + off, "cm"]).right for off in (0, 1e-6)] == [4, 0]


@pytest.mark.parametrize(
    "shape",
    [
        lambda x: x if x > 0.15 else None,
        lambda x: {x, 7.5},
        lambda x: {x: 1},
        lambda x: {"a": x, "b": None},
        lambda x: {"a": {(x, 0.5)}},
        lambda x: (x * 10, 2.0),
        lambda x: [(x * 10, 2.0), (0, 0)],
        lambda x: {"a": [(x * 10, 2.0)]},
    ],
)
def test_a_fraction_may_differ_by_rounding_wherever_it_stands(shape):
    task = vs.exercise(lambda n: shape(n / 10), [2, 3], name="tenths")
    assert [vs.check(task, lambda n, off=off: shape(n / 10 + off)).right for off in (1e-12, 1e-6)] == [2, 0]


def test_the_keys_of_a_dictionary_are_a_path_in_their_order():
    task = vs.exercise(lambda n: [(q, 0) for q in range(n)], [5, 9], name="row", ordered=True)
    assert vs.check(task, lambda n: dict.fromkeys((q, 0) for q in range(n)).keys())


@pytest.mark.parametrize(
    ("solution", "right", "wrong"),
    [
        ({0.1 + 0.2: 1, 0.3: 2}, {0.3: 2, 0.1 + 0.2: 1}, {0.1 + 0.2: 9, 0.3: 2}),
        ({0.3, 7.5}, {0.1 + 0.2, 7.5}, {0.3, 0.1 + 0.2, 7.5}),
        ({(1, 0)}, {(1, 0): float("nan")}, {(2, 0): 0}),
        ({(3, 0)}, {(3 + 1e-12, 0): 1}, {(3 + 1e-6, 0): 1}),
        (False, 0, 1e-12),
        ({"a": False}, {"a": 0}, {"a": 1e-12}),
        (2**61 - 1, Fraction(2**61 - 1), Fraction(2**61)),
        ([2**61, "cm"], [Fraction(2**61), "cm"], [Fraction(2**61 - 1), "cm"]),
    ],
)
def test_rounding_loses_no_item_and_no_digit_of_a_whole_number(solution, right, wrong):
    task = vs.exercise(lambda n: solution, [1], name="fixed")
    assert [vs.check(task, lambda n, answer=answer: answer).right for answer in (right, wrong)] == [1, 0]


def test_an_answer_that_cannot_be_compared_or_saved_is_refused_with_its_cause(tmp_path):
    with pytest.raises(ValueError, match="nan equals nothing"):
        vs.exercise(lambda n: [n, float("nan")], [1], name="gap")
    costs = vs.exercise(lambda n: {"a": n, "b": float("inf")}, [1], name="costs")
    assert vs.check(costs, lambda n: {"a": n, "b": float("inf")})
    with pytest.raises(ValueError, match="can't hold inf"):
        costs.save(tmp_path / "costs.json")
    assert not list(tmp_path.iterdir())


def test_a_cell_in_a_numpy_array_may_differ_by_rounding():
    np = pytest.importorskip("numpy")
    task = vs.exercise(lambda n: (n / 1, 2.0), range(3), name="point")
    assert [vs.check(task, lambda n, off=off: np.array([n + off, 2])).right for off in (1e-12, 1e-6)] == [3, 0]


def test_a_solution_whose_set_holds_one_number_twice_is_refused():
    with pytest.raises(ValueError, match="differ only by rounding"):
        vs.exercise(lambda n: {"distances": [{0.1 + 0.2, 0.3}]}, [1], name="distances")


def test_ready_gives_a_whole_number_in_a_dictionary_as_an_integer():
    task = vs.exercise(lambda n: {(0, 0): n}, [1], name="costs")
    assert type(vs.ready(task, lambda n: {(0, 0): n / 1})(1)[0, 0]) is int


def test_a_wrong_entry_of_a_long_dictionary_is_named():
    task = vs.exercise(lambda n: {(q, 0): 1 for q in range(n)}, [9], name="costs")
    report = repr(vs.check(task, lambda n: {(q, 0): 1 + (q == 8) for q in range(n)}))
    assert "Missing: {Hex(8, 0): 1}\n" in report
    assert "Should not be there: {Hex(8, 0): 2}" in report


_SHAPES = [
    *(7, 0.5, True, "abc", (4, 5), [3, 4, 5], (0.5, 1.5), {8, 9, 6}, [(4, 5), (5, 5)], [[(4, 5)], [(6, 6)]]),
    *({"a": 2}, {"a": [(4, 5)]}, [{"a": 2}], vs.Split((0, 0), (2, 0), 1), [vs.Split((0, 0), (2, 0), 1)]),
]


@pytest.mark.parametrize("expected", _SHAPES, ids=repr)
def test_an_answer_of_any_other_shape_fails_with_a_report(expected):
    def returning(answer):
        def mine(n):
            return answer

        return mine

    task = vs.exercise(returning(expected), [1, 2])
    for answer in [*_SHAPES, None]:
        report = vs.check(task, returning(answer))
        assert (bool(report), "mine" in report._repr_html_()) == (answer is expected, True)


def test_a_wrong_answer_gets_a_report_when_the_right_one_is_too_long_to_print():
    report = vs.check(vs.exercise(lambda n: n**5000, [10, 11], name="power"), lambda n: n * 5000)
    assert not report
    assert "Expected: a huge number" in str(report)
    assert "a huge number" in report._repr_html_()


def test_huge_whole_numbers_keep_the_hints_that_need_no_float():
    task = vs.exercise(lambda n: n**400, [10, 11], name="power")
    assert "always 1 too large" in str(vs.check(task, lambda n: n**400 + 1))
    assert "the opposite" in str(vs.check(task, lambda n: -(n**400)))
    assert "too large" not in str(vs.check(task, lambda n: n**400 + 10**350))


_SIZES = [lambda n: n / 3, lambda n: n, lambda n: n**400, lambda n: -(n**5000), lambda n: n**6000, lambda n: n * 1e308]


@pytest.mark.parametrize("shape", [lambda x: x, lambda x: [x, 1, 2], lambda x: {"a": x}])
def test_numbers_of_any_size_get_a_report(shape):
    for expected in _SIZES:
        task = vs.exercise(lambda n, expected=expected: shape(expected(n)), [10, 11], name="f")
        for given in _SIZES:
            report = vs.check(task, lambda n, given=given: shape(given(n)))
            assert (bool(report), "Expected" in report._repr_html_()) == (given is expected, given is not expected)


def test_ready_leaves_the_floats_of_a_list_alone_and_takes_a_number_from_numpy():
    np = pytest.importorskip("numpy")
    row = vs.exercise(lambda n: [n / 1, 0.0, 2.0], [1], name="row")
    assert set(map(type, vs.ready(row, lambda n: [n / 1, 0.0, 2.0])(1))) == {float}
    assert vs.ready(vs.exercise(lambda n: n / 2, [1], name="half"), lambda n: np.array(n / 2))(1) == 0.5


def test_numpys_true_and_false_count_in_a_dictionary():
    np = pytest.importorskip("numpy")
    large = vs.exercise(lambda n: {"large": n > 1}, range(3), name="large")
    assert [vs.check(large, lambda n, least=least: {"large": np.bool_(n > least)}).right for least in (1, 0)] == [3, 2]


def test_numbers_in_a_dictionary_may_differ_by_rounding():
    tenths = vs.exercise(lambda n: {(0, 0): n / 10}, range(5), name="tenths")
    assert vs.check(tenths, lambda n: {(0, 0): n * 0.1})


@pytest.mark.parametrize("packed", [lambda truth: truth, lambda truth: {(0, 0): truth}])
def test_a_teachers_wrong_solution_may_give_none_for_true_or_false(packed):
    hints = {lambda n: packed(n > 1 or None): "Return False too."}
    large = vs.exercise(lambda n: packed(n > 1), range(3), name="large", hints=hints)
    assert vs.check(large, lambda n: packed(n > 0)).right == 2


def test_a_large_whole_number_has_to_be_exact():
    power = vs.exercise(lambda n: 3**n, [1, 50], name="power")
    assert [vs.check(power, mine).right for mine in (lambda n: 3**n, lambda n: 3**n + (n > 1))] == [2, 1]


def test_a_search_that_only_remembers_has_not_pruned():
    @cache
    def value(position):
        values = [value(position.after(move)) for move in position.legal_moves()]
        return (min if position.to_move else max)(values) if values else EXERCISES["result"].solution(position)

    assert vs.check("minimax", value)
    names = {"value": value}
    exec("def alpha_beta(position, alpha, beta):\n    return value(position)", names)
    assert "alpha-beta needs at most" in repr(vs.check(names["alpha_beta"]))
