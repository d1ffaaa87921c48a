import sys

import pytest

import vollschaf as vs

POSITION = vs.Position.from_stacks(
    [(-1, -1), (0, -1), (1, -1), (2, -1), (1, 0)], {(-1, -1): (0, 3), (0, -1): (1, 2)}, to_move=1
)


def test_numpy():
    planes = vs.to_numpy(POSITION)
    assert planes[:, :, 0].tolist() == [[1, 1, 1, 1], [0, 0, 1, 0]]
    assert planes[0, :2, 1:].tolist() == [[3, 0], [0, 2]]
    assert planes[:, :, 1:].sum() == 5


def test_a_position_as_a_table():
    table = vs.to_dataframe(POSITION).set_index(["q", "r"])
    assert table.loc[(-1, -1), ["s", "player", "sheep", "blocked", "herd"]].tolist() == [2, 0, 3, True, 0]
    assert table.player.isna().sum() == (table.region == 0).sum() == 3


def test_a_game_as_a_table():
    game = vs.Game(POSITION)
    game.play("0,-1>2,-1:1")
    assert vs.to_dataframe(game).to_numpy().tolist() == [[1, 1, "0,-1>2,-1:1", 1, 1, 1, 2, 1]]


def test_networkx():
    graph = vs.to_networkx(POSITION)
    assert (len(graph), graph.number_of_edges()) == (5, 5)
    assert set(graph[1, -1]) == {(0, -1), (2, -1), (1, 0)}
    assert graph.nodes[0, -1]["sheep"] == 2


def test_the_bare_table_exports_as_nothing():
    empty = vs.Position.empty()
    assert len(vs.to_numpy(empty)) == len(vs.to_dataframe(empty)) == len(vs.to_networkx(empty)) == 0


@pytest.mark.parametrize(
    ("export", "library"), [("to_numpy", "numpy"), ("to_dataframe", "pandas"), ("to_networkx", "networkx")]
)
def test_a_missing_library_says_what_to_install(export, library, monkeypatch):
    with pytest.raises(TypeError, match="Expected a Position"):
        getattr(vs, export)("a field")
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(ModuleNotFoundError, match=f"pip install {library}"):
        getattr(vs, export)(POSITION)
