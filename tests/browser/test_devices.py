"""Guests and a class, in real browsers."""

import os
import random
import re
from base64 import b64encode
from contextlib import closing
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect
from support.board_page import BoardPage
from support.engines import ENTER
from support.lab import running_lab
from support.lone_page import PHONE, PROJECTOR

import vollschaf as vs
from vollschaf._classroom.host import ClassHost

SMALL = "vs.Position.parse('0,0:r4..../0,1:...../0,2:....b4 2 r')"


@pytest.fixture
def device(browser):
    """Opens a link on a phone of its own."""
    contexts = []

    def open_link(link, **options):
        contexts.append(browser.new_context(**{"viewport": PHONE, "locale": "en-GB"} | options))
        page = contexts[-1].new_page()
        page.goto(link)
        return page

    yield open_link
    for context in contexts:
        context.close()


def picture(page, name):
    if folder := os.getenv("VOLLSCHAF_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"))


def test_a_guest_comes_through_jupyters_proxy_and_back_after_a_rerun(notebook, lab, device):
    host = notebook.show(
        f"board = vs.play('human', 'guest', game={SMALL}, address='/proxy/{{port}}/', autosave='guest.sheep')\nboard"
    )
    shown = host.root.get_by_label("Link for Blue")
    expect(shown).to_have_value(re.compile(f"{lab.url}/proxy/"))
    picture(notebook.page, "host")
    page = device(link := shown.input_value())
    expect(page.locator(".vs-root")).to_have_count(0)  # The proxy is only for those who may use that Jupyter.
    page.goto(f"{link}?token={lab.token}")
    guest = BoardPage(page.locator(".vs-root"))
    host.split("0,0", "4,0", 1)
    expect(guest.status).to_have_text("Blue: split a stack")
    notebook.command("notebook:run-cell")
    expect(host.root.locator(".vs-players")).to_contain_text("here")
    guest.split("4,2", "0,2", 1)
    expect(host.moves).to_have_count(2)
    picture(page, "guest")
    notebook.execute("board.close()")
    expect(page.get_by_text("No connection")).to_be_visible()


@pytest.mark.parametrize("engine", ["webkit"], indirect=True)
def test_a_lesson_with_four_devices_from_the_code_to_the_grades(notebook, device, engine):
    teacher = notebook.add_cell("room = vs.classroom('class 4b')\nroom").locator(".vs-root")
    address, code = re.search(r"open (\S+) and type (\w+)", teacher.locator(".vs-large-text").inner_text()).groups()

    def press(name):
        teacher.get_by_role("button", name=name, exact=True).last.click()

    engine.goto(f"http://{address}")
    engine.resize(**PHONE)
    for name, text in (("code", code + ENTER), ("name", "Wanda" + ENTER)):
        engine.wait_for(f"!!document.querySelector('input[name={name}]')")
        assert engine.each("input", "it.value") == [""]
        engine.click(f"input[name={name}]")
        engine.type(text)
    engine.wait_for_text("Hello, Wanda!")
    pages = [device(notebook.value("room.link")) for _ in range(3)]
    picture(pages[0], "door")
    for page, name in zip(pages, ("Anna", "Ben", "Cem"), strict=True):
        page.get_by_label("Your first name").fill(name)
        page.keyboard.press("Enter")
    expect(teacher).to_contain_text("4 of 4 here")
    picture(notebook.page, "class-door")

    press("Pair")
    teacher.get_by_label("Size").select_option("2")
    teacher.get_by_text("Handicap and other rules").click()
    teacher.get_by_label("Sheep each").fill("2")
    picture(notebook.page, "class-pairing")
    press("Start a new round")
    boards, rng = [BoardPage(page.locator(".vs-root")) for page in pages], random.Random(1)
    pages[0].reload()
    for _ in range(200):
        for board in boards:
            if board.offers():
                board.make_some_move(rng)
        if offers := engine.each("[data-offered]", "it.dataset.hex"):
            is_split = engine.each(f'[data-stack="{offers[0]}"]', "1")
            with engine.changing():
                engine.click(f'[data-hex="{offers[0]}"]')
                if is_split:
                    engine.wait_for(f"!document.querySelector('[data-hex=\"{offers[0]}\"][data-offered]')")
                    engine.click("[data-offered]")
                    engine.type(ENTER)
        if notebook.value("all(row['winner'] for row in room.games)"):
            break
    expect(teacher).to_contain_text("2 of 2 games finished")
    picture(notebook.page, "class-games")

    notebook.execute(f"room.assign(vs.quiz(({SMALL}, 'slide'), seed=1).tasks)")
    for board in boards:
        expect(board.status).to_contain_text("Where do they stop?")
        board.cell("1,1").click()
    press("Private view")
    press("Show it on this screen")
    expect(teacher).to_contain_text("0 / 1")
    boards[0].cell("2,1").click()
    expect(teacher).to_contain_text("stuck on task 1")
    picture(notebook.page, "class-progress")
    press("Close")
    press("Answers")
    press("Show the answer")
    expect(teacher).to_contain_text("First answers: 3. Right: 0.")
    picture(notebook.page, "class-answers")
    press("Pause all")
    engine.wait_for_text("Look to the front")

    with notebook.page.expect_download() as download:
        press("Grades")
    rows = [line.split(",") for line in download.value.path().read_text(encoding="utf-8-sig").splitlines()[1:]]
    assert [row[:2] for row in rows] == [[name, "1"] for name in ("Anna", "Ben", "Cem", "Wanda")]
    assert sum(float(row[2]) for row in rows) == 2
    notebook.execute("room.close()")


def test_a_saved_notebook_holds_no_name_no_code_and_no_key(browser, device, tmp_path):
    file = tmp_path / "lesson.ipynb"
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(metadata=kernel), file)
    with running_lab(tmp_path, {"@jupyter-widgets/jupyterlab-manager/plugin": {"saveState": True}}) as lab:
        notebook = lab.open(browser, name=file.name)
        teacher = notebook.show("import vollschaf as vs\nroom = vs.classroom('4b')\nroom")
        teacher.button("Class list").click()
        content = b"Name,Mail\nWilhelmine,w@example.org\nZacharias,z@example.org\n"
        teacher.root.locator("input[type=file]").set_input_files(
            {"name": "a.csv", "mimeType": "text/csv", "buffer": content}
        )
        teacher.button("Add these names").click()
        device(notebook.value("room.link")).get_by_role("button", name="Wilhelmine").click()
        expect(teacher.root).to_contain_text("1 of 2 here")
        guests = notebook.show(f"board = vs.play('human', 'guest', game={SMALL})\nboard")
        expect(guests.root).to_contain_text("Link for Blue")
        guests.split("0,0", "4,0", 1)
        links, code = notebook.value("[room.link, board.invitations[1]], room.code")
        secrets = ["Wilhelmine", "Zacharias", "@example.org", b64encode(content).decode(), f"type {code}"]
        secrets += ["segno", *(link.rpartition("/")[2] for link in links)]  # The first is in each QR code.
        for command in ("docmanager:save", "notebook:clear-all-cell-outputs"):
            notebook.command(command)
            notebook.command("docmanager:save")
            saved = file.read_text(encoding="utf-8")
            assert "not saved with the notebook" in saved, "The widgets' state is in the file."
            assert [secret for secret in secrets if secret in saved] == []
            if command == "docmanager:save":
                notebook.page.reload()
                notebook.wait_for_kernel()
                expect(notebook.page.locator(".vs-root").first).to_contain_text("Zacharias", timeout=30_000)
        notebook.close()


def test_a_projector_shows_the_standings_of_a_whole_class(lone, tmp_path):
    room = vs.classroom(tmp_path)
    room.enrol(f"Maximiliane {number}" for number in range(10, 40))
    room.pair(field=vs.Position.parse("0,0:r2./0,2:b1 2 r"))
    for table in list(room._room.tables.values())[:13]:
        table.game.play("0,0>1,0:1")
    teacher = lone(room, viewport=PROJECTOR)
    teacher.button("Standings").click()
    rows = teacher.root.locator(".vs-listing tr:has(td)")
    expect(rows).to_have_count(30)
    picture(teacher.root.page, "class-standings")
    for row in rows.all():
        expect(row).to_be_in_viewport(ratio=1)
    room.close()


def test_a_teachers_page_takes_a_long_class_list_and_refuses_a_huge_one(device, tmp_path):
    with closing(ClassHost(tmp_path, network=False, address=None, port=0, language=None)) as host:
        page = device(host.link(host.admit_teacher()), viewport=PROJECTOR)
        page.get_by_role("button", name="Class list").click()
        for padding, expected in ((100_000, "too large"), (5000, "2 names were read")):
            content = f"Name;Notes\nAnna;{'x' * 12 * padding}\nBen;{'x' * padding}\n".encode()
            file = {"name": "4b.csv", "mimeType": "text/csv", "buffer": content}
            page.locator("input[type=file]").set_input_files(file)
            expect(page.locator(".vs-root")).to_contain_text(expected, timeout=15_000)
        picture(page, "class-list")
        assert not host.room.pupils
        page.get_by_role("button", name="Add these names").click()
        expect(page.locator(".vs-root")).to_contain_text("0 of 2 here")


def test_a_projector_shows_all_fourteen_games_and_a_pupil_can_give_a_name_back(lone, device, tmp_path):
    room = vs.classroom(tmp_path)
    room.enrol(f"Pupil {number}" for number in range(10, 38))
    room.pair()
    teacher = lone(room, viewport=PROJECTOR)
    tiles = teacher.root.locator(".vs-tile-picture")
    expect(tiles).to_have_count(14)
    for tile in tiles.all():
        expect(tile).to_be_in_viewport(ratio=1)
    page = device(room.link)
    for name in ("Pupil 10", "Pupil 11"):
        page.get_by_role("button", name=name, exact=True).click()
        page.get_by_role("button", name=f"{name}? That's not me").click()
    expect(page.get_by_text("Tap your name")).to_be_visible()
    expect(page.locator(".vs-root")).not_to_contain_text("allowed")
    room.close()
