"""Most of a scene is its empty field, which rarely changes. That part is sent separately, and only when it changes."""

import json
from dataclasses import replace
from typing import Any
from zlib import crc32

from vollschaf._drawing.scene import Data, Scene
from vollschaf._modes.base.views import FieldUse, StaticField


class FieldSplitter:
    def __init__(self) -> None:
        self._last: tuple[Scene | None, int, str] = None, 0, ""

    def split(self, scene: Scene) -> tuple[Data, FieldUse | None, str]:
        """Returns the scene without its base, how the page is to put the base back, and the base as JSON."""
        base, changes = scene.base, _changes(scene)
        last, serial, text = self._last
        if base is None or changes is None:
            return scene.data(), None, text
        if base is not last:
            data = base.data()
            cells, ground, under = data["cells"], data["ground"], data["under"]
            serial = crc32(json.dumps([cells, ground, under]).encode())
            text = json.dumps(
                StaticField(serial=serial, cells=cells, ground=ground, under=under), separators=(",", ":")
            )
            self._last = base, serial, text
        rest = replace(scene, cells={}, ground=[], under=scene.under[len(base.under) :])
        return rest.data(), FieldUse(serial=serial, changes=changes), text


def _changes(scene: Scene) -> dict[str, Any] | None:
    """What has been added to or changed in the base's cells. It is None if the scene differs in some other way."""
    base = scene.base
    if not base or len(scene.cells) != len(base.cells) or scene.ground != base.ground:
        return None
    changes = {}
    for cell, plain in base.cells.items():
        if (data := scene.cells.get(cell, {})) != plain:
            if not data.keys() >= plain.keys() or data["kind"] != plain["kind"] or data["fill"] != plain["fill"]:
                return None
            changes[plain["id"]] = {name: value for name, value in data.items() if plain.get(name) != value}
    return changes if scene.under[: len(base.under)] == base.under else None
