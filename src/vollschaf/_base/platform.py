"""What the Python that runs this package is able to do."""

import os
import re
import sys
from pathlib import Path


def has_threads() -> bool:
    """Pyodide can't start threads; Colab and marimo before 0.26 drop the widget updates that come from one."""
    marimo = [int(part) for part in re.findall(r"\d+", getattr(sys.modules.get("marimo"), "__version__", ""))[:2]]
    drops_updates = "google.colab" in sys.modules or [] < marimo < [0, 26]
    return sys.platform != "emscripten" and not drops_updates and os.getenv("VOLLSCHAF_THREADS") != "0"


def has_processes() -> bool:
    return sys.platform not in ("emscripten", "wasi")


def notebooks_folder() -> Path | None:
    """A wheel holds the notebooks inside the package, and an editable install uses those of the checkout."""
    package = Path(__file__).resolve().parents[1]
    return next(filter(Path.is_dir, (package / "_notebooks", package.parents[1] / "notebooks")), None)


def own_site() -> str:
    """Returns the address of the site from `vollschaf lite` on which this Python runs, if it does."""
    return os.getenv("VOLLSCHAF_SITE", "")
