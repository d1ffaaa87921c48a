"""Runs the kernel on one position, in slices of a few milliseconds."""

from collections.abc import Iterator, Mapping
from functools import partial
from time import perf_counter
from typing import Any

from vollschaf._engine.search.backends import can_compile
from vollschaf._engine.search.budget import ENDLESS, STEP_SECONDS, Budget, Steps
from vollschaf._engine.search.compiler import compile_in_background
from vollschaf._engine.search.encoding import layout_of
from vollschaf._engine.search.kernel.lookahead import DEEPEST, look_ahead
from vollschaf._engine.search.kernel.proof import prove
from vollschaf._engine.search.kernel.tree import CRAMPED, FINISHED, INFINITY, NEW
from vollschaf._engine.search.memory import Tables
from vollschaf._engine.search.states import Kernel
from vollschaf._engine.search.threads import HelperThreads
from vollschaf._rules import Move, Position
from vollschaf._rules.position import free_pastures

WORTH_NUMBA = 400_000
"""A search of this many nodes sets numba's compiler going. Shorter ones, such as the coach's, would gain nothing."""


def moves_left(position: Position) -> int:
    """The most moves that the game can still last, once the tiles are laid."""
    moves = sum(stack.sheep - 1 for stack in position.stacks.values())
    if position.phase == "placing":
        placed = {stack.player for stack in position.stacks.values()}
        moves += sum(position.rules.sheep_for(seat) for seat in range(position.players) if seat not in placed)
    return min(free_pastures(position), moves)


def full_depth(position: Position) -> int:
    """A lookahead this deep sees the end of the game, with something to spare for the moves that it cuts short."""
    return min(moves_left(position) + 4, DEEPEST)


class Searcher:
    """Runs lookaheads and proofs. After one has run out of budget, only `best_move` may be used."""

    def __init__(
        self, position: Position, tables: Tables, budget: Budget, seats: Mapping[int, int] | None = None
    ) -> None:
        assert position.to_move is not None
        seats = seats or {seat: seat for seat in range(position.players)}
        self._layout = layout_of(position.cells)
        self._state = tables.backend.new_state(self._layout.board(position, seats))
        self._mover = seats[position.to_move]
        self._position, self._seats, self._tables, self._budget = position, seats, tables, budget
        self._slice = 8

    @property
    def _board(self) -> Any:
        return self._state.board

    @property
    def _root(self) -> Any:
        return self._state.nodes[0]

    @property
    def best_move(self) -> Move | None:
        """The best move so far of the latest search."""
        move = int(self._root.best_move)
        return self._layout.decode(move) if move else None

    @property
    def improvement(self) -> Move | None:
        """The best move so far of the latest lookahead, unless its value fell below the window."""
        return self.best_move if self._root.best > self._root.first_alpha else None

    @property
    def progress(self) -> tuple[int, int, float]:
        """How many moves the latest proof has tried, how many it has, and a rough share of its work that is done."""
        done, share = 0.0, 1.0
        for node in self._state.nodes[: self._board.root or self._board.ply]:
            if node.surplus < 0 or node.tried - node.first > 2:  # Likely, all of its moves have to be tried.
                share /= node.choices
                done += share * (node.tried - node.first)
        return int(self._root.tried), int(self._root.choices), float(done)

    def look_ahead(
        self,
        depth: int,
        *,
        hero: int | None = None,
        only: Move | None = None,
        window: tuple[int, int] = (-INFINITY, INFINITY),
    ) -> Steps[int]:
        """The value for the mover's side, as far as it lies inside `window`. The `hero` is the mover unless told."""
        self._board.hero = self._mover if hero is None else hero
        self._root.depth, (self._root.alpha, self._root.beta) = depth, window
        return self._run(look_ahead, only)

    def prove(self, goal: int, *, only: Move | None = None) -> Steps[int]:
        """A grade of at least `goal` that the mover is sure to reach, or a lower one that the mover can't exceed."""
        self._root.beta = goal
        return self._run(prove, only)

    def _run(self, kernel: Kernel, only: Move | None) -> Steps[int]:
        root, budget, tables = self._root, self._budget, self._tables
        root.stage, root.mover, root.best_move, root.scouting = NEW, self._mover, 0, 0
        root.only_move = 0 if only is None else self._layout.encode(only, int(self._board.flocks[self._mover]))
        helpers = HelperThreads(budget.workers, partial(self._help, kernel, root.depth, root.alpha, root.beta))
        try:
            while True:
                room = (yield from tables.grow(budget)) if kernel is prove else ENDLESS
                budget.check()
                self._board.shared = tables.backend.has_threads and helpers.keep_running()
                status = self._run_slice(kernel, min(room, budget.nodes - budget.visited))
                visited = int(self._board.visited) + helpers.collect()
                budget.visited += visited
                tables.proof_nodes += visited if kernel is prove else 0
                if budget.visited > WORTH_NUMBA and can_compile(len(self._layout.cells)):
                    compile_in_background()
                yield from budget.pause()
                if status == FINISHED:
                    return int(self._root.best)
        finally:
            helpers.stop()

    def _help(self, kernel: Kernel, depth: int, alpha: int, beta: int, number: int) -> Iterator[int]:
        """The same search for another thread, which helps by what it leaves in the tables. Yields each slice's nodes.

        In a proof, threads take different moves wherever all must be tried. In a lookahead, helpers go on ahead.
        """
        copy = Searcher(self._position, self._tables, Budget(), self._seats)
        copy._board.hero, copy._board.shared = int(self._board.hero), True
        for ahead in range(1 if kernel is prove else max(0, full_depth(self._position) - depth)):
            root = copy._root
            root.stage, root.mover, root.only_move = NEW, self._mover, int(self._root.only_move)
            root.depth, root.alpha, root.beta = int(depth) + ahead + number % 2, int(alpha), int(beta)
            while copy._run_slice(kernel, ENDLESS) != FINISHED:
                yield int(copy._board.visited)

    def _run_slice(self, kernel: Kernel, most: int) -> int:
        board, tables = self._board, self._tables
        # The tables are lent for the slice alone, so that a searcher that lingers in a traceback holds none.
        lent = [tables.table, tables.facts, tables.guesses]
        if tables.is_closed:
            return FINISHED  # A helper has outlived its search.
        board.visited, started = 0, perf_counter()
        status = self._state.run(kernel, lent, min(self._slice, most))
        visited, seconds = int(board.visited), perf_counter() - started
        if visited >= self._slice:
            aim = min(STEP_SECONDS, max(self._budget.deadline - started, 0) / 4 + 1e-4)
            self._slice = max(1, int(visited * aim / max(seconds, aim / 8)))
        if status == CRAMPED:
            self._state.double_lists()
        return status
