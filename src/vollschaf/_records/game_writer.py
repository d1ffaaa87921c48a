"""Writes the text of a `.sheep` file. docs/formats.md describes it."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache

from vollschaf._records.marks import NO_MARKS
from vollschaf._records.notation import write_line
from vollschaf._records.rule_words import needs_format_2
from vollschaf._records.tree import Node, Tree
from vollschaf._rules import COLOURS
from vollschaf._rules.moves import cell_text

NEWEST_FORMAT = 3

_MAX_INDENT = 8
_start_text = lru_cache(maxsize=64)(write_line)


def write_game(tree: Tree, calls: str = "") -> str:
    """Writes the oldest format that holds the game. `calls` are the signatures of the cells that resume an autosave."""
    start = tree.root.position
    lines = [f"Voll Schaf game, format {_format_for(tree, calls)}", f"players: {start.players}"]
    lines += [f"{colour}: {name}" for colour, name in zip(COLOURS, tree.names, strict=False) if name]
    lines += [f"{COLOURS[seat]} bot: {level}" for seat, level in sorted(tree.bots.items())]
    lines += [f"resumed by: {calls}"] * bool(calls)
    lines += [f"start: {_start_text(start)}", ""]
    markers: dict[Node, list[str]] = {}
    if tree.in_play is not tree.root.main_end():
        markers[tree.in_play] = ["played"]
    if tree.cursor is not tree.in_play:
        markers.setdefault(tree.cursor, []).append("here")
    depth = 0
    for item in [tree.root, *tree.root.written_order()]:
        depth -= item == ")"
        indent = "  " * min(depth, _MAX_INDENT)
        if isinstance(item, str):
            lines.append(indent + item)
        elif item.move and item.marks is NO_MARKS and not (item.comment or item.finding or item in markers):
            lines.append(f"{indent}{item.ply}. {item.text}")
        else:
            lines += [indent + line for line in [*_node_lines(item), *markers.get(item, ())]]
        depth += item == "("
    return "\n".join([*lines, "end", ""])


def _format_for(tree: Tree, calls: str) -> int:
    if tree.in_play is not tree.root.main_end():
        return 3
    return 2 if calls or _needs_format_2(tree) else 1


def _needs_format_2(tree: Tree) -> bool:
    only_levels = all(re.fullmatch("(?!guest)[a-z]*", bot) for bot in tree.bots.values())
    return not only_levels or needs_format_2(tree.root.position) or any(node.finding for node in tree.nodes.values())


def _node_lines(node: Node) -> Iterator[str]:
    if node.move:
        yield f"{node.ply}. {node.text}"
    for line in node.comment.split("\n") if node.comment else ():
        # The reader trims lines, so one whose edges matter is quoted.
        yield f"# {line}".rstrip() if line == line.strip() else f"#={json.dumps(line, ensure_ascii=False)}"
    for arrow in node.marks.arrows:
        yield f"arrow {cell_text(arrow.origin)} {cell_text(arrow.target)} {arrow.colour} {arrow.label}".rstrip()
    for cell, colour in node.marks.colours.items():
        yield f"colour {cell_text(cell)} {colour}"
    for cell, label in node.marks.labels.items():
        yield f"label {cell_text(cell)} {label}"
    if node.finding:
        yield f"finding {json.dumps(node.finding, separators=(',', ':'))}"
