import pytest
from support.lone_page import PROJECTOR

import vollschaf as vs

HEIGHTS = r"""root => [...root.querySelectorAll(".vs-field text")]
    .filter(it => /^-?\d+(,-?\d+)+$/.test(it.textContent) || it.getAttribute("fill") === "#0b6b3a")
    .map(it => parseFloat(getComputedStyle(it).fontSize) * it.getScreenCTM().a)"""
GRIDS_OF_THE_LESSONS = [
    {"radius": 3, "coordinates": "odd-r", "tool": "neighbours"},
    {"radius": 3, "coordinates": "cube"},
    {"radius": 3, "coordinates": "cube", "tool": "distance"},
    {"radius": 3, "coordinates": "cube", "tool": "rotate"},
    {"radius": 4, "tool": "line"},
    {"radius": 4, "tool": "coordinates"},
    {"radius": 4, "tool": "outer_edge"},
    {"subject": vs.Position.named("pond"), "tool": "sight_lines"},
]


@pytest.mark.parametrize("options", GRIDS_OF_THE_LESSONS, ids=lambda options: options.get("tool", "cube"))
def test_coordinates_are_at_least_20_px(lone, options):
    board = lone(vs.explore_hexes(**options), PROJECTOR)
    board.root.locator(".vs-field text").first.wait_for()
    board.at_rest()
    heights = board.root.evaluate(HEIGHTS)
    assert len(heights) >= 32
    assert min(heights) >= 20
