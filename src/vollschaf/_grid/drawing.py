"""All that a grid shows at one moment, as texts for its page and as pictures."""

from dataclasses import dataclass

from vollschaf._base.text import _, ngettext
from vollschaf._grid.animation import Frames
from vollschaf._grid.frames import FieldSplitter, frames_json, translated_json
from vollschaf._grid.grid import Grid
from vollschaf._grid.marks import Marks
from vollschaf._grid.pictures import MovingPicture
from vollschaf._grid.scene import Data
from vollschaf._grid.svg import paint_svg
from vollschaf.hexes import Hex
from vollschaf.hexes._hex import cell_text


@dataclass(frozen=True, eq=False)
class Drawing:
    grid: Grid
    marks: Marks
    caption: str
    animation: Frames

    def texts(self, splitter: FieldSplitter, following: Frames, followed_cells: list[Hex]) -> dict[str, str]:
        """The grid's own scene is a patch to its empty field, and the first frame is a patch to that scene."""
        scene = following.scene(self.grid, self.marks, {})
        __, changes, field = splitter.split(scene)
        own = {"scene": scene.data()}
        cells = translated_json([cell_text(cell) for cell in followed_cells])
        return {
            "_field": field,
            "_scene": translated_json(changes),
            "_frames": frames_json(self.animation.looks(self.grid, self.marks), own),
            "_followed": f"[{cells},{frames_json(following.looks(self.grid, self.marks), own)}]",
        }

    def title(self, number: int, language: str) -> str:
        return self._caption_of(number) or ngettext(
            "A grid of {count} hexagon", "A grid of {count} hexagons", len(self.grid.cells)
        ).read(language)

    def svg(self, number: int, language: str, *, width: float | None = None, style: str = "colour") -> str:
        scene, caption = self._frame(number)
        return paint_svg(scene, self.title(number, language), width, style, caption=caption, language=language)

    def moving_picture(self, language: str) -> MovingPicture:
        title = _("An animation on a grid of hexagons").read(language)
        return MovingPicture(self._frame, len(self.animation.frames) or 1, self.animation.seconds, title, language)

    def _frame(self, number: int) -> tuple[Data, str]:
        frame = self.animation.frames[number] if self.animation.frames else {}
        return self.animation.scene(self.grid, self.marks, frame).data(), self._caption_of(number)

    def _caption_of(self, number: int) -> str:
        return self.animation.frames[number].get("caption", self.caption) if self.animation.frames else self.caption
