"""Checks the bots that are entered, and prepares them to be sent to their processes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any, TypeAlias

from vollschaf import _bots
from vollschaf._base.checks import excerpt
from vollschaf._base.student_code import error_text
from vollschaf._base.text import in_language, joined
from vollschaf._bots.levels import BuiltInBot
from vollschaf._hand_ins.collecting import Download
from vollschaf._hand_ins.finding import name_beside
from vollschaf._hand_ins.words import problem_words
from vollschaf._records.marks import valid_label
from vollschaf._tournaments import words
from vollschaf._tournaments.fingerprint import fingerprint
from vollschaf._tournaments.loading import Bots, HandIn
from vollschaf._tournaments.pickling import pack
from vollschaf._tournaments.seats import Bot, Entry

Player: TypeAlias = Bot | str | int
Opponents: TypeAlias = Mapping[str, Player] | Iterable[Player] | Player


@dataclass
class Entrants:
    """`bots` holds the `references` too. `problems` says why the others that were entered can't play."""

    bots: dict[str, Bot] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)
    references: list[str] = field(default_factory=list)
    problems: dict[str, str] = field(default_factory=dict)
    download: Download | None = None

    @property
    def ranked(self) -> list[str]:
        return [name for name in self.bots if name not in self.references]

    @property
    def hand_ins(self) -> dict[str, HandIn]:
        return {name: bot for name, bot in self.bots.items() if isinstance(bot, HandIn)}

    def fingerprints(self) -> dict[str, str]:
        def of(bot: Bot) -> str:
            if isinstance(bot, BuiltInBot):
                return f"{bot!r} of {import_module('vollschaf').__version__}"
            return bot._program.fingerprint() if isinstance(bot, HandIn) else fingerprint(bot)

        return {name: of(bot) for name, bot in self.bots.items()}


def entrants(
    bots: Mapping[str, Player], against: Opponents | None, players: int, seconds: float, here: bool, language: str
) -> Entrants:
    """A bot that can't play is left out and named, as long as enough others remain."""
    if not isinstance(bots, Mapping) or not all(isinstance(name, str) for name in bots):
        raise TypeError(
            in_language(words.BY_NAME(example="tournament({'Anna': my_bot, 'computer': 'easy'})"), language)
        )
    found = Entrants(problems=dict(bots.problems), download=bots._download) if isinstance(bots, Bots) else Entrants()
    unfit = []
    for name, player in bots.items():
        try:
            found.bots[name], found.entries[name] = _ready(name, player, seconds, here, language)
        except _UnfitError as error:
            unfit.append(error)
            found.problems[name] = str(error)
    for wanted, player in _named(against):
        name = name_beside(wanted, {*found.bots, *found.problems})
        found.bots[name], found.entries[name] = _ready(name, player, seconds, here, language)
        found.references.append(name)
    if against is not None and len(found.references) < players - 1:
        raise ValueError(in_language(words.TOO_FEW_REFERENCES(players=players, least=players - 1), language))
    least = players if against is None else 0 if found.problems and not unfit else 1
    if len(found.ranked) < least:
        if unfit:
            raise unfit[0]
        reasons = [joined([name, problem_words(why)], ": ") for name, why in found.problems.items()]
        raise ValueError(in_language(joined([words.TOO_FEW(least, given=len(bots)), *reasons], "\n"), language))
    return found


class _UnfitError(TypeError):
    pass


def _named(against: Any) -> list[tuple[str, Player]]:
    if isinstance(against, Mapping):
        return [(str(name), player) for name, player in against.items()]
    if isinstance(against, str) or not isinstance(against, Iterable):
        against = [] if against is None else [against]

    def name(player: Any) -> str:
        if callable(player) and not isinstance(player, BuiltInBot):
            return str(getattr(player, "__name__", type(player).__name__))
        level = player.level if isinstance(player, BuiltInBot) else player
        return level if isinstance(level, str) else f"rung {level}"

    return [(name(player), player) for player in against]


def _ready(name: str, player: Any, seconds: float, here: bool, language: str) -> tuple[Bot, Entry]:
    valid_label(name)  # Refuses a name that a game record can't hold.
    bot = _bots.bot(player) if isinstance(player, str) or _bots.is_level(player) else player
    if isinstance(bot, BuiltInBot):
        bot = replace(bot, seconds=min(seconds, bot.seconds or seconds)) if _bots.is_timed(bot) else bot
        return bot, bot
    if isinstance(bot, HandIn):
        return bot, bot._program
    if not callable(bot):
        raise _UnfitError(in_language(words.NO_FUNCTION(name=repr(name), value=excerpt(bot)), language))
    try:
        return bot, bot if here else pack(bot)
    except Exception as error:
        raise _UnfitError(
            in_language(words.CANT_BE_SENT(name=repr(name), error=error_text(error)), language)
        ) from error
