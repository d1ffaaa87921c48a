import pytest
from playwright.sync_api import sync_playwright
from support.board_page import BoardPage
from support.browser import launch_chromium
from support.engines import ENGINES
from support.lab import running_lab
from support.lone_page import LAPTOP, lone_pages


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture(scope="session")
def shared_notebook(lab, browser):
    notebook = lab.open(browser)
    yield notebook
    notebook.close()


@pytest.fixture
def notebook(shared_notebook):
    """An empty notebook whose page and kernel, with `vs` imported, are shared with other tests."""
    shared_notebook.clear()
    shared_notebook.errors.clear()
    yield shared_notebook
    assert shared_notebook.errors == []


@pytest.fixture
def open_notebook(lab, browser):
    """Opens a notebook with a page and a kernel of its own; takes the options of a browser context."""
    opened = []

    def open_one(**options):
        opened.append(lab.open(browser, **options))
        return opened[-1]

    yield open_one
    for notebook in opened:
        notebook.close()
        assert notebook.errors == []


@pytest.fixture(scope="session")
def shared_pages():
    with lone_pages() as pages:
        yield pages


@pytest.fixture
def pages(shared_pages):
    yield shared_pages
    shared_pages.dismiss_all()


@pytest.fixture
def lone(browser, pages):
    """Shows a widget on a page of its own, with no Jupyter; takes the options of a browser context."""
    opened, errors = [], []

    def show(widget, viewport=LAPTOP, **options):
        opened.append(page := browser.new_page(**{"viewport": viewport, "locale": "en-GB"} | options))
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(pages.link(widget))
        return BoardPage(page.locator(".vs-root"))

    yield show
    for page in opened:
        page.close()
    assert errors == []


@pytest.fixture(scope="module", params=ENGINES)
def engine(request, tmp_path_factory):
    """A page in Firefox or WebKit."""
    with ENGINES[request.param](tmp_path_factory.mktemp(request.param)) as page:
        yield page
