"""Random inputs for each exercise. They stay within what a slow but right solution does in a fraction of a second."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from random import Random

from vollschaf import Hex, Position, hexes
from vollschaf._coursework.exercises import cases
from vollschaf._coursework.exercises.checking import WRITTEN
from vollschaf._coursework.exercises.game import goes_on
from vollschaf._coursework.exercises.parts import Case
from vollschaf._coursework.exercises.paths import PRICES
from vollschaf._engine.game_trees.minimax import count_positions

SHAPES = ("far", "large", "long", "crowded")
"""A crowded field has many groups and holes, and a crowded position three or four players."""
LARGEST = 10
_ORIGIN = Hex(0, 0)


@dataclass
class Dice:
    """Draws the parts of a case, in one of the `SHAPES` and at a `size` from 1 to `LARGEST`."""

    rng: Random
    shape: str
    size: int

    def cell(self, furthest: int = 120) -> Hex:
        return self._away(furthest * self.size // LARGEST if self.shape == "far" else self.rng.randint(0, self.size))

    def pair(self) -> tuple[Hex, Hex]:
        """The cells differ. Half of the pairs lie on one axis, or just beside it."""
        start, length = self.cell(), self.rng.randint(2 * self.size, 2 * self.size + 3)
        straight = self.rng.choice(hexes.DIRECTIONS) * length + self.rng.choice([_ORIGIN, self._away(1)])
        return start, start + self.rng.choice([straight, self._away(length)])

    def field(self, furthest: int = 60) -> frozenset[Hex]:
        """No cell is further than about `furthest` from the origin."""
        if self.shape == "far":
            cells, shift = self._sprinkled(2, 0.75), self.cell(furthest - 2)
            return frozenset(cell + shift for cell in cells)
        if self.shape == "long":
            return frozenset(self._winding(7 * self.size))
        return frozenset(self._sprinkled(1 + self.size * 6 // LARGEST, 0.8 if self.shape == "large" else 0.5))

    def among(self, cells: frozenset[Hex]) -> Hex:
        return self.rng.choice(sorted(cells))

    def position(self, *, most_players: int = 4, tallest: int = 16, share: float | None = None) -> Position:
        """Every player has a stack, and they stand on this `share` of the field."""
        players = self.rng.randint(min(3, most_players), most_players) if self.shape == "crowded" else 2
        field = cases.random_field(self.rng, 4 + (6 if self.shape == "large" else 3) * self.size)
        if self.shape == "long":
            step = self.rng.choice(hexes.DIRECTIONS)
            field = list(dict.fromkeys([*(step * n for n in range(3 + 2 * self.size)), *field[:5]]))
        count = max(players, round(len(field) * (share or self.rng.choice([0.05, 0.2, 0.5, 0.8]))))
        seats = [*range(players), *self.rng.choices(range(players), k=count - players)]
        places = [_ORIGIN, *self.rng.sample(field[1:], count - 1)]
        shift = self.cell(40) if self.shape == "far" else _ORIGIN
        stacks = {
            cell + shift: (seat, self.rng.choice([1, self.rng.randint(1, tallest), tallest]))
            for cell, seat in zip(places, self.rng.sample(seats, count), strict=True)
        }
        cells = [cell + shift for cell in field]
        return Position.from_stacks(cells, stacks, players=players, to_move=self.rng.randrange(players))

    def turn(self, wanted: Callable[[Position], bool] = lambda position: True, **options: int) -> Position:
        """Returns a position of at most a few hundred moves, in which somebody is to move."""
        while True:
            position = self.position(**options)
            if 0 < len(position.legal_moves()) < 250 and wanted(position):
                return position

    def endgame(self, most_players: int = 2) -> Position:
        """Returns a small field, or a larger one that is nearly full. The game is close, and its tree is small."""
        players = self.rng.randint(min(3, most_players), most_players) if self.shape == "crowded" else 2
        while self.shape == "long" and self.rng.random() < 0.8:
            if count_positions(position := self._corridor(), 400) < 400:
                return position
        while True:
            free = self.rng.randint(3, 5 + self.size // 3)
            each = self.rng.randint(1, 2 + self.size if self.shape == "large" else 3)
            shift = self.cell(40) if self.shape == "far" else _ORIGIN
            count = free + players * each
            cells = self._winding(count) if self.shape == "long" else cases.random_field(self.rng, count)
            field = [cell + shift for cell in cells]
            places = self.rng.sample(field, max(players, len(field) - free))
            sheep = [1, 2, 3, 4, 5] if each < 4 else [1, 1, 1, 1, 2, 3, 4]
            stacks = {cell: (number % players, self.rng.choice(sheep)) for number, cell in enumerate(places)}
            position = Position.from_stacks(field, stacks, players=players, to_move=self.rng.randrange(players))
            if 2 * self.size < count_positions(position, 40 * self.size) < 40 * self.size:
                return position

    def _corridor(self) -> Position:
        """A tall stack has a zigzag to itself, which makes a deep tree. It needs nearly all of it to win."""
        sheep, seat, turn = 4 + self.size // 2, self.rng.randrange(2), self.rng.randrange(6)
        steps = [hexes.DIRECTIONS[turn - number % 2] for number in range(sheep + self.rng.randint(-2, 0))]
        corridor = list(accumulate(steps, initial=_ORIGIN))
        aside = hexes.DIRECTIONS[turn - 3]
        others = [aside * number for number in range(1, len(corridor) + self.rng.randint(0, 1))]
        stacks = {_ORIGIN: (seat, sheep)} | dict.fromkeys(others, (1 - seat, 1))
        return Position.from_stacks(corridor + others, stacks, to_move=seat)

    def _away(self, distance: int) -> Hex:
        return self.rng.choice(hexes.ring(_ORIGIN, distance))

    def _sprinkled(self, radius: int, share: float) -> list[Hex]:
        return [cell for cell in hexes.within(_ORIGIN, radius) if self.rng.random() < share] or [_ORIGIN]

    def _winding(self, length: int) -> list[Hex]:
        """Returns a path that doesn't touch itself. It is shorter if each of several tries gets stuck."""
        paths = [[_ORIGIN] for _ in range(10)]
        for path in paths:
            blocked = {_ORIGIN}
            while len(path) < length:
                around = [cell for cell in hexes.neighbours(path[-1]) if hexes.distance(cell, _ORIGIN) <= 9]
                if not (free := [cell for cell in around if cell not in blocked]):
                    break
                blocked.update(around)
                path.append(self.rng.choice(free))
        return max(paths, key=len)


def _journey(dice: Dice) -> Case:
    field = dice.field()
    return dice.among(field), dice.among(field), field


def _over_terrain(dice: Dice) -> Case:
    start, goal, field = _journey(dice)
    prices = dice.rng.choice(PRICES)
    return start, goal, {cell: dice.rng.choice(prices) for cell in sorted(field)}


def _with_a_way(dice: Dice) -> Case:
    start, _, costs = _over_terrain(dice)
    return start, dice.among(hexes.flood_fill(start, costs)), costs


def _walk(dice: Dice) -> Case:
    """It may cross its own track."""
    start, goal, costs = _with_a_way(dice)
    way = hexes.breadth_first(start, goal, costs) or []
    return way + way[-2::-1][: dice.rng.randrange(3)], costs


def _with_a_hole(dice: Dice) -> Case:
    field = dice.field(13)
    hole = dice.among(field)
    return (field.union(hexes.neighbours(hole)) - {hole},)


def _stack(dice: Dice) -> Case:
    position = dice.position()
    return position, dice.among(frozenset(position.stacks))


def _slide(dice: Dice) -> Case:
    position, cell = _stack(dice)
    longest = max(hexes.DIRECTIONS, key=lambda step: len(position.sight_lines(cell)[hexes.DIRECTIONS.index(step)].path))
    return position, cell, dice.rng.choice([longest, dice.rng.choice(hexes.DIRECTIONS)])


def _seat(dice: Dice) -> Case:
    position = dice.position()
    return position, dice.rng.randrange(position.players)


def _finished(dice: Dice) -> Case:
    """In most of these games the pastures are equal, or nearly so."""
    while True:
        position = dice.position(most_players=2, tallest=1, share=0.8)
        red, blue = position.scores()
        if abs(red.pastures - blue.pastures) <= dice.rng.choice([0, 0, 1, 9]):
            return (position,)


def _choice(dice: Dice) -> Case:
    """Returns a position in which some move is worse than another."""
    value = WRITTEN["minimax"].solution
    while True:
        position = dice.endgame()
        if len({value(position.after(move)) for move in position.legal_moves()}) > 1:
            return (position,)


def _for_a_bot(dice: Dice) -> Case:
    """Three or four players meet only early in the game, where a bot for two has no endgame to solve."""
    if dice.shape == "crowded":
        return (dice.rng.choice(cases.game(dice.rng.randint(3, 4), dice.rng.randrange(1000))[:8]),)
    if dice.shape == "large":
        return (dice.rng.choice([Position.named("pond"), Position.random(seed=dice.rng.randrange(1000))]),)
    return (dice.turn(tallest=6),)


INPUTS: dict[str, Callable[[Dice], Case]] = {
    **dict.fromkeys(("to_cube", "neighbours", "diagonals", "to_offset", "rotate"), lambda dice: (dice.cell(),)),
    **dict.fromkeys(("distance", "in_line", "line"), Dice.pair),
    **dict.fromkeys(("within", "ring"), lambda dice: (dice.cell(60), dice.rng.randint(dice.size - 1, dice.size + 1))),
    "flood_fill": lambda dice: _journey(dice)[1:],
    "groups": lambda dice: (dice.field(),),
    # The lesson floods all the space between the origin and the field.
    "outer_edge": lambda dice: (dice.field(14),),
    "holes": _with_a_hole,
    "walking_distance": _journey,
    "path_cost": _walk,
    **dict.fromkeys(("cheapest_cost", "estimate"), _over_terrain),
    "cheapest_path": _with_a_way,
    "free_neighbours": _stack,
    "slide": _slide,
    "legal_moves": lambda dice: (dice.turn(),),
    **dict.fromkeys(("largest_herd", "room"), _seat),
    "count_games": lambda dice: (dice.endgame(most_players=4),),
    "result": _finished,
    "minimax": lambda dice: (dice.endgame(),),
    "best_move": _choice,
    "alpha_beta": lambda dice: (dice.endgame(), -1, 1),
    "greedy": lambda dice: (dice.turn(goes_on, most_players=2),),
    "bot": _for_a_bot,
}
