"""A hex grid with marks on it, and no rules."""

from dataclasses import replace
from typing import Any

from vollschaf._base.text import Words
from vollschaf._drawing.grid import Grid
from vollschaf._drawing.heat_map import HeatMap, extremes
from vollschaf._modes.base.animated import AnimatedMode
from vollschaf._modes.base.views import View
from vollschaf._modes.grid import words
from vollschaf._modes.grid.frames import Frames, valid_caption
from vollschaf._records import Marks
from vollschaf.hexes import Hex


class GridMode(AnimatedMode):
    """What the plain grid and the explorer share."""

    PAUSE = 0.03  # Short enough for a picture that follows the pointer.

    def __init__(self, grid: Grid) -> None:
        super().__init__()
        self.grid = grid

    def traits(self) -> dict[str, Any]:
        grid = self.grid
        return super().traits() | {
            "position": grid.position,
            "coordinates": grid.system,
            "orientation": grid.orientation,
        }

    def set_coordinates(self, system: str | bool) -> None:
        self.grid = self.grid.with_system(system)

    def set_orientation(self, orientation: str) -> None:
        self.grid = self.grid.with_orientation(orientation)


class PlainGrid(GridMode):
    """A frame's parts replace the grid's own. Assigning to a trait that the frames replace ends the animation."""

    NAME = "grid"

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        self._caption = ""
        self._animation = Frames()
        self._all_cells: set[Hex] = (
            set()
        )  # The frames' cells and marks. The view takes in all, so that it stands still.
        self._extremes: list[float] = []  # The frames' least and greatest values, which give them one scale.
        self._replaced: set[str] = set()

    def set_animation(self, animation: Frames) -> None:
        frames = animation.frames
        self._animation, self.seconds = animation, animation.seconds
        self._replaced = {key for frame in frames for key in frame}
        self._all_cells = set().union(
            *(frame["cells"].cells for frame in frames if "cells" in frame),
            *(frame.get(key, ()) for frame in frames for key in ("colours", "labels", "values")),
        )
        self._extremes = [end for frame in frames for end in extremes(frame.get("values", {}).values())]
        self.go_to(0, play=len(frames) > 1)

    def _show_own(self, key: str) -> None:
        if key in self._replaced:
            self.set_animation(Frames())

    def set_cells(self, cells: object) -> None:
        self.grid = self.grid.with_cells(cells)
        self._show_own("cells")

    def set_position(self, position: object) -> None:
        self.set_cells(self.grid.cells if position is None else position)

    def set_caption(self, caption: object) -> None:
        self._caption = valid_caption(caption)
        self._show_own("caption")

    def set_marks(self, marks: Marks) -> None:
        for key in ("colours", "labels", "arrows"):
            if getattr(marks, key) is not getattr(self.marks, key):
                self._show_own(key)
        super().set_marks(marks)

    def set_heat_map(self, heat_map: HeatMap) -> None:
        if heat_map.values is not self.context.heat_map.values:
            self._show_own("values")
        super().set_heat_map(heat_map)

    def note_click(self, cell: Hex) -> None:
        self.selected = cell

    def traits(self) -> dict[str, Any]:
        return super().traits() | {"cells": self.grid.cells, "caption": self._caption}

    def alerts(self) -> list[Words]:
        return [*super().alerts(), words.CUT_SHORT(count=self.frame_count()) if self._animation.is_cut_short else ""]

    def frame_count(self) -> int:
        return len(self._animation.frames) or 1

    def frame_sources(self) -> tuple[object, ...]:
        return self.grid, self._caption, self._animation

    def title(self, view: View) -> Words:
        return str(view.status).strip() or words.grid_of(len(view.scene.cells))

    def view_at(self, frame: int) -> View:
        parts = self._animation.frames[frame] if self._animation.frames else {}
        grid, heat_map = self.grid, self.context.heat_map
        if "cells" in parts:
            grid = replace(grid, cells=parts["cells"].cells, position=parts["cells"].position)
        scene = grid.scene()
        scene.in_view |= self._all_cells
        if "values" in self._replaced:
            heat_map = replace(heat_map, values=parts.get("values", heat_map.values))
            heat_map.draw(scene, ends=heat_map.ends_for(self._extremes))
        else:
            heat_map.draw(scene)
        marks = replace(self.marks, **{key: parts[key] for key in ("colours", "labels", "arrows") if key in parts})
        scene.show_marks(marks, opacity=0.7 if grid.position or heat_map.values else 1)
        caption = parts.get("caption", self._caption)
        return View(
            scene,
            caption or " " * ("caption" in self._replaced),  # The board is wider with a caption, and must not jump.
            choices={"kind": "watch"},
            announcement=caption,
            drawable=False,
            compact=True,
            tools=[self.save_tool("icon")],
        )
