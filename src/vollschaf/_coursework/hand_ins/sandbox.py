"""Confines this process for good: it reads its own folder and Python's, writes only its own, and has no network.

Python's audit hook does that on every system, for all that goes through Python. On Linux, Landlock has the kernel
enforce it as well, which also holds for compiled code.
"""

import os
import re
import socket
import sys
import sysconfig
import tempfile
from contextlib import suppress
from inspect import currentframe
from pathlib import Path
from typing import Any

from vollschaf._base.student_code import is_library

MAX_MEMORY = 2 * 1024**3

_KEPT_VARIABLES = re.compile(
    r"(PYTHON|VOLLSCHAF_|LC_|OMP_|OPENBLAS_|PROCESSOR_).*"
    r"|PATH|LANG|TZ|(DY)?LD_LIBRARY_PATH|MPLBACKEND|SYSTEMROOT|WINDIR|NUMBER_OF_PROCESSORS"
)
_HOME_VARIABLES = ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP")
# Libraries load these, or look in them for the time zone, file types and the number of cores.
_OF_THE_SYSTEM = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/share", "/nix/store", "/System/Library"),
    *("/etc/ld.so.cache", "/etc/localtime", "/etc/mime.types", "/dev/urandom"),
    *("/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu", "/sys/fs/cgroup"),
)

_WRITING_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC | getattr(os, "O_TEMPORARY", 0)
_LISTING_EVENTS = {"os.listdir", "os.scandir"}
# For each event, how many of its first arguments are paths that it changes.
_WRITING_EVENTS = {
    **dict.fromkeys(("os.remove", "os.rmdir", "os.mkdir", "os.truncate", "shutil.rmtree", "sqlite3.connect"), 1),
    **dict.fromkeys(("os.chmod", "os.chown", "os.chflags", "os.utime", "os.setxattr", "os.removexattr"), 1),
    **dict.fromkeys(("os.rename", "os.link", "os.symlink", "_winapi.CreateJunction", "_winapi.CopyFile2"), 2),
    "_winapi.CreateFile": 1,
}
_NETWORK_EVENTS = {
    *("socket.bind", "socket.connect", "socket.sendto", "socket.sendmsg"),
    *("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr", "socket.getnameinfo"),
}
_PROGRAM_EVENTS = {
    *("subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.fork", "os.forkpty"),
    *("os.startfile", "os.kill", "os.killpg", "webbrowser.open", "_winapi.CreateProcess", "_winapi.OpenProcess"),
    *("winreg.CreateKey", "winreg.DeleteKey", "winreg.DeleteValue", "winreg.SetValue"),
}

is_confined = False


def limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        if resource.getrlimit(resource.RLIMIT_DATA)[0] == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))


def confine(folder: Path) -> None:
    global is_confined
    sys.path[:] = _libraries()
    readable = _readable()
    _move_home(folder / "home")
    if sys.platform == "linux":
        _landlock(folder, readable)
    sys.addaudithook(_Guard(folder, readable).check)
    is_confined = True


def _libraries() -> list[str]:
    """Returns the search path without the teacher's own folders."""
    extensions = Path(sys.base_prefix, "DLLs")
    return [place for place in sys.path if is_library(place) or Path(place) == extensions]


def _readable() -> list[Path]:
    """A whole `sys.prefix` is not among these, since a virtual environment may be the teacher's own folder."""
    places: list[str | Path] = [*sys.path, Path(__file__).parents[2], sysconfig.get_path("stdlib"), *_OF_THE_SYSTEM]
    places += [Path(prefix, name) for prefix in (sys.prefix, sys.base_prefix) for name in ("lib", "Library", "share")]
    return [Path(place).resolve() for place in places if Path(place).exists()]


def _move_home(home: Path) -> None:
    """Variables such as JupyterHub's token go, and libraries keep their settings and caches in `home`."""
    home.mkdir(exist_ok=True)
    os.chdir(home)
    for name in [name for name in os.environ if not _KEPT_VARIABLES.fullmatch(name)]:
        del os.environ[name]
    os.environ.update(dict.fromkeys(_HOME_VARIABLES, str(home)))
    tempfile.tempdir = str(home)


def _landlock(folder: Path, readable: list[Path]) -> None:
    from py_landlock import AccessFs, Landlock, LandlockError

    rules = Landlock(strict=False)
    with suppress(LandlockError, OSError):  # An older kernel, or a container, may lack it. The audit hook remains.
        rules.allow_read_write(folder).add_path_rule(folder, access=AccessFs.REFER)
        rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.TRUNCATE)
        rules.allow_read(*filter(Path.is_dir, readable))
        rules.add_path_rule(*(place for place in readable if not place.is_dir()), access=AccessFs.READ_FILE)
        rules.apply()


class _Guard:
    def __init__(self, folder: Path, readable: list[Path]) -> None:
        self._writable = [folder]
        self._readable = [folder, *readable]

    def check(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            self._check_path(arguments[0], is_writing=bool(arguments[2] & _WRITING_FLAGS))
        elif event in _LISTING_EVENTS:
            self._check_path(arguments[0], is_writing=False)
        elif event in _WRITING_EVENTS:
            for path in arguments[: _WRITING_EVENTS[event]]:
                self._check_path(path, is_writing=True)
        elif event in _NETWORK_EVENTS and not _is_for_socket_pair():
            raise PermissionError("A hand-in has no network")
        elif event in _PROGRAM_EVENTS:
            raise PermissionError("A hand-in can't start or control other programs")

    def _check_path(self, given: Any, *, is_writing: bool) -> None:
        if isinstance(given, int) or given == os.devnull:  # A number stands for a file that is open already.
            return
        name = os.fsdecode(given or ".")
        path = Path(os.path.realpath(name))
        if not any(map(path.is_relative_to, self._writable if is_writing else self._readable)):
            raise PermissionError(13, "A hand-in can use only its own folder", name)


def _is_for_socket_pair() -> bool:
    """On Windows, asyncio needs a pair of sockets that are connected to each other."""
    frame = currentframe()
    while frame is not None and frame.f_code is not socket.socketpair.__code__:
        frame = frame.f_back
    return frame is not None
