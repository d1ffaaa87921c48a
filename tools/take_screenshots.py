"""Retakes the pictures in docs/images, in a real JupyterLab: `python tools/take_screenshots.py [name ...]`."""

import re
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]

PLAYED = """
def played(start, moves, *levels):
    game = vs.Game(start)
    while game.ply < moves and game.position.to_move is not None:
        game.play(vs.bot(levels[game.position.to_move], seed=3)(game.position))
    return game
"""


def play(notebook: Any) -> Any:
    notebook.execute("game = played(vs.Position.named('pond'), 12, 'normal', 4)")
    board = notebook.show("vs.play('human', 4, game=game)")
    board.cell(max(board.offers(), key=board.stacks().get)).click()
    board.cell(board.offers()[-1]).click()
    return board


def review(notebook: Any) -> Any:
    board = notebook.show("board = vs.review(played(vs.Position.named('pond'), 99, 'easy', 'normal'))\nboard")
    board.button("Report").click()
    board.button("Make a report").click()
    board.root.locator(".vs-thinking").wait_for()
    board.root.locator(".vs-thinking").wait_for(state="detached")
    notebook.execute("board.ply = 8; board.engine = True")
    board.page.wait_for_timeout(3000)
    return board


def editor(notebook: Any) -> Any:
    return notebook.show("vs.edit(vs.Position.parse('1,0:r6.../0,1:../3,1:../0,2:...b6 2 r'))")


def puzzle(notebook: Any) -> Any:
    board = notebook.show("vs.play_puzzle(vs.puzzles.pack(kind='duel', difficulty=3))")
    for _ in range(2):
        board.button("Hint").click()
    return board


def explorer(notebook: Any) -> Any:
    return notebook.show(
        "walls, water = vs.hexes.line((0, -3), (0, -1)), vs.hexes.within((0, 1), 1)\n"
        "board = vs.explore_hexes(tool='a_star', walls=walls, water=water, forest=[(0, -4), (-1, -2), (2, -2)])\n"
        "board.start, board.selected = (-3, 1), (3, -1)\n"
        "board.frame = board.frame_count\n"
        "board"
    )


def grid(notebook: Any) -> Any:
    board = notebook.show(next(code for code in examples("README.md") if "vs.grid" in code))
    board.cell((2, -1)).hover()
    return board


def trace(notebook: Any) -> Any:
    return notebook.show(
        "def walk(start, cells):\n"
        "    steps, came_from = {start: 0}, {}\n"
        "    frontier = [start]\n"
        "    while frontier:\n"
        "        current = frontier.pop(0)\n"
        "        for beside in vs.hexes.neighbours(current):\n"
        "            if beside in cells and beside not in steps:\n"
        "                steps[beside] = steps[current] + 1\n"
        "                came_from[beside] = current\n"
        "                frontier.append(beside)\n"
        "    return steps\n"
        "run = vs.trace(walk, vs.Hex(0, 0), set(vs.hexes.within((0, 0), 2)) - {(1, 0), (1, -1)})\n"
        "run.frame = 85\n"
        "run"
    )


def examples(page: str) -> list[str]:
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


def classroom(notebook: Any) -> Any:
    notebook.execute(
        "from websockets.sync.client import connect\n"
        "room, devices = vs.classroom(), []\n"
        "server = room.link.replace('http', 'ws', 1).rpartition('/')[0]\n"
        "for name in 'Anna Ben Cem Dana Eli Finn Greta Hugo Ida Jan Kim Lea Mia Nils Omar Pia'.split():\n"
        "    token = room._room.seating.join(name)\n"
        "    devices.append(connect(f'{server}/{token}.socket', proxy=None, max_queue=None).__enter__())\n"
        "room.pair(field='pond')\n"
        "for number, game in enumerate(table.game for table in room._room.tables.values()):\n"
        "    while game.ply < 6 + 3 * number and game.position.to_move is not None:\n"
        "        game.play(vs.bot(3, seed=number)(game.position))"
    )
    root = notebook.add_cell("room").locator(".vs-root")
    return SimpleNamespace(root=root, page=notebook.page)


def main() -> None:
    sys.path.insert(0, str(ROOT / "tests"))
    browsers, labs = import_module("support.browser"), import_module("support.lab")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright, labs.running_lab(folder) as lab:
        notebook = lab.open(browsers.launch_chromium(playwright), viewport={"width": 1180, "height": 900})
        notebook.execute(PLAYED)
        for scene in (play, review, editor, puzzle, explorer, grid, trace, classroom):
            if sys.argv[1:] and scene.__name__ not in sys.argv:
                continue
            notebook.clear()
            board = scene(notebook)
            board.page.wait_for_timeout(800)
            board.root.screenshot(path=ROOT / "docs" / "images" / f"{scene.__name__}.png")


if __name__ == "__main__":
    main()
