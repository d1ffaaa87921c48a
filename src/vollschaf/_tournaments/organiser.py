"""`tournament`: checks the entries, has the games played, and collects the results."""

import sys
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from math import ceil, comb, inf
from random import Random
from typing import Any

from vollschaf._bots import levels
from vollschaf._guard import error_text
from vollschaf._progress import Progress
from vollschaf._records import Game
from vollschaf._rules import Position, Score
from vollschaf._rules.errors import excerpt
from vollschaf._rules.validation import valid_players
from vollschaf._tournaments import venues
from vollschaf._tournaments.referee import draw_seed, fixtures
from vollschaf._tournaments.results import Results
from vollschaf._tournaments.scoring import points_for, scored
from vollschaf._tournaments.seats import Bot, Entry

MAX_GAMES = 200_000


def tournament(
    bots: Mapping[str, Bot | str],
    *,
    games: int = 12,
    seconds: float = 1,
    seed: int | None = None,
    players: int = 2,
    fields: Iterable[Position] | None = None,
    scoring: Callable[[Score], float] | None = None,
    workers: int | None = None,
    executor: Any = None,
    progress: bool = True,
) -> Results:
    """Lets every group of `players` bots play `games` games, with the seats rotated on each field.

    A bot is a function from position to move, or a level's name. One that raises, exits, plays illegally or takes
    well over `seconds` for a move forfeits that game. This guards against mistakes; it is no sandbox.

    `fields` are the starting positions, random unless given. `scoring` turns a seat's final `Score` into points;
    without it a win is 1 point, shared in a tie. `workers` games run at once, by default one for each core; 0 plays
    them in this process. An `executor` (from `concurrent.futures`, or a Dask client) plays them wherever it runs.
    """
    players = valid_players(players)
    _check_options(bots, players, games, seconds, workers, executor)
    if scoring is not None:
        points_for(Score(1, 1), scoring)  # A mistake in it shows now, and not after the last game.
    seed = draw_seed(Random()) if seed is None else seed
    here = executor is None and (workers == 0 or sys.platform in ("emscripten", "wasi"))
    entries = {name: _entry(name, bot, seconds, here=here) for name, bot in bots.items()}
    planned = list(fixtures(entries, _fields(fields, ceil(games / players), players, seed), seed))
    limit = 1.25 * seconds + 0.25  # A moment's delay on a busy machine should decide no game.
    if here:
        venue = venues.in_place(planned, limit)
    elif executor is None:
        venue = venues.on_this_machine(planned, limit, workers)
    else:
        venue = venues.on_executor(planned, limit, _as_executor(executor))
    finished = []
    with closing(venue), Progress("Tournament", len(planned), shown=progress) as bar:
        for played in venue:
            finished.append(scored(planned[played.number], played, scoring))
            bar.update(len(finished))
    return Results(list(bots), sorted(finished, key=lambda game: game.number), seed=seed, win_shares=scoring is None)


def _check_options(bots: object, players: int, games: int, seconds: float, workers: int | None, executor: Any) -> None:
    if not isinstance(bots, Mapping) or not all(isinstance(name, str) for name in bots):
        raise TypeError("Give the bots by name: tournament({'Anna': my_bot, 'computer': 'easy'}).")
    if len(bots) < players:
        raise ValueError(f"A tournament of {players}-player games needs at least {players} bots, not {len(bots)}.")
    if not hasattr(games, "__index__") or games < 1:
        raise ValueError(f"games is a whole number from 1 up, not {excerpt(games)}.")
    if (total := comb(len(bots), players) * games) > MAX_GAMES:
        raise ValueError(
            f"That makes {total} games; the limit is {MAX_GAMES}. Play fewer, or divide the bots into groups."
        )
    if not isinstance(seconds, int | float) or not 0 < seconds < inf:
        raise ValueError(f"seconds is a number above 0, not {excerpt(seconds)}.")
    if workers is not None and (not hasattr(workers, "__index__") or workers < 0):
        raise ValueError(f"workers is a whole number from 0 up, not {excerpt(workers)}.")
    if workers is not None and executor is not None:
        raise ValueError("Give workers or an executor, not both: an executor has its own workers.")


def _entry(name: str, bot: Bot | str, seconds: float, *, here: bool) -> Entry:
    Game(names=[name, name])  # Refuses a name that a game record can't hold.
    if isinstance(bot, str):
        bot = levels.bot(bot)
    if isinstance(bot, levels.BuiltInBot):
        return replace(bot, seconds=min(seconds, bot.seconds or seconds)) if bot.level == "strong" else bot
    if not callable(bot):
        raise TypeError(f"The bot {name!r} is {excerpt(bot)}. Give the function itself, with no brackets, or a level.")
    if here:
        return bot
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps(bot))
    except Exception as error:
        raise TypeError(
            f"The bot {name!r} uses something that can't be sent to another process, such as a board or an open file "
            f"({error_text(error)}). Leave that out, or play in this process with workers=0."
        ) from error


def _fields(given: Iterable[Position] | None, rounds: int, players: int, seed: int) -> list[Position]:
    if given is None:
        rng = Random(repr(seed))
        return [Position.random(players, seed=draw_seed(rng)) for _ in range(rounds)]
    fields = [given] if isinstance(given, Position) else list(given)
    if not fields or not all(isinstance(field, Position) and field.players == players for field in fields):
        raise ValueError(f"fields is a list of positions, each for players={players}.")
    return [fields[number % len(fields)] for number in range(rounds)]


def _as_executor(given: Any) -> Executor:
    executor = given.get_executor(pure=False) if hasattr(given, "get_executor") else given
    if not isinstance(executor, Executor):
        raise TypeError(f"executor is a concurrent.futures.Executor or a Dask client, not {excerpt(given)}.")
    return executor
