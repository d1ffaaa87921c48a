"""`vollschaf play`: the menu of the site's first page, served from this computer with no notebook."""

import webbrowser
from contextlib import suppress
from pathlib import Path
from time import sleep

from vollschaf._cli.errors import CommandError

FOLDER_NAME = "vollschaf-games"
_LARGEST_UPLOAD = 6_000_000  # A game file or a backup, as base 64.


def start(folder: Path | None, *, language: str | None, browser: bool) -> None:
    from vollschaf._base.text import in_language
    from vollschaf._modes.base.requests import Reply
    from vollschaf._modes.start.mode import open_menu
    from vollschaf._server.guest_host import GuestHost
    from vollschaf._server.host import Host
    from vollschaf._server.visitor import Visitor
    from vollschaf._table.guests import new_token
    from vollschaf._viewer import Exit, words

    folder = folder or Path.home() / FOLDER_NAME
    folder.mkdir(parents=True, exist_ok=True)
    host, menu = Host(None, largest_message=_LARGEST_UPLOAD), open_menu(folder, language)
    visitor = host.visitors[token := new_token()] = Visitor(menu, largest_message=_LARGEST_UPLOAD)
    visitor.viewer.exit = Exit(words.HOME, lambda: Reply(switch=menu), menu)
    GuestHost(visitor.viewer, None)
    host.serve(network=False)
    if host.problem:
        raise CommandError(in_language(host.problem, "en"))
    print(f"Play at: {host.link(token)}\nGames and progress are kept in {folder}. Ctrl+C stops.", flush=True)
    with suppress(KeyboardInterrupt):
        if browser:
            webbrowser.open(host.link(token))
        while True:
            sleep(3600)
    host.dismiss(token)
    host.stop()
