"""Tells whether compiled code was built from the present source."""

import hashlib
from pathlib import Path


def source_digest(*others: Path) -> str:
    """A hash of every file that has a say in what the kernel compiles to, and of any `others`."""
    here = Path(__file__).parent
    files = [here / "native.py", here / "states.py", *sorted((here / "kernel").glob("*.py")), *others]
    return hashlib.sha256("".join(file.read_text(encoding="utf-8") for file in files).encode()).hexdigest()
