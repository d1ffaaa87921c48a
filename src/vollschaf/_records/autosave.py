"""Keeps a game in a file, without ever writing over something else."""

from itertools import count
from pathlib import Path

from vollschaf._records.files import FilePath, check_size, decode, read_bytes, write_atomically
from vollschaf._records.game import Game
from vollschaf._rules import NotationError


class ChangedElsewhereError(OSError):
    """The file is no longer what this autosave last read or wrote."""


class Autosave:
    def __init__(self, path: FilePath) -> None:
        self.path = Path(path).expanduser().resolve()
        self._known: bytes | None = None
        self._game: Game | None = None
        self._text = ""

    def resume(self, given: Game | None) -> Game | None:
        """The game to play: the file's, unless more than its start is `given`. Raises if the file is damaged."""
        try:
            self._known = self._read()
            saved = Game.parse(decode(self._known)) if self._known else None
        except NotationError as error:
            error.add_note(f"{self.path} was left as it is. Mend it, or choose another file for autosave.")
            raise
        if saved is None:
            return given
        self._game, self._text = saved, saved.notation()
        if given and given.notation() == self._text:
            self._game = given
        elif given is None or (given.start == saved.start and not given.line):
            return saved
        return given

    def write(self, game: Game, text: str) -> None:
        """Saves `text`, the notation of `game`. An earlier game in the file is first copied to a numbered one."""
        if text == self._text:
            self._game = game
            return
        check_size(text)
        found = self._read()
        if found is not None and found != self._known:
            raise ChangedElsewhereError(self.path)
        if self._game and self._game is not game and self._game.line:
            names = (self.path.with_stem(f"{self.path.stem}-{number}") for number in count(1))
            write_atomically(next(name for name in names if not name.exists()), self._text)
        self._game = game
        write_atomically(self.path, text)
        self._known, self._text = text.encode(), text

    def _read(self) -> bytes | None:
        try:
            return read_bytes(self.path)
        except (FileNotFoundError, NotADirectoryError):
            return None
