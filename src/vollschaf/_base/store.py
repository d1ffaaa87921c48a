"""The one way to keep data other than games: a JSON file that names its kind and version."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from vollschaf._base.checks import excerpt
from vollschaf._base.files import FilePath, write_atomically

Data: TypeAlias = dict[str, Any]
Value = TypeVar("Value")

_SECONDS_TO_WAIT = 20


class StoreError(ValueError):
    """The file is damaged, of another kind, or from a newer release. It has been left as it is."""


class Store:
    """`Store(path, "profile", version=1)`. A file of a lower version is read as it is, so only ever add keys."""

    def __init__(self, path: FilePath, kind: str, *, version: int = 1) -> None:
        self.path = Path(path).expanduser().resolve()
        self._kind, self._version = kind, version

    def read(self, parse: Callable[[Data], Value]) -> Value | None:
        """What `parse` makes of the data; None if there is no file yet. If `parse` raises, the file is damaged."""
        try:
            content = self.path.read_bytes()
        except FileNotFoundError:
            return None
        if not content:
            return None
        with self.reading():
            whole = json.loads(content)
            if not isinstance(whole, dict) or whole.get("vollschaf") != self._kind:
                raise self._refusal(f"is no {self._kind} of vollschaf. Choose another file")
            if whole["version"] > self._version:
                raise self._refusal(f"is a {self._kind} of version {excerpt(whole['version'])}. Update vollschaf")
            return parse({**whole["data"]})

    def write(self, data: Data) -> None:
        """Replaces the file whole. `read` it first, which refuses a file that holds something else."""
        whole = {"vollschaf": self._kind, "version": self._version, "data": data}
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self.path, json.dumps(whole, separators=(",", ":"), allow_nan=False) + "\n")

    @contextmanager
    def locked(self, seconds: float = _SECONDS_TO_WAIT) -> Iterator[None]:
        """Keeps out other threads and processes that lock this file. It can't be nested, and ends with a kill."""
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
        """What goes wrong in the block, as data is taken apart, is reported as damage to the file."""
        try:
            yield
        except StoreError:
            raise
        except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError) as error:
            why = f"it lacks {error}" if isinstance(error, KeyError) else str(error)[:200].rstrip(".")
            raise self._refusal(f"is damaged, or no {self._kind}: {why}. Mend it, or choose another file") from None

    def _refusal(self, why: str) -> StoreError:
        return StoreError(f"{self.path} {why}. It was left as it is.")
