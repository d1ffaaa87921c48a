"""Imports the libraries that the default install leaves out."""

from importlib import import_module
from typing import Any


def needs(library: str, extra: str, *, package: str = "") -> Any:
    """Returns the imported `library`, or raises an error that says how to install it."""
    try:
        return import_module(library)
    except ModuleNotFoundError as error:
        if error.name not in (library, library.partition(".")[0]):
            raise
        package = package or library.replace("_", "-")
        raise ModuleNotFoundError(
            f"This needs {package}, which is part of the extra vollschaf[{extra}]. "
            f"Run `%pip install {package}` in a notebook cell, or `pip install {package}` in a terminal.",
            name=library,
        ) from None
