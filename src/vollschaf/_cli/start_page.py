"""The first page of the site: a board, with no notebook around it."""

import json
import re
from importlib.resources import files
from pathlib import Path

from vollschaf._base.text import LANGUAGES
from vollschaf._cli import words
from vollschaf._viewer.page import standalone_page

_FILES = ("board.js", "board.css", "alone.css", "lite.js", "lite_worker.js")
_PACKAGES = ("vollschaf", "polib", "tqdm")
# On a phone, JupyterLab's file browser leaves the notebook 60 px. Notebook 7 has none beside it.
_FOR_PHONES = (
    "<script>if (Math.min(innerWidth, screen.width) < 760) location.replace("
    '(location.search.includes("path=") ? "../notebooks/" : "../tree/") + "index.html" + location.search)</script>'
)


def add_start_page(site: Path, language: str | None) -> None:
    for name in _FILES:
        (site / "static" / name).write_bytes(files("vollschaf._viewer").joinpath("static", name).read_bytes())
    lock = json.loads((site / "static" / "pyodide" / "pyodide-lock.json").read_text(encoding="utf-8"))["packages"]
    notices = {"loading": words.LOADING, "failed": words.FAILED, "notKept": words.NOT_KEPT}
    settings = {
        "language": language,
        "wheels": [lock[name]["file_name"] for name in _PACKAGES],
        "notices": {code: {key: text.read(code) for key, text in notices.items()} for code in LANGUAGES},
    }
    # JupyterLite's own pages read their settings from the page that they find here.
    theirs = re.findall(r'<script id="jupyter-config-data".*?</script>', _read(site / "index.html"), re.DOTALL)
    data = "".join([*theirs, f'<script id="settings" type="application/json">{json.dumps(settings)}</script>'])
    (site / "index.html").write_text(
        standalone_page(language or "en", "lite.js", words.LOADING, data), encoding="utf-8"
    )
    lab = site / "lab" / "index.html"
    lab.write_text(_read(lab).replace("<head>", f"<head>{_FOR_PHONES}", 1), encoding="utf-8")


def _read(page: Path) -> str:
    return page.read_text(encoding="utf-8")
