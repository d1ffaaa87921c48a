"""Keeps a tournament's games in a folder, each under a hash of everything that decides the game."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import reduce
from hashlib import sha256
from pathlib import Path
from typing import Any, get_args

from vollschaf._base.checks import one_of
from vollschaf._base.files import FilePath
from vollschaf._base.store import Data, Store
from vollschaf._base.text import in_language
from vollschaf._coursework.tournaments.faults import Fault, Reason
from vollschaf._coursework.tournaments.referee import PlannedGame, Played
from vollschaf._rules import Move, Position
from vollschaf._rules.moves import as_move

_ROUNDS_IN_A_FILE = 16


class League:
    """`league.json` has the seed, and `games/` a file for each group of bots. Nothing is ever deleted."""

    def __init__(self, folder: FilePath, fingerprints: Mapping[str, str], seconds: float) -> None:
        self._folder = Path(folder).expanduser().resolve()
        if self._folder.is_file():
            raise ValueError(f"store is a folder, but {self._folder} is a file.")
        self._fingerprints, self._seconds = fingerprints, seconds
        self._settings = Store(self._folder / "league.json", "league")
        self._files: dict[str, Data] = {}

    @contextmanager
    def opened(self, seed: int | None, fresh_seed: int) -> Iterator[int]:
        """Locks the folder, and gives the seed that was asked for, or else the last one that was used here."""
        with self._settings.locked(seconds=1):
            kept = self._settings.read(lambda data: data["seed"])
            seed = next(choice for choice in (seed, kept, fresh_seed) if choice is not None)
            self._settings.write({"seed": seed})
            yield seed

    def recall(self, plan: PlannedGame) -> Played | None:
        store, games = self._file(plan)
        if (game := games.get(self._key(plan))) is None:
            return None
        with store.reading():
            return _played(plan, game)

    def keep(self, plan: PlannedGame, played: Played) -> None:
        store, games = self._file(plan)
        games[self._key(plan)] = {
            "names": plan.names,
            "start": plan.start.notation(),
            "moves": " ".join(map(str, played.moves)),
            "faults": [
                [
                    seat,
                    ply,
                    fault.reason,
                    in_language(fault.detail(_after(plan, played.moves[:ply])), "en"),
                    fault.lines,
                ]
                for seat, (ply, fault) in played.faults.items()
            ],
            # These let a fault be worded in any language. A game without them has only the English above.
            "fault_kinds": {str(seat): [fault.kind, fault.value] for seat, (_, fault) in played.faults.items()},
            "seconds": played.seconds,
            "output": played.output,
        }
        store.write(games)

    def _file(self, plan: PlannedGame) -> tuple[Store, Data]:
        bots = sorted((name, self._fingerprints[name]) for name in plan.names)
        name = _digest(bots, plan.round // _ROUNDS_IN_A_FILE)
        store = Store(self._folder / "games" / f"{name}.json", "file of league games")
        if name not in self._files:
            self._files[name] = store.read(dict) or {}
        return store, self._files[name]

    def _key(self, plan: PlannedGame) -> str:
        return _digest(plan.names, plan.start.notation(), plan.seed, self._seconds)


def _digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:20]


def _after(plan: PlannedGame, moves: Iterable[Move]) -> Position:
    return reduce(Position.after, moves, plan.start)


def _played(plan: PlannedGame, game: dict[str, Any]) -> Played:
    moves, seats = tuple(map(as_move, game["moves"].split())), range(len(plan.names))
    if _after(plan, moves).to_move is not None:
        raise ValueError("a game breaks off")
    faults = {}
    for seat, ply, reason, detail, lines in game["faults"]:
        kind, value = game.get("fault_kinds", {}).get(str(seat), ("", detail))
        fault = Fault(one_of("reason", reason, get_args(Reason)), kind, str(value), tuple(map(str, lines)))
        fault.deed(_after(plan, moves[:ply]))  # A damaged kind or value fails here, where the file can be named.
        faults[seats.index(seat)] = range(len(moves) + 1).index(ply), fault
    seconds = tuple(tuple(map(float, game["seconds"][seat])) for seat in seats)
    return Played(plan.number, moves, faults, seconds, tuple(str(game["output"][seat]) for seat in seats))
