"""Notebooks that are read with no kernel. The scripts that their pages take from other hosts are served from npm's."""

import mimetypes
import re
import subprocess
import sys
import tarfile
from functools import cache

import nbformat
import pytest
from ipywidgets import HBox, jslink
from ipywidgets.embed import dependency_state, embed_minimal_html
from playwright.sync_api import expect
from support.board_page import BoardPage
from support.browser import private_jupyter
from support.lone_page import PHONE, PROJECTOR
from support.static_site import static_site

import vollschaf as vs
from vollschaf._cli.runtime import npm_archive

VERSIONS = {
    "@jupyter-widgets/html-manager": "1.0.14",
    "anywidget": "0.11.0",
    "reveal.js": "4.0.2",
    "requirejs": "2.3.7",
}
CELLS = [
    "import vollschaf as vs\nfrom ipywidgets import *\n"
    "a, b = vs.grid(2), vs.grid(2)\n"
    "for grid in a, b: grid.animate([{'caption': n} for n in range(3)]); grid.frame = 0\n"
    "link = jslink((a, 'frame'), (b, 'frame'))\nHBox([a, b])",
    "vs.explore_hexes(tool='distance')",
    "board = vs.play(game=vs.Position.parse('0,0:r4..../0,1:...../0,2:....b4 2 r')); board",
    "def double(cell):\n    twice = cell * 2\n    return twice\nvs.trace(double, vs.Hex(1, 0))",
    "c = vs.grid(4); c.follow(lambda cell: {'caption': cell}); c",
    "board.game.play('0,0>4,0:1')\nfor number in range(200): c.caption = number\n"
    "vs.explore_hexes(radius=7, tool='distance')",
]


@cache
def files_of(package):
    with tarfile.open(npm_archive(package, VERSIONS[package])) as archive:
        return {one.name.removeprefix("package/"): archive.extractfile(one).read() for one in archive if one.isfile()}


def serve_from_npm(route):
    url = route.request.url
    found = re.search(r"(@jupyter-widgets/html-manager|anywidget|reveal\.js)@[^/]*/([^?]*)", url)
    package, name = found.groups() if found else ("requirejs", "require.js" if "require" in url else "")
    content = files_of(package).get(name)
    if content is None:
        route.abort()
    else:
        route.fulfill(
            body=content, content_type=mimetypes.guess_type(name)[0], headers={"Access-Control-Allow-Origin": "*"}
        )


def run(folder, *command):
    subprocess.run([sys.executable, "-m", *command], cwd=folder, env=private_jupyter(folder), check=True)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("published")
    slide = {"slideshow": {"slide_type": "slide"}}
    cells = [
        nbformat.v4.new_markdown_cell("# Notes"),
        *(nbformat.v4.new_code_cell(code, metadata=slide) for code in CELLS),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "notes.ipynb")
    run(folder, "nbconvert", "--to=notebook", "--execute", "--inplace", "notes.ipynb")
    return folder


@pytest.fixture
def read(browser, folder):
    with static_site(folder) as site, browser.new_context(proxy=site.proxy) as context:
        context.route(re.compile("^https://"), serve_from_npm)

        def read(name, count, viewport=PROJECTOR):
            page = context.new_page()
            page.set_viewport_size(viewport)
            # The pages name the hash of a minified require.js, which npm doesn't have.
            file = folder / name
            file.write_text(re.sub(r'integrity="[^"]*"', "", file.read_text(encoding="utf-8")), encoding="utf-8")
            page.goto(f"{site.url}/{name}")
            expect(page.locator(".vs-root")).to_have_count(count)
            return page

        yield read


def assert_linked(first, second):
    first.button("One step on").click()
    expect(second.status).to_have_text("1")


def assert_all_live(page):
    first, second, explorer, game, trace, follower, large = map(BoardPage, page.locator(".vs-root").all())
    assert_linked(first, second)
    for diagram in (explorer, large):
        diagram.cell((-2, 0)).hover()
        expect(diagram.status).to_have_text("Distance: 2 from (0, 0) to (-2, 0)")
    assert game.stacks() == {"0,0": 3, "4,0": 1, "4,2": 4}
    game.button("One move back").click()
    expect(game.root.locator("[data-stack]")).to_have_count(2)
    trace.button("One step on").click()
    expect(trace.root.locator(".vs-source [aria-current]")).to_contain_text("return twice")
    expect(follower.status).to_have_text("199")
    follower.cell((1, 1)).hover()
    expect(follower.status).to_have_text("Hex(1, 1)")
    assert set(page.locator(".vs-root [role=alert]").all_inner_texts()) == {""}
    assert page.locator(".vs-root select").or_(page.get_by_role("button", name="Save", exact=True)).count() == 0


@pytest.mark.parametrize("viewport", [PROJECTOR, PHONE], ids=["projector", "phone"])
def test_course_notes_from_nbconvert_are_live_and_complain_of_nothing(folder, read, viewport):
    if not (folder / "notes.html").exists():
        run(folder, "nbconvert", "--to=html", "notes.ipynb")
    page = read("notes.html", 7, viewport)
    assert_all_live(page)
    assert page.locator(".vs-playback").first.evaluate("bar => bar.scrollWidth <= bar.clientWidth")


def test_each_board_fits_its_slide(folder, read):
    run(folder, "nbconvert", "--to=slides", "--no-input", "notes.ipynb")
    page = read("notes.slides.html", 7)
    for number in range(1, 6):
        page.evaluate(f"location.hash = '#/{number}'")
        root = page.locator(f".slides > section:nth-child({number + 1}).present .vs-root").first
        expect(root).to_be_in_viewport(ratio=1)
        assert root.bounding_box()["height"] > 300


def test_a_jupyter_book_is_live(folder, read):
    (folder / "_config.yml").write_text("execute: {execute_notebooks: 'off'}\nonly_build_toc_files: true\n")
    (folder / "_toc.yml").write_text("format: jb-book\nroot: notes\n")
    book = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]
    subprocess.run([*book, "build", "."], cwd=folder, env=private_jupyter(folder), check=True)
    assert_all_live(read("_build/html/notes.html", 7))


def test_embedded_grids_stay_in_step(folder, read):
    grids = [vs.grid(1), vs.grid(1)]
    for grid in grids:
        grid.animate([{"caption": number} for number in range(3)])
        grid.frame = 0
    views = [HBox(grids)]
    link = jslink((grids[0], "frame"), (grids[1], "frame"))
    embed_minimal_html(folder / "embedded.html", views=views, state=dependency_state([*views, link]))
    assert_linked(*map(BoardPage, read("embedded.html", 2).locator(".vs-root").all()))
