from random import Random
from urllib.parse import quote

import pytest
from hypothesis import given
from support.games import SMALL, positions, vectors

import vollschaf as vs

FOREIGN = vectors("foreign")

AS_PASTED = {
    "indented": lambda text: "\n".join("\t  " + line for line in text.splitlines()),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "  \n\n") + "\n\n",
    "CRLF": lambda text: text.replace("\n", "\r\n") + "\r\n",
    "BOM": lambda text: "\ufeff" + text,
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "terminal colours": lambda text: text.replace("0", "\x1b[1;32m0\x1b[0m"),
    "typography": lambda text: text.replace("-", "\u2212").replace("...", "\u2026"),
    "capitals": str.upper,
    "code fence": lambda text: f"```text\n{text}\n```",
}


def position_of(row):
    stacks = {(q, r): (seat, sheep) for q, r, seat, sheep in row["stacks"]}
    return vs.Position.from_stacks(row["cells"], stacks, to_move=row["to_move"])


def shape(position):
    corner = min(position.cells)
    return {cell - corner: position.stacks.get(cell) for cell in position.cells}


@given(positions)
def test_notation_and_diagram_read_back(position):
    assert "\n" not in position.notation()
    assert vs.Position.parse(position.notation()) == vs.Position.parse(str(position)) == position


@pytest.mark.parametrize("row", FOREIGN)
def test_other_programs_formats_are_read_and_written(row):
    position = position_of(row)
    assert vs.Position.parse(row["string"]) == position
    assert shape(vs.Position.parse(row["grid"])) == shape(position)
    assert (position.notation(format="grid"), position.notation(format="string")) == (row["grid"], row["string"])


@pytest.mark.parametrize("change", AS_PASTED.values(), ids=AS_PASTED)
def test_pasting_makes_no_difference(change):
    for row in FOREIGN:
        for text in (row["grid"], row["string"], position_of(row).notation(), str(position_of(row))):
            assert vs.Position.parse(change(text)) == vs.Position.parse(text)


@pytest.mark.parametrize("wrapping", ["https://example.org/a?b=1#{}", "<example.org/#{}>", "“{}”", "'{}'"])
@pytest.mark.parametrize("encode", [str, quote])
def test_links_and_quotes_around_a_position(wrapping, encode):
    for text in (FOREIGN[0]["string"], position_of(FOREIGN[0]).notation()):
        assert vs.Position.parse(wrapping.format(encode(text))) == position_of(FOREIGN[0])


@pytest.mark.parametrize(
    "typed",
    [
        "R6  .   .   .   .\n  .   .   .   .   .\n    .   .   .   .   B6",
        "r6   .   .   .   .\n   .   .   .   .   .\n     .   .   .   .  b6",
        "R6. . . .\n . . . . .\n  . . . . B6\nRed to move.",
    ],
)
def test_diagrams_as_a_teacher_types_them(typed):
    assert vs.Position.parse(typed) == SMALL


def test_the_turn_can_be_overridden_and_unfinished_strings_are_read():
    assert vs.Position.parse(FOREIGN[0]["string"], to_move=1).to_move == 1
    assert vs.Position.parse("h") == vs.Position.empty()
    assert vs.Position.parse("0,0|1,0|0,1|1,1|t") == vs.Position.empty().after("0,0+1,0+0,1+1,1")
    waiting = vs.Position.parse("-16  0   0")
    assert (waiting.phase, waiting.to_move) == ("placing", 1)


@pytest.mark.parametrize("row", range(3))
@pytest.mark.parametrize("text", [str(SMALL), SMALL.notation(format="grid")])
def test_a_misaligned_row_is_named(text, row):
    lines = text.splitlines()
    lines[row] = " " + lines[row]
    with pytest.raises(vs.NotationError, match=f"Line {row + 2}: Row {row + 1} is out of line"):
        vs.Position.parse("\n" + "\n".join(lines))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n", "empty"),
        ("0,0:r6..", "no_turn"),
        ("0,0:r6.x 2 r", "bad_position"),
        ("0,0:../1,0:. 2 r", "repeated_cell"),
        (".   X5", "bad_pasture"),
        (".   .\ngreen to move", "bad_caption"),
        ("0,0|1,0", "no_string_turn"),
        ("0,0|1;0|h", "bad_string"),
        ("0,0|0,0h1|0,0t2|h", "repeated_cell"),
        (vs.Game().notation(), "game_not_position"),
        ("." * 2_000_000, "too_large"),
        ("0,0:" + "." * 900_000 + " 2 r", "too_many_pastures"),
        ("0,0:r0 2 r", "stack_height"),
        ("0,0:... 2 r lay", "unfinished_field"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_text_names_its_cause(text, reason):
    with pytest.raises((vs.NotationError, vs.InvalidPositionError)) as raised:
        vs.Position.parse(text)
    assert raised.value.reason == reason


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("0,0:r2.k2b1 3 r", "grid"),
        ("0,0:r2.k2b1 3 r", "string"),
        ("0,0:r2./0,2:b2 2 r", "grid"),
        ("0,0:.. 2 r", "string"),
    ],
)
def test_what_does_not_fit_another_format_is_refused(text, format):
    with pytest.raises(vs.NotationError, match=f"A {format} holds"):
        vs.Position.parse(text).notation(format=format)


@pytest.mark.parametrize("seed", range(4))
def test_the_turn_is_worked_out_in_an_address_that_names_who_has_just_moved(seed):
    rng, position = Random(seed), vs.Position.empty()
    while (mover := position.to_move) is not None:
        position = position.after(rng.choice(position.legal_moves()))
        string = position.notation(format="string")[:-1] + "ht"[mover]
        assert vs.Position.parse(f"https://example.org/#{quote(string)}") == position


def test_an_address_whose_turn_cannot_be_worked_out_is_refused_and_a_bare_string_is_not():
    string = "0,0|1,0|2,0|3,0|4,0|5,0|0,0h3|4,0h1|5,0h1|3,0t2|t"
    with pytest.raises(vs.NotationError, match="to_move="):
        vs.Position.parse(f"https://example.org/#{string}")
    assert vs.Position.parse(f"https://example.org/#{string}", to_move=0).to_move == 0
    assert vs.Position.parse(string).to_move == 1
