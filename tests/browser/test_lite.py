"""The site that `vollschaf lite` builds, in a folder of a plain web server, with every other host out of reach."""

import json
import random
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect
from support.board_page import BoardPage
from support.hosts import AGAINST_A_BOT, play_to_the_end
from support.lab import LAPTOP, PANEL, Notebook
from support.lone_page import PHONE
from support.static_site import static_site

import vollschaf as vs
from vollschaf._cli.notebooks import bundled_notebooks, visible_files

# Chromium itself asks this host about every form it sees.
BROWSERS_OWN = "content-autofill.googleapis.com:443"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("www") / "class 7b"
    (folder / "files").mkdir(parents=True)
    for earlier in (".vollschaf-site", "CNAME", "files/withdrawn.ipynb"):
        (folder / earlier).touch()
    subprocess.run([sys.executable, "-m", "vollschaf", "lite", folder], check=True)
    return folder


@pytest.fixture(scope="module")
def server(site):
    settings = json.loads((site / "jupyter-lite.json").read_text(encoding="utf-8"))
    settings["jupyter-config-data"]["exposeAppInBrowser"] = True
    (site / "jupyter-lite.json").write_text(json.dumps(settings), encoding="utf-8")
    with static_site(site.parent) as server:
        yield server


@pytest.fixture(scope="module")
def lite(browser, server):
    with browser.new_context(viewport=LAPTOP, locale="en-GB", proxy=server.proxy) as context:
        context.set_default_timeout(180_000)
        page = context.new_page()
        # As most do, this student comes by way of the first page, which starts the service worker that both share.
        page.goto(f"{server.url}/class%207b/")
        page.evaluate("navigator.serviceWorker.ready.then(() => null)")
        page.goto(f"{server.url}/class%207b/lab/index.html?path=play.ipynb")
        notebook = Notebook(page)
        yield notebook
        assert notebook.errors == []


def test_the_site_holds_the_notebooks_but_no_solutions(site):
    bundled = set(visible_files(bundled_notebooks()))
    for_students = {name for name in bundled if name.parts[0] != "solutions"}
    assert for_students < bundled
    assert set(visible_files(site / "files")) == for_students
    assert (site / "CNAME").exists()


def test_the_play_notebook_runs_unchanged(lite):
    lite.command("notebook:run-all-cells")
    lite.page.locator(".vs-root [data-hex]").first.wait_for(state="attached")
    outputs = lite.page.evaluate(
        "jupyterapp.shell.currentWidget.content.model.toJSON().cells.flatMap(c => c.outputs ?? [])"
    )
    assert [output for output in outputs if output["output_type"] == "error"] == []


def test_a_bot_answers_without_threads(lite):
    lite.clear()
    play_to_the_end(lite.show(AGAINST_A_BOT))
    facts = "sys.platform, threading.active_count(), vs.warm_up()"
    lite.add_cell(f"import sys, threading\nassert ({facts}) == ('emscripten', 1, True)")


def test_the_board_stays_usable_while_a_bot_thinks(lite):
    lite.clear()
    endless = "vs.bot('strong', seconds=600)"
    board = lite.show(f"import vollschaf as vs\nvs.play('human', {endless}, game=vs.Position.named('meadow'))")
    with board.changing():
        board.offered.first.click()
    expect(board.status).to_contain_text("thinking")
    board.button("Undo").click()
    expect(board.moves).to_have_count(0)
    assert board.wait_for_turn()


def test_analysis_deepens_and_follows_the_position(lite):
    lite.clear()
    board = lite.show(
        "import vollschaf as vs\n"
        "game = vs.Game(vs.Position.named('meadow'))\n"
        "for _ in range(8): game.play(vs.bot('random', seed=1)(game.position))\n"
        "board = vs.review(game, engine=True)\nboard"
    )
    expect(board.root.locator(".vs-meter")).to_contain_text(re.compile(r"depth [2-9]"))
    with board.changing():
        board.moves.nth(6).click()
    expect(board.root.locator(".vs-meter")).to_contain_text("depth")
    lite.add_cell("assert board.ply == 7 and board.analysis.position == game.position")


def test_rerunning_a_cell_retires_its_board_and_autosave_reaches_the_file_browser(lite):
    lite.clear()
    lite.add_cell("import vollschaf as vs\ngame = vs.Game(vs.Position.named('meadow'))")
    board = lite.show("vs.play(game=game, autosave='über.sheep')")
    lite.command("notebook:run-cell")
    with board.changing():
        board.offered.first.click()
    lite.add_cell("assert len(game._tree.listeners) == 1")
    saved = lite.page.evaluate("jupyterapp.serviceManager.contents.get('über.sheep', {content: true, format: 'text'})")
    assert len(vs.Game.parse(saved["content"]).moves) == 1


def test_exercises_tournaments_and_puzzles_work_without_processes(lite):
    lite.clear()
    lite.add_cell(
        "import vollschaf as vs\n"
        "def endless(position):\n    while True: pass\n"
        "results = vs.tournament({'endless': endless, 'easy': 'easy'}, games=2, seconds=0.1)\n"
        "assert [forfeit.reason for forfeit in results.forfeits] == ['timeout'] * 2\n"
        "assert vs.check('distance', vs.hexes.distance)"
    )
    board = lite.show("vs.play_puzzle('0,0:.r2.b2 2 r')")
    board.split("1,0", "2,0")
    expect(board.status).to_contain_text("Solved")


def test_the_browser_searches_node_for_node_like_this_process(lite):
    lite.clear()
    position = "vs.Position.parse('0,0:r6..../0,1:...../0,2:....b6 2 r')"
    asked = f"(str(vs.analyse({position}, nodes=50_000)), vs.solve({position}, nodes=10**7).nodes)"
    lite.add_cell(f"import vollschaf as vs\nassert {asked} == {eval(asked)!r}")


def test_nothing_is_asked_of_other_hosts(lite, server):
    lite.clear()
    lite.add_cell("import vollschaf as vs\nvs.puzzles.pack()[0].position")
    assert set(server.foreign) <= {BROWSERS_OWN}
    # The proxy would have noticed, even in the kernel's worker.
    lite.add_cell(
        "import contextlib, js\nwith contextlib.suppress(Exception):\n    await js.fetch('https://elsewhere.invalid/')"
    )
    assert "elsewhere.invalid:443" in server.foreign


def test_the_first_page_is_a_board_that_keeps_progress_and_comes_back_offline(browser, server, monkeypatch):
    with browser.new_context(viewport=PHONE, locale="de-DE", proxy=server.proxy) as context:
        context.set_default_timeout(180_000)
        page = context.new_page()
        page.goto(f"{server.url}/class%207b/")
        expect(page.get_by_role("progressbar", name="Schafe")).to_be_visible()
        for way, mode in (("Die Regeln lernen", "learn"), ("Rätsel", "puzzle"), ("Quiz", "quiz")):
            page.get_by_role("button", name=way, exact=True).click()
            if mode == "quiz":
                page.get_by_role("button", name="Spiegeln").click()
            expect(page.locator(".vs-root")).to_have_attribute("data-mode", mode)
            page.go_back()
            expect(page.locator(".vs-root")).to_have_attribute("data-mode", "start")
        for moves in (2, 4):
            if moves == 4:
                page.evaluate("navigator.serviceWorker.ready.then(() => null)")
                context.new_cdp_session(page).send("Network.clearBrowserCache")
                monkeypatch.setattr(server, "is_down", True)
                page.reload()
            page.get_by_role("button", name="Spielen", exact=True).click()
            board = BoardPage(page.locator(".vs-root"))
            board.wait_for_turn()
            board.make_some_move(random.Random(1))
            expect(board.moves).to_have_count(moves)
        server.is_down = False
        page.goto(f"{server.url}/class%207b/?path=play.ipynb")
        page.wait_for_url("**/notebooks/index.html?path=play.ipynb")


def test_a_trace_and_a_grid_work_without_threads(lite):
    lite.clear()
    board = lite.show(
        "import vollschaf as vs\n"
        "def away(cell):\n    while True:\n        cell += (1, 0)\n"
        "vs.trace(away, vs.Hex(0, 0), steps=50)"
    )
    board.button("One step on").click()
    expect(board.root.locator(".vs-source [aria-current]")).to_contain_text("cell += (1, 0)")
    expect(board.root).to_contain_text("stopped after 50 steps")
    board = lite.show("grid = vs.grid(1)\ngrid.on_click(lambda cell: grid.labels.update({cell: 'hit'}))\ngrid")
    board.cell((1, 0)).click()
    expect(board.cell((1, 0))).to_have_accessible_name("Cell 1,0, hit")
    lite.add_cell("for cell in grid.cells: grid.labels[cell] = 'all'")
    expect(board.root.locator(".vs-field text")).to_have_text(["all"] * 7)


def test_a_link_opens_its_puzzle_and_the_menu_leads_to_a_lesson_that_is_ready_to_run(browser, server):
    puzzle = vs.puzzles.from_position("0,0:.r2.b2 2 r")
    link = vs.link(puzzle, f"{server.url}/class 7b")
    with browser.new_context(viewport=LAPTOP, locale="de-DE", proxy=server.proxy) as context:
        context.set_default_timeout(180_000)
        page = context.new_page()
        page.goto(link[:-9])
        page.reload()  # As an impatient pupil does, while Python is on its way.
        page.get_by_text("Dieser Link ist beschädigt").wait_for()
        page.goto(link)
        board = BoardPage(page.locator(".vs-root[data-mode=puzzle]"))
        board.button("Mehr").click()
        board.button("Speichern").click()
        expect(page.get_by_role("textbox", name="Link")).to_have_value(link)
        page.get_by_role("button", name="Link kopieren").click()
        page.keyboard.press("Escape")
        board.split("1,0", "2,0")
        expect(board.status).to_contain_text("gelöst")
        page.get_by_role("button", name="Start", exact=True).click()
        page.get_by_role("button", name="Stunden", exact=True).click()
        page.get_by_role("button", name="Python · Lektion 6").click()
        page.wait_for_url("**/notebooks/index.html?path=de/lektion-6-wege.ipynb")
        Notebook(page)
        assert page.locator(".jp-Dialog").count() == 0


def test_on_a_plain_http_address_a_reload_loses_neither_cells_nor_files(browser, server):
    with browser.new_context(viewport=LAPTOP, locale="en-GB", proxy=server.proxy) as context:
        context.set_default_timeout(180_000)
        page = context.new_page()
        page.goto(f"{server.plain_url}/class%207b/lab/index.html?path=play.ipynb")
        notebook = Notebook(page)
        assert not page.evaluate("isSecureContext")
        notebook.clear()
        code = "import vollschaf as vs\nvs.play(game=vs.Position.named('meadow'), autosave='über.sheep')"
        board = notebook.show(code)
        with board.changing():
            board.offered.first.click()
        assert "https" not in board.root.inner_text()
        page.wait_for_function(f"!{PANEL}.context.model.dirty", timeout=30_000)
        page.wait_for_timeout(1000)  # The kernel's files are saved five times a second.
        page.reload()
        notebook = Notebook(page)
        assert ["code", code] in notebook.cells()
        lost = page.locator(".jp-OutputArea-output", has_text="widget")
        assert "run the cells again" in lost.evaluate("output => getComputedStyle(output, '::before').content")
        notebook.add_cell("import vollschaf as vs\nassert len(vs.Game.load('über.sheep').moves) == 1")
