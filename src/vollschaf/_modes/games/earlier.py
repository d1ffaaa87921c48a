"""The shelf of earlier games, as the player sees it."""

from datetime import date

from vollschaf._base.text import Words, day_text, joined
from vollschaf._drawing.thumbnail import thumbnail
from vollschaf._modes.base import controls
from vollschaf._modes.base.views import Block, Dialog
from vollschaf._modes.games import words
from vollschaf._records.marks import MAX_LABEL
from vollschaf._rules import NotationError, Position
from vollschaf._table import Seats
from vollschaf._table.shelf import EarlierWork, Shelf

_PAGE = 12


def where_it_went(work: EarlierWork) -> Words:
    return words.SET_ASIDE[work.kind]


def earlier_dialog(shelf: Shelf, before: int | None) -> Dialog:
    """Shows one page of earlier work, the newest first, starting below the number `before`."""
    numbers = [number for number in reversed(shelf.works) if before is None or number < before]
    cards = (_card(number, shelf.works[number]) for number in numbers[:_PAGE])
    blocks: list[Block] = [controls.text(words.EARLIER_ABOUT, "quiet"), controls.tiles(*cards)]
    if len(numbers) > _PAGE:
        blocks.append(controls.button(words.OLDER, "earlier", {"before": numbers[_PAGE - 1]}, look="link"))
    return controls.dialog(words.EARLIER, *blocks)


def work_dialog(number: int, work: EarlierWork) -> Dialog:
    """Lets the player name or delete one piece of work."""
    which, name = {"number": number}, controls.field("text", "name", words.TITLE, work.title, most=MAX_LABEL)
    return controls.dialog(
        work.title or words.EARLIER,
        *_description(work),
        *([controls.text(words.IN_FILE(file=work.file.name), "quiet")] if work.file else []),
        controls.form([name], controls.button(words.SAVE_TITLE, "name_work", which, look="primary")),
        controls.folded(words.DELETE, controls.button(words.DELETE_FOR_GOOD, "delete_work", which, icon="trash")),
    )


def _card(number: int, work: EarlierWork) -> Block:
    which = {"number": number}
    return controls.form(
        _description(work),
        controls.button(words.BRING_BACK, "bring_back", which, look="primary"),
        controls.button(words.NAME_OR_DELETE, "about_work", which, look="link"),
    )


def _description(work: EarlierWork) -> list[Block]:
    day = day_text(date.fromtimestamp(work.when).isoformat())
    try:
        game = work.open()
    except (OSError, NotationError):
        return [controls.text(joined([work.title, words.DAMAGED, day], " · "))]
    names = (work.seats or Seats.recorded(game)).names(game.names)
    position = game.position
    what = words.KINDS_OF_WORK.get(work.kind) or joined(names, " – ")
    lines = [work.title, what, _result(position, names, len(game.line)), day]
    return [controls.picture(thumbnail(position), joined(lines, "\n"), look="tile")]


def _result(position: Position, names: list[Words], moves: int) -> Words:
    outcome = position.outcome()
    if not outcome:
        return words.UNFINISHED(moves) if moves else ""
    score = "\N{NO-BREAK SPACE}:\N{NO-BREAK SPACE}".join(str(each.pastures) for each in position.scores())
    return (
        words.WON(name=names[outcome.winners[0]], score=score) if len(outcome.winners) == 1 else words.TIED(score=score)
    )
