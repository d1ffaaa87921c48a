"""The shelf of earlier games, as the player sees it."""

from datetime import date

from vollschaf._base.text import Words, _, day_text, joined, ngettext
from vollschaf._boards import controls
from vollschaf._boards.games.names import seat_names
from vollschaf._boards.people import Profile
from vollschaf._boards.table.shelf import EarlierWork, Shelf
from vollschaf._boards.thumbnail import thumbnail
from vollschaf._boards.views import Block, Dialog
from vollschaf._records.marks import MAX_LABEL
from vollschaf._rules import NotationError, Position

KINDS_OF_WORK = {
    "position": _("Position"),
    "line": _("Deleted moves"),
    "marks": _("Rubbed-out drawing"),
}
SET_ASIDE = {
    "game": _("The game from before is under “Earlier work”."),
    "position": _("The position from before is under “Earlier work”."),
    "line": _("The deleted moves are under “Earlier work”."),
    "marks": _("The drawing is under “Earlier work”."),
}

_PAGE = 12


def where_it_went(work: EarlierWork) -> Words:
    return SET_ASIDE[work.kind]


def earlier_dialog(shelf: Shelf, before: int | None, profile: Profile) -> Dialog:
    """Shows one page of earlier work, the newest first, starting below the number `before`."""
    numbers = [number for number in reversed(shelf.works) if before is None or number < before]
    cards = (_card(number, shelf.works[number], profile) for number in numbers[:_PAGE])
    blocks: list[Block] = [
        controls.text(_("Choose something to bring it back. What is on the board now is kept here too."), "quiet"),
        controls.tiles(*cards),
    ]
    if len(numbers) > _PAGE:
        blocks.append(controls.button(_("Older …"), "earlier", {"before": numbers[_PAGE - 1]}, look="link"))
    return controls.dialog(_("Earlier work"), *blocks)


def work_dialog(number: int, work: EarlierWork, profile: Profile) -> Dialog:
    """Lets the player name or delete one piece of work."""
    which, name = {"number": number}, controls.field("text", "name", _("Name of this game"), work.title, most=MAX_LABEL)
    return controls.dialog(
        work.title or _("Earlier work"),
        *_description(work, profile),
        *([controls.text(_("It is kept in {file}.", file=work.file.name), "quiet")] if work.file else []),
        controls.form([name], controls.button(_("Save the name"), "name_work", which, look="primary")),
        controls.folded(_("Delete"), controls.button(_("Yes, delete it for good"), "delete_work", which, icon="trash")),
    )


def _card(number: int, work: EarlierWork, profile: Profile) -> Block:
    which = {"number": number}
    return controls.form(
        _description(work, profile),
        controls.button(_("Bring back"), "bring_back", which, look="primary"),
        controls.button(_("Name or delete"), "about_work", which, look="link"),
    )


def _description(work: EarlierWork, profile: Profile) -> list[Block]:
    day = day_text(date.fromtimestamp(work.when).isoformat())
    try:
        game = work.open()
    except (OSError, NotationError):
        return [controls.text(joined([work.title, _("This game's file is damaged."), day], " · "))]
    seats = work.seats_at(game)
    names = seats.names(seat_names(profile, seats, game.names, seats.people - seats.guests))
    position = game.position
    what = KINDS_OF_WORK.get(work.kind) or joined(names, " – ")
    lines = [work.title, what, _result(position, names, len(game.line)), day]
    return [controls.picture(thumbnail(position), joined(lines, "\n"), look="tile")]


def _result(position: Position, names: list[Words], moves: int) -> Words:
    outcome = position.outcome()
    if not outcome:
        return ngettext("Not finished: {count} move", "Not finished: {count} moves", moves) if moves else ""
    score = "\N{NO-BREAK SPACE}:\N{NO-BREAK SPACE}".join(str(each.pastures) for each in position.scores())
    return (
        _("{name} won, {score}", name=names[outcome.winners[0]], score=score)
        if len(outcome.winners) == 1
        else _("Shared win, {score}", score=score)
    )
