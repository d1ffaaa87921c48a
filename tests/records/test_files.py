import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from vollschaf._base import files
from vollschaf._base.files import save_as, write_atomically
from vollschaf._base.store import Store, StoreError


def test_a_failed_write_leaves_the_old_file(tmp_path):
    write_atomically(tmp_path / "a", b"\x89old")
    with pytest.raises(UnicodeEncodeError):
        write_atomically(tmp_path / "a", "\ud800")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"\x89old"]


def test_a_file_that_is_held_for_a_moment_is_waited_for(tmp_path, monkeypatch):
    refusals, replace = 3, Path.replace

    def held(draft, target):
        nonlocal refusals
        refusals -= 1
        if refusals >= 0:
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(files, "sleep", lambda seconds: None)
    write_atomically(tmp_path / "a", "new")
    refusals = 100
    with pytest.raises(PermissionError, match="denied"):
        write_atomically(tmp_path / "a", "newer")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["new"]


def test_the_suffix_chooses_the_format(tmp_path):
    formats = {".sheep": lambda: "svg", ".html": lambda: b"html"}
    for name, content in {"a.sheep": "svg", "a.HTM": "html", "a": "svg", "round 1.5": "svg", "a.txt": "svg"}.items():
        save_as(tmp_path / name, formats)
        assert (tmp_path / name).read_text() == content
    with pytest.raises(ValueError, match=r"can't be saved as \.pdf.*\.sheep or \.html"):
        save_as(tmp_path / "a.pdf", formats)
    assert not (tmp_path / "a.pdf").exists()


@pytest.mark.slow
def test_changes_from_several_processes_and_threads_all_count(tmp_path):
    code = (
        "from vollschaf._base.store import Store\n"
        "for _ in range(20):\n"
        f"    with (store := Store({str(tmp_path / 'a.json')!r}, 'profile')).locked():\n"
        "        store.write({'stars': (store.read(dict) or {}).get('stars', 0) + 1})"
    )
    with subprocess.Popen([sys.executable, "-c", code]), ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: exec(code, {}), range(3)))
    assert Store(tmp_path / "a.json", "profile").read(dict) == {"stars": 80}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('{"vollschaf": "profile", "version": 2, "data": {}}', "version 2. Update vollschaf"),
        ('{"vollschaf": "league", "version": 1, "data": {}}', "is no profile"),
        ('{"vollschaf": "profile", "version": 1}', "it lacks 'data'"),
        ('{"vollschaf": "profile", "version": 1, "data": [1]}', "is damaged"),
        ('{"vollschaf": "prof', "is damaged"),
        ("[]", "is no profile"),
    ],
)
def test_a_store_refuses_what_it_cannot_read_and_leaves_it(content, words, tmp_path):
    (tmp_path / "a.json").write_text(content)
    with pytest.raises(StoreError, match=words):
        Store(tmp_path / "a.json", "profile").read(dict)
    assert (tmp_path / "a.json").read_text() == content
