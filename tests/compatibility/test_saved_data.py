"""Saved data keeps opening. These files and texts are never rewritten."""

import json
import shutil
from base64 import b64encode
from pathlib import Path

import pytest
from support.page import Page

import vollschaf as vs
from vollschaf._base.store import Store
from vollschaf._boards.links import subject_of
from vollschaf._boards.people import Profile
from vollschaf._boards.table import Seats, open_table
from vollschaf._boards.table.saving import OpeningCall
from vollschaf._boards.widget import Board
from vollschaf._classroom import Assignment
from vollschaf._classroom.teacher.tasks import KINDS
from vollschaf._cli.play import saved_address
from vollschaf._practice.start import open_menu
from vollschaf._records import tree_of

FOLDER = Path(__file__).parent


def test_a_game_of_format_1_opens_whole():
    game = vs.Game.load(FOLDER / "format-1.sheep")
    assert game.start == vs.Position.empty(3, first_tile=1)
    assert game.names == ("Jörg", "", '<b>Anna</b> & "Bo"')
    assert tree_of(game).bots == {1: "normal"}
    assert (game.ply, game.comment) == (17, "The cursor is here.\n  This line keeps its spaces.  ")
    board = vs.review(game)
    assert board.arrows == (vs.Arrow((0, 0), (2, 0), colour="red", label="why not?"),)
    assert (board.colours, board.labels) == ({(1, 0): "#12ab34"}, {(1, 1): "Ä"})
    board.close()

    game.go_to(15)
    main, other = game.variations
    assert other == game.line[15]
    game.play(main)
    game.go_to(len(game.line))
    assert (game.ply, game.position.scores()) == (45, ((14, 11), (9, 7), (10, 8)))
    game.go_to(0)
    assert game.comment == "Three players, from the bare table."


def test_a_game_of_format_2_opens_whole(tmp_path):
    shutil.copy(FOLDER / "format-2.sheep", tmp_path)
    game = vs.Game.load(FOLDER / "format-2.sheep")
    assert game.start.rules == vs.Rules(sheep=(3, 2, 2), tiles=1)
    assert tree_of(game).bots == {1: "3", 2: "strong nodes=30"}
    assert [node.finding["better"] for node in tree_of(game).line()[1:2]] == ["@2,0"]
    board = vs.play("human", "easy", autosave=tmp_path / "format-2.sheep")  # The call that its mark stands for.
    assert board.game.notation() == game.notation()
    board.close()


@pytest.mark.parametrize("opened_before", [False, True])
def test_a_classroom_of_version_1_opens_whole(tmp_path, opened_before):
    folder = shutil.copytree(FOLDER / "classroom-1", tmp_path / "class")
    if opened_before:
        vs.classroom(folder, port=0).close()
    room = vs.classroom(folder, port=0)
    assert room.pupils == ("Anna", "Jörg", "Cem")
    assert [(row["red"], row["blue"], row["winner"]) for row in room.games] == [
        ("Anna", "Jörg", "Anna"),
        ("Cem", "rung 2", None),
    ]
    assert [(row["kind"], row["answer"], row["right"]) for row in room.answers] == [
        ("puzzle", "0,0>1,0:1", True),
        ("position", "0,0>2,0:1", None),
        ("quiz", "1,0", False),
    ]
    for assignment in room._room.archive.all(Assignment):
        kind = KINDS[assignment.kind]
        assert all(kind.view(kind.read(task), True).status for task in assignment.tasks)
    anna = {"name": "Anna", "games": 1, "points": 1, "done_1": 1, "first_try_1": 1, "done_2": 0, "done_3": 0}
    assert room.grades().rows[0] == anna | {"first_try_3": 0}
    assert room.link.rpartition("/")[2].startswith("o0ZHaqZtCnqzl34GBkKwAA")
    room.close()
    assert (tmp_path / "class" / "room.version-1.json").read_bytes() == (FOLDER / "classroom-1/room.json").read_bytes()


@pytest.mark.parametrize(
    ("text", "cells", "stacks", "players", "phase", "to_move"),
    [
        ("- 4 w lay", [], {}, 4, "laying", 3),
        ("0,0:../0,1:.. 2 b lay", [(0, 0), (1, 0), (0, 1), (1, 1)], {}, 2, "laying", 1),
        ("-1,-2:r16./2,-2:. 2 b", [(-1, -2), (0, -2), (2, -2)], {(-1, -2): (0, 16)}, 2, "placing", 1),
        (
            "0,0:r1b2k999./0,1:w3 4 k",
            [(0, 0), (1, 0), (2, 0), (3, 0), (0, 1)],
            {(0, 0): (0, 1), (1, 0): (1, 2), (2, 0): (2, 999), (0, 1): (3, 3)},
            4,
            "splitting",
            2,
        ),
        ("0,0:r1b1 2 -", [(0, 0), (1, 0)], {(0, 0): (0, 1), (1, 0): (1, 1)}, 2, "over", None),
    ],
)
def test_position_notation_keeps_its_meaning(text, cells, stacks, players, phase, to_move):
    position = vs.Position.parse(text)
    assert (position.cells, dict(position.stacks)) == (set(cells), stacks)
    assert (position.players, position.phase, position.to_move) == (players, phase, to_move)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_profile_opens_whole(version):
    profile = Profile.at(FOLDER / f"profile-{version}.json")
    jorg, anna = profile.family.learners.values()
    assert (jorg.name, anna.name, profile.learner) == ("Jörg", "Anna", anna)
    assert (jorg.steps, jorg.rating) == (("slide", "leave"), 1.5)
    assert jorg.puzzles == {vs.puzzles.pack()[0].id: (True, 2, 3, True)}
    assert tuple(jorg.activities) == (
        ("2026-12-25", "game", ("1",), 1, 1, 1),
        ("2026-12-25", "game", ("Anna", "easy"), 0.5, 1, None),
        ("2026-12-25", "quiz", ("Hexes",), 4, 5, None),
    )
    assert profile.autosave_file("game.sheep", anna.id).name == "game.sheep"
    [mistake] = jorg.mistakes
    assert (mistake.position.notation(), list(map(str, mistake.solutions))) == ("0,0:b2.r3../0,1:b1 2 r", ["2,0>1,0:1"])


def test_an_exercise_of_version_1_opens_whole():
    assert vs.check(FOLDER / "exercise-1.json", vs.hexes.distance)
    assert "Rows count too." in str(vs.check(FOLDER / "exercise-1.json", lambda start, goal: abs(start.q - goal.q)))


def small_league(folder):
    (folder / "bots").mkdir()
    for name, index in (("first", 0), ("last", -1)):
        code = f"def champion(position):\n    return position.legal_moves()[{index}]\n"
        (folder / "bots" / f"{name}.py").write_bytes(code.encode())
    field = vs.Position.parse("0,0:.../0,1:... 2 r")
    return vs.tournament(vs.load_bots(folder / "bots"), games=2, fields=[field], store=folder / "league-1")


@pytest.mark.slow
def test_a_league_of_version_1_is_not_played_again(tmp_path):
    shutil.copytree(FOLDER / "league-1", tmp_path / "league-1")
    [path] = (FOLDER / "league-1" / "games").iterdir()
    kept = json.loads(path.read_bytes())["data"].values()
    assert sorted(list(map(list, game.seconds)) for game in small_league(tmp_path).games) == sorted(
        game["seconds"] for game in kept
    )


@pytest.mark.slow
def test_a_checkpoint_of_version_1_saves_its_work(tmp_path):
    position = vs.Position.parse("0,0:r6..../0,1:...../0,2:....b6 2 r")
    fresh = vs.solve(position, workers=1)
    resumed = vs.solve(position, workers=1, checkpoint=shutil.copy(FOLDER / "checkpoint-1.json", tmp_path))
    assert resumed.result == fresh.result
    assert resumed.nodes < fresh.nodes


def test_every_released_puzzle_keeps_its_id():
    released = (FOLDER / "puzzle_ids.txt").read_text(encoding="utf-8").split()
    assert len(released) >= 120
    assert [vs.puzzles.by_id(name).id for name in released] == released


def test_a_classroom_of_version_2_opens_whole(tmp_path):
    room = vs.classroom(shutil.copytree(FOLDER / "classroom-2", tmp_path / "class"), port=0)
    assert room.to_dataframe("history").values.tolist() == [
        ["2026-09-01", "Anna", "quiz", "slide", 0, 1],
        ["2026-09-01", "Anna", "game", "Ben", 1, 1],
        ["2026-09-01", "Ben", "game", "Anna", 0, 1],
    ]
    assert (room.pupils, room.games[0]["game"].ply) == (("Anna", "Ben"), 1)
    room.close()


@pytest.mark.parametrize("sample", ["classroom-2-year", "classroom-3"])
def test_a_year_of_lessons_has_the_results_that_its_release_gave(tmp_path, sample):
    """The second sample is the first, converted, with each entry moved away and back, and a dropped task."""
    expected = json.loads((FOLDER / "classroom-2-year.expected.json").read_bytes())
    folder = shutil.copytree(FOLDER / sample, tmp_path / "class")
    for _ in range(2):
        room = vs.classroom(folder, port=0)
        games = [{name: value for name, value in row.items() if name != "game"} for row in room.games]
        history = room.to_dataframe("history").values.tolist()
        assert {
            "pupils": list(room.pupils),
            "grades": room.grades().rows,
            "answers": room.answers,
            "history": history,
            "games": games,
        } == expected
        room.close()


def test_an_old_profile_keeps_the_rating_of_games_that_it_no_longer_lists(tmp_path):
    file = shutil.copy(FOLDER / "profile-2-trimmed.json", tmp_path)
    pack, profile = vs.puzzles.pack(), Profile.at(file)
    old = profile.family.called("Mia")
    profile.choose(old.id)
    for mia in (old, Profile.at(shutil.copy(file, tmp_path / "again.json")).learner, profile.learner.merged_with(old)):
        assert (mia.rating, mia.stars, len(mia.activities), mia.steps) == (7.719, {4, 5, 6, 7}, 12, ("slide",))
        assert (mia.puzzles, mia.mistakes, mia.place) == ({pack[0].id: (True, 1, 2, False)}, (pack[3],), pack[7].id)
    assert json.loads(Path(file).read_bytes())["version"] == 3


@pytest.mark.parametrize("version", [1, 2])
def test_a_backup_and_a_tables_notes_open_whole(tmp_path, version):
    page = Page(Board(open_menu(tmp_path, "en")))
    page.do("open", data=b64encode((FOLDER / f"backup-{version}.json").read_bytes()).decode())
    context = page.board._viewer.mode.context
    assert (context.profile.learner.name, context.table.game.ply) == ("Anna", 1)
    assert [work.title for work in context.table.shelf.works.values()] == ["My best"]
    shutil.copy(FOLDER / "table-1.json", tmp_path / "a.sheep.notes.json")
    shutil.copy(FOLDER / "format-1.sheep", tmp_path / "a-1.sheep")
    table = open_table(autosave=tmp_path / "a.sheep")
    assert (table.guests.port, table.guests.tokens, table.shelf.works[1].title) == (40123, {1: "abc"}, "My best")
    page.board.close()


def test_a_saved_exercise_compares_the_values_of_its_dictionaries():
    file = FOLDER / "exercise-1-dictionaries.json"
    assert [vs.check(file, mine).passed for mine in (lambda n: {(n, 0): n}, lambda n: {(n, 0): 0})] == [True, False]


def test_a_backup_with_a_draft_opens_whole(tmp_path):
    page = Page(Board(open_menu(tmp_path, "en")))
    page.do("open", data=b64encode((FOLDER / "backup-2-draft.json").read_bytes()).decode())
    table = page.board._viewer.mode.context.table
    assert (table.seats.swapped, table.tree.tried_places()) == (True, [2])
    assert table.draft == "0,0:r5w16..r1/0,1:....b1/0,2:....b5 2 r"
    page.board.close()


@pytest.mark.parametrize("is_backup", [False, True])
@pytest.mark.parametrize(("cursor", "ply"), [(2, 2), (1, 4)], ids=["after an undo", "looking at the bot's turn"])
def test_the_menu_opens_a_game_that_has_only_a_cursor_where_it_was_left(tmp_path, cursor, ply, is_backup):
    lines = ["1. @0,0", "2. @0,2", "3. 0,0>2,0:1", "4. 0,2>2,2:1"]
    lines.insert(cursor, "here")
    head = ["Voll Schaf game, format 2", "blue bot: 1", "start: 0,0:.../0,2:... 2 r sheep 3"]
    text = "\n".join([*head, *lines, "end"])
    backup = json.loads((FOLDER / "backup-1.json").read_text())
    next(iter(backup["data"]["games"].values()))[0]["text"] = text
    if not is_backup:
        signature = OpeningCall(vs.Game(vs.Position.named("meadow")), Seats.taken_by(["human", 1])).signature
        (tmp_path / "game.sheep").write_text(text.replace("start:", f"resumed by: {signature}\nstart:"))
    page = Page(Board(open_menu(tmp_path, "en")))
    if is_backup:
        page.do("open", data=b64encode(json.dumps(backup).encode()).decode())
    page.board.close()
    page = Page(Board(menu := open_menu(tmp_path, "en")))
    page.do("enter", what="play")
    assert (menu.context.table.game.ply, len(menu.context.table.game.line)) == (ply, 4)
    page.board.close()


def test_the_notes_of_a_game_in_play_open_whole(tmp_path):
    shutil.copy(FOLDER / "table-1-in-play.json", tmp_path / "a.sheep.notes.json")
    vs.Game().save(tmp_path / "a.sheep")
    table = open_table(autosave=tmp_path / "a.sheep")
    assert (table.coach_is_wanted, table.draft, table.match.id) == (True, "0,0:r2.w3 2 r", "0123456789")
    assert (table.seats.occupants[0].player, table.seats.swapped) == ("first", True)


def test_the_notes_of_a_shelved_game_open_whole(tmp_path):
    shutil.copy(FOLDER / "table-1-shelved.json", tmp_path / "a.sheep.notes.json")
    vs.Game().save(tmp_path / "a-1.sheep")
    [work] = open_table(autosave=tmp_path / "a.sheep").shelf.works.values()
    assert work.seats_at(work.open()).notes() == {"players": {"0": "first"}, "swapped": True, "had_ended": True}


def test_the_draft_and_the_tried_moves_of_a_shelved_game_open_whole(tmp_path):
    shutil.copy(FOLDER / "table-1-tried.json", tmp_path / "a.sheep.notes.json")
    vs.Game().save(tmp_path / "a-1.sheep")
    [work] = open_table(autosave=tmp_path / "a.sheep").shelf.works.values()
    assert (work.draft, work.tried) == ("0,0:r2.w3 2 r", [1, 2])


def test_links_of_version_1_open():
    game, puzzle = (subject_of(link.partition("#")[2]) for link in (FOLDER / "links-1.txt").read_text().split())
    assert game.notation() == vs.Game.load(FOLDER / "format-2.sheep").notation()
    assert puzzle == vs.puzzles.from_position("0,0:.r2.b2 2 r")


def test_the_menus_address_of_version_1_stays_the_same():
    address = saved_address(Store(FOLDER / "address-1.json", "address"))
    assert address.link == "http://127.0.0.1:23456/an-example_of-22-signs"
