"""Opens a table, given what a cell asks for, what its autosave file holds, and what the cell made on its last run."""

from datetime import date
from pathlib import Path

from vollschaf._base.files import FilePath
from vollschaf._base.store import Data
from vollschaf._boards.table.saving import OpeningCall, OpenMatch, Saving
from vollschaf._boards.table.seats import Seats
from vollschaf._boards.table.shelf import EarlierWork
from vollschaf._boards.table.table import Table
from vollschaf._records import Game, tree_of
from vollschaf._records.autosave import Autosave
from vollschaf._records.game import game_of
from vollschaf._rules import Position


def open_table(
    given: Game | None = None,
    seats: Seats | None = None,
    *,
    seed: int | None = None,
    autosave: FilePath | None = None,
    before: Table | None = None,
    list_earlier_files: bool = True,
) -> Table:
    """Without `seats`, the players come from the game. The work on the table `before` goes on the new shelf.

    Listing the earlier files reads the whole folder, which is slow where a class keeps a year's games.
    """
    saving = None if autosave is None else Saving(Autosave(autosave), OpeningCall(given, seats))
    found = saving.autosave.read() if saving else None
    saved = game_of(found.tree) if found else None
    game, known = given, seats.occupants if seats else ()
    if saving and found and saved:
        text = saved.notation()
        if saving.call.signature in found.calls.split():
            game, seats = saved, None
        elif saving.call.leads_to(saved):
            game = saved
        if given and given.notation() == text:
            game, saved = given, None
    game = game or Game(Position.empty(len(seats.occupants) if seats else 2))
    if seats and len(seats.occupants) != game.start.players:
        source = "The game" if game is given else f"The game in {autosave}"
        raise ValueError(f"{source} has {game.start.players} players, but {len(seats.occupants)} seats were named.")

    is_new_match = game is given and seats is not None and seats.records() != tree_of(game).bots
    table = Table(game, seats or Seats.recorded(game, seed, known), saving)
    if is_new_match:
        table.resume_from_cursor()
    saved_title, saved_draft, saved_seats = "", "", {}
    if saving:
        files = saving.autosave.numbered_files().values() if list_earlier_files else ()
        saving.read_notes()
        titles, tokens = saving.notes.get("titles", {}), saving.notes.get("tokens", {})
        saved_title = titles.get(saving.autosave.path.name, "")
        saved_draft = saving.notes.get("draft", "")
        saved_seats = Seats.recorded(saved).with_notes(saving.notes).notes() if saved else {}
        for file in files:
            table.shelf.add(_work_in(file, saving.notes))
        if saved:
            tree_of(saved).mark_tried(saving.notes.get("tried", {}).get(saving.autosave.path.name, ()))
        table.guests.port, table.coach_is_wanted = saving.notes.get("port", 0), saving.notes.get("coach", False)
        table.guests.tokens = {int(seat): token for seat, token in tokens.items()}
        if found and saved in (game, None):
            table.seats = table.seats.with_notes(saving.notes)
            table.draft = saved_draft
            table.match = _saved_match(saving, game)
    if before:
        table.take_over(before)
    table.allowed_help.coach = table.coach_is_wanted or None
    if saving and found and saved is game:
        saving.other_signatures = tuple(found.calls.split())
        table.custom_start = bool(given and given.start != game.start)
        table.title = saved_title
    is_other = saved and saved.start.cells and saved.start != game.start
    if saving and found and saved in (game, None) and text == game.notation():
        has_signatures = set(saving.call.signatures_for(game).split()) <= set(found.calls.split())
        saving.autosave.assume_saved(saving.text_of(game) if has_signatures else "")
    elif found and saved and saved is not game and (tree_of(saved).has_work() or found.calls or is_other):
        table.set_aside(EarlierWork("game", text, saved, title=saved_title, draft=saved_draft, seat_notes=saved_seats))
    return table


def _work_in(file: Path, notes: Data) -> EarlierWork:
    return EarlierWork(
        "file",
        file=file,
        when=file.stat().st_mtime,
        title=notes.get("titles", {}).get(file.name, ""),
        draft=notes.get("drafts", {}).get(file.name, ""),
        seat_notes=notes.get("shelved", {}).get(file.name, {}),
        tried=notes.get("tried", {}).get(file.name, []),
    )


def _saved_match(saving: Saving, game: Game) -> OpenMatch | None:
    if "match" not in saving.notes:
        return None
    last_saved = date.fromtimestamp(saving.autosave.path.stat().st_mtime).isoformat()
    return OpenMatch(saving.notes["match"], day=last_saved if tree_of(game).in_play.is_played_end else "")
