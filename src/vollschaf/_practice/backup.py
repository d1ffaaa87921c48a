"""A backup holds all players of a menu, with their games, in one file."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import partial
from time import time

from vollschaf._base.checks import real_number, whole_number
from vollschaf._base.store import Data, Store
from vollschaf._boards.context import ViewerContext
from vollschaf._boards.people import Learner
from vollschaf._boards.people.family import Family, from_version_2, read_family, write_family
from vollschaf._boards.table import Table
from vollschaf._boards.table.saving import checked_draft, checked_seats
from vollschaf._boards.table.shelf import EarlierWork
from vollschaf._records import Game, tree_of
from vollschaf._records.marks import valid_label
from vollschaf._rules import NotationError, Position

FIRST_FIELD = "meadow"
"""The menu begins on this field. Any other start is worth keeping even with no moves."""


def _from_version_1(backup: Data) -> Data:
    games = {key: [_as_it_was_left(current), *earlier] for key, (current, *earlier) in backup["games"].items()}
    return backup | {"profile": from_version_2(backup["profile"]), "games": games}


def _as_it_was_left(saved: Data) -> Data:
    game = Game.parse(saved["text"])
    play_on_from_cursor(game)
    return saved | {"text": game.notation()}


def play_on_from_cursor(game: Game) -> None:
    """Earlier releases saved only the cursor, also after an undo. An undo never leaves it at a bot's turn."""
    tree = tree_of(game)
    if game.position.to_move not in tree.bots:
        tree.visit(tree.cursor, play=True)


# Only its text is used. The page downloads and uploads the file.
_FORMAT = Store("backup.json", "backup", migrations=[_from_version_1])


def write(context: ViewerContext) -> str:
    """Returns the backup's text. Each player's first game is the one in progress, and the others are on their shelf."""
    games = {}
    for key, learner in context.profile.family.learners.items():
        if not learner.entries:  # Without an entry, a restore could not tell who this is.
            context.profile.note("began", key)
        table = context.table_of(key)
        tried = table.tree.tried_places()
        current = EarlierWork(
            "game", game=table.game, seats=table.seats, when=0.0, title=table.title, draft=table.draft, tried=tried
        )
        games[key] = [_written(current)]
        for work in table.shelf.works.values():
            with suppress(OSError, NotationError):  # The shelf itself shows that this one is damaged.
                games[key].append(_written(work))
    return _FORMAT.text_of({"profile": write_family(context.profile.family), "games": games})


def _written(work: EarlierWork) -> Data:
    """The ids of those who sat at the game are left out, since another device gives them other ones."""
    seats = {name: value for name, value in work.notes_on_seats().items() if name != "players"}
    notes = {name: value for name, value in {"seats": seats, "draft": work.draft, "tried": work.tried}.items() if value}
    return {"text": work.text or work.open().notation(), "title": work.title, "when": work.when, **notes}


def restore(context: ViewerContext, content: bytes) -> None:
    """Adds what the backup holds to what is here. Raises `ValueError`, and changes nothing, if it is damaged."""
    family, games = _FORMAT.parse(content, _read)
    profile = context.profile
    known = _known(family, profile.family)
    # Removed players come first, so that the one who is chosen in the end is on the list.
    for saved in sorted(family.learners.values(), key=lambda one: not one.removed):
        was_listed = any(one.is_called(saved.name) for one in profile.family.players.values())
        if key := known.get(saved.id):  # They may have got another name since.
            was_listed = key in profile.family.players
            profile.change(lambda learner: replace(learner, removed=False), key)
            profile.choose(key)
        elif saved.name:
            profile.add(saved.name)
        elif nameless := [key for key, one in profile.family.learners.items() if not one.name]:
            profile.choose(nameless[0])
        else:
            profile.change(lambda blank: blank, f"unnamed_{saved.id}"[:40])
            profile.choose(f"unnamed_{saved.id}"[:40])
        profile.change(partial(Learner.merged_with, backup=saved))
        _add_games(context.table_of(profile.key), *games[saved.id])
        if saved.removed and not was_listed:
            profile.remove(profile.key)
    context.go_to_table_of(profile.key)


def _known(backup: Family, here: Family) -> dict[str, str]:
    """Maps ids in the backup to ids here. An earlier restore gave players other ids, but left them their entries."""
    known = {key: key for key, saved in backup.learners.items() if here.has(saved)}
    # Entries from an older format may be alike for two players, so an id or a name comes first.
    others = [one for one in here.learners.values() if one.id not in known and not backup.called(one.name)]
    for key, saved in backup.learners.items():
        same = next((one for one in others if one.entries.keys() & saved.entries.keys()), None)
        if same and key not in known and not here.called(saved.name):
            known[key] = same.id
            others.remove(same)
    return known


def _add_games(table: Table, current: EarlierWork, *earlier: EarlierWork) -> None:
    drafts = defaultdict[str, set[str]](set)  # Of the games that are here, by their text.
    titles = {(work.text, work.draft): work.title for work in (*earlier, current) if work.title}
    drafts[text := table.game.notation()] |= {table.draft, ""}
    table.title = table.title or titles.get((text, table.draft), "")
    for work in table.shelf.works.values():
        drafts[text := work.text or _text_of(work)] |= {work.draft, ""}
        work.title = work.title or titles.get((text, work.draft), "")
    table.shelf.add(*(work for work in earlier if work.draft not in drafts[work.text]))
    if current.draft not in drafts[current.text]:
        game = current.open()
        is_custom = bool(game.start.cells) and game.start != Position.named(FIRST_FIELD)
        if not table.tree.has_work():
            tree_of(game).mark_tried(current.tried)
            table.replace(game, current.seats_at(game), custom_start=is_custom)
            table.title = current.title
            table.keep_draft(current.draft)
        elif is_custom or current.draft or tree_of(game).has_work():
            table.shelf.add(replace(current, when=time()))
    table.request_save()


def _text_of(work: EarlierWork) -> str:
    with suppress(OSError, NotationError):
        return work.open().notation()
    return ""


def _read(data: Data) -> tuple[Family, dict[str, list[EarlierWork]]]:
    family = read_family(data["profile"])
    return family, {key: [_work(game) for game in data["games"][key] or [{}]] for key in family.learners}


def _work(data: Data) -> EarlierWork:
    return EarlierWork(
        "game",
        Game.parse(data["text"]).notation(),
        when=real_number("A time", data["when"], least=0, most=10**10),
        title=valid_label(data["title"]),
        draft=checked_draft(data.get("draft", "")),
        seat_notes=checked_seats(data.get("seats", {})),
        tried=[whole_number("A place", place) for place in data.get("tried", ())],
    )
