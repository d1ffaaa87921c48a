"""A package for each mode. A mode is one viewer's state: it turns a request into a change, and state into a view."""

from importlib import import_module
from pathlib import Path

from vollschaf._modes.base.mode import Mode


def mode_named(name: str) -> type[Mode]:
    """Imports the mode only now, so that a board loads just the modes that it shows."""
    import_module(f"{__name__}.{name}.mode")
    return Mode.REGISTRY[name]


def all_modes() -> list[type[Mode]]:
    """Imports every mode, for the tests and for the tool that writes the page's types."""
    for file in sorted(Path(__file__).parent.glob("*/[!_]*.py")):
        import_module(f"{__name__}.{file.parent.name}.{file.stem}")
    return [mode for mode in Mode.REGISTRY.values() if mode.__module__.startswith(__name__)]
