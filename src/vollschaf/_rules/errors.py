"""What can go wrong, each with a reason code and words that a child can read."""

from typing import Any, ClassVar, Self

from vollschaf._base.checks import excerpt as excerpt
from vollschaf._base.text import Text, Words, _, in_language


class ReasonedError(ValueError):
    """`reason` is a stable code; the details fill the gaps in its message, in any language."""

    MESSAGES: ClassVar[dict[str, Words]]

    def __init__(self, reason: str, **details: object) -> None:
        self.reason = reason
        self.details = details
        super().__init__(in_language(self.MESSAGES[reason], "en").format(**details))

    def wording(self, **details: object) -> Words:
        """The message in any language. The keyword arguments replace some of its details."""
        message = self.MESSAGES[self.reason]
        given = {
            name: explain(value) if isinstance(value, Exception) else value for name, value in self.details.items()
        }
        return message(**given | details) if isinstance(message, Text) else str(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self)._blank, self.args, self.__dict__

    @classmethod
    def _blank(cls, message: str) -> Self:
        return cls.__new__(cls, message)


class IllegalMoveError(ReasonedError):
    """The rules don't allow this move here."""

    MESSAGES: ClassVar[dict[str, Words]] = {
        "game_over": _("The game is over: nobody can move any more."),
        "must_lay": _("Lay all the tiles before the sheep come."),
        "must_place": _("Now it is time to put your stack on a pasture at the outer edge."),
        "must_split": _("The tiles and stacks are all out, so split one of your stacks."),
        "not_a_tile": _("A tile is four pastures in the shape of a diamond."),
        "tile_overlaps": _("The tile would lie on top of another one."),
        "tile_does_not_touch": _("The tile has to touch the field with at least one side."),
        "tile_too_far": _("The table ends here: coordinates go from -{limit} to {limit}."),
        "not_a_pasture": _("There is no pasture there."),
        "occupied": _("There are sheep on that pasture already."),
        "not_outer": _("Start on a pasture at the outer edge, not in the middle."),
        "only_beside_hole": _("Start at the outer edge: this pasture is only beside a hole."),
        "no_stack": _("There are no sheep on that pasture: choose one of your stacks."),
        "not_your_stack": _("Those sheep belong to someone else: choose your own."),
        "single_sheep": _("One sheep alone can't split: it stays to keep its pasture."),
        "boxed_in": _("This stack is boxed in: there is no free pasture beside it."),
        "takes_no_sheep": _("Take at least one sheep along."),
        "leaves_no_sheep": _("At least one sheep has to stay behind, so you can take up to {most}."),
        "does_not_move": _("The sheep have to move at least one pasture."),
        "not_straight": _("Sheep only run in a straight line."),
        "jumps_stack": _("Sheep can't jump over other sheep."),
        "jumps_gap": _("Sheep can't jump over a gap in the field."),
        "stops_short": _("Sheep don't stop halfway: they run until something is in the way."),
    }


class InvalidPositionError(ReasonedError):
    """These pastures and stacks make no position."""

    MESSAGES: ClassVar[dict[str, Words]] = {
        "players": _("The game is for 2, 3 or 4 players, not {players}."),
        "seat": _("There is no seat {seat}: with {players} players the seats are 0 to {last}."),
        "not_a_cell": _("{cell} is not a cell. A cell is two whole numbers, q and r."),
        "not_a_stack": _("The stack on {cell} should be two whole numbers, seat and sheep, not {stack}."),
        "no_pastures": _("The field needs at least one pasture."),
        "too_many_pastures": _("The field may have at most {limit} pastures."),
        "too_far": _("Pasture {cell} is too far out: coordinates go from -{limit} to {limit}."),
        "stack_off_field": _("The stack on {cell} stands on no pasture."),
        "stack_owner": _("The stack on {cell} belongs to none of the {players} players."),
        "stack_height": _("The stack on {cell} must have 1 to {limit} sheep."),
        "unfinished_field": _(
            "While tiles are being laid, the field is fewer than {tiles} whole tiles, with no sheep."
        ),
        "sheep_for_seats": _("These rules give sheep to {seats} seats, but there are {players} players."),
        "last_move_for_two": _("Playing for the last move is for 2 players, not {players}."),
    }


class NotationError(ReasonedError):
    """Text that can't be read as a move, position or game. `line` counts from 1, and is None if no line is at fault."""

    MESSAGES: ClassVar[dict[str, Words]] = {
        "empty": _("There is nothing to read: the text is empty."),
        "too_large": _("This is too large: the limit is {limit} characters."),
        "not_text": _("This is not a plain text file."),
        "bad_move": _(
            "{text} is not a move. Moves look like 0,0>3,0:5 (split), @0,0 (place) or 0,0+0,1+1,0+1,1 (tile)."
        ),
        "bad_position": _("Can't read {text} as part of a position. A position looks like 0,0:r16../0,1:..b16 2 r"),
        "no_turn": _("A position ends with the number of players and whose turn it is, such as '2 r'."),
        "bad_pasture": _(
            "{text} is not a pasture. Write . for a free one, and R, B, K or W with a number for a stack."
        ),
        "bad_caption": _(
            "Can't read {text}. A diagram's caption looks like '2 players, red to move, first pasture 0,0'."
        ),
        "bad_string": _("Can't read {text}. Between the bars stand pastures such as 0,1 and stacks such as 0,1h16."),
        "no_string_turn": _("The string should end with the player to move, h or t, not with {text}."),
        "unknown_turn": _(
            "This address doesn't say for sure who is to move. Give to_move=, or use only the part after the #, "
            "with h (red) or t (blue) at its end for the player to move."
        ),
        "repeated_cell": _("Pasture {cell} is given twice."),
        "misaligned": _("Row {row} is out of line at {text}: each row sits half a cell to the side of the one above."),
        "crowded": _("Two pastures of the diagram share one place. Start one every four characters."),
        "game_not_position": _("This is a whole game, not a position."),
        "does_not_fit_grid": _(
            "A grid holds two players, a finished field without empty rows, and stacks of up to 99."
        ),
        "does_not_fit_string": _("A string holds two players, and a finished field needs 32 pastures or a stack."),
        "does_not_fit_rules": _("This format holds only the rules of the box, where each player places a stack."),
        "bad_rules": _(
            "Can't use {text}. Rules look like 'sheep 8,12 tiles 2 last_move', with 1 to {sheep} sheep and "
            "1 to {tiles} tiles, and each is given once."
        ),
        "no_loser": _("Who can't move loses, so say whose turn it is, even if the game is over."),
        "bad_start": _("The start can't be used. {cause}"),
        "illegal_move": _("The move {text} is not allowed. {cause}"),
        "move_number": _("This should be move {expected}, not {number}. Is a line missing?"),
        "too_many_lines": _("This is too large: the limit is {limit} lines."),
        "too_long": _("A name, label or comment is too long: the limit is {limit} characters."),
        "not_a_game": _("This is not a Voll Schaf game: it should begin with 'Voll Schaf game, format 1'."),
        "newer_format": _("This game is in format {version}, from a newer vollschaf. Upgrade to open it."),
        "bad_header": _("Can't use {text}. A game has 'players:', 'start:' and names such as 'red: Anna', once each."),
        "wrong_players": _("{text} doesn't go with a game of {players} players."),
        "bad_mark": _("Can't read {text}. Marks look like 'arrow 0,0 3,0 green', 'colour 0,0 red' or 'label 0,0 A'."),
        "bad_quoting": _("Can't read the quoted text {text}."),
        "stray_bracket": _("This bracket has no partner, or no move to go with."),
        "second_cursor": _("Only one move can be marked '{word}'."),
        "too_deep": _("Variations may lie at most {limit} deep inside each other."),
        "too_many_moves": _("A game may hold at most {limit} moves, variations included."),
        "no_end": _("The last line should be 'end'. The file may have been cut off."),
        "after_end": _("There is more text after 'end': {text}."),
    }

    def __init__(self, reason: str, *, line: int | None = None, **details: object) -> None:
        super().__init__(reason, **details)
        self.line = line

    def wording(self, **details: object) -> Words:
        message = super().wording(**details)
        return _("Line {line}: {message}", line=self.line, message=message) if self.line else message

    def __str__(self) -> str:
        return super().__str__() if self.line is None else f"Line {self.line}: {super().__str__()}"


class UnsolvedError(RuntimeError):
    """The solver could not prove a result."""


def explain(error: BaseException) -> Words:
    """The rules' own errors in every language; any other as Python words it."""
    if isinstance(error, IllegalMoveError | InvalidPositionError | NotationError):
        return error.wording()
    return f"{type(error).__name__}: {error}"[:300].removesuffix(": ")
