"""A package for each mode. A mode is one viewer's state: it turns a request into a change, and state into a view."""

import pkgutil
from importlib import import_module

from vollschaf._modes.base.mode import Mode


def mode_named(name: str) -> type[Mode]:
    import_module(f"{__name__}.{name}")
    return Mode.REGISTRY[name]


def all_modes() -> list[type[Mode]]:
    for package in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{package.name}")
    return [mode for mode in Mode.REGISTRY.values() if mode.__module__.startswith(__name__)]
