from base64 import b64encode

from support.page import Page

import vollschaf as vs

START = vs.Position.parse("0,0:r4.../0,1:..b3 2 r")


def test_whole_tiles_copy_a_table_in_any_order():
    page = Page(editor := vs.edit())
    page.do("clear", what="all")
    page.do("tool", name="tile")
    pond = vs.Position.named("pond")
    for tile in sorted(pond._tiles, key=lambda tile: tile[0].r % 3):
        page.do("move", move=str(vs.LayTile(tile)))
    assert editor.position == pond
    for move, reason in [(str(vs.LayTile(tile)), "tile_overlaps"), ("20,0+21,0+22,0+23,0", "not_a_tile")]:
        assert page.ask("move", move=move)["reason"] == reason


def test_a_drag_does_everywhere_what_a_click_would_do_at_its_start_and_is_undone_at_once():
    page = Page(editor := vs.edit(START))
    page.do("paint", cells=["4,0", "3,0", "0,0", "-1,0"])
    assert (editor.position.cells, editor.position.stacks) == (START.cells | {(4, 0), (-1, 0)}, START.stacks)
    page.do("undo")
    page.do("paint", cells=["1,0", "0,0", "0,1", "7,7"])
    assert (editor.position.cells, editor.position.stacks) == (START.cells - {(1, 0), (0, 1)}, START.stacks)


def test_turning_and_mirroring_take_the_marks_along():
    page = Page(editor := vs.edit(START))
    editor.labels, editor.arrows = {(0, 0): "red"}, [((0, 0), (2, 1))]
    seen = set()
    for how in [*["turn"] * 6, "mirror", *["turn"] * 5]:
        page.do("transform", how=how)
        seen.add(position := editor.position)
        [red], [arrow] = editor.labels, editor.arrows
        assert (position.stacks[red].sheep, arrow.origin, position.stacks[arrow.target].sheep) == (4, red, 3)
    assert (len(seen), {position.canonical() for position in seen}) == (12, {START.canonical()})
    for _ in range(12):
        page.do("undo")
    assert (editor.position, editor.labels) == (START, {(0, 0): "red"})


def test_marks_last_through_edits_other_modes_and_a_restart(tmp_path):
    page = Page(editor := vs.edit(START, autosave=tmp_path / "draft.sheep"))
    page.do("mark", origin="1,0", target="1,0", colour="red", label="")
    for cell in ("4,0", "5,0"):
        page.do("click", cell=cell)
    assert "Earlier" not in page.says().replace("Earlier work (1)", "")
    for mode in ("review", "editor"):
        page.do("switch", to=mode)
        assert editor.colours == {(1, 0): "red"}
    edited = editor.position
    editor.close()
    again = vs.edit(START, autosave=tmp_path / "draft.sheep")
    assert (again.position, again.colours) == (edited, {(1, 0): "red"})


def test_a_saved_position_opens_as_a_puzzle_and_in_the_editor(tmp_path):
    position, file = vs.Position.parse("0,0:r4...b1 2 r"), tmp_path / "home work.SHEEP"
    file.write_text(Page(vs.edit(position)).do("download", what="game")["download"]["text"], encoding="utf-8")
    for given in (file, str(file), [file]):
        assert vs.play_puzzle(given).puzzle.position == position
    Page(editor := vs.edit()).do("open", data=b64encode(file.read_bytes()).decode())
    assert editor.position == position


def test_a_draft_that_is_no_position_yet_outlasts_a_restart(tmp_path):
    def restart(page=None):
        if page:
            page.board.close()
        return Page(vs.edit(START, autosave=tmp_path / "draft.sheep"))

    page = restart()
    page.do("tool", name="2")  # A third colour, in a game for two.
    page.do("click", cell="4,0")
    page.do("flock", owner=1, value=7)
    page.do("turn", value=1)
    page = restart(page)
    assert page.board.position is None
    page.do("undo")
    assert page.board.position == START
    page.do("redo")
    page = restart(page)
    page.do("click", cell="4,0")
    mended = vs.Position.parse("0,0:r4..../0,1:..b3 2 b sheep 16,7")
    assert (page.board.position, restart(page).board.position) == (mended, mended)
