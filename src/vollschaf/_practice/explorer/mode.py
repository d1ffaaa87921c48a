"""The hex-grid explorer: pick a tool and a cell, and see the result with the formula and the Python that give it."""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any

from vollschaf import hexes
from vollschaf._base.changes import Job, SharedState, Stage, atomic, locked, state_lock
from vollschaf._base.checks import excerpt, one_of
from vollschaf._base.text import Words, _
from vollschaf._boards import controls
from vollschaf._boards.animated import AnimatedMode
from vollschaf._boards.mode import DRAW_TOOL
from vollschaf._boards.requests import Reply, among, between, read_cell
from vollschaf._boards.reruns import is_run_unattended
from vollschaf._boards.table import Refusal, SlowTask, Steps
from vollschaf._boards.tours import view_page
from vollschaf._boards.views import AnyCell, Followed, View
from vollschaf._grid import geometry
from vollschaf._grid.frames import frame_patches, frames_json
from vollschaf._grid.grid import Grid
from vollschaf._grid.scene import Scene
from vollschaf._grid.systems import ORIENTATIONS, SYSTEMS
from vollschaf._practice.explorer.diagram import Diagram, brushes_of
from vollschaf._practice.explorer.query import Land, Query, sides_on_the_left
from vollschaf._practice.explorer.searches import pane_shifts
from vollschaf._practice.explorer.show import Shown
from vollschaf._practice.explorer.tools import TOOLS
from vollschaf._rules.validation import valid_cell
from vollschaf.hexes import Cell, Hex
from vollschaf.hexes._hex import as_side, cell_text

HELP = (
    (
        _("Explore"),
        _(
            "Choose a tool and point at a cell, which gets an orange outline. A click keeps that cell chosen when you "
            "move away. Drag the start and the goal, if the tool has them. Beside the grid are the formula and the "
            "Python that give the same result. A Hex(q, r) is always axial, whatever the grid shows."
        ),
    ),
    (
        _("Painting"),
        _(
            "Choose walls, forest, water or fences, and drag over the cells. A drag that begins on the same kind rubs "
            "it out. A step onto grass costs 1, onto forest 3, and onto water 8."
        ),
    ),
    (
        _("Keyboard"),
        _(
            "Tab to the grid. Arrow keys walk, Enter clicks, and Shift with an arrow key drags. In a search, comma and "
            "full stop go one step back and on, Home and End go to the first and the last, and P plays."
        ),
    ),
)

_MOST_DRAWN_AT_ONCE = 130  # The frames of a grid with more cells are drawn in the background.
_SECONDS_OF_REST = 0.3  # Frames wait until a drag has rested this long.
_LONGEST_STROKE = 5000
_OFF_CENTRE = ("to_pixel", "array", "wrap")  # These tools show little at the middle cell.


class Explorer(AnimatedMode):
    """Its pictures and frames are drawn by a job and a task, outside the lock. A view only collects them."""

    NAME = "explorer"
    PAUSE = 0.03

    def __init__(self, land: Land, *, diagram: bool = False) -> None:
        super().__init__()
        centre = _centre_of(land.grid.cells)
        middle = min(sorted(land.free or land.grid.cells), key=lambda cell: hexes.distance(cell, centre))
        self.wanted_frame = None
        self._is_small = diagram
        self._settings = Query(land, middle, middle)
        self._pointed: Hex | None = None
        self._tool = "coordinates"
        self._brush = "cell"
        self._stroke = "", land  # The id of the latest drag, and the land before it.
        self._is_dragging = False
        self._was_marked = False
        self._frames_are_awaited = False
        self._show: Callable[[Hex], object] | None = None
        self._shown: Shown | None = None
        self._last_diagram: tuple[object, Diagram] | None = None
        self._picture: tuple[Diagram, int, tuple[Scene, Words]] | None = None
        self._drawn_frames: tuple[Diagram | None, str] = None, ""
        self._job = Job(self.prepare, Stage.PREPARE)
        self._results = SharedState()

    @property
    def source(self) -> SharedState:
        return self._results

    @property
    def _land(self) -> Land:
        return self._settings.land

    def changed(self) -> None:
        self._job.request()

    def _change(self, **changes: Any) -> None:
        """A search starts again. If it had been played to its end, it shows its new end instead."""
        tool = TOOLS.get(self._tool)
        is_at_end = self.wanted_frame is None or 0 < self.frame == self.frame_count() - 1
        self._settings = replace(self._settings, **changes)
        self._is_dragging = False
        self.go_to(0 if tool and tool.searches and not is_at_end else None)

    def _diagram(self) -> Diagram:
        cell, shown = self._pointed or self.selected, self._shown if self._tool == "show" else None
        parts = cell is not None, self._brush, self.all_marks, shown, bool(self._show), self._is_small
        key = self._tool, self._settings, cell, parts
        if not self._last_diagram or key != self._last_diagram[0]:
            query = replace(self._settings, cell=cell or self._interesting_cell())
            self._last_diagram = key, Diagram(self._tool, query, *parts)
        return self._last_diagram[1]

    def _interesting_cell(self) -> Hex:
        query, tool = self._settings, TOOLS.get(self._tool)
        aim = query.start + Hex(3, -1) if tool and (tool.uses("start") or self._tool in _OFF_CENTRE) else query.start
        return aim if aim in query.cells else min(sorted(query.cells or query.field), key=partial(hexes.distance, aim))

    # Work outside the lock

    def prepare(self) -> None:
        """Calls the user's function, and draws the picture. On a small grid it draws all frames too."""
        self._call_show()
        if self._was_marked:  # A loop may set many marks. Only the views that are sent are drawn, and the frames later.
            self._was_marked = False
            return
        diagram, wanted = locked(self._diagram)(), self.wanted_frame
        self._draw(diagram, diagram.frame_count - 1 if wanted is None else min(wanted, diagram.frame_count - 1))
        is_awaited, self._frames_are_awaited = self._frames_are_awaited, False
        is_quick = self._has_few_cells and not self._is_dragging and not diagram.waits_for_brush
        if (is_quick or is_awaited) and self._lacks_frames(diagram):
            self._drawn_frames = _frames_key(diagram), frames_json(diagram.looks())
            locked(self._results.mark_changed)()  # Meanwhile, a timer may have sent the view without them.

    @atomic
    def catch_up_frames(self) -> None:
        """Has the frames drawn now. A large grid's stay in the background if a person is waiting for the cell."""
        if self._lacks_frames(self._diagram()) and (self._has_few_cells or is_run_unattended()):
            self._results.mark_changed()
            self._frames_are_awaited = True

    @property
    def _has_few_cells(self) -> bool:
        return len(self._land.grid.cells) <= _MOST_DRAWN_AT_ONCE

    def _call_show(self) -> None:
        function, cell = self._show, self.selected
        if self._tool == "show" and function and cell is not None and not self._shown:
            shown = Shown(function, cell)
            with state_lock:
                if (function, cell) == (self._show, self.selected):
                    self._results.mark_changed()
                    self._shown = shown

    def _draw(self, diagram: Diagram, frame: int) -> tuple[Scene, Words]:
        drawn = self._picture
        if not drawn or drawn[0] is not diagram or drawn[1] != frame:
            drawn = self._picture = diagram, frame, next(diagram.pictures(frame))
        return drawn[2]

    def _lacks_frames(self, diagram: Diagram) -> bool:
        return (diagram.follows_pointer or diagram.frame_count > 1) and self._drawn_frames[0] != _frames_key(diagram)

    def task(self) -> SlowTask | None:
        diagram = self._diagram()

        def draw_frames() -> Steps:
            yield _SECONDS_OF_REST
            patches = []
            for patch in frame_patches(diagram.looks()):
                patches.append(patch)
                yield None
            yield partial(setattr, self, "_drawn_frames", (_frames_key(diagram), f"[{','.join(patches)}]"))

        return SlowTask(_frames_key(diagram), draw_frames) if self._lacks_frames(diagram) else None

    def frames(self) -> str:
        key, text = self._drawn_frames
        return text if key == _frames_key(self._diagram()) else ""

    def saved_page(self, language: str) -> Callable[[], str]:
        diagram, view, frames = self._diagram(), self.view(), self.frames()
        view.followed = self._followed(diagram)
        return lambda: view_page(view, self.NAME, language, frames or frames_json(diagram.looks()))

    def traits(self) -> dict[str, Any]:
        diagram, land = self._diagram(), self._land
        code, result = "", None
        if diagram.shown:
            code, result = diagram.shown.call, diagram.shown.result
        elif diagram.tool:
            code, result = diagram.tool.code(diagram.query), copy(diagram.tool.result(diagram.query))
        return super().traits() | {
            "position": land.position,
            "coordinates": land.grid.system,
            "orientation": land.grid.orientation,
            "tool": self._tool,
            "start": self._settings.start,
            "walls": land.walls,
            "forest": land.forest,
            "water": land.water,
            "fences": land.fences,
            "show": self._show,
            "code": code,
            "result": result,
        }

    # What Python may set

    def _tool_names(self) -> list[str]:
        return [*(["show"] if self._show else []), *TOOLS]

    def _on_grid(self, cell: Cell) -> Hex:
        if valid_cell(cell) not in self._land.grid.cells:
            raise ValueError(f"{tuple(cell)} is not on this grid.")
        return valid_cell(cell)

    def _lay_out(self, grid: Grid) -> None:
        self._settings = replace(self._settings, land=replace(self._land, grid=grid))

    def set_coordinates(self, system: str | bool) -> None:
        self._lay_out(self._land.grid.with_system(system))

    def set_orientation(self, orientation: str) -> None:
        self._lay_out(self._land.grid.with_orientation(orientation))

    def set_marks_of_kind(self, kind_and_marks: tuple[str, Any]) -> None:
        super().set_marks_of_kind(kind_and_marks)
        self._was_marked = True

    def set_tool(self, name: str) -> None:
        self._tool = one_of("tool", name, self._tool_names())
        self._brush = brushes_of(TOOLS.get(self._tool))[0]
        self._pointed = None
        self._is_dragging = False
        self.go_to(0 if name in TOOLS and TOOLS[name].searches else None)

    def set_show(self, function: Callable[[Hex], object] | None) -> None:
        if function is not None and not callable(function):
            raise TypeError(f"show is a function of one cell, with no brackets after it; not {excerpt(function)}.")
        self._show = function
        self._shown = None
        if function or self._tool == "show":
            self.set_tool("show" if function else "coordinates")

    def set_selected(self, cell: Cell | None) -> None:
        checked = None if cell is None else self._on_grid(cell)
        self._change()
        self.selected = checked
        self._pointed = self._shown = None

    def set_start(self, cell: Cell) -> None:
        self._change(start=self._on_grid(cell))

    def set_walls(self, cells: Iterable[Cell]) -> None:
        land, walls = self._land, frozenset(map(self._on_grid, cells))
        if walls == land.grid.cells or (land.position and not walls.isdisjoint(land.position.stacks)):
            raise ValueError("A wall can't stand on sheep, and one cell has to stay open.")
        self._change(land=land.painted("walls", walls))

    def set_forest(self, cells: Iterable[Cell]) -> None:
        self._change(land=self._land.painted("forest", frozenset(map(self._on_grid, cells))))

    def set_water(self, cells: Iterable[Cell]) -> None:
        self._change(land=self._land.painted("water", frozenset(map(self._on_grid, cells))))

    def set_fences(self, pairs: Iterable[tuple[Cell, Cell]]) -> None:
        sides = frozenset(map(as_side, pairs))
        for one, other in sides:
            self._on_grid(other if other in self._land.grid.cells else one)
        self._change(land=replace(self._land, fences=sides))

    # What the page may ask

    @property
    def _follows_now(self) -> bool:
        diagram = self._diagram()
        return diagram.follows_pointer and not diagram.waits_for_brush

    def needs_hover(self) -> bool:
        return self._follows_now and not self.frames()

    def note_hover(self, cell: Hex | None) -> None:
        """When the pointer leaves, the picture goes back to the selected cell, or stays if there is none."""
        super().note_hover(cell)
        is_on_grid = cell in self._land.grid.cells
        if self._follows_now and (is_on_grid or self.selected):
            self._pointed = cell if is_on_grid else None

    def _cell_shown_as(self, shown: Hex) -> Hex:
        grid = self._land.grid
        for shift in pane_shifts(grid) if self._tool == "compare" else [Hex(0, 0)]:
            if shown - shift in grid.cells:
                return shown - shift
        raise Refusal("not_a_pasture", _("That cell is not on the grid."))

    def on_click(self, cell: Hex) -> None:
        cell = self._cell_shown_as(cell)
        if self._brush == "start":
            self._move_start(cell)
            self._brush = brushes_of(TOOLS[self._tool])[0]
        elif self._brush == "cell":
            self.set_selected(cell)
            if self._tool == "from_pixel":
                x, y = geometry.centre(cell, self._land.grid.flat)
                self._change(x=round(x) + 20, y=round(y) - 15)
        else:
            self._paint(self._land, [cell])

    def on_stroke(self, name: str, value: str) -> None:
        """`value` holds all cells of the drag so far, so a request that is skipped loses nothing."""
        among(self._brush, ("walls", "forest", "water", "fences"))
        cells = [self._cell_shown_as(read_cell(cell, "value")) for cell in value.split(" ", _LONGEST_STROKE)]
        if name != self._stroke[0]:
            self._stroke = name, self._land
        self._paint(self._stroke[1], cells)
        self._show_end_while_dragging()

    def _paint(self, land: Land, stroke: list[Hex]) -> None:
        """A stroke that begins on what the brush paints rubs that out."""
        if self._brush == "fences":
            sides, first = sides_on_the_left(stroke), sides_on_the_left(stroke[:2])
            fences = land.fences - sides if first and first <= land.fences else land.fences | sides
            self._change(land=replace(land, fences=fences))
            return
        before, cells = (
            getattr(land, self._brush),
            frozenset(stroke).difference(land.position.stacks if land.position else ()),
        )
        after = before - cells if stroke[0] in before else before | cells
        if self._brush == "walls" and (not cells or after == land.grid.cells):
            raise Refusal("no_wall_here", _("A wall can't stand on sheep, and one cell has to stay open."))
        self._change(land=land.painted(self._brush, after))

    def on_marker(self, name: str, value: Hex) -> None:
        tool = TOOLS.get(self._tool)
        if name in self.context.marks.markers or not tool:
            super().on_marker(name, value)
            return
        cell = self._cell_shown_as(value)
        if among(name, ("start", "goal")) == "start" and tool.uses("start"):
            self._move_start(cell)
        else:
            self.set_selected(cell)
        self._show_end_while_dragging()

    def _move_start(self, cell: Hex) -> None:
        """Until it is chosen, a search's goal is worked out from the start. Now it has to stay where it is."""
        if self.selected is None and TOOLS[self._tool].searches:
            self.selected = self._interesting_cell()
        self.set_start(cell)

    def _show_end_while_dragging(self) -> None:
        self.go_to(None)
        self._is_dragging = True

    def on_clicking(self, what: str) -> None:
        self._brush = among(what, brushes_of(TOOLS.get(self._tool)))

    def on_use(self, value: str) -> None:
        self.set_tool(among(value, self._tool_names()))

    def on_system(self, value: str) -> None:
        self.set_coordinates(among(value, SYSTEMS))

    def on_orientation(self, value: str) -> None:
        self.set_orientation(among(value, ORIENTATIONS))

    def on_axis(self, value: str) -> None:
        self._change(axis=among(value, ("q", "r", "s")))

    def on_slider(self, name: str, value: int) -> None:
        sliders = self._diagram().sliders()
        among(name, sliders)
        self._change(**{name: between(value, *sliders[name])})
        self._is_dragging = True

    def on_code(self) -> Reply:
        code = controls.code(self.traits()["code"], _("The same in Python"))
        return Reply(dialog=controls.dialog(_("Code to copy"), code))

    def help_paragraphs(self) -> list[tuple[Words, Words]]:
        return list(HELP)

    # What is shown

    def frame_count(self) -> int:
        return self._diagram().frame_count

    def _followed(self, diagram: Diagram) -> Followed | None:
        cells = [cell_text(cell) for cell in diagram.followed_cells]
        return Followed(cells=cells, stays=self.selected is None, paused=diagram.waits_for_brush) if cells else None

    def view_at(self, frame: int) -> View:
        diagram = self._diagram()
        scene, status = self._draw(diagram, frame)
        choices = AnyCell(kind="click", strokes=self._brush not in ("cell", "start"))
        view = View(scene, status, choices, announcement=status, compact=self._is_small, panel=diagram.panel())
        view.followed = self._followed(diagram) if self.frames() else None
        if not self._is_small:
            code = controls.button(_("Code"), "code", icon="paste", look="tool", enabled=bool(diagram.tool))
            view.tools = [code, DRAW_TOOL, self.save_tool("tool"), self.help_tool(_("Help"))]
        return view


def _frames_key(diagram: Diagram) -> Diagram:
    """The frames that follow the pointer are the same wherever it is."""
    return diagram.pointing_at(diagram.query.start) if diagram.follows_pointer else diagram


def _centre_of(cells: frozenset[Hex]) -> Hex:
    return hexes.nearest(sum(cell.q for cell in cells) / len(cells), sum(cell.r for cell in cells) / len(cells))
