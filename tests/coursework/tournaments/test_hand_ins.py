import csv
import io
import json
import re
import sys
from base64 import b64decode
from html import unescape
from pathlib import Path

import pytest
from support.games import SMALL
from support.hand_ins import CLASS, DICE, FIRST, FLAWED, LEFT_OUT, LESSON, USES_HELPER, notebook, write, zipped

import vollschaf as vs
from vollschaf._coursework.hand_ins.collecting import collect
from vollschaf._coursework.tournaments import referee
from vollschaf._coursework.tournaments.loading import bot_program, not_its_own
from vollschaf._rules.sentences import situation

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write(tmp_path_factory.mktemp("class"), CLASS)


@pytest.fixture(scope="module")
def bots(folder):
    return vs.load_bots(folder, seconds=2)


@pytest.fixture(scope="module")
def results(bots):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(referee, "SECONDS_TO_WARM_UP", 0)
        return vs.tournament(bots, against=["easy"], games=2, seconds=0.6, fields=[SMALL], seed=1)


def programs(place):
    return {name: bot_program(name, own) for name, own in collect(place, ["champion"], None, "en").submissions.items()}


def moves_of(results, name):
    return [game.moves for game in results.games if name in game.names]


def test_each_of_thirty_plays_or_is_named_with_a_reason(bots):
    assert (len(bots), len(bots.problems)) == (22, 8)
    for file, (_, words) in LEFT_OUT.items():
        assert words in bots.problems[file.partition(".")[0]]
    assert all(words in repr(bots) for _, words in FLAWED.values())
    assert bots.flags == {"max": ("vollschaf.bot",)}


def test_only_those_with_a_mistake_forfeit_and_the_folder_is_untouched(results, folder):
    reasons = {forfeit.name: forfeit.reason for forfeit in results.forfeits}
    assert reasons == {"ole": "illegal", "pia": "error", "quin": "timeout", "rio": "error"}
    assert {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()} == set(CLASS)
    assert not {"hand_in", "helpers", "jan_tools"} & sys.modules.keys()


def test_equal_bots_get_equal_games_against_the_references(results):
    assert moves_of(results, "ada") == moves_of(results, "kim") == moves_of(results, "Jörg Müller")
    assert moves_of(results, "easy") == moves_of(results, "finn") != moves_of(results, "ada")
    assert moves_of(results, "ida") == moves_of(results, "jan") != moves_of(results, "hana")


def test_a_hand_in_replaces_no_level(bots, results):
    assert results.cross_table["easy"].keys() == {"easy (2)"}
    for merged in (bots | {"easy": "easy"}, {"easy": "easy"} | bots):
        assert (merged["easy"], merged["easy (2)"], merged.problems) == (bots["easy"], "easy", bots.problems)
    assert "a hand-in, and not the built-in level" in repr(results)


def test_output_is_bounded_and_kept_by_bot(results):
    printed = {name: text for game in results.games for name, text in zip(game.names, game.output, strict=True) if text}
    assert printed.keys() == {"kim", "quin"}
    assert printed["quin"].startswith("again\nagain")
    assert max(map(len, printed.values())) <= 2000


@pytest.mark.parametrize(("language", "separator", "zero"), [("en", ",", "0.0"), ("de", ";", "0,0")])
def test_the_grade_table_has_everyone_and_text_stays_text(results, language, separator, zero, tmp_path):
    grades = results.grades(language=language)
    text = grades.to_csv(tmp_path / "grades.csv")
    rows = {row[0]: row for row in csv.reader(io.StringIO(text), delimiter=separator)}
    assert len(rows) - 1 == len(grades.rows) == len(grades.to_dataframe()) == 30
    assert rows["val"][1:6] == ["", "", "", "0", zero]
    assert {"en": "champion is None", "de": "champion ist None"}[language] in rows["val"][-1]
    for either in ",;":
        assert not [cell for row in csv.reader(io.StringIO(text), delimiter=either) for cell in row if cell[:1] == "="]


def test_everyone_gets_a_page_with_their_own_lines(results, tmp_path):
    results.grades().save_feedback(tmp_path)
    pages = {path.stem: path.read_text(encoding="utf-8") for path in tmp_path.iterdir()}
    assert len(pages) == 30
    assert "pia.py, line 3: return random.choice([])\nraised IndexError" in unescape(pages["pia"])
    assert "quin.py, line" in pages["quin"]
    assert "&lt;b&gt;thinking" in pages["kim"]
    assert "A game that it lost" in pages["ada"]
    assert "<figcaption><b>" in pages["ada"]
    assert "expected" in pages["wim"]
    assert not re.search("(Red|Blue):", results.grades(language="de").feedback("ada"))


def test_a_hand_in_can_be_called_like_any_bot(bots):
    assert bots["ada"](SMALL) == SMALL.legal_moves()[0]
    with pytest.raises(RuntimeError, match=r"pia raised IndexError.*pia\.py, line 3"):
        bots["pia"](SMALL)
    for name in ("ada", "pia"):
        bots[name]._seat.close()  # It would live as long as the bot, and other tests count processes.


def test_workers_0_runs_no_hand_in_here_and_gives_the_same_games(bots, results, monkeypatch):
    monkeypatch.setattr("vollschaf._coursework.hand_ins.running.Workplace.load", None)
    again = vs.tournament(
        {"hana": bots["hana"]}, against={"easy (2)": "easy"}, games=2, fields=[SMALL], seed=1, workers=0
    )
    assert moves_of(again, "hana") == moves_of(results, "hana")


def test_a_browser_keeps_the_helpers_of_two_students_apart(results, tmp_path, monkeypatch):
    write(tmp_path, {name: content for name, content in CLASS.items() if name.startswith(("hana", "ida", "val"))})
    monkeypatch.setattr(sys, "platform", "emscripten")
    again = vs.tournament(vs.load_bots(tmp_path), against={"easy (2)": "easy"}, games=2, fields=[SMALL], seed=1)
    assert [moves_of(again, name) for name in ("hana", "ida")] == [moves_of(results, name) for name in ("hana", "ida")]
    assert list(again.problems) == ["val"]


@pytest.mark.parametrize(
    ("files", "mains"),
    [
        (
            {
                "Ada Byron_101_assignsubmission_file_/bot.py": FIRST,
                "Ada Byron_102_assignsubmission_file/work.zip": zipped({"x/a.py": USES_HELPER, "x/helpers.py": ""}),
                "Ben Ko_103_assignsubmission_file_lesson-5.ipynb": LESSON,
            },
            {"Ada Byron (101)": "bot.py", "Ada Byron (102)": "work/x/a.py", "Ben Ko": "lesson-5.ipynb"},
        ),
        ({"Ada_101_assignsubmission_file/bot.py": FIRST}, {"Ada": "bot.py"}),
        (
            {"byronada_123_456789_bot.py": FIRST, "koben_LATE_124_456790_bot.py": FIRST},
            {"byronada": "bot.py", "koben": "bot.py"},
        ),
        ({"Task/Hand-ins/ada/bot.py": FIRST, "Task/Hand-ins/ben/bot.py": DICE}, {"ada": "bot.py", "ben": "bot.py"}),
        ({"ada/bot.py": USES_HELPER, "ada/helpers.py": ""}, {"ada": "bot.py"}),
        ({"ada.py": FIRST, "ada.ipynb": LESSON, "../ben.py": FIRST}, {"ada": "ada.py", "ben": "ben.py"}),
    ],
)
def test_a_platforms_zip_is_sorted_by_student_also_when_it_lies_in_the_folder(files, mains, tmp_path):
    write(tmp_path, {"download.zip": zipped(files)})
    places = [tmp_path / "download.zip"] + [tmp_path] * ("ada/bot.py" not in files)
    for place in places:
        assert {name: found.main for name, found in programs(place).items()} == mains


@pytest.mark.parametrize(
    ("code", "flags"),
    [
        ("import vollschaf as vs\ndef champion(p):\n    return vs.solve(p).move", ("vollschaf.solve",)),
        ("from vollschaf import *\nchampion = lambda p: analyse(p).best", ("vollschaf.analyse",)),
        ("import runpy\nchampion = runpy.run_path('../solutions/five.py')['best']", ("solutions/",)),
        ("from ben import champion", ("ben.py",)),
        ("import vollschaf as vs\ndef solve(p): pass\ndef champion(p):\n    return solve(p)  # no vs.bot", ()),
        ("import vollschaf as vs\n" + FIRST + "if __name__ == '__main__':\n    print(vs.solve(None))", ()),
    ],
)
def test_calls_of_our_own_players_are_flagged(code, flags, tmp_path):
    board = "import vollschaf\nvollschaf.play('human', vollschaf.bot('easy'))"
    write(tmp_path, {"ada.py": code, "ben.py": FIRST, "cem.ipynb": notebook(board, code)})
    found = collect(tmp_path, ["champion"], None, "en").submissions
    assert [not_its_own(bot_program(name, found[name]), found[name]) for name in ("ada", "cem")] == [flags, flags]


def test_a_file_named_like_something_that_others_import_is_not_their_helper(tmp_path):
    found = programs(
        write(tmp_path, {"random.py": DICE, "bot.py": DICE, "ada.py": "from vollschaf import bot\n" + DICE})
    )
    assert {name: list(own.files) for name, own in found.items()} == {name: [f"{name}.py"] for name in found}
    assert len(found) == 3


def test_a_broken_helper_and_endless_appetite_are_named(tmp_path):
    files = {
        "ada/bot.py": USES_HELPER,
        "ada/helpers.py": "\ndef pick(:",
        "ben.py": "table = bytearray(3 * 2**30)\nchampion = lambda p: p.legal_moves()[table[0]]",
    }
    problems = vs.load_bots(write(tmp_path, files)).problems
    assert "can't read helpers.py, line 2" in problems["ada"]
    assert sys.platform != "linux" or "MemoryError" in problems["ben"]


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"no folder or zip file .*bots"):
        vs.load_bots(tmp_path / "bots")


GREEDY = """
def champion(position):  # {comment}
    {me} = position.to_move
    def worth(move):
        after = position.after(move)
        return sum(len(line.path) for cell, stack in after.stacks.items() if stack.player == {me}
                   for line in after.sight_lines(cell)) ** 2 % 17 + len(str(move).split(",")[-1].strip("0"))
    if len(position.stacks) % 7 == 3 and sorted(position.cells)[-1][0] < -2:
        return sorted(position.legal_moves(), key=repr)[-1]
    return max(position.legal_moves(), key=worth)
"""
SLOW = "import time\nSTEPS = []\ndef prepare():\n    time.sleep(0.4)\n    STEPS.append(-1)\n"


def test_lesson_5_plays_as_it_ran_in_jupyter_and_each_zero_has_its_own_reason(tmp_path):
    lesson = json.loads((Path(__file__).parents[3] / "notebooks" / "lesson-5-bots.ipynb").read_text(encoding="utf-8"))
    untouched = ["".join(cell["source"]) for cell in lesson["cells"] if cell["cell_type"] == "code"]
    solved = [DICE.replace("champion", "dice") if "def dice" in source else source for source in untouched]
    files = {
        "untouched.ipynb": notebook(*untouched),
        "checked.ipynb": notebook("def champion(position):\n    return checked(position)", *solved),
        "prints.py": FIRST.replace("return position.legal_moves()[0]", "print(position.legal_moves()[0])"),
        "illegal.py": "champion = lambda position: '0,0>9,9:1'",
        "ada.py": GREEDY.format(me="me", comment="Mine"),
        "ben.py": GREEDY.format(me="ich", comment="Meiner"),
        "table.py": SLOW + "prepare()\nchampion = lambda p: p.legal_moves()[STEPS[0]]",
        "experiment.py": SLOW + FIRST + "prepare()",
    }
    roster = [name.partition(".")[0] for name in files] + ["Zoe"]
    bots = vs.load_bots(write(tmp_path, files), roster=roster, language="de")
    assert bots.flags == {"ada": ("same code as ben",), "ben": ("same code as ada",)}
    assert (bots["table"].program.skipped, bots["experiment"].program.skipped) == (set(), {4})
    assert "8 von 9 können spielen" in repr(bots)
    results = vs.tournament(bots, against=["random"], games=2, seconds=5, fields=[SMALL], seed=1)
    assert {forfeit.name for forfeit in results.forfeits} == {"untouched", "prints", "illegal"}
    notes = {row["name"]: row["note"] for row in results.grades().rows}
    expected = {
        "untouched": "has not been written",
        "prints": "used print where it needs return",
        "illegal": "played 0,0>9,9:1",
        "checked": "defined 2 times",
        "Zoe": "Nothing was handed in",
    }
    assert {name: words for name, words in expected.items() if words in notes[name]} == expected
    page = results.grades(language="de").feedback("illegal")
    pictures = "".join(b64decode(data).decode() for data in re.findall('base64,([^"]+)', page))
    assert situation(SMALL).read("de") in pictures
    assert not re.search(r"\b(played|sheep on|to move|splits)\b", re.sub('base64,[^"]+', "", page) + pictures)
