"""What a bot did to forfeit a game, worded in any language."""

from typing import Literal, NamedTuple, TypeAlias

from vollschaf._base.student_code import place_words
from vollschaf._base.text import Words, _, joined, number
from vollschaf._rules import Position
from vollschaf._rules.errors import explain
from vollschaf._rules.moves import as_move

# Each of these continues a sentence that starts with the bot.
FAULTS = {
    "slow": _("gave no move within {value} s"),
    "raised": _("raised {value}"),
    "exit": _("called exit()"),
    "died": _("ended its process"),
    "broke": _("broke its process: {value}"),
    "unloaded": _("could not be loaded again"),
    "unwritten": _("returned None, because it has not been written yet"),
    "printed": _("returned None, and used print where it needs return"),
    "no_move": _("returned {value}, which is not a move"),
    "illegal": _("played {value}: {why}"),
}

Reason: TypeAlias = Literal["timeout", "error", "exit", "illegal"]


class Fault(NamedTuple):
    """`kind` is a key of `words.FAULTS`, and `value` fills its gap. `lines` are the last places in the bot's code."""

    reason: Reason
    kind: str
    value: str = ""
    lines: tuple[str, ...] = ()

    def deed(self, position: Position) -> Words:
        """Says what the bot did when it was given the position, as in "raised KeyError: 3"."""
        error = position.why_illegal(as_move(self.value)) if self.kind == "illegal" else None
        value = number(float(self.value), ".3g") if self.kind == "slow" else self.value
        return FAULTS[self.kind](value=value, why=explain(error) if error else "") if self.kind else self.value

    def detail(self, position: Position) -> Words:
        places = [_("(in {place})", place=place_words(line)) for line in self.lines[-1:] if self.kind]
        return joined([self.deed(position), *places])


def too_slow(limit: float) -> Fault:
    return Fault("timeout", "slow", str(limit))
