"""The puzzles as a path over hills, with a star for each one that is solved."""

from typing import Literal

from vollschaf._base.text import _
from vollschaf._boards import controls
from vollschaf._boards.task_list import TaskList
from vollschaf._boards.thumbnail import thumbnail
from vollschaf._boards.views import Block, Dialog, Row
from vollschaf.puzzles import Puzzle

STOPS = 10
"""As many as the ladder's map has places."""

_STAR = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path fill="#ffd426" stroke="#2b2622" '
    'stroke-width=".7" stroke-linejoin="round" '
    'd="M12 2.5l2.7 6 6.3.6-4.8 4.3 1.5 6.4L12 16.5l-5.7 3.3 1.5-6.4L3 9.1l6.3-.6z"/>'
    "</svg>"
)


def path_dialog(puzzles: TaskList[Puzzle], around: int, *, own: int, is_new: bool) -> Dialog:
    """Shows the hill on which the puzzle with the index `around` lies.

    The first `own` puzzles are from the player's games. They have no numbers, so that the others always keep theirs.
    """
    first, total = around - around % STOPS, len(puzzles.tasks)
    stops = [_stop(puzzles, index, own, is_new) for index in range(first, min(first + STOPS, total))]
    leaves = [
        controls.button(label, "path", {"around": index}, icon=icon, look="icon", enabled=0 <= index < total)
        for label, icon, index in (
            (_("The hill before"), "previous", first - STOPS),
            (_("The next hill"), "next", first + STOPS),
        )
    ]
    title = _("{solved} of {total} solved", solved=puzzles.done_count, total=total)
    return controls.dialog(title, Row(kind="row", blocks=stops, look="map"), controls.row(*leaves))


def _stop(puzzles: TaskList[Puzzle], index: int, own: int, is_new: bool) -> Block:
    is_solved = puzzles.is_done(index)
    picture = (
        controls.picture(_STAR, _("Solved!"))
        if is_solved
        else controls.picture(thumbnail(puzzles.tasks[index].position), "")
    )
    picture["hand"] = is_new and index == puzzles.index
    label = _("Your game") if index < own else str(index + 1 - own)
    look: Literal["primary"] | None = "primary" if index == puzzles.index else None
    return controls.form([picture], controls.button(label, "choose", {"value": index}, look=look))
