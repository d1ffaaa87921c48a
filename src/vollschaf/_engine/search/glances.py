"""`evaluate` and `playouts`: answers with no search, quick enough to build one's own search on."""

from collections.abc import Sequence
from random import Random, getrandbits

from vollschaf._base.checks import excerpt, valid_seed, whole_number
from vollschaf._engine.search.analysis import lead
from vollschaf._engine.search.backends import can_compile, new_standing_board
from vollschaf._engine.search.encoding import Stacks, layout_of
from vollschaf._engine.search.kernel.board import SearchBoard
from vollschaf._engine.search.kernel.glance import WIN, estimate, play_at_random
from vollschaf._engine.search.kernel.primitives import KEY_MASK, mix
from vollschaf._engine.search.kernel.tree import SearchTree
from vollschaf._engine.search.states import Kernel
from vollschaf._engine.search.wasm import StandingBoard
from vollschaf._rules import Position
from vollschaf._rules.position import lead_for
from vollschaf._rules.validation import valid_seat

_GAMES_AT_A_TIME = 4096
"""Compiled code can't be interrupted, so it returns every few milliseconds."""

_SEATS = {players: {seat: seat for seat in range(players)} for players in (2, 3, 4)}


def evaluate(position: Position, *, player: int | None = None) -> float:
    """The engine's estimate of the final lead in pastures, with no search. It is for the mover, or else for `player`.

    A finished game has no mover, so it needs `player`, and gets the exact lead. Where the last move wins, it is a lead
    in moves, as in `analyse`. A position whose tiles are not all laid raises `ValueError`.
    """
    _check(position)
    if position.phase == "laying":
        raise ValueError("A position can be evaluated once all its tiles are laid. Until then, use analyse.")
    hero = position.to_move if player is None else valid_seat(player, position.players)
    if hero is None:
        raise ValueError("The game is over, so nobody is to move. Say whose lead you want, as in player=0.")
    if position.to_move is not None:
        return lead(_run(estimate, position, hero)[0])
    if position.rules.victory == "pastures":
        return float(lead_for(position, hero))
    outcome = position.outcome()
    return 0.5 if outcome and hero in outcome.winners else -0.5


def playouts(position: Position, count: int, *, seed: int | None = None) -> tuple[float, ...]:
    """By seat, the share of `count` random games from `position` that it wins. A tie is shared.

    At each turn, every legal move is equally likely. One `seed` gives the same shares everywhere. Tiles that are still
    to be laid make it far slower.
    """
    _check(position)
    count, seed = whole_number("count", count, least=1), valid_seed(seed)
    if outcome := position.outcome():
        return tuple((seat in outcome.winners) / len(outcome.winners) for seat in range(position.players))
    dice = getrandbits(63) if seed is None else mix(mix(seed & KEY_MASK, 1), 2)
    if position.phase == "laying":
        rng = Random(dice)
        games = [playouts(_with_all_tiles(position, rng), 1, seed=rng.getrandbits(63)) for _ in range(count)]
        return tuple(sum(shares) / count for shares in zip(*games, strict=True))
    totals = [0] * position.players
    for played in range(0, count, _GAMES_AT_A_TIME):
        dice, *wins = _run(play_at_random, position, 0, dice, min(_GAMES_AT_A_TIME, count - played))
        totals = [total + won for total, won in zip(totals, wins, strict=False)]
    return tuple(total / (WIN * count) for total in totals)


def _check(position: object) -> None:
    if not isinstance(position, Position):
        raise TypeError(f"Expected a Position, such as game.position, not {excerpt(position)}.")


def _with_all_tiles(position: Position, rng: Random) -> Position:
    while position.phase == "laying":
        position = position.after(rng.choice(position.legal_moves()))
    return position


class _PlainBoard:
    """What a `StandingBoard` does, in plain Python."""

    def set_field(self, board: SearchBoard) -> None:
        self._board = board

    def run(self, kernel: Kernel, stacks: Stacks, hero: int, mover: int, dice: int, limit: int) -> int:
        board = self._board
        board.bias, board.free, board.tall, board.own, board.sheep, board.unplaced = stacks
        board.hero, board.mover, board.dice, board.wins = hero, mover, dice, [0] * 4
        return kernel(board, SearchTree([], [0] * 4, [], [], [], []), limit)

    def dice_and_wins(self) -> Sequence[int]:
        return self._board.dice, *self._board.wins


# The boards that no thread is using, each with the field that it was last set to. The compiled ones are under True.
_IDLE: dict[bool, list[tuple[StandingBoard | _PlainBoard, object]]] = {True: [], False: []}


def _run(kernel: Kernel, position: Position, hero: int, dice: int = 0, games: int = 0) -> Sequence[int]:
    """Returns the kernel's answer; or, after any `games`, the new dice and each seat's wins."""
    is_compiled, seats = can_compile(len(position.cells)), _SEATS[position.players]
    try:
        board, last_field = _IDLE[is_compiled].pop()
    except IndexError:
        board, last_field = (is_compiled and new_standing_board()) or _PlainBoard(), None
    layout = layout_of(position.cells)
    field = layout, position.players, position.rules
    if field != last_field:
        board.set_field(layout.board(position, seats))
    answer = board.run(kernel, layout.stacks(position, seats), hero, position.to_move or 0, dice, games)
    results = board.dice_and_wins() if games else [answer]
    _IDLE[is_compiled].append((board, field))
    return results
