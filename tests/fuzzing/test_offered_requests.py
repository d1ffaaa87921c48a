import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random

from support import fuzz_targets as targets
from support.wandering import is_of, offered_requests

from vollschaf._modes import all_modes
from vollschaf._modes.base.views import Frame, Verdict, View
from vollschaf._modes.puzzle import mode as puzzle
from vollschaf._table import table


def test_every_type_of_request_is_offered_and_granted_and_every_view_is_of_its_type(monkeypatch):
    for module, pace in ((table, "BOT_PACE"), (puzzle, "ANSWER_PACE"), (puzzle, "SHOWING_PACE")):
        monkeypatch.setattr(module, pace, 0)
    rng, granted, asked = Random(1), Counter(), Counter()
    for kind in targets.BOARDS:
        with targets.quiet_page(kind) as page:
            dialog = None
            for _ in range(130):
                view = page.view
                frame = {name: view.pop(name) for name in Frame.__annotations__}
                assert is_of(Frame, frame)
                assert is_of(View, view), view
                offers = list(offered_requests(dialog or view, rng)) or list(offered_requests(view, rng))
                # The rarest first, so that a short walk gets everywhere; and moves, which lead on.
                request = min(offers, key=lambda one: rng.random() * (1 + _weariness(asked, frame["mode"], one)))
                verdict = targets.send(page, request)
                assert is_of(Verdict, verdict), verdict
                asked[frame["mode"], request["type"]] += 1
                granted[request["type"]] += verdict["ok"]
                dialog = None if dialog else verdict.get("dialog")
                if frame["tick"]:
                    page.tell({"tick": True})
    assert set(targets.request_types()) - set(+granted) == set()
    assert {mode for mode, _ in asked} == {mode.NAME for mode in all_modes()}
    assert granted.total() > 0.9 * asked.total()


def _weariness(asked, mode, request):
    return 1 if request["type"] == "move" else asked[mode, request["type"]] ** 2


def test_the_pages_types_are_pythons():
    subprocess.run([sys.executable, Path(__file__).parents[2] / "tools" / "write_types.py", "--check"], check=True)
