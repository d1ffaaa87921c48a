"""What the state machines of a class and of a family share."""

import os
import shutil
import tempfile
from pathlib import Path
from random import Random

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize
from support.clock import stopped_clock
from support.page import blocks_in
from support.wandering import offered_requests

from vollschaf._practice.quizzes.lessons import LESSONS
from vollschaf._rules import Rules


def machine_settings(runs, steps):
    """`VOLLSCHAF_RUNS=500` makes that many runs, which differ each time. A failing run is printed as it was."""
    longer = int(os.getenv("VOLLSCHAF_RUNS", "0"))
    return settings(
        max_examples=longer or runs, stateful_step_count=steps, derandomize=not longer, phases=[Phase.generate]
    )


class Machine(RuleBasedStateMachine):
    """Nothing happens between two steps: there are no threads, and the clock stands still."""

    patch = None

    @initialize(seed=st.integers(0, 2**32))
    def begin(self, seed):
        self.patch = pytest.MonkeyPatch()
        self.patch.setenv("VOLLSCHAF_THREADS", "0")
        self.patch.setattr(os, "fsync", lambda file: None)
        self.patch.setattr("vollschaf._boards.table.table.BOT_PACE", 0)
        self.patch.setattr("vollschaf._boards.review.mode.ENGINE_SECONDS", 0.01)
        for number, plan in LESSONS.items():  # With one task, a lesson gets as far as its game.
            part = plan.parts[0]._replace(topics=("slide",), each=1)
            self.patch.setitem(LESSONS, number, plan._replace(parts=(part,)))
        self.patch.setattr("vollschaf._practice.quizzes.lessons._SHORT", Rules(sheep=3, tiles=1))
        self.clock = stopped_clock(self.patch)
        self.root = Path(tempfile.mkdtemp())
        self.folder = Path(tempfile.mkdtemp(dir=self.root))
        self.rng = Random(seed)
        self.set_up()
        self.open()

    def kill(self):
        """Goes on with the files as they are now, so that closing can't save anything more."""
        copy = shutil.copytree(self.folder, tempfile.mkdtemp(dir=self.root), dirs_exist_ok=True)
        self.close()
        self.folder = Path(copy)

    def offers(self, shown):
        """Returns the requests of a view or a dialog, with any choice made in each list."""
        for block in blocks_in(shown):
            if block["kind"] == "field" and "options" in block and self.rng.random() < 0.7:
                block["value"] = self.rng.choice(block["options"])[0]
        return list(offered_requests(shown, self.rng))

    def teardown(self):
        if self.patch:
            self.close()
            self.patch.undo()
            shutil.rmtree(self.root)
