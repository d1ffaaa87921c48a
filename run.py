#!/usr/bin/env python3
"""Sets up whatever is missing, in .venv beside this file, and then runs one command.

    python3 run.py play [options]    play in the browser, with no notebook
    python3 run.py host [options]    run a class on its own devices, with no notebook
    python3 run.py lab [options]     play in JupyterLab
    python3 run.py lite [options]    build a web site on which the notebooks run with nothing installed
    python3 run.py test [options]    run the tests; --quick leaves out the slow ones, and other options are pytest's
    python3 run.py setup [--quick]   install the test tools, the linters and, unless --quick, Chromium; run nothing

`play`, `host`, `lab` and `lite` list their options with --help. On Windows, write `py` for `python3`.
"""

# An old Python must get as far as the message that it is too old.
from __future__ import annotations

import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
import venv
from io import TextIOWrapper
from pathlib import Path
from typing import NoReturn
from urllib.request import urlopen

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / "Scripts" / "python.exe" if os.name == "nt" else VENV / "bin" / "python"
INSTALLED = VENV / "vollschaf-extras.json"
OLDEST_PYTHON = (3, 11)

EXTRAS = {
    "play": {"host"},
    "host": {"host"},
    "lab": {"lab", "host", "fast"},  # Naming "host" lets `play` and `host` start later with no network.
    "lite": {"lite"},
    "test": {"test"},
    "setup": {"test", "lint"},
}
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
CHROMIUM_PLACES = (
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
)
PIP_APP = "https://bootstrap.pypa.io/pip/pip.pyz"


def main(arguments: list[str]) -> None:
    command, *options = arguments or ["--help"]
    if command not in EXTRAS:
        print(__doc__)
        sys.exit(0 if command in ("-h", "--help") else f"There is no command {command!r}.")
    make_environment()
    install(EXTRAS[command])
    if command in ("play", "host", "lab", "lite"):
        hand_over("vollschaf", command, *options)
    if "--quick" not in options and (chromium := obtain_chromium()):
        os.environ["VOLLSCHAF_CHROMIUM"] = chromium
    if command == "test":
        os.chdir(ROOT)
        hand_over("pytest", *options)


def succeeds(*command: str | Path, quietly: bool = False) -> bool:
    try:
        return subprocess.run(command, capture_output=quietly, check=False).returncode == 0
    except OSError:
        return False


def say(news: str) -> None:
    print(f"run.py: {news}", flush=True)


def hand_over(module: str, *options: str) -> NoReturn:
    """Runs `module` as if the environment had been activated, so that `!pip` in a notebook is the right pip."""
    os.environ.update(VIRTUAL_ENV=str(VENV), PATH=f"{PYTHON.parent}{os.pathsep}{os.getenv('PATH', os.defpath)}")
    command = [str(PYTHON), "-m", module, *options]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Older Pythons read pip's note of where the checkout is in the local code page, which garbles an umlaut.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT / "src"), os.getenv("PYTHONPATH")]))
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches the child too, which decides what it means.
    sys.exit(subprocess.call(command))


# Python packages


def make_environment() -> None:
    if not (VENV / "pyvenv.cfg").exists():
        if sys.version_info < OLDEST_PYTHON:
            sys.exit(f"Voll Schaf needs Python 3.11 or newer, but {sys.executable} is {sys.version.split()[0]}.")
        say(f"making {VENV}")
        venv.create(VENV, symlinks=os.name != "nt")
    if not succeeds(PYTHON, "-c", f"import sys; sys.exit(sys.version_info < {OLDEST_PYTHON})", quietly=True):
        sys.exit(f"The Python in {VENV} is gone or too old. Delete that folder and run this again.")


def install(extras: set[str]) -> None:
    """Calls pip only for new extras, a changed pyproject.toml or a checkout that has moved."""
    state = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    try:
        done = set(json.loads(INSTALLED.read_text(encoding="utf-8"))[state])
    except (OSError, ValueError, KeyError):
        done = set()
    if extras <= done:
        return
    if not succeeds(PYTHON, "-c", "import pip", quietly=True):
        obtain_pip()
    say(f"installing the package with its extras: {', '.join(sorted(extras))}")
    if not pip_install(extras):
        # numba is late to each new Python, and missing on some processors.
        if "fast" not in extras or not pip_install(extras - {"fast"}):
            sys.exit("pip could not install the package; its reason is above.")
        say("going on without numba: everything works, but long proofs use only one core")
    INSTALLED.write_text(json.dumps({state: sorted(done | extras)}), encoding="utf-8")


def pip_install(extras: set[str]) -> bool:
    project = f"{ROOT}[{','.join(sorted(extras))}]"
    return succeeds(PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--prefer-binary", "-e", project)


def obtain_pip() -> None:
    """Debian and Ubuntu ship Python without it. Another pip can install it: the system's, or pip's own zip app."""
    if succeeds(PYTHON, "-m", "ensurepip", "--default-pip", quietly=True):
        return
    if succeeds(sys.executable, "-m", "pip", "--python", PYTHON, "install", "pip", quietly=True):
        return
    say(f"this Python has no pip; downloading {PIP_APP}")
    advice = "On Debian or Ubuntu, the package python3-venv provides it: `sudo apt install python3-venv`."
    try:
        with urlopen(PIP_APP, timeout=60) as download:
            (VENV / "pip.pyz").write_bytes(download.read())
    except OSError as error:
        sys.exit(f"Can't download pip: {error}. {advice}")
    if not succeeds(PYTHON, VENV / "pip.pyz", "install", "--quiet", "pip"):
        sys.exit(f"Can't install pip. {advice}")


# The browser for the tests


def obtain_chromium() -> str | None:
    """Its path, or None for Playwright's own."""
    if chosen := os.getenv("VOLLSCHAF_CHROMIUM"):
        path = shutil.which(chosen) or sys.exit(f"VOLLSCHAF_CHROMIUM is {chosen!r}, which is not a program.")
        return str(Path(path).absolute())
    if (found := installed_chromium()) or starts(None):
        return found
    say("no Chromium found; asking Playwright to download one")
    if succeeds(PYTHON, "-m", "playwright", "install", "--only-shell", "chromium") and starts(None):
        return None
    if shutil.which("apt-get") and os.geteuid() == 0:  # As in a fresh container.
        say("installing chromium with apt-get")
        succeeds("apt-get", "update")  # An update that fails for one source still leaves the others usable.
        succeeds("apt-get", "install", "-y", "--no-install-recommends", "chromium")
    return installed_chromium() or sys.exit(
        "The tests need Chromium or Chrome. Install one (on Debian: `sudo apt install chromium`), "
        "or set VOLLSCHAF_CHROMIUM to its path."
    )


def installed_chromium() -> str | None:
    paths = map(shutil.which, (*CHROMIUM_NAMES, *map(os.path.expandvars, CHROMIUM_PLACES)))
    return next((path for path in paths if path and starts(path)), None)


def starts(chromium: str | None) -> bool:
    """Being there is not enough: a download may lack libraries, and Ubuntu's `chromium-browser` may be a stub."""
    trial = (
        "from playwright.sync_api import sync_playwright\n"
        f"with sync_playwright() as p: p.chromium.launch(executable_path={chromium!r}).close()"
    )
    return succeeds(PYTHON, "-c", trial, quietly=True)


if __name__ == "__main__":
    if isinstance(sys.stdout, TextIOWrapper):  # On Windows, a pipe's code page may lack a letter of a folder's name.
        sys.stdout.reconfigure(errors="replace")
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"run.py: {error}")
