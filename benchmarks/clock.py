"""How well searches keep to their time, how long their steps are, and how fast they run and can be cancelled.

python benchmarks/clock.py
VOLLSCHAF_JIT=0 python benchmarks/clock.py
"""

from collections.abc import Callable, Generator
from contextlib import suppress
from random import Random
from time import perf_counter

import vollschaf as vs
from vollschaf._engine.bots import bot_steps
from vollschaf._engine.search import analysis_steps, solve_steps

Search = Callable[[vs.Position, float], Generator[object, None, object]]
LIMITS = (0.2, 1.0)


def opening(players: int) -> vs.Position:
    position = vs.Position.random(players, seed=1)
    while position.phase == "placing":
        position = position.after(vs.bot("strong", nodes=3000)(position))
    return position


def step_times(steps: Generator[object, None, object]) -> list[float]:
    times = []
    with suppress(StopIteration, vs.UnsolvedError):
        while True:
            started = perf_counter()
            try:
                next(steps)
            finally:
                times.append(perf_counter() - started)
    return times


def time_to_cancel(steps: Generator[object, None, object]) -> float:
    for _ in range(20):
        next(steps)
    started = perf_counter()
    steps.close()
    return perf_counter() - started


def main() -> None:
    print("compiled" if vs.warm_up() else "plain Python")
    laying, rng = vs.Position.empty(), Random(1)
    for _ in range(5):
        laying = laying.after(rng.choice(laying.legal_moves()))
    positions = [laying, vs.Position.random(seed=1), opening(2), opening(4)]
    searches: dict[str, tuple[Search, list[vs.Position]]] = {
        "strong": (lambda position, limit: bot_steps(vs.bot("strong", seconds=limit), position), positions),
        "analyse": (lambda position, limit: analysis_steps(position, seconds=limit), positions),
        "solve": (lambda position, limit: solve_steps(position, seconds=limit), [opening(2)]),
    }
    for name, (search, tried) in searches.items():
        runs = [(limit, step_times(search(position, limit))) for position in tried for limit in LIMITS]
        error = max(abs(sum(times) / limit - 1) for limit, times in runs)
        step, cancel = max(max(times) for _, times in runs), max(time_to_cancel(search(each, 60)) for each in tried)
        print(
            f"{name}: off by at most {error:.1%}; longest step {step * 1e3:.0f} ms; cancelled in {cancel * 1e3:.1f} ms"
        )
    for players in (2, 4):
        nodes, position, started = 500_000 if vs.warm_up() else 5000, opening(players), perf_counter()
        vs.bot("strong", nodes=nodes)(position)
        print(f"{players} players: {nodes / (perf_counter() - started):,.0f} nodes a second")


if __name__ == "__main__":
    main()
