"""Plays a game against a bot, as the page would, with whichever vollschaf is installed. Prints what it found."""

import json
import sys
import threading
import time
from pathlib import Path
from unittest.mock import Mock

if "--as-in-colab" in sys.argv:
    sys.modules |= {"google.colab": Mock(), "google.colab.output": Mock()}

from IPython.core.formatters import DisplayFormatter

import vollschaf as vs
from vollschaf._cli.notebooks import bundled_notebooks

board = vs.play("human", "normal", game=vs.Position.parse("0,0:r3..../0,1:...../0,2:....b3 2 r"))
movers = set()
board.observe(lambda _: movers.add(threading.current_thread().name), "position")
deadline = time.monotonic() + 60
while board.position.to_move is not None and time.monotonic() < deadline:
    view = json.loads(board.get_state("_view")["_view"])
    if view["choices"]["kind"] == "split":
        move = str(board.position.legal_moves()[0])
        request = {"id": f"{move} {time.monotonic()}", "type": "move", "move": move, "seat": 0}
        board.set_state({"_request": request | {"revision": view["revision"]}})
    elif view["tick"]:
        board._handle_custom_msg({"tick": True}, [])
    time.sleep(0.01)

for other in (vs.review(board.game), vs.edit(), vs.play_puzzle(), vs.explore_hexes()):
    other.close()

found = {
    "package": str(Path(vs.__file__).parent),
    "phase": board.position.phase,
    "threads": sorted(movers),
    "script": board._esm,
    "style": board._css,
    "notebooks": sorted(path.name for path in bundled_notebooks().rglob("*.ipynb")),
    "page": board.game.html()[:15],
    "has_picture": "image/svg+xml" in DisplayFormatter().format(board)[0],
    "compiled": vs.warm_up(),
}
print(json.dumps(found))
