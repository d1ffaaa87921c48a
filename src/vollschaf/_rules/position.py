"""A moment in a game: the field, the stacks, and whose turn it is."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Unpack

from vollschaf._base.checks import as_whole, whole_number
from vollschaf._rules import survey
from vollschaf._rules.errors import IllegalMoveError, InvalidPositionError
from vollschaf._rules.field import outer_pastures
from vollschaf._rules.limits import TILE_SIZE
from vollschaf._rules.moves import LayTile, Move, PlaceStack, Split, as_hex, as_move
from vollschaf._rules.scoring import Outcome, Score, by_last_move, by_pastures, holdings, score
from vollschaf._rules.stacks import (
    Stack,
    can_split,
    check_placing,
    check_split,
    has_room,
    place_moves,
    split_moves,
    stack_of,
)
from vollschaf._rules.tiles import Tile, check_tile, random_tile, tile_moves
from vollschaf._rules.validation import valid_field, valid_players, valid_seat, valid_stacks
from vollschaf._rules.variants import BOX, Rules, field_size, valid_rules
from vollschaf.hexes import Cell, Hex, groups
from vollschaf.hexes._symmetry import images

if TYPE_CHECKING:
    from vollschaf._records.pictures import PictureOptions

Phase: TypeAlias = Literal["laying", "placing", "splitting", "over"]

_OUT_OF_PHASE = {"laying": "must_lay", "placing": "must_place", "splitting": "must_split", "over": "game_over"}


class Position:
    """Immutable, hashable and picklable, and drawn by a notebook.

    Make one with `empty`, `random`, `named`, `from_stacks` or `parse`.
    """

    __slots__ = ("_cells", "_phase", "_players", "_rules", "_stacks", "_stuck", "_tiles", "_to_move")

    _cells: frozenset[Hex]
    _stacks: dict[Hex, Stack]
    _players: int
    _phase: Phase
    _to_move: int | None
    _rules: Rules
    _stuck: int | None  # Who has lost for want of a move, where the last move wins.
    _tiles: tuple[Tile, ...]  # As far as they are known. Only pictures care, so equality ignores them.

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise TypeError("Make a position with Position.empty, .random, .named, .from_stacks or .parse.")

    @staticmethod
    def empty(players: int = 2, *, first_tile: int = 0, rules: Rules | None = None) -> "Position":
        """The bare table, with seat `first_tile` to lay the first tile."""
        return while_laying((), players=players, to_move=first_tile, rules=rules)

    @staticmethod
    def random(players: int = 2, *, seed: int | None = None, rules: Rules | None = None) -> "Position":
        """A field of randomly laid tiles, ready for the stacks. One seed gives one field, everywhere."""
        players, rng = valid_players(players), Random(seed if as_whole(seed) is None else as_whole(seed))
        rules = valid_rules(rules, players)
        cells: frozenset[Hex] = frozenset()
        tiles = []
        for _ in range(players * rules.tiles):
            tiles.append(random_tile(cells, rng))
            cells = cells.union(tiles[-1])
        return _make(cells, {}, players, "placing", 0, tuple(tiles), rules)

    @staticmethod
    def named(name: str, players: int = 2, *, rules: Rules | None = None) -> "Position":
        """A ready field: `"meadow"`, `"pond"` or `"clover"`. It has its full size whatever `rules.tiles` says."""
        from vollschaf._rules.ready_fields import ready_tiles

        players = valid_players(players)
        return with_tiles(ready_tiles(name, players), players, rules)

    @staticmethod
    def from_stacks(
        cells: Iterable[Cell],
        stacks: Mapping[Any, tuple[int, int]],
        *,
        players: int = 2,
        to_move: int = 0,
        rules: Rules | None = None,
        placed: bool = False,
    ) -> "Position":
        """Any field, with `stacks` as `{cell: (seat, sheep)}`.

        A seat without a stack has yet to place one, unless all are said to be `placed`. If `to_move` can't move, the
        next seat that can is to move; or, where the last move wins, `to_move` has lost.
        """
        players, field = valid_players(players), valid_field(cells)
        if not field:
            raise InvalidPositionError("no_pastures")
        checked, seat = valid_stacks(stacks, field, players), valid_seat(to_move, players)
        return _settled(field, checked, players, seat, (), valid_rules(rules, players), placed)

    @staticmethod
    def parse(text: str, *, to_move: int | None = None, rules: Rules | None = None, placed: bool = False) -> "Position":
        """Reads a notation, a diagram, or another program's grid or string. The options override what it says."""
        from vollschaf._records import read_position

        return read_position(text, to_move, rules, placed)

    def with_turn(self, seat: int) -> "Position":
        """The same position with `seat` to move first, as in `from_stacks`."""
        cells, players, seat = self._cells, self._players, valid_seat(seat, self._players)
        if self._phase == "laying":
            return _make(cells, {}, players, "laying", seat, self._tiles, self._rules)
        return _settled(cells, self._stacks, players, seat, self._tiles, self._rules, self._phase != "placing")

    def canonical(self) -> "Position":
        """One position that stands for this one and for every shift, turn and mirror image of it."""
        cells = list(self._cells)
        stacks = [self._stacks.get(cell, ()) for cell in cells]
        image = min(images(cells), key=lambda image: (sorted(image), sorted(zip(image, stacks, strict=True))))
        moved = {cell: Hex(q, r) for cell, (r, q) in zip(cells, image, strict=True)}
        return _make(
            valid_field(moved.values()),
            {moved[cell]: stack for cell, stack in self._stacks.items()},
            self._players,
            self._phase,
            self._to_move,
            tuple(tuple(sorted(moved[cell] for cell in tile)) for tile in self._tiles),
            self._rules,
            self._stuck,
        )

    @property
    def cells(self) -> frozenset[Hex]:
        """Every pasture."""
        return self._cells

    @property
    def stacks(self) -> Mapping[Hex, Stack]:
        """The `(player, sheep)` on each pasture that is taken."""
        return MappingProxyType(self._stacks)

    @property
    def players(self) -> int:
        """How many play: 2 to 4."""
        return self._players

    @property
    def rules(self) -> Rules:
        """The variant that is played."""
        return self._rules

    @property
    def phase(self) -> Phase:
        """`"laying"`, `"placing"`, `"splitting"` or `"over"`."""
        return self._phase

    @property
    def to_move(self) -> int | None:
        """The seat whose turn it is; None once the game is over."""
        return self._to_move

    def legal_moves(self) -> list[Move]:
        """Tiles sorted by cells; placings by cell; splits by origin, then direction, then number of sheep."""
        if self._to_move is None:
            return []
        if self._phase == "splitting":
            return split_moves(self._cells, self._stacks, self._to_move)
        if self._phase == "placing":
            return place_moves(self._cells, self._stacks)
        return tile_moves(self._cells)

    def after(self, move: Move | str) -> "Position":
        """The position that `move` leads to. Raises `IllegalMoveError`, which says why, if it isn't allowed."""
        player = self._to_move
        if isinstance(move, Split) and self._phase == "splitting" and player is not None:
            return self._after_split(player, move)
        if not isinstance(move, Move):
            return self.after(as_move(move))
        if player is not None:
            if self._phase == "placing" and isinstance(move, PlaceStack):
                return self._after_placing(player, move.cell)
            if self._phase == "laying" and isinstance(move, LayTile):
                return self._after_laying(player, move.cells)
        raise IllegalMoveError(_OUT_OF_PHASE[self._phase])

    def _after_laying(self, player: int, tile: Tile) -> "Position":
        check_tile(self._cells, tile)
        cells, tiles, players = self._cells.union(tile), (*self._tiles, tile), self._players
        if len(cells) < field_size(self._rules, players):
            return _make(cells, {}, players, "laying", (player + 1) % players, tiles, self._rules)
        return _make(cells, {}, players, "placing", 0, tiles, self._rules)

    def _after_placing(self, player: int, cell: Hex) -> "Position":
        cells, players = self._cells, self._players
        check_placing(cells, self._stacks, cell)
        stacks = self._stacks | {cell: Stack(player, self._rules.sheep_for(player))}
        placer = _next_to_place(cells, stacks, players, player + 1)
        return _settled(cells, stacks, players, placer or 0, self._tiles, self._rules, placer is None)

    def _after_split(self, player: int, move: Split) -> "Position":
        check_split(self._cells, self._stacks, player, move)
        stacks = self._stacks.copy()
        stacks[move.origin] = stack_of(player, stacks[move.origin].sheep - move.sheep)
        stacks[move.target] = stack_of(player, move.sheep)
        return _settled(self._cells, stacks, self._players, player + 1, self._tiles, self._rules, True)

    def scores(self) -> tuple[Score, ...]:
        """By seat, as things stand."""
        return tuple(score(pastures) for pastures in holdings(self._stacks, self._players))

    def outcome(self) -> Outcome | None:
        """Who won and why; None until the game is over."""
        return outcome_now(self) if self._to_move is None else None

    def why_illegal(self, move: Move | str) -> IllegalMoveError | None:
        """The error that `move` would raise, with its `.reason`; None if it is legal."""
        try:
            self.after(move)
        except IllegalMoveError as error:
            return error
        return None

    def herds(self, player: int) -> list[frozenset[Hex]]:
        """The groups of `player`'s pastures that are joined side to side, largest first."""
        seat = valid_seat(player, self._players)
        return groups(cell for cell, stack in self._stacks.items() if stack.player == seat)

    def regions(self) -> list[frozenset[Hex]]:
        """The groups of free pastures that are joined side to side, largest first."""
        return groups(self._cells.difference(self._stacks))

    def outer_pastures(self) -> frozenset[Hex]:
        """The pastures, free or not, that touch the space around the field. The rim of a hole doesn't count."""
        return outer_pastures(self._cells)

    def blocked_stacks(self) -> frozenset[Hex]:
        """The cells of stacks that have sheep to spare and no free pasture beside them."""
        tall = (cell for cell, stack in self._stacks.items() if stack.sheep > 1)
        return frozenset(cell for cell in tall if not has_room(self._cells, self._stacks, cell))

    def sight_lines(self, cell: Cell) -> list[survey.SightLine]:
        """For each of the six directions, how far sheep would slide from `cell` and what stops them."""
        return [survey.sight_line(self._cells, self._stacks, as_hex(cell), direction) for direction in range(6)]

    def territory(self) -> dict[Hex, tuple[int, ...]]:
        """For each free pasture that sheep can get to, the seats whose spare sheep are the fewest steps away."""
        return survey.territory(self._cells, self._stacks)

    def perft(self, depth: int) -> int:
        """How many sequences of `depth` moves start here. Skipping a blocked player is no move."""
        depth = whole_number("The depth", depth)
        if depth == 0:
            return 1
        moves = self.legal_moves()
        return len(moves) if depth == 1 else sum(self.after(move).perft(depth - 1) for move in moves)

    def notation(self, *, format: Literal["line", "grid", "string"] = "line") -> str:
        """One line that `parse` reads back; or, by `format`, the grid or string of other Battle Sheep programs."""
        from vollschaf._records import write_position

        return write_position(self, format)

    def svg(self, **options: "Unpack[PictureOptions]") -> str:
        """A picture, as SVG text. Takes the options of `vollschaf.draw`."""
        from vollschaf._records.pictures import draw

        return draw(self, **options).svg

    def _repr_stacks_(self) -> tuple[frozenset[Hex], Mapping[Hex, Stack]]:
        return self.cells, self.stacks

    def _repr_svg_(self) -> str:
        return self.svg()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def __str__(self) -> str:
        from vollschaf._records import write_diagram

        return write_diagram(self)

    def __repr__(self) -> str:
        return f"Position.parse({self.notation()!r})"

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._cells, frozenset(self._stacks.items()), self._players, self._to_move))

    def _identity(self) -> tuple[object, ...]:
        return self._cells, self._stacks, self._players, self._phase, self._to_move, self._stuck, self._rules

    def __reduce__(self) -> tuple[Any, ...]:
        parts = self._cells, self._stacks, self._players, self._phase, self._to_move
        return _make, (*parts, self._tiles, self._rules, self._stuck)


def free_pastures(position: Position) -> int:
    return len(position._cells) - len(position._stacks)


def seats_that_can_split(position: Position) -> list[int]:
    return [seat for seat in range(position._players) if can_split(position._cells, position._stacks, seat)]


def outcome_now(position: Position, among: Sequence[int] | None = None) -> Outcome:
    """Who would win if the game ended here; of the seats `among`, if others are out of the running.

    This is the one place that knows who wins.
    """
    seats = range(position._players) if among is None else among
    if position._rules.victory == "last_move":
        return by_last_move(turn_of(position), seats)
    return by_pastures(holdings(position._stacks, position._players), seats)


def result_for(position: Position, seat: int) -> int:
    """If the game ended here: 1 for a win, 0 for a shared one, -1 for a loss."""
    winners = outcome_now(position).winners
    return -1 if seat not in winners else int(len(winners) == 1)


def lead_for(position: Position, seat: int) -> int:
    """How many more pastures `seat` holds than the best of the others."""
    pastures = [len(held) for held in holdings(position._stacks, position._players)]
    return pastures.pop(seat) - max(pastures)


def turn_of(position: Position) -> int | None:
    """The seat to move, or the one that has lost because it can't."""
    return position._stuck if position._to_move is None else position._to_move


def skips_placing(position: Position) -> bool:
    """Whether placing is over although a seat has no stack, and there is room for one."""
    if position._phase in ("laying", "placing"):
        return False
    return _next_to_place(position._cells, position._stacks, position._players, 0) is not None


def with_tiles(tiles: Sequence[Tile], players: int, rules: Rules | None) -> Position:
    """The field that `tiles` make, ready for the stacks."""
    return _make(frozenset[Hex]().union(*tiles), {}, players, "placing", 0, tuple(tiles), valid_rules(rules, players))


def while_laying(cells: Iterable[Cell], *, players: int, to_move: int, rules: Rules | None = None) -> Position:
    """The position in which `cells` are the tiles laid so far."""
    players, field = valid_players(players), valid_field(cells)
    rules = valid_rules(rules, players)
    if len(field) % TILE_SIZE or len(field) >= field_size(rules, players):
        raise InvalidPositionError("unfinished_field", tiles=players * rules.tiles)
    return _make(field, {}, players, "laying", valid_seat(to_move, players), (), rules)


def _make(
    cells: frozenset[Hex],
    stacks: dict[Hex, Stack],
    players: int,
    phase: Phase,
    to_move: int | None,
    tiles: tuple[Tile, ...],
    rules: Rules = BOX,  # Pickles name this function, and older ones end before this argument.
    stuck: int | None = None,
) -> Position:
    position = object.__new__(Position)
    position._cells, position._stacks, position._tiles = cells, stacks, tiles
    position._players, position._phase, position._to_move = players, phase, to_move
    position._rules, position._stuck = rules, stuck
    return position


def _settled(
    cells: frozenset[Hex],
    stacks: dict[Hex, Stack],
    players: int,
    first: int,
    tiles: tuple[Tile, ...],
    rules: Rules,
    placed: bool,
) -> Position:
    """The position in which the turn has come to seat `first`, and has passed on as far as the rules say."""
    if not placed and (placer := _next_to_place(cells, stacks, players, first)) is not None:
        return _make(cells, stacks, players, "placing", placer, tiles, rules)
    for seat in range(first, first + players):
        if can_split(cells, stacks, seat % players):
            return _make(cells, stacks, players, "splitting", seat % players, tiles, rules)
        if rules.victory == "last_move":
            return _make(cells, stacks, players, "over", None, tiles, rules, seat % players)
    return _make(cells, stacks, players, "over", None, tiles, rules)


def _next_to_place(cells: frozenset[Hex], stacks: dict[Hex, Stack], players: int, first: int) -> int | None:
    """The first seat from `first` on that has no stack yet, as long as there is room for one."""
    placed = {stack.player for stack in stacks.values()}
    for seat in range(first, first + players):
        if seat % players not in placed and outer_pastures(cells).difference(stacks):
            return seat % players
    return None


def known_tiles(position: Position) -> tuple[Tile, ...]:
    """The tiles that the field was laid from. A field that was read from text has none."""
    return position._tiles
