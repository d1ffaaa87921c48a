"""The explorer's grid: what is on it, and how its cells are named, in the picture and in Python."""

from dataclasses import dataclass

from vollschaf import hexes
from vollschaf._drawing.position_scene import field_scene
from vollschaf._drawing.scene import Scene, text
from vollschaf._rules import Position
from vollschaf.hexes import Hex

AXIS_COLOURS = ("#0b6b3a", "#1558c0", "#a1259b")
_CUBE_PLACES = ((0, -21), (-19, 12), (19, 12))
POINTY_SYSTEMS = ("odd-r", "even-r", "doubled-width")
FLAT_SYSTEMS = ("odd-q", "even-q", "doubled-height")
SYSTEMS = ("axial", "cube", *POINTY_SYSTEMS, *FLAT_SYSTEMS, "none")


@dataclass(frozen=True)
class Grid:
    cells: frozenset[Hex]
    position: Position | None = None
    walls: frozenset[Hex] = frozenset()
    system: str = "axial"
    flat: bool = False

    @property
    def field(self) -> frozenset[Hex]:
        return self.cells - self.walls

    @property
    def free(self) -> frozenset[Hex]:
        return self.field.difference(self.position.stacks if self.position else ())

    def as_position(self) -> Position:
        """With the walls as holes."""
        if self.position is None:
            return Position.from_stacks(self.field, {})
        if not self.walls:
            return self.position
        players, seat = self.position.players, self.position.to_move or 0
        return Position.from_stacks(
            self.field, self.position.stacks, players=players, to_move=seat, rules=self.position.rules
        )

    def numbers(self, cell: Hex, system: str | None = None) -> tuple[int, ...]:
        conversion = _conversion(system or self.system)
        if conversion is None:
            return tuple(cell)
        kind, layout = conversion
        return tuple(getattr(hexes, f"to_{kind}")(cell, *layout))

    def name(self, cell: Hex) -> str:
        return f"({', '.join(map(str, self.numbers(cell)))})"

    def cell_code(self, cell: Hex) -> str:
        """Python for `cell`, in the numbers that the picture shows."""
        conversion = _conversion(self.system)
        if conversion is None:
            return self.name(cell)
        kind, layout = conversion
        return f"hexes.from_{kind}({', '.join([self.name(cell), *map(repr, layout)])})"

    def cells_code(self, cells: frozenset[Hex]) -> str:
        """Python for the set `cells`."""
        radius = max(hexes.distance((0, 0), cell) for cell in self.cells)
        if len(self.cells) != 3 * radius * (radius + 1) + 1:
            return _set_code(cells)
        whole, missing = f"set(hexes.within((0, 0), {radius}))", self.cells - cells
        return f"{whole} - {_set_code(missing)}" if missing else whole

    def scene(self) -> Scene:
        if self.position:
            scene = field_scene(self.cells, self.position.stacks, flat=self.flat)
        else:
            scene = Scene(self.flat)
            scene.add_cells(self.cells)
        scene.add_cells(self.walls, "wall")
        return scene

    def show_numbers(self, scene: Scene, *, low: bool) -> None:
        """In the middle of an empty cell; at the foot of any other, or where `low` asks."""
        size = min(max(23, scene.data()["view"][3] / 24), 34)  # 20 px or more on a projector, up to a radius of 4.
        for cell, data in scene.cells.items() if self.system != "none" else ():
            numbers, crowded = self.numbers(cell), low or "stack" in data or "label" in data
            x, y = data["x"], data["y"] + 25 * crowded
            written = ",".join(map(str, numbers))
            if self.system == "cube" and not crowded and len(written) <= 8:
                for number, colour, (right, down) in zip(numbers, AXIS_COLOURS, _CUBE_PLACES, strict=True):
                    scene.over.append(text(str(number), x + right, y + down, min(size, 28), fill=colour))
            elif crowded:
                grows_on_a_projector = {"class": "vs-coordinate"} if len(written) <= 8 else {}
                scene.over.append(text(written, x, y, min(18, 115 / len(written))) | grows_on_a_projector)
            else:
                scene.over.append(text(written, x, y, min(size, 170 / len(written))) | {"letter-spacing": -2})


def _conversion(system: str) -> tuple[str, list[str]] | None:
    """How the `to_` and `from_` functions of `system` end, and the layout that they take."""
    if system in ("axial", "none"):
        return None
    if system == "cube":
        return "cube", []
    return ("doubled", [system.removeprefix("doubled-")]) if system.startswith("doubled") else ("offset", [system])


def _set_code(cells: frozenset[Hex]) -> str:
    return f"{{{', '.join(str(tuple(cell)) for cell in sorted(cells))}}}" if cells else "set()"
