"""The form for a new game."""

from random import Random

from vollschaf._bots import LEVELS
from vollschaf._drawing.scene import Data
from vollschaf._modes import controls
from vollschaf._modes.requests import Refusal, Request
from vollschaf._modes.seats import HUMAN, Seat, Seats
from vollschaf._records import Game
from vollschaf._records.marks import MAX_LABEL
from vollschaf._rules import Position
from vollschaf._text import Words
from vollschaf._text import play as words
from vollschaf._text.game import COLOUR_NAMES

_NOBODY = "nobody"


def new_game_dialog(game: Game, seats: Seats) -> Data:
    own = {seats.kind(seat): seats.description(seat) for seat in range(len(seats.bots))}
    kinds: dict[str, Words] = {kind: words.SEAT_CHOICES[kind] for kind in (HUMAN, *LEVELS)}
    kinds |= {kind: name for kind, name in own.items() if kind not in kinds}
    rows = []
    for seat, colour in enumerate(COLOUR_NAMES):
        kind, name = (seats.kind(seat), game.names[seat]) if seat < len(seats.bots) else (_NOBODY, "")
        options = kinds if seat < 2 else {_NOBODY: words.NOBODY} | kinds
        who, called = words.WHO_PLAYS(colour=colour), words.NAME_OF(colour=colour)
        rows.append(
            controls.row(
                controls.field("select", f"seat{seat}", who, kind, options=options, seat=seat, bare=True),
                controls.field("text", f"name{seat}", called, name, most=MAX_LABEL, bare=True),
            )
        )
    colours = {str(seat): colour for seat, colour in enumerate(COLOUR_NAMES)}
    rows.append(controls.field("select", "field", words.FIELD, "lay", options=words.FIELDS))
    rows.append(controls.field("select", "first", words.LAYS_FIRST, "0", options=colours))
    return controls.dialog(words.NEW_GAME, controls.form(rows, words.START_GAME, "new_game"))


def read_new_game(request: Request, game: Game, seats: Seats, rng: Random) -> tuple[Game, Seats]:
    """The game that the form asks for, to follow `game`."""
    known: dict[str, Seat] = {seats.kind(seat): bot for seat, bot in enumerate(seats.bots) if bot}
    kinds = [request.choice(f"seat{seat}", (_NOBODY, HUMAN, *LEVELS, *known)) for seat in range(4)]
    players = sum(kind != _NOBODY for kind in kinds)
    if players < 2 or _NOBODY in kinds[:players]:
        raise Refusal("seat_gap", words.SEAT_GAP)
    first, field = request.number("first", 0, 3), request.choice("field", words.FIELDS)
    if field == "lay":
        if first >= players:
            raise Refusal("not_playing", words.NOT_PLAYING(colour=COLOUR_NAMES[first]))
        start = Position.empty(players, first_tile=first)
    elif field == "random":
        start = Position.random(players, seed=rng.getrandbits(32))
    elif field == "same":
        start = _same_field(game, players)
    else:
        start = Position.named(field, players)
    names = [request.text(f"name{seat}") for seat in range(players)]
    return Game(start, names=names), Seats.taken_by([known.get(kind, kind) for kind in kinds[:players]], seats.seed)


def _same_field(game: Game, players: int) -> Position:
    laid = [node.position for node in game._tree.line() if node.position.phase != "laying"]
    if not laid or players != game.start.players:
        raise Refusal("no_same_field", words.NO_SAME_FIELD)
    return laid[0]
