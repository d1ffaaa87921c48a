"""Libraries that the default install leaves out."""

from importlib import import_module
from typing import Any


def needs(library: str, extra: str) -> Any:
    """The imported `library`, or an error that says how to get it."""
    try:
        return import_module(library)
    except ModuleNotFoundError as error:
        if error.name != library:
            raise
        raise ModuleNotFoundError(
            f"This needs {library}, which is part of the extra vollschaf[{extra}]. "
            f"Run `%pip install {library}` in a notebook cell, or `pip install {library}` in a terminal.",
            name=library,
        ) from None
