"""Packs a bot for another process, so that it behaves there as it does here."""

import io
import random
import sys
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from vollschaf._base.inspection import CACHED
from vollschaf._base.student_code import is_library


def pack(bot: Callable[..., Any]) -> bytes:
    import cloudpickle

    class Packer(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: Any) -> Any:
            if name := shared_name(value):
                return resolve_name, (name,)
            if isinstance(value, CACHED) and _goes_by_value(value, cloudpickle.list_registry_pickle_by_value()):
                return _cached, (value.__wrapped__, value.cache_parameters())
            if isinstance(value, io.TextIOWrapper) and isinstance(value.name, str) and value.mode != "r":
                return _log_file, (str(Path(value.name).absolute()), value.encoding)
            return super().reducer_override(value)

    registered = cloudpickle.list_registry_pickle_by_value()
    strays = [module for name, module in users_modules().items() if name not in registered and not _importable(module)]
    packed = io.BytesIO()
    for module in strays:
        cloudpickle.register_pickle_by_value(module)
    try:
        Packer(packed).dump(bot)
    finally:
        for module in strays:
            cloudpickle.unregister_pickle_by_value(module)
    return packed.getvalue()


def shared_name(value: object) -> str | None:
    """Names the objects that each process has its own copy of, such as the generator behind `random.choice`."""
    if value is vars(random)["_inst"]:
        return "random:_inst"
    if value is sys.stdout or value is sys.stderr:
        return "sys:stdout"
    if (numpy := sys.modules.get("numpy.random.mtrand")) and value is vars(numpy)["_rand"]:
        return "numpy.random.mtrand:_rand"
    return None


def users_modules() -> dict[str, ModuleType]:
    """Returns the modules that were loaded from the user's own Python files."""
    return {name: module for name, module in sys.modules.copy().items() if is_users(module) and module.__name__ == name}


def is_users(module: object) -> bool:
    file = object.__getattribute__(module, "__dict__").get("__file__") if isinstance(module, ModuleType) else None
    return isinstance(file, str) and file.endswith(".py") and not is_library(file)


def _importable(module: ModuleType) -> bool:
    """Tells whether another process would find this module by its name. One loaded from a path may not be found."""
    top = module.__name__.partition(".")[0]
    specs = (finder.find_spec(top, None) for finder in sys.meta_path if hasattr(finder, "find_spec"))
    found = next(filter(None, specs), None)
    if found is None or top not in sys.modules:
        return False
    file = getattr(sys.modules[top], "__file__", None)
    return file is None or Path(file).resolve() == Path(found.origin or "").resolve()


def _goes_by_value(function: Any, registered: set[str]) -> bool:
    module = sys.modules.get(function.__module__)
    known = getattr(module, function.__qualname__, None) is function
    return not known or function.__module__ in ("__main__", *registered)


def _cached(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    return lru_cache(**options)(function)


def _log_file(path: str, encoding: str) -> Any:
    return Path(path).open("a", encoding=encoding, buffering=1)
