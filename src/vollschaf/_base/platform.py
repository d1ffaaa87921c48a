"""What the Python that runs this package is able to do."""

import os
import re
import sys


def has_threads() -> bool:
    """Pyodide can't start threads; Colab and marimo before 0.26 drop the widget updates that come from one."""
    marimo = [int(part) for part in re.findall(r"\d+", getattr(sys.modules.get("marimo"), "__version__", ""))[:2]]
    drops_updates = "google.colab" in sys.modules or [] < marimo < [0, 26]
    return sys.platform != "emscripten" and not drops_updates and os.getenv("VOLLSCHAF_THREADS") != "0"


def has_processes() -> bool:
    return sys.platform not in ("emscripten", "wasi")
