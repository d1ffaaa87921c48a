"""The catalogue of questions. To add a topic, add an entry to `TOPICS` at the end, and its texts to words.py."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from random import Random

from vollschaf._base.text import Words, _, joined, ngettext
from vollschaf._engine.game_trees.minimax import MinimaxNode, count_positions, grow, result, search
from vollschaf._grid.scene import Scene, text
from vollschaf._practice.quizzes import fields, symmetry
from vollschaf._practice.quizzes.fields import ORIGIN
from vollschaf._practice.quizzes.questions import Question, Topic, UnsuitedError, arrows, labelling, pick_one
from vollschaf._rules import Position, Split
from vollschaf._rules.moves import cell_text
from vollschaf._rules.position import outcome_now, result_for
from vollschaf._rules.sentences import COLOUR_NAMES
from vollschaf.hexes import DIRECTIONS, Hex, breadth_first, distance, flood_fill_steps, neighbours

WHY_STOPS = {
    "stack": _("They run straight on, and stop in front of other sheep."),
    "edge": _("They run straight on, and stop where the pastures end."),
}
WHY_OUTER = {
    False: _("Each of these touches the space around the field."),
    True: _("Each of these touches the space around the field. A hole doesn't count."),
}
WINNERS: dict[int, Words] = {1: COLOUR_NAMES[0], 0: _("Level"), -1: COLOUR_NAMES[1]}
NOT_THAT_FAR = {False: _("No way is that short. Trace one with your finger."), True: _("There is a shorter way.")}

_MOST_IN_A_TREE = 15
_NUMBERS_OFFERED = 6


def numbers_around(answer: int, position: Position, tempting: int | None = None) -> dict[int, Words]:
    """Returns numbers to choose from: the answer at a random place, both of its neighbours, and a `tempting` one."""
    first = max(min(answer, 1), answer - Random(position.notation()).randrange(1, _NUMBERS_OFFERED - 1))
    numbers = list(range(first, first + _NUMBERS_OFFERED))
    if tempting is not None and tempting < first:
        numbers[0 if first < answer - 1 else -1] = tempting
    return {number: str(number) for number in sorted(numbers)}


def _no_cells(position: Position, rng: Random) -> Sequence[Hex]:
    return ()


# Find this cell


def _pick_cell(position: Position, rng: Random) -> Sequence[Hex]:
    corners = [cell for cell in sorted(position.cells) if {cell + Hex(1, 0), cell + Hex(0, 1)} <= position.cells]
    known = min(corners, key=lambda cell: distance(cell, ORIGIN), default=ORIGIN)
    others = sorted(position.cells - {known, known + Hex(1, 0), known + Hex(0, 1)}) if corners else []
    return pick_one([(known, cell) for cell in others], rng, "a field that is wide enough to show both axes")


def _coordinates(position: Position, given: Sequence[Hex]) -> Question:
    known, wanted = given

    def draw_why(scene: Scene, ink: str) -> None:
        way = list(dict.fromkeys([known, Hex(wanted.q, known.r), wanted]))
        scene.tint(way[:-1], ink, 0.25)
        scene.label(wanted, cell_text(wanted), size=32)

    return Question(
        _("Which pasture is {cell}?", cell=cell_text(wanted)),
        _("The first number grows to the right. The second grows down to the right."),
        frozenset({wanted}),
        only_one=True,
        draw_given=labelling({cell: cell_text(cell) for cell in (known, known + Hex(1, 0), known + Hex(0, 1))}),
        draw_why=draw_why,
        why_not_cell=lambda cell: _("That is pasture {cell}.", cell=cell_text(cell)),
    )


def _written_coordinates(position: Position) -> Question:
    """One cell and two of its neighbours are labelled, which shows the direction of both axes."""
    steps = Hex(1, 0), Hex(0, 1)
    known = max(sorted(position.cells), key=lambda cell: sum(cell + step in position.cells for step in steps))
    labels = {cell: cell_text(cell) for cell in position.cells}
    given = {cell: labels.pop(cell) for cell in (known, *(known + step for step in steps)) if cell in labels}
    return Question(
        _("Fill in the missing coordinates q,r."),
        _("q grows to the right, r to the lower right."),
        draw_given=labelling(given),
        draw_why=labelling(labels),
        shows_sheep=False,
    )


# How far


def _pick_far_pair(position: Position, rng: Random) -> Sequence[Hex]:
    free = sorted(next(iter(position.regions()), ()))
    pairs = [rng.sample(free, 2) for __ in range(4)] if len(free) > 1 else []
    return pick_one(
        sorted(pairs, key=lambda pair: len(_way(position, pair)))[-1:], rng, "two free pastures that are joined"
    )


def _way(position: Position, ends: Sequence[Hex]) -> list[Hex]:
    return breadth_first(ends[0], ends[1], position.cells.difference(position.stacks)) or []


def _distance(position: Position, given: Sequence[Hex]) -> Question:
    way = _way(position, given)
    steps, straight = len(way) - 1, distance(*given)

    def draw_given(scene: Scene, ink: str) -> None:
        for cell, letter in zip(given, "AB", strict=True):
            scene.outline([cell], ink)
            scene.label(cell, letter, size=44)

    def draw_why(scene: Scene, ink: str) -> None:
        """The numbers stand on the steps between the pastures, so the last number is the answer."""
        scene.line(way, ink, width=9)
        for number, step in enumerate(pairwise(way), 1):
            (x, y), (end_x, end_y) = map(scene.centre, step)
            scene.over.append(text(str(number), (x + end_x) / 2, (y + end_y) / 2, 34))

    def why_not_choice(choice: int) -> Words:
        if choice == straight:
            return _("Sheep or a gap are in the way. Walk round them.")
        return (
            _("Count each hop from one pasture to the next, until you stand on B.")
            if abs(choice - steps) == 1
            else NOT_THAT_FAR[choice > steps]
        )

    return Question(
        _("How many steps is it from A to B? Walk on free pastures only."),
        ngettext("The shortest way takes {count} step.", "The shortest way takes {count} steps.", steps),
        choices=[steps],
        options=numbers_around(steps, position, straight),
        draw_given=draw_given,
        draw_why=draw_why,
        why_not_choice=why_not_choice,
    )


def _written_distance(position: Position) -> Question:
    if not (regions := position.regions()):
        raise UnsuitedError("The question 'distance' needs a free pasture.")
    start, free = min(regions[0]), position.cells.difference(position.stacks)
    steps = {step.current: len(step.path) - 1 for step in flood_fill_steps(start, free)}
    answers = labelling({cell: steps.get(cell, "–") for cell in free - {start}})
    return Question(
        _("Write on each free pasture the fewest steps from A to it, over free pastures only."),
        _("A dash means that there is no way."),
        draw_given=labelling({start: "A"}),
        draw_why=answers,
    )


# Where sheep stop


def _runs(position: Position) -> list[Sequence[Hex]]:
    """Returns the cells of every possible slide, from the stack to the pasture where the sheep stop."""
    tall = sorted(cell for cell, stack in position.stacks.items() if stack.sheep > 1)
    return [(cell, *line.path) for cell in tall for line in position.sight_lines(cell) if line.path]


def _pick_run(position: Position, rng: Random) -> Sequence[Hex]:
    runs = _runs(position)
    return pick_one([run for run in runs if len(run) > 2] or runs, rng, "a stack that can be split")[:2]


def _why_no_stop(position: Position, origin: Hex, directions: Sequence[Hex], cell: Hex) -> Words:
    """Says why sheep that leave `origin` in one of the `directions` don't stop on `cell`."""
    if cell in position.stacks:
        return _("There are sheep on this pasture already.")
    if not any(origin + direction * distance(origin, cell) == cell for direction in directions):
        return _("Sheep run straight on, and this is not on their way.")
    return (
        _("These sheep could still run on.")
        if any(run[0] == origin and cell in run for run in _runs(position))
        else _("Something is in the way, and sheep can't jump.")
    )


def _slide(position: Position, given: Sequence[Hex]) -> Question:
    origin, first = given
    end = next(run[-1] for run in _runs(position) if run[:2] == (origin, first))
    why = WHY_STOPS["stack" if end + (first - origin) in position.stacks else "edge"]
    return Question(
        _("Sheep run off along the arrow. Where do they stop?"),
        why,
        frozenset({end}),
        only_one=True,
        draw_given=lambda scene, ink: scene.arrow(origin, first, ink),
        draw_why=lambda scene, ink: scene.line([first, end], ink, width=9),
        why_not_cell=partial(_why_no_stop, position, origin, [first - origin]),
    )


def _pick_stack(position: Position, rng: Random) -> Sequence[Hex]:
    return pick_one(_runs(position), rng, "a stack that can be split")[:1]


def _moves(position: Position, given: Sequence[Hex]) -> Question:
    ends = frozenset(run[-1] for run in _runs(position) if run[0] == given[0])
    return Question(
        _("Mark every pasture where sheep from the ringed stack can stop."),
        _("In each open direction they run as far as they can."),
        ends,
        draw_given=lambda scene, ink: scene.outline(given, ink),
        draw_why=arrows([(given[0], end) for end in sorted(ends)]),
        why_not_cell=partial(_why_no_stop, position, given[0], DIRECTIONS),
        why_missing=_("Look at all six sides of the stack."),
    )


def _written_moves(position: Position) -> Question:
    if position.phase != "splitting":
        raise UnsuitedError("The question 'moves' needs a position in which a stack can be split.")
    moves = position.legal_moves()
    ways = sorted({(move.origin, move.target) for move in moves if isinstance(move, Split)})
    prompt = _(
        "{name} is to move. Draw an arrow for every way that {name} can go. How many different moves are there?",
        name=COLOUR_NAMES[position.to_move or 0],
    )
    return Question(
        prompt,
        _("Arrows: {ways}. Moves: {moves}.", ways=len(ways), moves=len(moves)),
        draw_why=arrows(ways),
        needs_blank=True,
    )


def _outer_edge(position: Position, given: Sequence[Hex]) -> Question:
    outer = position.outer_pastures()
    shore = {cell for cell in position.cells - outer if not position.cells.issuperset(neighbours(cell))}
    return Question(
        _("Mark every pasture on the outer edge."),
        WHY_OUTER[bool(shore)],
        outer,
        why_not_cell=lambda cell: (
            _("This pasture touches only the hole.") if cell in shore else _("This pasture has pastures all round it.")
        ),
        why_missing=_("Go once round the field with your finger."),
    )


def _written_outer_edge(position: Position) -> Question:
    outer = position.outer_pastures()
    return Question(
        _("Mark every pasture on the outer edge. How many are there?"),
        _("Outer pastures: {count}.", count=len(outer)),
        outer,
        needs_blank=True,
    )


# Counting


def _pick_herd(position: Position, rng: Random) -> Sequence[Hex]:
    herds = [position.herds(seat) for seat in range(position.players)]
    scattered = [[min(own[0])] for own in herds if len(own) > 1]
    return pick_one(scattered or [[min(own[0])] for own in herds if own], rng, "sheep on the field")


def _herd(position: Position, given: Sequence[Hex]) -> Question:
    seat = position.stacks[given[0]].player
    herd = position.herds(seat)[0]
    return Question(
        _("How many pastures has the largest herd of {name}?", name=COLOUR_NAMES[seat]),
        ngettext(
            "No two of its pastures are joined, so it has {count}.",
            "These {count} pastures are joined side to side.",
            len(herd),
        ),
        choices=[len(herd)],
        options=numbers_around(len(herd), position),
        why_not_choice=lambda choice: (
            _("Count only pastures of this colour that are joined side to side.")
            if choice > len(herd)
            else _("There is a larger herd than that.")
        ),
        draw_why=lambda scene, ink: scene.outline(herd, ink, width=9),
    )


def _two_players(position: Position, rng: Random) -> Sequence[Hex]:
    if position.players != 2 or position.rules.victory != "pastures" or not position.stacks:
        raise UnsuitedError(
            "This question needs two players with sheep on the field, and rules under which pastures count."
        )
    return ()


def _score(position: Position, given: Sequence[Hex]) -> Question:
    (red, blue), by_pastures = position.scores(), outcome_now(position).reason == "pastures"
    herds = _(
        "Both have {pastures} pastures, so count the largest herds: Red has {red}, and Blue has {blue}.",
        pastures=red.pastures,
        red=red.largest_herd,
        blue=blue.largest_herd,
    )

    def draw_why(scene: Scene, ink: str) -> None:
        for herd in [] if by_pastures else [*position.herds(0)[:1], *position.herds(1)[:1]]:
            scene.outline(herd, ink, width=8)

    why = (
        _("Count the pastures: Red has {red}, and Blue has {blue}.", red=red.pastures, blue=blue.pastures)
        if by_pastures
        else herds
    )
    return Question(
        _("Who is ahead?"),
        why,
        choices=[result_for(position, 0)],
        options=WINNERS,
        draw_why=draw_why,
        why_not_choice=lambda choice: (
            _("Count each colour's pastures, not its sheep.")
            if by_pastures
            else _("Both have as many pastures. What decides then?")
        ),
    )


def _written_score(position: Position) -> Question:
    if position.rules.victory != "pastures":
        raise UnsuitedError("The question 'score' needs rules under which pastures count.")

    def draw_why(scene: Scene, ink: str) -> None:
        for seat in range(position.players):
            for herd in position.herds(seat)[:1]:
                scene.outline(herd, ink, width=6, dashed=bool(seat % 2))

    scores = zip(COLOUR_NAMES, position.scores(), strict=False)
    lines = [
        _("{name}: pastures {pastures}, herd {herd}.", name=name, pastures=pastures, herd=herd)
        for name, (pastures, herd) in scores
    ]
    leaders = joined((COLOUR_NAMES[seat] for seat in outcome_now(position).winners), ", ")
    return Question(
        _("Count each colour's pastures, and circle its largest herd. Who is ahead?"),
        joined([*lines, _("Ahead: {names}.", names=leaders)]),
        draw_why=draw_why,
        needs_blank=True,
    )


def _small_tree(position: Position, rng: Random) -> Sequence[Hex]:
    if position.players != 2 or not 1 < count_positions(position, _MOST_IN_A_TREE + 1) <= _MOST_IN_A_TREE:
        raise UnsuitedError(f"This question needs two players, and a game tree of 2 to {_MOST_IN_A_TREE} positions.")
    return ()


def _tree(position: Position, given: Sequence[Hex]) -> Question:
    search(root := grow(position), result, prune=False)
    blanks = _from_the_leaves(root)
    choices = [int(node.value or 0) for node in blanks]
    return Question(
        _("Who wins from each “?” if both play their best? Start at the bottom."),
        _("Whoever moves takes the best box below: a win if there is one, or else level."),
        choices=choices,
        options=WINNERS,
        blanks=blanks,
        why_not_choice=lambda choice: _("Who moves in this box? Which box below is best for them?"),
    )


def _from_the_leaves(node: MinimaxNode) -> list[MinimaxNode]:
    return [*(below for child in node.children for below in _from_the_leaves(child)), node] if node.children else []


TOPICS = {
    "coordinates": Topic(_("Find the pasture"), fields.grid, _pick_cell, _coordinates, _written_coordinates),
    "distance": Topic(_("How far?"), fields.meadow_with_sheep, _pick_far_pair, _distance, _written_distance),
    "slide": Topic(_("Where do they stop?"), fields.meadow_with_sheep, _pick_run, _slide),
    "moves": Topic(_("Where can they go?"), fields.meadow_with_sheep, _pick_stack, _moves, _written_moves),
    "outer_edge": Topic(_("The outer edge"), fields.field_with_hole, _no_cells, _outer_edge, _written_outer_edge),
    "mirror": Topic(_("Mirroring"), fields.shape, symmetry.pick_mirror, symmetry.mirror, stages=symmetry.MIRRORS),
    "turn": Topic(_("Turning"), fields.shape, symmetry.pick_turn, symmetry.turn, stages=symmetry.TURNS),
    "herd": Topic(_("The largest herd"), fields.finished_game, _pick_herd, _herd),
    "score": Topic(_("Who is ahead?"), fields.finished_game, _two_players, _score, _written_score),
    "tree": Topic(_("The game tree"), fields.tiny_duel, _small_tree, _tree),
}
