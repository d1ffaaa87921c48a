"""`vollschaf lite`: a static JupyterLite site that loads nothing from other hosts."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import zlib
from collections.abc import Iterable
from html import escape
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from vollschaf._base.text import LANGUAGES, _
from vollschaf._boards.faces import face_svg
from vollschaf._boards.server.page import standalone_page
from vollschaf._cli.errors import CommandError, require, this_python
from vollschaf._cli.notebooks import bundled_notebooks, copy_missing, first_notebook, visible_files

_FILES = ("board.js", "board.css", "alone.css", "lite.js", "lite_worker.js")
_LESSONS = {"en": "lesson-", "de": "de/lektion-"}
_KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel"
_KERNEL = "static/pyodide/for_notebooks.mjs"
_FETCHED = ("pyodide.asm.wasm.deflate", "python_stdlib.zip", "pyodide-lock.json")
_IMPORTED = ("pyodide.mjs", "pyodide.asm.mjs")
_PACKAGES = ("vollschaf", "polib", "tqdm", "beautifulsoup4", "soupsieve", "typing-extensions")
# On a phone, JupyterLab's file browser leaves the notebook 60 px. Notebook 7 has none beside it.
_FOR_PHONES = (
    "<script>if (Math.min(innerWidth, screen.width) < 760) location.replace("
    '(location.search.includes("path=") ? "../notebooks/" : "../tree/") + "index.html" + location.search)</script>'
)


def add_start_page(site: Path, language: str | None) -> None:
    static, runtime = files("vollschaf._boards") / "static", site / "static" / "pyodide"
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
    notices = {
        "loading": _("The sheep are on their way …"),
        "failed": _("The game could not be loaded. Load the page again."),
        "notKept": _("This browser won't keep your progress. It is gone when you close the page."),
    }
    settings = {
        "language": language,
        "wheels": wheels,
        "notebooks": {code: _lessons(site / "files", code) for code in LANGUAGES},
        "files": ["./", *own_files],
        "build": f"{digest[:12]} {language}",
        "bytes": sum((runtime / name).stat().st_size for name in (*_FETCHED, *wheels)),
        "notices": {code: {key: text.read(code) for key, text in notices.items()} for code in LANGUAGES},
    }
    # JupyterLite's own pages read their settings from the page that they find here.
    theirs = re.findall(r'<script id="jupyter-config-data".*?</script>', _read(site / "index.html"), re.DOTALL)
    loading = escape(_("The sheep are on their way …").read(language or "en"))
    splash = f'<label id="splash">{face_svg(4, size=160)}<span>{loading}</span><progress value="0"></progress></label>'
    ours = json.dumps(settings).replace("<", "\\u003c")
    data = "".join([splash, *theirs, f'<script id="settings" type="application/json">{ours}</script>'])
    (site / "index.html").write_text(
        standalone_page(language or "en", "lite.js", _("The sheep are on their way …"), data), encoding="utf-8"
    )
    note = _note_for_lost_boards([language] if language else LANGUAGES)
    for app, added in (("lab", _FOR_PHONES + note), ("notebooks", note)):
        page = site / app / "index.html"
        page.write_text(_read(page).replace("<head>", f"<head>{added}", 1), encoding="utf-8")


def _lessons(folder: Path, language: str) -> dict[str, str]:
    """Returns the address of each Python lesson by its title. Of a teacher's own notebooks, all count as lessons."""
    notebooks = sorted(name for name in visible_files(folder, without=["solutions"]) if name.suffix == ".ipynb")
    bundled = [name for name in notebooks if name.as_posix().startswith(_LESSONS.get(language, _LESSONS["en"]))]
    titles = {name: _heading(folder / name) for name in bundled} or {
        name: str(name.with_suffix("")) for name in notebooks
    }
    return {
        f"Python · {title}": f"notebooks/index.html?path={quote(name.as_posix())}" for name, title in titles.items()
    }


def _heading(notebook: Path) -> str:
    texts = (
        "".join(cell["source"]) for cell in json.loads(_read(notebook))["cells"] if cell["cell_type"] == "markdown"
    )
    found = re.search(r"^# (.+)", "\n".join(texts), re.MULTILINE)
    return found[1] if found else notebook.stem


def _note_for_lost_boards(languages: Iterable[str]) -> str:
    """After a reload, JupyterLite shows a bare text in place of each board, and no script of ours runs there."""
    note = " ".join(_("To get this board back, run the cells again from the top.").read(code) for code in languages)
    escaped = "".join(sign if sign.isascii() else f"\\{ord(sign):06x}" for sign in note)
    lost = ".lm-Panel.jp-OutputArea-output:not(:empty, :has(*))"
    return f"""<style>
{lost} {{ font-size: 0 !important }}
{lost}::before {{ content: "{escaped}"; font-size: var(--jp-content-font-size1); animation: vs-late 2s step-end }}
@keyframes vs-late {{ from {{ opacity: 0 }} }}
</style>"""


def _read(page: Path) -> str:
    return page.read_text(encoding="utf-8")


_MODULES = ["jupyterlite_core", "jupyterlite_pyodide_kernel", "jupyter_server", "packaging", "platformdirs"]
_REQUIREMENTS = '"jupyterlite-core[contents]==0.8.*" "jupyterlite-pyodide-kernel==0.8.*"'
# Any other extension that happens to be installed might need a server, or call on other hosts.
_EXTENSIONS = ("@jupyterlite/pyodide-kernel-extension", "@jupyter-widgets/jupyterlab-manager", "anywidget")
_MARK = ".vollschaf-site"


def build_site(
    site: Path, *, notebooks: Path | None = None, solutions: bool = False, language: str | None = None
) -> None:
    require("JupyterLite", _MODULES, _REQUIREMENTS)
    from vollschaf._cli import runtime

    notebooks = notebooks or bundled_notebooks()
    _check_folders(site, notebooks)
    with TemporaryDirectory(prefix="vollschaf-lite-") as temporary:
        source, built = Path(temporary, "source"), Path(temporary, "site")
        if not copy_missing(notebooks, source / "files", without=[] if solutions else ["solutions"]):
            raise CommandError(f"There are no notebooks in {notebooks}.")
        pyodide_version = import_module("jupyterlite_pyodide_kernel.constants").PYODIDE_VERSION
        runtime.assemble(source / "static" / "pyodide", pyodide_version)
        print("Building the site ...", flush=True)
        _run_jupyterlite(source, built, runtime.PRELOADED)
        _start_kernels_our_way(built)
        add_start_page(built, language)
        _publish(built, site)
    first = first_notebook(language or "en")
    page = f"lab/index.html?path={first}" if (site / "files" / first).exists() else "lab/index.html"
    print(
        f"The site is in {site}. Copy that folder to any web server. To try it here, run\n\n"
        f'    {this_python()} -m http.server --bind 127.0.0.1 --directory "{site}"\n\n'
        f"and open http://127.0.0.1:8000/ for the game, or http://127.0.0.1:8000/{page} for the notebooks."
    )


def _check_folders(site: Path, notebooks: Path) -> None:
    if not notebooks.is_dir():
        raise CommandError(f"There is no folder {notebooks}.")
    if site.is_relative_to(notebooks) or notebooks.is_relative_to(site):
        raise CommandError(f"The site ({site}) and the notebooks ({notebooks}) need folders apart from each other.")
    if site.exists() and not (site / _MARK).exists() and (site.is_file() or any(site.glob("[!.]*"))):
        raise CommandError(f"{site} is in use, and not by an earlier site. Name a new or empty folder.")


def _run_jupyterlite(source: Path, built: Path, preloaded: list[str]) -> None:
    build = {
        "output_dir": str(built),
        "apps": ["lab", "notebooks", "tree", "edit", "consoles"],
        "federated_extensions": [str(_installed_extension(name)) for name in _EXTENSIONS],
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
    }
    kernel = {"disablePyPIFallback": True, "loadPyodideOptions": {"packages": preloaded}}
    settings = {
        "appName": "Voll Schaf",
        "litePluginSettings": {_KERNEL_PLUGIN: kernel},
        "settingsOverrides": {
            "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 1},
            "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},
        },
    }
    page = {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}
    (source / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": build}), encoding="utf-8")
    (source / "jupyter-lite.json").write_text(json.dumps(page), encoding="utf-8")
    result = subprocess.run(
        [sys.executable, "-m", "jupyterlite_core", "build"],
        cwd=source,
        env={name: value for name, value in os.environ.items() if not name.startswith("JUPYTERLITE_")}
        | {"PYTHONUTF8": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if result.returncode:
        raise CommandError(f"JupyterLite's build failed. Its last words:\n\n{result.stdout[-3000:]}")


def _start_kernels_our_way(site: Path) -> None:
    script = files("vollschaf._boards") / "static" / "lite_kernel.js"
    (site / _KERNEL).write_bytes(script.read_bytes())
    page = json.loads(_read(site / "jupyter-lite.json"))
    page["jupyter-config-data"]["litePluginSettings"][_KERNEL_PLUGIN]["pyodideUrl"] = f"./{_KERNEL}"
    (site / "jupyter-lite.json").write_text(json.dumps(page), encoding="utf-8")


def _installed_extension(name: str) -> Path:
    from jupyter_core.paths import jupyter_path

    for folder in (Path(sys.prefix, "share", "jupyter", "labextensions"), *map(Path, jupyter_path("labextensions"))):
        if (folder / name / "package.json").exists():
            return folder / name
    raise CommandError(f"The JupyterLab extension {name} is missing. Install vollschaf in a new virtual environment.")


def _publish(built: Path, site: Path) -> None:
    """Replaces what a build writes, and keeps whatever else the folder holds, such as .git or a server's settings."""
    site.mkdir(parents=True, exist_ok=True)
    (site / _MARK).write_text("`vollschaf lite` built this folder, and may replace its files.\n", encoding="utf-8")
    for new in built.iterdir():
        old = site / new.name
        if old.is_dir() and not old.is_symlink():
            shutil.rmtree(old)
        else:
            old.unlink(missing_ok=True)
        shutil.move(new, old)
