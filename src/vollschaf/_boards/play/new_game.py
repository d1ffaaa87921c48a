"""The form for a new game, or for other players in this one."""

from dataclasses import dataclass

from vollschaf._base.text import Words, _, joined, ngettext, pgettext
from vollschaf._boards import controls
from vollschaf._boards.requests import among, between, malformed
from vollschaf._boards.table import GUEST, HUMAN, Refusal, Seats, Table
from vollschaf._boards.table.seats import Occupant
from vollschaf._boards.views import Block, Dialog
from vollschaf._engine.bots import LEVELS, RUNG_NAMES, RUNGS
from vollschaf._records import Game
from vollschaf._records.marks import MAX_LABEL, valid_label
from vollschaf._rules import Position, Rules
from vollschaf._rules.limits import MAX_SHEEP, MAX_TILES_EACH, TILE_SIZE
from vollschaf._rules.position import skips_placing
from vollschaf._rules.sentences import COLOUR_NAMES, VICTORIES
from vollschaf._rules.variants import BOX, Victory
from vollschaf.hexes import Hex

SEAT_KINDS = {
    "random": _("random"),
    "easy": _("easy"),
    "normal": _("normal"),
    "strong": _("strong"),
}
FIELD_TEXTS = {
    "lay": _("We lay the tiles"),
    "random": _("Random"),
    "meadow": _("Meadow"),
    "pond": _("Pond"),
    "clover": _("Clover"),
    "same": _("The same again"),
}
SIZES = {4: _("Whole game: 4 tiles each"), 2: _("Short game: 2 tiles each")}
FULL_SIZE_FIELD = _("{field} is a field for the whole game. For another size, lay the tiles or choose a random field.")

_NOBODY = "nobody"
_SHORT_GAME_TILES = 2
_RUNGS = {str(rung): rung for rung in RUNGS}
_LEVEL_NAMES: dict[str, Words] = {str(rung): joined([str(rung), RUNG_NAMES[rung]]) for rung in RUNGS}
_LEVEL_NAMES.update((level, SEAT_KINDS[level]) for level in LEVELS)


@dataclass(frozen=True)
class NewGameForm:
    players: int
    sheep: list[int | None]
    field: str
    tiles: int
    first: int
    victory: Victory


def description(occupant: Occupant, given_name: str = "") -> Words:
    """Says which bot plays a seat, unless the seat already goes by the name of its rung."""
    if not occupant.bot or (occupant.rung and not given_name):
        return ""
    return occupant.own_name or _LEVEL_NAMES.get(occupant.record, occupant.record)


def _kinds() -> dict[str, Words]:
    return {
        HUMAN: _("Person"),
        GUEST: _("Guest on another device"),
        **{level: _("Computer: {level}", level=name) for level, name in _LEVEL_NAMES.items()},
    }


def _special_occupants(table: Table) -> dict[str, Occupant]:
    """Returns users' own bots and bots with options. The form can keep these, but can't make new ones."""
    occupants = enumerate(table.seats.occupants)
    return {f"own{seat}": occupant for seat, occupant in occupants if occupant.bot and occupant.record not in _kinds()}


def dialog(table: Table, names: list[str]) -> Dialog:
    game, special = table.game, _special_occupants(table)
    rules, players = game.start.rules, game.start.players
    kinds = _kinds() | {kind: description(occupant) for kind, occupant in special.items()}
    rows: list[Block] = []
    flocks: list[Block] = []
    for seat, colour in enumerate(COLOUR_NAMES):
        kind, name, sheep = _NOBODY, "", 0
        if seat < players:
            occupant, name, sheep = table.seats.occupants[seat], names[seat], rules.sheep_for(seat)
            kind = f"own{seat}" if f"own{seat}" in special else occupant.record if occupant.record in kinds else HUMAN
        options = kinds if seat < 2 else {_NOBODY: _("Nobody")} | kinds
        who, called = _("Who plays {colour}", colour=colour), _("Name for {colour}", colour=colour)
        rows.append(
            controls.row(
                controls.field("select", "seats", who, kind, options=options, seat=seat, bare=True),
                controls.field("text", "names", called, name, most=MAX_LABEL, bare=True),
            )
        )
        unusual = "" if sheep in (0, TILE_SIZE * rules.tiles) else sheep
        label = _("Sheep for {colour}", colour=colour)
        flocks.append(controls.field("number", "sheep", label, unusual, least=1, most=MAX_SHEEP, seat=seat, bare=True))
    sizes = {
        str(tiles): SIZES.get(tiles) or ngettext("{count} tile each", "{count} tiles each", tiles)
        for tiles in dict.fromkeys([BOX.tiles, _SHORT_GAME_TILES, *sorted({1, 3, rules.tiles})])
    }
    colours = {str(seat): colour for seat, colour in enumerate(COLOUR_NAMES)}
    rows += [
        controls.field("select", "field", _("Field"), "same" if table.custom_start else "lay", options=FIELD_TEXTS),
        controls.field("select", "tiles", _("Size"), str(rules.tiles), options=sizes),
        controls.folded(
            _("Handicap and other rules"),
            controls.text(
                _("Everyone gets four sheep for each of their tiles. For a handicap, give the stronger player fewer."),
                "quiet",
            ),
            controls.row(*flocks[:2]),
            controls.row(*flocks[2:]),
            controls.field("select", "first", _("First tile"), "0", options=colours),
            controls.field("select", "victory", _("The winner"), rules.victory, options=VICTORIES),
            is_open=rules != Rules(TILE_SIZE * rules.tiles, rules.tiles),  # Or an old handicap would stay unseen.
        ),
    ]
    start, reseat = (
        controls.button(pgettext("a new game", "Start"), "new_game", look="primary"),
        controls.button(_("Go on with these players"), "reseat"),
    )
    return controls.dialog(
        _("New game"),
        controls.button(_("Choose a sheep to play against"), "ladder", icon="star"),
        controls.form(rows, start, reseat),
    )


def read_players(table: Table, seats: list[str], names: list[str]) -> tuple[Seats, list[str]]:
    if not len(seats) == len(names) == len(COLOUR_NAMES):
        raise malformed("seats")
    special, names = _special_occupants(table), [valid_label(name) for name in names]
    kinds = [among(kind, (_NOBODY, *_kinds(), *special)) for kind in seats]
    for kind, name, colour in zip(kinds, names, COLOUR_NAMES, strict=True):
        if kind == _NOBODY and name:
            raise Refusal(
                "name_without_seat",
                _("{name} has no seat: choose who plays {colour}, or take the name away.", name=name, colour=colour),
            )
    players = sum(kind != _NOBODY for kind in kinds)
    if players < 2 or _NOBODY in kinds[:players]:
        raise Refusal("seat_gap", _("The colours are taken in order: red, blue, black, white."))
    return Seats.taken_by(
        [special.get(kind) or _RUNGS.get(kind, kind) for kind in kinds[:players]], table.seats.seed
    ), names[:players]


def read_game(table: Table, form: NewGameForm, names: list[str]) -> Game:
    players, field, tiles = form.players, among(form.field, FIELD_TEXTS), between(form.tiles, 1, MAX_TILES_EACH)
    if len(form.sheep) < players:
        raise malformed("sheep")
    sheep = [TILE_SIZE * tiles if count is None else between(count, 1, MAX_SHEEP) for count in form.sheep[:players]]
    rules = Rules(sheep if len(set(sheep)) > 1 else sheep[0], tiles, form.victory)
    if field == "lay":
        if between(form.first, 0, 3) >= players:
            raise Refusal(
                "not_playing",
                _("{colour} isn't playing, and can't lay the first tile.", colour=COLOUR_NAMES[form.first]),
            )
        start = Position.empty(players, first_tile=form.first, rules=rules)
    elif field == "random":
        start = Position.random(players, seed=table.rng.getrandbits(32), rules=rules)
    elif field == "same":
        start = _same_field(table, players, rules)
    elif tiles != BOX.tiles:
        raise Refusal("full_size_field", FULL_SIZE_FIELD(field=FIELD_TEXTS[field]))
    else:
        start = Position.named(field, players, rules=rules)
    return Game(start, names=names)


def _same_field(table: Table, players: int, rules: Rules) -> Position:
    laid = next((node.position for node in table.tree.line() if node.position.phase != "laying"), None)
    if laid is None or players != laid.players:
        raise Refusal(
            "no_same_field", _("To play the same field again, it must be finished, and be for as many players.")
        )
    if rules == laid.rules:
        return laid
    seat, placed = laid.to_move or 0, skips_placing(laid)
    stacks = _with_new_flocks(laid, rules)
    return Position.from_stacks(laid.cells, stacks, players=players, to_move=seat, rules=rules, placed=placed)


def _with_new_flocks(start: Position, rules: Rules) -> dict[Hex, tuple[int, int]]:
    """Where the start already has stacks, a changed number of sheep applies to them."""
    stacks: dict[Hex, tuple[int, int]] = dict(start.stacks)
    for seat in range(start.players):
        if rules.sheep_for(seat) != start.rules.sheep_for(seat):
            own = [cell for cell, stack in start.stacks.items() if stack.player == seat]
            if len(own) > 1:
                raise Refusal(
                    "several_stacks",
                    _(
                        "{colour} starts with several stacks on this field. Change the number of sheep in the editor.",
                        colour=COLOUR_NAMES[seat],
                    ),
                )
            stacks |= dict.fromkeys(own, (seat, rules.sheep_for(seat)))
    return stacks
