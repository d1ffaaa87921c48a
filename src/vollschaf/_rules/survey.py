"""What can be seen in a position beyond its moves: lines of sight, and who is nearest to what."""

from dataclasses import dataclass
from typing import Literal

from vollschaf._rules.field import around
from vollschaf._rules.stacks import Stacks
from vollschaf.hexes import Hex


@dataclass(frozen=True, slots=True)
class SightLine:
    """The free pastures in one `direction`, nearest first, and what stands on the cell `stopped_at` after them."""

    direction: int
    path: tuple[Hex, ...]
    stopped_at: Hex
    stopped_by: Literal["stack", "edge"]

    @property
    def target(self) -> Hex | None:
        """Where sliding sheep would land; None if they can't start."""
        return self.path[-1] if self.path else None


def sight_line(field: frozenset[Hex], stacks: Stacks, cell: Hex, direction: int) -> SightLine:
    path = []
    while (cell := around(cell)[direction]) in field and cell not in stacks:
        path.append(cell)
    return SightLine(direction, tuple(path), cell, "stack" if cell in stacks else "edge")


def territory(field: frozenset[Hex], stacks: Stacks) -> dict[Hex, tuple[int, ...]]:
    """Spreads from all stacks that can split at once, a step at a time, over the free pastures."""
    claimed: dict[Hex, tuple[int, ...]] = {}
    wave = {cell: {stack.player} for cell, stack in stacks.items() if stack.sheep > 1}
    while wave:
        reached: dict[Hex, set[int]] = {}
        for cell, players in wave.items():
            for beside in around(cell):
                if beside in field and beside not in stacks and beside not in claimed:
                    reached.setdefault(beside, set()).update(players)
        claimed |= {cell: tuple(sorted(players)) for cell, players in reached.items()}
        wave = reached
    return claimed
