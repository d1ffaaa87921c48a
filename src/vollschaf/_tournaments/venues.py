"""Three places to hold the games. Each yields them as they end."""

from collections.abc import Generator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor, as_completed
from queue import SimpleQueue

from vollschaf._tournaments.referee import Fixture, Played, play_game
from vollschaf._tournaments.seats import LocalSeat


def in_place(fixtures: Sequence[Fixture], limit: float) -> Generator[Played, None, None]:
    for fixture in fixtures:
        yield play_game(fixture, [LocalSeat(watch=True) for _ in fixture.names], limit)


def on_this_machine(fixtures: Sequence[Fixture], limit: float, workers: int | None) -> Generator[Played, None, None]:
    """One game at a time for each worker; its referee is a thread, which mostly waits for the bots' processes."""
    from loky import cpu_count

    from vollschaf._tournaments.processes import Table

    tables = [Table(len(fixtures[0].names), limit) for _ in range(min(workers or cpu_count(), len(fixtures)))]
    free: SimpleQueue[Table] = SimpleQueue()
    for table in tables:
        free.put(table)

    def play(fixture: Fixture) -> Played:
        table = free.get()
        try:
            return table.play(fixture)
        finally:
            free.put(table)

    referees = ThreadPoolExecutor(len(tables), "vollschaf-referee")
    try:
        for future in as_completed([referees.submit(play, fixture) for fixture in fixtures]):
            yield future.result()
    finally:
        referees.shutdown(wait=False, cancel_futures=True)
        for table in tables:
            table.close()
        referees.shutdown()


def on_executor(fixtures: Sequence[Fixture], limit: float, executor: Executor) -> Generator[Played, None, None]:
    """A task starts processes for its bots, so it is given several games where there are enough to go round."""
    from vollschaf._tournaments.processes import play_at_a_new_table

    size = min(max(len(fixtures) // 64, len(fixtures[0].names)), 16)
    batches = [list(fixtures[first : first + size]) for first in range(0, len(fixtures), size)]
    futures = [executor.submit(play_at_a_new_table, batch, limit) for batch in batches]
    try:
        for future in as_completed(futures):
            yield from future.result()
    finally:
        for future in futures:
            future.cancel()
