"""Three places to hold the games. Each yields them as they end."""

from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor, as_completed
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue
from tempfile import mkdtemp
from threading import Lock

from vollschaf._base.platform import has_processes
from vollschaf._bots.levels import BuiltInBot
from vollschaf._hand_ins.running import Program
from vollschaf._tournaments.referee import Fixture, Played, Referee
from vollschaf._tournaments.seats import Entry, LocalSeat, ProcessSeat, Seat

_SPARE_SEATS = 2


def new_seat(entry: Entry, limit: float, *, here: bool) -> Seat:
    """A hand-in is never run `here`, unless there is no other process to be had."""
    if not has_processes() or (here and not isinstance(entry, Program)):
        return LocalSeat(Path(mkdtemp(prefix="vollschaf-bot-")), own=False)
    return ProcessSeat(entry, limit)


class Table:
    """Plays one game after another. A seat serves one bot only, so that no bot finds what another has left behind."""

    def __init__(self, limit: float, *, here: bool = False) -> None:
        self._limit, self._here = limit, here
        self._referee = Referee(limit)
        self._seats: dict[str | int, Seat] = {}  # The longest unused first. Built-in bots share those with numbers.
        self._lock = Lock()
        self._closed = False

    def play(self, fixture: Fixture) -> Played:
        numbers = iter(range(len(fixture.names)))
        wanted: dict[str | int, Entry] = {
            next(numbers) if isinstance(entry, BuiltInBot) else name: entry
            for name, entry in zip(fixture.names, fixture.entries, strict=True)
        }
        with self._lock:
            if self._closed:
                raise RuntimeError("The tournament has been stopped.")
            for key, entry in wanted.items():
                self._seats[key] = (
                    self._seats.pop(key) if key in self._seats else new_seat(entry, self._limit, here=self._here)
                )
            for key in [key for key in self._seats if key not in wanted and isinstance(key, str)][:-_SPARE_SEATS]:
                self._seats.pop(key).close()
        return self._referee.play(fixture, [self._seats[key] for key in wanted])

    def close(self) -> None:
        """May be called from another thread, to break off a game."""
        with self._lock:
            self._closed = True
        for seat in self._seats.values():
            seat.close()


def in_place(fixtures: Sequence[Fixture], limit: float) -> Generator[Played, None, None]:
    with closing(Table(limit, here=True)) as table:
        yield from map(table.play, _by_group(fixtures))


def on_this_machine(fixtures: Sequence[Fixture], limit: float, workers: int | None) -> Generator[Played, None, None]:
    """One game at a time for each worker; its referee is a thread, which mostly waits for the bots' processes."""
    from loky import cpu_count

    tables = [Table(limit) for _ in range(min(workers or cpu_count(), len(fixtures)))]
    batches: SimpleQueue[list[Fixture]] = SimpleQueue()
    for batch in [*_batches(fixtures, len(fixtures) // (8 * len(tables))), *([] for _ in tables)]:
        batches.put(batch)
    ended: SimpleQueue[Played | BaseException] = SimpleQueue()

    def serve(table: Table) -> None:
        try:
            while batch := batches.get():
                for fixture in batch:
                    ended.put(table.play(fixture))
        except BaseException as error:
            ended.put(error)

    with ThreadPoolExecutor(len(tables), "vollschaf-referee") as referees:
        try:
            for table in tables:
                referees.submit(serve, table)
            for _ in fixtures:
                if isinstance(played := ended.get(), BaseException):
                    raise played
                yield played
        finally:
            for table in tables:
                table.close()


def on_executor(fixtures: Sequence[Fixture], limit: float, executor: Executor) -> Generator[Played, None, None]:
    """A task starts processes for its bots, so it is given several games where there are enough to go round."""
    size = min(max(len(fixtures) // 64, len(fixtures[0].names)), 16)
    futures = [executor.submit(_play_at_a_new_table, batch, limit) for batch in _batches(fixtures, size)]
    try:
        for future in as_completed(futures):
            yield from future.result()
    finally:
        for future in futures:
            future.cancel()


def _play_at_a_new_table(fixtures: list[Fixture], limit: float) -> list[Played]:
    with closing(Table(limit)) as table:
        return list(map(table.play, fixtures))


def _by_group(fixtures: Sequence[Fixture]) -> list[Fixture]:
    """The same bots play their games in a row, which saves starting processes."""
    groups: dict[frozenset[str], list[Fixture]] = {}
    for fixture in fixtures:
        groups.setdefault(frozenset(fixture.names), []).append(fixture)
    return [fixture for group in groups.values() for fixture in group]


def _batches(fixtures: Sequence[Fixture], size: int) -> Iterator[list[Fixture]]:
    ordered, size = _by_group(fixtures), max(1, size)
    return (ordered[first : first + size] for first in range(0, len(ordered), size))
