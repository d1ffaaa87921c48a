"""Tells whether two shapes are the same but for shifting, turning and mirroring."""

from collections.abc import Iterable, Iterator

from vollschaf.hexes._hex import Cell, Hex


def canonical(cells: Iterable[Cell]) -> frozenset[Hex]:
    """One shape that stands for `cells` and for every shift, turn and mirror image of them."""
    shape = [*{Hex(*cell) for cell in cells}]
    return frozenset(Hex(q, r) for r, q in min(map(sorted, images(shape))))


def images(cells: list[Hex]) -> Iterator[list[tuple[int, int]]]:
    """The twelve turns and mirror images of `cells`, each shifted so that its top row starts at 0,0.

    The cells keep their order. Each is given as `(r, q)`, so that they sort row by row.
    """
    turned = [(r, q) for q, r in cells]
    for _ in range(6):
        turned = [(-q, q + r) for r, q in turned]
        for image in (turned, [(q, r) for r, q in turned]):
            top, left = min(image, default=(0, 0))
            yield [(r - top, q - left) for r, q in image]
