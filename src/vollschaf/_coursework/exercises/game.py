"""Exercises on positions of the game."""

from collections.abc import Callable, Container
from functools import lru_cache, partial
from typing import Any, TypeAlias

from vollschaf._base.text import Words, _
from vollschaf._coursework.exercises import cases
from vollschaf._coursework.exercises.answers import CELL, CELLS, MOVE, MOVES, NUMBER, draw_cells
from vollschaf._coursework.exercises.parts import AnyOf, Case, Exercise
from vollschaf._engine.game_trees.minimax import count_positions, result
from vollschaf._grid.scene import Scene
from vollschaf._rules import Move, Position, Split
from vollschaf.hexes import DIRECTIONS, Hex, neighbours

Choice: TypeAlias = Callable[..., Any]
"""This is `max` or `min`."""

# The ways to mix up the two sides: what red chooses, and what blue does.
_MIXED_UP: dict[tuple[Choice, Choice], Words] = {
    (max, max): _("Your search takes the largest value for both sides. The values are red's: blue wants the smallest."),
    (min, min): _("Your search takes the smallest value for both sides. The values are red's: red wants the largest."),
    (min, max): _("Your search lets each side choose its worst move. Red wants the largest value, blue the smallest."),
}


def _stacks() -> list[Case]:
    return [(position, cell) for position in cases.positions() for cell in sorted(position.stacks)[:2]]


def _slides() -> list[Case]:
    return [(position, cell, step) for position, cell in _stacks() for step in DIRECTIONS]


def _seats() -> list[Case]:
    return [(position, seat) for position in cases.positions() for seat in range(position.players)]


def _endgames() -> list[Case]:
    turned = cases.turned(cases.endgames()[-40:-20:2])
    return sorted(((position,) for position in cases.endgames() + turned), key=lambda case: _count_games(*case))


def _turns() -> list[Case]:
    return [(position,) for (position,) in _endgames() if position.to_move is not None]


def _free_neighbours(position: Position, cell: Hex) -> list[Hex]:
    return [beside for beside in neighbours(cell) if beside in position.cells and beside not in position.stacks]


def _run(cell: Hex, step: Hex, allowed: Container[Hex]) -> Hex:
    while cell + step in allowed:
        cell += step
    return cell


def _slide(position: Position, cell: Hex, direction: Hex) -> Hex:
    return position.sight_lines(cell)[DIRECTIONS.index(direction)].target or cell


def _with_none_left(position: Position) -> set[Split]:
    return {
        Split(cell, line.target, sheep)
        for cell, stack in position.stacks.items()
        for line in position.sight_lines(cell)
        for sheep in range(1, stack.sheep + 1)
        if line.target and stack.player == position.to_move
    }


def _with_standing_still(position: Position) -> list[Split]:
    return [
        Split(cell, _slide(position, cell, step), sheep)
        for cell, stack in position.stacks.items()
        for step in DIRECTIONS
        for sheep in range(1, stack.sheep)
        if stack.player == position.to_move
    ]


def _show_herd(scene: Scene, position: Position, player: int) -> None:
    draw_cells(scene, position.herds(player)[0])


@lru_cache(maxsize=8192)
def _children(position: Position) -> dict[Move, Position]:
    return {move: position.after(move) for move in position.legal_moves()}


def _count_games(position: Position) -> int:
    return sum(map(_count_games, _children(position).values())) or 1


def _by_pastures_alone(position: Position) -> int:
    red, blue = (score.pastures for score in position.scores())
    return (red > blue) - (red < blue)


@lru_cache(maxsize=8192)
def _value(position: Position, red: Choice = max, blue: Choice = min) -> int:
    values = [_value(child, red, blue) for child in _children(position).values()]
    return int((red if position.to_move == 0 else blue)(values)) if values else result(position)


def _minimax(position: Position, *window: int, red: Choice = max, blue: Choice = min) -> int:
    return _value(position, red, blue)


def _taking_turns(position: Position, red: bool | None = None) -> int:
    red = position.to_move == 0 if red is None else red
    values = [_taking_turns(position.after(move), not red) for move in position.legal_moves()]
    return (max if red else min)(values) if values else result(position)


def _best_moves(position: Position, now: tuple[Choice, Choice], later: tuple[Choice, Choice]) -> AnyOf:
    """`now` and `later` are what red and blue choose, for this move and in the search below it."""
    values = {move: _value(child, *later) for move, child in _children(position).items()}
    best = now[position.to_move or 0](values.values())
    return AnyOf(move for move, value in values.items() if value == best)


def _wrong_best_moves() -> dict[Callable[..., Any], Words]:
    right = max, min
    return {
        partial(_best_moves, now=now, later=later): hint
        for wrong, hint in _MIXED_UP.items()
        for now, later in ((wrong, right), (right, wrong), (wrong, wrong))
    }


def _is_legal(move: Move, position: Position) -> bool:
    return position.why_illegal(move) is None


def _is_best(move: Move, position: Position) -> bool:
    return _is_legal(move, position) and _minimax(position.after(move)) == _minimax(position)


@lru_cache(maxsize=8192)
def _most_searched(position: Position, alpha: int, beta: int) -> int:
    """Returns in how many positions alpha-beta tries a move, if the moves come in the worst order."""
    if position.to_move is None:
        return 0
    is_red, children = position.to_move == 0, _children(position).values()
    sign, (sure, limit) = (1, (alpha, beta)) if is_red else (-1, (-beta, -alpha))
    idle = [child for child in children if sign * _minimax(child) <= sure]
    better = [child for child in children if sure < sign * _minimax(child) < limit]
    cutting = [child for child in children if sign * _minimax(child) >= limit]

    def wide(child: Position) -> int:
        return _most_searched(child, alpha, beta)

    def narrow(child: Position) -> int:
        """There are only three values, so a better move that doesn't cut is a tie."""
        return _most_searched(child, 0, beta) if is_red else _most_searched(child, alpha, 0)

    endings = [0, *map(wide, cutting)]
    for first in better:
        others = sum(map(narrow, better)) - narrow(first)
        endings.append(wide(first) + others + max(map(narrow, cutting), default=0))
    return 1 + sum(map(wide, idle)) + max(endings)


def _room(position: Position, player: int) -> int:
    tall = [cell for cell, stack in position.stacks.items() if stack.player == player and stack.sheep > 1]
    return sum(len(line.path) for cell in tall for line in position.sight_lines(cell))


def _room_of_all_stacks(position: Position, player: int) -> int:
    own = [cell for cell, stack in position.stacks.items() if stack.player == player]
    return sum(len(line.path) for cell in own for line in position.sight_lines(cell))


def _show_room(scene: Scene, position: Position, player: int) -> None:
    for cell, stack in position.stacks.items():
        for line in position.sight_lines(cell):
            if line.target and stack.player == player and stack.sheep > 1:
                scene.arrow(cell, line.target, "green", label=str(len(line.path)), width=7)


def _even_splits(position: Position) -> list[Move]:
    moves = position.legal_moves()
    return [m for m in moves if not isinstance(m, Split) or m.sheep == position.stacks[m.origin].sheep // 2]


def _lead(before: Position, after: Position) -> int:
    me = before.to_move or 0
    return _room(after, me) - _room(after, 1 - me)


@lru_cache(maxsize=1024)
def _greedy_moves(position: Position, worth: Callable[[Position, Position], int] = _lead) -> AnyOf:
    """`worth` is given the positions before and after a move."""
    worths = {move: worth(position, position.after(move)) for move in _even_splits(position)}
    return AnyOf(move for move in worths if worths[move] == max(worths.values()))


def goes_on(position: Position) -> bool:
    """Tells whether the game goes on after every move."""
    return position.to_move is not None and all(
        position.after(move).to_move is not None for move in _even_splits(position)
    )


def _greedy_turns() -> list[Case]:
    met = [*cases.positions(), *cases.game(2, 5)[1:12:3]]
    return [(position,) for position in met if position.players == 2 and goes_on(position)]


def _all_a_bot_meets() -> list[Case]:
    met = [*cases.endgames()[::6], *cases.turned(cases.endgames()[::6]), *cases.game(2, 5)[::-3], *cases.game(2, 5)[:2]]
    return [(position,) for position in met if position.to_move is not None]


EXERCISES = [
    Exercise(
        "free_neighbours",
        ("position", "cell"),
        CELLS,
        _stacks,
        _free_neighbours,
        {
            lambda position, cell: position.cells.intersection(neighbours(cell)): _(
                "A pasture with sheep on it is not free: look in position.stacks."
            ),
            lambda position, cell: set(neighbours(cell)).difference(position.stacks): _(
                "Not every cell is a pasture: look in position.cells."
            ),
        },
    ),
    Exercise(
        "slide",
        ("position", "cell", "direction"),
        CELL,
        _slides,
        _slide,
        {
            lambda position, cell, step: _run(cell, step, position.cells): _(
                "A pasture with sheep on it is not free: look in position.stacks."
            ),
            lambda position, cell, step: _slide(position, cell, step) + step: _(
                "Your sheep go one step too far. Look at the next cell before you step on it."
            ),
            lambda position, cell, step: _run(cell, step, _free_neighbours(position, cell)): _(
                "Your sheep stop after one step. They should go on while the way is free."
            ),
            lambda position, cell, step: cell: _("Your function always returns the cell that the sheep start on."),
            lambda position, cell, step: cell - step: _("Your function always returns the cell behind the start."),
        },
    ),
    Exercise(
        "legal_moves",
        ("position",),
        MOVES,
        lambda: [(position,) for position in cases.positions() if position.to_move is not None],
        Position.legal_moves,
        {
            _with_none_left: _("One sheep always stays behind."),
            _with_standing_still: _("A slide that ends where it began is no move."),
        },
    ),
    Exercise(
        "largest_herd",
        ("position", "player"),
        NUMBER,
        _seats,
        lambda position, player: position.scores()[player].largest_herd,
        {
            lambda position, player: position.scores()[player].pastures: _(
                "You count all of the player's pastures. A herd's pastures are joined side to side."
            ),
            lambda position, player: len(position.herds(player)): _(
                "You count the herds, but the answer is the size of the largest one."
            ),
        },
        evidence=_show_herd,
    ),
    Exercise(
        "count_games",
        ("position",),
        NUMBER,
        _endgames,
        _count_games,
        {
            lambda position: 0: _("A finished game is one game, not none."),
            lambda position: count_positions(position, 400): _(
                "You count every position. Only the finished ones are games."
            ),
        },
    ),
    Exercise(
        "result",
        ("position",),
        NUMBER,
        lambda: [(position,) for position in cases.finished()],
        result,
        {_by_pastures_alone: _("With equal pastures, the largest herd decides.")},
    ),
    Exercise(
        "minimax",
        ("position",),
        NUMBER,
        _endgames,
        _minimax,
        {
            _taking_turns: _("A blocked player is skipped, so turns don't always alternate. Ask position.to_move."),
            **{partial(_minimax, red=red, blue=blue): hint for (red, blue), hint in _MIXED_UP.items()},
        },
    ),
    Exercise(
        "best_move",
        ("position",),
        MOVE,
        _turns,
        lambda position: _best_moves(position, (max, min), (max, min))[0],
        _wrong_best_moves(),
        also_right=_is_best,
    ),
    Exercise(
        "alpha_beta",
        ("position", "alpha", "beta"),
        NUMBER,
        lambda: [(position, -1, 1) for (position,) in _endgames()],
        _minimax,
        most_searched=_most_searched,
        tick=_("✓ {name}: all {cases} cases are right, and the search skips what alpha-beta skips."),
    ),
    Exercise(
        "room",
        ("position", "player"),
        NUMBER,
        _seats,
        _room,
        {_room_of_all_stacks: _("You count single sheep too. Leave them out, since they will never move again.")},
        evidence=_show_room,
    ),
    Exercise(
        "greedy",
        ("position",),
        MOVE,
        _greedy_turns,
        lambda position: _greedy_moves(position)[0],
        {
            partial(_greedy_moves, worth=lambda before, after: _lead(after, after)): _(
                "Your bot plays for whoever moves next. You are position.to_move before the move, not after it."
            ),
            partial(_greedy_moves, worth=lambda before, after: -_lead(before, after)): _(
                "Your bot picks the move that is best for its opponent."
            ),
            partial(_greedy_moves, worth=lambda before, after: _room(after, before.to_move or 0)): _(
                "Your bot looks only at its own room. Subtract the opponent's."
            ),
        },
        also_right=lambda move, position: move in _greedy_moves(position),
    ),
    Exercise(
        "bot",
        ("position",),
        MOVE,
        _all_a_bot_meets,
        lambda position: position.legal_moves()[0],
        also_right=_is_legal,
        tick=_("✓ {name}: all {cases} moves are legal. Whether they are good has not been checked."),
    ),
]
