"""A state machine over the review, the editor and the shelf: what a user has made stays, unless they delete it there.

`VOLLSCHAF_EXAMPLES=2000` runs it for longer.
"""

import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from support.page import Page

import vollschaf as vs
from vollschaf._boards.traits import viewer_of
from vollschaf._records import tree_of

START = vs.Position.parse("0,0:r4../0,1:..b4 2 r")
few = st.integers(0, 2)
any_of = st.integers(0, 20)


def facts_of(game):
    """Each move, comment and label, with the way that leads to it."""
    facts = set()
    for node in tree_of(game).root.below():
        way = game.start, tuple(step.move for step in node.path()[1:])
        notes = [*node.comment.split(), *node.marks.labels.values()]
        facts |= {(*way, note) for note in notes}
        if node.move:
            facts.add(way)
    return facts


def played_line(game):
    return game.start, [node.move for node in tree_of(game).in_play.path()]


def in_mode(*modes):
    return precondition(lambda machine: machine.page.view["mode"] in modes)


class Desk(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.made, self.titles, self.count = set(), set(), 0
        self.page = self.open()

    def open(self):
        return Page(vs.play(game=START, autosave=self.folder / "game.sheep"))

    def teardown(self):
        self.page.board.close()
        shutil.rmtree(self.folder)

    @property
    def table(self):
        return viewer_of(self.page.board).mode.table

    def shelved(self, choice):
        numbers = list(self.table.shelf.works)
        return numbers[choice % len(numbers)]

    def everything(self):
        return facts_of(self.table.game).union(*(facts_of(work.open()) for work in self.table.shelf.works.values()))

    def all_titles(self):
        return {self.table.title, *(work.title for work in self.table.shelf.works.values())} - {""}

    def word(self):
        self.count += 1
        return f"w{self.count}x"

    def only_looking(self, request, **fields):
        before = played_line(self.table.game)
        self.page.ask(request, **fields)
        assert played_line(self.table.game) == before

    @in_mode("play", "review")
    @rule(choices=st.lists(few, min_size=1, max_size=3))
    def move(self, choices):
        for choice in choices:
            if moves := self.table.game.position.legal_moves():
                ask = self.only_looking if self.page.view["mode"] == "review" else self.page.do
                ask("move", move=str(moves[choice % len(moves)]))

    @rule(to=st.sampled_from(["play", "review", "review", "editor"]))
    def switch(self, to):
        self.only_looking("switch", to=to)

    @in_mode("review")
    @rule(ply=few)
    def look(self, ply):
        self.only_looking("ply", value=ply)

    @in_mode("review")
    @rule()
    def write(self):
        node = self.table.tree.cursor
        self.page.do("comment", node=node.number, value=f"{node.comment} {self.word()}")
        if not node.marks.labels:
            self.page.board.labels = {(0, 0): self.word()}

    @in_mode("review")
    @rule(request=st.sampled_from(["delete", "delete", "promote", "wipe"]))
    def change_the_tree(self, request):
        self.page.do(request)

    @in_mode("review")
    @precondition(lambda self: self.table.tree.cursor.parent)
    @rule()
    def delete_and_make_the_move_again(self):
        move = str(self.table.tree.cursor.move)
        self.page.do("delete")
        self.page.do("move", move=move)

    @in_mode("play", "editor")
    @rule(request=st.sampled_from(["undo", "redo"]))
    def undo(self, request):
        self.page.ask(request)

    @in_mode("editor")
    @rule(cell=st.sampled_from(["3,0", "1,1", "0,2"]), takes_it_back=st.booleans())
    def edit(self, cell, takes_it_back):
        before = self.table.game.notation()
        self.page.do("click", cell=cell)
        if takes_it_back:
            self.page.do("undo")
            assert self.table.game.notation() == before

    @in_mode("play")
    @rule()
    def play_again(self):
        self.page.do("again")

    @precondition(lambda self: self.table.shelf.works)
    @rule(choice=any_of)
    def bring_back(self, choice):
        work = self.table.shelf.works[number := self.shelved(choice)]
        if work.cut:  # Deleted moves that rejoin their game go by its name from then on.
            self.titles.discard(work.title)
        self.page.do("bring_back", number=number)

    @precondition(lambda self: self.table.shelf.works)
    @rule(choice=any_of)
    def name(self, choice):
        self.titles.discard(self.table.shelf.works[self.shelved(choice)].title)
        self.page.do("name_work", number=self.shelved(choice), name=(title := self.word()))
        self.titles.add(title)

    @precondition(lambda self: self.table.shelf.works)
    @rule(choice=any_of)
    def delete_from_the_shelf(self, choice):
        work = self.table.shelf.works[number := self.shelved(choice)]
        doomed = facts_of(work.open())
        self.page.do("delete_work", number=number)
        self.made -= doomed
        self.titles.discard(work.title)

    @rule()
    def restart(self):
        game, shelf = self.table.game.notation(), self.table.shelf.works.values()
        before = {work.open().notation() for work in shelf}
        self.page.board.close()
        self.page = self.open()
        assert self.table.game.notation() == game
        assert {work.open().notation() for work in self.table.shelf.works.values()} == before

    @invariant()
    def nothing_is_lost(self):
        everything = self.everything()
        assert self.made <= everything
        assert self.titles <= self.all_titles()
        assert self.page.view["alerts"] == []
        self.made |= everything


Desk.TestCase.settings = settings(max_examples=int(os.environ.get("VOLLSCHAF_EXAMPLES", 30)), stateful_step_count=40)
TestDesk = pytest.mark.slow(Desk.TestCase)
