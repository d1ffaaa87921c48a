"""What a child gets from the menu and in the first steps."""

import json
import re
from base64 import b64encode
from random import Random

import pytest
from support.games import SMALL
from support.learning import BETTER, BLUNDER, RIGHT, do_step, settle, spoilt_game
from support.page import Page, blocks_in
from support.wandering import offered_requests

import vollschaf as vs
from vollschaf._base.text import LANGUAGES, in_language
from vollschaf._boards.open_pages import PHRASES
from vollschaf._boards.people import Profile
from vollschaf._boards.requests import Reply
from vollschaf._boards.review.retry import GRADES
from vollschaf._boards.table import HUMAN, Seats
from vollschaf._boards.table.refusal import stale
from vollschaf._boards.viewer import Exit
from vollschaf._boards.widget import Board
from vollschaf._engine.coach import Reason
from vollschaf._engine.coach.sentences import SENTENCES, simple_sentence
from vollschaf._practice.backup import restore, write
from vollschaf._practice.first_steps import STEP_TEXTS
from vollschaf._practice.puzzle.view import HINTS
from vollschaf._practice.start import open_menu
from vollschaf._rules.sentences import _RESULTS


@pytest.fixture
def page(tmp_path, monkeypatch):
    monkeypatch.setenv("VOLLSCHAF_THREADS", "0")
    for pace in ("first_steps.REPLY_PACE", "puzzle.mode.ANSWER_PACE", "puzzle.mode.SHOWING_PACE"):
        monkeypatch.setattr(f"vollschaf._practice.{pace}", 0)
    monkeypatch.setattr("vollschaf._boards.table.table.BOT_PACE", 0)
    menu = open_menu(tmp_path, "en")
    page = Page(Board(menu, language="en"))
    page.board._viewer.exit = Exit("Home", lambda: Reply(switch=menu), menu)
    page.context = menu.context
    yield page
    page.board.close()


def under_the_field(page):
    return [block["request"]["type"] for block in page.view["actions"]]


def is_one_sentence(words):
    texts = [in_language(words, language) for language in LANGUAGES]
    return words and all(not re.search(r"[.!?]\s|\n", text) for text in texts)


def test_all_that_can_stand_on_a_childs_screen_is_one_sentence_in_each_language():
    texts = [
        *GRADES.values(),
        *HINTS,
        *_RESULTS.values(),
        *vs.IllegalMoveError.MESSAGES.values(),
        *(text for step in STEP_TEXTS.values() for text in (step.task, step.done, step.wrong) if text),
        *(simple_sentence(Reason(code, (), count=count), 0) for code in SENTENCES for count in (1, 2)),
        *(PHRASES[name] for name in ("chooseTarget", "howManyRun")),
        stale().message,
    ]
    assert [text for text in texts if not is_one_sentence(text)] == []


def checked_screen(page):
    """The page adds a fourth button, and in the first steps another that reads aloud."""
    view, own = page.view, page.board._viewer.mode.view()
    assert is_one_sentence(own.sentence), own.sentence
    assert len(view["actions"]) <= (1 if view["growing"] else 2 if view["mode"] == "learn" else 3)
    assert [block.get("request") for block in blocks_in(view)].count({"type": "home"}) == 1
    return view


def wander(page, presses):
    """Presses what is in sight, but for the way home and Undo, and looks at each screen on the way."""
    rng = Random(1)
    for _ in range(presses):
        offers = offered_requests(checked_screen(page) | {"panel": [], "tools": []}, rng)
        onwards = [offer for offer in offers if offer["type"] not in ("home", "undo")]
        verdict = page.ask(**rng.choice(onwards or [{"type": "help"}]))
        assert verdict["ok"] or is_one_sentence(verdict["message"]), verdict
        while checked_screen(page)["tick"]:
            page.tell({"tick": True})


@pytest.mark.parametrize("what", ["learn", "puzzle"])
def test_whatever_is_pressed_there_is_one_sentence_a_way_home_and_at_most_four_buttons(page, what):
    page.do("enter", what=what)
    wander(page, 40)


@pytest.mark.parametrize("seats", [(HUMAN, 1), (HUMAN, HUMAN)])
def test_so_it_is_in_games_with_the_coach_and_in_the_steps_that_a_game_offers(page, seats):
    page.context.table.replace(vs.Game(spoilt_game().start), Seats.taken_by(seats, seed=1))
    page.do("enter", what="play")
    page.do("coach", on=True)
    page.do("move", move=BLUNDER)
    settle(page)
    assert under_the_field(page) == ["home", "insist", "insist"]
    page.context.table.game.play(BLUNDER)
    wander(page, 40)
    page.do("switch", to="play")
    page.do("learn")
    do_step(page, "slide")
    checked_screen(page)


@pytest.mark.parametrize(("move", "sign", "cheers"), [(BLUNDER, "#c81e24", False), (BETTER, "#17873f", True)])
def test_so_it_is_in_try_again_where_a_cross_or_a_tick_gives_the_verdict(page, move, sign, cheers):
    page.context.table.replace(spoilt_game(), Seats.taken_by([HUMAN, 1], seed=1))
    page.do("enter", what="play")
    page.press("Look back")
    settle(page)
    page.press("Try again")
    assert "#c81e24" in json.dumps(checked_screen(page)["scene"])
    page.do("move", move=move)
    settle(page)
    assert (sign in json.dumps(checked_screen(page)["scene"]), page.view["cheers"]) == (True, cheers)
    page.do("answer")
    checked_screen(page)
    page.press("Finished")
    checked_screen(page)


@pytest.mark.parametrize("what", ["quiz", "lesson"])
def test_each_quiz_and_lesson_has_a_picture_of_its_own(page, what):
    page.board._viewer.mode.notebooks = {"Python · One": "one", "Python · Two": "two"}
    blocks = list(blocks_in(page.do("enter", what=what)["dialog"]))
    pictures = {block["svg"] for block in blocks if block["kind"] == "picture"}
    assert len(pictures) == sum(block["kind"] == "button" for block in blocks) > 3


def test_a_child_is_told_before_her_next_move_that_a_game_earns_no_star(page):
    def is_warned():
        return "can't earn a star" in checked_screen(page)["sentence"]

    start = vs.Position.from_stacks([(0, 0), (1, 0), (2, 0), (0, 2)], {}, rules=vs.Rules(3))
    page.context.table.replace(game := vs.Game(start))
    page.do("enter", what="play")
    for move in ("@0,0", "@0,2"):
        game.play(move)
    assert not is_warned()
    page.do("open", data=b64encode(game.notation().encode()).decode())
    assert is_warned()
    page.do("move", move="0,0>2,0:1")
    assert not is_warned()
    page.do("move", move="0,0>1,0:1")
    assert checked_screen(page)["sentence"] == "You win, but this game earns no star."
    assert "must play the whole game here" in json.dumps(page.view["panel"])
    page.press("Again")
    assert not is_warned()
    for move in ("@0,2", "@0,0", "0,0>2,0:1", "0,0>1,0:1"):
        page.context.table.game.play(move)
    assert page.view["rival"]["remark"].startswith("You played to the end")
    page.do("undo")
    assert is_warned()


def test_a_game_from_the_menu_has_undo_and_hint_at_hand_and_a_notebooks_board_keeps_its_tools(page):
    page.do("enter", what="play")
    assert under_the_field(page) == ["home", "undo", "hint"]
    assert page.view["hand"]["cells"][0] in page.view["choices"]["cells"]
    view = Page(vs.play("human", 1, game=SMALL)).view
    assert (view["sentence"], view["hand"]) == (None, None)


def test_whoever_follows_the_hand_gets_the_step_right_and_is_cheered(page):
    page.do("enter", what="learn")
    shown = []
    for key in RIGHT:
        hand, choices = page.view["hand"], page.view["choices"]
        assert not page.view["cheers"]
        if hand:
            shown.append(key)
        if hand and choices["kind"] == "split":
            page.do("move", move=f"{'>'.join(hand['cells'])}:{hand.get('sheep', 1)}")
            settle(page)
        else:
            if hand:
                allowed = choices.get("cells") or choices.get("fits", [RIGHT[key]])[0]
                assert hand["cells"][0] in allowed
            do_step(page, key)
        assert page.view["cheers"]
        page.press("Next")
    assert shown == ["slide", "leave", "blocked", "count", "place", "lay"]


def test_the_path_reaches_every_puzzle_and_a_solved_one_has_a_star(page):
    def stars(dialog):
        return [block["label"] for block in blocks_in(dialog) if block["kind"] == "picture"].count("Solved!")

    dialog = page.do("enter", what="puzzle")["dialog"]
    assert stars(dialog) == 0
    puzzle = vs.puzzles.pack()[0]
    while not page.view["cheers"]:
        position = page.board._viewer.mode.traits()["position"]
        page.do("move", move=str(puzzle.solutions[0] if position == puzzle.position else vs.solve(position).line[0]))
        settle(page)
    dialog, reached = page.press("Puzzles")["dialog"], []
    assert stars(dialog) == 1
    while True:
        *stops, _, onwards = (block for block in blocks_in(dialog) if block["kind"] == "button")
        reached += [stop["request"]["value"] for stop in stops]
        if onwards.get("disabled"):
            break
        dialog = page.do(**onwards["request"])["dialog"]
    assert reached == list(range(len(vs.puzzles.pack())))
    assert not any(block.get("control") == "select" for block in blocks_in(page.view))


def test_a_player_is_called_by_name_in_the_review_and_on_the_shelf(page):
    page.do("add_learner", name="Mia", is_me=True)
    page.do("enter", what="play")
    page.do("move", move=f"@{page.view['hand']['cells'][0]}")
    page.do("challenge", rung=1)
    assert "Mia – Lambkin" in json.dumps(page.do("earlier")["dialog"], ensure_ascii=False)
    page.do("switch", to="review")
    assert page.view["names"] == ["Mia", "Lambkin"]


def test_a_removed_player_is_off_the_list_and_comes_back_with_face_and_game(page, tmp_path):
    def family():
        return Profile.at(tmp_path / "profile.json").family

    page.do("add_learner", name="Mia")
    page.do("face", face="heart")
    page.context.table.game.play("@0,0")
    page.press("Yes, remove Mia", page.do("who")["dialog"])
    assert "Mia" not in page.says() + json.dumps(page.do("who")["dialog"])
    assert ([one.name for one in family().players.values()], page.context.table.game.ply) == ([""], 0)
    assert not page.ask("learner", key="first")["ok"]
    assert not page.ask("remove_learner", key=page.context.profile.key)["ok"]
    page.do("add_learner", name="mia")
    assert (family().called("Mia").face, page.context.table.game.ply) == ("heart", 1)


@pytest.mark.parametrize("moves", [[], ["@0,0", "@3,0"], ["@0,0", "@3,0", "0,0>0,2:2", "3,0>3,2:2"]], ids=len)
def test_the_hand_follows_a_hint(page, moves):
    game = vs.Game(vs.Position.parse("0,0:..../0,1:..../0,2:.... 2 r sheep 6"))
    for move in moves:
        game.play(move)
    page.context.table.replace(game)
    page.do("enter", what="play")
    page.do("hint")
    settle(page)
    hand, hint = page.view["hand"], page.board._viewer.mode._coaching.hint.move
    shown = f"{'>'.join(hand['cells'])}:{hand.get('sheep')}" if moves else f"@{hand['cells'][0]}"
    assert (shown, page.view["sentence"].count(".")) == (str(hint), 1)


def test_the_hand_shows_a_newcomer_the_first_puzzles_move_and_gives_away_no_other(page):
    page.do("enter", what="puzzle")
    hand = page.view["hand"]
    assert f"{'>'.join(hand['cells'])}:{hand['sheep']}" == str(vs.puzzles.pack()[0].line[0])
    page.do("choose", value=1)
    assert page.view["hand"] is None


@pytest.mark.parametrize("number", [0, 1])
def test_a_puzzles_last_hint_has_the_hand_and_one_sentence(page, number):
    page.context.profile.note("step", step="slide")
    page.do("enter", what="puzzle")
    page.do("choose", value=number)
    for _ in range(3):
        assert page.view["hand"] is None
        page.press("Hint")
    hand = page.view["hand"]
    assert f"{'>'.join(hand['cells'])}:{hand['sheep']}" == str(vs.puzzles.pack()[number].line[0])
    assert page.view["sentence"].count(".") == 1


def test_a_player_is_called_by_name_in_puzzles_and_steps(page):
    page.do("add_learner", name="Mia")
    page.do("enter", what="puzzle")
    assert page.view["sentence"] == "Mia to move and win"
    (table,) = (block for block in blocks_in(page.view) if block["kind"] == "players")
    assert [player["name"] for player in table["players"]] == ["Mia", "Blue"]
    page.do("home")
    page.do("enter", what="learn")
    page.do("choose", value=list(RIGHT).index("count"))
    do_step(page, "count")
    assert page.view["sentence"].startswith("Mia wins 4 to 2")


def test_a_backup_brings_faces_and_removed_players_to_another_device(page, tmp_path):
    page.do("add_learner", name="Ben")
    page.do("face", face="scarf")
    page.do("add_learner", name="Mia")
    page.context.profile.note("step", step="slide")
    page.context.table.game.play("@0,0")
    page.do("remove_learner", key=page.context.profile.key)
    (tmp_path / "other").mkdir()
    menu = open_menu(tmp_path / "other", "en")
    other, context = Page(Board(menu)), menu.context

    def restored():
        other.do("open", data=b64encode(write(page.context).encode()).decode())
        return {one.name: one.face for one in context.profile.family.players.values()}

    assert restored() == restored() == {"Ben": "scarf"}
    assert context.profile.learner.name == "Ben"
    other.do("add_learner", name="Mia")
    assert (context.profile.learner.steps, context.table.game.ply) == (("slide",), 1)
    assert restored() == {"Ben": "scarf", "Mia": ""}
    other.board.close()


def draft_on(page):
    page.do("enter", what="play")
    page.do("open", data=b64encode(vs.Game(SMALL).notation().encode()).decode())
    page.do("switch", to="editor")
    page.do("tool", name="3")
    page.do("click", cell="1,0")
    assert page.context.table.draft
    return page.context.table.draft


def drafts_of(table):
    return [each.draft for each in (table, *table.shelf.works.values()) if each.draft]


def test_a_backup_takes_no_draft_away(page):
    backup, draft = write(page.context), draft_on(page)
    for _ in range(2):
        restore(page.context, backup.encode())
    assert drafts_of(page.context.table) == [draft]


def restored_twice(page, folder, moves):
    folder.mkdir()
    other = open_menu(folder, "en").context
    for move in other.table.game.position.legal_moves()[:moves]:
        other.table.game.play(move)
    for _ in range(2):
        restore(other, write(page.context).encode())
    return other


@pytest.mark.parametrize("moves", [0, 1])
def test_a_backups_draft_arrives_once_beside_whatever_is_on_the_table(page, tmp_path, moves):
    draft = draft_on(page)
    other = restored_twice(page, tmp_path / "other", moves)
    assert drafts_of(other.table) == [draft]


@pytest.mark.parametrize("moves", [0, 1])
def test_a_backups_position_without_moves_arrives_once_and_outlasts_the_next_game(page, tmp_path, moves):
    page.context.table.replace(vs.Game(SMALL), custom_start=True)
    other = restored_twice(page, tmp_path / "other", moves)
    other.table.replace(vs.Game(vs.Position.empty()))
    assert [work.open().start for work in other.table.shelf.works.values()].count(SMALL) == 1


def test_a_backup_keeps_the_name_of_the_game_on_the_table(page, tmp_path):
    table = page.context.table
    table.game.play(table.game.position.legal_moves()[0])
    table.title = "Against Grandma"
    (tmp_path / "other").mkdir()
    restore(open_menu(tmp_path / "other", "en").context, write(page.context).encode())
    assert open_menu(tmp_path / "other", "en").context.table.title == "Against Grandma"


@pytest.mark.parametrize("is_shelved", [False, True])
@pytest.mark.parametrize(("here", "kept"), [("", "Against Grandma"), ("Mine", "Mine")])
def test_a_backup_names_a_game_that_is_here_without_a_name(page, tmp_path, is_shelved, here, kept):
    def holder(table):
        return next(iter(table.shelf.works.values())) if is_shelved else table

    table = page.context.table
    table.game.play(table.game.position.legal_moves()[0])
    if is_shelved:
        table.replace(vs.Game(vs.Position.named("meadow")))
    other = restored_twice(page, tmp_path / "other", 0)
    holder(table).title, holder(other.table).title = "Against Grandma", here
    restore(other, write(page.context).encode())
    assert holder(open_menu(tmp_path / "other", "en").context.table).title == kept


def test_a_backup_does_not_double_a_game_that_has_been_shelved_since(page):
    table = page.context.table
    table.game.play(table.game.position.legal_moves()[0])
    backup = write(page.context)
    table.replace(vs.Game(SMALL))
    restore(page.context, backup.encode())
    assert (table.game.start, [work.open().ply for work in table.shelf.works.values()]) == (SMALL, [1])


@pytest.mark.parametrize("is_shelved", [False, True])
def test_a_backup_keeps_a_draft_and_what_rules_out_a_star(page, tmp_path, is_shelved):
    page.do("enter", what="play")
    game = vs.Game(SMALL)
    game.play("0,0>4,0:1")
    page.do("open", data=b64encode(game.notation().encode()).decode())
    page.do("switch", to="review")
    page.do("move", move=str(game.position.legal_moves()[0]))
    page.do("switch", to="editor")
    page.do("tool", name="3")
    page.do("click", cell="1,0")
    draft = page.context.table.draft
    if is_shelved:
        page.do("open", data=b64encode(vs.Game(SMALL).notation().encode()).decode())
    (tmp_path / "other").mkdir()
    menu = open_menu(tmp_path / "other", "en")
    Page(Board(menu)).do("open", data=b64encode(write(page.context).encode()).decode())
    table = menu.context.table
    if is_shelved:
        [work] = table.shelf.works.values()
        table.bring_back(work, work.open())
    assert draft
    assert (table.seats.swapped, table.tree.tried_places(), table.draft) == (True, [2], draft)
