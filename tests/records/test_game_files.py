import os
import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.games import SMALL, games, seeds

import vollschaf as vs

CLEAN = """Voll Schaf game, format 1
players: 2
red: Jörg
blue: Käthe „die Große“
blue bot: easy
start: -1,0:r6..../-1,1:...../-1,2:....b6 2 r

1. -1,0>3,0:1
# A long run – too long?
2. 3,2>-1,2:2
arrow -1,0 -1,1 red
(
  2. 3,2>3,1:3
  here
)
3. -1,0>-1,1:2
end
"""


def outside_free_text(change):
    def changed(text):
        lines = text.split("\n")
        return "\n".join(line if line.startswith(("#", "red:", "blue:")) else change(line) for line in lines).encode()

    return changed


AS_SAVED = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "terminal colours": lambda text: "".join(f"\x1b[32m{line}\x1b[0m\n" for line in text.splitlines()).encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "blank lines and spaces": lambda text: ("\n\n" + text.replace("\n", " \t\n\n  ")).encode(),
    "capitals": outside_free_text(str.upper),
    "minus signs": outside_free_text(lambda line: line.replace("-", "\u2212")),
    "dashes and dots": outside_free_text(lambda line: line.replace("-", "\u2013").replace("...", "\u2026")),
    "no-break spaces": lambda text: text.replace(": ", ":\u00a0").replace(". ", ".\u00a0").encode(),
    "roomy": outside_free_text(lambda line: re.sub("([>:,])", r" \1  ", line)),
    "unnumbered": outside_free_text(lambda line: re.sub(r"\d\. ", "", line)),
}


@pytest.mark.parametrize("save", AS_SAVED.values(), ids=AS_SAVED)
def test_files_read_the_same_however_they_were_saved(tmp_path, save):
    path = tmp_path / "schöne Spiele 1.sheep"
    path.write_bytes(save(CLEAN))
    assert vs.Game.load(path).notation() == CLEAN


@given(games, seeds, st.lists(st.text(max_size=30), min_size=6, max_size=6))
@settings(max_examples=30)
def test_any_tree_with_any_words_reads_back(game, seed, texts):
    rng = Random(seed)
    game.names = texts[: game.start.players]
    for text in texts:
        game.go_to(rng.randrange(len(game.line) + 1))
        for _ in range(3):
            if game.position.legal_moves():
                game.play(rng.choice(game.position.legal_moves()))
        game.comment = text
    twin = vs.Game.parse(game.notation().encode().decode())
    assert (twin.names, twin.moves, twin.comment) == (game.names, game.moves, game.comment)
    assert twin.notation() == game.notation()


@pytest.mark.parametrize("comment", ["end", "\n", '="x"', "  indented\n\n(\nhere ", "a\u2028b", "start: x", "\ufeffa"])
def test_comments_that_look_like_something_else(comment):
    game = vs.Game(SMALL)
    game.comment = comment
    assert vs.Game.parse(game.notation()).comment == comment


def test_a_file_cut_off_anywhere_never_loads():
    for length in range(len(CLEAN.rstrip())):
        with pytest.raises(vs.NotationError):
            vs.Game.parse(CLEAN[:length])


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        ("Voll Schaf", "Chess", 1, "not_a_game"),
        ("format 1", "format 4", 1, "newer_format"),
        ("players: 2", "players: 3", 2, "wrong_players"),
        ("red: Jörg", "green: Jörg", 3, "bad_header"),
        ("red: Jörg", "white: Jörg", 3, "wrong_players"),
        ("blue bot: easy", "red: again", 5, "bad_header"),
        ("r6....", "r0....", 6, "bad_start"),
        (">3,0:1", ">2,0:1", 8, "illegal_move"),
        (">3,0:1", " to 3,0", 8, "bad_move"),
        ("1. -1,0>3,0:1\n", "", 9, "move_number"),
        ("# A", '#="A', 9, "bad_quoting"),
        ("-1,1 red", "-1,1 mauve", 11, "bad_mark"),
        (")\n3. -1,0>-1,1:2", "", 12, "stray_bracket"),
        ("here", "here\nhere", 15, "second_cursor"),
        ("end", "end\n4. @0,0", 18, "after_end"),
        ("(", "(\n" * 3000, 2012, "too_deep"),
        ("here", "@0,0\n" * 60_000, 50_011, "too_many_moves"),
        ("Jörg", "J" * 100, 3, "too_long"),
    ],
    ids=lambda value: str(value)[:15],
)
def test_a_bad_file_names_the_line_and_the_cause(old, new, line, reason):
    with pytest.raises(vs.NotationError, match=f"^Line {line}: ") as raised:
        vs.Game.parse(CLEAN.replace(old, new))
    assert (raised.value.line, raised.value.reason) == (line, reason)


@pytest.mark.parametrize(
    ("content", "reason"), [(b"\x89PNG\0\0\x81", "not_text"), (b"x" * 20_000_000, "too_large")], ids=["picture", "huge"]
)
def test_other_files_are_refused(tmp_path, content, reason):
    (tmp_path / "other").write_bytes(content)
    with pytest.raises(vs.NotationError) as raised:
        vs.Game.load(tmp_path / "other")
    assert raised.value.reason == reason


@pytest.mark.slow
def test_variations_a_thousand_deep_need_no_recursion():
    game = vs.Game(vs.Position.parse("0,0:r999" + "." * 997 + "b1 2 r"))
    for q in range(997, 0, -1):
        game.play(f"0,0>{q},0:2")
        game.undo()
        game.play(f"0,0>{q},0:1")
    assert vs.Game.parse(game.notation()).moves == game.moves


def test_a_failed_save_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.sheep"
    vs.Game.parse(CLEAN).save(path)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match=r"No space left.*game\.sheep"):
        vs.Game().save(path)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text(encoding="utf-8") == CLEAN
