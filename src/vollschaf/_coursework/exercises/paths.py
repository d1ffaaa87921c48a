"""Exercises on finding paths over terrain. `costs` maps each cell to the cost of stepping onto it."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import TypeAlias

from vollschaf import hexes
from vollschaf._base.text import _
from vollschaf._coursework.exercises import cases
from vollschaf._coursework.exercises.answers import NUMBER, NUMBER_OR_NONE, PATH, draw_path
from vollschaf._coursework.exercises.parts import Case, Exercise
from vollschaf._grid.scene import Scene
from vollschaf.hexes import Hex

Costs: TypeAlias = Mapping[Hex, float]

# Halves and quarters add up exactly, in whatever order.
PRICES = ((1, 3, 8), (1, 1, 1, 5), (2, 4), (0.5, 1, 6), (0.25, 2, 9), (0.25, 0.5))


def _journeys() -> list[Case]:
    rng, journeys = Random(6), []
    for number, field in enumerate(cases.fields()):
        costs = {cell: rng.choice(PRICES[number % len(PRICES)]) for cell in sorted(field)}
        journeys += [(min(field), goal, costs) for goal in sorted(field)[::-9]]
        journeys += [(start, max(field), costs) for start in sorted(field)[1::12]]
    return journeys


def _possible_journeys() -> list[Case]:
    return [journey for journey in _journeys() if hexes.dijkstra(*journey)]


def _walks() -> list[Case]:
    return [(hexes.breadth_first(start, goal, costs), costs) for start, goal, costs in _possible_journeys()]


def _path_cost(path: Sequence[Hex], costs: Costs) -> float:
    return sum(costs[cell] for cell in path[1:])


def _cost_by_fewest_steps(start: Hex, goal: Hex, costs: Costs) -> float | None:
    path = hexes.breadth_first(start, goal, costs)
    return _path_cost(path, costs) if path else None


def _with_the_start(start: Hex, goal: Hex, costs: Costs) -> float | None:
    path = hexes.dijkstra(start, goal, costs)
    return _path_cost(path, costs) + costs[start] if path else None


def _is_cheapest(path: list[Hex], start: Hex, goal: Hex, costs: Costs) -> bool:
    is_walk = all(after in costs and hexes.distance(cell, after) == 1 for cell, after in pairwise(path))
    ends = path[:1] + path[-1:]
    return is_walk and ends == [start, goal] and _path_cost(path, costs) == hexes.costs_from(start, costs)[goal]


def _show_cheapest(scene: Scene, start: Hex, goal: Hex, costs: Costs) -> None:
    draw_path(scene, hexes.dijkstra(start, goal, costs) or [])


_START_IS_FREE = _("You stand on the first cell already, so it costs nothing.")

EXERCISES = [
    Exercise(
        "path_cost",
        ("path", "costs"),
        NUMBER,
        _walks,
        _path_cost,
        {lambda path, costs: sum(costs[cell] for cell in path): _START_IS_FREE},
        evidence=lambda scene, path, costs: draw_path(scene, path),
    ),
    Exercise(
        "cheapest_cost",
        ("start", "goal", "costs"),
        NUMBER_OR_NONE,
        _journeys,
        lambda start, goal, costs: hexes.costs_from(start, costs).get(goal),
        {
            _with_the_start: _START_IS_FREE,
            _cost_by_fewest_steps: _("That is the cost of a way with the fewest steps. A longer way can be cheaper."),
        },
        evidence=_show_cheapest,
    ),
    Exercise(
        "estimate",
        ("cell", "goal", "costs"),
        NUMBER,
        _journeys,
        lambda cell, goal, costs: hexes.distance(cell, goal) * min(costs.values()),
        {lambda cell, goal, costs: hexes.distance(cell, goal): _("That counts steps. What does a step cost at least?")},
    ),
    Exercise(
        "cheapest_path",
        ("start", "goal", "costs"),
        PATH,
        _possible_journeys,
        hexes.dijkstra,
        also_right=_is_cheapest,
        tick=_("✓ {name}: in all {cases} cases, your path is a cheapest one. How much it searched was not checked."),
    ),
]
