from random import Random

import pytest
from support.engine import random_game

import vollschaf as vs
from vollschaf import hexes


def movements():
    for turns in range(6):
        yield lambda cell, turns=turns: hexes.rotate(cell, turns, centre=(3, -7))
        yield lambda cell, turns=turns: hexes.reflect(hexes.rotate(cell, turns), "q") + vs.Hex(-4, 9)


def test_every_image_of_a_shape_has_one_canonical_form_which_is_such_an_image():
    cells = Random(1).sample(hexes.within((0, 0), 3), 9)
    form = hexes.canonical(cells)
    assert {hexes.canonical(map(move, cells)) for move in movements()} == {form}
    assert any(
        len({a - b for a, b in zip(sorted(form), sorted(map(move, cells)), strict=True)}) == 1 for move in movements()
    )
    assert hexes.canonical([]) == frozenset()
    assert hexes.canonical([(5, 5), [5, 6], (5, 5)]) == {(0, 0), (1, 0)}


@pytest.mark.parametrize("position", [*random_game(3, 1)[::8], vs.Position.parse("0,0:r3../0,1:.b2. 2 b last_move")])
def test_every_image_of_a_position_has_one_canonical_form(position):
    form = position.canonical()
    for move in movements():
        stacks = {move(cell): stack for cell, stack in position.stacks.items()}
        options = {"players": position.players, "to_move": position.to_move or 0, "rules": position.rules}
        assert vs.Position.from_stacks(map(move, position.cells), stacks, **options).canonical() == form
    assert (form.cells, form.scores(), form.perft(2)) == (
        hexes.canonical(position.cells),
        position.scores(),
        position.perft(2),
    )


def test_tiles_can_still_be_laid_on_a_canonical_position():
    assert vs.Position.empty().canonical() == vs.Position.empty()
    assert len({vs.Position.empty().after(tile).canonical() for tile in vs.Position.empty().legal_moves()}) == 1


@pytest.mark.parametrize(("tiles", "count"), [(1, 1), (2, 8), (3, 157), pytest.param(4, 4337, marks=pytest.mark.slow)])
def test_each_field_comes_once(tiles, count):
    fields = vs.fields(tiles, rules=vs.Rules(sheep=5))
    assert len(fields) == len({field.cells for field in fields}) == count
    for field in fields[:200]:
        assert (field.phase, len(field.cells), field.rules.sheep, field.canonical()) == ("placing", 4 * tiles, 5, field)


def test_the_rules_say_how_many_play_and_bad_arguments_are_named():
    assert vs.fields(1, rules=vs.Rules(sheep=(2, 2, 2)))[0].players == 3
    for tiles, rules, named in [(0, None, "tiles"), (8, None, "tiles"), (2.5, None, "tiles"), (5, 6, "rules")]:
        with pytest.raises((TypeError, ValueError), match=named):
            vs.fields(tiles, rules=rules)
