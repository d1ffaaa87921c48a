"""A site's first page with no browser: links, lessons and two tabs."""

import json
import random
from dataclasses import replace

import pytest
from support.page import blocks_in

import vollschaf as vs
from vollschaf._boards.links import subject_of
from vollschaf._practice.lite_page import LitePage

SITE = "https://example.org/class 7b/"
NOTEBOOKS = {"en": {"Python · Lesson 1": "notebooks/index.html?path=one.ipynb"}, "de": {}}


class Tab:
    def __init__(self, folder, link=""):
        folder.mkdir()
        self.saved, self.asked = [], 0
        settings = {"language": None, "languages": ["en-GB"], "notebooks": NOTEBOOKS, "fragment": fragment(link)}
        self.page = LitePage(self._take, str(folder), json.dumps(settings))

    def _take(self, text):
        delivery = json.loads(text)
        self.saved += delivery["files"].items()
        if "_view" in delivery["state"]:
            self.view = json.loads(delivery["state"]["_view"])
        for message in delivery["messages"]:
            self.verdict = message.get("verdict")

    def do(self, type, **fields):
        self.asked += 1
        request = {"id": str(self.asked), "type": type, "revision": self.view["revision"], **fields}
        self.page.receive(json.dumps({"request": request}))
        assert self.verdict["ok"], self.verdict
        return self.verdict

    @property
    def context(self):
        return self.page._home.context

    def pass_files_to(self, other):
        saved, self.saved = self.saved, []
        for name, text in saved:
            other.page.take_file(name, text or "")


@pytest.fixture(autouse=True)
def on_a_site(monkeypatch):
    monkeypatch.setenv("VOLLSCHAF_THREADS", "0")
    monkeypatch.setenv("VOLLSCHAF_SITE", SITE)


def fragment(link):
    return link.partition("#")[2]


def some_game():
    game = vs.Game(vs.Position.named("meadow"), names=["Jörg", "<b>Anna"])
    for __ in range(9):
        game.play(vs.bot("random", seed=1)(game.position))
    game.comment = "Why & how?"
    return game


def copied_link(tab):
    [block] = [block for block in blocks_in(tab.do("share")["dialog"]) if block.get("button") == "Copy link"]
    return block["text"]


@pytest.mark.parametrize("site", [SITE, SITE[:-1], f" {SITE}index.html", f"{SITE}?x=1#old"])
def test_all_data_stands_after_the_hash(site):
    assert vs.link(some_game(), site).partition("#")[0] == "https://example.org/class%207b/"


def test_a_link_opens_a_game_whole_and_the_board_gives_the_same_link(tmp_path):
    link = vs.link(some_game(), SITE)
    tab = Tab(tmp_path / "a", link)
    assert tab.view["mode"] == "review"
    assert tab.context.table.game.notation() == some_game().notation()
    assert copied_link(tab) == link


def test_a_position_is_ready_to_play_and_the_game_before_it_is_kept(tmp_path):
    tab, position = Tab(tmp_path / "a", vs.link(some_game(), SITE)), vs.Position.parse("0,0:.r2.b2. 2 r")
    tab.page.follow_link(fragment(vs.link(position, SITE)))
    assert (tab.view["mode"], tab.view["choices"]["kind"]) == ("play", "split")
    assert tab.context.table.game.position == position
    assert [work.open().line for work in tab.context.table.shelf.works.values()] == [some_game().line]


@pytest.mark.parametrize("puzzle", [vs.puzzles.pack(kind="solo")[-1], vs.puzzles.from_position("0,0:.r2.b2 2 r")])
def test_a_puzzle_travels_with_its_task_and_comment(tmp_path, puzzle):
    link = vs.link(replace(puzzle, comment="Look twice."), SITE)
    assert subject_of(fragment(link)) == puzzle
    tab = Tab(tmp_path / "a", link)
    assert tab.view["mode"] == "puzzle"
    assert "Look twice." in json.dumps(tab.view)
    assert copied_link(tab) == link


def test_a_damaged_link_never_opens_another_game(tmp_path):
    whole, rng = fragment(vs.link(some_game(), SITE)), random.Random(1)
    damaged = [whole[:end] for end in range(1, len(whole))] + ["game=ü1", "fill" + whole[4:], "%00"]
    damaged += [whole[:at] + rng.choice("AB-_") + whole[at + 1 :] for at in range(len(whole))]
    tab = Tab(tmp_path / "a")
    for text in damaged:
        tab.page.follow_link(text)
        if tab.view["mode"] == "start":
            assert tab.view["alerts"] == ["This link is damaged or cut short. Ask for it again, and copy all of it."]
        else:
            assert tab.context.table.game.notation() == some_game().notation()


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="address of a site looks like"):
        vs.link(some_game(), "example.org")
    with pytest.raises(TypeError, match="a Position, a Game or a Puzzle"):
        vs.link("meadow", SITE)


def test_the_menu_leads_to_the_python_lessons(tmp_path):
    tab = Tab(tmp_path / "a")
    labels = json.dumps(tab.do("enter", what="lesson")["dialog"], ensure_ascii=False)
    assert "Quiz lesson 1" in labels
    assert "Python · Lesson 1" in labels
    verdict = tab.do("notebook", title="Python · Lesson 1")
    assert verdict["goto"] == "notebooks/index.html?path=one.ipynb"
    assert verdict["dialog"]["title"] == "Lessons"  # If it closed, the page would step back in the history.


@pytest.mark.parametrize("seed", range(10))
def test_two_tabs_lose_none_of_their_changes_however_late_they_hear_of_each_other(tmp_path, seed):
    rng, tabs = random.Random(seed), [Tab(tmp_path / "a"), Tab(tmp_path / "b")]
    for number in range(12):
        one, other = rng.sample(tabs, 2)
        one.context.profile.note("step", step=f"step {number}")
        if rng.random() < 0.5:
            other.pass_files_to(one)
    for __ in range(3):
        tabs[0].pass_files_to(tabs[1])
        tabs[1].pass_files_to(tabs[0])
    assert [tab.saved for tab in tabs] == [[], []]
    assert [len(tab.context.profile.learner.steps) for tab in tabs] == [12, 12]


def test_a_game_goes_on_and_is_saved_in_whichever_tab_was_used_last(tmp_path):
    position = vs.Position.parse("0,0:r4..../0,1:...../0,2:....b4 2 r")
    idle, linked = Tab(tmp_path / "a"), Tab(tmp_path / "b", vs.link(position, SITE))
    linked.do("move", move="0,0>4,0:1", seat=0)
    linked.pass_files_to(idle)
    idle.do("enter", what="play")
    idle.do("move", move="4,2>0,2:1", seat=1)
    idle.pass_files_to(linked)
    assert (idle.view["alerts"], linked.view["mode"]) == ([], "start")
    assert linked.view["alerts"] == ["Your game has gone on in another tab. Choose Play to bring it here."]
    linked.do("enter", what="play")
    linked.do("move", move="0,0>0,1:1", seat=0)
    assert len(vs.Game.parse(dict(linked.saved)["game.sheep"]).moves) == 3


def test_a_file_that_another_tab_has_deleted_is_gone_here_too(tmp_path):
    tab = Tab(tmp_path / "a")
    for text in (some_game().notation(), ""):
        tab.page.take_file("game-1.sheep", text)
    assert (list(tmp_path.glob("a/game-*")), tab.saved) == ([], [])
