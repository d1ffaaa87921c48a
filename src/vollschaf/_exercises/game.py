"""Exercises on positions of the game."""

from collections.abc import Container
from typing import Any

from vollschaf._drawing import Scene
from vollschaf._exercises import cases
from vollschaf._exercises import words as hints
from vollschaf._exercises.answers import CELL, CELLS, MOVE, MOVES, NUMBER, draw_cells
from vollschaf._exercises.parts import Case, Exercise
from vollschaf._game_trees.minimax import count_positions, grow, result, search
from vollschaf._rules import Move, Position, Split
from vollschaf.hexes import DIRECTIONS, Hex, neighbours


def _stacks() -> list[Case]:
    return [(position, cell) for position in cases.positions() for cell in sorted(position.stacks)[:2]]


def _slides() -> list[Case]:
    return [(position, cell, step) for position, cell in _stacks() for step in DIRECTIONS]


def _seats() -> list[Case]:
    return [(position, seat) for position in cases.positions() for seat in range(position.players)]


def _endgames() -> list[Case]:
    return [(position,) for position in cases.endgames()]


def _turns() -> list[Case]:
    return [(position,) for position in cases.endgames() if position.to_move is not None]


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


def _count_games(position: Position) -> int:
    return sum(_count_games(position.after(move)) for move in position.legal_moves()) or 1


def _by_pastures_alone(position: Position) -> int:
    red, blue = (score.pastures for score in position.scores())
    return (red > blue) - (red < blue)


def _minimax(position: Position, *window: int) -> float:
    return search(grow(position), result, prune=True)


def _taking_turns(position: Position, red: bool | None = None) -> int:
    red = position.to_move == 0 if red is None else red
    values = [_taking_turns(position.after(move), not red) for move in position.legal_moves()]
    return (max if red else min)(values) if values else result(position)


def _best_move(position: Position, choose: Any = None) -> Move:
    choose = choose or (max if position.to_move == 0 else min)
    move: Move = choose(position.legal_moves(), key=lambda move: _minimax(position.after(move)))
    return move


def _is_legal(move: Move, position: Position) -> bool:
    return position.why_illegal(move) is None


def _is_best(move: Move, position: Position) -> bool:
    return _is_legal(move, position) and _minimax(position.after(move)) == _minimax(position)


def _whole_tree(position: Position, alpha: int, beta: int) -> int | None:
    """Returns the number of moves in the tree, but only if pruning would skip some in any order of moves."""
    root = grow(position)
    search(root, result, prune=True, window=(alpha, beta))
    size = count_positions(position, 400)
    return size - 1 if size > 30 and 3 * sum(not node.skipped for node in root.walk()) < size else None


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


def _all_a_bot_meets() -> list[Case]:
    met = [*cases.endgames()[::6], *cases.game(2, 5)[::-3], *cases.game(2, 5)[:2]]
    return [(position,) for position in met if position.to_move is not None]


EXERCISES = [
    Exercise(
        "free_neighbours",
        ("position", "cell"),
        CELLS,
        _stacks,
        _free_neighbours,
        {
            lambda position, cell: position.cells.intersection(neighbours(cell)): hints.STACKS_BLOCK,
            lambda position, cell: set(neighbours(cell)).difference(position.stacks): hints.EDGE_BLOCKS,
        },
    ),
    Exercise(
        "slide",
        ("position", "cell", "direction"),
        CELL,
        _slides,
        _slide,
        {
            lambda position, cell, step: _run(cell, step, position.cells): hints.STACKS_BLOCK,
            lambda position, cell, step: _slide(position, cell, step) + step: hints.ONE_TOO_FAR,
            lambda position, cell, step: _run(cell, step, _free_neighbours(position, cell)): hints.KEEP_SLIDING,
            lambda position, cell, step: cell: hints.OWN_CELL_IS_TAKEN,
            lambda position, cell, step: cell - step: hints.OWN_CELL_IS_TAKEN,
        },
    ),
    Exercise(
        "legal_moves",
        ("position",),
        MOVES,
        lambda: [(position,) for position in cases.positions() if position.to_move is not None],
        Position.legal_moves,
        {_with_none_left: hints.ONE_STAYS, _with_standing_still: hints.MUST_MOVE},
    ),
    Exercise(
        "largest_herd",
        ("position", "player"),
        NUMBER,
        _seats,
        lambda position, player: position.scores()[player].largest_herd,
        {
            lambda position, player: position.scores()[player].pastures: hints.HERD_IS_JOINED,
            lambda position, player: len(position.herds(player)): hints.SIZE_NOT_COUNT,
        },
        evidence=_show_herd,
    ),
    Exercise(
        "count_games",
        ("position",),
        NUMBER,
        _endgames,
        _count_games,
        {lambda position: 0: hints.A_LEAF_COUNTS, lambda position: count_positions(position, 400): hints.ONLY_LEAVES},
    ),
    Exercise(
        "result",
        ("position",),
        NUMBER,
        lambda: [(position,) for position in cases.finished()],
        result,
        {_by_pastures_alone: hints.HERD_BREAKS_TIES},
    ),
    Exercise("minimax", ("position",), NUMBER, _endgames, _minimax, {_taking_turns: hints.TURNS_ARE_SKIPPED}),
    Exercise(
        "best_move",
        ("position",),
        MOVE,
        _turns,
        _best_move,
        {lambda position: _best_move(position, max): hints.BLUE_WANTS_LESS},
        also_right=_is_best,
    ),
    Exercise(
        "alpha_beta",
        ("position", "alpha", "beta"),
        NUMBER,
        lambda: [(position, -1, 1) for position in cases.endgames()],
        _minimax,
        too_many_moves=_whole_tree,
    ),
    Exercise(
        "room",
        ("position", "player"),
        NUMBER,
        _seats,
        _room,
        {_room_of_all_stacks: hints.ONE_STAYS},
        evidence=_show_room,
    ),
    Exercise(
        "bot", ("position",), MOVE, _all_a_bot_meets, lambda position: position.legal_moves()[0], also_right=_is_legal
    ),
]
