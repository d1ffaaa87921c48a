import pytest
from playwright.sync_api import expect
from support.lone_page import PROJECTOR

import vollschaf as vs
from vollschaf._grid.systems import SYSTEMS
from vollschaf._practice.explorer.tools import TOOLS

# The ink of each text is measured as the browser's own font draws it.
FAULTS = r"""root => {
    const pen = document.createElement("canvas").getContext("2d"), faults = [];
    const texts = [...root.querySelectorAll(".vs-field text")].filter(it => !it.closest("[data-stack]"));
    const cells = [...root.querySelectorAll("[data-hex] > path")];
    const lines = [...root.querySelectorAll(".vs-field .vs-decor path[stroke-width]")].filter(
        it => it.getAttribute("fill") === "none" && it.getAttribute("stroke-width") > 3);
    const boxes = texts.map(it => {
        const style = getComputedStyle(it), x = +it.getAttribute("x"), y = +it.getAttribute("y");
        if (parseFloat(style.fontSize) * it.getScreenCTM().a < 16) faults.push([it.textContent, "small"]);
        pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
        const ink = pen.measureText(it.textContent), half = ink.width / 2 - 1;
        return [it.textContent, x - half, x + half, y - ink.actualBoundingBoxAscent, y + ink.actualBoundingBoxDescent];
    });
    for (const [n, [text, left, right, top, bottom]] of boxes.entries()) {
        for (const [other, l, r, t, b] of boxes.slice(0, n))
            if (left < r && l < right && top < b && t < bottom) faults.push([text, other]);
        const points = [left, (left + right) / 2, right].map(x => new DOMPoint(x, (top + bottom) / 2));
        const isInCell = cells.some(it => points.every(p => it.isPointInFill(p)));
        if (isInCell && lines.some(line => points.some(p => line.isPointInStroke(p)))) faults.push([text, "line"]);
    }
    for (const it of root.querySelectorAll(".vs-panel, .vs-sheet, .vs-side, .vs-table, .vs-legend")) {
        if (it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1) faults.push([it.className]);
    }
    for (const it of root.querySelectorAll(".vs-sheet td, .vs-output-text, .vs-legend span"))
        if (parseFloat(getComputedStyle(it).fontSize) < 16) faults.push([it.textContent, "small"]);
    const field = root.querySelector(".vs-field").getBoundingClientRect();
    if (field.width * field.height < innerWidth * innerHeight / 2) faults.push(["the field is small"]);
    return faults.slice(0, 3);
}"""


@pytest.mark.parametrize("language", ["en", "de"])
def test_in_every_tool_and_system_numbers_are_large_and_clear_and_nothing_scrolls(lone, language):
    explorer = vs.explore_hexes(walls=[(1, 0)], forest=[(0, 1)], water=[(-1, 1)], fences=[((0, 0), (0, 1))])
    explorer.start, explorer.selected, explorer.language = (-4, 1), (4, -3), language
    board, faults = lone(explorer, PROJECTOR, reduced_motion="reduce"), {}
    layouts = [("cube", "flat"), *((system, None) for system in SYSTEMS[:-1] if language == "en")]
    explorer._viewer.mode._job._work = lambda: None  # Frames would take most of this test's time.
    for system, orientation in layouts:
        explorer.orientation = orientation or "pointy"
        explorer.coordinates = system
        for tool in TOOLS:
            explorer.tool = tool
            explorer.frame = explorer.frame_count // 2
            explorer._viewer.flush()
            expect(board.status).to_have_text(explorer._viewer.mode.view().status.read(language))
            board.at_rest()
            if found := board.root.evaluate(FAULTS):
                faults[system, tool] = found
    assert faults == {}
