"""The hex-grid explorer: pick a tool and a cell, and see the result with the formula and the Python that give it."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import replace
from typing import Any

from vollschaf import hexes
from vollschaf._base.changes import Job, SharedState, Stage, state_lock
from vollschaf._base.checks import one_of, whole_number
from vollschaf._base.text import Words, joined
from vollschaf._drawing import geometry
from vollschaf._drawing.grid import AXIS_COLOURS, ORIENTATIONS, SYSTEMS, Grid
from vollschaf._drawing.scene import Scene
from vollschaf._modes.base import controls
from vollschaf._modes.base import words as board_words
from vollschaf._modes.base.mode import DRAW_TOOL
from vollschaf._modes.base.requests import Reply, among, between
from vollschaf._modes.base.views import AnyCell, Block, View
from vollschaf._modes.explorer import words
from vollschaf._modes.explorer.drawing import search_step
from vollschaf._modes.explorer.query import Query
from vollschaf._modes.explorer.show import Shown
from vollschaf._modes.explorer.tools import TOOLS, Tool, abridged
from vollschaf._modes.grid.mode import GridMode
from vollschaf._rules.errors import excerpt
from vollschaf._rules.validation import valid_cell
from vollschaf._table import Refusal
from vollschaf.hexes import Cell, Hex

_TOOLS_WITH_AXES = ("coordinates", "distance", "show")


class Explorer(GridMode):
    """As a `diagram` it is small, and has only its tool's own settings and formula."""

    NAME = "explorer"

    def __init__(self, grid: Grid, *, diagram: bool = False) -> None:
        super().__init__(grid)
        centre = _centre_of(grid.cells)
        middle = min(sorted(grid.free or grid.cells), key=lambda cell: hexes.distance(cell, centre))
        self.wanted_frame = None
        self._is_diagram = diagram
        self._settings = Query(grid, middle, middle)
        self._last_query: tuple[object, Query] = None, self._settings
        self._pointed: Hex | None = None
        self._tool, self._clicking = "coordinates", "cell"
        self._show: Callable[[Hex], object] | None = None
        self._shown: Shown | None = None
        self._show_job, self._show_results = Job(self._call_show, Stage.PREPARE), SharedState()

    @property
    def source(self) -> SharedState:
        return self._show_results

    def _change(self, **changes: Any) -> None:
        """A search starts again. If it had been played to its end, it shows its new end instead."""
        tool = TOOLS.get(self._tool)
        self._settings = replace(self._settings, **changes)
        self.go_to(0 if tool and tool.stepwise and not self._is_at_end else None)

    @property
    def _is_at_end(self) -> bool:
        return self.wanted_frame is None or 0 < self.frame == self.frame_count() - 1

    def _query(self) -> Query:
        """Until a cell is chosen, one that makes an interesting picture stands in for it."""
        key = self._settings, self.grid, self._tool, self._chosen_cell()
        if key != self._last_query[0]:
            query, tool, cell = replace(self._settings, grid=self.grid), TOOLS.get(self._tool), self._chosen_cell()
            if cell is None:
                aim = query.start + Hex(3, -1) if tool and tool.uses("start") else query.start
                cell = min(sorted(query.cells or query.field), key=lambda cell: hexes.distance(cell, aim))
            self._last_query = key, replace(query, cell=cell)
        return self._last_query[1]

    def _chosen_cell(self) -> Hex | None:
        return self._pointed or self.selected

    def _active_tool(self) -> Tool | None:
        """Lines of sight would give a question's answer away, so they wait until a cell is chosen."""
        waits = self._tool == "sight_lines" and self._chosen_cell() is None
        return None if waits or self._floods_from_a_wall() else TOOLS.get(self._tool)

    def _floods_from_a_wall(self) -> bool:
        """`flood_fill` always includes its start, so from a wall it would spread to both sides."""
        return self._tool == "flood_fill" and self.selected in self.grid.walls

    def _own_call(self) -> Shown | None:
        return self._shown if self._tool == "show" else None

    def _call_show(self) -> None:
        """Runs after a change and outside the lock, so that building a view never calls the user's function."""
        function, cell = self._show, self.selected
        if self._tool == "show" and function and cell is not None and not self._shown:
            shown = Shown(function, cell)
            with state_lock:
                if (function, cell) == (self._show, self.selected):
                    self._show_results.mark_changed()
                    self._shown = shown

    def traits(self) -> dict[str, Any]:
        tool, shown = self._active_tool(), self._own_call()
        code, result = tool.code_and_result(self._query()) if tool else ("", None)
        return super().traits() | {
            "tool": self._tool,
            "start": self._settings.start,
            "walls": self.grid.walls,
            "step": self.wanted_frame,
            "show": self._show,
            "code": shown.call if shown else code,
            "result": shown.result if shown else copy(result),
        }

    # What Python may set

    def _tool_names(self) -> list[str]:
        return [*(["show"] if self._show else []), *TOOLS]

    def _on_grid(self, cell: Cell) -> Hex:
        if valid_cell(cell) not in self.grid.cells:
            raise ValueError(f"{tuple(cell)} is not on this grid.")
        return valid_cell(cell)

    def set_tool(self, name: str) -> None:
        self._tool = one_of("tool", name, self._tool_names())
        self._clicking, self._pointed = self._clicks()[0], None
        self.go_to(0 if name in TOOLS and TOOLS[name].stepwise else None)
        self._show_job.request()

    def set_show(self, function: Callable[[Hex], object] | None) -> None:
        if function is not None and not callable(function):
            raise TypeError(f"show is a function of one cell, with no brackets after it; not {excerpt(function)}.")
        self._show, self._shown = function, None
        if function or self._tool == "show":
            self.set_tool("show" if function else "coordinates")

    def set_selected(self, cell: Cell | None) -> None:
        checked = None if cell is None else self._on_grid(cell)
        self._change()
        self.selected, self._pointed, self._shown = checked, None, None
        self._show_job.request()

    def set_start(self, cell: Cell) -> None:
        self._change(start=self._on_grid(cell))

    def set_walls(self, cells: Iterable[Cell]) -> None:
        grid, walls = self.grid, frozenset(map(self._on_grid, cells))
        if walls == grid.cells or (grid.position and not walls.isdisjoint(grid.position.stacks)):
            raise ValueError("A wall can't stand on sheep, and one cell has to stay open.")
        self._change()
        self.grid = replace(grid, walls=walls)

    def set_step(self, number: int | None) -> None:
        self.go_to(None if number is None else whole_number("A step", number))

    # What the page may ask

    def needs_hover(self) -> bool:
        return self._clicking == "cell" and self._tool in TOOLS and TOOLS[self._tool].follows_pointer

    def note_hover(self, cell: Hex | None) -> None:
        """When the pointer leaves, the picture goes back to the selected cell, or stays if there is none."""
        super().note_hover(cell)
        if self.needs_hover() and (cell in self.grid.cells or self.selected):
            self._pointed = cell if cell in self.grid.cells else None

    def on_click(self, cell: Hex) -> None:
        grid = self.grid
        if cell not in grid.cells:
            raise Refusal("not_a_pasture", words.OFF_GRID)
        if self._clicking == "start":
            self.set_start(cell)
            self._clicking = "cell"
        elif self._clicking == "walls":
            if cell not in grid.walls and (cell not in grid.free or len(grid.field) == 1):
                raise Refusal("no_wall_here", words.NO_WALL_HERE)
            self.set_walls(grid.walls ^ {cell})
        else:
            self.set_selected(cell)
            x, y = geometry.centre(cell, grid.flat)
            self._settings = replace(self._settings, x=round(x) + 20, y=round(y) - 15)

    def on_clicking(self, what: str) -> None:
        self._clicking = among(what, self._clicks())

    def on_use(self, value: str) -> None:
        self.set_tool(among(value, self._tool_names()))

    def on_system(self, value: str) -> None:
        self.set_coordinates(among(value, SYSTEMS))

    def on_orientation(self, value: str) -> None:
        self.set_orientation(among(value, ORIENTATIONS))

    def on_axis(self, value: str) -> None:
        self._change(axis=among(value, ("q", "r", "s")))

    def on_slider(self, name: str, value: int) -> None:
        sliders = self._sliders()
        among(name, sliders)
        self._change(**{name: between(value, *sliders[name])})

    def on_code(self) -> Reply:
        return Reply(dialog=controls.dialog(words.WHOLE_CODE, controls.code(self.traits()["code"], words.PYTHON)))

    def help_paragraphs(self) -> list[tuple[Words, Words]]:
        return list(words.HELP)

    # What is shown

    def _clicks(self) -> list[str]:
        """What a click can do with this tool. The usual thing comes first."""
        tool = TOOLS.get(self._tool)
        if tool is None:
            return ["cell"]
        offered = {
            "cell": tool.uses("cell") or tool.uses("point"),
            "start": tool.uses("start"),
            "walls": any(map(tool.uses, ("cells", "field", "grid"))),
        }
        return [what for what, on in offered.items() if on]

    def _sliders(self) -> dict[str, tuple[int, int]]:
        tool = self._active_tool()
        if tool and tool.uses("point"):
            left, top, width, height = map(round, self.grid.scene().view_box())
            return {"x": (left, left + width), "y": (top, top + height)}
        return {name: span for name, span in (("radius", (0, 8)), ("turns", (-6, 6))) if tool and tool.uses(name)}

    def frame_count(self) -> int:
        tool = self._active_tool()
        return 1 + len(tool.steps(self._query())) if tool else 1

    def frame_sources(self) -> tuple[object, ...]:
        return (self._query(),)

    def all_frames(self) -> Iterator[dict[str, Any]]:
        for scene, status in map(self._picture, range(self.frame_count())):
            yield {"scene": scene.data(), "status": status, "announcement": status}

    def view_at(self, frame: int) -> View:
        scene, status = self._picture(frame)
        choices = AnyCell(kind="click")
        if self._tool in _TOOLS_WITH_AXES and self.grid.system != "none":
            choices["axes"] = AXIS_COLOURS
        view = View(scene, status, choices, announcement=status, compact=self._is_diagram)
        view.prompt = words.FOLLOWING if self.needs_hover() else words.PROMPTS[self._clicking]
        view.panel = [*self._tool_settings(), *self._explanation()]
        if not self._is_diagram:
            view.panel = [*self._choosers(), *view.panel, *self._python()]
            view.tools = [DRAW_TOOL, self.save_tool("tool"), self.help_tool(board_words.HELP_TOOL)]
        return view

    def _picture(self, frame: int) -> tuple[Scene, Words]:
        query, tool, shown = self._query(), self._active_tool(), self._own_call()
        scene = replace(self.grid, small_numbers=bool(tool and tool.stepwise)).scene()
        self.context.heat_map.draw(scene)
        status: Words = words.POINT_AT_A_CELL if self.needs_hover() else words.CLICK_A_CELL
        if tool:
            status = self._draw_result(tool, scene, query, frame)
        elif shown:
            shown.draw(scene)
            status = shown.status
        elif self._floods_from_a_wall():
            status = words.ON_A_WALL
        if tool and tool.uses("start"):
            scene.outline([query.start], "green", dashed=True)
            scene.add_note(query.start, words.START)
        if shown or (tool and tool.uses("cell")):
            scene.outline([query.cell], "purple")
            scene.add_note(query.cell, words.SELECTED)
        scene.show_marks(self.marks)
        return scene, joined([words.TOOLS[self._tool], status], ": ")

    def _draw_result(self, tool: Tool, scene: Scene, query: Query, frame: int) -> Words:
        steps, said = tool.steps(query), []
        if steps:
            so_far = search_step(scene, query, steps, frame, with_costs=self._tool == "a_star")
            said = [words.STEP_OF(step=frame, steps=len(steps)), so_far if frame < len(steps) else ""]
        if frame == len(steps):
            said.append(tool.draw(scene, query, tool.code_and_result(query)[1]))
        return joined(said, ", ")

    def _explanation(self) -> list[Block]:
        query, tool, shown = self._query(), self._active_tool(), self._own_call()
        if not tool:
            return [controls.text(joined([f">>> {shown.call}", shown.details], "\n"), "output")] if shown else []
        blocks: list[Block] = []
        if tool.formula:
            blocks.append({"kind": "sheet", "look": "formula", "label": words.FORMULA, "rows": tool.formula(query)})
        if tool.stepwise:
            blocks.append(controls.text(words.A_STAR_KEY if self._tool == "a_star" else words.SEARCH_KEY, "quiet"))
        if tool.details and not (self._is_diagram and tool.formula):
            blocks.append(controls.text(tool.details(query, tool.code_and_result(query)[1]), "quiet"))
        return blocks

    def _python(self) -> list[Block]:
        query, tool = self._query(), self._active_tool()
        if not tool:
            return []
        result = abridged(tool.code_and_result(query)[1])
        blocks: list[Block] = [controls.text(f">>> {tool.call(query)}\n{result}", "output")]
        if query.grid.system not in ("axial", "none") and "Hex(" in result:
            blocks.append(controls.text(words.HEX_IS_AXIAL, "quiet"))
        return [*blocks, controls.row(controls.button(words.WHOLE_CODE, "code"))]

    def _choosers(self) -> list[Block]:
        return [
            _chooser("use", words.TOOL, self._tool, {name: words.TOOLS[name] for name in self._tool_names()}),
            _chooser("system", board_words.COORDINATES, self.grid.system, words.SYSTEMS),
            _chooser("orientation", words.ORIENTATION, self.grid.orientation, words.ORIENTATIONS),
        ]

    def _tool_settings(self) -> list[Block]:
        blocks: list[Block] = []
        if self._tool == "reflect":
            blocks.append(_chooser("axis", words.AXIS, self._settings.axis, {axis: axis for axis in "qrs"}))
        if len(clicks := self._clicks()) > 1:
            buttons = (
                controls.button(words.CLICKS[what], "clicking", {"what": what}, pressed=what == self._clicking)
                for what in clicks
            )
            blocks.append(controls.row(*buttons))
        for name, (least, most) in self._sliders().items():
            value = getattr(self._settings, name)
            blocks.append(controls.field("slider", name, words.SLIDERS[name], value, "slider", least=least, most=most))
        return blocks


def _chooser(name: str, label: Words, value: str, options: dict[str, Any]) -> Block:
    return controls.field("select", name, label, value, name, options=options)


def _centre_of(cells: frozenset[Hex]) -> Hex:
    return hexes.nearest(sum(cell.q for cell in cells) / len(cells), sum(cell.r for cell in cells) / len(cells))
