import threading
from collections import Counter
from random import Random

import ipywidgets
import pytest
import traitlets
from IPython.core.events import EventManager, available_events
from support.games import SMALL, random_game
from support.page import Page, eventually

import vollschaf as vs
from vollschaf._boards import reruns


def test_a_request_that_arrives_both_ways_applies_once():
    page = Page(vs.play(game=random_game(SMALL, 1, 3)))
    undo = page.stamp("undo")
    page.tell({"request": undo})
    page.write(undo)
    assert page.board.ply == 2
    assert page.verdicts[0] == page.verdicts[1]


def test_a_move_made_on_an_old_view_is_refused_even_if_the_position_has_come_back():
    page = Page(vs.play(game=SMALL))
    old = page.view["revision"]
    page.board.game.play("0,0>4,0:1")
    page.board.game.undo()
    assert page.ask("move", move="0,0>4,0:1", revision=old)["reason"] == "stale"


def test_the_page_can_overwrite_nothing():
    board = vs.play(game=SMALL)
    before = board.get_state()
    board.set_state({"_view": "{}", "_record": "", "position": None, "_esm": ""})
    assert board.get_state() == before


def test_observers_see_whole_states_in_order_even_when_they_move():
    board, seen = vs.play(game=SMALL), []

    def reply(change):
        seen.append((board.ply, change.new == board.game.position, board.last_move))
        if board.ply == 1:
            board.game.play("4,2>0,2:2")

    board.observe(reply, "position")
    Page(board).do("move", move="0,0>4,0:1")
    assert seen == [(1, True, board.game.moves[0]), (2, True, board.game.moves[1])]


def test_a_failing_observer_is_shown_at_the_board_or_raised_in_the_cell():
    page = Page(vs.play(game=SMALL))
    page.board.observe(lambda change: 1 / 0, "position")
    page.do("move", move="0,0>4,0:1")
    assert "ZeroDivisionError" in page.says()
    with pytest.raises(ZeroDivisionError):
        page.board.game.undo()
    assert page.board.position == SMALL


def test_traits_link_to_other_widgets_and_boards():
    board, follower, box = vs.play(game=SMALL), vs.review(vs.Position.empty()), ipywidgets.Checkbox()
    traitlets.link((board, "position"), (follower, "position"))
    traitlets.link((box, "value"), (board, "coordinates"))
    board.game.play("0,0>4,0:1")
    follower.game.play("4,2>0,2:2")
    assert board.game.moves == follower.game.moves == [vs.Split((0, 0), (4, 0), 1), vs.Split((4, 2), (0, 2), 2)]
    Page(board).do("coordinates", on=True)
    assert box.value
    with pytest.raises(traitlets.TraitError, match="can't be set"):
        board.last_move = None
    with pytest.raises(TypeError, match="Expected a Position"):
        board.position = "here"


def test_marks_set_from_python_belong_to_their_position():
    page = Page(vs.play(game=SMALL))
    page.board.arrows, page.board.labels = [((0, 0), (4, 0))], {(1, 1): "look here"}
    assert "look here" in page.says()
    page.do("mark", origin="2,1", target="2,1", colour="red", label="")
    page.do("move", move="0,0>4,0:1")
    assert (page.board.arrows, page.board.colours) == ((), {})
    page.do("undo")
    assert (page.board.arrows, page.board.colours) == ((vs.Arrow((0, 0), (4, 0)),), {(2, 1): "red"})


@pytest.mark.slow
def test_a_thousand_requests_from_two_views_race_a_bot():
    board = vs.play("human", "random", game=vs.Position.named("meadow"), seed=1)
    page, sent, handled = Page(board), [], Counter()
    handle = board._viewer.mode.handle
    board._viewer.mode.handle = lambda request, **how: (handled.update([request["id"]]), handle(request, **how))[1]

    def view(seed):
        rng = Random(seed)
        for _ in range(500):
            moves = board.position.legal_moves()
            wants_move = moves and rng.random() < 0.7
            request = page.stamp("move", move=str(rng.choice(moves))) if wants_move else page.stamp("undo")
            sent.append(request["id"])
            page.write(request)
            if rng.random() < 0.3:
                page.tell({"request": request})

    views = [threading.Thread(target=view, args=[seed]) for seed in (1, 2)]
    for thread in views:
        thread.start()
    for thread in views:
        thread.join()
    eventually(lambda: not page.view["busy"] and {verdict["id"] for verdict in page.verdicts} == set(sent))
    verdicts = {(verdict["id"], verdict["ok"], verdict.get("reason")) for verdict in page.verdicts}
    assert sorted(name for name, _, _ in verdicts) == sorted(sent)
    assert "internal_error" not in {reason for _, _, reason in verdicts}
    assert set(handled.values()) == {1}
    shown = {cell["id"]: tuple(cell["stack"]) for cell in page.view["scene"]["cells"] if "stack" in cell}
    assert shown == {f"{q},{r}": stack for (q, r), stack in board.game.position.stacks.items()}
    assert board.position == vs.Game.parse(board._record).position


def thinking():
    return sum(thread.name == "vollschaf-board" for thread in threading.enumerate())


def test_closing_a_board_stops_its_search_and_lets_go_of_the_game():
    game = vs.Game(vs.Position.named("meadow", 4))
    board = vs.play(*[vs.bot("strong", seconds=600)] * 4, game=game)
    eventually(thinking)
    board.close()
    eventually(lambda: not thinking())
    assert game._tree.listeners == []


@pytest.mark.slow
def test_rerunning_a_cell_200_times_leaves_one_board_at_work(monkeypatch):
    class Shell:
        events = EventManager(None, available_events)

        def get_parent(self):
            return {"metadata": {"cellId": "cell"}, "header": {"msg_id": f"run {len(boards)}"}}

    monkeypatch.setattr("IPython.get_ipython", Shell)
    game, boards, endless = vs.Game(vs.Position.named("meadow")), [], vs.bot("strong", seconds=600)
    for _ in range(200):
        boards.append(vs.play(endless, "human", game=game))
    eventually(lambda: thinking() == 1)
    assert len(game._tree.listeners) == 1
    game.play(game.position.legal_moves()[0])
    assert boards[0].position == game.position


def test_a_view_that_is_reported_after_its_cell_has_run_again_does_not_keep_the_board_alive(monkeypatch):
    game = vs.Game(SMALL)
    monkeypatch.setattr(reruns, "_running_cell", lambda: ("cell", "first"))
    old = Page(vs.play(game=game))
    monkeypatch.setattr(reruns, "_running_cell", lambda: ("cell", "second"))
    new = vs.play(game=game)
    old.tell({"shown": True})
    old.tell({"shown": False})
    assert game._tree.listeners == [new._viewer.mode.table.mark_changed]
