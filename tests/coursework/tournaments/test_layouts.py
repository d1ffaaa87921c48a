import csv
import io

import pytest
from support.hand_ins import write, zipped

import vollschaf as vs
from vollschaf._coursework.hand_ins.collecting import collect

ANSWER = "def distance(a, b):\n    return max(abs(a.q - b.q), abs(a.r - b.r), abs(a.s - b.s))\n"


def collected(folder, names, roster=None):
    write(folder, {name: ANSWER if name.endswith(".py") else "" for name in names})
    return collect(folder, ["distance"], roster, "en")


@pytest.mark.parametrize(
    ("names", "expected", "doubt"),
    [
        (
            ["a/x.py", "a/IMG_20260105_091700_412.jpg", "b/x.py"],
            {"a": ["IMG_20260105_091700_412.jpg", "x.py"], "b": ["x.py"]},
            "",
        ),
        (
            ["a/lesson_2_1_old.py", "a/lesson_3_2_new.py", "b/x.py"],
            {"a": ["lesson_2_1_old.py", "lesson_3_2_new.py"], "b": ["x.py"]},
            "",
        ),
        (["anon_aB3xZ_501_x.py", "LATE_anon_Q7777_502_x.py"], {"anon_aB3xZ": ["x.py"], "anon_Q7777": ["x.py"]}, ""),
        (["ada_4_7_my_1_x.py", "ben_LATE_5_text.html"], {"ada": ["my_1_x.py"], "ben": ["text.html"]}, ""),
        (["team_red_42_701_x.py", "team_1_4200_50001_x.py"], {"team_red": ["x.py"], "team_1": ["x.py"]}, ""),
        (
            ["Default group_assignsubmission_file/x.py", "Ben_7_assignsubmission_onlinetext/onlinetext.html"],
            {"Default group": ["x.py"], "Ben": ["onlinetext.html"]},
            "",
        ),
        (
            ["one/ada_41_701_x.py", "one/ben_42_702_x.py", "two/cem_43_703_x.py", "two/dov_44_704_x.py"],
            {name: ["x.py"] for name in ("ada", "ben", "cem", "dov")},
            "",
        ),
        (
            ["ada_41_701_x.py", "ben_42_702_x.py", "late.py"],
            {"ada": ["x.py"], "ben": ["x.py"], "late": ["late.py"]},
            "not named like the rest",
        ),
        (
            ["ada_2026_1_x.py", "ben_2026_1_x.py"],
            {"ada_2026_1_x": ["ada_2026_1_x.py"], "ben_2026_1_x": ["ben_2026_1_x.py"]},
            "look like names from Canvas",
        ),
        (["7b/ada.py", "7b/ben.py"], {"ada": ["ada.py"], "ben": ["ben.py"]}, "taken for the whole class"),
        (["ada/v1.py", "ada/v2.py", "ben/photo.jpg"], {"ada": ["v1.py", "v2.py"], "ben": ["photo.jpg"]}, ""),
    ],
)
def test_the_layout_is_decided_for_the_whole_download(names, expected, doubt, tmp_path):
    download = collected(tmp_path, names)
    assert {name: sorted(own.files) for name, own in download.submissions.items()} == expected
    assert [doubt in each.read("en") for each in download.warnings] == [True] * bool(doubt)


@pytest.mark.parametrize(
    ("names", "roster", "expected"),
    [
        (["ada/v1.py", "ada/v2.py"], ["Ada", "Ben"], {"Ada": 2, "Ben": 0}),
        (["bärjörg_41_701_x.py", "byronada_42_702_x.py"], ["Ada Byron", "Jörg Bär"], {"Ada Byron": 1, "Jörg Bär": 1}),
        (
            ["Baer_Joerg_lesson2.py", "ada.py", "ada (1).py", "x.py"],
            ["Ada Byron", "Jörg Bär"],
            {"Ada Byron": 2, "Jörg Bär": 1, "x": 1},
        ),
        (["ada_byron_3.py", "ada_meier.py"], ["Ada Byron"], {"Ada Byron": 1, "ada_meier": 1}),
        (["ada_koch.py"], ["Ada Byron", "Ben Koch"], {"Ada Byron": 0, "Ben Koch": 0, "ada_koch": 1}),
        (["Ada Ko_1_assignsubmission_file/x.py"], ["Ada Byron"], {"Ada Byron": 0, "Ada Ko": 1}),
        (["ada.py"], ["Ada Byron", "Ada Ko"], {"Ada Byron": 0, "Ada Ko": 0, "ada": 1}),
        (["ada.py", "Ada Byron.py"], ["Ada Byron"], {"Ada Byron": 1, "ada": 1}),
        (
            ["Ada_1_assignsubmission_file/x.py", "Ada_2_assignsubmission_file/x.py"],
            ["Ada"],
            {"Ada": 0, "Ada (1)": 1, "Ada (2)": 1},
        ),
    ],
)
def test_a_roster_takes_a_hand_in_only_if_it_fits_one_person(names, roster, expected, tmp_path):
    download = collected(tmp_path, names, roster)
    assert {name: len(own.code) for name, own in download.submissions.items()} == expected
    assert bool(download.warnings) == bool(expected.keys() - set(roster))


def test_a_large_video_costs_no_code_and_no_small_file(tmp_path):
    write(tmp_path, {"ada/film.mp4": bytes(21 * 2**20)})
    own = collected(tmp_path, ["ada/x.py", "ada/table.json"]).submissions["ada"]
    assert (sorted(own.files), "film.mp4" in own.notes[0].read("en")) == (["table.json", "x.py"], True)


def uploaded(folder, names, roster, gradebook, **options):
    (folder / "roster.csv").write_text(roster, encoding="utf-8-sig")
    write(folder / "in", dict.fromkeys(names, ANSWER))
    grades = vs.grade(folder / "in", ["distance", "line"], roster=folder / "roster.csv", language="de")
    return grades, list(csv.reader(io.StringIO(grades.to_csv(gradebook=gradebook, title="Hexagons", **options))))


@pytest.mark.slow
def test_canvas_gets_its_own_ids_and_nobody_elses_points(tmp_path):
    roster = 'Student,ID,SIS Login ID,Section\nPoints Possible,,,\n"Ko, Ada",41,a,S\n"Ko, Ada",42,b,S\n'
    with pytest.warns(UserWarning, match="fehlen.*eve"):
        grades, rows = uploaded(tmp_path, ["koada_42_701_x.py", "eve_9_702_x.py"], roster, "canvas")
    assert rows == [
        ["Student", "ID", "Section", "Hexagons"],
        ["Points Possible", "", "", "2"],
        ["Ko, Ada", "41", "", "0%"],
        ["Ko, Ada", "42", "", "50%"],
    ]
    assert [(row["id"], row["passed"]) for row in grades.rows] == [("9", 1), ("41", 0), ("42", 1)]
    assert "niemandem auf der Klassenliste: eve" in repr(grades)


@pytest.mark.slow
def test_moodles_worksheet_is_filled_in_for_each_member_of_a_group(tmp_path):
    roster = (
        'ID,"Vollständiger Name",Gruppe,Bewertung,Bestwertung,"Zuletzt geändert (Bewertung)","Feedback als Kommentar"\n'
        'Teilnehmer/in7,Ada,Rot,,"10,00",,\nTeilnehmer/in8,Ben,Rot,,"10,00",,\nTeilnehmer/in9,Cem,Blau,,"10,00",,\n'
    )
    _, rows = uploaded(tmp_path, ["Rot_9_assignsubmission_file/x.py"], roster, "moodle")
    assert rows[0] == next(csv.reader(io.StringIO(roster)))
    assert [(row[0], row[3], row[6]) for row in rows[1:]] == [
        ("Teilnehmer/in7", "5.0", "line: Nicht bearbeitet."),
        ("Teilnehmer/in8", "5.0", "line: Nicht bearbeitet."),
        ("Teilnehmer/in9", "0.0", "Es wurde nichts abgegeben."),
    ]
    with pytest.raises(ValueError, match="grading worksheet"):
        vs.grade(tmp_path / "in", "line").to_csv(gradebook="moodle")


@pytest.mark.parametrize("name", ["pia_lesson3", "lesson3_Lang", "pia-Copy1", "PiaLesson3", "Aufgabe 2 von Pia"])
def test_a_name_among_other_words_is_matched_and_the_teacher_is_told(name, tmp_path):
    download = collected(tmp_path, [f"{name}.py"], ["Pia Lang", "Eva von Müller"])
    assert {name: len(own.code) for name, own in download.submissions.items()} == {"Pia Lang": 1, "Eva von Müller": 0}
    assert f"{name} → Pia Lang" in download.warnings[0].read("en")


@pytest.mark.parametrize(
    "name", ["Ben Schmidt", "BenSchmidt", "ben_schmidt_lesson3", "Mia Ko", "ben_schmidt2", "Ben S", "BenS"]
)
def test_a_stranger_who_shares_a_part_of_a_name_gives_nobody_points(name, tmp_path):
    submissions = collected(tmp_path, [f"{name}.py"], ["Ben Ko", "Pia Lang"]).submissions
    assert (submissions["Ben Ko"].code, submissions["Ben Ko"].is_in_doubt) == ({}, True)
    assert submissions[name].notes[0].read("en").endswith("it may be: Ben Ko.")


@pytest.mark.parametrize(
    ("roster", "files"),
    [
        ("Name\nBen Ko", ["ben_schmidt", "ben_schmidt_v2", "ben_schmidt (1)"]),
        ("Name\nBen Ko\nPia Lang\nEva Lang", ["Ben Schmidt", "pia_schmidt", "Schmidt"]),
        ("Name,Mail\nBen Ko,ben@example.org", ["Ben Schmidt"]),
    ],
)
def test_neither_many_files_nor_a_short_address_make_a_stranger_known(roster, files, tmp_path):
    (tmp_path / "list.csv").write_text(roster)
    download = collected(tmp_path / "in", [f"{name}.py" for name in files], tmp_path / "list.csv")
    assert download.submissions["Ben Ko"].code == {}


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("Ben Ko", "lektion-3-flutfuellung-ben"),
        ("Ben Ko", "lesson-1-coordinates_Ben"),
        ("Ben Ko", "ben_k_4b_v2"),
        ("Ben Ko", "Untitled_ben"),
        ("Ben Ko", "Ben's solution"),
        ("Ben K.", "Ben Klein"),
    ],
)
def test_the_names_of_our_notebooks_and_initials_that_fit_are_no_strangers(name, file, tmp_path):
    assert collected(tmp_path, [f"{file}.py"], [name, "Pia Lang"]).submissions[name].code


def test_a_word_that_the_class_shares_or_that_names_an_exercise_is_no_surname(tmp_path):
    files = ["ben_hexagons.py", "pia_hexagons.py", "HexagonsEva.py", "cem_distance.py"]
    submissions = collected(tmp_path, files, ["Ben Ko", "Pia Lang", "Eva Roth", "Cem Ak"]).submissions
    assert [file for own in submissions.values() if own.person for file in own.code] == files


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_names_in_a_zip_file_need_no_mark_of_their_encoding(encoding, tmp_path):
    name = "Bär".encode(encoding)
    write(tmp_path, {"class.zip": zipped({"#" * len(name) + ".py": ANSWER}).replace(b"#" * len(name), name)})
    assert list(collect(tmp_path / "class.zip", ["distance"], None, "en").submissions) == ["Bär"]


def test_each_of_a_persons_groups_counts(tmp_path):
    (tmp_path / "list.csv").write_text('Name,Groups\nAda,"Monday, Owls"\nBen,Owls\nCem,Larks')
    download = collected(tmp_path / "in", ["Owls_12_assignsubmission_file/x.py"], tmp_path / "list.csv")
    assert {name: len(own.code) for name, own in download.submissions.items()} == {"Ada": 1, "Ben": 1, "Cem": 0}


@pytest.mark.slow
def test_nobody_is_said_to_have_handed_in_nothing_while_a_file_is_unclaimed(tmp_path):
    with pytest.warns(UserWarning, match="Untitled|Ben") as warned:
        grades, rows = uploaded(tmp_path, ["ada.py", "Untitled.py"], "Name\nAda\nBen", "canvas")
    assert ([row[0] for row in rows[2:]], len(warned)) == (["Ada"], 2)
    assert "bestanden: 0 von 2." in repr(grades)
    assert "Ohne Abgabe" not in repr(grades)
    note = grades.rows[1]["note"]
    assert ("nichts abgegeben" in note, "Untitled" in note, "Untitled" in grades.feedback("Ben")) == (
        False,
        True,
        False,
    )
    assert "„Name“ als Name" in repr(grades)


@pytest.mark.slow
def test_canvas_gets_the_share_of_the_points_that_its_assignment_has(tmp_path):
    roster = "Student,ID,Section,Hexagons (77)\n  Points Possible,,,100.00\nAda,41,S,\n"
    grades, rows = uploaded(tmp_path, ["ada_41_701_x.py"], roster, "canvas")
    assert [row[3] for row in rows] == ["Hexagons (77)", "100.0", "50.0"]
    assert grades.to_csv(gradebook="canvas", title="Other", out_of=30).endswith(",15.0\r\n")


@pytest.mark.slow
def test_moodle_gets_a_grade_from_its_scale_and_the_teachers_own_words_stay(tmp_path):
    roster = 'Identifier,Full name,Grade,Scale,Last modified (grade),Feedback comments\nParticipant 7,Ada,,"6\n3\n1",-,'
    roster += '"- Well\n- argued"\n'
    grades, rows = uploaded(tmp_path, ["Ada_7_assignsubmission_file/x.py"], roster, "moodle", convert={1: 3})
    assert rows[1][2:] == ["3", "6\n3\n1", "-", "- Well\n- argued\nline: Nicht bearbeitet."]
    for options in ({}, {"out_of": 6}, {"convert": lambda points: 4}):
        with pytest.raises(ValueError, match="6, 3, 1"):
            grades.to_csv(gradebook="moodle", **options)


@pytest.mark.slow
def test_an_export_of_moodles_grade_book_needs_the_maximum(tmp_path):
    grades, rows = uploaded(tmp_path, ["ada.py"], "Name,Email address\nAda,a@example.org", "moodle", out_of=10)
    assert rows[1][2] == "5.0"
    with pytest.raises(ValueError, match="out_of=100"):
        grades.to_csv(gradebook="moodle")
