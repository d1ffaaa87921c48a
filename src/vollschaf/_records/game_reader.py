"""Reads the text of a `.sheep` file. docs/formats.md describes it."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from vollschaf._records.files import numbered_lines
from vollschaf._records.game_writer import NEWEST_FORMAT
from vollschaf._records.marks import Arrow, Marks, valid_colour, valid_label, valid_text
from vollschaf._records.position_text import read_position
from vollschaf._records.tree import MAX_COMMENT, MAX_MOVES, Node, Tree
from vollschaf._rules import COLOURS, IllegalMoveError, InvalidPositionError, NotationError, Position
from vollschaf._rules.errors import excerpt
from vollschaf._rules.moves import as_move
from vollschaf._rules.typed_text import CELL, plain, uncoloured
from vollschaf._rules.validation import valid_cell
from vollschaf.hexes import Hex

MAX_DEPTH = 2000

_TITLE = re.compile(r"voll ?schaf game ?,? format ([0-9]{1,9})")
_HEADER = re.compile(rf"players|start|resumed by|({'|'.join(COLOURS)})( bot)?")
_NUMBERED = re.compile(r"(?:([0-9]{1,9}) ?\.)?(.*)")
_MARK_WORDS = ("arrow", "colour", "color", "label")
_MARK = re.compile(rf"(?:(arrow)|colou?r|label) {CELL} (?(1){CELL} )", re.IGNORECASE)


class GameFile(NamedTuple):
    tree: Tree
    calls: str


def read_game(text: str) -> GameFile:
    lines = {number: uncoloured(line).strip().lstrip("\ufeff").strip() for number, line in numbered_lines(text).items()}
    body = _between_title_and_end([(number, line) for number, line in lines.items() if line])
    headers: dict[str, tuple[int, str]] = {}
    rest = []
    for number, line in body:
        key, colon, value = line.partition(":")
        if colon and line[0].isalpha() and not line.lower().startswith((*_MARK_WORDS, "finding")):
            if not _HEADER.fullmatch(_words(key)) or _words(key) in headers:
                raise NotationError("bad_header", line=number, text=excerpt(line))
            headers[_words(key)] = number, value.strip()
        else:
            rest.append((number, line))
    reader = _MoveReader(_read_headers(headers))
    for number, line in rest:
        with _at_line(number):
            reader.read(number, line)
    return GameFile(reader.finish(), headers.get("resumed by", (0, ""))[1])


def _words(text: str) -> str:
    return " ".join(plain(text).lower().split())


@contextmanager
def _at_line(number: int) -> Iterator[None]:
    try:
        yield
    except NotationError as error:
        error.line = number
        raise
    except InvalidPositionError as error:
        raise NotationError("bad_start", line=number, cause=error) from None


def _between_title_and_end(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Also refuses a game that is too big, before any time goes into playing it through."""
    if not lines:
        raise NotationError("empty", line=1)
    title = _TITLE.fullmatch(_words(lines[0][1]))
    if not title or int(title[1]) < 1:
        raise NotationError("not_a_game", line=lines[0][0])
    if int(title[1]) > NEWEST_FORMAT:
        raise NotationError("newer_format", line=lines[0][0], version=int(title[1]))
    moves = depth = 0
    for index, (number, line) in enumerate(lines):
        moves += not line[0].isalpha() and line[0] not in "#()"
        depth += (line == "(") - (line == ")")
        if moves > MAX_MOVES:
            raise NotationError("too_many_moves", line=number, limit=MAX_MOVES)
        if depth > MAX_DEPTH:
            raise NotationError("too_deep", line=number, limit=MAX_DEPTH)
        if line.lower() == "end":
            for later, text in lines[index + 1 :]:
                if text != "\x1a":  # The end-of-file mark of old Windows tools.
                    raise NotationError("after_end", line=later, text=excerpt(text))
            return lines[1:index]
    raise NotationError("no_end", line=lines[-1][0])


def _read_headers(headers: dict[str, tuple[int, str]]) -> Tree:
    start = Position.empty()
    if "start" in headers:
        with _at_line(headers["start"][0]):
            start = read_position(headers["start"][1])
    elif "players" in headers and headers["players"][1] in ("3", "4"):
        start = Position.empty(int(headers["players"][1]))
    tree = Tree(start)
    names = list(tree.names)
    for key, (number, value) in headers.items():
        colour, _, bot = key.partition(" ")
        seat = COLOURS.index(colour) if colour in COLOURS else None
        if (key == "players" and value != str(start.players)) or (seat is not None and seat >= start.players):
            raise NotationError("wrong_players", line=number, text=excerpt(f"{key}: {value}"), players=start.players)
        with _at_line(number):
            if seat is not None and bot:
                tree.bots[seat] = valid_label(value).lower()
            elif seat is not None:
                names[seat] = valid_label(value)
    tree.names = tuple(names)
    return tree


@dataclass
class _Notes:
    comment: list[str] = field(default_factory=list)
    comment_length: int = -1
    arrows: list[Arrow] = field(default_factory=list)
    colours: dict[Hex, str] = field(default_factory=dict)
    labels: dict[Hex, str] = field(default_factory=dict)


class _MoveReader:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.node = tree.root
        self.marked: dict[str, Node] = {}
        self.open_brackets: list[tuple[int, Node]] = []
        self.notes: defaultdict[Node, _Notes] = defaultdict(_Notes)

    def read(self, number: int, line: str) -> None:
        if line.startswith("#"):
            self._comment(line)
        elif line == "(" and self.node.parent:
            self.open_brackets.append((number, self.node))
            self.node = self.node.parent
        elif line == ")" and self.open_brackets:
            _, self.node = self.open_brackets.pop()
        elif line in ("(", ")"):
            raise NotationError("stray_bracket")
        elif line.lower() in ("here", "played"):
            if line.lower() in self.marked:
                raise NotationError("second_cursor", word=line.lower())
            self.marked[line.lower()] = self.node
        elif line.lower().startswith(_MARK_WORDS):
            self._mark(line)
        elif line.lower().startswith("finding"):
            self._finding(line[len("finding") :].strip())
        else:
            self._move(line)

    def finish(self) -> Tree:
        if self.open_brackets:
            raise NotationError("stray_bracket", line=self.open_brackets[-1][0])
        for node, notes in self.notes.items():
            node.comment = "\n".join(notes.comment)
            node.marks = Marks(tuple(notes.arrows), notes.colours, notes.labels)
        self.tree.visit(self.marked.get("played") or self.tree.root.main_end(), play=True)
        self.tree.visit(self.marked.get("here") or self.tree.in_play)
        return self.tree

    def _move(self, line: str) -> None:
        [(number, text), *_] = _NUMBERED.findall(_words(line))
        move = as_move(text.strip())
        if number and int(number) != self.node.ply + 1:
            raise NotationError("move_number", expected=self.node.ply + 1, number=int(number))
        try:
            self.node = self.tree.grow(self.node, move)
        except IllegalMoveError as error:
            raise NotationError("illegal_move", text=str(move), cause=error) from None

    def _comment(self, line: str) -> None:
        text = line[1:].strip()
        if line.startswith('#="'):
            try:
                text = json.loads(line[2:])
            except ValueError:
                raise NotationError("bad_quoting", text=excerpt(line[2:])) from None
        notes = self.notes[self.node]
        notes.comment.append(valid_text(text, MAX_COMMENT))
        notes.comment_length += len(text) + 1
        if notes.comment_length > MAX_COMMENT:
            raise NotationError("too_long", limit=MAX_COMMENT)

    def _finding(self, text: str) -> None:
        try:
            self.node.finding = {**json.loads(valid_text(text, MAX_COMMENT))}
        except (ValueError, TypeError, RecursionError):
            raise NotationError("bad_quoting", text=excerpt(text)) from None

    def _mark(self, line: str) -> None:
        notes = self.notes[self.node]
        found = _MARK.match(" ".join(plain(line).split()) + " ")
        try:
            if not found:
                raise ValueError(line)
            cell = valid_cell((int(found[2]), int(found[3])))
            # The words are taken from the line as it was written, since `plain` would change their quotes and dashes.
            words = line.split()[len(found[0].split()) :]
            match line.split()[0].lower(), words:
                case "arrow", [colour, *label]:
                    target = int(found[4]), int(found[5])
                    notes.arrows.append(Arrow(cell, target, colour=colour, label=valid_label(" ".join(label))))
                case "colour" | "color", [colour]:
                    notes.colours[cell] = valid_colour(colour)
                case "label", [_, *_]:
                    notes.labels[cell] = valid_label(" ".join(words))
                case _:
                    raise ValueError(line)
        except ValueError:
            raise NotationError("bad_mark", text=excerpt(line)) from None
