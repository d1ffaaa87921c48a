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


def test_a_fixed_shape_pads_with_zeros_and_refuses_a_field_that_does_not_fit():
    position = vs.Position.parse("-2,5:r3../-2,6:..b2 2 r")
    tight, padded = vs.to_numpy(position), vs.to_numpy(position, shape=(4, 5))
    assert padded.shape == (4, 5, 3)
    assert (padded[:2, :3] == tight).all()
    assert padded.sum() == tight.sum()
    with pytest.raises(ValueError, match=r"at least \(2, 3\)"):
        vs.to_numpy(position, shape=(3, 2))
    with pytest.raises(TypeError, match="rows, columns"):
        vs.to_numpy(position, shape=9)


def test_a_tournament_gives_one_table_of_moves():
    fields = vs.fields(2, rules=vs.Rules(sheep=4))[:2]
    results = vs.tournament({"a": "easy", "b": "random"}, fields=fields, games=4, seed=1, workers=0)
    moves = results.to_dataframe("moves")
    assert len(moves) == sum(len(game.moves) for game in results.games)
    for game in results.games:
        rows = moves[moves.game == game.number]
        last = rows.iloc[-1]
        end = last.position.after(last.move)
        assert (list(rows.move), end) == ([str(move) for move in game.moves], game.game.position)
        assert (last["name"], last.won) == (game.names[last.player], last.player in end.outcome().winners)
        assert last.lead == end.scores()[last.player].pastures - end.scores()[1 - last.player].pastures
