"""The words of quizzes, on screen and on paper."""

from vollschaf._base.text import Catalogue, Words
from vollschaf._rules.words import COLOUR_NAMES

_ = Catalogue(__file__)


TOPICS = {
    "coordinates": _("Find the pasture"),
    "distance": _("How far?"),
    "slide": _("Where do they stop?"),
    "moves": _("Where can they go?"),
    "outer_edge": _("The outer edge"),
    "mirror": _("Mirroring"),
    "turn": _("Turning"),
    "herd": _("The largest herd"),
    "score": _("Who is ahead?"),
    "tree": _("The game tree"),
    "own": _("Question"),
}

FIND = _("Which pasture is {cell}?")
WHY_FIND = _("The first number grows to the right. The second grows down to the right.")
HOW_FAR = _("How many steps is it from A to B? Walk on free pastures only.")
WHY_FAR = _.plural("The shortest way takes {count} step.", "The shortest way takes {count} steps.")
WHERE_STOP = _("Sheep run off along the arrow. Where do they stop?")
WHY_STOPS = {
    "stack": _("They run straight on, and stop in front of other sheep."),
    "edge": _("They run straight on, and stop where the pastures end."),
}
ALL_ENDS = _("Mark every pasture where sheep from the ringed stack can stop.")
WHY_ENDS = _("In each open direction they run as far as they can.")
MARK_OUTER = _("Mark every pasture on the outer edge.")
WHY_OUTER = {
    False: _("Each of these touches the space around the field."),
    True: _("Each of these touches the space around the field. A hole doesn't count."),
}
MIRROR = _("The dashed line is a mirror. Mark where the sheep are in the mirror.")
WHY_MIRROR = _("Each sheep and its image are just as far from the mirror.")
TURNS = (
    _("Turn the whole field like the arrow, so that each corner moves to the next. Mark where the sheep land."),
    _("Turn the whole field like the arrow, so that each corner moves on by two. Mark where the sheep land."),
    _("Turn the sheep half way round the middle. Mark where they land."),
)
WHY_TURN = _("Each sheep stays just as far from the middle.")
COUNT_HERD = _("How many pastures has the largest herd of {name}?")
WHY_HERD = _.plural(
    "No two of its pastures are joined, so it has {count}.", "These {count} pastures are joined side to side."
)
WHO_LEADS = _("Who is ahead?")
WINNERS: dict[int, Words] = {1: COLOUR_NAMES[0], 0: _("Level"), -1: COLOUR_NAMES[1]}
WHY_PASTURES = _("Count the pastures: Red has {red}, and Blue has {blue}.")
WHY_HERDS = _("Both have {pastures} pastures, so count the largest herds: Red has {red}, and Blue has {blue}.")
FILL_TREE = _("Who wins from each “?” if both play their best? Start at the bottom.")
WHY_TREE = _("Whoever moves takes the best box below: a win if there is one, or else level.")
MOVES_NEXT = (_("Red moves"), _("Blue moves"))
ANSWER = _("Answer: {answer}.")
SHOWN = _("This is the answer.")
