"""Checks the bots that are entered, and prepares them to be sent to their processes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any, TypeAlias

from vollschaf._base.checks import excerpt
from vollschaf._base.student_code import error_text
from vollschaf._base.text import _, in_language, joined, ngettext
from vollschaf._coursework.hand_ins.collecting import ClassDownload
from vollschaf._coursework.hand_ins.finding import name_beside
from vollschaf._coursework.hand_ins.problems import problem_words
from vollschaf._coursework.tournaments.fingerprint import fingerprint
from vollschaf._coursework.tournaments.loading import Bots, HandIn
from vollschaf._coursework.tournaments.pickling import pack
from vollschaf._coursework.tournaments.seats import Bot, Entry
from vollschaf._engine import bots
from vollschaf._engine.bots import BuiltInBot
from vollschaf._records.marks import valid_label

Player: TypeAlias = Bot | str | int
Opponents: TypeAlias = Mapping[str, Player] | Iterable[Player] | Player


@dataclass
class Entrants:
    """`bots` holds the `references` too. `problems` says why the others that were entered can't play."""

    bots: dict[str, Bot] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)
    references: list[str] = field(default_factory=list)
    problems: dict[str, str] = field(default_factory=dict)
    download: ClassDownload | None = None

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
            return bot.program.fingerprint() if isinstance(bot, HandIn) else fingerprint(bot)

        return {name: of(bot) for name, bot in self.bots.items()}


def entrants(
    bots: Mapping[str, Player], against: Opponents | None, players: int, seconds: float, here: bool, language: str
) -> Entrants:
    """A bot that can't play is left out and named, as long as enough others remain."""
    if not isinstance(bots, Mapping) or not all(isinstance(name, str) for name in bots):
        raise TypeError(
            in_language(
                _("Give the bots by name: {example}.", example="tournament({'Anna': my_bot, 'computer': 'easy'})"),
                language,
            )
        )
    found = Entrants(problems=dict(bots.problems), download=bots.download) if isinstance(bots, Bots) else Entrants()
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
        raise ValueError(
            in_language(
                _(
                    "For {players}-player games, against needs at least {least} of levels, rungs or bots.",
                    players=players,
                    least=players - 1,
                ),
                language,
            )
        )
    least = players if against is None else 0 if found.problems and not unfit else 1
    if len(found.ranked) < least:
        if unfit:
            raise unfit[0]
        reasons = [joined([name, problem_words(why)], ": ") for name, why in found.problems.items()]
        raise ValueError(
            in_language(
                joined(
                    [
                        ngettext(
                            "This tournament needs at least {count} bot, not {given}.",
                            "This tournament needs at least {count} bots, not {given}.",
                            least,
                            given=len(bots),
                        ),
                        *reasons,
                    ],
                    "\n",
                ),
                language,
            )
        )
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
    bot = bots.bot(player) if isinstance(player, str) or bots.is_level(player) else player
    if isinstance(bot, BuiltInBot):
        bot = replace(bot, seconds=min(seconds, bot.seconds or seconds)) if bots.is_timed(bot) else bot
        return bot, bot
    if isinstance(bot, HandIn):
        return bot, bot.program
    if not callable(bot):
        raise _UnfitError(
            in_language(
                _(
                    "The bot {name} is {value}. Give the function itself, with no brackets, a level, or a rung.",
                    name=repr(name),
                    value=excerpt(bot),
                ),
                language,
            )
        )
    try:
        return bot, bot if here else pack(bot)
    except Exception as error:
        raise _UnfitError(
            in_language(
                _(
                    "The bot {name} uses something that can't be sent to another process, such as a board or a lock "
                    "({error}). "
                    "Leave that out, or play in this process with workers=0.",
                    name=repr(name),
                    error=error_text(error),
                ),
                language,
            )
        ) from error
