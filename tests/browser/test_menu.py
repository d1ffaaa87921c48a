"""`vollschaf play`, as a child and their family use it."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect
from support.board_page import BoardPage
from support.device import Device
from support.lone_page import PHONE
from websockets import ConnectionClosed


def command(folder):
    return [sys.executable, "-m", "vollschaf", "play", "--folder", folder, "--no-browser"]


@contextmanager
def served(folder):
    with subprocess.Popen(command(folder), stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1]
            if sys.platform != "win32":
                server.send_signal(signal.SIGINT)
                server.wait(20)
        finally:
            server.kill()


def test_a_child_follows_the_hand_goes_back_and_finds_the_tab_working_the_next_day(browser, tmp_path):
    with browser.new_page(viewport=PHONE, has_touch=True, locale="de-DE") as page:
        with served(tmp_path) as link:
            page.goto(link)
            board = BoardPage(page.locator(".vs-root"))
            board.root.locator("button:has(.vs-hand)").tap()
            for cell in ("0,0", "3,0"):
                expect(board.root.locator("[data-hand]")).to_have_attribute("data-hand", cell)
                board.cell(cell).tap()
            board.root.locator("button:has(+ .vs-hand-place)").tap()
            expect(board.root.locator(".vs-star")).to_be_visible()
            page.go_back()
            board.button("Spielen").tap()
            buttons = board.root.locator("button:visible")
            expect(buttons).to_have_text(["Start", "Zurück", "Tipp", "Mehr"])
            assert board.accessibility_violations() == []
            x, y = board.middle_of(board.offers()[0])
            board.touch(*([(x, y - gap), (x, y + gap)] for gap in (20, 30, 40)))
            expect(buttons).to_have_text(["Start", "Zurück", "Tipp", ""])
            buttons.last.tap()
            page.wait_for_timeout(500)  # Or the next tap would be the second half of a double tap.
            board.button("Mehr").tap()
            expect(board.button("Speichern")).to_be_in_viewport()
            page.keyboard.press("Escape")
            board.button("Mehr").tap()
            board.button("Speichern").tap()
            expect(page.get_by_role("dialog")).to_be_focused()
            page.keyboard.press("Escape")
            expect(board.root).to_be_focused()
            expect(buttons).to_have_count(4)
            assert link in subprocess.run(command(tmp_path), capture_output=True, text=True, check=True).stdout
        expect(page.locator("#notice")).to_be_visible()
        with served(tmp_path) as tomorrow:
            assert tomorrow == link
            assert link.startswith("http://127.0.0.1:")
            expect(board.root).to_have_attribute("data-mode", "start")
            board.button("Die Regeln lernen").tap()
            expect(board.status).to_contain_text("so viele Schafe")
    if sys.platform != "win32":
        assert (tmp_path / "address.json").stat().st_mode & 0o077 == 0


def test_if_another_program_has_the_port_the_menu_keeps_a_new_port_and_a_new_secret(tmp_path):
    with served(tmp_path) as link:
        old = urlsplit(link)
    with socket.create_server(("127.0.0.1", old.port)), served(tmp_path) as moved, urlopen(moved, timeout=20) as answer:
        assert answer.status == 200
    assert urlsplit(moved).port != old.port
    assert urlsplit(moved).path != old.path
    with served(tmp_path) as next_day:
        assert next_day == moved


@pytest.mark.parametrize("words", [["play", "--folder"], ["host"]])
def test_a_ctrl_c_that_wakes_no_sleeping_thread_still_stops_the_command(tmp_path, words):
    program = (
        "import _thread, runpy, threading, webbrowser\n"
        "webbrowser.open = lambda link: threading.Timer(0.2, _thread.interrupt_main).start()\n"
        "runpy.run_module('vollschaf', run_name='__main__')"
    )
    ended = subprocess.run([sys.executable, "-c", program, *words, tmp_path], capture_output=True, timeout=20)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_yesterdays_tab_tells_its_secret_to_no_other_program_on_the_port(browser, tmp_path):
    with browser.new_page() as page:
        with served(tmp_path) as link:
            page.goto(link)
            expect(page.locator(".vs-root")).to_be_visible()
        with socket.create_server(("127.0.0.1", urlsplit(link).port)) as other:
            other.settimeout(30)
            heard = []
            for _ in range(2):
                with other.accept()[0] as line:
                    heard.append(line.recv(8192).decode())
                    line.sendall(b"HTTP/1.0 200 OK\r\n\r\nit is me")
    assert [(request.startswith("GET /proof/"), urlsplit(link).path in request) for request in heard] == [
        (True, False)
    ] * 2


def as_another_account(link):
    os.seteuid(65_534)
    try:
        line = socket.socket()
    finally:
        os.seteuid(0)
    line.connect(("127.0.0.1", urlsplit(link).port))
    return Device(link, sock=line)


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="Only root can act as another account.")
def test_the_address_is_no_use_to_another_account_until_it_is_given_todays_link(tmp_path):
    with subprocess.Popen(command(tmp_path), stdout=subprocess.PIPE, text=True) as server:
        try:
            link = server.stdout.readline().split()[-1]
            with pytest.raises(ConnectionClosed, match="may not use this address"):
                as_another_account(link)
            spare = next(line for line in server.stdout if line.startswith("http")).strip()
            assert as_another_account(spare).view["mode"] == Device(link).view["mode"] == "start"
        finally:
            server.kill()
    with served(tmp_path), pytest.raises(ConnectionClosed, match="doesn't work any more"):
        as_another_account(spare)
