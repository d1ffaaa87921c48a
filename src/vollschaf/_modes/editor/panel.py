"""The editor's brushes and settings."""

from typing import Any

from vollschaf._base.text import Words, joined
from vollschaf._modes.base import controls
from vollschaf._modes.base.views import Block
from vollschaf._modes.editor import words
from vollschaf._modes.play import words as play_words
from vollschaf._records.notation import Setup
from vollschaf._rules.limits import MAX_SHEEP
from vollschaf._rules.words import COLOUR_NAMES, VICTORIES

PASTURE, TILE = "pasture", "tile"


def editor_panel(draft: Setup, tool: str, height: int) -> list[Block]:
    def brush(label: Words, name: str, **options: Any) -> Block:
        return controls.button(label, "tool", {"name": name}, pressed=name == tool, **options)

    stacks = (
        brush(words.STACK_OF(name=name), str(seat), seat=seat, look="icon", keys=[str(seat + 1)])
        for seat, name in enumerate(COLOUR_NAMES)
    )
    counts = {count: count for count in "234"}
    colours = {str(seat): COLOUR_NAMES[seat] for seat in range(draft.players)}
    return [
        controls.row(
            brush(words.PASTURE, PASTURE, icon="hex", keys=["0"]), brush(words.TILE, TILE, icon="tile", keys=["t"])
        ),
        controls.row(*stacks),
        controls.field("number", "height", words.HEIGHT, height, "height", least=1, most=MAX_SHEEP),
        controls.text(_totals(draft), "quiet"),
        controls.field("select", "players", words.PLAYERS, str(draft.players), "players", options=counts),
        controls.field("select", "turn", words.TO_MOVE, str(draft.to_move), "turn", options=colours),
        _other_rules(draft),
        controls.row(
            controls.button(words.TURN_FIELD, "transform", {"how": "turn"}, enabled=bool(draft.cells)),
            controls.button(words.MIRROR, "transform", {"how": "mirror"}, enabled=bool(draft.cells)),
        ),
        controls.row(
            controls.button(words.CLEAR_SHEEP, "clear", {"what": "sheep"}, enabled=bool(draft.stacks)),
            controls.button(words.CLEAR_ALL, "clear", {"what": "all"}, enabled=bool(draft.cells)),
        ),
    ]


def _totals(draft: Setup) -> Words:
    totals = dict.fromkeys(range(draft.players), 0)
    for seat, sheep in draft.stacks.values():
        totals[seat] = totals.get(seat, 0) + sheep
    counts = (joined([COLOUR_NAMES[seat], str(count)]) for seat, count in sorted(totals.items()))
    return words.SHEEP_IN_ALL(counts=joined(counts, ", "))


def _other_rules(draft: Setup) -> Block:
    rules = draft.rules
    flocks = (
        controls.field(
            "number",
            "flock",
            words.FLOCK_OF(name=COLOUR_NAMES[seat]),
            rules.sheep_for(seat),
            "flock",
            {"owner": seat},
            least=1,
            most=MAX_SHEEP,
        )
        for seat in range(draft.players)
    )
    placing = "placed" if draft.placed else "places"
    return controls.folded(
        words.OTHER_RULES,
        controls.field("select", "victory", play_words.WINNER, rules.victory, "victory", options=VICTORIES),
        controls.field("select", "placing", words.NO_STACK, placing, "placing", options=words.PLACINGS),
        *flocks,
    )
