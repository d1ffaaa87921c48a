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
    outputs = [output.get("data", {}) for cell in notebook["cells"] for output in cell.get("outputs", ())]
    waiting = [data[_VIEW]["model_id"] for data in outputs if _VIEW in data]
    live = notebook.get("metadata", {}).get("widgets", {}).get(_STATE, {}).get("state", {})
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


def _before_saving(model: dict[str, Any], path: str, contents_manager: Any, **_others: object) -> None:
    if model.get("type") != "notebook" or not model.get("content"):
        return
    file = Path(contents_manager.root_dir, path.strip("/"))
    # Save As makes a new file, and doesn't say of which notebook it is a copy.
    for earlier in [file] if file.exists() else file.parent.glob("*.ipynb"):
        # Whatever is wrong with the earlier file, the notebook is saved all the same.
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            keep_models(model["content"], json.loads(earlier.read_bytes()))


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)
