"""Which pastures one player's sheep can still reach, judged by the shape of the free pastures without a search."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from vollschaf._rules import Move, Position, Split
from vollschaf._rules.field import around
from vollschaf._rules.stacks import slide
from vollschaf.hexes import Hex

_REPLY_EFFORT = 20_000
"""Replies times pastures that are looked at: all replies on any field from the box."""


class Outlook:
    """For `seat` in `position`. Sheep never cross a stack, so what lies outside their regions is lost to them."""

    def __init__(self, position: Position, seat: int) -> None:
        self.position, self.seat = position, seat
        self.free = position.cells.difference(position.stacks)
        self.tall = {cell: stack for cell, stack in sorted(position.stacks.items()) if stack.sheep > 1}
        self.own = [cell for cell, stack in self.tall.items() if stack.player == seat]
        self.rivals = [cell for cell, stack in self.tall.items() if stack.player != seat]

    @cached_property
    def _regions(self) -> dict[Hex, frozenset[Hex]]:
        regions: dict[Hex, frozenset[Hex]] = {}
        unseen = set(self.free)
        while unseen:
            region = [unseen.pop()]
            for cell in region:
                region += unseen.intersection(around(cell))
                unseen.difference_update(around(cell))
            regions |= dict.fromkeys(region, frozenset(region))
        return regions

    def exits(self, cell: Hex) -> frozenset[Hex]:
        return self.free.intersection(around(cell))

    def room(self, *stacks: Hex) -> frozenset[Hex]:
        """The free pastures that are joined to any of `stacks`."""
        regions = {self._regions[beside] for cell in stacks for beside in self.exits(cell)}
        return regions.pop() if len(regions) == 1 else frozenset[Hex]().union(*regions)

    def stranded(self, cell: Hex) -> int:
        """How many sheep of this stack are sure to get no pasture."""
        return max(0, self.tall[cell].sheep - 1 - len(self.room(cell))) if cell in self.tall else 0

    @cached_property
    def own_stranded(self) -> int:
        return sum(map(self.stranded, self.own))

    @cached_property
    def reach(self) -> frozenset[Hex]:
        return self.room(*self.own)

    @cached_property
    def rival_reach(self) -> frozenset[Hex]:
        """A seat that has yet to place may turn up anywhere."""
        return self.free if self.position.phase == "placing" else self.room(*self.rivals)

    @cached_property
    def nearest(self) -> frozenset[Hex]:
        """The free pastures that this seat's spare sheep are fewer steps from than any others."""
        return frozenset(cell for cell, seats in self.position.territory().items() if seats == (self.seat,))

    @cached_property
    def after_replies(self) -> list["Outlook"]:
        """After each placing that a rival can make next, or each slide with half of the stack."""
        replies = islice(self._replies(), _REPLY_EFFORT // len(self.position.cells))
        return [Outlook(self.position.after(reply), self.seat) for reply in replies]

    def _replies(self) -> Iterator[Move]:
        if self.position.phase == "placing":
            yield from self.position.legal_moves()
        for cell in self.rivals if self.position.phase == "splitting" else ():
            if self.tall[cell].player == self.position.to_move:
                targets = (slide(self.free, cell, direction) for direction in range(6))
                yield from (Split(cell, target, self.tall[cell].sheep // 2) for target in targets if target != cell)
