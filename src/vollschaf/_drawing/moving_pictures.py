"""An animation or a game as one picture file that plays by itself, in a browser or on a slide."""

from collections.abc import Iterable
from dataclasses import dataclass
from io import BytesIO

from vollschaf._base.extras import needs
from vollschaf._drawing.geometry import bounds
from vollschaf._drawing.picture_files import png_of
from vollschaf._drawing.position_scene import position_scene
from vollschaf._drawing.scene import Data, text
from vollschaf._drawing.svg import paint_animation, paint_svg
from vollschaf._records import Game

_MOST_GIF_FRAMES = 1000  # Each is painted separately, and all are held in memory.


@dataclass(frozen=True)
class MovingPicture:
    frames: list[tuple[Data, str]]  # Each scene with its caption.
    seconds: float
    title: str

    def svg(self) -> str:
        return paint_animation(list(self._scenes()), self.seconds, self.title)

    def gif(self) -> bytes:
        if len(self.frames) > _MOST_GIF_FRAMES:
            raise ValueError(f"A GIF can have {_MOST_GIF_FRAMES:,} frames, not {len(self.frames):,}. Save as .html.")
        images, file = needs("PIL.Image", "png", package="pillow"), BytesIO()
        pictures = (png_of(paint_svg(scene, self.title), zoom=1.5, background="#fff") for scene in self._scenes())
        first, *rest = (images.open(BytesIO(png)).convert("RGB").quantize() for png in pictures)
        first.save(file, "GIF", save_all=True, append_images=rest, duration=max(20, 1000 * self.seconds), loop=0)
        return file.getvalue()

    def _scenes(self) -> Iterable[Data]:
        """The scenes in one common view, with their captions above them."""
        boxes = [scene["view"] for scene, _ in self.frames]
        corners = [point for x, y, width, height in boxes for point in ((x, y), (x + width, y + height))]
        left, top, width, height = bounds(corners, margin=0)
        heading = max(width, height) / 12 * any(caption for _, caption in self.frames)
        for scene, caption in self.frames:
            size = min(heading / 2, 1.5 * width / max(len(caption), 1))
            words = [text(caption, left + width / 2, top - heading / 2, size)] if caption else []
            yield scene | {"view": (left, top - heading, width, height + heading), "over": scene["over"] + words}


def moving_game(game: Game) -> MovingPicture:
    """The game's line from start to end, at a move a second."""
    frames = []
    for node in game._tree.line():
        scene = position_scene(node.position, node.move)
        scene.show_marks(node.marks)
        frames.append((scene.data(), ""))
    return MovingPicture(frames, 1, "Voll Schaf")
