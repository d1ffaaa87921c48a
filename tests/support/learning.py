"""What a new player does, and games with a mistake in them."""

from dataclasses import replace

from support.page import blocks_in, eventually
from support.puzzles import TRAP

import vollschaf as vs

RIGHT = {
    "slide": ["0,0>3,0:1"],
    "leave": ["0,0>3,0:4"],
    "stop": ["0,0>2,0:1"],
    "fill": ["0,0>2,0:1", "0,0>1,0:1", "0,0>0,1:1"],
    "blocked": ["0,0>3,0:1"],
    "block": ["1,2>1,0:1"],
    "count": ["1,0", "2,0", "0,1", "1,1"],
    "herds": ["1,0>2,0:1"],
    "place": ["@1,0"],
    "lay": ["2,0+3,0+2,1+3,1"],
}
BLUNDER, BETTER = "2,0>4,0:1", "2,0>1,0:1"


def seeded(board):
    """So that the first game is always the same."""
    table = board._viewer.mode.context.table
    table.seats = replace(table.seats, seed=1)
    return board


def settle(page):
    """Lets the board finish what it does by itself, where there are no threads."""
    eventually(lambda: page.tell({"tick": True}) or not page.view["tick"])


def do_step(page, key):
    for move in RIGHT[key]:
        page.do("click", cell=move) if key == "count" else page.do("move", move=move)
    settle(page)


def play_out(page, choose):
    settle(page)
    while page.board.position.to_move is not None:
        page.do("move", move=str(choose(page.board.position)))
        settle(page)


def spoilt_game():
    """Red gives a win away with the first move, and has a report on it."""
    game = vs.Game(vs.Position.parse(TRAP))
    game.play(BLUNDER)
    while game.position.to_move is not None:
        game.play(vs.solve(game.position).best)
    vs.report(game, nodes=5000)
    return game


def labels(shown):
    return [
        block["label"] if isinstance(block["label"], str) else block["label"]["en"]
        for block in blocks_in(shown)
        if block["kind"] == "button"
    ]
