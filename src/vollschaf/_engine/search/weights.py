"""The evaluation's fitted weights: 16-bit little-endian numbers, one vector after another."""

from functools import cache
from pathlib import Path

from vollschaf._engine.search.kernel.primitives import LANES, SIGNS

FILE = Path(__file__).with_name("weights.bin")


@cache
def weight_bytes() -> bytes:
    return FILE.read_bytes()


@cache
def weight_vectors() -> list[int]:
    """Each vector as one integer, for the plain search."""
    data, length = weight_bytes(), 2 * LANES
    unsigned = (int.from_bytes(data[start : start + length], "little") for start in range(0, len(data), length))
    return [vector - 2 * (vector & SIGNS) for vector in unsigned]
