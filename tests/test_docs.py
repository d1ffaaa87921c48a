"""The manual's examples run, its links lead somewhere, and its reference is complete."""

import doctest
import re
from pathlib import Path

import pytest
import write_reference
from ipywidgets import Widget
from support.hand_ins import write

import vollschaf as vs

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXAMPLE = re.compile(r"^```(python|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", EXAMPLE.sub("", text_of(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [page for page in PAGES if EXAMPLE.search(text_of(page))], ids=lambda page: page.name)
@pytest.mark.slow
def test_the_examples_of_a_page_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("hand-ins", "abgaben"):  # The teacher's guide grades these.
        write(tmp_path / folder, {"ada.py": "def distance(a, b):\n    return 1\n"})
    names = {"__name__": "__main__"}
    for kind, code in EXAMPLE.findall(text_of(page)):
        if kind == "python":
            exec(compile(code, page.name, "exec"), names)
        else:
            session = doctest.DocTestParser().get_doctest(code, names, page.name, None, None)
            failed, attempted = doctest.DocTestRunner().run(session, clear_globs=False)
            assert attempted > failed == 0
            names = session.globs
    Widget.close_all()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", EXAMPLE.sub("", text_of(page))):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_shows_a_picture_and_lists_every_page():
    assert (ROOT / re.search('<img src="(.*?)"', text_of(PAGES[0]))[1]).exists()
    english = [page for page in PAGES if page.parent.name == "docs"]
    assert [page.name for page in english if f"(docs/{page.name})" not in text_of(PAGES[0])] == []


@pytest.mark.slow
def test_the_reference_is_current_and_names_all_that_is_exported():
    assert text_of(write_reference.TARGET) == write_reference.reference(), "Run tools/write_reference.py."
    words = set(re.findall(r"\w+", " ".join(re.findall("(?:`|^#+ )(.*?)(?:`|$)", write_reference.reference(), re.M))))
    members = [name for kind in (vs.Position, vs.Game) for name in dir(kind) if not name.startswith("_")]
    assert {*vs.__all__, *members} - words == set()
