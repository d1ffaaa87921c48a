"""`vollschaf lite`: a static JupyterLite site that loads nothing from other hosts."""

import json
import os
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from vollschaf._cli.errors import CommandError, require, this_python
from vollschaf._cli.notebooks import FIRST_NOTEBOOK, bundled_notebooks, copy_missing

_MODULES = ["jupyterlite_core", "jupyterlite_pyodide_kernel", "jupyter_server", "packaging", "platformdirs"]
_REQUIREMENTS = '"jupyterlite-core[contents]==0.8.*" "jupyterlite-pyodide-kernel==0.8.*"'
# Any other extension that happens to be installed might need a server, or call on other hosts.
_EXTENSIONS = ("@jupyterlite/pyodide-kernel-extension", "@jupyter-widgets/jupyterlab-manager", "anywidget")
_MARK = ".vollschaf-site"


def build_site(
    site: Path, *, notebooks: Path | None = None, solutions: bool = False, language: str | None = None
) -> None:
    require("JupyterLite", _MODULES, _REQUIREMENTS)
    from vollschaf._cli import runtime, start_page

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
        start_page.add_start_page(built, language)
        _publish(built, site)
    first = FIRST_NOTEBOOK[language or "en"]
    page = f"lab/index.html?path={first}" if (site / "files" / first).exists() else "lab/index.html"
    print(
        f"The site is in {site}. Copy that folder to any web server. To try it here, run\n\n"
        f'    {this_python()} -m http.server --bind 127.0.0.1 --directory "{site}"\n\n'
        f"and open http://127.0.0.1:8000/ for the game, or http://127.0.0.1:8000/{page} for the notebooks.\n"
        "Serve it by https: from a plain http address other than this one, files that notebooks save are not kept."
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
    settings = {"appName": "Voll Schaf", "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel}}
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
