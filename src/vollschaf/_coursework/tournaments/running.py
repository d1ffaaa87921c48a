"""`tournament`: checks the options, has the games played, and collects the results."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing, nullcontext
from math import ceil, comb
from random import Random
from typing import Any

from vollschaf._base.checks import as_whole, excerpt, real_number, whole_number
from vollschaf._base.files import FilePath
from vollschaf._base.platform import has_processes
from vollschaf._base.progress import Progress
from vollschaf._base.text import _, in_language, valid_language
from vollschaf._coursework.tournaments import scheduling
from vollschaf._coursework.tournaments.entries import Entrants, Opponents, Player, entrants
from vollschaf._coursework.tournaments.league import League
from vollschaf._coursework.tournaments.referee import PlannedGame, Played, draw_seed, plan_games
from vollschaf._coursework.tournaments.results import Results
from vollschaf._coursework.tournaments.scoring import points_for, scored
from vollschaf._rules import Position, Rules, Score
from vollschaf._rules.validation import valid_players

MAX_GAMES = 200_000


def tournament(
    bots: Mapping[str, Player],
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
    rules: Rules | None = None,
    against: Opponents | None = None,
    store: FilePath | None = None,
    language: str = "en",
) -> Results:
    """Lets every group of `players` bots play `games` games, with the seats rotated on each field.

    A bot is a function from position to move, a level's name or a rung. One that raises, exits, plays illegally or
    takes well over `seconds` for a move forfeits that game. Bots from `load_bots` run in a sandbox, and your own
    functions in none.

    With `against`, such as `[2, 4, 6]`, each bot meets only those, on the same fields and with the same dice. `store`
    is a folder that keeps the games, so that a later call plays only those that it lacks.

    `fields` are the starting positions; by default they are random, under `rules`. `scoring` turns a seat's final
    `Score` into points; without it a win is 1 point, shared in a tie. `workers` games run at once, by default one for
    each core; 0 plays them in this process. An `executor` (from `concurrent.futures`, or a Dask client) plays them
    wherever it runs. The results show their tables in `language`.
    """
    language = valid_language(language)
    players, games = valid_players(players), whole_number("games", games, least=1)
    seconds = real_number("seconds", seconds, above=0, most=1_000_000)
    workers = None if workers is None else whole_number("workers", workers)
    if workers is not None and executor is not None:
        raise ValueError("Give workers or an executor, not both: an executor has its own workers.")
    executor = None if executor is None else _as_executor(executor)
    if scoring is not None:
        points_for(Score(1, 1), scoring)  # A mistake in it shows now, and not after the last game.
    here = executor is None and (workers == 0 or not has_processes())
    entered = entrants(bots, against, players, seconds, here, language)
    _check_size(entered, players, games, language)
    given = _valid_fields(fields, players, rules)
    limit = 1.25 * seconds + 0.25  # A moment's delay on a busy machine should decide no game.

    def play(planned: Sequence[PlannedGame]) -> Generator[Played, None, None]:
        if not planned:
            return
        if here:
            yield from scheduling.in_place(planned, limit)
        elif executor is None:
            yield from scheduling.on_this_machine(planned, limit, workers)
        else:
            yield from scheduling.on_executor(planned, limit, executor)

    league = None if store is None else League(store, entered.fingerprints(), seconds)
    seed, fresh = seed if as_whole(seed) is None else as_whole(seed), draw_seed(Random())
    with league.opened(seed, fresh) if league else nullcontext(fresh if seed is None else seed) as seed:
        starts = _starts(given, ceil(games / players), players, rules, seed)
        planned = list(plan_games(entered.entries, entered.references, starts, seed))
        kept = filter(None, map(league.recall, planned)) if league else ()
        finished = {played.number: scored(planned[played.number], played, scoring, language) for played in kept}
        with (
            closing(play([plan for plan in planned if plan.number not in finished])) as games_played,
            Progress(in_language(_("Tournament"), language), len(planned), shown=progress, done=len(finished)) as bar,
        ):
            for played in games_played:
                if league:
                    league.keep(planned[played.number], played)
                finished[played.number] = scored(planned[played.number], played, scoring, language)
                bar.update(len(finished))
    in_order = [finished[number] for number in sorted(finished)]
    return Results(entered, in_order, seed=seed, win_shares=scoring is None, language=language)


def _check_size(entered: Entrants, players: int, games: int, language: str) -> None:
    bots, references = len(entered.ranked), len(entered.references)
    total = games * (bots * comb(references, players - 1) if references else comb(bots, players))
    if max(total, games) > MAX_GAMES:
        raise ValueError(
            in_language(
                _(
                    "That makes {total} games; the limit is {limit}. Play fewer, or divide the bots into groups.",
                    total=total,
                    limit=MAX_GAMES,
                ),
                language,
            )
        )


def _valid_fields(given: Iterable[Position] | None, players: int, rules: Rules | None) -> list[Position]:
    if rules is not None:
        Position.empty(players, rules=rules)
    if given is None:
        return []
    fields: list[Position] = [given] if isinstance(given, Position) else list(given)
    if not fields or not all(isinstance(field, Position) and field.players == players for field in fields):
        raise ValueError(f"fields is a list of positions, each for players={players}.")
    if rules is not None and any(field.rules != rules for field in fields):
        raise ValueError("Fields carry their own rules. Give the rules to them: Position.named('meadow', rules=...).")
    return fields


def _starts(fields: Sequence[Position], rounds: int, players: int, rules: Rules | None, seed: int) -> list[Position]:
    if fields:
        return [fields[number % len(fields)] for number in range(rounds)]
    rng = Random(repr(seed))
    return [Position.random(players, seed=draw_seed(rng), rules=rules) for __ in range(rounds)]


def _as_executor(given: Any) -> Executor:
    executor = given.get_executor(pure=False) if hasattr(given, "get_executor") else given
    if not isinstance(executor, Executor):
        raise TypeError(f"executor is a concurrent.futures.Executor or a Dask client, not {excerpt(given)}.")
    return executor
