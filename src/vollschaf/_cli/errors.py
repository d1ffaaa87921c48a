"""Failures that the user can mend, which are shown without a traceback."""

import sys
from importlib.util import find_spec


class CommandError(Exception):
    pass


def require(name: str, modules: list[str], requirements: str) -> None:
    if not all(map(find_spec, modules)):
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        raise CommandError(f"{name} is not installed. Install it with:\n\n    {python} -m pip install {requirements}\n")
