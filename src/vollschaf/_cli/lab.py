"""`vollschaf lab`: the user's own copy of the notebooks, in JupyterLab."""

import json
import os
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from vollschaf._cli.errors import CommandError, require
from vollschaf._cli.notebooks import bundled_notebooks, copy_missing, first_notebook

FOLDER_NAME = "vollschaf-notebooks"
KEEP_BOARDS = "--ServerApp.jpserver_extensions=vollschaf._cli.keep_boards=True"
_WORKSPACE = "vollschaf"
_LOCALES = {"de": "de_DE"}


def start(folder: Path | None, language: str, for_jupyter: list[str]) -> None:
    require("JupyterLab", ["jupyterlab"], "jupyterlab")
    if any(option.startswith(("--notebook-dir", "--ServerApp.root_dir")) for option in for_jupyter):
        raise CommandError("Choose the folder with --folder, so that the notebooks are copied to it.")
    folder = folder or _default_folder()
    try:
        copied = copy_missing(bundled_notebooks(), folder)
    except OSError as error:
        raise CommandError(f"Can't write to {folder}: {error.strerror}. Choose another with --folder.") from None
    print(f"Your notebooks are in {folder} ({copied or 'none'} new). Ctrl+C stops JupyterLab.", flush=True)
    options = _jupyter_options(folder, language, for_jupyter)
    _prepare_workspace()
    with TemporaryDirectory(prefix="vollschaf-") as config:
        _set_defaults(Path(config), language)
        import_module("jupyterlab.labapp").LabApp.launch_instance(options)


def _set_defaults(config: Path, language: str) -> None:
    """Changes JupyterLab's defaults for this run only. Whatever the user has chosen in its settings still counts."""
    defaults: dict[str, object] = {
        "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
        # With the boards' state in the notebook, it shows their last position on the next day.
        "@jupyter-widgets/jupyterlab-manager:plugin": {"saveState": True},
    }
    if locale := _LOCALES.get(language):
        defaults["@jupyterlab/translation-extension:plugin"] = {"locale": locale}
        if not find_spec(f"jupyterlab_language_pack_{locale}"):
            print(f"For JupyterLab's own menus in this language, install jupyterlab-language-pack-{locale}.")
    (config / "labconfig").mkdir()
    (config / "labconfig" / "default_setting_overrides.json").write_text(json.dumps(defaults), encoding="utf-8")
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, [os.getenv("JUPYTER_CONFIG_PATH"), str(config)]))


def _prepare_workspace() -> None:
    """Folds the file browser away at first, since it would leave a phone only 60 px for the notebook."""
    place = import_module("jupyterlab.commands").get_workspaces_dir()
    workspaces = import_module("jupyterlab_server.workspaces_handler").WorkspacesManager(place)
    layout = {"layout-restorer:data": {"left": {"collapsed": True, "visible": True}}}
    with suppress(OSError, ValueError):  # JupyterLab reads the same file, and says what is wrong with it.
        if not workspaces.load(_WORKSPACE)["data"]:
            workspaces.save(_WORKSPACE, json.dumps({"data": layout, "metadata": {"id": _WORKSPACE}}))


def _default_folder() -> Path:
    here = Path.cwd()
    return here if here.name == FOLDER_NAME else here / FOLDER_NAME


def _jupyter_options(folder: Path, language: str, given: list[str]) -> list[str]:
    # As the default address, the notebook is also in the links that Jupyter prints under --no-browser.
    address = f"/lab/workspaces/{_WORKSPACE}/tree/{first_notebook(language)}"
    ours = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url={address}"]
    ours.append(KEEP_BOARDS)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        ours.append("--allow-root")
    # Jupyter refuses an option that is given twice.
    names = {option.partition("=")[0] for option in given}
    return [option for option in ours if option.partition("=")[0] not in names] + given
