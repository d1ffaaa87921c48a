import json
from contextlib import suppress

import pytest

from vollschaf._cli.keep_boards import Keeper, keep_models

STATE, VIEW = (f"application/vnd.jupyter.widget-{kind}+json" for kind in ("state", "view"))


def notebook(shown, models):
    cells = [{"outputs": [{"data": {VIEW: {"model_id": name}}} for name in shown]}, {}]
    return {"cells": cells, "metadata": {"widgets": {STATE: {"version_major": 2, "state": models}}}}


def test_only_the_widgets_that_outputs_still_show_are_kept_with_all_that_they_hold():
    old = {
        "box": {"children": ["IPY_MODEL_grid"]},
        "grid": {"layout": "IPY_MODEL_size"},
        "size": {},
        "cleared": {},
        "live": {},
    }
    new = notebook(["box", "live", "unknown"], {"live": 2})
    keep_models(new, notebook(["box", "cleared"], old))
    assert new["metadata"]["widgets"][STATE]["state"] == {name: old[name] for name in ("box", "grid", "size")} | {
        "live": 2
    }


def test_a_link_is_kept_with_the_two_grids_that_it_joins():
    def link(source, target):
        ends = {"source": [f"IPY_MODEL_{source}", "frame"], "target": [f"IPY_MODEL_{target}", "frame"]}
        return {"model_name": "LinkModel", "state": ends}

    old = {"a": {}, "b": {}, "cleared": {}, "whole": link("a", "b"), "loose": link("a", "cleared")}
    new = notebook(["a", "b"], {})
    keep_models(new, notebook(["a", "b", "cleared"], old))
    assert new["metadata"]["widgets"][STATE]["state"].keys() == {"a", "b", "whole"}


@pytest.mark.parametrize("path", ["copy.ipynb", "elsewhere/copy.ipynb", "other.ipynb"])
def test_a_copy_keeps_its_boards_wherever_it_is_saved(tmp_path, path):
    files = {"first": json.dumps(notebook(["a"], {"a": {}})), "other": json.dumps(notebook([], {})), "damaged": "{"}
    keeper = Keeper(tmp_path)
    for name, text in files.items():
        (tmp_path / f"{name}.ipynb").write_text(text)
        with suppress(StopIteration):  # asyncio.run would clash with Playwright's loop.
            keeper.note(None, "", {"action": "get", "path": f"{name}.ipynb"}).send(None)
    copy = notebook(["a"], {})
    keeper.before_saving({"type": "notebook", "content": copy}, path)
    assert copy["metadata"]["widgets"][STATE]["state"] == {"a": {}}
