"""A tick means right. After a change to an exercise or its solutions, run tools/find_cases.py for it."""

import ast
import json

import find_cases
import pytest

import vollschaf as vs
from vollschaf._coursework.exercises.checking import EXERCISES

pytestmark = pytest.mark.slow

HARMLESS = json.loads(find_cases.HARMLESS.read_bytes())


@pytest.mark.parametrize("name", EXERCISES)
def test_the_solutions_pass_and_no_wrong_mutant_does(name):
    exercise = find_cases.with_memory(EXERCISES[name])
    cases = exercise.cases()
    assert find_cases.sources(name)
    for source in find_cases.sources(name):
        assert find_cases.Solution(name, ast.parse(source)).first_failure(exercise, cases) is None
    suspects = dict(find_cases.suspects(name))
    assert set(HARMLESS[name]) < suspects.keys()
    wrong = suspects.keys() - HARMLESS[name]
    assert [label for label in wrong if not suspects[label].first_failure(exercise, cases)] == []


@pytest.mark.parametrize(
    "name", ["free_neighbours", "slide", "legal_moves", "largest_herd", "count_games", "room", "bot"]
)
def test_an_exercise_for_any_number_of_players_has_cases_with_more_than_two(name):
    assert max(case[0].players for case in EXERCISES[name].cases()) > 2


def boxed(reach):
    return {vs.Hex(q, r) for q in range(-reach, reach + 1) for r in range(-reach, reach + 1)}


def outer_edge_in_a_box(cells):
    sea = vs.hexes.flood_fill((10, 10), boxed(10) - cells)
    return [cell for cell in cells if not sea.isdisjoint(vs.hexes.neighbours(cell))]


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("within", lambda centre, radius: boxed(20).intersection(vs.hexes.within(centre, radius))),
        ("ring", lambda centre, radius: boxed(20).intersection(vs.hexes.ring(centre, radius))),
        ("holes", lambda cells: vs.hexes.groups(boxed(10) - cells)[1:]),
        ("outer_edge", outer_edge_in_a_box),
    ],
)
def test_a_solution_that_works_only_near_the_origin_fails(name, function):
    assert not vs.check(name, function)
