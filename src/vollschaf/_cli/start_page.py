"""The first page of the site: a board, with no notebook around it."""

import hashlib
import json
import re
import zlib
from html import escape
from importlib.resources import files
from pathlib import Path

from vollschaf._base.text import LANGUAGES
from vollschaf._cli import words
from vollschaf._drawing.faces import face_svg
from vollschaf._viewer.page import standalone_page

_FILES = ("board.js", "board.css", "alone.css", "lite.js", "lite_worker.js")
_FETCHED = ("pyodide.asm.wasm.deflate", "python_stdlib.zip", "pyodide-lock.json")
_IMPORTED = ("pyodide.mjs", "pyodide.asm.mjs")
_PACKAGES = ("vollschaf", "polib", "tqdm")
# On a phone, JupyterLab's file browser leaves the notebook 60 px. Notebook 7 has none beside it.
_FOR_PHONES = (
    "<script>if (Math.min(innerWidth, screen.width) < 760) location.replace("
    '(location.search.includes("path=") ? "../notebooks/" : "../tree/") + "index.html" + location.search)</script>'
)


def add_start_page(site: Path, language: str | None) -> None:
    static, runtime = files("vollschaf._viewer") / "static", site / "static" / "pyodide"
    for name in _FILES:
        (site / "static" / name).write_bytes((static / name).read_bytes())
    worker = site / "service-worker.js"
    worker.write_bytes((static / "lite_offline.js").read_bytes() + worker.read_bytes())
    # Many school servers don't compress what they send, and the interpreter is most of the download.
    (runtime / _FETCHED[0]).write_bytes(zlib.compress((runtime / "pyodide.asm.wasm").read_bytes()))
    lock = json.loads(_read(runtime / "pyodide-lock.json"))["packages"]
    wheels = [lock[name]["file_name"] for name in _PACKAGES]
    own_files = [f"static/{name}" for name in _FILES]
    own_files += [f"static/pyodide/{name}" for name in (*_FETCHED, *_IMPORTED, *wheels)]
    digest = hashlib.sha256(b"".join((site / name).read_bytes() for name in own_files)).hexdigest()
    notices = {"loading": words.LOADING, "failed": words.FAILED, "notKept": words.NOT_KEPT}
    settings = {
        "language": language,
        "wheels": wheels,
        "files": ["./", *own_files],
        "build": f"{digest[:12]} {language}",
        "bytes": sum((runtime / name).stat().st_size for name in (*_FETCHED, *wheels)),
        "notices": {code: {key: text.read(code) for key, text in notices.items()} for code in LANGUAGES},
    }
    # JupyterLite's own pages read their settings from the page that they find here.
    theirs = re.findall(r'<script id="jupyter-config-data".*?</script>', _read(site / "index.html"), re.DOTALL)
    loading = escape(words.LOADING.read(language or "en"))
    splash = f'<label id="splash">{face_svg(4, size=160)}<span>{loading}</span><progress value="0"></progress></label>'
    data = "".join([splash, *theirs, f'<script id="settings" type="application/json">{json.dumps(settings)}</script>'])
    (site / "index.html").write_text(
        standalone_page(language or "en", "lite.js", words.LOADING, data), encoding="utf-8"
    )
    lab = site / "lab" / "index.html"
    lab.write_text(_read(lab).replace("<head>", f"<head>{_FOR_PHONES}", 1), encoding="utf-8")


def _read(page: Path) -> str:
    return page.read_text(encoding="utf-8")
