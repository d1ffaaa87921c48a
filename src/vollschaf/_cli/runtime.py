"""Pyodide, the Python that runs in a browser, with just the packages that the notebooks need.

Its npm package has the interpreter and a lock file, but no wheels. We fetch those from the pip index, add our own, and
write a lock file that names them alone. So nothing is ever looked for on another host.
"""

import hashlib
import json
import shutil
import tarfile
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from packaging.utils import canonicalize_name

from vollschaf import __version__
from vollschaf._cli.downloads import npm_archive, pure_wheels
from vollschaf._cli.errors import CommandError
from vollschaf._cli.notebooks import PACKAGE, visible_files

Lock = dict[str, dict[str, Any]]

_LOCK_FILE = "pyodide-lock.json"
_INTERPRETER = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", _LOCK_FILE)
# In the versions installed here, which fit the JavaScript that JupyterLite takes from this environment.
_DEPENDENCIES = {
    "anywidget": ["ipywidgets", "psygnal", "typing-extensions"],
    "ipywidgets": ["comm", "ipython", "traitlets"],
    "comm": [],
    "psygnal": [],
    "polib": [],
    "tqdm": [],
}

# Loaded when a kernel starts, so that no notebook needs a cell that installs anything.
PRELOADED = ["micropip", "ipython", "jedi", "comm", "vollschaf"]


def assemble(folder: Path, pyodide_version: str) -> None:
    folder.mkdir(parents=True)
    _unpack_interpreter(npm_archive("pyodide", pyodide_version), folder)
    lock = json.loads((folder / _LOCK_FILE).read_text(encoding="utf-8"))
    known: Lock = {canonicalize_name(name): entry for name, entry in lock["packages"].items()}
    known |= {name: _entry(name, version(name), depends) for name, depends in _DEPENDENCIES.items()}
    known["vollschaf"] = _entry("vollschaf", __version__, ["anywidget", "polib", "tqdm"])
    needed = _with_dependencies(PRELOADED, known)

    versions = {name: entry["version"] for name, entry in needed.items() if name != "vollschaf"}
    wheels = pure_wheels(versions, lock["info"]["python"])
    for wheel in wheels.values():
        shutil.copyfile(wheel, folder / wheel.name)
    wheels["vollschaf"] = _pack_own_wheel(folder)
    for name, entry in needed.items():
        entry.update(file_name=wheels[name].name, sha256=_digest(wheels[name]), unvendored_tests=False)
    (folder / _LOCK_FILE).write_text(json.dumps(lock | {"packages": needed}), encoding="utf-8")


def _unpack_interpreter(archive: Path, folder: Path) -> None:
    try:
        with tarfile.open(archive) as files:
            for name in _INTERPRETER:
                member = files.extractfile(f"package/{name}")
                if member is None:
                    raise KeyError(name)
                (folder / name).write_bytes(member.read())
    except (tarfile.TarError, EOFError, KeyError) as error:
        raise CommandError(f"{archive} is damaged ({error}). Delete it and build again.") from None


def _entry(name: str, version: str, depends: list[str]) -> dict[str, Any]:
    place = {"install_dir": "site", "package_type": "package"}
    return {"name": name, "version": version, "depends": depends, "imports": [name], **place}


def _with_dependencies(names: Iterable[str], known: Lock) -> Lock:
    found: Lock = {}
    for name in map(canonicalize_name, names):
        found |= {name: known[name]} | _with_dependencies(known[name]["depends"], known)
    return found


def _pack_own_wheel(folder: Path) -> Path:
    """From the files that are running now: an installed package has no source tree to build from."""
    info = f"vollschaf-{__version__}.dist-info"
    contents = {
        f"vollschaf/{name.as_posix()}": (PACKAGE / name).read_bytes()
        for name in visible_files(PACKAGE, without=["_notebooks"])
    }
    contents[f"{info}/METADATA"] = f"Metadata-Version: 2.1\nName: vollschaf\nVersion: {__version__}\n".encode()
    contents[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    contents[f"{info}/RECORD"] = "".join(f"{name},,\n" for name in [*contents, f"{info}/RECORD"]).encode()
    draft = folder / "vollschaf.zip"
    with ZipFile(draft, "w") as wheel:
        for name, content in contents.items():
            wheel.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    # Other contents get another name, lest a browser take the old wheel from its cache and find the checksum wrong.
    return draft.rename(folder / f"vollschaf-{__version__}-0{_digest(draft)[:8]}-py3-none-any.whl")


def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()
