"""What the tests of all hosts have in common."""

import random

import nbformat

# Small enough for a short game, and open enough that neither side is blocked at once.
START = "vs.Position.parse('0,0:r4..../0,1:...../0,2:....b4 2 r')"
AGAINST_A_BOT = f"import vollschaf as vs\nboard = vs.play('human', 'normal', game={START}, seed=1)\nboard"


def write_notebook(path, *cells):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    nbformat.write(nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)), metadata=kernel), path)
    return path


def play_to_the_end(board):
    """From START, as red, against a bot."""
    rng, own_moves = random.Random(1), 0
    while board.wait_for_turn():
        board.make_some_move(rng)
        own_moves += 1
    assert 0 < own_moves < board.moves.count()
    assert sum(board.stacks().values()) == 8
    assert board.root.get_by_role("alert").inner_text() == ""


def is_dark(board):
    ink = board.status.evaluate("status => getComputedStyle(status).color.match(/\\d+/g).slice(0, 3).map(Number)")
    return min(ink) > 128
