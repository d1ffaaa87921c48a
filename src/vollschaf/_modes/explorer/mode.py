"""The hex-grid explorer: pick a tool and a cell, and see the result with the Python that gives it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from vollschaf import hexes
from vollschaf._base.checks import one_of, whole_number
from vollschaf._base.text import Words, joined
from vollschaf._drawing.scene import Scene
from vollschaf._modes.base import controls
from vollschaf._modes.base import words as board_words
from vollschaf._modes.base.mode import DRAW_TOOL, Mode
from vollschaf._modes.base.requests import Reply, among, between
from vollschaf._modes.base.views import Block, View
from vollschaf._modes.explorer import words
from vollschaf._modes.explorer.grid import AXIS_COLOURS, FLAT_SYSTEMS, POINTY_SYSTEMS, SYSTEMS, Grid
from vollschaf._modes.explorer.show import Shown
from vollschaf._modes.explorer.tools import TOOLS, Query, Tool, abridged, draw_step
from vollschaf._rules.errors import excerpt
from vollschaf._rules.validation import valid_cell
from vollschaf._table import Refusal
from vollschaf.hexes import Cell, Hex

_ORIENTATIONS = ("pointy", "flat")


class Explorer(Mode):
    NAME = "explorer"

    def __init__(self, grid: Grid) -> None:
        super().__init__()
        middle = min(sorted(grid.free or grid.cells), key=lambda cell: hexes.distance(cell, _centre_of(grid.cells)))
        self._query = Query(grid, middle, middle)
        self._tool, self._clicking = "coordinates", "cell"
        self._show: Callable[[Hex], object] | None = None
        self._shown: Shown | None = None

    @property
    def _grid(self) -> Grid:
        return self._query.grid

    def _change(self, step: int | None = None, **changes: Any) -> None:
        """Any change sends a search to its end, unless it names a step."""
        self._query = replace(self._query, step=step, **changes)

    def _current(self) -> Query:
        """Until a cell is clicked, one stands in that makes a telling picture."""
        query, tool = self._query, TOOLS.get(self._tool)
        if self.selected is not None:
            return replace(query, cell=self.selected)
        aim = query.start + Hex(3, -1) if tool and tool.uses("start") else query.start
        return replace(query, cell=min(sorted(query.cells or query.field), key=lambda cell: hexes.distance(cell, aim)))

    def _active_tool(self) -> Tool | None:
        """Lines of sight would give a question's answer away, so they wait for a click."""
        waits = self._tool == "sight_lines" and self.selected is None
        return None if waits or self._floods_from_a_wall() else TOOLS.get(self._tool)

    def _floods_from_a_wall(self) -> bool:
        """`flood_fill` counts its start in, and would spread to both sides."""
        return self._tool == "flood_fill" and self.selected in self._grid.walls

    def _own_call(self) -> Shown | None:
        return self._shown if self._tool == "show" else None

    def _call_show(self) -> None:
        """Calls the user's function when its cell changes, so that building a view never has to."""
        if self._tool == "show" and self._show and self.selected is not None and not self._shown:
            self._shown = Shown(self._show, self.selected)

    def state_key(self) -> object:
        return None

    def code(self) -> str:
        query, tool, shown = self._current(), self._active_tool(), self._own_call()
        if tool is None:
            return shown.call if shown else ""
        names = "Position, hexes" if tool.uses("grid") else "hexes"
        return "\n".join([f"from vollschaf import {names}", *tool.preparation(query), tool.call(query)])

    def traits(self) -> dict[str, Any]:
        grid, tool, shown = self._grid, self._active_tool(), self._own_call()
        return super().traits() | {
            "position": grid.position,
            "tool": self._tool,
            "coordinates": grid.system,
            "orientation": self._query.orientation,
            "start": self._query.start,
            "walls": grid.walls,
            "step": self._query.step,
            "show": self._show,
            "code": self.code(),
            "result": tool.result(self._current()) if tool else shown and shown.result,
        }

    # What Python may set

    def _tool_names(self) -> list[str]:
        return [*(["show"] if self._show else []), *TOOLS]

    def _on_grid(self, cell: Cell) -> Hex:
        if valid_cell(cell) not in self._grid.cells:
            raise ValueError(f"{tuple(cell)} is not on this grid.")
        return valid_cell(cell)

    def set_tool(self, name: str) -> None:
        self._tool = one_of("tool", name, self._tool_names())
        self._clicking = self._clicks()[0]
        self._change()
        self._call_show()

    def set_show(self, function: Callable[[Hex], object] | None) -> None:
        if function is not None and not callable(function):
            raise TypeError(f"show is a function of one cell, with no brackets after it; not {excerpt(function)}.")
        self._show, self._shown = function, None
        if function or self._tool == "show":
            self.set_tool("show" if function else "coordinates")

    def set_selected(self, cell: Cell | None) -> None:
        self.selected, self._shown = None if cell is None else self._on_grid(cell), None
        self._change()
        self._call_show()

    def set_start(self, cell: Cell) -> None:
        self._change(start=self._on_grid(cell))

    def set_walls(self, cells: Iterable[Cell]) -> None:
        grid, walls = self._grid, frozenset(map(self._on_grid, cells))
        if walls == grid.cells or (grid.position and not walls.isdisjoint(grid.position.stacks)):
            raise ValueError("A wall can't stand on sheep, and one cell has to stay open.")
        self._change(grid=replace(grid, walls=walls))

    def set_step(self, number: int | None) -> None:
        self._change(step=None if number is None else whole_number("A step", number))

    def set_coordinates(self, system: str | bool) -> None:
        """Offset and doubled systems belong to one orientation, and bring it along."""
        name = ("axial" if system else "none") if isinstance(system, bool) else one_of("system", system, SYSTEMS)
        flat = name in FLAT_SYSTEMS or (self._grid.flat and name not in POINTY_SYSTEMS)
        self._change(grid=replace(self._grid, system=name, flat=flat), step=self._query.step)

    def set_orientation(self, orientation: str) -> None:
        flat, system = one_of("orientation", orientation, _ORIENTATIONS) == "flat", self._grid.system
        twins = zip(POINTY_SYSTEMS, FLAT_SYSTEMS, strict=True)
        system = next((pair[flat] for pair in twins if system in pair), system)
        self._change(grid=replace(self._grid, system=system, flat=flat), step=self._query.step)

    # What the page may ask

    def on_click(self, cell: Hex) -> None:
        grid = self._grid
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
            x, y = Scene(grid.flat).centre(cell)
            self._change(x=round(x) + 20, y=round(y) - 15)

    def on_clicking(self, what: str) -> None:
        self._clicking = among(what, self._clicks())

    def on_use(self, value: str) -> None:
        self.set_tool(among(value, self._tool_names()))

    def on_system(self, value: str) -> None:
        self.set_coordinates(among(value, SYSTEMS))

    def on_orientation(self, value: str) -> None:
        self.set_orientation(among(value, _ORIENTATIONS))

    def on_axis(self, value: str) -> None:
        self._change(axis=among(value, ("q", "r", "s")))

    def on_slider(self, name: str, value: int) -> None:
        sliders = self._sliders()
        among(name, sliders)
        self._change(**{name: between(value, *sliders[name])})

    def on_step(self, by: int) -> None:
        """Relative, so that quick presses all count."""
        number, last = self._progress()
        self._change(step=max(0, min(last, number + by)))

    def on_code(self) -> Reply:
        return Reply(dialog=controls.dialog(words.WHOLE_CODE, controls.code(self.code(), words.PYTHON)))

    def help_paragraphs(self) -> list[tuple[Words, Words]]:
        return list(words.HELP)

    # What is shown

    def _clicks(self) -> list[str]:
        """What a click can do with this tool, the usual thing first."""
        tool = TOOLS.get(self._tool)
        if tool is None:
            return ["cell"]
        offered = {
            "cell": tool.uses("cell") or tool.uses("point"),
            "start": tool.uses("start"),
            "walls": any(map(tool.uses, ("cells", "field", "grid"))),
        }
        return [what for what, on in offered.items() if on]

    def _progress(self) -> tuple[int, int]:
        """The step that is shown, and the last."""
        tool, step = self._active_tool(), self._query.step
        last = len(tool.steps(self._current())) if tool else 0
        return last if step is None else min(step, last), last

    def _sliders(self) -> dict[str, tuple[int, int]]:
        tool = self._active_tool()
        if tool and tool.stepwise:
            return {"step": (0, self._progress()[1])}
        if tool and tool.uses("point"):
            left, top, width, height = map(round, self._grid.scene().data()["view"])
            return {"x": (left, left + width), "y": (top, top + height)}
        return {name: span for name, span in (("radius", (0, 8)), ("turns", (-6, 6))) if tool and tool.uses(name)}

    def view(self) -> View:
        query, tool, shown, scene = self._current(), self._active_tool(), self._own_call(), self._grid.scene()
        status: Words = words.ON_A_WALL if self._floods_from_a_wall() else words.CLICK_A_CELL
        output: list[Block] = []
        if tool:
            status, output = self._use(tool, scene, query)
        elif shown:
            shown.draw(scene)
            status = shown.status
            output = [controls.text(joined([f">>> {shown.call}", shown.details], "\n"), "output")]
        if tool and tool.uses("start"):
            scene.outline([query.start], "green", dashed=True)
            scene.add_note(query.start, words.START)
        if shown or (tool and tool.uses("cell")):
            scene.outline([query.cell], "purple")
            scene.add_note(query.cell, words.SELECTED)
        if query.grid.system not in ("axial", "none"):
            for cell in scene.cells:
                scene.add_note(cell, joined([words.SYSTEMS[query.grid.system], query.grid.name(cell)]))
        query.grid.show_numbers(self.with_marks(scene), low=bool(tool and tool.draws_lines))
        status = joined([words.TOOLS[self._tool], status], ": ")
        return View(
            scene,
            status,
            choices={"kind": "click", "axes": AXIS_COLOURS},
            prompt=words.PROMPTS[self._clicking],
            announcement=status,
            actions=self._step_buttons() if tool and tool.stepwise else [],
            panel=[*self._choosers(), *self._settings(), *output],
            tools=[DRAW_TOOL, self.help_tool(board_words.HELP_TOOL)],
        )

    def _use(self, tool: Tool, scene: Scene, query: Query) -> tuple[Words, list[Block]]:
        result, (number, last) = tool.result(query), self._progress()
        said: list[Words] = []
        output: list[Block] = []
        if tool.stepwise:
            so_far = draw_step(scene, query, tool, tool.steps(query), number)
            said = [words.STEP_OF(step=number, steps=last), so_far if number < last else ""]
            output = [controls.text(words.A_STAR_KEY if self._tool == "a_star" else words.SEARCH_KEY, "quiet")]
        if number == last:
            said.append(tool.draw(scene, query, result))
        details = abridged(result)
        output.append(controls.text(f">>> {tool.call(query)}\n{details}", "output"))
        if tool.details:
            output.append(controls.text(tool.details(query, result), "quiet"))
        if query.grid.system not in ("axial", "none") and "Hex(" in str(details):
            output.append(controls.text(words.HEX_IS_AXIAL, "quiet"))
        output.append(controls.row(controls.button(words.WHOLE_CODE, "code")))
        return joined(said, ", "), output

    def _step_buttons(self) -> list[Block]:
        number, last = self._progress()
        moves = (("first", -9999, "Home"), ("previous", -1, ","), ("next", 1, "."), ("last", 9999, "End"))
        return [
            controls.button(
                words.STEPS[icon],
                "step",
                {"by": by},
                icon=icon,
                look="icon",
                keys=[key],
                enabled=number > 0 if by < 0 else number < last,
            )
            for icon, by, key in moves
        ]

    def _choosers(self) -> list[Block]:
        def chooser(name: str, label: Words, value: str, options: dict[str, Any]) -> Block:
            return controls.field("select", name, label, value, name, options=options)

        return [
            chooser("use", words.TOOL, self._tool, {name: words.TOOLS[name] for name in self._tool_names()}),
            chooser("system", board_words.COORDINATES, self._grid.system, words.SYSTEMS),
            chooser("orientation", words.ORIENTATION, self._query.orientation, words.ORIENTATIONS),
            *(
                [chooser("axis", words.AXIS, self._query.axis, {axis: axis for axis in "qrs"})]
                * (self._tool == "reflect")
            ),
        ]

    def _settings(self) -> list[Block]:
        blocks: list[Block] = []
        if len(clicks := self._clicks()) > 1:
            buttons = (
                controls.button(words.CLICKS[what], "clicking", {"what": what}, pressed=what == self._clicking)
                for what in clicks
            )
            blocks.append(controls.row(*buttons))
        for name, (least, most) in self._sliders().items():
            value = self._progress()[0] if name == "step" else getattr(self._query, name)
            blocks.append(controls.field("slider", name, words.SLIDERS[name], value, "slider", least=least, most=most))
        return blocks


def _centre_of(cells: frozenset[Hex]) -> Hex:
    return hexes.nearest(sum(cell.q for cell in cells) / len(cells), sum(cell.r for cell in cells) / len(cells))
