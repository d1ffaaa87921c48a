"""Plays the planned games in this process, on this machine or on an executor, and yields them as they end."""

from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue
from tempfile import mkdtemp
from threading import Lock

from vollschaf._base.platform import has_processes
from vollschaf._base.progress import next_from
from vollschaf._coursework.hand_ins.runner import as_they_end
from vollschaf._coursework.hand_ins.running import Program
from vollschaf._coursework.tournaments.referee import PlannedGame, Played, Referee
from vollschaf._coursework.tournaments.seats import Entry, LocalSeat, ProcessSeat, Seat
from vollschaf._engine.bots import BuiltInBot

_SPARE_SEATS = 2


def new_seat(entry: Entry, *, here: bool) -> Seat:
    """With `here`, a function runs in this process. A hand-in does so only in a browser, which has no other."""
    if not has_processes() or (here and not isinstance(entry, Program)):
        return LocalSeat(Path(mkdtemp(prefix="vollschaf-bot-")), own=False)
    return ProcessSeat(entry)


class GameRunner:
    """Plays one game after another. A seat serves one bot only, so that no bot finds what another has left behind."""

    def __init__(self, limit: float, *, here: bool = False) -> None:
        self._here = here
        self._referee = Referee(limit)
        self._seats: dict[str | int, Seat] = {}  # The longest unused first. Built-in bots share those with numbers.
        self._lock = Lock()
        self._closed = False

    def play(self, plan: PlannedGame) -> Played:
        numbers = iter(range(len(plan.names)))
        wanted: dict[str | int, Entry] = {
            next(numbers) if isinstance(entry, BuiltInBot) else name: entry
            for name, entry in zip(plan.names, plan.entries, strict=True)
        }
        with self._lock:
            if self._closed:
                raise RuntimeError("The tournament has been stopped.")
            for key, entry in wanted.items():
                self._seats[key] = self._seats.pop(key) if key in self._seats else new_seat(entry, here=self._here)
            for key in [key for key in self._seats if key not in wanted and isinstance(key, str)][:-_SPARE_SEATS]:
                self._seats.pop(key).close()
        return self._referee.play(plan, [self._seats[key] for key in wanted])

    def close(self) -> None:
        """Ends the bots' processes. Another thread may call this to break off a game."""
        with self._lock:
            self._closed = True
        for seat in self._seats.values():
            seat.close()


def in_place(plans: Sequence[PlannedGame], limit: float) -> Generator[Played, None, None]:
    with closing(GameRunner(limit, here=True)) as runner:
        yield from map(runner.play, _by_group(plans))


def on_this_machine(plans: Sequence[PlannedGame], limit: float, workers: int | None) -> Generator[Played, None, None]:
    """Plays one game at a time for each worker. A worker is a thread that mostly waits for the bots' processes."""
    from loky import cpu_count

    runners = [GameRunner(limit) for _ in range(min(workers or cpu_count(), len(plans)))]
    batches: SimpleQueue[list[PlannedGame]] = SimpleQueue()
    for batch in [*_batches(plans, len(plans) // (8 * len(runners))), *([] for _ in runners)]:
        batches.put(batch)
    ended: SimpleQueue[Played | BaseException] = SimpleQueue()

    def serve(runner: GameRunner) -> None:
        try:
            while batch := batches.get():
                for plan in batch:
                    ended.put(runner.play(plan))
        except BaseException as error:
            ended.put(error)

    with ThreadPoolExecutor(len(runners), "vollschaf-referee") as referees:
        try:
            for runner in runners:
                referees.submit(serve, runner)
            for _ in plans:
                if isinstance(played := next_from(ended), BaseException):
                    raise played
                yield played
        finally:
            for runner in runners:
                runner.close()


def on_executor(plans: Sequence[PlannedGame], limit: float, executor: Executor) -> Generator[Played, None, None]:
    """A task starts processes for its bots, so it is given several games where there are enough to go round."""
    size = min(max(len(plans) // 64, len(plans[0].names)), 16)
    futures = [executor.submit(_play_batch, batch, limit) for batch in _batches(plans, size)]
    try:
        for future in as_they_end(futures):
            yield from future.result()
    finally:
        for future in futures:
            future.cancel()


def _play_batch(plans: list[PlannedGame], limit: float) -> list[Played]:
    with closing(GameRunner(limit)) as runner:
        return list(map(runner.play, plans))


def _by_group(plans: Sequence[PlannedGame]) -> list[PlannedGame]:
    """The same bots play their games in a row, which saves starting processes."""
    groups: dict[frozenset[str], list[PlannedGame]] = {}
    for plan in plans:
        groups.setdefault(frozenset(plan.names), []).append(plan)
    return [plan for group in groups.values() for plan in group]


def _batches(plans: Sequence[PlannedGame], size: int) -> Iterator[list[PlannedGame]]:
    ordered, size = _by_group(plans), max(1, size)
    return (ordered[first : first + size] for first in range(0, len(ordered), size))
