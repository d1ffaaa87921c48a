"""The checks for the names, labels and comments that a game's file can hold, and the marks that it keeps."""

from vollschaf._base.checks import excerpt
from vollschaf._grid.marks import MAX_LABEL, NO_MARKS, Arrow, Marks, tidy_text, valid_colour
from vollschaf._rules import NotationError

__all__ = ["MAX_LABEL", "NO_MARKS", "SAVED_KINDS", "Arrow", "Marks", "valid_colour", "valid_label", "valid_text"]

SAVED_KINDS = ("arrows", "colours", "labels")
"""These belong to a move. The other kinds stay on the board when a move is made."""


def valid_text(text: str, limit: int) -> str:
    """`text` with plain line ends, and a replacement sign for each character that no page or file can hold."""
    if not isinstance(text, str):
        raise TypeError(f"Expected text, not {excerpt(text)}.")
    if len(text) > limit:
        raise NotationError("too_long", limit=limit)
    return tidy_text(text, limit)


def valid_label(label: object) -> str:
    return " ".join(valid_text(str(label), MAX_LABEL).split())
