"""Runs a hand-in's cells in order, in a folder that holds a copy of its files and nothing else."""

import __future__

import ast
import builtins
import inspect
import linecache
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from importlib import import_module, invalidate_caches
from pathlib import Path, PurePosixPath
from shutil import rmtree
from tempfile import mkdtemp
from types import ModuleType
from typing import Any, NamedTuple

from vollschaf._base.inspection import globals_used, own_code
from vollschaf._base.student_code import Console, OutOfTime, Stopwatch, error_text, run, student_lines
from vollschaf._coursework.hand_ins.jupyter import notebook_names, without_boards
from vollschaf._coursework.hand_ins.problems import HandInError
from vollschaf._coursework.hand_ins.source import SourceCell, defines, is_notebook
from vollschaf._coursework.hand_ins.worker_process import tell

_MOST_VERSIONS = 12
_MOST_TIMEOUTS = 4  # After that many, a statement gets only a moment.
_SECONDS_AFTER_TIMEOUTS = 0.5


class Program(NamedTuple):
    """All that is needed to run a hand-in on any machine: its `files` by path, and the `cells` of the `main` one."""

    main: str
    cells: tuple[SourceCell, ...]
    files: dict[str, bytes]
    skipped: frozenset[int] = frozenset()  # Statements that are not run, numbered through all cells.
    version: int = 0  # Which of the bot's versions plays.
    sandbox: bool = True

    def fingerprint(self) -> str:
        """Hashes the code and the other files. Stored leagues rely on this formula to recognise a hand-in."""
        code = [(cell.text, tuple(range(len(cell.statements())))) for cell in self.cells]
        others = sorted((path, sha256(data).hexdigest()) for path, data in self.files.items() if path != self.main)
        return sha256(ascii((code, others)).encode()).hexdigest()


class Failure(NamedTuple):
    """A statement that could not be read or run."""

    source: str
    error: HandInError


class Version(NamedTuple):
    """A function, the global variables that go with it, and the place where it got its name."""

    function: Any
    names: dict[str, Any]
    place: str


class _Statement(NamedTuple):
    number: int
    cell: SourceCell
    node: ast.stmt

    @property
    def place(self) -> str:
        return f"{self.cell.label}, line {self.node.lineno}"

    def failure(self, reason: str, place: str = "", **details: object) -> Failure:
        lines = self.cell.text.split("\n")[self.node.lineno - 1 : self.node.end_lineno] or [""]
        place = place or f"{self.place}: {lines[0].strip()[:200]}"
        return Failure("\n".join(lines), HandInError(reason, place=place, **details))


class Workplace:
    """One run of a hand-in. Neither variables nor files are left from the run before."""

    def __init__(self, program: Program, folder: Path) -> None:
        for earlier in folder.iterdir():
            rmtree(earlier, ignore_errors=True)
        self.program, self._root = program, Path(mkdtemp(dir=folder))
        self._home = self._root / PurePosixPath(program.main).parent
        module = ModuleType("__main__" if is_notebook(program.main) else "hand_in")
        self._modules, self._search_path = {module.__name__: module}, [str(self._home), str(self._root)]
        self.names = vars(module)
        self.names.update(notebook_names(module, Path(mkdtemp(dir=folder))), __file__=str(self._root / program.main))
        self.failures = [Failure(*block) for cell in program.cells for block in cell.unreadable]
        self.seconds: dict[int, float] = {}  # What each statement took.
        self.timed_out: set[int] = set()
        self._states: list[tuple[_Statement, dict[str, Any]]] = []  # The global variables after each statement.
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT

    def load(self, seconds: float, console: Console) -> None:
        """Runs every statement for at most `seconds`, and goes on after one that fails.

        Cells may have been run in another order, so a statement that lacks a name is tried again after the others.
        """
        for path, data in self.program.files.items():
            with suppress(OSError):  # This system can't have a file of that name, so the code can't have used it here.
                (self._root / path).parent.mkdir(parents=True, exist_ok=True)
                (self._root / path).write_bytes(data)
        invalidate_caches()
        if any("get_ipython(" in cell.text for cell in self.program.cells):
            import_module("IPython.core.interactiveshell")  # This is slow, and must not cost the student's time.
        for cell in self.program.cells:
            linecache.cache[cell.label] = len(cell.text), None, cell.text.splitlines(keepends=True), cell.label
        nodes = ((cell, node) for cell in self.program.cells for node in cell.statements())
        statements = [_Statement(number, *pair) for number, pair in enumerate(nodes)]
        errors: dict[int, BaseException | None] = {}
        lacking: dict[int, str | None] = {}
        pending = [statement for statement in statements if statement.number not in self.program.skipped]
        with without_boards():
            for _ in range(len(statements)):
                for statement in pending:
                    is_patient = len(self.timed_out) < _MOST_TIMEOUTS
                    limit = seconds if is_patient else min(seconds, _SECONDS_AFTER_TIMEOUTS)
                    tell([statement.number, *self.timed_out])  # If the process is lost, these are left out next time.
                    error = errors[statement.number] = self._run(statement, limit, console)
                    is_early = isinstance(error, NameError) and error.name not in self.names
                    lacking[statement.number] = getattr(error, "name", None) if is_early else None
                if not (pending := [each for each in statements if lacking.get(each.number) in self.names]):
                    break
        for statement in statements:
            if statement.number in self.program.skipped or isinstance(errors[statement.number], SystemExit):
                self.failures.append(statement.failure("exits"))
            elif error := errors[statement.number]:
                self.failures.append(_failure(statement, error, seconds))

    def _run(self, statement: _Statement, seconds: float, console: Console) -> BaseException | None:
        def execute() -> None:
            code = compile(ast.Module([statement.node], []), statement.cell.label, "exec", self._flags, True)
            self._flags |= code.co_flags & __future__.annotations.compiler_flag
            if inspect.iscoroutine(waiting := eval(code, self.names)):
                import asyncio

                asyncio.run(waiting)

        stopwatch, depth = Stopwatch(), sys.getrecursionlimit()
        _, error, printed = run(execute, seconds=seconds, console=console)
        sys.setrecursionlimit(max(depth, sys.getrecursionlimit()))  # With a lower limit, our own code would fail.
        console.write(printed.encode())  # `run` has emptied the console, and the caller wants the whole output.
        self.seconds[statement.number] = stopwatch.seconds()
        if isinstance(error, OutOfTime):
            self.timed_out.add(statement.number)
        self._states.append((statement, dict(self.names)))
        return error

    def versions(self, name: str) -> list[Version]:
        """Returns each function that had this name, once for each different state of the variables that it uses.

        The latest comes first. A library's function counts only if the name still stands for it at the end.
        """
        final = self._states[-1][1] if self._states else {}
        origins: dict[int, _Statement] = {}
        for statement, names in self._states:
            if callable(names.get(name)):
                origins.setdefault(id(names[name]), statement)
        found: dict[tuple[int, ...], Version] = {}
        for _, names in reversed(self._states):
            function = names.get(name)
            if callable(function) and (function is final.get(name) or not is_borrowed(function)):
                # What a later cell adds is kept, unless it hides a built-in function such as `max`.
                later = {key: value for key, value in final.items() if key not in vars(builtins)}
                for state in (final | {name: function}, later | names):
                    self.use(version := Version(function, state, origins[id(function)].place))
                    found.setdefault((id(function), *map(id, globals_used(function).values())), version)
        ordered = sorted(
            found.values(), key=lambda each: (is_borrowed(each.function), -origins[id(each.function)].number)
        )
        if len(origins) == 1 and ordered and is_borrowed(ordered[0].function):
            (origin,) = origins.values()
            if isinstance(origin.node, ast.ImportFrom) and origin.node.names[0].name == "*":
                return []
        return ordered if len(ordered) <= _MOST_VERSIONS else ordered[: _MOST_VERSIONS - 4] + ordered[-4:]

    def function_names(self) -> list[str]:
        """Returns the names of the student's own functions, once all cells have run."""
        final = self._states[-1][1] if self._states else {}
        return [name for name, value in final.items() if callable(value) and own_code(value)]

    def failures_behind(self, name: str, function: Any = None) -> list[HandInError]:
        """Returns the errors of the statements that define `name`, or that should have set a name which it uses."""
        missing = {used for used in globals_used(function) if used not in self.names and not hasattr(builtins, used)}
        found = [error for source, error in self.failures if defines(name, [source])]
        for source, error in self.failures:
            mentioned = set(re.findall(r"\w+", source))
            is_cause = missing & mentioned or (function is None and {name, "import"} <= mentioned)
            if is_cause and error not in found:
                found.append(error)
        return found

    def syntax_errors_in(self, name: str) -> list[HandInError]:
        """Returns the syntax errors from a line that is meant to begin the function up to the next function."""
        pattern = rf"(?ms)^[ \t]*(?:(?i:def)\s*{name}\b|(?:\w+ )?{name} *\([^\n]*: *$).*?(?=^def |\Z)"
        parts = [part for cell in self.program.cells for part in re.findall(pattern, cell.text)]
        errors = [(source.strip(), error) for source, error in self.failures if error.reason == "syntax"]
        return [error for source, error in errors if any(source in part for part in parts)]

    def use(self, version: Version) -> Any:
        """Puts the version's global variables back in place, and returns its function."""
        self.names.clear()
        self.names.update(version.names)
        return version.function

    @contextmanager
    def entered(self) -> Iterator[None]:
        """In a browser all hand-ins share one process, so each takes its folder and modules away again."""
        folder, path, known = Path.cwd(), sys.path, dict(sys.modules)
        self._home.mkdir(parents=True, exist_ok=True)
        os.chdir(self._home)
        sys.path = [*self._search_path, *path]
        sys.modules.update(self._modules)
        try:
            yield
        finally:
            self._search_path = [place for place in sys.path if place not in path]
            sys.path = path
            os.chdir(folder)
            for name in sys.modules.keys() - known.keys():
                module = sys.modules[name]
                place = getattr(module, "__file__", None) or next(iter(getattr(module, "__path__", ())), "")
                if str(place).startswith(str(self._root)):
                    self._modules[name] = module
            for name in self._modules:
                sys.modules.pop(name, None)
            sys.modules.update({name: known[name] for name in self._modules if name in known})


def is_borrowed(function: Any) -> bool:
    """Tells whether this is a library's function or object, and not one that the student wrote."""
    module = str(getattr(inspect.unwrap(function), "__module__", ""))
    return own_code(function) is None and module.partition(".")[0] == "vollschaf"


def _failure(statement: _Statement, error: BaseException, seconds: float) -> Failure:
    place = "".join(student_lines(error, files=True)[-1:])
    if isinstance(error, OutOfTime):
        return statement.failure("slow", place, seconds=f"{seconds:g}")
    if isinstance(error, SyntaxError) and error.filename:
        return statement.failure("syntax", f"{Path(error.filename).name}, line {error.lineno}", why=error.msg)
    return statement.failure("raises", place, error=error_text(error))
