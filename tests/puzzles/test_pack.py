from collections import Counter
from hashlib import sha256

import pytest
from support.engine import play_out
from support.puzzles import right_moves

import vollschaf as vs
from vollschaf.puzzles._pack import PACK_FILE, write_pack
from vollschaf.puzzles._rating import THEMES
from vollschaf.puzzles._titles import puzzle_title

PACK = vs.puzzles.pack()
SPLITTING, PLACING = PACK[:120], PACK[120:]


def test_the_pack_is_large_varied_and_goes_from_easy_to_hard():
    assert len({puzzle.id for puzzle in PACK}) == len(PACK) >= 100
    assert Counter((puzzle.kind, puzzle.difficulty) for puzzle in SPLITTING) == {
        (kind, difficulty): 12 for kind in ("duel", "solo") for difficulty in range(1, 6)
    }
    for part in (SPLITTING, PLACING):
        assert sorted(part, key=lambda puzzle: puzzle.difficulty) == part
    assert vs.puzzles.pack(theme="placing") == PLACING
    assert all(len(vs.puzzles.pack(theme=theme)) >= 5 for theme in THEMES)
    assert "one_move" in PACK[0].themes
    assert len(PACK[0].position.cells) <= 12


@pytest.mark.parametrize("language", ["en", "de"])
def test_each_has_a_title_of_its_own(language):
    assert len({puzzle_title(puzzle).read(language) for puzzle in PACK}) == len(PACK)


def test_no_id_ever_changes():
    ids = " ".join(sorted(puzzle.id for puzzle in SPLITTING))
    assert sha256(ids.encode()).hexdigest()[:16] == "e979ed2190a3d151"
    assert write_pack(PACK) == PACK_FILE.read_text(encoding="utf-8")


@pytest.mark.parametrize("difficulty", range(1, 6))
@pytest.mark.slow
def test_the_solver_proves_every_puzzle_again_with_the_same_line_and_rating(difficulty):
    for puzzle in vs.puzzles.pack(difficulty=difficulty):
        assert vs.puzzles.from_position(puzzle.position, goal=puzzle.goal, seconds=None) == puzzle


def test_the_rules_alone_find_the_same_solutions_for_the_smaller_puzzles():
    small = [puzzle for puzzle in PLACING if len(puzzle.position.cells) <= 8]
    for puzzle in small + [puzzle for puzzle in SPLITTING if puzzle.difficulty <= 3]:
        assert list(puzzle.solutions) == right_moves(puzzle.position, puzzle.goal), puzzle


def test_each_line_ends_in_its_goal_and_few_moves_will_do():
    for puzzle in PACK:
        end = play_out(puzzle.position, puzzle.line)
        assert end.outcome().winners == (puzzle.player,) if puzzle.goal == "win" else set(end.stacks) == end.cells
        assert puzzle.line[0] in puzzle.solutions
        assert 3 * len(puzzle.solutions) <= len(puzzle.position.legal_moves())


def test_the_pack_can_be_narrowed_down_and_searched():
    traps = vs.puzzles.pack(kind="duel", difficulty=1, theme="trap")
    assert traps
    assert traps == [puzzle for puzzle in PACK if puzzle.difficulty == 1 and "trap" in puzzle.themes]
    assert vs.puzzles.by_id(f" {PACK[7].id.upper().replace('-', '–')}\n") is PACK[7]
    with pytest.raises(ValueError, match="no puzzle 'duel-1'"):
        vs.puzzles.by_id("duel-1")
    with pytest.raises(ValueError, match=r"no difficulty 'easy'\. Choose from: 1, 2, 3, 4, 5"):
        vs.puzzles.pack(difficulty="easy")
    with pytest.raises(ValueError, match="no theme"):
        vs.puzzles.pack(theme=["trap"])
