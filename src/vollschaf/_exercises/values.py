"""Normalises the arguments and answers of a teacher's exercise, measures their size, and converts them to JSON."""

from collections.abc import Iterable, Mapping, Set
from numbers import Real
from typing import Any

from vollschaf._base.checks import as_whole, excerpt
from vollschaf._rules import Move, Position
from vollschaf._rules.moves import as_move
from vollschaf.hexes import Hex, distance


def tidy(value: Any) -> Any:
    """Turns pairs of whole numbers into cells, and sets into frozen sets."""
    if value is None or isinstance(value, bool | str | Position | Move):
        return value
    if isinstance(value, Real):
        return float(value) if as_whole(value) is None else as_whole(value)
    if isinstance(value, Mapping):
        return {tidy(key): tidy(item) for key, item in value.items()}
    if isinstance(value, tuple):
        items = tuple(map(tidy, value))
        return Hex(*items) if len(items) == 2 and all(type(item) is int for item in items) else items
    if isinstance(value, Iterable):
        return (frozenset if isinstance(value, Set) else list)(map(tidy, value))
    raise TypeError(
        f"An exercise works with numbers, text, cells, moves, positions and collections of them, not {excerpt(value)}."
    )


def size(value: Any) -> float:
    if isinstance(value, Position):
        return len(value.cells) + sum(stack.sheep for stack in value.stacks.values())
    if isinstance(value, Hex):
        return distance(value, (0, 0))
    if isinstance(value, int | float):
        return abs(value)
    if isinstance(value, str):
        return len(value)
    return sum(1 + size(item) for item in value) if isinstance(value, Iterable) else 0


def encoded(value: Any) -> Any:
    """Returns JSON data for a value that `tidy` has returned."""
    if isinstance(value, Position):
        return {"position": value.notation()}
    if isinstance(value, Move):
        return {"move": str(value)}
    if isinstance(value, dict):
        return {"dict": [[encoded(key), encoded(item)] for key, item in value.items()]}
    if isinstance(value, frozenset):
        return {"set": sorted(map(encoded, value), key=repr)}
    if isinstance(value, tuple):
        return {"tuple": list(map(encoded, value))}
    return list(map(encoded, value)) if isinstance(value, list) else value


def decoded(data: Any) -> Any:
    match data:
        case {"position": text}:
            return Position.parse(text)
        case {"move": text}:
            return as_move(text)
        case {"dict": pairs}:
            return {decoded(key): decoded(item) for key, item in pairs}
        case {"set": items}:
            return frozenset(map(decoded, items))
        case {"tuple": items}:
            return tidy(tuple(map(decoded, items)))
    return list(map(decoded, data)) if isinstance(data, list) else data
