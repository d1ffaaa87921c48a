import gzip
import json
import re
import sys
import types
from contextlib import suppress
from urllib.error import HTTPError
from urllib.parse import urljoin, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from support.device import Device, is_listening
from support.fuzz_targets import request_types
from support.games import SMALL
from support.page import Page, blocks_in, eventually
from support.threads import Pause, started
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import vollschaf as vs
from vollschaf._base.changes import start_thread
from vollschaf._boards import reruns
from vollschaf._boards.server import addresses, handlers, server
from vollschaf._boards.server import visitor as roles
from vollschaf._boards.server.guest_host import GuestHost

FIRST, REPLY = "0,0>4,0:1", "4,2>0,2:2"


@pytest.fixture
def host():
    return Page(vs.play("human", "guest", game=SMALL))


@pytest.fixture
def guest(host):
    return Device(host.board.invitations[1])


def fetch(link, **headers):
    return build_opener(ProxyHandler({})).open(Request(link, headers=headers), timeout=30).read()


def farewell(device):
    with pytest.raises(ConnectionClosed) as closed:
        device.until(lambda: False)
    return closed.value.rcvd.reason


def test_a_guest_moves_their_own_seat_in_their_own_language_and_others_watch(host):
    link = host.board.invitations[1]
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{22}", link)
    assert {"picture", "code"} <= {block["kind"] for block in blocks_in(host.view)}
    guest, watcher = Device(link, "de-AT,en;q=0.5"), Device(host.board.watch_link)
    assert guest.view["status"] == "Rot ist am Zug"
    assert guest.ask("move", move=FIRST, seat=0)["reason"] == "not_your_seat"
    assert guest.ask("move", move=FIRST)["reason"] == "not_your_turn"
    host.do("move", move=FIRST)
    assert host.ask("move", move=REPLY, seat=1)["reason"] == "not_your_seat"
    guest.sees("Blau: Teile")
    guest.do("move", move=REPLY)
    watcher.sees("Blue moved 2 sheep")
    assert host.board.ply == 2
    assert not any(urlsplit(link).path[1:] in text for text in watcher.state.values())


def test_undo_needs_the_others_consent(host, guest):
    host.do("move", move=FIRST)
    host.do("undo")
    guest.sees("Red would like to take back")
    assert host.ask("agree", yes=True)["reason"] == "stale"
    guest.press("No")
    assert (host.board.ply, host.ask("undo")["reason"]) == (1, "no_undo")
    guest.do("move", move=REPLY)
    guest.do("undo")
    assert host.board.ply == 2
    host.press("Allow")
    assert host.board.ply == 1


def test_the_host_cannot_take_a_move_back_by_way_of_the_review(host, guest):
    host.do("move", move=FIRST)
    host.press("Review")
    host.do("walk", by=-1)
    host.do("move", move="0,0>4,0:2")
    guest.sees("the host is looking")
    assert guest.ask("move", move=REPLY)["reason"] == "looking"
    host.press("Play")
    assert [str(move) for move in host.board.game.moves] == [FIRST]


def test_who_is_away_is_shown_and_a_move_sent_twice_across_a_cut_is_made_once(host, guest):
    host.do("move", move=FIRST)
    guest.sees("Blue: split")
    request = guest.stamp("move", move=REPLY)
    guest.tell({"request": request})
    eventually(lambda: host.board.ply == 2)
    guest.close()
    eventually(lambda: "away" in host.says())
    back = Device(guest.link)
    back.tell({"request": request})
    back.until(lambda: back.verdicts)
    assert (back.verdicts[0]["ok"], host.board.ply) == (True, 2)
    eventually(lambda: "away" not in host.says())


def test_a_guest_seat_chosen_in_new_opens_the_server_and_giving_it_up_closes_it():
    page = Page(vs.play(game=SMALL))
    assert page.board.invitations == {}
    assert page.new_game("reseat", seats=["guest", "human", "nobody", "nobody"])["ok"]
    guest = Device(page.board.invitations[0])
    guest.do("move", move=FIRST)
    assert page.new_game("reseat", seats=["easy", "human", "nobody", "nobody"])["ok"]
    assert (page.board.invitations, is_listening(guest.link)) == ({}, False)


def test_a_rerun_keeps_the_link_and_closing_frees_the_port(monkeypatch, tmp_path):
    def run(name):
        monkeypatch.setattr(reruns, "_running_cell", lambda: ("guest cell", name))
        return vs.play("guest", "human", game=SMALL, autosave=tmp_path / "a.sheep")

    link = run("first").invitations[0]
    Device(link).do("move", move=FIRST)
    board = run("second")
    assert (board.invitations, board.ply) == ({0: link}, 1)
    Device(link).sees("Waiting for Blue")
    board.close()
    assert not is_listening(link)


def test_a_rerun_keeps_the_link_while_a_guests_request_is_at_the_server(monkeypatch):
    def run(name):
        monkeypatch.setattr(reruns, "_running_cell", lambda: ("busy cell", name))
        boards.append(vs.play("guest", "human", game=SMALL))

    boards, serving = [], Pause()
    run("first")
    link = boards[0].invitations[0]
    monkeypatch.setattr(GuestHost, "serve", serving.before(GuestHost.serve))
    with connect(f"{link.replace('http', 'ws', 1)}.socket", proxy=None):
        assert serving.reached.wait(30)
        kernel = started(lambda: run("second"))
        kernel.join(0.5)
        serving.over.set()
        kernel.join(30)
    assert boards[1].invitations == {0: link}


@pytest.mark.parametrize("has_started", [False, True])
def test_the_stop_button_leaves_no_server_that_nobody_can_close(host, monkeypatch, has_started):
    def interrupted(thread):
        monkeypatch.setattr(server, "start_thread", start_thread)
        if has_started:
            start_thread(thread)
        raise KeyboardInterrupt

    link = host.board.invitations[1].replace("127.0.0.1", "127.0.0.2")
    monkeypatch.setattr(server, "start_thread", interrupted)
    with pytest.raises(KeyboardInterrupt):
        host.press("Let devices on this network in")
    eventually(lambda: host.board.invitations == {1: link})
    Device(link).sees("Waiting for Red")
    host.board.close()
    assert not is_listening(link)


def test_after_the_stop_button_closing_waits_no_more_for_a_request_that_hangs(host, monkeypatch):
    waits = []

    def interrupted(_server):
        waits.append(_server)
        raise KeyboardInterrupt

    monkeypatch.setattr(server.Server, "end_requests", interrupted)
    for _ in range(2):
        with suppress(KeyboardInterrupt):
            host.board.close()
    assert len(waits) == 1


def test_the_network_is_let_in_only_when_asked_for(host):
    link = host.board.invitations[1]
    assert "works only on this computer" in host.says()
    assert not is_listening(link.replace("127.0.0.1", "127.0.0.2"))
    host.press("Let devices on this network in")
    assert host.board.invitations[1] == link.replace("127.0.0.1", "127.0.0.2")
    Device(host.board.invitations[1]).sees("Waiting for Red")


@pytest.mark.slow
def test_the_address_is_that_of_a_real_adapter(monkeypatch):
    def adapter(name, ip):
        return types.SimpleNamespace(nice_name=name, ips=[types.SimpleNamespace(ip=ip, is_IPv4=True)])

    adapters = [adapter("lo", "127.0.0.1")]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert addresses.network_address() is None
    adapters += [adapter("docker0", "172.17.0.1"), adapter("eth0", "169.254.3.4"), adapter("wlan0", "192.168.1.7")]
    assert addresses.network_address() == "192.168.1.7"


def test_where_nothing_can_be_served_the_board_says_so(monkeypatch):
    monkeypatch.setitem(sys.modules, "google.colab", types.ModuleType("google.colab"))
    assert "can't serve pages" in Page(vs.play("human", "guest")).says()
    with pytest.raises(RuntimeError, match="can't serve pages"):
        vs.classroom()


def test_links_on_a_hub_lead_through_its_proxy(monkeypatch):
    monkeypatch.setenv("JUPYTERHUB_SERVICE_PREFIX", "/user/ada/")
    page = Page(vs.play("human", "guest"))
    page.tell({"shown": True, "reader": "a", "site": "https://hub.example"})
    assert re.fullmatch(r"https://hub\.example/user/ada/proxy/\d+/[\w-]{22}", page.board.invitations[1])


@pytest.mark.parametrize("role", ["GUEST", "WATCHER"])
def test_every_type_of_request_beyond_the_role_is_refused_and_none_is_offered(host, role):
    device = Device(host.board.invitations[1] if role == "GUEST" else host.board.watch_link)
    allowed = getattr(roles, role)
    assert not allowed & {"open", "download", "new_game", "switch", "engine", "report", "mark", "network", "solution"}
    offered = [*blocks_in(device.view), *blocks_in(device.do("help")["dialog"])]
    assert {block["request"]["type"] for block in offered if "request" in block} <= allowed
    assert not {"open", "draw"} & {block["kind"] for block in offered}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(handlers, "MESSAGES_A_SECOND", 10_000)
        for kind in set(request_types()) - allowed:
            assert device.ask(kind)["reason"] == "not_allowed", kind


def test_a_wrong_token_another_origin_and_other_files_are_refused(host):
    link = host.board.invitations[1]
    for path in ("guess", "static/..", "static/page.py"):
        with pytest.raises(HTTPError, match="404"):
            fetch(urljoin(link, path))
    with pytest.raises(ConnectionClosed, match="doesn't work any more"):
        Device(urljoin(link, "guess"))
    with pytest.raises(InvalidStatus, match="403"):
        Device(link, origin="http://elsewhere.example")


def test_the_limits_on_size_rate_and_connections_are_named(host, guest, monkeypatch):
    guest.tell({"request": "x" * 5000})
    assert "too large" in farewell(guest)
    flood = Device(guest.link)
    with suppress(ConnectionClosed):
        for _ in range(150):
            flood.socket.send("no JSON")
    assert "too much at once" in farewell(flood)
    first, *_others = [Device(guest.link) for _ in range(5)]
    assert "too many other devices" in farewell(first)
    monkeypatch.setattr(handlers, "MAX_CONNECTIONS", 4)
    with pytest.raises(ConnectionClosed, match="Too many devices"):
        Device(host.board.watch_link)


@pytest.mark.slow
def test_a_device_that_reads_nothing_delays_nobody(host, guest):
    deaf = Device(host.board.watch_link, max_queue=1)
    for number in range(40):
        host.board.labels = {(q, r): f"{number} {'x' * 70}" for q in range(30) for r in range(30)}
        guest.do("coordinates", on=True)
    host.do("move", move=FIRST)
    guest.sees("Blue: split")
    assert "Waiting for Red" in deaf.says()


def test_the_first_load_is_small_and_names_no_other_host(host, guest):
    page = fetch(guest.link).decode()
    files = [*re.findall(r'(?:href|src)="(static/.*?)"', page), "static/board.js"]
    sizes = [
        len(gzip.decompress(fetch(urljoin(guest.link, name), **{"Accept-Encoding": "gzip"})))
        for name in files
        if "alone" not in name
    ]
    assert len(files) == 4
    assert "//" not in page
    assert sum(sizes) + len(page) + len(json.dumps(guest.state)) < 200_000
