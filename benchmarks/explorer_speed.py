"""The explorer on 919 cells in JupyterLab: the time from dragging the goal to a cell until its path is painted."""

import sys
import tempfile
from importlib import import_module
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from playwright.sync_api import sync_playwright

from vollschaf import hexes

CODE = """
import random
rng, cells = random.Random(1), vs.hexes.ring((0, 0), 16)
inner = vs.hexes.within((0, 0), 15)
explorer = vs.explore_hexes(radius=17, tool={tool!r}, forest=rng.sample(inner, 150), water=rng.sample(inner, 80))
explorer.start, explorer.selected = (-12, 4), cells[0]
explorer.frame = explorer.frame_count
explorer
"""
# The page moves the marker by itself. The path, whose red line is watched here, comes from Python.
WATCH = """root => { window.taken = new Promise(resolve => addEventListener("pointermove", () => {
    const began = performance.now();
    new MutationObserver((changes, observer) => {
        if (!changes.some(({ target }) => target.getAttribute("stroke") === "#d1262b")) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
    }).observe(root.querySelector(".vs-field"), { subtree: true, attributeFilter: ["d"] });
}, { once: true, capture: true })) }"""


def drag(notebook: Any, tool: str) -> None:
    board, mouse = notebook.show(CODE.format(tool=tool)), notebook.page.mouse
    first, *goals = map(board.middle_of, hexes.ring((0, 0), 16)[::3])
    mouse.move(*first)
    mouse.down()
    times = []
    for goal in goals:
        board.root.evaluate(WATCH)
        mouse.move(*goal)
        times.append(notebook.page.evaluate("taken"))
        notebook.page.wait_for_timeout(60)
    mouse.up()
    print(f"{tool}: median {median(times):.0f} ms, 9 in 10 within {quantiles(times, n=10)[-1]:.0f} ms, of {len(times)}")
    notebook.clear()


def main() -> None:
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
    browsers, labs = import_module("support.browser"), import_module("support.lab")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright, labs.running_lab(folder) as lab:
        notebook = lab.open(browsers.launch_chromium(playwright))
        for tool in ("a_star", "dijkstra", "breadth_first"):
            drag(notebook, tool)


if __name__ == "__main__":
    main()
