"""What a reader sees of a board where no kernel stands behind it."""

import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect
from support.board_page import BoardPage
from support.browser import private_jupyter
from support.hosts import AGAINST_A_BOT, START, write_notebook
from support.lab import running_lab
from support.static_site import static_site

import vollschaf as vs
from vollschaf._cli.lab import KEEP_BOARDS

DIAGRAM = str(vs.Position.parse("0,0:r4..../0,1:...../0,2:....b4 2 r"))
WITHOUT_STATE = "--ExecutePreprocessor.store_widget_state=False"


def nbconvert(folder, *options):
    subprocess.run([sys.executable, "-m", "nbconvert", *options], cwd=folder, env=private_jupyter(folder), check=True)


@pytest.fixture(scope="module")
def executed(tmp_path_factory):
    """A notebook that has been run elsewhere, and saved without widget state, as JupyterLab does by default."""
    path = write_notebook(tmp_path_factory.mktemp("executed") / "game.ipynb", AGAINST_A_BOT)
    nbconvert(path.parent, "--to=notebook", "--execute", "--inplace", WITHOUT_STATE, path.name)
    return path


def test_the_saved_output_holds_a_picture_and_a_diagram(executed):
    [output] = nbformat.read(executed, as_version=4).cells[0].outputs
    assert output.data["text/plain"] == DIAGRAM
    assert output.data["image/svg+xml"].startswith("<svg")


def test_nbconvert_shows_the_picture_offline(executed, browser):
    nbconvert(executed.parent, "--to=html", executed.name)
    with static_site(executed.parent) as site, browser.new_context(proxy=site.proxy) as context:
        page = context.new_page()
        page.goto(f"{site.url}/game.html")
        picture = page.locator(".jp-RenderedSVG img")
        expect(picture).to_be_visible()
        assert picture.evaluate("image => image.naturalWidth") > 100


def test_an_untrusted_notebook_shows_the_diagram_until_its_cell_is_run(executed, lab, open_notebook):
    (lab.folder / "from a stranger.ipynb").write_bytes(executed.read_bytes())
    notebook = open_notebook(name="from a stranger.ipynb")
    output = notebook.page.locator(".jp-OutputArea-output")
    expect(output).to_have_text(DIAGRAM)
    notebook.command("notebook:run-all-cells")
    BoardPage(output.locator(".vs-root")).split("0,0", "4,0")


def test_a_reopened_notebook_keeps_its_boards_also_when_it_is_saved_again_without_being_run(browser, tmp_path):
    write_notebook(tmp_path / "yesterday.ipynb", "")
    settings = {"@jupyter-widgets/jupyterlab-manager/plugin": {"saveState": True}}
    with running_lab(tmp_path, settings, options=[KEEP_BOARDS]) as lab:
        notebook = lab.open(browser, name="yesterday.ipynb")
        board = notebook.show(f"import vollschaf as vs\nboard = vs.play(game={START}); board")
        board.split("0,0", "4,0", 1)
        notebook.add_cell("vs.check('distance', lambda a, b: 1)").get_by_role("button", name="Step through").wait_for()
        for _ in range(2):
            notebook.command("docmanager:save")
            notebook.restart_kernel()
            notebook.page.reload()
            notebook.wait_for_kernel()
            board = BoardPage(notebook.page.locator(".vs-root"))
            assert board.stacks() == {"0,0": 3, "4,0": 1, "4,2": 4}
        expect(board.root.get_by_role("alert")).to_contain_text("This board has stopped")
        with notebook.page.expect_download() as download:
            board.button("Download the game").click()
        assert "0,0>4,0:1" in download.value.path().read_text(encoding="utf-8")
        notebook.page.get_by_role("button", name="Step through").click()
        expect(notebook.page.get_by_text("The kernel that ran this check is gone")).to_be_visible()
        notebook.close()
