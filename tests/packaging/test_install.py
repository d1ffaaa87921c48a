"""The package installs into a new environment and plays there, with no Node and no checkout in reach."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
STATIC = ROOT / "src" / "vollschaf" / "_boards" / "static"
OURS = ("PYTHON", "GIT_", "NUMBA_", "VOLLSCHAF_")
COLABS_KERNEL = ["ipykernel==6.17.1", "ipython==7.34.0", "traitlets==5.7.1", "ipython-genutils"]
UNTIL_COMPILED = """
import vollschaf as vs
from vollschaf._engine.search import compiler
vs.bot("strong", nodes=450_000)(vs.Position.named("meadow"))
compiler._COMPILER._thread.join(300)
print("compiled" if compiler.compiled_kernels() else "plain")
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs a command for which git is the only program on the PATH."""
    programs = tmp_path_factory.mktemp("programs")
    (programs / "git").symlink_to(shutil.which("git"))
    environment = {name: value for name, value in os.environ.items() if not name.startswith(OURS)}

    def run(*command, cwd=programs):
        done = subprocess.run(command, cwd=cwd, env=environment | {"PATH": str(programs)}, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    return run


@pytest.fixture(scope="module")
def repository(tmp_path_factory, run):
    """The working tree as git would commit it, so that a file which git ignores is missed here too."""
    copy = tmp_path_factory.mktemp("repository")
    for folder in ("src", "notebooks"):
        shutil.copytree(ROOT / folder, copy / folder)
    for file in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / file, copy)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "--all"], [*author, "commit", "--message=Test"]):
        run("git", *command, cwd=copy)
    return copy


class Environment:
    def __init__(self, folder, run):
        self.folder, self.run = folder / "with spaces ä", run
        venv.create(self.folder, symlinks=True)
        self.python = self.folder / "bin" / "python"

    def install(self, *arguments):
        self.run(sys.executable, "-m", "pip", "--python", self.python, "install", "--no-compile", *arguments)

    def play(self, *arguments):
        found = json.loads(self.run(self.python, Path(__file__).with_name("play_installed.py"), *arguments))
        assert Path(found["package"]).is_relative_to(self.folder)
        assert (found["phase"], found["page"]) == ("over", "<!doctype html>")
        assert found["has_picture"]
        assert found["script"] == (STATIC / "board.js").read_text(encoding="utf-8")
        assert found["style"] == (STATIC / "board.css").read_text(encoding="utf-8")
        assert {"play.ipynb", "spielen.ipynb", "lesson-5-bots.ipynb"} <= set(found["notebooks"])
        return found


@pytest.mark.slow
def test_a_git_url_installs_with_just_what_it_needs(repository, run, tmp_path):
    environment = Environment(tmp_path, run)
    environment.install(f"git+{repository.as_uri()}")
    found = environment.play()
    assert "vollschaf-board" in found["threads"]
    assert found["compiled"]
    assert not list(environment.folder.glob("lib/*/site-packages/numpy"))
    with pytest.raises(AssertionError, match="JupyterLab is not installed"):
        run(environment.folder / "bin" / "vollschaf", "lab")


@pytest.fixture(scope="module")
def wheel(repository, run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", f"--wheel-dir={folder}", repository)
    [wheel] = folder.glob("vollschaf-*-py3-none-any.whl")
    return wheel


def test_a_fresh_install_gets_numbas_search_by_itself(wheel, run, tmp_path):
    pytest.importorskip("numba")
    environment = Environment(tmp_path, run)
    environment.install("--no-deps", wheel)
    [packages] = environment.folder.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))  # Saves installing numba once more.
    assert run(environment.python, "-W", "error", "-c", UNTIL_COMPILED).strip() == "compiled"
    assert len(list(packages.glob("vollschaf/**/*.nbc"))) >= 2


def test_a_wheel_plays_without_threads_on_the_old_libraries_of_colab(wheel, run, tmp_path):
    environment = Environment(tmp_path, run)
    environment.install(*COLABS_KERNEL, "psygnal", "typing-extensions", "polib", "tqdm", "filelock", "beautifulsoup4")
    environment.install("--no-deps", wheel, "anywidget", "ipywidgets==7.7.1")  # Its own would bring a whole Jupyter.
    assert environment.play("--as-in-colab")["threads"] == ["MainThread"]
