import pickle

import pytest

import vollschaf as vs
from vollschaf._rules.errors import explain

SPLITTING = "0,0:r5..b2./0,1:./-1,2:./0,3:r1/0,5:r3b1/2,1:./0,-2:. 2 r"
ONE_TILE = "0,0:../0,1:.. 2 b lay"


def with_hole():
    cells = [cell for cell in vs.hexes.spiral((0, 0), 3) if cell != (0, 0)]
    return vs.Position.from_stacks(cells, {(3, 0): (0, 16)}).notation()


REFUSALS = [
    ("game_over", "0,0:r1b1 2 r", "@0,0"),
    ("must_lay", ONE_TILE, "@0,0"),
    ("must_place", with_hole(), "3,0>1,0:1"),
    ("must_split", SPLITTING, "@1,0"),
    ("not_a_tile", ONE_TILE, "2,0+3,0+4,0+5,0"),
    ("not_a_tile", ONE_TILE, vs.LayTile([])),
    ("tile_overlaps", ONE_TILE, "1,0+1,1+2,0+2,1"),
    ("tile_does_not_touch", ONE_TILE, "3,0+3,1+4,0+4,1"),
    ("tile_too_far", "- 2 r lay", "1000,0+1000,1+1001,0+1001,1"),
    ("not_a_pasture", with_hole(), "@0,0"),
    ("occupied", with_hole(), "@3,0"),
    ("not_outer", with_hole(), "@2,0"),
    ("only_beside_hole", with_hole(), "@1,0"),
    ("no_stack", SPLITTING, "1,0>2,0:1"),
    ("not_your_stack", SPLITTING, "3,0>4,0:1"),
    ("single_sheep", SPLITTING, "0,3>0,1:1"),
    ("boxed_in", SPLITTING, "0,5>0,1:1"),
    ("takes_no_sheep", SPLITTING, "0,0>2,0:0"),
    ("leaves_no_sheep", SPLITTING, "0,0>2,0:5"),
    ("does_not_move", SPLITTING, "0,0>0,0:1"),
    ("not_straight", SPLITTING, "0,0>2,1:1"),
    ("not_a_pasture", SPLITTING, "0,0>-1,0:1"),
    ("occupied", SPLITTING, "0,0>3,0:1"),
    ("jumps_stack", SPLITTING, "0,0>4,0:1"),
    ("jumps_gap", SPLITTING, "0,0>0,-2:1"),
    ("stops_short", SPLITTING, "0,0>1,0:1"),
]


@pytest.mark.parametrize(("reason", "text", "move"), REFUSALS, ids=[reason for reason, _, _ in REFUSALS])
def test_a_refusal_has_its_reason_and_changes_nothing(reason, text, move):
    game = vs.Game(vs.Position.parse(text))
    before = game.notation()
    with pytest.raises(vs.IllegalMoveError) as raised:
        game.play(move)
    assert raised.value.reason == reason
    assert game.notation() == before
    assert explain(raised.value).read("en") == str(raised.value) != explain(raised.value).read("de")
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (copy.reason, str(copy)) == (reason, str(raised.value))


def test_every_reason_is_tested_and_worded_differently():
    messages = vs.IllegalMoveError.MESSAGES
    assert {reason for reason, _, _ in REFUSALS} == set(messages)
    assert len(set(messages.values())) == len(messages)


@pytest.mark.parametrize(
    ("reason", "cells", "stacks", "options"),
    [
        ("players", [(0, 0)], {}, {"players": 5}),
        ("players", [(0, 0)], {}, {"players": "2"}),
        ("seat", [(0, 0)], {}, {"to_move": 2}),
        ("no_pastures", [], {}, {}),
        ("not_a_cell", [(0.5, 0)], {}, {}),
        ("not_a_cell", [(0, 0, 0)], {}, {}),
        ("too_far", [(10**5000, 0)], {}, {}),
        ("too_many_pastures", ((q, r) for q in range(1000) for r in range(1000)), {}, {}),
        ("not_a_stack", [(0, 0)], {(0, 0): 5}, {}),
        ("stack_off_field", [(0, 0)], {(1, 0): (0, 1)}, {}),
        ("stack_owner", [(0, 0)], {(0, 0): (2, 1)}, {}),
        ("stack_height", [(0, 0)], {(0, 0): (0, 0)}, {}),
        ("stack_height", [(0, 0)], {(0, 0): (0, 1000)}, {}),
    ],
)
def test_invalid_positions(reason, cells, stacks, options):
    with pytest.raises(vs.InvalidPositionError) as raised:
        vs.Position.from_stacks(cells, stacks, **options)
    assert raised.value.reason == reason


@pytest.mark.parametrize("make", [lambda: vs.Split((0, 0), (1, 0), 1.5), lambda: vs.PlaceStack("0,0"), vs.Position])
def test_values_of_the_wrong_type(make):
    with pytest.raises(TypeError):
        make()
