import pytest

from vollschaf._base.roster import read_roster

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
        ("1;Ada;Byron;7b\n2;Jörg;Bär;7b", NAMES),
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
    [(b"PK\3\4\0\0", "save the class list as CSV"), (b"Name\n", "no names"), (b"a;b;c\nd;e;f", "heading Name")],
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
