from xml.etree import ElementTree

import pytest

import vollschaf as vs
from vollschaf._coursework.exercises.cases import endgames

FORK = vs.Position.parse("-1,-1:b3./-1,0:r2./-1,1:.. 2 r")


def texts(tree):
    return [text.text for text in ElementTree.fromstring(tree.svg).iterfind("{*}g/{*}text")]


def margin(position):
    red, blue = position.scores()
    return red.pastures - blue.pastures


def test_a_small_tree():
    tree = vs.game_tree(FORK)
    assert (tree.size, tree.visited, tree.value, tree.best) == (9, 9, 1, FORK.legal_moves()[1])
    assert [child.value for child in tree.root.children] == [0, 1, -1]
    pruned = vs.game_tree(FORK, alpha_beta=True)
    assert (pruned.visited, pruned.value, texts(pruned).count("skipped")) == (5, 1, 4)


def test_a_tree_in_german():
    words = set(texts(vs.game_tree(FORK, alpha_beta=True, language="de")))
    assert words & {"Ende", "entfällt", "end", "skipped"} == {"Ende", "entfällt"}
    with pytest.raises(ValueError, match="no language 'xx'"):
        vs.game_tree(FORK, language="xx")


def test_values_agree_with_the_solver():
    for position in endgames()[::3]:
        if position.to_move is not None:
            for_mover = {"win": 1, "draw": 0, "loss": -1}[vs.solve(position).result]
            assert vs.game_tree(position, depth=1).value == for_mover * (1 if position.to_move == 0 else -1)


@pytest.mark.parametrize("options", [{"depth": 1}, {"depth": 3, "evaluate": margin}])
def test_what_alpha_beta_says_of_each_node_is_true(options):
    bounds = set()
    for position in endgames()[:60]:
        full, pruned = vs.game_tree(position, **options), vs.game_tree(position, alpha_beta=True, **options)
        assert (pruned.value, pruned.root.bound, pruned.best) == (full.value, "exactly", full.best)
        for true, noted in zip(full.root.walk(), pruned.root.walk(), strict=True):
            if not noted.skipped:
                bounds.add(noted.bound)
                gap = true.value - noted.value
                assert {"exactly": gap == 0, "at least": gap >= 0, "at most": gap <= 0}[noted.bound]
    assert bounds == {"exactly", "at least", "at most"}


def test_depth_limits_the_picture_and_values_can_be_left_blank():
    assert sorted(texts(vs.game_tree(FORK, depth=1))[1::2]) == ["+1", "+1", "0", "−1"]
    assert texts(vs.game_tree(FORK, values=False))[1::2] == ["___"] * 9


def test_a_big_tree_is_refused_with_a_way_out():
    field = vs.Position.random(seed=1)
    with pytest.raises(ValueError, match="depth="):
        vs.game_tree(field)
    with pytest.raises(ValueError, match="evaluate="):
        vs.game_tree(field, depth=1)
    assert vs.game_tree(field, depth=1, evaluate=margin).size == 1 + len(field.legal_moves())
    with pytest.raises(TypeError, match="must return a number"):
        vs.game_tree(field, depth=1, evaluate=print)


def test_the_values_follow_the_rules_of_the_position():
    text = "0,0:r2./0,2:b2.. 2 r"
    assert [vs.game_tree(vs.Position.parse(text + rule)).value for rule in ("", " last_move")] == [1, -1]


def test_a_tree_is_not_saved_under_the_suffix_of_another_format(tmp_path):
    with pytest.raises(ValueError, match=r"\.svg"):
        vs.game_tree(vs.Position.parse("0,0:r2.b2 2 r")).save(tmp_path / "tree.pdf")
    assert not list(tmp_path.iterdir())


def test_a_tree_that_is_too_large_is_refused_in_the_notebooks_language():
    with pytest.raises(ValueError, match="zu viele zum Zeichnen"):
        vs.game_tree(vs.Position.named("meadow"), language="de")
