"""Checks the numbers and choices that a caller passes in. NumPy's numbers are turned into Python's."""

from collections.abc import Iterable
from math import inf, isfinite
from numbers import Real
from operator import index
from typing import Any, TypeVar

Option = TypeVar("Option")


def excerpt(value: object) -> str:
    """Returns the `repr` of `value`, shortened to fit into a message."""
    try:
        text = repr(value)
    except ValueError:  # Python refuses to print integers of thousands of digits.
        return "a huge number"
    return text if len(text) <= 60 else text[:57] + "..."


def as_whole(value: Any) -> int | None:
    """Returns `value` as an `int`, or None if it is not a whole number. True and False don't count as numbers."""
    try:
        return None if isinstance(value, bool) else index(value)
    except TypeError:
        return None


def whole_number(name: str, value: object, *, least: int | None = 0, most: int | None = None) -> int:
    """Returns `value` as an `int`, or raises if it is not from `least` to `most`. The message starts with `name`."""
    number = as_whole(value)
    if number is not None and (least is None or least <= number) and (most is None or number <= most):
        return number
    complaint = f"{name} is a whole number{_span(least, most)}, not {excerpt(value)}."
    raise TypeError(complaint) if number is None else ValueError(complaint)


def real_number(
    name: str, value: object, *, above: float | None = None, least: float | None = None, most: float | None = None
) -> float:
    """Returns `value` as a finite `float`, or raises if it is outside the limits that are given."""
    complaint = f"{name} is a number{'' if above is None else f' above {above}'}{_span(least, most)}, not "
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{complaint}{excerpt(value)}.")
    try:
        number = float(value)
    except OverflowError:
        number = inf
    too_small = (above is not None and number <= above) or (least is not None and number < least)
    if not isfinite(number) or too_small or (most is not None and number > most):
        raise ValueError(f"{complaint}{excerpt(value)}.")
    return number


def valid_seed(seed: object) -> int | None:
    """Accepts any whole number, or None for a different result each time."""
    return None if seed is None else whole_number("The seed", seed, least=None)


def one_of(what: str, value: object, options: Iterable[Option]) -> Option:
    """Returns the option that equals `value`. The error calls the options `what`, such as "level"."""
    known = list(options)
    plain = value if value is None or isinstance(value, str) else as_whole(value)
    if plain in known and (plain is not None or value is None):
        return known[known.index(plain)]
    raise unknown(what, value, known)


def unknown(what: str, value: object, options: Iterable[object]) -> ValueError:
    return ValueError(f"There is no {what} {excerpt(value)}. Choose from: {', '.join(map(str, options))}.")


def _span(least: float | None, most: float | None) -> str:
    if least is None:
        return "" if most is None else f" up to {most:,}"
    return f" from {least:,} up" if most is None else f" from {least:,} to {most:,}"
