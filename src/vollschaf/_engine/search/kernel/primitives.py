"""The smallest operations. `native` replaces some, and the sum of vectors, with machine code."""

size = int.bit_count
"""The number of cells in a set."""

span = int.bit_length
"""One more than the highest cell in a set; 0 if it is empty."""

LANES = 32
"""A vector is this many 16-bit numbers. In plain Python they lie side by side in one integer, so `+` adds them all."""

SIGNS = sum(0x8000 << 16 * lane for lane in range(LANES))
_FIRST_HALF = (1 << 8 * LANES) - 1

MIXER = 0x2545F4914F6CDD1D
KEY_MASK = (1 << 63) - 1

_SIGN, _ALL_BITS = 1 << 63, (1 << 64) - 1


def wrapping_product(first: int, second: int) -> int:
    """The low 64 bits of a product, with a sign. With `*`, the compiler would assume that nothing overflows."""
    return (first * second + _SIGN & _ALL_BITS) - _SIGN


def activate(vector: int) -> int:
    """The output of a layer of rectified units: those in the first half count for, the others against."""
    shifted = vector + SIGNS
    positive = shifted & SIGNS
    kept = shifted & (positive - (positive >> 15))
    # As casting out nines adds up decimal digits, this remainder adds up 16-bit lanes.
    return (kept & _FIRST_HALF) % 0xFFFF - (kept >> 8 * LANES) % 0xFFFF


def mix(key: int, word: int) -> int:
    """Hashes one more `word`, which is not negative, into a 63-bit `key`."""
    product = wrapping_product(key ^ word, MIXER) & KEY_MASK
    return product ^ product >> 29


def mix_wide(key: int, word: int) -> int:
    """As `mix`, but all 64 bits are kept, so the key may be negative. Checkpoints depend on where each is used."""
    product = wrapping_product(key ^ word, MIXER)
    return product ^ product >> 29 & (1 << 35) - 1


def prefetch(table: list[int], index: int) -> None:
    """Compiled, this starts to fetch an item from memory while other work goes on."""


def lesser(first: int, second: int) -> int:
    """`min`, but several times quicker to call, and to compile."""
    return first if first < second else second


def greater(first: int, second: int) -> int:
    return first if first > second else second
