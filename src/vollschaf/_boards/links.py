"""Addresses that open a position, a game or a puzzle on a site. docs/publishing.md describes their format."""

import warnings
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace
from urllib.parse import urlsplit

from vollschaf import puzzles
from vollschaf._base.checks import excerpt
from vollschaf._base.platform import own_site
from vollschaf._base.text import _
from vollschaf._boards import controls
from vollschaf._boards.views import Block
from vollschaf._records import Game, tree_of
from vollschaf._records.files import MAX_TEXT
from vollschaf._rules import Position
from vollschaf.puzzles import Puzzle

MAX_LENGTH = 60_000


def link(subject: Position | Game | Puzzle, site: str) -> str:
    """Returns the address at which a site that `vollschaf lite` has built opens a position, a game or a puzzle.

    `site` is the address of its first page. The data stands after the `#`, which a browser sends to no server.
    A link has at most 60,000 characters.
    """
    if not isinstance(subject, Position | Game | Puzzle):
        raise TypeError(f"A link is made of a Position, a Game or a Puzzle, not {excerpt(subject)}.")
    parts = urlsplit(site.strip() if isinstance(site, str) else "")
    if parts.scheme not in ("http", "https") or not parts.netloc:
        raise ValueError(f"The address of a site looks like 'https://example.org/sheep/', not {excerpt(site)}.")
    folder = parts.path.removesuffix("index.html").rstrip("/").replace(" ", "%20")
    kind = subject.goal if isinstance(subject, Puzzle) else "game"
    data = urlsafe_b64encode(zlib.compress(_as_game(subject).notation().encode(), 9)).decode().rstrip("=")
    # Chat programs leave a last "-" or "_" out of the link that they make of a text.
    address = f"{parts.scheme}://{parts.netloc}{folder}/#{kind}={data}1"
    if len(address) > MAX_LENGTH:
        raise ValueError(
            f"This is too much for a link of {MAX_LENGTH:,} characters. Send the file from save() instead."
        )
    return address


def _as_game(subject: Position | Game | Puzzle) -> Game:
    if isinstance(subject, Game):
        return subject
    if isinstance(subject, Position):
        return Game(subject)
    game = Game(subject.position)
    game.comment = subject.comment
    tree_of(game).root.marks = subject.marks
    return game


def subject_of(fragment: str) -> Game | Puzzle:
    """Reads what stands after a link's `#`. Raises `ValueError` if it is damaged, or `UnsolvedError`."""
    kind, __, data = fragment.partition("=")
    if kind not in ("game", "win", "fill") or not data.endswith("1") or len(data) > MAX_LENGTH:
        raise ValueError("This is no link to a game or a puzzle.")
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(urlsafe_b64decode(data[:-1] + "=="), MAX_TEXT)
    except zlib.error as error:
        raise ValueError("The link is damaged.") from error
    if not unpacker.eof:
        raise ValueError("The link is cut short.")
    game = Game.parse(content.decode())
    return game if kind == "game" else _puzzle(game, kind)


def _puzzle(game: Game, goal: str) -> Puzzle:
    for shipped in puzzles.pack():
        if (shipped.position, shipped.goal) == (game.position, goal):
            return replace(shipped, comment=game.comment, marks=tree_of(game).cursor.marks)
    with warnings.catch_warnings(action="ignore"):  # They are for whoever sets the puzzle.
        return puzzles.from_position(game, goal="win" if goal == "win" else "fill")


def link_blocks(subject: Game | Puzzle) -> list[Block]:
    """Returns the link with its button, or nothing if there is no site or the link would be too long."""
    try:
        address = link(subject, own_site())
    except ValueError:
        return []
    return [controls.text(_("Link"), "heading"), controls.code(address, _("Link"), button=_("Copy link"))]
