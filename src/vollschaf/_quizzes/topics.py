"""The catalogue of questions. To add a topic, add an entry to `TOPICS` at the end, and its texts to words.py."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from random import Random

from vollschaf._base.text import Words, joined
from vollschaf._drawing.scene import Scene, text
from vollschaf._game_trees.minimax import Node, count_positions, grow, result, search
from vollschaf._quizzes import fields, symmetry, words
from vollschaf._quizzes.fields import ORIGIN
from vollschaf._quizzes.questions import Question, Topic, UnsuitedError, arrows, labelling, pick_one
from vollschaf._rules import Position, Split
from vollschaf._rules.moves import cell_text
from vollschaf._rules.position import outcome_now, result_for
from vollschaf._rules.words import COLOUR_NAMES
from vollschaf.hexes import DIRECTIONS, Hex, breadth_first, distance, flood_fill_steps, neighbours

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
        words.FIND(cell=cell_text(wanted)),
        words.WHY_FIND,
        frozenset({wanted}),
        only_one=True,
        draw_given=labelling({cell: cell_text(cell) for cell in (known, known + Hex(1, 0), known + Hex(0, 1))}),
        draw_why=draw_why,
        why_not_cell=lambda cell: words.THAT_IS(cell=cell_text(cell)),
    )


def _written_coordinates(position: Position) -> Question:
    """One cell and two of its neighbours are labelled, which shows the direction of both axes."""
    steps = Hex(1, 0), Hex(0, 1)
    known = max(sorted(position.cells), key=lambda cell: sum(cell + step in position.cells for step in steps))
    labels = {cell: cell_text(cell) for cell in position.cells}
    given = {cell: labels.pop(cell) for cell in (known, *(known + step for step in steps)) if cell in labels}
    return Question(
        words.ASK_COORDINATES,
        words.COORDINATES,
        draw_given=labelling(given),
        draw_why=labelling(labels),
        shows_sheep=False,
    )


# How far


def _pick_far_pair(position: Position, rng: Random) -> Sequence[Hex]:
    free = sorted(next(iter(position.regions()), ()))
    pairs = [rng.sample(free, 2) for _ in range(4)] if len(free) > 1 else []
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
            return words.WALK_AROUND
        return words.COUNT_HOPS if abs(choice - steps) == 1 else words.NOT_THAT_FAR[choice > steps]

    return Question(
        words.HOW_FAR,
        words.WHY_FAR(steps),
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
    return Question(words.ASK_DISTANCE, words.DISTANCE, draw_given=labelling({start: "A"}), draw_why=answers)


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
        return words.TAKEN
    if not any(origin + direction * distance(origin, cell) == cell for direction in directions):
        return words.NOT_STRAIGHT
    return words.RUNS_ON if any(run[0] == origin and cell in run for run in _runs(position)) else words.IN_THE_WAY


def _slide(position: Position, given: Sequence[Hex]) -> Question:
    origin, first = given
    end = next(run[-1] for run in _runs(position) if run[:2] == (origin, first))
    why = words.WHY_STOPS["stack" if end + (first - origin) in position.stacks else "edge"]
    return Question(
        words.WHERE_STOP,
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
        words.ALL_ENDS,
        words.WHY_ENDS,
        ends,
        draw_given=lambda scene, ink: scene.outline(given, ink),
        draw_why=arrows([(given[0], end) for end in sorted(ends)]),
        why_not_cell=partial(_why_no_stop, position, given[0], DIRECTIONS),
        why_missing=words.SIX_SIDES,
    )


def _written_moves(position: Position) -> Question:
    if position.phase != "splitting":
        raise UnsuitedError("The question 'moves' needs a position in which a stack can be split.")
    moves = position.legal_moves()
    ways = sorted({(move.origin, move.target) for move in moves if isinstance(move, Split)})
    prompt = words.ASK_MOVES(name=COLOUR_NAMES[position.to_move or 0])
    return Question(prompt, words.MOVES(ways=len(ways), moves=len(moves)), draw_why=arrows(ways), needs_blank=True)


def _outer_edge(position: Position, given: Sequence[Hex]) -> Question:
    outer = position.outer_pastures()
    shore = {cell for cell in position.cells - outer if not position.cells.issuperset(neighbours(cell))}
    return Question(
        words.MARK_OUTER,
        words.WHY_OUTER[bool(shore)],
        outer,
        why_not_cell=lambda cell: words.ONLY_AT_HOLE if cell in shore else words.IN_THE_MIDDLE,
        why_missing=words.WALK_ROUND,
    )


def _written_outer_edge(position: Position) -> Question:
    outer = position.outer_pastures()
    return Question(words.ASK_OUTER, words.OUTER(count=len(outer)), outer, needs_blank=True)


# Counting


def _pick_herd(position: Position, rng: Random) -> Sequence[Hex]:
    herds = [position.herds(seat) for seat in range(position.players)]
    scattered = [[min(own[0])] for own in herds if len(own) > 1]
    return pick_one(scattered or [[min(own[0])] for own in herds if own], rng, "sheep on the field")


def _herd(position: Position, given: Sequence[Hex]) -> Question:
    seat = position.stacks[given[0]].player
    herd = position.herds(seat)[0]
    return Question(
        words.COUNT_HERD(name=COLOUR_NAMES[seat]),
        words.WHY_HERD(len(herd)),
        choices=[len(herd)],
        options=numbers_around(len(herd), position),
        why_not_choice=lambda choice: words.NOT_JOINED if choice > len(herd) else words.LARGER_HERD,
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
    herds = words.WHY_HERDS(pastures=red.pastures, red=red.largest_herd, blue=blue.largest_herd)

    def draw_why(scene: Scene, ink: str) -> None:
        for herd in [] if by_pastures else [*position.herds(0)[:1], *position.herds(1)[:1]]:
            scene.outline(herd, ink, width=8)

    why = words.WHY_PASTURES(red=red.pastures, blue=blue.pastures) if by_pastures else herds
    return Question(
        words.WHO_LEADS,
        why,
        choices=[result_for(position, 0)],
        options=words.WINNERS,
        draw_why=draw_why,
        why_not_choice=lambda choice: words.COUNT_PASTURES if by_pastures else words.COUNT_HERDS,
    )


def _written_score(position: Position) -> Question:
    if position.rules.victory != "pastures":
        raise UnsuitedError("The question 'score' needs rules under which pastures count.")

    def draw_why(scene: Scene, ink: str) -> None:
        for seat in range(position.players):
            for herd in position.herds(seat)[:1]:
                scene.outline(herd, ink, width=6, dashed=bool(seat % 2))

    scores = zip(COLOUR_NAMES, position.scores(), strict=False)
    lines = [words.SCORE(name=name, pastures=pastures, herd=herd) for name, (pastures, herd) in scores]
    leaders = joined((COLOUR_NAMES[seat] for seat in outcome_now(position).winners), ", ")
    return Question(words.ASK_SCORE, joined([*lines, words.AHEAD(names=leaders)]), draw_why=draw_why, needs_blank=True)


def _small_tree(position: Position, rng: Random) -> Sequence[Hex]:
    if position.players != 2 or not 1 < count_positions(position, _MOST_IN_A_TREE + 1) <= _MOST_IN_A_TREE:
        raise UnsuitedError(f"This question needs two players, and a game tree of 2 to {_MOST_IN_A_TREE} positions.")
    return ()


def _tree(position: Position, given: Sequence[Hex]) -> Question:
    search(root := grow(position), result, prune=False)
    blanks = _from_the_leaves(root)
    choices = [int(node.value or 0) for node in blanks]
    return Question(
        words.FILL_TREE,
        words.WHY_TREE,
        choices=choices,
        options=words.WINNERS,
        blanks=blanks,
        why_not_choice=lambda choice: words.WHO_CHOOSES,
    )


def _from_the_leaves(node: Node) -> list[Node]:
    return [*(below for child in node.children for below in _from_the_leaves(child)), node] if node.children else []


TOPICS = {
    "coordinates": Topic(words.FIND_TITLE, fields.grid, _pick_cell, _coordinates, _written_coordinates),
    "distance": Topic(words.FAR_TITLE, fields.meadow_with_sheep, _pick_far_pair, _distance, _written_distance),
    "slide": Topic(words.STOP_TITLE, fields.meadow_with_sheep, _pick_run, _slide),
    "moves": Topic(words.ENDS_TITLE, fields.meadow_with_sheep, _pick_stack, _moves, _written_moves),
    "outer_edge": Topic(words.OUTER_TITLE, fields.field_with_hole, _no_cells, _outer_edge, _written_outer_edge),
    "mirror": Topic(words.MIRROR_TITLE, fields.shape, symmetry.pick_mirror, symmetry.mirror, stages=symmetry.MIRRORS),
    "turn": Topic(words.TURN_TITLE, fields.shape, symmetry.pick_turn, symmetry.turn, stages=symmetry.TURNS),
    "herd": Topic(words.HERD_TITLE, fields.finished_game, _pick_herd, _herd),
    "score": Topic(words.WHO_LEADS, fields.finished_game, _two_players, _score, _written_score),
    "tree": Topic(words.TREE_TITLE, fields.tiny_duel, _small_tree, _tree),
}
