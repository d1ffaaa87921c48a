"""Tells whether a connection over the loopback comes from the account that runs this program."""

import os
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

import psutil

End: TypeAlias = tuple[str, int]
"""An IPv4 address and a port."""

_ESTABLISHED = "01"  # Linux lists a closed socket as root's.


def is_own_connection(start: End, end: End) -> bool:
    """The answer is False if the system doesn't tell."""
    if sys.platform == "linux":
        # Root can read our files anyway, and relays the connections into a container or into WSL.
        return _linux_owner(start, end) in (os.geteuid(), 0)
    return is_own_by_table(start, end) if sys.platform == "win32" else is_own_by_search(start, end)


def _linux_owner(start: End, end: End) -> int | None:
    wanted = [f"{int.from_bytes(socket.inet_aton(ip), sys.byteorder):08X}:{port:04X}" for ip, port in (start, end)]
    with suppress(OSError):
        for line in Path("/proc/net/tcp").read_text("ascii").splitlines():
            if (columns := line.split())[1:4] == [*wanted, _ESTABLISHED]:
                return int(columns[7])
    return None


def is_own_by_table(start: End, end: End) -> bool:
    """Windows lists each connection with its process. Process 0 is the system itself, and under Wine it holds all."""
    with suppress(psutil.Error):  # The process has ended, or is another account's.
        for each in psutil.net_connections("tcp4"):
            if (each.laddr, each.raddr, each.status) == (start, end, psutil.CONN_ESTABLISHED) and each.pid is not None:
                return each.pid == 0 or bool(psutil.Process(each.pid).username() == psutil.Process().username())
    return False


def is_own_by_search(start: End, end: End) -> bool:
    """macOS shows that list to root only, so each of our processes is asked for its connections."""
    account = psutil.Process().username()
    for process in psutil.process_iter():
        with suppress(psutil.Error):  # It has ended, or is none of our business.
            held = process.net_connections("tcp4") if process.username() == account else []
            if any((each.laddr, each.raddr) == (start, end) for each in held):
                return True
    return False
