"""The one place where a caller's numbers and choices are checked. NumPy's numbers come out as Python's."""

from collections.abc import Iterable
from math import inf, isfinite
from numbers import Real
from operator import index
from typing import Any, TypeVar

Option = TypeVar("Option")


class WrongKindError(TypeError, ValueError):
    """Not the kind of number that was asked for. Callers may catch either base."""


def excerpt(value: object) -> str:
    """`value` quoted for a message, however long it is."""
    try:
        text = repr(value)
    except ValueError:  # Python refuses to print integers of thousands of digits.
        return "a huge number"
    return text if len(text) <= 60 else text[:57] + "..."


def as_whole(value: Any) -> int | None:
    """`value` as an `int`; None if it is no whole number. True and False are none."""
    try:
        return None if isinstance(value, bool) else index(value)
    except TypeError:
        return None


def whole_number(name: str, value: object, *, least: int | None = 0, most: int | None = None) -> int:
    """`value` as an `int` from `least` to `most`. `name` starts the complaint: "The depth", or "games"."""
    number = as_whole(value)
    if number is not None and (least is None or least <= number) and (most is None or number <= most):
        return number
    complaint = f"{name} is a whole number{_span(least, most)}, not {excerpt(value)}."
    raise WrongKindError(complaint) if number is None else ValueError(complaint)


def real_number(
    name: str, value: object, *, above: float | None = None, least: float | None = None, most: float | None = None
) -> float:
    """`value` as a finite `float`, more than `above`, and from `least` to `most`."""
    complaint = f"{name} is a number{'' if above is None else f' above {above}'}{_span(least, most)}, not "
    if isinstance(value, bool) or not isinstance(value, Real):
        raise WrongKindError(f"{complaint}{excerpt(value)}.")
    try:
        number = float(value)
    except OverflowError:
        number = inf
    too_small = (above is not None and number <= above) or (least is not None and number < least)
    if not isfinite(number) or too_small or (most is not None and number > most):
        raise ValueError(f"{complaint}{excerpt(value)}.")
    return number


def valid_seed(seed: object) -> int | None:
    """Any whole number, or None for fresh chance."""
    return None if seed is None else whole_number("The seed", seed, least=None)


def one_of(what: str, value: object, options: Iterable[Option]) -> Option:
    """The option that equals `value`. `what` names the kind, such as "level"."""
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
