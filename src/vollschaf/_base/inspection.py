"""Looks into a student's function without calling it."""

import dis
import inspect
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType, MethodType
from typing import Any

from vollschaf._base.student_code import is_library

CACHED = type(lru_cache(len))


def own_code(function: Any) -> CodeType | None:
    """Returns the code behind any decorators, or None if the function is a library's or has no code."""
    # Asking any other object for an attribute might run the student's code.
    is_function = issubclass(type(function), (FunctionType, MethodType, CACHED))
    if not is_function and inspect.getattr_static(function, "__wrapped__", None) is None:
        return None
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code if isinstance(code, CodeType) and not is_library(code.co_filename) else None


def is_stub(function: Any) -> bool:
    """Tells whether the body holds nothing but comments, a docstring, `pass`, `...` or `return None`."""
    code = own_code(function)
    return code is not None and all(
        step.opname in ("RESUME", "NOP", "RETURN_VALUE") or ("CONST" in step.opname and step.argval in (None, ...))
        for step in dis.get_instructions(code)
    )


def instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Yields the instructions of the code, and of the functions and comprehensions inside it."""
    for step in dis.get_instructions(code):
        yield from instructions(step.argval) if isinstance(step.argval, CodeType) else [step]


def globals_used(function: Any) -> dict[str, Any]:
    """Returns the global variables that the function reads, directly or through the student's other functions."""
    found: dict[str, Any] = {}
    reached = [function]
    for value in reached:
        for part in vars(value).values() if issubclass(type(value), type) else [value]:
            if callable(part) and (code := own_code(part)):
                names = inspect.unwrap(part).__globals__
                for step in instructions(code):
                    if step.opname == "LOAD_GLOBAL" and step.argval not in found:
                        found[step.argval] = names.get(step.argval)
                        reached.append(found[step.argval])
    return found


def cached_parts(function: Any) -> list[Any]:
    """Returns those of the student's function and its helpers that are under `functools.cache`."""
    own = [value for value in (function, *globals_used(function).values()) if callable(value) and own_code(value)]
    unwrapped = [inspect.unwrap(value, stop=lambda wrapper: isinstance(wrapper, CACHED)) for value in own]
    return [value for value in unwrapped if isinstance(value, CACHED)]


def clear_caches(function: Any) -> None:
    """Makes the student's function and its helpers run their code again."""
    for value in cached_parts(function):
        value.cache_clear()
