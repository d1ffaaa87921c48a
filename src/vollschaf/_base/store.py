"""The one way to keep data other than games, a JSON file that names its kind and version, and the one way to save."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from vollschaf._base.changes import RETRY_SECONDS, Job, SharedState, Stage, state_lock
from vollschaf._base.checks import excerpt, whole_number
from vollschaf._base.files import FilePath, write_atomically
from vollschaf._base.text import Words, same_words

Data: TypeAlias = dict[str, Any]
Value = TypeVar("Value")

_SECONDS_TO_WAIT = 20


class StoreError(ValueError):
    """The file is damaged, of another kind, or from a newer release. It has been left as it is."""


def typed(kind: type[Value], value: object) -> Value:
    """Returns a value from a file if it is of that kind."""
    if not isinstance(value, kind):
        raise TypeError(f"{excerpt(value)} is no {kind.__name__}")
    return value


class Saver:
    """Saves a table, a class or a profile after each change, and before that change is acknowledged.

    `write` compares the state with what it last wrote, and writes what differs. If it fails, `explain` turns the error
    into the `problem` that boards show, and it is tried again every second while somebody follows the state.
    """

    def __init__(self, state: SharedState, write: Callable[[], None], explain: Callable[[Exception], Words]) -> None:
        self.problem: Words = ""
        self._state, self._write, self._explain = state, write, explain
        self._job = Job(self._save, Stage.SAVE)

    def request(self) -> None:
        self._job.request()

    def _save(self) -> None:
        problem: Words = ""
        try:
            self._write()
        except (OSError, ValueError) as error:
            problem = self._explain(error)
            if self._state.listeners:
                self._job.request_in(RETRY_SECONDS)
        if not same_words(problem, self.problem):
            with state_lock:
                SharedState.mark_changed(self._state)  # The state's own method would ask for another save.
                self.problem = problem


class Store:
    """One JSON file, such as `Store(path, "profile", migrations=[from_1_to_2])`.

    Its version is one more than the number of `migrations`. The first of them turns data of version 1 into data of
    version 2, and so on. Before a file of an older version is overwritten, it is copied to `name.version-1.json`.
    """

    def __init__(self, path: FilePath, kind: str, *, migrations: Sequence[Callable[[Data], Data]] = ()) -> None:
        self.path = Path(path).expanduser().resolve()
        self.was_empty = False  # The file was there when it was last read, but had nothing in it.
        self._kind, self._migrations, self._version = kind, migrations, len(migrations) + 1
        self._older_file: tuple[int, bytes] | None = None

    def read(self, parse: Callable[[Data], Value]) -> Value | None:
        """Returns what `parse` makes of the data, or None if there is none. If `parse` raises, the file is damaged."""
        try:
            content = self.path.read_bytes()
        except FileNotFoundError:
            return None
        self.was_empty = not content
        return self.parse(content, parse) if content else None

    def parse(self, content: bytes, parse: Callable[[Data], Value]) -> Value:
        with self.reading():
            whole = json.loads(content)
            if not isinstance(whole, dict) or whole.get("vollschaf") != self._kind:
                raise self._refusal(f"is no {self._kind} of vollschaf. Choose another file")
            version, data = whole_number("The version", whole["version"], least=1), {**whole["data"]}
            if version > self._version:
                raise self._refusal(f"is a {self._kind} of version {excerpt(version)}. Update vollschaf")
            for migrate in self._migrations[version - 1 :]:
                data = migrate(data)
            self._older_file = (version, content) if version < self._version else None
            return parse(data)

    def text_of(self, data: Data) -> str:
        whole = {"vollschaf": self._kind, "version": self._version, "data": data}
        return json.dumps(whole, separators=(",", ":"), allow_nan=False) + "\n"

    def write(self, data: Data) -> bytes:
        """Replaces the whole file, and returns its content. Call `read` first, which refuses another kind of file."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if self._older_file:
            version, content = self._older_file
            write_atomically(self.path.with_stem(f"{self.path.stem}.version-{version}"), content)
            self._older_file = None
        content = self.text_of(data).encode()
        write_atomically(self.path, content)
        return content

    @contextmanager
    def locked(self, seconds: float = _SECONDS_TO_WAIT) -> Iterator[None]:
        """Keeps out other threads and processes that lock this file. It can't be nested. A kill releases it."""
        if sys.platform == "emscripten":  # One thread, and no processes.
            yield
            return
        from filelock import FileLock, Timeout

        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            held = FileLock(self.path.with_name(f".{self.path.name}.lock")).acquire(seconds, poll_interval=0.005)
        except Timeout:
            raise TimeoutError(f"Another notebook or program is using the {self._kind} in {self.path}.") from None
        with held:
            yield

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Reports any error in the block, which takes the file's data apart, as damage to the file."""
        try:
            yield
        except StoreError:
            raise
        except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError) as error:
            why = f"it lacks {error}" if isinstance(error, KeyError) else str(error)[:200].rstrip(".")
            raise self._refusal(f"is damaged, or no {self._kind}: {why}. Mend it, or choose another file") from None

    def _refusal(self, why: str) -> StoreError:
        return StoreError(f"{self.path} {why}. It was left as it is.")
