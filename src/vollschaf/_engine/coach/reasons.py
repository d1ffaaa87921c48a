"""Why a move is good or bad.

Each reason is a fact that the rules can confirm. Which of the facts is the main one is a judgement: the one that sets
the move furthest apart from the better move, or from the position before, weighed roughly in pastures.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice
from typing import TypeAlias

from vollschaf._engine.coach.findings import Finding
from vollschaf._engine.search.budget import mover_of
from vollschaf._engine.search.solver import is_alone
from vollschaf._rules import LayTile, Move, PlaceStack, Position, Split
from vollschaf._rules.field import around
from vollschaf._rules.stacks import slide
from vollschaf.hexes import Hex

_REPLY_EFFORT = 20_000
"""Replies times pastures that are looked at: all replies on any field from the box."""


class Outlook:
    """For `seat` in `position`. Sheep never cross a stack, so what lies outside their regions is lost to them."""

    def __init__(self, position: Position, seat: int) -> None:
        self.position, self.seat = position, seat
        self.free = position.cells.difference(position.stacks)
        self.tall = {cell: stack for cell, stack in sorted(position.stacks.items()) if stack.sheep > 1}
        self.own = [cell for cell, stack in self.tall.items() if stack.player == seat]
        self.rivals = [cell for cell, stack in self.tall.items() if stack.player != seat]

    @cached_property
    def _regions(self) -> dict[Hex, frozenset[Hex]]:
        regions: dict[Hex, frozenset[Hex]] = {}
        unseen = set(self.free)
        while unseen:
            region = [unseen.pop()]
            for cell in region:
                region += unseen.intersection(around(cell))
                unseen.difference_update(around(cell))
            regions |= dict.fromkeys(region, frozenset(region))
        return regions

    def exits(self, cell: Hex) -> frozenset[Hex]:
        return self.free.intersection(around(cell))

    def room(self, *stacks: Hex) -> frozenset[Hex]:
        """The free pastures that are joined to any of `stacks`."""
        regions = {self._regions[beside] for cell in stacks for beside in self.exits(cell)}
        return regions.pop() if len(regions) == 1 else frozenset[Hex]().union(*regions)

    def stranded(self, cell: Hex) -> int:
        """How many sheep of this stack are sure to get no pasture."""
        return max(0, self.tall[cell].sheep - 1 - len(self.room(cell))) if cell in self.tall else 0

    @cached_property
    def own_stranded(self) -> int:
        return sum(map(self.stranded, self.own))

    @cached_property
    def reach(self) -> frozenset[Hex]:
        return self.room(*self.own)

    @cached_property
    def rival_reach(self) -> frozenset[Hex]:
        """A seat that has yet to place may turn up anywhere."""
        return self.free if self.position.phase == "placing" else self.room(*self.rivals)

    @cached_property
    def nearest(self) -> frozenset[Hex]:
        """The free pastures that this seat's spare sheep are fewer steps from than any others."""
        return frozenset(cell for cell, seats in self.position.territory().items() if seats == (self.seat,))

    @cached_property
    def after_replies(self) -> dict[Move, "Outlook"]:
        """After each placing that a rival can make next, or each slide with half of the stack."""
        replies = islice(self._replies(), _REPLY_EFFORT // len(self.position.cells))
        return {reply: Outlook(self.position.after(reply), self.seat) for reply in replies}

    def _replies(self) -> Iterator[Move]:
        if self.position.phase == "placing":
            yield from self.position.legal_moves()
        for cell in self.rivals if self.position.phase == "splitting" else ():
            if self.tall[cell].player == self.position.to_move:
                targets = (slide(self.free, cell, direction) for direction in range(6))
                yield from (Split(cell, target, self.tall[cell].sheep // 2) for target in targets if target != cell)


VAGUE = ("costs", "seems_to_cost", "gives_up_win", "gives_up_draw")
"""The reasons against a move that say what it loses, but not how."""

CONSEQUENCES = ("shut_in", "no_room", "abandons", "lets_shut_in", "lets_squeeze", "lets_seal")
"""The reasons against a move that show once it has been played, together with the reason's `reply` if it has one."""
_MISSED_BLOWS = ("missed_shuts_in", "missed_squeezes", "missed_seals")
SEEN_ON_THE_FIELD = (*CONSEQUENCES, *_MISSED_BLOWS, "shuts_in", "squeezes", "seals", "escapes")

_TALL = 4
_CRAMPED = 2


@dataclass(frozen=True)
class Reason:
    """`cells` are to be lit up; where a stack is meant, it comes first. `count` is of sheep, or else of pastures."""

    code: str
    cells: tuple[Hex, ...] = ()
    count: int = 0
    room: int = 0
    rival: int | None = None
    reply: Move | None = None  # The rival's move that does the harm.


_Weighed: TypeAlias = Iterator[tuple[float, Reason]]


@lru_cache(maxsize=256)
def reason_of(finding: Finding) -> Reason:
    """Returns the reason against the move if it is a mistake, and otherwise the reason for it."""
    position, played = finding.position, finding.played
    if not finding.compared:
        return Reason("not_judged", (landing(played.move),))
    if finding.mark:
        return reason_against(position, played.move, finding.best.move, finding) or loss_of(finding)
    fact = reason_for(position, played.move)
    if fact.code != "seems_fine":
        return fact
    if played.result == "win":
        return replace(fact, code="wins")
    return replace(fact, code="best") if finding.exact and position.rules.victory == "pastures" else fact


def loss_of(finding: Finding) -> Reason:
    """What a mistake gives away."""
    if finding.spoils_result:
        return Reason(f"gives_up_{finding.best.result}", (landing(finding.played.move),))
    return cost_of(finding)


def cost_of(finding: Finding) -> Reason:
    cells = (landing(finding.played.move),)
    return Reason("costs" if finding.exact else "seems_to_cost", cells, max(1, round(finding.cost)))


def reason_for(position: Position, move: Move) -> Reason:
    """What speaks for a legal move that is known to be good. It takes no search."""
    if isinstance(move, LayTile):
        return Reason("tile", move.cells)
    seat = mover_of(position)
    before, after = Outlook(position, seat), Outlook(position.after(move), seat)
    found = _weightiest([*_harm_to_rivals(before, after), *_merits(before, after, move)])
    return found or Reason("seems_fine", (landing(move),))


def reason_against(position: Position, move: Move, better: Move, finding: Finding | None = None) -> Reason | None:
    """What a placing or split lacks beside one that is known to be `better`. It takes no search."""
    seat = mover_of(position)
    before, after, ideal = (Outlook(each, seat) for each in (position, position.after(move), position.after(better)))
    facts = [*_harm_to_own_sheep(before, after, ideal), *_threats(after, ideal), *_missed(before, after, ideal)]
    facts += _lesser_faults(after, ideal, move, better)
    if finding and finding.exact and not finding.cost and position.rules.victory == "pastures":
        facts += _smaller_herd(after, ideal)
    return _weightiest(facts)


@lru_cache(maxsize=256)
def visible_reason_against(position: Position, move: Move, better: Move) -> Reason | None:
    """As `reason_against`, but only what a child can see: harm to the mover's sheep, or else a missed chance."""
    seat = mover_of(position)
    before, after, ideal = (Outlook(each, seat) for each in (position, position.after(move), position.after(better)))
    harm = _weightiest([*_harm_to_own_sheep(before, after, ideal), *_threats(after, ideal)])
    return harm or _weightiest(fact for fact in _missed(before, after, ideal) if fact[1].code in _MISSED_BLOWS)


def _weightiest(facts: Iterable[tuple[float, Reason]]) -> Reason | None:
    return max((fact for fact in facts if fact[0] > 0), key=lambda fact: fact[0], default=(0, None))[1]


def landing(move: Move) -> Hex:
    return move.target if isinstance(move, Split) else move.cell if isinstance(move, PlaceStack) else move.cells[0]


def _pastures(code: str, cells: frozenset[Hex], rival: int | None = None) -> Reason:
    return Reason(code, tuple(sorted(cells)), len(cells), rival=rival)


def _lack_of_room(codes: tuple[str, str], outlook: Outlook, cell: Hex, rival: int | None = None) -> Reason:
    """Uses the first of the `codes` if the stack has no room at all, and the second if it has too little."""
    room = outlook.room(cell)
    return Reason(codes[bool(room)], (cell, *sorted(room)), outlook.tall[cell].sheep, len(room), rival)


def _harm_to_rivals(before: Outlook, after: Outlook) -> _Weighed:
    """What a move does to the rivals."""
    for cell in after.rivals:
        harm = after.stranded(cell) - before.stranded(cell)
        if harm > 0:
            yield harm, _lack_of_room(("shuts_in", "squeezes"), after, cell, after.tall[cell].player)
    sealed = after.reach & before.rival_reach - after.rival_reach
    if before.position.phase == "splitting":
        yield 0.7 * min(len(sealed), sum(after.tall[cell].sheep - 1 for cell in after.own)), _pastures("seals", sealed)


def _merits(before: Outlook, after: Outlook, move: Move) -> _Weighed:
    position, cell = before.position, landing(move)
    exits = after.exits(cell)
    if not isinstance(move, Split):
        if len(exits) > _CRAMPED:
            yield 1, Reason("open_start", (cell, *sorted(exits)), room=len(exits))
        return
    sheep, ways_out = before.tall[move.origin].sheep, before.exits(move.origin)
    if len(ways_out) == 1 and ways_out <= before.rival_reach and move.sheep > 1 and exits:
        yield move.sheep / 2, Reason("escapes", (move.origin, *ways_out), sheep, 1)
    if sheep == 2 and len(before.own) == 1 and len(ways_out) == 1:
        yield 0.3, Reason("only_move", (cell,))
    if not is_alone(position):
        gained = after.nearest - before.nearest
        yield 0.3 * min(len(gained), len(after.nearest) - len(before.nearest)), _pastures("gains_ground", gained)
    if move.sheep > 2 and len(exits) > _CRAMPED:
        yield 0.25, Reason("open_meadow", (cell, *sorted(exits)), move.sheep, len(exits))
    if position.rules.victory == "pastures":
        herd = after.position.herds(after.seat)[0]
        grown = len(herd) - position.scores()[before.seat].largest_herd
        if len(herd) > 2:
            yield 0.2 * grown, _pastures("joins_herd", herd)


def _harm_to_own_sheep(before: Outlook, after: Outlook, ideal: Outlook) -> _Weighed:
    """What a move does to its own sheep."""
    if (harm := after.own_stranded - ideal.own_stranded) > 0:
        cell = max(after.own, key=lambda cell: after.stranded(cell) - ideal.stranded(cell))
        yield harm, _lack_of_room(("shut_in", "no_room"), after, cell)
    lost = (before.reach & ideal.reach & after.free) - after.reach
    yield 0.7 * min(len(lost), len(ideal.reach) - len(after.reach)), _pastures("abandons", lost)


def _threats(after: Outlook, ideal: Outlook) -> _Weighed:
    """What the next player can do about it."""
    if not after.after_replies:
        return
    rival = after.position.to_move
    reply, worst = max(after.after_replies.items(), key=lambda item: item[1].own_stranded)
    unavoidable = max(each.own_stranded for each in (after, ideal, *ideal.after_replies.values()))
    if worst.own_stranded > unavoidable:
        cell = max(worst.own, key=lambda cell: worst.stranded(cell) - after.stranded(cell))
        squeeze = _lack_of_room(("lets_shut_in", "lets_squeeze"), worst, cell, rival)
        yield 0.9 * (worst.own_stranded - unavoidable), replace(squeeze, reply=reply)
    sealed_by = _sealed_by_reply(after)
    reply = max(sealed_by, key=lambda reply: len(sealed_by[reply]))
    sealed_anyway = max(map(len, _sealed_by_reply(ideal).values()), default=0)
    seal = _pastures("lets_seal", sealed_by[reply], rival)
    yield 0.5 * (seal.count - sealed_anyway), replace(seal, reply=reply)


def _sealed_by_reply(outlook: Outlook) -> dict[Move, frozenset[Hex]]:
    return {reply: outlook.reach & later.rival_reach - later.reach for reply, later in outlook.after_replies.items()}


def _missed(before: Outlook, after: Outlook, ideal: Outlook) -> _Weighed:
    """What the better move does and this one doesn't."""
    dealt = max((weight for weight, _ in _harm_to_rivals(before, after)), default=0)
    for weight, blow in _harm_to_rivals(before, ideal):
        yield 0.8 * (weight - dealt), replace(blow, code=f"missed_{blow.code}")
    if after.position.phase == "splitting" and after.rivals and ideal.rivals:
        ground = (ideal.nearest & after.free) - after.nearest
        yield 0.2 * min(len(ground), len(ideal.nearest) - len(after.nearest)), _pastures("gives_ground", ground)


def _lesser_faults(after: Outlook, ideal: Outlook, move: Move, better: Move) -> _Weighed:
    if isinstance(move, Split) and isinstance(better, Split):
        if (move.origin, move.target) == (better.origin, better.target):
            code = "too_few" if move.sheep < better.sheep else "too_many"
            yield 0.85, Reason(code, (move.origin, move.target), better.sheep)
        pressure = max((_pressure(ideal, cell) for cell in ideal.own), default=0)
    else:
        pressure = _pressure(ideal, landing(better)) if ideal.own else 0
    for cell in after.own:
        sheep, exits = after.tall[cell].sheep, after.exits(cell)
        if sheep >= _TALL and 0 < len(exits) <= _CRAMPED + (sheep >= 2 * _TALL) and exits & after.rival_reach:
            weight = min(0.8, 0.3 * (_pressure(after, cell) - pressure))
            yield weight, Reason("few_exits", (cell, *sorted(exits)), sheep, len(exits))


def _pressure(outlook: Outlook, cell: Hex) -> float:
    """Spare sheep for each way out."""
    exits = outlook.exits(cell)
    return (outlook.tall[cell].sheep - 1) / len(exits) if exits and cell in outlook.tall else 0


def _smaller_herd(after: Outlook, ideal: Outlook) -> _Weighed:
    herd = ideal.position.herds(ideal.seat)[0]
    yield 2 * (len(herd) - after.position.scores()[after.seat].largest_herd), _pastures("missed_herd", herd)
