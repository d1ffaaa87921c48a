import pytest
from playwright.sync_api import expect
from support.lone_page import PROJECTOR

import vollschaf as vs
from vollschaf._drawing.grid import SYSTEMS
from vollschaf._modes.explorer.tools import TOOLS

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


# The ink of each text, as the browser's own font draws it, must keep clear of the others and stay inside one cell.
MISPLACED = """root => {
    const pen = document.createElement("canvas").getContext("2d"), faults = [];
    const frames = [...root.querySelectorAll("[data-hex]")].map(it => it.getBBox());
    const cells = frames.map(({x, y, width, height}) => ({e: x + width / 2, f: y + height / 2}));
    const flat = frames[0].width > frames[0].height;
    const boxes = [...root.querySelectorAll(".vs-field text")].filter(it => !it.closest("[data-stack]")).map(it => {
        const style = getComputedStyle(it), x = +it.getAttribute("x"), y = +it.getAttribute("y");
        pen.font = `700 ${style.fontSize} ${style.fontFamily}`;
        const ink = pen.measureText(it.textContent), half = ink.width / 2;
        return [it.textContent, x - half, x + half, y - ink.actualBoundingBoxAscent, y + ink.actualBoundingBoxDescent];
    });
    const within = (x, y) => (flat ? [[y, x]] : [[x, y]]).every(([a, b]) => a <= 43.3 && a / 2 + 0.866 * b <= 43.3);
    for (const [n, [text, left, right, top, bottom]] of boxes.entries()) {
        const reach = (low, high, middle) => Math.max(middle - low, high - middle);
        if (!cells.some(({e, f}) => within(reach(left, right, e), reach(top, bottom, f)))) faults.push([text, "edge"]);
        for (const [other, l, r, t, b] of boxes.slice(0, n))
            if (left < r && l < right && top < b && t < bottom) faults.push([text, other]);
    }
    return boxes.length < 30 ? ["too few texts"] : faults;
}"""


def test_no_label_prints_over_another_or_over_an_edge_in_any_tool_or_system(lone):
    explorer = vs.explore_hexes(radius=3, walls=[(1, 0)])
    explorer.start, explorer.selected = (-2, -1), (-1, 2)
    board = lone(explorer, PROJECTOR, reduced_motion="reduce")
    layouts = [(system, None) for system in SYSTEMS[:-1]] + [("axial", "flat"), ("cube", "flat")]
    for system, orientation in layouts:
        explorer.coordinates = system
        explorer.orientation = orientation or explorer.orientation
        for tool in TOOLS:
            explorer.tool = tool
            explorer.frame = explorer.frame_count // 2
            explorer._viewer.flush()
            expect(board.status).to_have_text(explorer._viewer.mode.view().status.read("en"))
            assert board.root.evaluate(MISPLACED) == [], (system, orientation, tool)
