"""The functions that open a board on a game."""

from collections.abc import Callable, Mapping
from typing import Any

from vollschaf._base.checks import excerpt, valid_seed
from vollschaf._base.files import FilePath
from vollschaf._boards.context import ViewerContext, personal_context
from vollschaf._boards.games.game_mode import as_game
from vollschaf._boards.mode import Mode, mode_named
from vollschaf._boards.people import Profile
from vollschaf._boards.reruns import previous_table
from vollschaf._boards.server.addresses import valid_address
from vollschaf._boards.server.guest_host import GuestHost
from vollschaf._boards.table import HUMAN, Seat, Seats, Table, open_table
from vollschaf._boards.table.guests import AllowedHelp
from vollschaf._boards.traits import ModeTrait
from vollschaf._boards.widget import GameBoard
from vollschaf._engine.search import Analysis
from vollschaf._records import Game
from vollschaf._rules import Position


class TableBoard(GameBoard):
    """Made by `play`, `learn`, `review` and `edit`, each of which can lead to a game in play."""

    engine = ModeTrait[bool](False, help="In a review, whether the engine is on.")
    analysis = ModeTrait[Analysis | None](help="In a review, the engine's newest values for the position.")
    overlays = ModeTrait[tuple[str, ...]]((), help="In a review, any of 'territory', 'trapped', 'regions', 'herds'.")
    hints = ModeTrait[bool](True, help="In play, whether hints can be had.")
    undo = ModeTrait[bool](True, help="In play, whether moves can be taken back.")
    coach = ModeTrait[bool | None](help="In play, whether the coach warns; None while that is left to the players.")
    invitations = ModeTrait[dict[int, str]]({}, help="In play, the link for each guest's seat.")
    watch_link = ModeTrait[str | None](help="In play with guests, the link for watching.")

    def __init__(self, mode: Mode, *, language: str | None = None, address: str | None = None) -> None:
        address = valid_address(address)
        super().__init__(mode, language=language)
        self._guest_host = GuestHost(self._viewer, address) if mode.context.table else None


def play(
    *seats: Seat,
    game: Game | Position | None = None,
    seed: int | None = None,
    language: str | None = None,
    autosave: FilePath | None = None,
    profile: FilePath | None = None,
    hints: bool = True,
    undo: bool = True,
    coach: bool | None = None,
    network: bool = False,
    address: str | None = None,
) -> TableBoard:
    """A board to play on.

    Each of the 2 to 4 `seats` is `"human"`, `"guest"`, a level (`"random"`, `"easy"`, `"normal"`, `"strong"`), a rung
    from 1 to 10, or a function from position to move. With no seats, people play, or whoever the game's file names.
    `game` is the game or position to go on from; by default the table is bare. `seed` makes bots and random tiles
    repeatable. `language` is `"en"` or `"de"`, by default the browser's. `autosave` is a file that is written after
    each move, and from which the game is resumed. `profile` is a file that keeps each player's progress, and
    gives each of them a game of their own.

    `hints`, `undo` and `coach` can each be switched off; `coach=True` warns before a large blunder from the start.

    A guest joins by a link, which works on other devices only with `network=True`. Behind a proxy, `address` says how
    links begin, with `{port}` for the port.
    """
    seed = valid_seed(seed)
    if any(isinstance(seat, Game | Position) for seat in seats):
        raise TypeError("The seats come first. Give a game or position by name, as in play(game=position).")
    taken = Seats.taken_by(seats, seed) if seats else None
    if len(seats) not in (0, 2, 3, 4):
        raise ValueError(f"Name 2 to 4 seats, as in play({HUMAN!r}, 'easy'), not {len(seats)}.")
    given = None if game is None else as_game(game)
    kept, before = Profile.at(profile), previous_table()
    given_text = given.notation() if given and kept.path else ""
    first_call = [(given, before)]

    def open_personal_table(file: FilePath | None) -> Table:
        """The player who is chosen now gets the given game itself, and any other player a copy."""
        game, earlier = first_call.pop() if first_call else (Game.parse(given_text) if given else None, None)
        return open_table(game, taken, seed=seed, autosave=file, before=earlier)

    context = personal_context(kept, autosave, open_personal_table)
    assert context.table is not None
    context.coach = None if coach is None else bool(coach)
    coach = context.table.allowed_help.coach if coach is None else context.coach
    context.table.allowed_help = AllowedHelp(bool(hints), bool(undo), coach)
    context.table.guests.network = bool(network)
    return TableBoard(mode_named("play")(context), language=language, address=address)


def review(
    game_or_position: Game | Position,
    *,
    engine: bool | Callable[[Position], Mapping[Any, float]] = False,
    language: str | None = None,
    autosave: FilePath | None = None,
) -> TableBoard:
    """A board for stepping through a game, trying variations and asking the engine. It works on the game itself.

    `engine=True` starts with the engine on. A function from a position to `{move: score}`, where higher is better for
    the mover, takes the engine's place: its scores are listed and drawn, and marked where the solver disagrees.
    """
    from vollschaf._boards.review.mode import Review

    mode = Review(ViewerContext(open_table(as_game(game_or_position), autosave=autosave, before=previous_table())))
    mode.set_engine(engine)
    return TableBoard(mode, language=language)


def edit(
    position: Position | None = None, *, language: str | None = None, autosave: FilePath | None = None
) -> TableBoard:
    """A board for setting up a position. Its `position` is None while the draft is invalid."""
    if not isinstance(position, Position | None):
        raise TypeError(f"Expected a Position, not {excerpt(position)}.")
    table = open_table(Game(position or Position.named("meadow")), autosave=autosave, before=previous_table())
    return TableBoard(mode_named("editor")(ViewerContext(table)), language=language)
