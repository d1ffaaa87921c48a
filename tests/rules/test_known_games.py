import pytest
from support.games import vectors

import vollschaf as vs


@pytest.mark.parametrize("known", vectors("games"), ids=lambda known: known["shows"])
@pytest.mark.slow
def test_known_game(known):
    position = vs.Position.empty(known["players"]).after(vs.LayTile(known["tiles"][0]))
    for tile, choices in zip(known["tiles"][1:], known["tile_choices"], strict=True):
        assert len(set(position.legal_moves())) == len(position.legal_moves()) == choices
        position = position.after(vs.LayTile(tile))
    assert position.legal_moves() == [vs.PlaceStack(cell) for cell in known["outer"]]
    for cell in known["starts"]:
        position = position.after(vs.PlaceStack(cell))
    assert [position.perft(depth) for depth in (1, 2, 3)] == known["perft"]
    for seat, choices, q, r, to_q, to_r, sheep in known["splits"]:
        assert (position.to_move, len(position.legal_moves()), position.outcome()) == (seat, choices, None)
        position = position.after(vs.Split((q, r), (to_q, to_r), sheep))
    assert (position.phase, position.to_move, position.legal_moves()) == ("over", None, [])
    assert list(map(list, position.scores())) == known["scores"]
    assert list(position.outcome().winners) == known["winners"]


def test_red_beats_white_by_the_largest_herd():
    herds = {0: [10, 5], 1: [14], 2: [3], 3: [9, 6]}
    stacks = {
        (q, 4 * seat + 2 * row): (seat, 1)
        for seat in herds
        for row, size in enumerate(herds[seat])
        for q in range(size)
    }
    position = vs.Position.from_stacks(stacks, stacks, players=4)
    assert position.scores() == ((15, 10), (14, 14), (3, 3), (15, 9))
    assert position.outcome() == vs.Outcome((0,), "largest_herd")


@pytest.mark.parametrize(
    ("text", "outcome"), [("0,0:r1r1b1 2 r", vs.Outcome((0,), "pastures")), ("0,0:r1b9 2 r", vs.Outcome((0, 1), "tie"))]
)
def test_other_endings(text, outcome):
    assert vs.Position.parse(text).outcome() == outcome


def test_a_seed_gives_the_same_field_for_good():
    assert (
        vs.Position.random(seed=1).notation()
        == "4,-4:../3,-3:../2,-2:../-1,-1:...../-2,0:....../-2,1:......./-2,2:../1,2:..../1,3:.. 2 r"
    )


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("name", ["meadow", "pond", "clover"])
def test_ready_fields_can_be_laid_from_the_box(name, players):
    ready = vs.Position.named(name, players)
    position, tiles = vs.Position.empty(players), [vs.LayTile(tile) for tile in ready._tiles]
    while tiles:
        tile = next(tile for tile in tiles if not position.why_illegal(tile))
        tiles.remove(tile)
        position = position.after(tile)
    assert position == ready
