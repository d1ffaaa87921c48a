"""A grid of 1,027 cells in JupyterLab: frames a second, and the time from a click to the recoloured page.

ipycanvas (`pip install ipycanvas`) draws the same frames, and a bare anywidget gives the time of a round trip.
"""

import sys
import tempfile
from importlib import import_module
from pathlib import Path
from statistics import median
from typing import Any

from click_latency import BARE_WIDGET
from playwright.sync_api import sync_playwright

FRAMES = 150
CLICKS = 25

FRAMES_CODE = f"""
import time
cells, palette = vs.hexes.within((0, 0), 18), ["red", "blue", "yellow", "green", "orange", "purple"]
frames = [{{cell: palette[(cell.q * cell.r + cell.q + n) % 6] for cell in cells}} for n in range({FRAMES})]
grid = vs.grid(cells)
grid.animate([{{"colours": colours}} for colours in frames], seconds=0.001)
grid.frame = 0
grid
"""
CANVAS_CODE = """
from ipycanvas import Canvas, hold_canvas
canvas = Canvas(width=540, height=480)
corners = {cell: [(270 + x, 240 + y) for x, y in vs.hexes.corners(cell, size=8.4)] for cell in cells}

def play():
    for colours in frames:
        with hold_canvas():
            canvas.clear()
            for name in palette:
                canvas.fill_style = name
                canvas.fill_polygons([corners[cell] for cell in cells if colours[cell] == name])

canvas
"""
HANDLER_CODE = """
grid, clicks = vs.grid(cells), []

def recolour(clicked):
    clicks.append(clicked)
    colour = palette[len(clicks) % 6]
    if in_a_loop:
        for cell in cells[:100]:
            grid.colours[cell] = colour
    else:
        grid.colours = dict.fromkeys(cells[:100], colour)

grid.on_click(recolour)
grid
"""
# Each of these counts only frames that the browser has painted.
PLAY_GRID = """(root, frames) => new Promise(resolve => {
    const seen = new Set(), began = performance.now(), counter = root.querySelector(".vs-counter");
    root.querySelector("[aria-label=Play]").click();
    const look = () => {
        seen.add(counter.textContent);
        if (parseInt(counter.textContent) < frames - 1) requestAnimationFrame(look);
        else resolve(1000 * (seen.size - 1) / (performance.now() - began));
    };
    requestAnimationFrame(look);
})"""
WATCH_CANVAS = """(canvas, frames) => { window.canvasRate = new Promise(resolve => {
    const pen = canvas.getContext("2d"), clear = CanvasRenderingContext2D.prototype.clearRect, seen = new Set();
    let drawn = 0, began;
    CanvasRenderingContext2D.prototype.clearRect = function (...box) {
        if (this !== pen) [drawn, began] = [drawn + 1, began ?? performance.now()];
        clear.apply(this, box);
    };
    const look = () => {
        seen.add(drawn);
        if (drawn < frames) requestAnimationFrame(look);
        else resolve([seen.size - 1, frames].map(count => 1000 * count / (performance.now() - began)));
    };
    look();
}) }"""
CLICK_TO_PAINT = """element => new Promise(resolve => {
    const began = performance.now();
    new MutationObserver((_, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
    }).observe(element.closest(".vs-root, .bare"), { subtree: true, attributeFilter: ["data-revision", "fill"] });
    element.dispatchEvent(new MouseEvent("click", { bubbles: true }));
})"""


def animations(notebook: Any) -> None:
    board = notebook.show(FRAMES_CODE)
    board.at_rest()
    print(f"grid.animate: {board.root.evaluate(PLAY_GRID, FRAMES):.0f} frames a second")
    notebook.clear()
    canvas = notebook.add_cell(CANVAS_CODE).locator("canvas")
    canvas.evaluate(WATCH_CANVAS, FRAMES)
    notebook.execute("play()")
    painted, drawn = notebook.page.evaluate("canvasRate")
    print(f"ipycanvas: {painted:.0f} frames a second on the screen, of {drawn:.0f} drawn")
    notebook.clear()


def clicks(notebook: Any) -> None:
    bare, board = notebook.add_cell(BARE_WIDGET).locator(".bare"), notebook.show(HANDLER_CODE)
    notebook.execute("grid.colours = dict.fromkeys(cells[:100], 'black')")
    for in_a_loop in (False, True):
        notebook.execute(f"in_a_loop = {in_a_loop}")
        times: list[list[float]] = [[], []]
        for _ in range(CLICKS):
            for element, taken in zip((board.cell((0, 0)), bare), times, strict=True):
                notebook.page.wait_for_timeout(150)
                taken.append(element.evaluate(CLICK_TO_PAINT))
        ours, theirs = map(median, times)
        how = "one by one" if in_a_loop else "at once"
        print(f"100 cells {how}: {ours:.1f} ms, bare widget {theirs:.1f} ms, ratio {ours / theirs:.2f}")


def main() -> None:
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
    browsers, labs = import_module("support.browser"), import_module("support.lab")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright, labs.running_lab(folder) as lab:
        notebook = lab.open(browsers.launch_chromium(playwright))
        animations(notebook)
        clicks(notebook)


if __name__ == "__main__":
    main()
