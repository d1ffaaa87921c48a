"""Fits the evaluation's weights to self-play, and writes them to src/vollschaf/_engine/search/weights.bin.

    python tools/fit_weights.py games/ --players 2 --rounds 10

Each round plays some games with the present weights, keeps them in the folder, and fits the weights to the latest
batches there. `--players 3 4` fits the other set of weights, which serves both. It needs the `fast` extra.
"""

import argparse
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

import numba
import numpy as np

from vollschaf import Position
from vollschaf._engine.search import native, weights
from vollschaf._engine.search.encoding import layout_of
from vollschaf._engine.search.kernel import board, evaluation, lookahead, splits
from vollschaf._engine.search.kernel.board import NOBODY, SearchBoard
from vollschaf._engine.search.kernel.evaluation import BLOCK, FINE, PASTURE, VECTORS
from vollschaf._engine.search.kernel.primitives import LANES
from vollschaf._engine.search.kernel.tree import INFINITY, NEW, SearchTree
from vollschaf._engine.search.memory import ENTRY

FIRST_FIELD = 10**9  # Far from the seeds that the benchmarks use.
GAMES_A_FIELD = 4
MOST_FEATURES = 21
BLUNDERS = {2: 0.18, 3: 0.06, 4: 0.06}  # The search evaluates bad moves too, so the games must show some.
HINDSIGHT = 0.8  # How much of what the later positions revealed goes into a position's label.
SQUASH = 3.0  # Errors count less and less once the lead is beyond so many pastures.

_twins = native.kernel_twins()
look_ahead, list_moves = _twins[lookahead.look_ahead], _twins[splits.list_moves]
play, take_back, next_mover = _twins[board.play], _twins[board.take_back], _twins[board.next_mover]


@numba.njit(fastmath=True)
def play_game(state: SearchBoard, tree: SearchTree, nodes: int, blunders: float, seed: int, record: Any) -> int:
    """Fills `record` with each turn's mover, move, value and whether it was a blunder. Returns the number of turns."""
    dice, root, mover, turns = seed, tree.nodes[0], 0, 0
    while mover != NOBODY:
        state.hero, state.visited, root.mover, root.depth = mover, 0, mover, 0
        while state.visited < nodes // 2 and root.depth < 16:
            root.stage, root.depth, root.alpha, root.beta = NEW, root.depth + 1, -INFINITY, INFINITY
            look_ahead(state, tree, 1 << 40)
        dice = (dice * 1103515245 + 12345) % (1 << 31)
        move, blunder = root.best_move, dice < (1 << 31) * (0.3 if state.unplaced else blunders)
        if blunder:
            list_moves(state, tree, root, 1)
            move = tree.moves[(dice >> 8) % root.last]
        record[turns, 0], record[turns, 1], record[turns, 2], record[turns, 3] = mover, move, root.best, blunder
        turns += 1
        play(state, mover, move)
        mover = next_mover(state, mover, move)
    for turn in range(turns - 1, -1, -1):
        take_back(state, record[turn, 0], record[turn, 1])
    return turns


def empty_board(players: int, field: list[tuple[int, int]]) -> SearchBoard:
    position = Position.from_stacks(field, {}, players=players)
    return layout_of(position.cells).board(position, {seat: seat for seat in range(players)})


def self_play(players: int, games: int, nodes: int, seed: int) -> dict[str, Any]:
    rng, stored = Random(seed), np.frombuffer(weights.FILE.read_bytes(), np.uint8)
    table_bytes = 1 << (4 * ENTRY * nodes - 1).bit_length()
    records, lengths, fields = np.zeros((games, 64, 4), np.int32), [], []
    for game in range(games):
        if game % GAMES_A_FIELD == 0:
            position = Position.random(players, seed=FIRST_FIELD + rng.randrange(10**9))
            field = [(q, r) for q, r in position.cells]
            packed = native.NumbaState(empty_board(players, field), {})
            while packed.capacity < 4096:
                packed.double_lists()
            table, guesses = (
                memoryview(bytearray(size)).cast("q") for size in (table_bytes, min(table_bytes, 1 << 20))
            )
            state, tree = packed.record, packed.tree([table, table[:1], guesses])
            state["weights"].view(np.uint8)[:] = stored
        lengths.append(play_game(state, tree, nodes, BLUNDERS[players], rng.randrange(1 << 31), records[game]))
        fields.append(field)
    return {"players": players, "fields": fields, "lengths": lengths, "records": records}


def labels_of(turns: list[list[int]]) -> list[float]:
    """For two players: the value of the position before each turn, for its mover."""
    labels: list[float] = []
    label, next_value = 0.0, None
    for mover, _, value, blunder in reversed(turns):
        side = 1 - 2 * mover
        # A blunder changes the value for a reason that the position before it couldn't show.
        surprise = 0 if next_value is None else label - (next_value if blunder else side * value)
        label, next_value = side * value + HINDSIGHT * surprise, side * value
        labels.append(side * label)
    return labels[::-1]


def examples(path: Path) -> dict[str, Any]:
    """The features of each position's stacks, as the evaluation itself finds them; what it holds; and its label."""
    games, units, rows = dict(np.load(path)), list[tuple[int, ...]](), []
    players = int(games["players"])

    def note(features: tuple[int, ...]) -> int:
        units.append(features)
        return 0

    names: Any = [(index,) for index in range(VECTORS)]  # Added up like vectors, these list the features.
    with patch.object(evaluation, "activate", note):
        for field, length, record in zip(games["fields"].tolist(), games["lengths"], games["records"], strict=True):
            state, turns = empty_board(players, field), record[:length].tolist()
            state.weights = names
            finals = [PASTURE * sum(turn[0] == seat for turn in turns) for seat in range(players)]
            for (mover, move, _, _), label in zip(turns, labels_of(turns), strict=True):
                state.hero = mover
                if not state.unplaced and players == 2:
                    rows.append((len(units), evaluation.evaluate(state, mover), label))
                elif not state.unplaced:
                    active = board.active_stacks(state)
                    evaluation.look_around(state, active)
                    for seat in (seat for seat in range(players) if state.own[seat] & active):
                        rows.append(
                            (len(units), evaluation.expected_pastures(state, seat, mover, active), finals[seat])
                        )
                board.play(state, mover, move)
    padding = [(VECTORS,) * (MOST_FEATURES - count) for count in range(MOST_FEATURES + 1)]
    features = np.array([unit + padding[len(unit)] for unit in units], np.uint16)
    starts, held, labels = np.array(rows).T
    counts = np.diff(starts, append=len(units)).astype(np.int64)
    return {"features": features, "counts": counts, "held": held / PASTURE, "labels": labels / PASTURE}


def cached_examples(path: Path) -> dict[str, Any]:
    """After changing the evaluation's features, delete the `.features` files."""
    cache = path.with_suffix(".features")
    if not cache.exists():
        found = examples(path)
        with cache.open("wb") as file:
            np.savez(file, **found)
    return dict(np.load(cache))


@numba.njit(fastmath=True)
def add_gradient(vectors: Any, gradient: Any, batch: Any, features: Any, starts: Any, held: Any, labels: Any) -> float:
    """Returns the batch's summed loss."""
    sums, change, loss = np.zeros((80, LANES), np.float32), np.zeros(LANES, np.float32), 0.0
    signs = np.where(np.arange(LANES) < LANES // 2, 1, -1).astype(np.float32)
    duel = features[0, 0] < 2 * BLOCK
    for example in batch:
        first, count, estimate = starts[example], starts[example + 1] - starts[example], held[example]
        for unit in range(count):
            sums[unit] = 0
            for feature in features[first + unit]:
                if feature == VECTORS:
                    break
                for lane in range(LANES):
                    sums[unit, lane] += vectors[feature, lane]
            output = np.float32(0)
            for lane in range(LANES):
                output += max(sums[unit, lane], np.float32(0)) * signs[lane]
            estimate += -output if features[first + unit, 0] // BLOCK == 1 else output
        error = slope = estimate - labels[example]
        if duel:
            squashed = np.tanh(estimate / SQUASH)
            miss = SQUASH * (squashed - np.tanh(labels[example] / SQUASH))
            error, slope = miss, miss * (1 - squashed**2) + 0.05 * error
        loss += error**2
        for unit in range(count):
            push = np.float32(-slope if features[first + unit, 0] // BLOCK == 1 else slope)
            for lane in range(LANES):
                change[lane] = push * signs[lane] * np.float32(sums[unit, lane] > 0)
            for feature in features[first + unit]:
                if feature == VECTORS:
                    break
                for lane in range(LANES):
                    gradient[feature, lane] += change[lane]
    return loss


def fit(paths: list[Path], epochs: int, rate: float) -> None:
    """Adam, from the present weights, with the last twentieth of the examples held out."""
    parts = [cached_examples(path) for path in paths]
    features, counts, held, labels = (np.concatenate([part[name] for part in parts]) for name in parts[0])
    data = features, np.concatenate([[0], np.cumsum(counts)]), held, labels
    stored = np.frombuffer(weights.FILE.read_bytes(), "<i2").reshape(VECTORS, LANES)
    vectors, rng = (stored / (PASTURE * FINE)).astype(np.float32), np.random.default_rng(0)
    ours = slice(0, 2 * BLOCK) if features[0, 0] < 2 * BLOCK else slice(2 * BLOCK, VECTORS)
    if not vectors[ours].any():
        vectors[ours] = rng.normal(0, 0.02, vectors[ours].shape)
    gradient, mean, square = np.zeros_like(vectors), np.zeros_like(vectors[ours]), np.zeros_like(vectors[ours])
    training = len(labels) * 19 // 20
    batches, step = training // 1024, 0
    for _ in range(epochs):
        loss = 0.0
        for batch in np.array_split(rng.permutation(training), batches):
            gradient[:], step = 0, step + 1
            loss += add_gradient(vectors, gradient, batch, *data)
            mean += 0.1 * (gradient[ours] - mean)
            square += max(0.002, 1 / step) * (gradient[ours] ** 2 - square)
            pace = rate * (1 - step / (epochs * batches))
            vectors[ours] -= pace * (mean / (np.sqrt(square) + 0.3) + 0.05 * vectors[ours])
    held_out = add_gradient(vectors, gradient, np.arange(training, len(labels)), *data) / (len(labels) - training)
    print(f"{training} examples: error {(loss / training) ** 0.5:.4f}, held out {held_out**0.5:.4f}", flush=True)
    weights.FILE.write_bytes(np.rint(vectors * PASTURE * FINE).astype("<i2").tobytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--players", type=int, nargs="+", default=[2])
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--games", type=int, default=2000, help="in each round; 0 only fits")
    parser.add_argument("--nodes", type=int, default=1000, help="for each move, roughly")
    parser.add_argument("--batches", type=int, default=12, help="at most; and never the oldest third")
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--rate", type=float, default=0.003)
    options = parser.parse_args()
    options.folder.mkdir(exist_ok=True)
    for _ in range(options.rounds):
        for players in options.players if options.games else ():
            number = len(list(options.folder.glob("*.npz")))
            np.savez(options.folder / f"{number:04}.npz", **self_play(players, options.games, options.nodes, number))
        paths = sorted(options.folder.glob("*.npz"))
        fit(paths[len(paths) // 3 :][-options.batches :], options.epochs, options.rate)


if __name__ == "__main__":
    main()
