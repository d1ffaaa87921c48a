"""Failures that the user can mend, which are shown without a traceback."""

import sys
from importlib.util import find_spec


class CommandError(Exception):
    pass


def require(name: str, modules: list[str], requirements: str) -> None:
    if not all(map(find_spec, modules)):
        command = f"{this_python()} -m pip install {requirements}"
        raise CommandError(f"{name} is not installed. Install it with:\n\n    {command}\n")


def this_python() -> str:
    """Names this Python for a command to paste. Many systems have no `python`, and `python3` may be another one."""
    return f'"{sys.executable}"' if " " in sys.executable else sys.executable
