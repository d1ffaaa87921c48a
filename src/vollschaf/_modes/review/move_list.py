"""The review board's list of moves, with variations, verdicts and comments."""

from collections.abc import Mapping

from vollschaf._coach import Finding
from vollschaf._modes.base.views import MoveEntry
from vollschaf._modes.games.position_view import list_entry
from vollschaf._records.tree import Node, Tree
from vollschaf._records.verdicts import split_verdict
from vollschaf._rules import Split

_MOST_MOVES = 300
_MOST_CHARACTERS = 200


def move_entries(tree: Tree, findings: Mapping[Node, Finding], coordinates: bool) -> list[MoveEntry]:
    """In a big tree, only the part around the cursor. A person's verdict on a move replaces the coach's."""
    depth, listed = 0, []
    for item in tree.root.written_order():
        if isinstance(item, Node):
            listed.append((item, depth))
        else:
            depth += 1 if item == "(" else -1
    at = next((index for index, (node, _) in enumerate(listed) if node is tree.cursor), 0)
    first, entries = max(0, min(at - _MOST_MOVES // 2, len(listed) - _MOST_MOVES)), []
    for node, depth in listed[first : first + _MOST_MOVES]:
        verdict, comment = split_verdict(node.comment)
        # Without coordinates, all starts would read alike, and so would all tiles.
        entry = list_entry(node, coordinates or not isinstance(node.move, Split))
        entry["depth"], entry["mark"] = depth, verdict or (findings[node].mark if node in findings else "")
        if comment:
            entry["comment"] = comment[:_MOST_CHARACTERS] + "…" * (len(comment) > _MOST_CHARACTERS)
        entries.append(entry)
    return entries
