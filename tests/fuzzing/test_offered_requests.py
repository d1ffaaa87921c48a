import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from support import fuzz_targets as targets
from support.wandering import is_of, offered_requests
from write_types import all_modes

from vollschaf._boards.table import table
from vollschaf._boards.views import Envelope, Verdict, View
from vollschaf._practice.puzzle import mode as puzzle


@pytest.mark.slow
def test_every_type_of_request_is_offered_and_granted_and_every_view_is_of_its_type(monkeypatch):
    for module, pace in ((table, "BOT_PACE"), (puzzle, "ANSWER_PACE"), (puzzle, "SHOWING_PACE")):
        monkeypatch.setattr(module, pace, 0)
    rng, granted, asked, modes = Random(1), Counter(), Counter(), {}
    for kind in [*targets.BOARDS] * 60:
        # A board is walked again only while a mode that it leads to has a request that was never granted.
        wanted = {name[3:] for mode in modes.get(kind, ()) for name in dir(mode) if name.startswith("on_")}
        if kind not in modes or wanted - set(+granted):
            with targets.quiet_page(kind) as page:
                modes[kind] = modes.get(kind, set()) | wander(page, rng, asked, granted)
    assert set(targets.request_types()) - set(+granted) == set()
    assert set(all_modes()) <= set().union(*modes.values())
    assert granted.total() > 0.8 * asked.total()


def wander(page, rng, asked, granted):
    """Returns the modes that it came through."""
    dialog, modes = None, set()
    for _ in range(40):
        view = page.view
        frame = {name: view.pop(name) for name in Envelope.__annotations__}
        assert is_of(Envelope, frame)
        assert is_of(View, view), view
        modes.add(type(page.board._viewer.mode))
        offers = list(offered_requests(dialog or view, rng)) or list(offered_requests(view, rng))
        request = min(offers, key=lambda offer: rng.random() * _staleness(offer, asked, granted))
        verdict = targets.send(page, request)
        assert is_of(Verdict, verdict), verdict
        asked[_gist(request)] += 1
        granted[request["type"]] += verdict["ok"]
        is_well_trodden = dialog and granted[request["type"]] > 3
        dialog = verdict.get("dialog")
        if is_well_trodden and dialog and all(granted[offer["type"]] for offer in offered_requests(dialog, rng)):
            dialog = None
        if frame["tick"]:
            page.tell({"tick": True})
    return modes


def _gist(request):
    choice = {"use": request.get("value"), "enter": request.get("what")}.get(request["type"])
    return request["type"], str(request.get("name")), str(choice)


def _staleness(request, asked, granted):
    """What is new comes first, so that a short walk gets everywhere; then moves, which lead on."""
    if not asked[_gist(request)] or not granted[request["type"]]:
        return 0.01
    return 1 if request["type"] in ("move", "answer", "assign") else min(asked[_gist(request)], 6)


@pytest.mark.slow
def test_the_pages_types_are_pythons():
    subprocess.run([sys.executable, Path(__file__).parents[2] / "tools" / "write_types.py", "--check"], check=True)
