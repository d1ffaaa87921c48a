from base64 import b64encode
from itertools import count

import pytest
from support.games import SMALL, random_game
from support.page import Page, blocks_in, eventually

import vollschaf as vs
from vollschaf._boards import reruns

FIRST = "0,0>4,0:1"
PEOPLE = ["human", "human", "nobody", "nobody"]


@pytest.fixture
def run(monkeypatch):
    """Runs a call as one and the same cell; with `restart`, in a new kernel."""
    runs, pages = count(), []
    monkeypatch.setattr(reruns, "_cells", {})

    def run(call, *, restart=False):
        name = str(next(runs))
        monkeypatch.setattr(reruns, "_running_cell", lambda: ("cell", name))
        if restart:
            pages[-1].board.close()
            reruns._cells.clear()
        pages.append(Page(call()))
        return pages[-1]

    return run


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.sheep"


def earlier(page):
    return [block for block in blocks_in(page.press("Earlier work")["dialog"]) if block.get("label") == "Bring back"]


def bring_back(page, place=0):
    page.do(**earlier(page)[place]["request"])


def first_move(position):
    return position.legal_moves()[0]


def test_reruns_hand_on_all_earlier_games_and_say_so(run):
    games = []
    for sheep in (1, 2):
        page = run(lambda: vs.play(game=SMALL))
        page.do("move", move=f"0,0>4,0:{sheep}")
        games.append(page.board.game)
    assert "is under “Earlier work”" in run(lambda: vs.play(game=SMALL)).says()
    page = run(lambda: vs.play(game=SMALL))
    assert len(earlier(page)) == 2
    bring_back(page, 1)
    assert page.board.game is games[0]
    bring_back(page)
    assert page.board.game is games[1]


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("game", [None, SMALL])
@pytest.mark.parametrize("seats", [PEOPLE, ["human", "human", "human", "nobody"]])
def test_the_same_call_resumes_the_file_as_it_was_left_after_new(run, path, seats, game, restart):
    def call():
        return vs.play("human", "easy", game=game, autosave=path)

    page = run(call)
    assert page.new_game(seats=seats, field="pond")["ok"]
    page.board.game.play(first_move(page.board.position))
    left, text = page.board.game.notation(), path.read_text()
    for _ in range(2):
        page = run(call, restart=restart)
        assert (page.board.game.notation(), page.view["busy"], path.read_text()) == (left, False, text)


def test_another_call_has_its_way_and_what_was_in_the_file_can_be_had_tomorrow(run, path):
    run(lambda: vs.play(game=SMALL, autosave=path)).do("move", move=FIRST)
    page = run(lambda: vs.play("human", "easy", game=vs.Position.named("pond"), autosave=path), restart=True)
    assert "game-1.sheep" in str(page.do("about_work", number=1)["dialog"])
    page = run(lambda: vs.play(autosave=path), restart=True)
    bring_back(page)
    assert [str(move) for move in page.board.game.moves] == [FIRST]


def test_an_ordinary_game_is_saved_in_format_1(path):
    page = Page(vs.play("human", "easy", game=SMALL, seed=1, autosave=path))
    page.do("move", move=FIRST)
    eventually(lambda: page.board.ply == 2 and path.read_text() == page.board.game.notation())
    assert path.read_text().startswith("Voll Schaf game, format 1\nplayers: 2\nblue bot: easy\nstart: ")


def bots_of(page):
    return [sitter.bot for sitter in page.board._viewer.mode.table.seats.occupants]


def test_bots_keep_their_options_and_functions_through_files_and_new(path):
    bots = [None, vs.bot("strong", nodes=30), vs.bot("strong", nodes=500), first_move]
    page = Page(vs.play("human", *bots[1:], game=vs.Position.named("pond", 4), autosave=path))
    assert page.new_game(field="meadow")["ok"]
    assert bots_of(page) == bots
    page.do("open", data=b64encode(page.do("download", what="game")["download"]["text"].encode()).decode())
    assert bots_of(page) == bots
    page.board.close()
    elsewhere = Page(vs.play(autosave=path))
    assert bots_of(elsewhere) == [*bots[:3], None]
    assert "played by first_move, which this board doesn't have" in elsewhere.says()


def test_the_way_back_outlasts_the_computers_first_move():
    page = Page(vs.play(game=(old := random_game(SMALL, 1, 2))))
    assert page.new_game(seats=["easy", *PEOPLE[1:]])["ok"]
    eventually(lambda: page.board.ply == 1)
    assert "is under “Earlier work”" in page.says()
    page.do("move", move=str(first_move(page.board.position)))
    bring_back(page)
    assert page.board.game is old


@pytest.mark.parametrize("restart", [False, True])
def test_a_review_of_a_loaded_game_keeps_its_comments(run, path, tmp_path, restart):
    random_game(SMALL, 1, 4).save(tmp_path / "a.sheep")

    def call():
        return vs.review(vs.Game.load(tmp_path / "a.sheep"), autosave=path)

    run(call).do("comment", node=4, value="Well played")
    assert run(call, restart=restart).board.game.comment == "Well played"


@pytest.mark.parametrize("restart", [False, True])
def test_deleted_moves_come_back_at_any_time(run, path, restart):
    page = run(lambda: vs.review(random_game(SMALL, 1, 6), autosave=path))
    page.do("comment", node=5, value="Well played")
    page.board.ply = 3
    page.do("delete")
    page.do("walk", by=-1)
    page.do("walk", by=1)
    if restart:
        page = run(lambda: vs.review(random_game(SMALL, 1, 6), autosave=path), restart=True)
        assert len(page.board.game.line) == 2
    bring_back(page)
    page.board.ply = 5
    assert (len(page.board.game.line), page.board.game.comment) == (6, "Well played")


def test_a_drawing_that_was_rubbed_out_comes_back():
    page = Page(vs.play(game=SMALL))
    page.board.labels = {(1, 1): "A"}
    page.do("wipe")
    bring_back(page)
    assert page.board.labels == {(1, 1): "A"}


def test_any_way_between_the_modes_keeps_every_game():
    page = Page(vs.review(game := random_game(SMALL, 1, 3)))
    for name in ("Edit", "Review", "Edit", "Play", "Review"):
        page.press(name)
        assert page.board.game in (game, None)
    for cell in ("9,9", "9,8"):
        page.press("Edit")
        page.do("click", cell=cell)
        page.press("Review")
        page.do("move", move=str(first_move(page.board.position)))
    bring_back(page, 1)
    assert page.board.game is game


def test_playing_on_in_a_variation_leaves_the_real_game_the_main_line():
    page = Page(vs.review(game := random_game(SMALL, 1, 4)))
    played = game.moves
    page.press("Play")
    page.board.ply = 0
    page.do("move", move=next(str(move) for move in SMALL.legal_moves() if move != played[0]))
    page.do("move", move=str(first_move(game.position)))
    assert vs.Game.parse(game.notation().replace("played\n", "")).moves == played


def test_a_seat_changes_hands_in_an_edited_position():
    page = Page(vs.edit(SMALL))
    page.do("click", cell="2,1")
    position = page.board.position
    page.press("Play")
    page.do("move", move=FIRST)
    assert page.new_game("reseat", seats=["human", "human", "easy", "nobody"])["reason"] == "other_players"
    assert page.new_game("reseat", seats=["human", "easy", *PEOPLE[2:]], names=["Anna", "", "", ""])["ok"]
    eventually(lambda: page.board.ply == 2)
    assert (page.board.game.start, page.board.game.names) == (position, ("Anna", ""))
    assert page.new_game()["ok"]
    assert (page.board.position, page.board.ply) == (position, 0)


def test_the_editors_draft_outlasts_a_rerun_and_with_a_file_a_restart(run, path):
    page = run(lambda: vs.edit(SMALL))
    page.do("click", cell="2,1")
    draft = page.board.position
    page = run(lambda: vs.edit(SMALL))
    bring_back(page)
    assert page.board.position == draft
    page = run(lambda: vs.edit(SMALL, autosave=path))
    page.do("click", cell="2,1")
    page = run(lambda: vs.edit(SMALL, autosave=path), restart=True)
    assert page.board.position == draft
    page.press("Clear all")
    page.do("click", cell="0,0")
    bring_back(page)
    assert page.board.position == draft


def test_a_look_back_and_a_rerun_play_nothing(run, path):
    def call():
        return vs.play("human", first_move, game=random_game(SMALL, 1, 4), autosave=path)

    page = run(call)
    page.press("Review")
    page.do("ply", value=1)
    page = run(call, restart=True)
    assert (page.view["busy"], page.board.ply, len(page.board.game.line)) == (False, 1, 4)
    page.press("To the latest move")
    assert (page.board.ply, len(page.board.game.line)) == (4, 4)


def test_a_second_review_neither_wakes_the_bots_nor_unseats_them():
    page = Page(vs.play("human", "easy", game=random_game(SMALL, 1, 4)))
    vs.review(page.board.game).ply = 1
    vs.review(page.board.game)
    vs.review(SMALL).game = page.board.game
    assert (page.view["busy"], "blue bot: easy" in page.board.game.notation()) == (False, True)


def test_a_saved_position_is_set_aside_like_a_game(path):
    vs.Game(SMALL).save(path)
    page = Page(vs.edit(autosave=path))
    bring_back(page)
    assert page.board.position == SMALL


def test_two_cells_resume_one_file_in_turn(run, path):
    assert run(lambda: vs.play("human", "easy", autosave=path)).new_game(seats=[*["human"] * 3, "nobody"])["ok"]
    run(lambda: vs.play(autosave=path), restart=True).do("lay_rest")
    assert run(lambda: vs.play("human", "easy", autosave=path), restart=True).board.ply == 12


def test_a_game_that_is_brought_back_keeps_its_name_and_leaves_no_stale_copy(run, path):
    def call():
        return vs.play(game=SMALL, autosave=path)

    page = run(call)
    page.do("move", move=FIRST)
    page.do("again")
    page.do("name_work", number=1, name="Sunday")
    bring_back(page)
    page.do("move", move=str(first_move(page.board.position)))
    page = run(call, restart=True)
    assert "Earlier work" not in page.says()
    page.do("again")
    page = run(call, restart=True)
    assert "Sunday" in str(page.press("Earlier work")["dialog"])
    bring_back(page)
    assert page.board.ply == 2


def test_deleted_moves_come_back_after_their_first_move_was_made_again():
    page = Page(vs.review(game := random_game(SMALL, 1, 4)))
    text, first = game.notation(), str(game.moves[0])
    page.board.ply = 1
    page.do("delete")
    page.do("move", move=first)
    bring_back(page)
    page.press("To the end")
    assert game.notation() == text


@pytest.mark.parametrize("valid_steps", [0, 1])
def test_a_draft_that_is_no_position_outlasts_a_rerun_with_no_file(run, valid_steps):
    page = run(lambda: vs.edit(SMALL))
    if valid_steps:
        page.do("transform", how="mirror")
    page.do("tool", name="3")
    page.do("click", cell="1,0")
    drawn = page.view["scene"]["cells"]
    assert page.board.position is None
    page = run(lambda: vs.edit(SMALL))
    if valid_steps:
        assert page.board.position == SMALL
        bring_back(page)
    assert (page.board.position, page.view["scene"]["cells"]) == (None, drawn)


@pytest.mark.parametrize("replaced_by", ["a file", "another call"])
def test_a_draft_that_is_no_position_comes_back_from_the_shelf_after_a_restart(run, path, replaced_by):
    other = random_game(SMALL, 1, 4)
    page = run(lambda: vs.edit(SMALL, autosave=path))
    page.do("tool", name="3")
    page.do("click", cell="1,0")
    drawn = page.view["scene"]["cells"]
    if replaced_by == "a file":
        page.do("open", data=b64encode(other.notation().encode()).decode())
    for _ in range(2):
        page = run(lambda: vs.edit(SMALL if replaced_by == "a file" else other.position, autosave=path), restart=True)
    bring_back(page)
    assert (page.board.position, page.view["scene"]["cells"]) == (None, drawn)


def test_a_game_that_is_set_aside_again_after_a_restart_is_on_the_shelf_once_with_its_name(run, path):
    games = [b64encode(random_game(SMALL, seed, 4).notation().encode()).decode() for seed in (1, 2)]
    for restart in (False, True):
        page = run(lambda: vs.play("human", "human", autosave=path), restart=restart)
        for data in games:
            page.do("open", data=data)
        table = page.board._viewer.mode.table
        if not restart:
            table.shelf.works[1].title = "Named"
            table.request_save()
    page.board.close()
    assert sorted(work.title for work in table.shelf.works.values()) == ["", "Named"]


@pytest.mark.parametrize("has_file", [False, True])
def test_two_drafts_of_one_position_both_stay_on_the_shelf(run, path, has_file):
    def call():
        return vs.edit(SMALL, autosave=path if has_file else None)

    page, drawn = run(call), []
    for cell in ("1,0", "2,0"):
        page.do("paste", text=SMALL.notation())
        page.do("tool", name="3")
        page.do("click", cell=cell)
        drawn.append(page.view["scene"]["cells"])
        page.do("open", data=b64encode(random_game(SMALL, 1, 4).notation().encode()).decode())
    page, found = run(call, restart=has_file), []
    for _ in earlier(page):
        bring_back(page, -1)
        found.append(page.view["scene"]["cells"])
    assert [cells in found for cells in drawn] == [True, True]
