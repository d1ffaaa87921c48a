import gc
import json
import subprocess
import sys

import pytest
from support.learning import BETTER, BLUNDER, do_step, labels, play_out, settle
from support.page import Page
from support.puzzles import TRAP

import vollschaf as vs
from vollschaf._base import changes
from vollschaf._base.store import Store
from vollschaf._boards.people import Learner, Profile
from vollschaf._boards.people.family import MIGRATIONS, read_family
from vollschaf._boards.people.learner import KEPT_MISTAKES, ProfileEntry
from vollschaf.puzzles._pack import puzzle_record

EASY = vs.puzzles.pack(theme="one_move")[:3]
TINY = vs.Position.random(seed=1, rules=vs.Rules(sheep=4, tiles=1))


def saved(file):
    """By name, as a new kernel would find them."""
    return {one.name: one for one in Store(file, "profile", migrations=MIGRATIONS).read(read_family).learners.values()}


def after(learner, kind, **facts):
    return learner.with_entries([ProfileEntry.new(kind, **facts)])


def with_mistake(learner, puzzle):
    learner = after(learner, "game", about=[], score=0, rung=None, moves=[[TRAP, BLUNDER]])
    return after(learner, "judged", game=next(iter(learner.unjudged)), mistakes=[puzzle_record(puzzle)])


def solve(page):
    page.do("move", move=str(page.board.puzzle.line[0]))
    settle(page)


def test_puzzles_are_kept_with_their_mistakes_and_hints(file):
    page = Page(vs.play_puzzle([TRAP, *EASY], profile=file))
    page.do("move", move=BLUNDER)
    settle(page)
    page.do("retry")
    page.do("hint")
    solve(page)
    name = page.board.puzzle.id
    assert saved(file)[""].puzzles == {name: (True, 1, 1, False)}
    copy = file.with_name("copy.json")
    copy.write_bytes(file.read_bytes())
    again = vs.play_puzzle([TRAP, *EASY], profile=copy)
    assert (again.puzzle, again.solved, again.results) == (EASY[0], (name,), {name: (True, 1, 1, False)})
    assert vs.play_puzzle(EASY, profile=copy).results == {}


def test_a_family_is_added_and_chosen_on_the_board(file):
    page = Page(vs.play_puzzle(EASY, profile=file))
    solve(page)
    page.do("add_learner", is_me=True, name=" Jo\u0308rg ")
    page.do("add_learner", name="<b>Anna</b>")
    assert (page.board.solved, "Playing: <b>Anna</b>" in labels(page.view)) == ((), True)
    assert page.ask("rename_learner", key=saved(file)["<b>Anna</b>"].id, spelling="jörg")["reason"] == "name_taken"
    assert page.ask("add_learner", name="  ")["reason"] == "no_name"
    assert "Playing: <b>Anna</b>" in labels(Page(vs.learn(profile=file)).view)
    page.press("Jörg", page.press("Playing")["dialog"])
    assert (page.board.solved, page.board.puzzle) == ((EASY[0].id,), EASY[1])
    page.do("add_learner", name="JÖRG")
    assert list(saved(file)) == ["Jörg", "<b>Anna</b>"]


@pytest.mark.slow
def test_two_boards_and_another_kernel_on_one_file_lose_nothing(file):
    puzzles, steps = Page(vs.play_puzzle(EASY, profile=file)), Page(vs.learn(profile=file))
    code = (
        "import sys; from vollschaf._boards.people import Profile\n"
        "profile = Profile.at(sys.argv[1]); print(flush=True)\n"
        "for _ in range(40): profile.note('quiz', about=['Hexes'], score=1, total=2)"
    )
    with subprocess.Popen([sys.executable, "-c", code, file], stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        for key in ("slide", "leave", "stop"):
            do_step(steps, key)
            steps.press("Next")
            solve(puzzles)
            puzzles.press("Next puzzle")
    [learner] = saved(file).values()
    assert (len(learner.steps), len(learner.puzzles), len(learner.activities)) == (3, 3, 40)


@pytest.mark.parametrize("content", ["Dear diary", '{"vollschaf": "profile", "version": 2, "data": {}}'])
def test_another_file_is_left_alone_and_saving_catches_up(file, content):
    page = Page(vs.learn(profile=file))
    assert not file.exists()
    file.write_text(content)
    do_step(page, "slide")
    assert "could not be saved to family.json" in page.says()
    for opener in (vs.learn, vs.play, vs.play_puzzle):
        with pytest.raises(ValueError, match=r"family\.json.*left as it is"):
            opener(profile=file)
    assert file.read_text() == content
    file.unlink()
    page.press("Next")
    do_step(page, "leave")
    assert (saved(file)[""].steps, page.view["alerts"]) == (("slide", "leave"), [])


def test_a_damaged_value_is_named_and_never_reaches_a_board(file):
    profile = Profile.at(file)
    profile.change(lambda one: with_mistake(one, EASY[0]))
    profile.note("try", puzzle="duel-x", solved=True, mistakes=1, hints=1, saw_solution=False)
    profile.note("step", step="slide")
    profile.note("quiz", about=["slide"], score=1, total=1)
    whole = json.loads(file.read_text())
    del profile
    gc.collect()
    player = whole["data"]["people"][0]
    facts = [entry[3] for entry in player["entries"]]
    for part in (player, *facts, facts[1]["mistakes"][0]):
        for key in part.keys() - {"id", "odds"}:
            good, part[key] = part[key], -7
            file.write_text(json.dumps(whole))
            with pytest.raises(ValueError, match="is damaged"):
                vs.play_puzzle(profile=file)
            part[key] = good


def test_the_disk_is_never_touched_under_a_boards_lock(file, monkeypatch):
    page, owned = Page(vs.learn(profile=file)), []
    write = Store.write
    monkeypatch.setattr(Store, "write", lambda *given: owned.append(changes.state_lock._is_owned()) or write(*given))
    do_step(page, "slide")
    page.do("add_learner", name="Anna")
    assert set(owned) == {False}


def test_a_game_counts_once_however_it_is_undone_or_reopened(file, tmp_path):
    options = {"game": TINY, "profile": file, "autosave": tmp_path / "game.sheep", "seed": 1}
    page = Page(vs.play("human", 1, **options))
    play_out(page, vs.bot("strong", nodes=2000))
    page.do("undo")
    page.do("redo")
    while page.board.ply:
        page.do("undo")
    play_out(page, lambda position: position.legal_moves()[-1])
    settle(Page(vs.play("human", 1, **options)))
    [game] = saved(file)[""].activities
    assert (game.about, game.rung) == (("1",), 1)


def test_of_two_people_the_one_with_the_players_name_is_meant(file):
    for names, games in ((["", ""], 0), (["Ben", "anna"], 1)):
        page = Page(vs.play(game=vs.Game(TINY, names=names), profile=file))
        page.do("add_learner", name="Anna")
        play_out(page, lambda position: position.legal_moves()[0])
        assert len(saved(file)["Anna"].activities) == games
    assert saved(file)["Anna"].activities[0].about == ("Ben",)


def test_the_rating_finds_the_rung_that_one_cannot_beat():
    learner, suggested = Learner("id"), []
    for _ in range(30):
        suggested.append(rung := learner.next_rung)
        learner = after(learner, "game", about=[], score=int(rung <= 5), rung=rung)
    assert suggested[:2] == [1, 2]
    assert set(suggested[12:]) == {5, 6}
    assert after(learner, "game", about=[], score=1, rung=None).rating == learner.rating


def test_a_proved_mistake_comes_back_as_a_puzzle_until_it_is_put_right(file):
    page = Page(vs.play("human", 1, game=vs.Position.parse(TRAP), profile=file))
    page.do("move", move=BLUNDER)
    play_out(page, lambda position: position.legal_moves()[0])
    assert saved(file)[""].activities[0].rung is None
    page = Page(vs.play_puzzle(profile=file))
    assert (page.board.position.notation(), "From your own game" in page.says()) == (TRAP, True)
    page.do("move", move=BETTER)
    assert list(vs.play_puzzle(profile=file).puzzles) == vs.puzzles.pack()


def test_solved_mistakes_make_room_first():
    pack, learner = vs.puzzles.pack(), Learner("id")
    for puzzle in pack[:KEPT_MISTAKES]:
        learner = with_mistake(learner, puzzle)
    learner = with_mistake(after(learner, "tick", puzzle=pack[5].id, solved=True), pack[-1])
    assert set(pack[:KEPT_MISTAKES]) - set(learner.mistakes) == {pack[5]}
