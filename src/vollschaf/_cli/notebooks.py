"""The notebooks that come with the package."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from vollschaf._base.files import write_atomically
from vollschaf._base.platform import notebooks_folder
from vollschaf._cli.errors import CommandError

PACKAGE = Path(__file__).resolve().parents[1]


def first_notebook(language: str) -> str:
    """A language that has no notebooks of its own starts with the English one."""
    return "de/spielen.ipynb" if language == "de" else "play.ipynb"


def bundled_notebooks() -> Path:
    if folder := notebooks_folder():
        return folder
    raise CommandError(f"The notebooks are missing from {PACKAGE}. Install vollschaf again.")


def visible_files(folder: Path, *, without: Collection[str] = ()) -> Iterator[Path]:
    """Relative paths, leaving out hidden files, caches and whatever has one of the names `without`."""

    def wanted(names: list[str]) -> list[str]:
        return sorted(name for name in names if not name.startswith(".") and name not in ("__pycache__", *without))

    def refuse(error: OSError) -> None:
        raise CommandError(f"Can't read {error.filename}: {error.strerror}.")

    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = wanted(folders)
        yield from (Path(parent, name).relative_to(folder) for name in wanted(files))


def copy_missing(source: Path, target: Path, *, without: Collection[str] = ()) -> int:
    """Copies the files that `target` lacks, and says how many they were."""
    missing = [name for name in visible_files(source, without=without) if not os.path.lexists(target / name)]
    for name in missing:
        copy = target / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        # Half a notebook, left by a full disk, would pass for the user's own and never be replaced.
        write_atomically(copy, (source / name).read_bytes())
    return len(missing)
