"""From a click to the updated page in JupyterLab: a four-player board, in turn with a bare anywidget."""

import sys
import tempfile
from importlib import import_module
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import Locator, sync_playwright

GAMES = 3

BARE_WIDGET = '''
import anywidget, traitlets

class Bare(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        const button = el.appendChild(document.createElement("button"));
        button.className = button.textContent = "bare";
        button.onclick = () => { model.set("asked", model.get("asked") + 1); model.save_changes(); };
        model.on("change:answered", () => { button.dataset.revision = model.get("answered"); });
    } }"""
    asked = traitlets.Int().tag(sync=True)
    answered = traitlets.Int().tag(sync=True)

    @traitlets.observe("asked")
    def answer(self, change):
        self.answered = change.new

Bare()
'''

TIMED_CLICK = """element => new Promise(resolve => {
    const began = performance.now();
    new MutationObserver((_, observer) => { observer.disconnect(); resolve(performance.now() - began); })
        .observe(element.closest(".vs-root, .bare"), { attributeFilter: ["data-revision"] });
    element.dispatchEvent(new MouseEvent("click", { bubbles: true }));
})"""


def timed_click(element: Locator) -> float:
    element.page.wait_for_timeout(550)  # Until the last slide has ended.
    return float(element.evaluate(TIMED_CLICK))


def main() -> None:
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
    browsers, labs = import_module("support.browser"), import_module("support.lab")
    rng, ours, theirs = Random(0), [], []
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright, labs.running_lab(folder) as lab:
        notebook = lab.open(browsers.launch_chromium(playwright))
        bare = notebook.add_cell(BARE_WIDGET).locator(".bare")
        board = notebook.show("board = vs.play()\nboard")
        for _ in range(GAMES):
            with board.changing():
                notebook.execute("board.game = vs.Position.named('meadow', 4)")
            for _ in range(4):
                board.make_some_move(rng)
            while board.wait_for_turn():
                board.cell(rng.choice(board.offers())).dispatch_event("click")
                target = board.cell(rng.choice(board.offers()))
                target.dispatch_event("click")
                ours.append(timed_click(target))
                theirs.append(timed_click(bare))
    print(
        f"median of {len(ours)} clicks: board {median(ours):.1f} ms, bare widget {median(theirs):.1f} ms, "
        f"ratio {median(ours) / median(theirs):.2f}"
    )


if __name__ == "__main__":
    main()
