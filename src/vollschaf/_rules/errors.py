"""What can go wrong, each with a reason code and words that a child can read."""

from typing import Any, ClassVar, Self

from vollschaf._base.checks import excerpt as excerpt


class ReasonedError(ValueError):
    """`reason` is a stable code; the details fill the gaps in its message, in any language."""

    MESSAGES: ClassVar[dict[str, str]]

    def __init__(self, reason: str, **details: object) -> None:
        self.reason = reason
        self._details = details
        super().__init__(self.MESSAGES[reason].format(**details))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self)._blank, self.args, self.__dict__

    @classmethod
    def _blank(cls, message: str) -> Self:
        return cls.__new__(cls, message)


class IllegalMoveError(ReasonedError):
    """The rules don't allow this move here."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "game_over": "The game is over: nobody can move any more.",
        "must_lay": "First lay all the tiles. The sheep come after that.",
        "must_place": "Now it is time to put your stack on a pasture at the outer edge.",
        "must_split": "The tiles and stacks are all out. Now split one of your stacks.",
        "not_a_tile": "A tile is four pastures in the shape of a diamond.",
        "tile_overlaps": "The tile would lie on top of another one.",
        "tile_does_not_touch": "The tile has to touch the field with at least one side.",
        "tile_too_far": "The table ends here: coordinates go from -{limit} to {limit}.",
        "not_a_pasture": "There is no pasture there.",
        "occupied": "There are sheep on that pasture already.",
        "not_outer": "Start on a pasture at the outer edge. This one is in the middle.",
        "only_beside_hole": "This pasture is only beside a hole. Sheep come in from outside: start at the outer edge.",
        "no_stack": "There are no sheep on that pasture. Choose one of your stacks.",
        "not_your_stack": "Those sheep belong to someone else. Choose one of your own stacks.",
        "single_sheep": "One sheep alone can't split. It stays to keep its pasture.",
        "boxed_in": "This stack is boxed in: there is no free pasture beside it.",
        "takes_no_sheep": "Take at least one sheep along.",
        "leaves_no_sheep": "At least one sheep has to stay behind. You can take up to {most}.",
        "does_not_move": "The sheep have to move at least one pasture.",
        "not_straight": "Sheep only run in a straight line.",
        "jumps_stack": "Sheep can't jump over other sheep.",
        "jumps_gap": "Sheep can't jump over a gap in the field.",
        "stops_short": "Sheep don't stop halfway. They run on until something is in the way.",
    }


class InvalidPositionError(ReasonedError):
    """These pastures and stacks make no position."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "players": "The game is for 2, 3 or 4 players, not {players}.",
        "seat": "There is no seat {seat}: with {players} players the seats are 0 to {last}.",
        "not_a_cell": "{cell} is not a cell. A cell is two whole numbers, q and r.",
        "not_a_stack": "The stack on {cell} should be two whole numbers, seat and sheep, not {stack}.",
        "no_pastures": "The field needs at least one pasture.",
        "too_many_pastures": "The field may have at most {limit} pastures.",
        "too_far": "Pasture {cell} is too far out: coordinates go from -{limit} to {limit}.",
        "stack_off_field": "The stack on {cell} stands on no pasture.",
        "stack_owner": "The stack on {cell} belongs to none of the {players} players.",
        "stack_height": "The stack on {cell} must have 1 to {limit} sheep.",
        "unfinished_field": "While tiles are being laid, the field is fewer than {tiles} whole tiles, with no sheep.",
        "sheep_for_seats": "These rules give sheep to {seats} seats, but there are {players} players.",
        "last_move_for_two": "Playing for the last move is for 2 players, not {players}.",
    }


class NotationError(ReasonedError):
    """Text that can't be read as a move, position or game. `line` counts from 1, and is None if no line is at fault."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "empty": "There is nothing to read: the text is empty.",
        "too_large": "This is too large: the limit is {limit} characters.",
        "not_text": "This is not a plain text file.",
        "bad_move": "{text} is not a move. Moves look like 0,0>3,0:5 (split), @0,0 (place) or 0,0+0,1+1,0+1,1 (tile).",
        "bad_position": "Can't read {text} as part of a position. A position looks like 0,0:r16../0,1:..b16 2 r",
        "no_turn": "A position ends with the number of players and whose turn it is, such as '2 r'.",
        "bad_pasture": "{text} is not a pasture. Write . for a free one, and R, B, K or W with a number for a stack.",
        "bad_caption": "Can't read {text}. A diagram's caption looks like '2 players, red to move, first pasture 0,0'.",
        "bad_string": "Can't read {text}. Between the bars stand pastures such as 0,1 and stacks such as 0,1h16.",
        "no_string_turn": "The string should end with the player to move, h or t, not with {text}.",
        "repeated_cell": "Pasture {cell} is given twice.",
        "misaligned": "Row {row} is out of line at {text}: each row sits half a cell to the side of the one above.",
        "crowded": "Two pastures of the diagram share one place. Start one every four characters.",
        "game_not_position": "This is a whole game, not a position.",
        "does_not_fit_grid": "A grid holds two players, a finished field without empty rows, and stacks of up to 99.",
        "does_not_fit_string": "A string holds two players, and a finished field needs 32 pastures or a stack.",
        "does_not_fit_rules": "This format holds only the rules of the box, where each player places a stack.",
        "bad_rules": "Can't use {text}. Rules look like 'sheep 8,12 tiles 2 last_move', with 1 to {sheep} sheep and "
        "1 to {tiles} tiles, and each is given once.",
        "no_loser": "Who can't move loses, so say whose turn it is, even if the game is over.",
        "bad_start": "The start can't be used. {cause}",
        "illegal_move": "The move {text} is not allowed. {cause}",
        "move_number": "This should be move {expected}, not {number}. Is a line missing?",
        "too_many_lines": "This is too large: the limit is {limit} lines.",
        "too_long": "A name, label or comment is too long: the limit is {limit} characters.",
        "not_a_game": "This is not a Voll Schaf game: it should begin with 'Voll Schaf game, format 1'.",
        "newer_format": "This game is in format {version}, from a newer vollschaf. Upgrade to open it.",
        "bad_header": "Can't use {text}. A game has 'players:', 'start:' and names such as 'red: Anna', once each.",
        "wrong_players": "{text} doesn't go with a game of {players} players.",
        "bad_mark": "Can't read {text}. Marks look like 'arrow 0,0 3,0 green', 'colour 0,0 red' or 'label 0,0 A'.",
        "bad_quoting": "Can't read the quoted text {text}.",
        "stray_bracket": "This bracket has no partner, or no move to go with.",
        "second_cursor": "Only one move can be marked 'here'.",
        "too_deep": "Variations may lie at most {limit} deep inside each other.",
        "too_many_moves": "A game may hold at most {limit} moves, variations included.",
        "no_end": "The last line should be 'end'. The file may have been cut off.",
        "after_end": "There is more text after 'end': {text}.",
    }

    def __init__(self, reason: str, *, line: int | None = None, **details: object) -> None:
        super().__init__(reason, **details)
        self.line = line

    def __str__(self) -> str:
        return super().__str__() if self.line is None else f"Line {self.line}: {super().__str__()}"


class UnsolvedError(RuntimeError):
    """The solver could not prove a result."""
