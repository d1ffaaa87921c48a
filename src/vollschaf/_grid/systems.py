"""The systems in which cells can be numbered."""

from vollschaf import hexes
from vollschaf._base.checks import one_of
from vollschaf.hexes import Hex

AXIS_COLOURS = ("#0b6b3a", "#1558c0", "#a1259b")
POINTY_SYSTEMS = ("odd-r", "even-r", "doubled-width")
FLAT_SYSTEMS = ("odd-q", "even-q", "doubled-height")
SYSTEMS = ("axial", "cube", *POINTY_SYSTEMS, *FLAT_SYSTEMS, "none")
ORIENTATIONS = ("pointy", "flat")


def valid_system(system: object) -> str:
    """Anything that is no text counts as on or off, and on means axial."""
    if isinstance(system, str):
        return one_of("system", system, SYSTEMS)
    return "axial" if system else "none"


def conversion(system: str) -> tuple[str, list[str]] | None:
    """How the names of the `to_` and `from_` functions for `system` end, and the layout that they take."""
    if system in ("axial", "none"):
        return None
    if system == "cube":
        return "cube", []
    return ("doubled", [system.removeprefix("doubled-")]) if system.startswith("doubled") else ("offset", [system])


def numbers(cell: Hex, system: str) -> tuple[int, ...]:
    kind, layout = conversion(system) or ("", [])
    return tuple(getattr(hexes, f"to_{kind}")(cell, *layout) if kind else cell)
