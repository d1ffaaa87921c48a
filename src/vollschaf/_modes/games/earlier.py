"""The list of earlier work."""

from datetime import datetime

from vollschaf._base.text import Words, joined
from vollschaf._modes.base import controls
from vollschaf._modes.base.views import Block, Dialog
from vollschaf._modes.games import words
from vollschaf._rules.words import player_names
from vollschaf._table.shelf import EarlierWork, Shelf

_PAGE = 12


def where_it_went(work: EarlierWork) -> Words:
    return joined([words.SET_ASIDE[work.kind], words.IN_FILE(file=work.file.name) if work.file else ""])


def earlier_dialog(shelf: Shelf, before: int | None) -> Dialog:
    """Lists one page of earlier work, the newest first, starting below the number `before`."""
    numbers = [number for number in reversed(shelf.works) if before is None or number < before]
    blocks: list[Block] = [controls.text(words.EARLIER_ABOUT, "quiet")]
    for number in numbers[:_PAGE]:
        blocks.append(controls.form([], controls.button(_title(shelf.works[number]), "bring_back", {"number": number})))
    if len(numbers) > _PAGE:
        blocks.append(controls.button(words.OLDER, "earlier", {"before": numbers[_PAGE - 1]}, look="link"))
    return controls.dialog(words.EARLIER, *blocks)


def _title(work: EarlierWork) -> Words:
    parts: list[Words] = [words.KINDS_OF_WORK[work.kind]]
    if work.game and work.kind == "game":
        parts += [joined(player_names(work.game.names), " – "), words.MOVE_COUNT(len(work.game.line))]
    when = datetime.fromtimestamp(work.when).strftime("%Y-%m-%d %H:%M")
    return joined([*parts, work.file.name if work.file else "", when], " · ")
