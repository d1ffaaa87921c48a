"""`vollschaf play`: the menu of the site's first page, served from this computer with no notebook."""

import re
import webbrowser
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from secrets import choice
from time import sleep
from typing import NamedTuple

from vollschaf._base.checks import whole_number
from vollschaf._base.store import Data, Store, StoreError
from vollschaf._base.text import _
from vollschaf._cli.errors import CommandError

FOLDER_NAME = "vollschaf-games"
_LARGEST_UPLOAD = 6_000_000  # A game file or a backup, as base 64.
_PORTS = range(20_000, 30_000)  # No system hands these out for outgoing connections, so they are free tomorrow too.


class Address(NamedTuple):
    """The token keeps out other sites in the browser."""

    port: int
    token: str

    @property
    def link(self) -> str:
        return f"http://127.0.0.1:{self.port}/{self.token}"


def _read_address(data: Data) -> Address:
    if not re.fullmatch(r"[\w-]{22,100}", data["token"], re.ASCII):
        raise ValueError("its token is damaged")
    return Address(whole_number("The port", data["port"], least=1024, most=65_535), data["token"])


def saved_address(store: Store) -> Address | None:
    """A damaged address is simply replaced, as it holds nobody's work."""
    with suppress(StoreError):
        return store.read(_read_address)
    return None


def start(folder: Path | None, *, language: str | None, browser: bool) -> None:
    folder = folder or Path.home() / FOLDER_NAME
    folder.mkdir(parents=True, exist_ok=True)
    store = Store(folder / "address.json", "address")
    with ExitStack() as held:
        try:
            held.enter_context(store.locked(seconds=0))
        except TimeoutError:
            _lead_to_the_running_menu(store, browser=browser)
        else:
            _serve(folder, store, language=language, browser=browser)


def _lead_to_the_running_menu(store: Store, *, browser: bool) -> None:
    address = saved_address(store)
    if not address:
        raise CommandError("It is running already for this folder, in another window.")
    print(f"Play at: {address.link}\nIt is running already, in another window.")
    if browser:
        webbrowser.open(address.link)


def _serve(folder: Path, store: Store, *, language: str | None, browser: bool) -> None:
    from vollschaf._base.text import in_language
    from vollschaf._boards.requests import Reply
    from vollschaf._boards.server.guest_host import GuestHost
    from vollschaf._boards.server.host import Host
    from vollschaf._boards.server.visitor import Visitor
    from vollschaf._boards.table.guests import new_token
    from vollschaf._boards.viewer import Exit
    from vollschaf._practice.start import open_menu

    saved = saved_address(store)
    port, token = saved or Address(choice(_PORTS), new_token())
    host, menu = Host(None, port, largest_message=_LARGEST_UPLOAD), open_menu(folder, language)
    visitor = host.visitors[token] = Visitor(menu)
    visitor.viewer.exit = Exit(_("Home"), lambda: Reply(switch=menu), menu)
    GuestHost(visitor.viewer, None)
    host.serve(network=False)
    if not host.link(token):
        raise CommandError(in_language(host.problem, "en"))
    if host.port != port:  # The bookmark may have shown the token to whichever program has the port now.
        host.visitors = {(token := new_token()): visitor}
    host.lasting_token = token
    host.visitors[spare := new_token()] = visitor
    refused = (
        "A browser was refused, as it doesn't seem to run under your account. If it is yours, use this link today:"
    )
    host.on_other_account = cache(lambda: print(refused, host.link(spare), sep="\n", flush=True))
    address = Address(host.port, token)
    if address != saved:
        store.path.touch()
        store.path.chmod(0o600)
        store.write(address._asdict())
    with suppress(KeyboardInterrupt):
        print(f"Play at: {address.link}\nGames and progress are kept in {folder}. Ctrl+C stops.", flush=True)
        if saved and address != saved:
            taken = f"Another program has port {saved.port}, so the address has changed. Renew your bookmark."
            print(taken, flush=True)
        if browser:
            webbrowser.open(address.link)
        while True:
            sleep(0.5)  # A Ctrl+C that comes just before a sleep is noticed only after it.
    host.dismiss(token, "moving")  # The page then keeps trying, and finds tomorrow's server.
    host.stop()
