"""The functions that open a board on a game."""

from vollschaf._base.checks import excerpt, valid_seed, whole_number
from vollschaf._base.files import FilePath
from vollschaf._modes import mode_named
from vollschaf._modes.base.context import ViewerContext, personal_context
from vollschaf._modes.base.mode import Mode
from vollschaf._modes.games.game_mode import as_game
from vollschaf._people import Profile
from vollschaf._records import Game
from vollschaf._rules import Position
from vollschaf._server.addresses import valid_address
from vollschaf._server.guest_host import GuestHost
from vollschaf._table import HUMAN, Seat, Seats, Table, open_table
from vollschaf._table.guests import AllowedHelp
from vollschaf._widgets.board import GameBoard
from vollschaf._widgets.reruns import previous_table
from vollschaf._widgets.traits import ModeTrait


class TableBoard(GameBoard):
    """Made by `play`, `learn`, `review` and `edit`, each of which can lead to a game in play."""

    hints = ModeTrait[bool](True, help="In play, whether hints can be had.")
    undo = ModeTrait[bool](True, help="In play, whether moves can be taken back.")
    coach = ModeTrait[bool | None](help="In play, whether the coach warns; None while that is left to the players.")
    invitations = ModeTrait[dict[int, str]]({}, help="In play, the link for each guest's seat.")
    watch_link = ModeTrait[str | None](help="In play with guests, the link for watching.")

    _guest_host: GuestHost | None = None

    def close(self) -> None:
        super().close()
        if self._guest_host:
            self._guest_host.job.run(wait=True)  # The port is free when this returns.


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
    coach = context.table.allowed_help.coach if coach is None else bool(coach)
    context.table.allowed_help = AllowedHelp(bool(hints), bool(undo), coach)
    context.table.guests.network = bool(network)
    return _board_for(mode_named("play")(context), language, address)


def learn(*, language: str | None = None, profile: FilePath | None = None, lesson: int | None = None) -> TableBoard:
    """A board that teaches the rules in ten tiny steps, and then plays a small game on the lowest rung.

    `profile` is a file that keeps each player's progress; the board starts at their first step that is left.
    With `lesson=1`, `2` or `3`, the board leads through that quiz lesson instead.
    """
    from vollschaf._modes.learn.mode import Learn

    kept, before = Profile.at(profile), [previous_table()]
    if lesson is not None:
        from vollschaf._modes.lesson.mode import Lesson
        from vollschaf._quizzes.lessons import LESSONS

        plan = LESSONS[whole_number("The lesson", lesson, least=1, most=len(LESSONS))]
        return TableBoard(Lesson(ViewerContext(profile=kept), plan), language=language)
    context = personal_context(kept, None, lambda _: open_table(before=before.pop() if before else None))
    return _board_for(Learn(context, way_back=False), language)


def review(
    game_or_position: Game | Position,
    *,
    engine: bool = False,
    language: str | None = None,
    autosave: FilePath | None = None,
) -> TableBoard:
    """A board for stepping through a game, trying variations and asking the engine. It works on the game itself."""
    from vollschaf._modes.review.mode import Review

    mode = Review(ViewerContext(open_table(as_game(game_or_position), autosave=autosave, before=previous_table())))
    mode.set_engine(engine)
    return _board_for(mode, language)


def edit(
    position: Position | None = None, *, language: str | None = None, autosave: FilePath | None = None
) -> TableBoard:
    """A board for setting up a position. Its `position` is None while the draft is invalid."""
    if not isinstance(position, Position | None):
        raise TypeError(f"Expected a Position, not {excerpt(position)}.")
    table = open_table(Game(position or Position.named("meadow")), autosave=autosave, before=previous_table())
    return _board_for(mode_named("editor")(ViewerContext(table)), language)


def _board_for(mode: Mode, language: str | None, address: str | None = None) -> TableBoard:
    address = valid_address(address)
    board = TableBoard(mode, language=language)
    board._guest_host = GuestHost(board._viewer, address)
    return board
