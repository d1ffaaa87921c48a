"""`vollschaf host`: a classroom with no notebook."""

import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from time import sleep

from vollschaf._cli.errors import CommandError


def start(
    folder: Path, *, network: bool, address: str | None, port: int | None, language: str | None, browser: bool
) -> None:
    from vollschaf._base.text import in_language
    from vollschaf._boards.server.addresses import LOOPBACK, valid_address
    from vollschaf._classroom.host import ClassHost

    try:
        host = ClassHost(folder, network=network, address=valid_address(address), port=port, language=language)
    except (ValueError, RuntimeError, OverflowError) as error:
        raise CommandError(str(error)) from None
    with closing(host), suppress(KeyboardInterrupt):
        if not host.link(""):
            raise CommandError(in_language(host.problem, "en"))
        # By loopback, so that the teacher's token never crosses the network.
        page = f"http://{LOOPBACK}:{host.port}/{host.admit_teacher()}"
        print(f"Your page, for you alone: {page}\nPupils join today at: {host.room.door_link or '-'}")
        print(in_language(host.problem, "en") or f"The class is kept in {folder}. Ctrl+C stops.", flush=True)
        if browser:
            webbrowser.open(page)
        while True:
            sleep(0.5)  # A Ctrl+C that comes just before a sleep is noticed only after it.
