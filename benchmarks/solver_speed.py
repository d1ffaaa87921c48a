"""How long `solve` takes on balanced games; with `--against`, beside another checkout in the same run.

    python benchmarks/solver_speed.py [--free 22 24 26] [--games 0 1 2 3] [--seconds 600] [--against ../older]

solver_positions.json holds twelve games that `strong` played on from even starts, with 100,000 nodes a move. Each
checkout runs in a process of its own, and they take turns. A time marked > is a search that was cut off; it counts as
it stands, so if only the other checkout has any, the ratios are too low.
"""

import argparse
import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import geometric_mean
from time import perf_counter
from typing import Any, NamedTuple

HERE = Path(__file__).resolve()


class Run(NamedTuple):
    result: str | None
    seconds: float
    nodes: int

    def __str__(self) -> str:
        return f"{self.seconds:8.2f} s {self.nodes:13,} nodes" if self.result else f">{self.seconds:7.2f} s {'':19}"


def serve() -> None:
    """Solves each line of the input with whichever vollschaf is on the path."""
    import vollschaf as vs

    print(json.dumps("compiled" if vs.warm_up() else "plain Python"), flush=True)
    for line in sys.stdin:
        notation, options = json.loads(line)
        position, started = vs.Position.parse(notation), perf_counter()
        try:
            solution = vs.solve(position, progress=False, **options)
            run = Run(solution.result, perf_counter() - started, solution.nodes)
        except vs.UnsolvedError:
            run = Run(None, perf_counter() - started, 0)
        print(json.dumps(run), flush=True)


class Checkout:
    def __init__(self, root: Path, stack: ExitStack) -> None:
        if not (root / "src" / "vollschaf").is_dir():
            raise SystemExit(f"{root} is no checkout of vollschaf.")
        command, environment = [sys.executable, str(HERE), "--serve"], os.environ | {"PYTHONPATH": str(root / "src")}
        pipe = subprocess.PIPE
        process: Any = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment)
        self._process = stack.enter_context(process)
        print(f"{root}: {json.loads(self._process.stdout.readline())}", flush=True)

    def solve(self, notation: str, **options: object) -> Run:
        print(json.dumps([notation, options]), file=self._process.stdin, flush=True)
        return Run(*json.loads(self._process.stdout.readline()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--free", type=int, nargs="+", default=[22, 24, 26], choices=range(20, 31, 2))
    parser.add_argument("--games", type=int, nargs="+", default=range(12), choices=range(12))
    parser.add_argument("--seconds", type=float, default=600, help="the limit for each search")
    parser.add_argument("--workers", type=int, help="for both checkouts")
    parser.add_argument("--against", type=Path)
    options = parser.parse_args()
    games = json.loads(HERE.with_name("solver_positions.json").read_text())
    workers = {"workers": options.workers} if options.workers else {}
    times: list[tuple[float, float]] = []
    with ExitStack() as stack:
        ours, other = Checkout(HERE.parents[1], stack), options.against and Checkout(options.against, stack)
        for free in options.free:
            for game in options.games:
                notation = games[game][str(free)]
                run = ours.solve(notation, seconds=options.seconds, **workers)
                print(f"{free} free, game {game:2}: {run.result or '?':4} {run}", end="" if other else "\n", flush=True)
                if other:
                    theirs = other.solve(notation, seconds=options.seconds, **workers)
                    print(f" | {theirs} | {theirs.seconds / run.seconds:5.1f} times", flush=True)
                    if run.result and theirs.result and run.result != theirs.result:
                        raise SystemExit(f"The other checkout says {theirs.result}.")
                    times.append((run.seconds, theirs.seconds))
    if times:
        total = sum(slow for _, slow in times) / sum(fast for fast, _ in times)
        typical = geometric_mean(slow / fast for fast, slow in times)
        print(f"{total:.1f} times as fast in all; {typical:.1f} times as a geometric mean")


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["--serve"] else main()
