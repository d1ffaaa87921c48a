import pytest

from vollschaf._base.roster import read_roster, roster_from_bytes

NAMES = ["Ada Byron", "Jörg Bär"]
TURNED = ["Byron, Ada", "Bär, Jörg"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ada Byron\r\n\r\n Jörg  Bär \r\n", NAMES),
        ("Name\nAda Byron\nJörg Bär", NAMES),
        ("Name\nByron, Ada\nBär, Jörg", TURNED),
        ("Byron, Ada\nBär, Jörg", TURNED),
        ("Vorname,Nachname,Punkte\nAda,Byron,3\nJörg,Bär,4\nTotal,,7", NAMES),
        ("Ada Byron;;\nJörg Bär;;", NAMES),
        ("name\tlongName\tforeName\tklasse.name\nByrAda\tByron\tAda\t7b\nBaeJoe\tBär\tJörg\t7b", NAMES),
        ("Name;Nachname\nAda;Byron\nJörg Bär;Bär", NAMES),
        ("sep=;\nKlasse 7b;;\n;;\nNr.;Name;Vorname\n1;Byron;Ada\n2;Bär;Jörg\n;;\n", NAMES),
        ("First name\tSurname\tEmail address\nAda\tByron\ta@example.org\nJörg\tBär", NAMES),
        ('Student,ID,Section\n    Points Possible,,\n"Byron, Ada",7,A\n"Bär, Jörg",8,A', TURNED),
        ('ID,"Vollständiger Name",Status\nTeilnehmer/in7,"Ada Byron",a; b\nTeilnehmer/in8,"Jörg Bär",', NAMES),
    ],
)
def test_a_class_list_gives_the_same_names_however_it_was_saved(text, names, encoding, tmp_path):
    (tmp_path / "class.csv").write_bytes(text.encode(encoding))
    assert [person.name for person in read_roster(tmp_path / "class.csv").people] == names


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"PK\3\4\0\0\xff\x81", "save the class list as CSV"),
        (b"Name\n", "no names"),
        (b"", "no names"),
        (b"a;b;c\nd;e;f", r"a \| b \| c.*heading Name"),
        (b"ID,Group\n1001,Red", "heading Name"),
        (b"ID, Group\nab, Red", "heading Name"),
        (b"Nom,Classe\nAda,B", "heading Name"),
        (b"Login\n1001\n1002", "heading Name"),
        (b"Mail\nada@example.org", "heading Name"),
    ],
)
def test_a_file_that_is_no_class_list_is_explained(content, message, tmp_path):
    (tmp_path / "class.csv").write_bytes(content)
    with pytest.raises(ValueError, match=message):
        read_roster(tmp_path / "class.csv")


def test_a_missing_file_and_other_things_than_names_are_explained():
    with pytest.raises(FileNotFoundError, match="gibt es nicht"):
        read_roster("Ada", "de")
    with pytest.raises(TypeError, match="not 7"):
        read_roster(["Ada", 7])


@pytest.mark.parametrize("heading", ["Group", "Groups", "Gruppen", "group_name", "Team"])
def test_a_column_of_groups_is_found_and_the_columns_are_named(heading, tmp_path):
    (tmp_path / "class.csv").write_text(f"First name,Last name,{heading}\nAda,Byron,Owls")
    roster = read_roster(tmp_path / "class.csv")
    assert roster.people[0][:3] == ("Ada Byron", "", "Owls")
    assert f"“First name” as first name, “Last name” as surname, “{heading}” as group" in roster.description().read(
        "en"
    )


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("1;Ayşe;Yılmaz;Owls", {"first": 2, "last": 3, "group": 4}),
        ("Liste\nName;Ad;Soyad;Takım\nay7;Ayşe;Yılmaz;Owls", {"first": "Ad", "last": "soyad", "group": 4}),
        ("Name,Takım\nAyşe Yılmaz,Owls", {"group": "Takım"}),
    ],
)
def test_a_teacher_can_name_the_columns_and_the_encoding(text, columns, tmp_path):
    (tmp_path / "class.csv").write_bytes(text.encode("cp1254"))
    [person] = read_roster(tmp_path / "class.csv", columns=columns, encoding="cp1254").people
    assert (person.name, person.group) == ("Ayşe Yılmaz", "Owls")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": {"name": "Pupil"}}, "lacks one of the columns"),
        ({"columns": {"name": 3}}, "lacks one of the columns"),
        ({"columns": {"name": 0}}, "a number from 1"),
        ({"columns": {"nickname": 1}}, "nickname"),
        ({"encoding": "klingon"}, "no encoding 'klingon'"),
    ],
)
def test_a_wrong_column_or_encoding_is_named(options, message, tmp_path):
    (tmp_path / "class.csv").write_text("Name,Group\nAda,Owls")
    with pytest.raises(ValueError, match=message):
        read_roster(tmp_path / "class.csv", **options)


def test_an_empty_file_is_read_without_a_word_about_undecodable_characters(caplog):
    assert (roster_from_bytes(b"").people, caplog.records) == ((), [])
