"""All that the explorer shows for one query. Nothing here changes, so it can be drawn outside the lock."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

from vollschaf._base.text import Words, _, joined
from vollschaf._boards import controls
from vollschaf._boards.views import Block
from vollschaf._grid.marks import Marks
from vollschaf._grid.scene import Data, Scene
from vollschaf._practice.explorer import searches
from vollschaf._practice.explorer.paper import blank, call_out, hush
from vollschaf._practice.explorer.query import Query
from vollschaf._practice.explorer.show import Shown
from vollschaf._practice.explorer.tools import TOOLS, Tool, abridged
from vollschaf.hexes import Hex

SYSTEM_TEXTS = {
    "axial": _("axial"),
    "cube": _("cube"),
    "odd-r": _("offset odd-r"),
    "even-r": _("offset even-r"),
    "doubled-width": _("doubled width"),
    "odd-q": _("offset odd-q"),
    "even-q": _("offset even-q"),
    "doubled-height": _("doubled height"),
    "none": _("none"),
}
ORIENTATION_TEXTS = {"pointy": _("pointy"), "flat": _("flat")}
_SLIDERS = {"radius": _("Radius"), "limit": _("Limit"), "turns": _("Turns"), "x": _("x"), "y": _("y")}
_SLIDER_SPANS = {"radius": (0, 8), "limit": (0, 16), "turns": (-6, 6)}
_BRUSHES = {
    "cell": _("Cell"),
    "start": _("Start"),
    "walls": _("Walls"),
    "forest": _("Forest"),
    "water": _("Water"),
    "fences": _("Fences"),
}
_LONGEST_RESULT = 28


def brushes_of(tool: Tool | None) -> list[str]:
    """What a click or a drag can do with this tool. The usual thing comes first."""
    if tool is None:
        return ["cell"]
    offered = {
        "cell": tool.uses("cell") or tool.uses("point"),
        "start": tool.uses("start"),
        "walls": any(map(tool.uses, ("cells", "field", "costs"))) or tool is TOOLS["sight_lines"],
        "forest": tool.uses("costs"),
        "water": tool.uses("costs"),
        "fences": tool.uses("fences"),
    }
    return [what for what, on in offered.items() if on]


@dataclass(frozen=True)
class Diagram:
    """A `small` one has only its tool's own settings and formula."""

    tool_name: str
    query: Query
    is_chosen: bool  # Until a cell is chosen, the query has one that makes an interesting picture.
    brush: str
    marks: Marks
    shown: Shown | None
    has_show: bool
    small: bool

    @cached_property
    def tool(self) -> Tool | None:
        """Lines of sight would give a question's answer away, so they wait until a cell is chosen."""
        waits = self.tool_name == "sight_lines" and not self.is_chosen
        return None if waits or self._floods_from_a_wall else TOOLS.get(self.tool_name)

    @property
    def _floods_from_a_wall(self) -> bool:
        """`flood_fill` always includes its start, so from a wall it would spread to both sides."""
        return self.tool_name == "flood_fill" and self.query.cell in self.query.land.walls

    @property
    def follows_pointer(self) -> bool:
        return self.tool_name in TOOLS and TOOLS[self.tool_name].follows_pointer

    @property
    def waits_for_brush(self) -> bool:
        """Whether it would follow the pointer, if that were not in use for painting."""
        return self.follows_pointer and self.brush != "cell"

    @property
    def frame_count(self) -> int:
        return self.tool.frame_count(self.query) if self.tool else 1

    @property
    def followed_cells(self) -> list[Hex]:
        return sorted(self.query.grid.cells, key=lambda cell: (cell.r, cell.q)) if self.follows_pointer else []

    def pointing_at(self, cell: Hex) -> "Diagram":
        return replace(self, query=replace(self.query, cell=cell), is_chosen=True)

    def looks(self) -> Iterator[Data]:
        """What the page shows by itself: a frame for each cell that can be pointed at, or for each step of a search."""
        for diagram in map(self.pointing_at, self.followed_cells):
            yield _look(*next(diagram.pictures())) | {"panel": diagram.panel()}
        if self.frame_count > 1:
            yield from (_look(*picture) for picture in islice(self.pictures(), self.frame_count))

    def pictures(self, first: int = 0) -> Iterator[tuple[Scene, Words]]:
        """The scene and the heading of each frame from `first` on. The last one repeats for ever."""
        runs = [searches.moments(name, self.query, first) for name in (self.tool.searches if self.tool else ())]
        while True:
            scene = self._paper()
            status = self._draw(scene, [next(run) for run in runs])
            self.marks.draw(scene)
            name = TOOLS[self.tool_name].name if self.tool_name in TOOLS else _("Your function")
            yield scene, joined([name, status], ": ")

    def _paper(self) -> Scene:
        grid, walls = self.query.grid, self.query.land.walls
        if self.tool and "walls" not in brushes_of(self.tool):
            walls = frozenset()  # They mean nothing to this tool.
        if self.tool_name == "compare":
            return searches.side_by_side(grid, walls).copy(deep=False)
        is_numbered = self.tool_name != "array" and not (self.tool and self.tool.uses("fences"))
        return blank(grid, walls, numbered=is_numbered).copy(deep=False)

    def _draw(self, scene: Scene, moments: list[searches.Moment]) -> Words:
        query, tool = self.query, self.tool
        if len(moments) > 1:
            return searches.draw_side_by_side(scene, query, moments)
        if tool and not tool.draw:
            return searches.draw_search(scene, self.tool_name, query, moments[0])
        if tool and tool.draw:
            status = tool.draw(scene, query, tool.result(query))
        elif self.shown:
            self.shown.draw(scene)
            status = self.shown.status
        elif self._floods_from_a_wall:
            return _("a flood can't start on a wall")
        else:
            return _("point at a cell") if self.follows_pointer and not self.waits_for_brush else _("click a cell")
        if tool is None or tool.uses("cell"):
            Marks(areas={"": frozenset([query.cell])}).draw(scene)
            call_out(scene, query.grid, query.cell)
            scene.add_note(query.cell, _("selected"))
        if tool and tool.uses("start"):
            hush(scene, [query.start])
            Marks(markers={_("start"): query.start}).draw(scene)
        return status

    def sliders(self) -> dict[str, tuple[int, int]]:
        if self.tool and self.tool.uses("point"):
            left, top, width, height = map(round, self.query.grid.scene().view_box())
            return {"x": (left, left + width), "y": (top, top + height)}
        return {name: span for name, span in _SLIDER_SPANS.items() if self.tool and self.tool.uses(name)}

    def panel(self) -> list[Block]:
        if self.small:
            return [*self._settings(), *self._explanation()]
        return [*self._choosers(), *self._settings(), *self._explanation(), *self._python()]

    def _explanation(self) -> list[Block]:
        if self.shown:
            return [controls.text(joined([f">>> {self.shown.call}", self.shown.details], "\n"), "output")]
        if self.tool and self.tool.formula:
            return [{"kind": "sheet", "look": "formula", "label": _("Formula"), "rows": self.tool.formula(self.query)}]
        return []

    def _python(self) -> list[Block]:
        """A long answer is in the picture, and is not written out."""
        if not self.tool:
            return []
        lines, result = [f">>> {self.tool.call(self.query)}"], self.tool.result(self.query)
        if not isinstance(result, list | dict | frozenset) and len(abridged(result)) <= _LONGEST_RESULT:
            lines.append(abridged(result))
        return [controls.text("\n".join(lines), "output")]

    def _choosers(self) -> list[Block]:
        names: dict[str, Words] = {"show": _("Your function")} if self.has_show else {}
        names |= {key: tool.name for key, tool in TOOLS.items()}
        system = _chooser("system", _("Coordinates"), self.query.grid.system, SYSTEM_TEXTS)
        top = _chooser("orientation", _("Top"), self.query.grid.orientation, ORIENTATION_TEXTS)
        return [_chooser("use", _("Tool"), self.tool_name, names), controls.row(system, top)]

    def _settings(self) -> list[Block]:
        blocks: list[Block] = []
        if self.tool_name == "reflect":
            axes = {axis: axis for axis in "qrs"}
            blocks.append(controls.field("select", "axis", _("Axis"), self.query.axis, "axis", options=axes))
        if len(brushes := brushes_of(TOOLS.get(self.tool_name))) > 1:
            labels = _BRUSHES | ({"cell": _("Goal")} if "forest" in brushes else {})
            buttons = (
                controls.button(labels[what], "clicking", {"what": what}, pressed=what == self.brush)
                for what in brushes
            )
            listed = list(buttons)
            blocks += [controls.row(*listed[first : first + 3]) for first in range(0, len(listed), 3)]
        if self.brush == "fences":
            blocks.append(controls.text(_("Drag over cells, and a fence is built on your left."), "instruction"))
        for name, (least, most) in self.sliders().items():
            value = getattr(self.query, name)
            blocks.append(controls.field("slider", name, _SLIDERS[name], value, "slider", least=least, most=most))
        return blocks


def _look(scene: Scene, status: Words) -> Data:
    return {"scene": scene.data(), "status": status, "announcement": status}


def _chooser(name: str, label: Words, value: str, options: dict[str, Any]) -> Block:
    return controls.field("select", name, label, value, name, options=options, bare=True)
