"""The coach's sentences. None names a cell: the board lights up the reason's cells instead."""

from collections.abc import Callable, Sequence

from vollschaf._base.text import Text, Words, _, joined, ngettext, plural
from vollschaf._engine.coach import Finding, LineReport, Reason
from vollschaf._engine.coach.findings import MISTAKE as MISTAKE_COST
from vollschaf._engine.coach.reasons import cost_of, loss_of, reason_of
from vollschaf._rules.sentences import COLOUR_NAMES


def _by_room(forms: Callable[..., Text]) -> Callable[..., Text]:
    return lambda count, room, **gaps: forms(room, sheep=count, **gaps)


SENTENCES: dict[str, Callable[..., Text]] = {
    "shut_in": _("This move leaves {count} sheep shut in, with no way out."),
    "no_room": _by_room(
        plural(
            "This move leaves a stack of {sheep} sheep with only {count} free pasture to go to.",
            "This move leaves a stack of {sheep} sheep with only {count} free pastures to go to.",
        )
    ),
    "abandons": plural(
        "This move gives up {count} pasture: {name} can't get there any more.",
        "This move gives up {count} pastures: {name} can't get there any more.",
    ),
    "lets_shut_in": _("This move lets {rival} shut in a stack of {count} sheep."),
    "lets_squeeze": _by_room(
        plural(
            "This move lets {rival} leave a stack of {sheep} sheep with only {count} free pasture.",
            "This move lets {rival} leave a stack of {sheep} sheep with only {count} free pastures.",
        )
    ),
    "lets_seal": plural(
        "This move lets {rival} seal off {count} pasture.", "This move lets {rival} seal off {count} pastures."
    ),
    "missed_shuts_in": _("Another move would shut in {count} of {rival}'s sheep."),
    "missed_squeezes": _by_room(
        plural(
            "Another move would leave {sheep} of {rival}'s sheep with only {count} free pasture.",
            "Another move would leave {sheep} of {rival}'s sheep with only {count} free pastures.",
        )
    ),
    "missed_seals": plural(
        "Another move would seal off {count} pasture for {name}.",
        "Another move would seal off {count} pastures for {name}.",
    ),
    "missed_herd": _("The largest herd decides, and another move would make a herd of {count}."),
    "gives_ground": plural(
        "With another move, {name} would be nearest to this {count} pasture.",
        "With another move, {name} would be nearest to these {count} pastures.",
    ),
    "too_few": _("Too few sheep go: the same run with {count} looks better."),
    "too_many": _("Too many sheep go: the same run with {count} looks better."),
    "few_exits": _by_room(
        plural(
            "This move leaves a stack of {sheep} sheep with only {count} way out.",
            "This move leaves a stack of {sheep} sheep with only {count} ways out.",
        )
    ),
    "gives_up_win": _("It gives away a sure win."),
    "gives_up_draw": _("It gives away a sure draw."),
    "costs": plural(
        "With best play, it makes the score {count} pasture worse.",
        "With best play, it makes the score {count} pastures worse.",
    ),
    "seems_to_cost": plural(
        "It seems to make the score about {count} pasture worse.",
        "It seems to make the score about {count} pastures worse.",
    ),
    "shuts_in": _("This move shuts in {count} of {rival}'s sheep."),
    "squeezes": _by_room(
        plural(
            "This move leaves {sheep} of {rival}'s sheep with only {count} free pasture.",
            "This move leaves {sheep} of {rival}'s sheep with only {count} free pastures.",
        )
    ),
    "seals": plural(
        "This move seals off {count} pasture: nobody else can get there now.",
        "This move seals off {count} pastures: nobody else can get there now.",
    ),
    "escapes": _("This stack of {count} has only one way out, and this move uses it in time."),
    "gains_ground": plural(
        "After this move, {name} is nearest to this {count} pasture.",
        "After this move, {name} is nearest to these {count} pastures.",
    ),
    "open_meadow": _("This move brings {count} sheep to a pasture with {room} ways out."),
    "open_start": _("From this pasture, the sheep have {room} ways out."),
    "joins_herd": _("This move keeps the herd joined: it has {count} pastures now."),
    "only_move": _("This is the only move there is."),
    "wins": _("With best play, {name} wins after this move."),
    "best": _("With best play, no move gives a better score."),
    "improves": _("This move ends better for {name} than the one that was played."),
    "seems_fine": _("This move looks fine."),
    "not_judged": _("There was too little time to judge this move."),
    "tile": _("The tile fits here."),
}

# For children, these stand in for the sentences that speak of scores, distances, proofs or best play.
_FOR_CHILDREN = {
    "gives_up_win": _("With another move, {name} could win."),
    "gives_up_draw": _("With another move, {name} need not lose."),
    "costs": _("Another move gets more pastures."),
    "seems_to_cost": _("Another move looks better."),
    "wins": _("After this move, {name} can win."),
    "best": _("No move is better than this one."),
    "gains_ground": _("This move gives {name} more room."),
    "gives_ground": _("Another move gives {name} more room."),
}


def reason_sentence(reason: Reason, seat: int, names: Sequence[Words] = COLOUR_NAMES) -> Text:
    """On a move of `seat`."""
    rival = "" if reason.rival is None else names[reason.rival]
    return SENTENCES[reason.code](count=reason.count, room=reason.room, name=names[seat], rival=rival)


def simple_sentence(reason: Reason, seat: int, names: Sequence[Words] = COLOUR_NAMES) -> Text:
    """Returns one short sentence on a move of `seat`, which a child understands."""
    simple = _FOR_CHILDREN.get(reason.code)
    return simple(name=names[seat]) if simple else reason_sentence(reason, seat, names)


def mistake_sentences(finding: Finding, names: Sequence[Words] = COLOUR_NAMES) -> Words:
    """Why it is a mistake, and what it costs."""
    reason, seat = reason_of(finding), finding.position.to_move or 0
    reasons = dict.fromkeys([reason, loss_of(finding), *([cost_of(finding)] if finding.cost >= MISTAKE_COST else [])])
    return joined(reason_sentence(each, seat, names) for each in reasons)


def report_heading(report: LineReport, names: Sequence[Words] = COLOUR_NAMES) -> Words:
    """Which line it is about, and whose moves."""
    last = report.line[-1].ply
    line = (
        _("Report on the variation from move {first} to move {last}.", first=report.branch.ply, last=last)
        if report.branch
        else ngettext("Report on the main line, {count} move.", "Report on the main line, {count} moves.", last)
    )
    return joined([line, "" if report.player is None else _("Only the moves of {name}.", name=names[report.player])])


def report_summary(report: LineReport) -> Words:
    if turn := report.turning_point:
        return _("Turning point: move {number}.", number=turn.ply)
    return _("No move is proved to have turned the game.") if report.mistakes else _("The coach found no mistakes.")
