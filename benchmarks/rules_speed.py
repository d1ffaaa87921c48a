"""Random games a second through the public API, Python's time for a move on a live board, and the time to import."""

import subprocess
import sys
import time
from collections.abc import Callable
from random import Random
from statistics import median, quantiles

import vollschaf as vs

ROUNDS = 7
GAMES = 1000


def games_per_second(start: Callable[[int], vs.Position]) -> float:
    rng, rates = Random(0), []
    for round_ in range(ROUNDS):
        began = time.perf_counter()
        for number in range(GAMES):
            position = start(round_ * GAMES + number)
            while moves := position.legal_moves():
                position = position.after(rng.choice(moves))
            position.outcome()
        rates.append(GAMES / (time.perf_counter() - began))
    return median(rates)


def milliseconds_per_move() -> dict[str, list[float]]:
    """From the request's arrival to the new view being handed to the comm, in four-player games."""
    rng = Random(0)
    times: dict[str, list[float]] = {}
    for _ in range(20):
        board = vs.play(*["human"] * 4)
        board._viewer.receive({"shown": True, "reader": "page", "languages": ["en"]})
        while (position := board.position) and (moves := position.legal_moves()):
            move = str(rng.choice(moves))
            request = {"id": move, "type": "move", "move": move, "revision": board._viewer.revision}
            request["seat"] = position.to_move
            began = time.perf_counter()
            board.set_state({"_request": request})
            times.setdefault(position.phase, []).append(1000 * (time.perf_counter() - began))
        board.close()
    return times


def milliseconds_to_import() -> float:
    code = "import time; t = time.perf_counter(); import vollschaf; print(1000 * (time.perf_counter() - t))"
    return median(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(11))


def main() -> None:
    fields = [vs.Position.random(seed=seed) for seed in range(50)]
    starts: dict[str, Callable[[int], vs.Position]] = {
        "on 50 laid fields in turn": lambda number: fields[number % 50],
        "on a new random field each": lambda number: vs.Position.random(seed=number),
        "from the bare table": lambda _: vs.Position.empty(),
    }
    for name, start in starts.items():
        print(f"two-player games {name}: {games_per_second(start):.0f} a second")
    for phase, times in milliseconds_per_move().items():
        print(
            f"{phase} move with its view: median {median(times):.1f} ms, 95% under {quantiles(times, n=20)[-1]:.1f} ms"
        )
    print(f"import vollschaf: {milliseconds_to_import():.0f} ms")


if __name__ == "__main__":
    main()
