"""Writes a game to its autosave file, and earlier games to numbered files beside it. Nothing else is overwritten."""

import re
from collections.abc import Container
from contextlib import suppress
from pathlib import Path

from vollschaf._base.files import FilePath, write_atomically
from vollschaf._records.files import check_size, decode, read_bytes
from vollschaf._records.game_reader import GameFile, read_game
from vollschaf._rules import NotationError


class ChangedElsewhereError(OSError):
    """The file is no longer what this autosave last read or wrote."""


class Autosave:
    def __init__(self, path: FilePath) -> None:
        self.path = Path(path).expanduser().resolve()
        self._own_contents: tuple[bytes | None, ...] = ()
        self._text = ""
        self.was_empty = False

    def read(self) -> GameFile | None:
        """Returns what the file holds, or None if there is none. Raises `NotationError` if it is damaged."""
        try:
            content = self._content()
            self._own_contents, self.was_empty = (content,), content == b""
            return read_game(decode(content)) if content else None
        except NotationError as error:
            error.add_note(f"{self.path} was left as it is. Mend it, or choose another file for autosave.")
            raise

    def assume_saved(self, text: str) -> None:
        """Notes that the file already means the same as `text`, so it stays as it was typed for now."""
        self._text = text

    def write(self, text: str) -> None:
        if text != self._text:
            check_size(text)
            content = self._content()
            if content is not None and content not in self._own_contents:
                raise ChangedElsewhereError(self.path)
            # If the write is interrupted, the file holds one of these two, and we don't know which.
            self._own_contents, self._text = (content, text.encode()), ""
            write_atomically(self.path, text)
            self._own_contents, self._text = self._own_contents[1:], text

    def set_aside(self, text: str, taken: Container[str] = ()) -> Path:
        """Returns a numbered file that holds `text` and whose name is not `taken`. If there is none, it writes one."""
        numbered, data = self.numbered_files(), text.encode()
        for file in numbered.values():
            with suppress(OSError):
                if file.name not in taken and file.stat().st_size == len(data) and file.read_bytes() == data:
                    return file
        file = self.path.with_stem(f"{self.path.stem}-{max(numbered, default=0) + 1}")
        write_atomically(file, data)
        return file

    def numbered_files(self) -> dict[int, Path]:
        """Returns the files of earlier games by their number, the oldest first."""
        pattern = re.compile(rf"{re.escape(self.path.stem)}-([0-9]{{1,9}}){re.escape(self.path.suffix)}")
        found = ((pattern.fullmatch(file.name), file) for file in self.path.parent.glob("*-*"))
        return dict(sorted((int(name[1]), file) for name, file in found if name))

    def _content(self) -> bytes | None:
        try:
            return read_bytes(self.path)
        except (FileNotFoundError, NotADirectoryError):
            return None
