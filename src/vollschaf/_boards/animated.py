"""What the modes with an animation share: the current frame, the frames for the page, and saving."""

from abc import abstractmethod
from collections.abc import Iterator
from operator import is_
from typing import Any, Literal

from vollschaf._base.changes import locked
from vollschaf._base.checks import whole_number
from vollschaf._base.text import LANGUAGES, _, in_language
from vollschaf._boards import controls
from vollschaf._boards.mode import Mode
from vollschaf._boards.requests import Reply, among
from vollschaf._boards.views import Button, View
from vollschaf._grid.frames import frames_json
from vollschaf._grid.pictures import MovingPicture
from vollschaf._grid.scene import Data


class AnimatedMode(Mode):
    """The page gets all frames at once and plays them by itself. A still picture counts as one frame."""

    def __init__(self) -> None:
        super().__init__()
        self.seconds = 0.3
        self.wanted_frame: int | None = 0  # None stands for the last.
        self._jumps, self._plays = 0, False
        self._encoded: tuple[tuple[object, ...], str] = (), ""

    @abstractmethod
    def frame_count(self) -> int: ...

    @abstractmethod
    def view_at(self, frame: int) -> View: ...

    def frame_sources(self) -> tuple[object, ...]:
        """The immutable objects that the frames are drawn from. The frames are drawn again when one is replaced."""
        return ()

    def all_frames(self) -> Iterator[dict[str, Any]]:
        """For each frame, the parts of the view that can differ from frame to frame."""
        for view in map(self.view_at, range(self.frame_count())):
            yield {"scene": view.scene.data(), "status": view.status, "announcement": view.announcement}

    @property
    def frame(self) -> int:
        last = self.frame_count() - 1
        return last if self.wanted_frame is None else min(self.wanted_frame, last)

    def go_to(self, frame: int | None, *, play: bool = False) -> None:
        self.wanted_frame, self._jumps, self._plays = frame, self._jumps + 1, play

    def set_frame(self, frame: int) -> None:
        """Stops at either end, because a slider that is linked to the trait may be longer."""
        self.go_to(max(0, min(whole_number("frame", frame, least=None), self.frame_count() - 1)))

    def note_frame(self, frame: int, jumps: object) -> None:
        if jumps == self._jumps:  # Otherwise Python has chosen another frame since the page sent this.
            self.wanted_frame, self._plays = max(0, frame), False

    def state_key(self) -> object:
        return None

    def traits(self) -> dict[str, Any]:
        return super().traits() | {"frame": self.frame, "frame_count": self.frame_count()}

    def view(self) -> View:
        view, count = self.view_at(self.frame), self.frame_count()
        if count > 1:
            view.playback = {
                "count": count,
                "frame": self.frame,
                "jumps": self._jumps,
                "seconds": self.seconds,
                "plays": self._plays,
            }
        return view

    def frames(self) -> str:
        if self.frame_count() == 1:
            return ""
        sources, (known, text) = (self.marks, self.context.marks, *self.frame_sources()), self._encoded
        if len(known) != len(sources) or not all(map(is_, known, sources)):
            text = frames_json(self.all_frames())
            self._encoded = sources, text
        return text

    def moving_picture(self, language: str) -> MovingPicture:
        @locked
        def frame(number: int) -> tuple[Data, str]:
            view = self.view_at(number)
            return view.scene.data(), in_language(view.status, language).strip()

        title = _("An animation on a grid of hexagons").read(language)
        return MovingPicture(frame, self.frame_count(), self.seconds, title, language)

    def save_tool(self, look: Literal["tool", "icon"]) -> Button:
        return controls.button(_("Save"), "share", icon="save", look=look)

    def on_share(self) -> Reply:
        files = [controls.button(_("Web page (.html)"), "save_page", icon="save")]
        if self.frame_count() > 1:
            files.append(controls.button(_("Moving picture (.svg)"), "save_animation", icon="save"))
        blocks = [controls.row(*self.picture_buttons()), controls.row(*files)]
        return Reply(dialog=controls.dialog(_("Save"), *blocks))

    def on_save_page(self, language: str) -> Reply:
        return Reply(download=("animation.html", self.saved_page(self.context.language or among(language, LANGUAGES))))

    def on_save_animation(self, language: str) -> Reply:
        chosen = self.context.language or among(language, LANGUAGES)
        return Reply(download=("animation.svg", self.moving_picture(chosen).svg))
