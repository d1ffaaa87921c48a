from threading import Thread

import pytest
from support.page import Page, tour_in

import vollschaf as vs
from vollschaf._practice.puzzle import page as puzzle_page
from vollschaf._records import tree_of

DUELS = [puzzle for puzzle in vs.puzzles.pack() if puzzle.kind == "duel"]


def saved(puzzle, folder):
    puzzle.save(folder / "a.html")
    return (folder / "a.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("puzzle", DUELS[::12], ids=lambda puzzle: puzzle.id)
def test_every_verdict_of_the_page_is_the_solvers(puzzle, tmp_path):
    tour, views = tour_in(saved(puzzle, tmp_path))
    for view in views:
        stacks = {
            tuple(map(int, cell["id"].split(","))): cell["stack"] for cell in view["scene"]["cells"] if "stack" in cell
        }
        position = vs.Position.from_stacks(puzzle.position.cells, stacks, to_move=puzzle.player)
        assert view["leads"].keys() == set(map(str, position.legal_moves()))
        for move, (__, __, verdict) in view["leads"].items():
            after = position.after(move)
            while after.to_move is not None:
                after = after.after(vs.solve(after).best)
            is_right = verdict is None or tour["verdicts"][verdict]["status"] == "Solved!"
            assert is_right == (tuple(after.outcome().winners) == (puzzle.player,))


def test_a_puzzle_with_too_many_ways_is_refused_and_names_the_link(tmp_path, monkeypatch):
    monkeypatch.setattr(puzzle_page, "MAX_MOVES", 3)
    with pytest.raises(ValueError, match=r"vs\.link"):
        saved(DUELS[-1], tmp_path)
    assert not list(tmp_path.iterdir())
    verdict = Page(vs.play_puzzle(DUELS[-1])).ask("save_page", language="de")
    assert (verdict["reason"], "Link" in verdict["message"]) == ("too_large", True)


def test_a_teachers_puzzle_travels_with_its_task_comment_and_marks(tmp_path):
    game = vs.Game(DUELS[0].position)
    game.comment = "Look <left>."
    root = tree_of(game).root
    root.marks = root.marks.changed(labels={min(game.position.cells): "here"})
    game.save(tmp_path / "a.sheep")
    board = vs.play_puzzle(tmp_path / "a.sheep")
    board.save(tmp_path / "b.html")
    page = Page(board)
    downloaded = page.press("Web page", page.press("Save")["dialog"])["download"]["text"]
    assert downloaded == (tmp_path / "b.html").read_text(encoding="utf-8") == saved(board.puzzle, tmp_path)
    for shown in (
        page.says(),
        str(tour_in(downloaded)[1][0]),
        vs.draw(board.puzzle).svg.replace("&lt;left&gt;", "<left>"),
    ):
        assert all(part in shown for part in ("to move and win", "Look <left>.", "here"))
    assert "to move and win" in board.picture().svg


def test_while_a_page_is_being_made_other_boards_go_on_and_a_repeated_request_waits_for_it(monkeypatch):
    page, other = Page(vs.play_puzzle(DUELS[0])), Page(vs.play(game=DUELS[0].position))
    request, has_moved = page.stamp("save_page"), []

    def meanwhile():
        page.tell({"request": request})
        has_moved.append(other.ask("move", move=str(DUELS[0].line[0]))["ok"])

    def slow_page(puzzle, language):
        (thread := Thread(target=meanwhile)).start()
        thread.join(20)
        return str(has_moved)

    monkeypatch.setattr("vollschaf._practice.puzzle.mode.puzzle_page", slow_page)
    page.tell({"request": request})
    assert [verdict["download"]["text"] for verdict in page.verdicts] == ["[True]"]
