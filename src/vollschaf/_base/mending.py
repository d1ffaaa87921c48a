"""Follows a user's function when its cell is mended and run again."""

import inspect
from collections.abc import Callable
from copy import copy
from functools import partial
from types import FunctionType, MethodType
from typing import Any, Generic, TypeVar

from vollschaf._base.inspection import clear_caches, globals_used

_Function = TypeVar("_Function", bound=Callable[..., Any])


class Latest(Generic[_Function]):
    """The newest version of a function, a lambda, a cached function, a partial, a callable instance, or a method.

    It follows the global name that stood for `given` at first, for as long as that name gets new code of the same
    kind. So an old version that was kept under another name stays as it is, and so does each bot of a loop.
    """

    def __init__(self, given: _Function) -> None:
        self.given = given
        self.name = str(getattr(given, "__name__", type(given).__name__))
        self._owner: Any = given.__self__ if isinstance(given, MethodType) else given
        self._code = _code_behind(given)
        self._names: dict[str, Any] = self._code.__globals__ if self._code else {}
        self._variable = self._find_variable()
        self._follows_class = self._names.get(type(self._owner).__qualname__) is type(self._owner)
        self._remade = self._owner
        self._wrapped: Latest[Any] | None = Latest(given.func) if isinstance(given, partial) else None
        self._helpers = _helpers_of(self._code)
        self._code_of_helpers = self._code

    def _find_variable(self) -> str | None:
        own_name = getattr(self._owner, "__qualname__", "<lambda>")
        if own_name != "<lambda>":
            return own_name if self._names.get(own_name) is self._owner else None
        # IPython keeps results under names such as _ and _3.
        names = (name for name, value in self._names.copy().items() if value is self._owner and name[0] != "_")
        return next(names, None)

    def get(self) -> _Function:
        """What a cache holds is out of date once a helper has been mended, so it is emptied then."""
        function = self._newest()
        code = _code_behind(function)
        is_stale = any(self._names.get(name) is not helper for name, helper in self._helpers.items())
        if is_stale:
            clear_caches(function)
            clear_caches(code)
        if is_stale or code is not self._code_of_helpers:
            self._helpers, self._code_of_helpers = _helpers_of(code), code
        return function

    def _newest(self) -> _Function:
        named = self._bound(self._names.get(self._variable or ""))
        code = _code_behind(named)
        if code and self._code and code.__qualname__ in (self._code.__qualname__, self._variable):
            is_named_function = "<" not in code.__qualname__
            if code is not self._code and (is_named_function or code.__code__ is not self._code.__code__):
                return named  # type: ignore[no-any-return]
        if (
            isinstance(self.given, partial)
            and self._wrapped
            and (function := self._wrapped.get()) is not self.given.func
        ):
            return partial(function, *self.given.args, **self.given.keywords)  # type: ignore[return-value]
        newer = self._with_newest_class()
        return self.given if newer is self._owner else self._bound(newer) or self.given

    def _bound(self, owner: object) -> Any:
        return getattr(owner, self.name, None) if isinstance(self.given, MethodType) else owner

    def _with_newest_class(self) -> Any:
        """If only the instance's class has been defined again, this is a copy of the instance with that class."""
        newest = self._names.get(type(self._owner).__qualname__) if self._follows_class else None
        if isinstance(newest, type) and newest is not type(self._remade):
            try:
                remade = copy(self._remade)
                object.__setattr__(remade, "__class__", newest)
            except TypeError:  # The two classes have different slots.
                return self._remade
            self._remade = remade
        return self._remade


def _helpers_of(code: FunctionType | None) -> dict[str, object]:
    """The functions and classes that the code uses, of those in its own notebook or module."""
    names = code.__globals__ if code else {}
    return {name: value for name, value in globals_used(code).items() if callable(value) and names.get(name) is value}


def _code_behind(function: Any) -> FunctionType | None:
    """The plain function that runs when `function` is called."""
    while isinstance(function, partial):
        function = function.func
    if not callable(function):
        return None
    function = inspect.unwrap(function)
    function = getattr(function, "__func__", function)
    if not isinstance(function, FunctionType):
        function = inspect.unwrap(type(function).__call__)
    return function if isinstance(function, FunctionType) else None
