"""The functions that open a board."""

from vollschaf._modes.editor import Editor
from vollschaf._modes.game_mode import as_game
from vollschaf._modes.play import Play
from vollschaf._modes.review import Review
from vollschaf._modes.seats import HUMAN, Seat, Seats
from vollschaf._records import Game
from vollschaf._records.autosave import Autosave
from vollschaf._records.files import FilePath
from vollschaf._rules import Position
from vollschaf._widgets.board import Board
from vollschaf._widgets.hosts import retire_earlier_run


def play(
    *seats: Seat,
    game: Game | Position | None = None,
    seed: int | None = None,
    language: str | None = None,
    autosave: FilePath | None = None,
) -> Board:
    """A board to play on.

    Each of the 2 to 4 `seats` is `"human"`, a level (`"random"`, `"easy"`, `"normal"`, `"strong"`) or a function
    from position to move. With no seats, people play, or whoever the game's file names. `game` is the game or
    position to go on from; by default the table is bare. `seed` makes bots and random tiles repeatable. `language` is
    `"en"` or `"de"`, by default the browser's. `autosave` is a file that is written after each move, and from which
    the game is resumed.
    """
    if seed is not None and not isinstance(seed, int):
        raise TypeError(f"The seed is a whole number, not {seed!r}.")
    if any(isinstance(seat, Game | Position) for seat in seats):
        raise TypeError("The seats come first. Give a game or position by name, as in play(game=position).")
    taken = Seats.taken_by(seats, seed)
    if len(seats) not in (0, 2, 3, 4):
        raise ValueError(f"Name 2 to 4 seats, as in play({HUMAN!r}, 'easy'), not {len(seats)}.")
    retire_earlier_run()
    given = None if game is None else as_game(game)
    saver = None if autosave is None else Autosave(autosave)
    chosen = (saver.resume(given) if saver else given) or Game(Position.empty(len(seats) or 2))
    if seats and len(seats) != chosen.start.players:
        source = "The game" if chosen is given else f"The game in {autosave}"
        raise ValueError(f"{source} has {chosen.start.players} players, but {len(seats)} seats were named.")
    return Board(Play(chosen, taken if seats else Seats.recorded(chosen, seed)), language=language, autosave=saver)


def review(
    game_or_position: Game | Position,
    *,
    engine: bool = False,
    language: str | None = None,
    autosave: FilePath | None = None,
) -> Board:
    """A board for stepping through a game, trying variations and asking the engine. It works on the game itself."""
    retire_earlier_run()
    game = as_game(game_or_position)
    saver = None if autosave is None else Autosave(autosave)
    game = (saver and saver.resume(game)) or game
    mode = Review(game, Seats.recorded(game))
    mode.set_engine(engine)
    return Board(mode, language=language, autosave=saver)


def edit(position: Position | None = None, *, language: str | None = None) -> Board:
    """A board for setting up a position. Its `position` is None while the draft is invalid."""
    return Board(Editor(Position.named("meadow") if position is None else position), language=language)
