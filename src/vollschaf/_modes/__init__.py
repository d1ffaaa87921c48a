"""A package for each mode. A mode is one viewer's state: it turns a request into a change, and state into a view."""

from importlib import import_module

from vollschaf._modes.base.mode import Mode


def mode_named(name: str) -> type[Mode]:
    """Returns the class `Review` of `review/mode.py` for "review". A board imports only the modes that it shows."""
    return getattr(import_module(f"{__name__}.{name}.mode"), name.capitalize())  # type: ignore[no-any-return]
