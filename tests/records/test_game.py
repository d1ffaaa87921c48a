import copy
import pickle

import pytest
from support.games import SMALL, random_game

import vollschaf as vs
from vollschaf._records import tree, tree_of

FIRST, REPLY, OTHER_REPLY = vs.Split((0, 0), (4, 0), 1), vs.Split((4, 2), (0, 2), 2), vs.Split((4, 2), (4, 1), 3)


@pytest.fixture
def game():
    game = vs.Game(SMALL)
    game.play(FIRST)
    game.play(REPLY)
    game.undo()
    game.play(OTHER_REPLY)
    return game


def test_undo_and_redo_follow_the_line_last_visited(game):
    assert [game.undo(), game.undo(), game.undo()] == [OTHER_REPLY, FIRST, None]
    assert (game.position, game.moves, game.line) == (SMALL, [], [FIRST, OTHER_REPLY])
    assert [game.redo(), game.redo(), game.redo()] == [FIRST, OTHER_REPLY, None]


def test_variations_are_kept_promoted_and_deleted(game):
    game.go_to(1)
    assert game.variations == [REPLY, OTHER_REPLY]
    game.redo()
    game.promote()
    game.undo()
    assert game.variations == [OTHER_REPLY, REPLY]
    game.play(OTHER_REPLY)
    game.delete()
    assert (game.moves, game.variations, game.line) == ([FIRST], [REPLY], [FIRST, REPLY])


def test_copies_are_whole_and_independent(game):
    for twin in (copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert twin.notation() == game.notation()
        twin.undo()
        assert game.ply == 2


def test_a_copy_remembers_which_way_redo_goes(game):
    game.go_to(0)
    for twin in (copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert [twin.redo(), twin.redo()] == [FIRST, OTHER_REPLY]


def test_a_big_tree_forgets_old_positions_and_plays_them_again(monkeypatch):
    monkeypatch.setattr(tree, "_KEPT_PASTURES", 5 * 64)
    game, position = random_game(vs.Position.empty(), 1), vs.Position.empty()
    expected = [position, *(position := position.after(move) for move in game.moves)]
    for ply in reversed(range(len(expected))):
        game.go_to(ply)
        assert game.position == expected[ply]
        assert sum(node._position is not None for node in tree_of(game).nodes.values()) <= 6


def test_save_goes_by_the_suffix(game, tmp_path):
    game.save(tmp_path / "game.html")
    assert (tmp_path / "game.html").read_text(encoding="utf-8") == game.html()
    with pytest.raises(ValueError, match=r"\.sheep"):
        game.save(tmp_path / "game.pdf")


def test_misuse_is_explained(game):
    with pytest.raises(ValueError, match="plies 0 to 2"):
        game.go_to(3)
    with pytest.raises(ValueError, match="no move to delete"):
        vs.Game().delete()
    with pytest.raises(ValueError, match="each of 2 players"):
        game.names = ["Anna"]
    with pytest.raises(TypeError, match="starts from a Position"):
        vs.Game("game.sheep")
    with pytest.raises(vs.NotationError, match="not a move"):
        game.play("e2e4")
