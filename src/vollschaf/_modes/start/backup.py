"""One file with all of a family's progress and games, since a browser may clear its own storage."""

from contextlib import suppress
from functools import partial

from vollschaf._base.checks import real_number
from vollschaf._base.store import Data, Store
from vollschaf._modes.base.context import ViewerContext
from vollschaf._people import Learner
from vollschaf._people.family import Family, read_family, write_family
from vollschaf._records import Game, tree_of
from vollschaf._records.marks import valid_label
from vollschaf._rules import NotationError
from vollschaf._table import Seats
from vollschaf._table.shelf import EarlierWork

_FORMAT = Store("backup.json", "backup")  # Only its text is used. The page downloads and uploads the file.


def write(context: ViewerContext) -> str:
    """Returns the backup's text. Each player's first game is the one in progress, and the others are on their shelf."""
    games = {}
    for key in context.profile.family.learners:
        table = context.table_of(key)
        games[key] = [{"text": table.game.notation(), "title": "", "when": 0.0}]
        for work in table.shelf.works.values():
            with suppress(OSError, NotationError):  # The shelf itself shows that this one is damaged.
                games[key].append({"text": work.text or work.open().notation(), "title": work.title, "when": work.when})
    return _FORMAT.text_of({"profile": write_family(context.profile.family), "games": games})


def restore(context: ViewerContext, content: bytes) -> None:
    """Adds what the backup holds to what is here. Raises `ValueError`, and changes nothing, if it is damaged."""
    family, games = _FORMAT.parse(content, _read)
    profile = context.profile
    for saved in family.learners.values():
        if saved.name:
            profile.add(saved.name)
        elif nameless := [key for key, one in profile.family.learners.items() if not one.name]:
            profile.choose(nameless[0])
        else:
            profile.note(lambda blank: blank, f"unnamed_{saved.id}"[:40])
            profile.choose(f"unnamed_{saved.id}"[:40])
        profile.note(partial(Learner.merged_with, backup=saved))
        table, (current, *earlier) = context.table_of(profile.key), games[saved.id]
        here = {table.game.notation(), *(work.text or _text_of(work) for work in table.shelf.works.values())}
        if not table.tree.has_work():
            table.replace(game := current.open(), Seats.recorded(game), keep=False)
        elif tree_of(current.open()).has_work():
            earlier.append(EarlierWork("game", current.text))
        table.shelf.add(*(work for work in earlier if work.text not in here))
        table.request_save()
    context.go_to_table_of(profile.key)


def _text_of(work: EarlierWork) -> str:
    with suppress(OSError, NotationError):
        return work.open().notation()
    return ""


def _read(data: Data) -> tuple[Family, dict[str, list[EarlierWork]]]:
    family = read_family(data["profile"])
    return family, {key: [_work(**game) for game in data["games"][key] or [{}]] for key in family.learners}


def _work(text: str, title: str, when: float) -> EarlierWork:
    when = real_number("A time", when, least=0, most=10**10)
    return EarlierWork("game", Game.parse(text).notation(), when=when, title=valid_label(title))
