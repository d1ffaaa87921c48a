import io
import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from vollschaf._base import progress as _progress
from vollschaf._cli import main
from vollschaf._cli.notebooks import bundled_notebooks, copy_missing, visible_files


def test_copying_the_notebooks_keeps_edits_and_brings_back_what_is_missing(tmp_path):
    bundled = list(visible_files(bundled_notebooks()))
    assert copy_missing(bundled_notebooks(), tmp_path) == len(bundled)
    (tmp_path / "play.ipynb").write_text("mine")
    (tmp_path / "de" / "spielen.ipynb").unlink()
    assert copy_missing(bundled_notebooks(), tmp_path) == 1
    assert (tmp_path / "play.ipynb").read_text() == "mine"
    assert list(visible_files(tmp_path)) == bundled


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["lab", "--folder", "notes.txt/below"], "Choose another with --folder"),
        (["lab", "--notebook-dir=."], "Choose the folder with --folder"),
        (["lite", "."], "is in use, and not by an earlier site"),
        (["lite", "--notebooks", "nowhere"], "There is no folder"),
        (["lite", "--notebooks", "."], "need folders apart"),
    ],
)
def test_a_command_that_cannot_work_says_why_and_touches_nothing(arguments, said, tmp_path, monkeypatch):
    pytest.importorskip("jupyterlab", reason="Under Wine, JupyterLab and JupyterLite are not installed.")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(SystemExit, match=said):
        main(arguments)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("notes.txt", "mine")]


def test_a_class_opens_in_a_folder_whose_name_the_outputs_code_page_lacks(tmp_path, monkeypatch):
    def press_ctrl_c(seconds):
        raise KeyboardInterrupt

    monkeypatch.setattr("vollschaf._cli.host.sleep", press_ctrl_c)
    monkeypatch.setattr(sys, "stdout", output := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    main(["host", str(tmp_path / "Łódź"), "--no-browser"])
    assert "?ód?. Ctrl+C stops." in output.buffer.getvalue().decode("cp1252")


@pytest.mark.parametrize(
    ("commands", "fetched"),
    [(["test"], ["packages", "browser"]), (["test --quick"], ["packages"]), (["lab", "host", "play"], ["packages"])],
)
def test_run_py_fetches_only_what_it_lacks_and_needs(commands, fetched, tmp_path, monkeypatch):
    start, steps = runpy.run_path(str(Path(__file__).parents[2] / "run.py"))["main"], []
    start.__globals__.update(
        INSTALLED=tmp_path / "installed.json",
        make_environment=lambda: None,
        succeeds=lambda *command, quietly: True,
        pip_install=lambda extras: steps.append("packages") or True,
        obtain_chromium=lambda: steps.append("browser"),
        hand_over=lambda *command: sys.exit(),
    )
    monkeypatch.chdir(tmp_path)
    for command in commands:
        with pytest.raises(SystemExit):
            start(command.split())
    assert steps == fetched


@pytest.mark.slow
def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, vollschaf; vollschaf.Position.random().legal_moves(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "vollschaf._rules" in loaded
    assert not {"anywidget", "ipywidgets", "traitlets", "numpy", "numba", "wasmtime", "loky"}.intersection(loaded)


def test_progress_is_one_line_in_a_notebook_that_is_empty_in_the_end(monkeypatch):
    shown = []
    handle = SimpleNamespace(update=lambda bundle, raw: shown.append(bundle["text/plain"]))
    display = SimpleNamespace(display=lambda bundle, **options: handle.update(bundle, True) or handle)
    ipython = SimpleNamespace(get_ipython=lambda: SimpleNamespace(kernel=1), display=display)
    monkeypatch.setitem(sys.modules, "IPython", ipython)
    monkeypatch.setattr(_progress, "_SECONDS_BEFORE_SHOWING", 0)
    with _progress.Progress("Games", 40, done=3):
        assert "3/40" in shown[-1]
    assert shown[-1] == ""


@pytest.mark.slow
def test_a_playing_board_loads_no_other_feature():
    code = "import sys, vollschaf as vs; vs.play(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    others = ("_classroom", "_coursework", "_practice", "_boards.review")
    assert "vollschaf._boards.play.mode" in loaded
    assert [name for name in loaded if name.removeprefix("vollschaf.").startswith(others)] == []
