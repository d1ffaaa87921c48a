"""Most of a scene is the meadow, which stays the same from move to move. So it travels apart, and once."""

import json
from typing import Any
from zlib import crc32

from vollschaf._drawing.scene import Data, Scene
from vollschaf._modes.base.views import FieldUse, StaticField


class FieldSplitter:
    def __init__(self) -> None:
        self._last: tuple[Scene | None, int, str] = None, 0, ""

    def split(self, scene: Scene) -> tuple[Data, FieldUse | None, str]:
        """The scene without its meadow, how that is to be put back, and the meadow as JSON."""
        meadow, changes = scene.meadow, _changes(scene)
        last, serial, text = self._last
        if meadow is None or changes is None:
            return scene.data(), None, text
        if meadow is not last:
            cells, ground, under = (meadow.data()[part] for part in ("cells", "ground", "under"))
            serial = crc32(json.dumps([cells, ground, under]).encode())
            text = json.dumps(
                StaticField(serial=serial, cells=cells, ground=ground, under=under), separators=(",", ":")
            )
            self._last = meadow, serial, text
        rest = Scene(scene.flat, {}, [], scene.under[len(meadow.under) :], scene.over, scene.in_view)
        return rest.data(), FieldUse(serial=serial, changes=changes), text


def _changes(scene: Scene) -> dict[str, Any] | None:
    """What has been added to the meadow's cells; None if the scene is more than the meadow with things on it."""
    meadow = scene.meadow
    if not meadow or len(scene.cells) != len(meadow.cells) or scene.ground != meadow.ground:
        return None
    changes = {}
    for cell, plain in meadow.cells.items():
        if (data := scene.cells.get(cell, {})) != plain:
            if not data.items() >= plain.items():
                return None
            changes[plain["id"]] = {name: data[name] for name in data.keys() - plain.keys()}
    return changes if scene.under[: len(meadow.under)] == meadow.under else None
