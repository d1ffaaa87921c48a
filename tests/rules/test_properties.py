import pickle
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.games import cells, odd_positions, positions, random_game, seeds

import vollschaf as vs

players = st.integers(2, 4)


def flocks(position):
    sheep = Counter()
    for player, count in position.stacks.values():
        sheep[player] += count
    return sheep


@given(players, seeds)
@settings(max_examples=40)
def test_games_end_and_sheep_are_conserved(players, seed):
    game = random_game(vs.Position.empty(players), seed)
    assert game.position.phase == "over"
    assert game.ply <= players * (4 + 1 + 15)
    while game.position.phase != "placing":
        assert flocks(game.position) == dict.fromkeys(range(players), 16)
        game.undo()


@given(players, seeds, st.integers(0, 5), st.booleans(), cells)
@settings(max_examples=30)
@pytest.mark.slow
def test_turning_mirroring_or_shifting_the_field_changes_no_result(players, seed, turns, mirrored, shift):
    def image(cell):
        cell = vs.Hex(cell.r, cell.q) if mirrored else cell
        for _ in range(turns):
            cell = vs.Hex(-cell.r, -cell.s)
        return cell + shift

    def image_of(move):
        if isinstance(move, vs.LayTile):
            return vs.LayTile(map(image, move.cells))
        if isinstance(move, vs.PlaceStack):
            return vs.PlaceStack(image(move.cell))
        return vs.Split(image(move.origin), image(move.target), move.sheep)

    one = other = vs.Position.empty(players)
    for move in random_game(one, seed).moves:
        one, other = one.after(move), other.after(image_of(move))
        assert set(map(image_of, one.legal_moves())) == set(other.legal_moves())
        assert one.to_move == other.to_move
    assert (one.scores(), one.outcome()) == (other.scores(), other.outcome())


@given(odd_positions())
@settings(max_examples=40)
def test_exactly_the_listed_moves_are_accepted(position):
    tries = [vs.PlaceStack(cell) for cell in position.cells]
    for origin, (_, height) in position.stacks.items():
        tries += [vs.Split(origin, target, sheep) for target in position.cells for sheep in (0, 1, height - 1, height)]
    legal = set(position.legal_moves())
    assert all((position.why_illegal(move) is None) == (move in legal) for move in tries)


def test_an_island_in_a_pond_is_not_outer():
    shore = vs.hexes.ring((0, 0), 2)
    assert vs.Position.from_stacks([(0, 0), *shore], {}).outer_pastures() == set(shore)


@given(positions)
def test_positions_are_values(position):
    for copy in (pickle.loads(pickle.dumps(position)), eval(repr(position), {"Position": vs.Position})):
        assert (copy, hash(copy)) == (position, hash(position))
    with pytest.raises(TypeError):
        position.stacks[0, 0] = 0, 1
    with pytest.raises(AttributeError):
        position.to_move = 1


@given(positions)
@settings(max_examples=40)
def test_moves_can_be_played_as_text_and_pasted_as_code(position):
    for move in position.legal_moves()[::17]:
        assert position.after(str(move)) == position.after(move)
        assert eval(f"vs.{move!r}") == move


def test_whoever_lays_first_red_places_first():
    game = random_game(vs.Position.empty(3, first_tile=2), 0, moves=1)
    assert (game.start.to_move, game.position.to_move) == (2, 0)
    assert random_game(game.start, 0, moves=12).position.to_move == 0


def test_a_survey_of_a_position():
    position = vs.Position.parse("0,0:r3...b2r2b1/0,2:. 2 r")
    east, north_east, *_ = position.sight_lines((0, 0))
    assert (east.path, east.target, east.stopped_at, east.stopped_by) == (
        ((1, 0), (2, 0), (3, 0)),
        (3, 0),
        (4, 0),
        "stack",
    )
    assert (north_east.target, north_east.stopped_by) == (None, "edge")
    assert position.territory() == {(1, 0): (0,), (2, 0): (0, 1), (3, 0): (1,)}
    assert position.blocked_stacks() == {(5, 0)}
    assert position.regions() == [{(1, 0), (2, 0), (3, 0)}, {(0, 2)}]
    assert position.herds(1) == [{(4, 0)}, {(6, 0)}]
