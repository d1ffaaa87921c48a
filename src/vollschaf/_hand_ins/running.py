"""Runs a hand-in's code, in a folder that holds a copy of its files and nothing else."""

import linecache
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from importlib import invalidate_caches
from pathlib import Path, PurePosixPath
from shutil import rmtree
from tempfile import mkdtemp
from types import ModuleType
from typing import Any, NamedTuple

from vollschaf._base.checks import excerpt
from vollschaf._hand_ins.problems import HandInError
from vollschaf._hand_ins.source import BOT_NAME, Piece

_MODULE = "hand_in"


class Program(NamedTuple):
    """All that is needed to run a hand-in on any machine: its `files` by path, and the `pieces` of the `main` one."""

    main: str
    pieces: tuple[Piece, ...]
    files: dict[str, bytes]

    def fingerprint(self) -> str:
        """A notebook's outputs and texts, and the cells that are not run, make no difference."""
        others = sorted((path, sha256(data).hexdigest()) for path, data in self.files.items() if path != self.main)
        return sha256(ascii(([(piece.text, piece.kept) for piece in self.pieces], others)).encode()).hexdigest()


class Workplace:
    """For one game, so that neither variables nor files are left from the last."""

    def __init__(self, program: Program, folder: Path) -> None:
        for earlier in folder.iterdir():
            rmtree(earlier, ignore_errors=True)
        self._program, self._root = program, Path(mkdtemp(dir=folder))
        self._home = self._root / PurePosixPath(program.main).parent
        self._home.mkdir(parents=True, exist_ok=True)
        self._modules = {_MODULE: ModuleType(_MODULE)}
        self._search_path = [str(self._home), str(self._root)]

    def load(self) -> Any:
        for path, data in self._program.files.items():
            (self._root / path).parent.mkdir(parents=True, exist_ok=True)
            (self._root / path).write_bytes(data)
        invalidate_caches()
        names = vars(self._modules[_MODULE])
        names["__file__"] = str(self._root / self._program.main)
        for piece in self._program.pieces:
            linecache.cache[piece.label] = len(piece.text), None, piece.text.splitlines(keepends=True), piece.label
            exec(compile(piece.module(), piece.label, "exec", dont_inherit=True), names)
        if BOT_NAME not in names:
            raise HandInError("no_champion")
        if not callable(names[BOT_NAME]):
            raise HandInError("not_a_function", value=excerpt(names[BOT_NAME]))
        return names[BOT_NAME]

    @contextmanager
    def entered(self) -> Iterator[None]:
        """In a browser all hand-ins share one process, so each takes its folder and modules away again."""
        folder, path, known = Path.cwd(), sys.path, set(sys.modules)
        os.chdir(self._home)
        sys.path = [*self._search_path, *path]
        sys.modules.update(self._modules)
        try:
            yield
        finally:
            self._search_path = [place for place in sys.path if place not in path]
            sys.path = path
            os.chdir(folder)
            for name in sys.modules.keys() - known:
                module = sys.modules[name]
                place = getattr(module, "__file__", None) or next(iter(getattr(module, "__path__", ())), "")
                if str(place).startswith(str(self._root)):
                    self._modules[name] = module
            for name in self._modules:
                sys.modules.pop(name, None)
