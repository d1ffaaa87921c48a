"""A Jupyter server extension that keeps a reopened notebook's boards when it is saved again without being run.

JupyterLab saves only the widgets of the running kernel, so the outputs of an earlier one would read "model not found".
"""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

_STATE = "application/vnd.jupyter.widget-state+json"
_VIEW = "application/vnd.jupyter.widget-view+json"
_LINKS = ("LinkModel", "DirectionalLinkModel")


def keep_models(notebook: dict[str, Any], earlier: dict[str, Any]) -> None:
    """Copies from the `earlier` file each widget that an output still shows, with the widgets that it holds.

    Nothing holds a `jslink`, so one is copied if both of its ends are.
    """
    old = earlier.get("metadata", {}).get("widgets", {}).get(_STATE)
    if not old:
        return
    waiting, live = list(_shown_in(notebook)), _models_in(notebook)
    kept = {}
    while waiting:
        name = waiting.pop()
        if name in old["state"] and name not in live and name not in kept:
            kept[name] = old["state"][name]
            waiting += _named_in(kept[name])
    if not kept:
        return
    for name, model in old["state"].items():
        if model.get("model_name") in _LINKS and kept.keys() >= _named_in(model):
            kept[name] = model
    notebook.setdefault("metadata", {}).setdefault("widgets", {})[_STATE] = old | {"state": kept | live}


def _named_in(model: dict[str, Any]) -> set[str]:
    return set(re.findall(r'"(?:IPY_MODEL_|model_id": ")([\w-]+)"', json.dumps(model)))


def _shown_in(notebook: dict[str, Any]) -> set[str]:
    outputs = [output.get("data", {}) for cell in notebook["cells"] for output in cell.get("outputs", ())]
    return {data[_VIEW]["model_id"] for data in outputs if _VIEW in data}


def _models_in(notebook: dict[str, Any]) -> Any:
    return notebook.get("metadata", {}).get("widgets", {}).get(_STATE, {}).get("state", {})


class Keeper:
    """Save As and Paste don't say which notebook the outputs are from. So it tries all that Jupyter has looked at."""

    def __init__(self, root: str) -> None:
        self._root = root
        self._seen: dict[str, None] = {}  # The latest comes last.

    async def note(self, logger: object, schema_id: str, data: dict[str, str]) -> None:
        if data["path"].endswith(".ipynb"):
            self._seen[data["path"]] = self._seen.pop(data["path"], None)

    def before_saving(self, model: dict[str, Any], path: str, **_others: object) -> None:
        if model.get("type") != "notebook" or not (notebook := model.get("content")):
            return
        traced: set[str] = set()
        for name in (path, *reversed(self._seen)):
            # Whatever is wrong with an earlier file, the notebook is saved all the same.
            with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
                if _shown_in(notebook) <= traced.union(_models_in(notebook)):
                    return
                earlier = json.loads(Path(self._root, name.strip("/")).read_bytes())
                keep_models(notebook, earlier)
                if name == path:  # What was lost before this save is not looked for again.
                    traced = _shown_in(earlier)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    contents = server.contents_manager
    keeper = Keeper(contents.root_dir)
    contents.register_pre_save_hook(keeper.before_saving)
    contents.event_logger.add_listener(schema_id=contents.event_schema_id, listener=keeper.note)
