"""The search's speed in a fresh process for each backend; with `--site`, in a browser too, and that site's first page.

    python benchmarks/search_speed.py [--site FOLDER]      a folder that `vollschaf lite` has built

It fails unless WebAssembly, in its first second, is 50 times as fast as plain Python in the same place; rung 10 answers
within a second; `playouts` is 100 times as fast as a loop in Python; and `evaluate` answers 10,000 times a second.
"""

import argparse
import json
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from time import perf_counter
from typing import Any

MEASURE = """
import json, os, random, sys, time
import vollschaf as vs
from vollschaf._engine.search.budget import Budget, finish
from vollschaf._engine.search.choice import choose

def rate(position, seconds):
    "Nodes a second on one core. The clock includes whatever the first call has to load."
    started = time.perf_counter()
    budget = Budget(seconds, 10**7)
    finish(choose(position, budget, None))
    return budget.visited / (time.perf_counter() - started), time.perf_counter() - started

def per_second(work, times):
    clock = time.perf_counter if sys.platform == "emscripten" else time.process_time
    started = clock()
    for _ in range(times):
        work()
    return times / (clock() - started)

def random_game(position):
    while position.to_move is not None:
        position = position.after(random.choice(position.legal_moves()))
    return position.outcome()

position = vs.Position.named("meadow")
position = position.after(position.legal_moves()[0])
position = opening = position.after(position.legal_moves()[-1])
if os.environ.get("WAIT"):
    vs.warm_up()
found = {"first": rate(position, 0.6), "later": rate(position, 2), "rung": 0}
while position.to_move is not None and not os.environ.get("WAIT"):
    started = time.perf_counter()
    position = position.after(vs.bot(10)(position))
    found["rung"] = max(found["rung"], time.perf_counter() - started)
later = [opening.after(move) for move in opening.legal_moves()]
found["evaluations"] = len(later) * per_second(lambda: list(map(vs.evaluate, later)), 100)
found["playouts"] = {count: count * per_second(lambda: vs.playouts(opening, count), 20) for count in (100, 10_000)}
found["games"] = per_second(lambda: random_game(opening), 500)
os.environ["VOLLSCHAF_JIT"] = "0"
found["plain"] = rate(opening, 2)
json.dumps(found)
"""

IN_PYODIDE = """async ([site, code]) => {
    const settings = JSON.parse(document.getElementById("settings").textContent), home = `${site}static/pyodide/`;
    const pyodide = await (await import(`${home}pyodide.mjs`)).loadPyodide({ indexURL: home });
    await pyodide.loadPackage(settings.wheels.map((wheel) => home + wheel));
    return pyodide.runPython(code);
}"""


def in_a_process(**variables: str) -> Any:
    code = MEASURE.replace("json.dumps(found)", "print(json.dumps(found))")
    return json.loads(subprocess.check_output([sys.executable, "-c", code], env=os.environ | variables))


def in_a_browser(folder: Path) -> Any:
    from playwright.sync_api import sync_playwright

    sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
    with sync_playwright() as playwright, import_module("support.static_site").static_site(folder) as server:
        page = import_module("support.browser").launch_chromium(playwright).new_page()
        page.set_default_timeout(180_000)
        for visit in ("first", "second"):
            started, sent = perf_counter(), server.bytes_sent
            page.goto(server.url, wait_until="commit")
            page.get_by_role("progressbar").wait_for()
            shown = perf_counter() - started
            page.get_by_role("button", name="Play", exact=True).wait_for()
            ready = perf_counter() - started
            page.evaluate("navigator.serviceWorker.ready.then(() => null)")
            megabytes = (server.bytes_sent - sent) / 1e6
            print(f"The {visit} visit: progress after {shown:.1f} s, the menu after {ready:.1f} s, {megabytes:.1f} MB")
        return json.loads(page.evaluate(IN_PYODIDE, [f"{server.url}/", MEASURE]))


def report(name: str, found: Any) -> bool:
    """Prints the figures, and says whether they meet the targets."""
    (first, seconds), later, plain = found["first"], found["later"][0], found["plain"][0]
    print(
        f"{name}: {first:,.0f} nodes a second in the first {seconds:.1f} s ({first / plain:.0f} times plain Python's "
        f"{plain:,.0f}), later {later:,.0f} ({later / plain:.0f} times)"
    )
    if found["rung"]:
        print(f"  rung 10 took at most {found['rung']:.2f} s")
    print(f"  evaluate: {found['evaluations']:,.0f} a second; a loop in Python: {found['games']:,.0f} games a second")
    for count, games in found["playouts"].items():
        print(f"  playouts, {count} a call: {games:,.0f} games a second, {games / found['games']:.0f} times the loop")
    glances_are_quick = found["evaluations"] >= 10_000 and max(found["playouts"].values()) >= 100 * found["games"]
    return bool(first >= 50 * plain and seconds <= 1 and found["rung"] <= 1 and glances_are_quick)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--site", type=Path)
    site = parser.parse_args().site
    met = report("wasmtime", in_a_process(NUMBA_DISABLE_JIT="1"))
    report("After warm_up(), which is numba if it is installed", in_a_process(WAIT="1"))
    if site:
        met &= report("Pyodide in Chromium", in_a_browser(site))
    sys.exit(None if met else "A target was missed.")


if __name__ == "__main__":
    main()
