"""The words of quizzes, on screen and on paper."""

from vollschaf._base.text import Catalogue, Words
from vollschaf._rules.words import COLOUR_NAMES

_ = Catalogue(__file__)


FIND_TITLE = _("Find the pasture")
FIND = _("Which pasture is {cell}?")
WHY_FIND = _("The first number grows to the right. The second grows down to the right.")

FAR_TITLE = _("How far?")
HOW_FAR = _("How many steps is it from A to B? Walk on free pastures only.")
WHY_FAR = _.plural("The shortest way takes {count} step.", "The shortest way takes {count} steps.")

STOP_TITLE = _("Where do they stop?")
WHERE_STOP = _("Sheep run off along the arrow. Where do they stop?")
WHY_STOPS = {
    "stack": _("They run straight on, and stop in front of other sheep."),
    "edge": _("They run straight on, and stop where the pastures end."),
}

ENDS_TITLE = _("Where can they go?")
ALL_ENDS = _("Mark every pasture where sheep from the ringed stack can stop.")
WHY_ENDS = _("In each open direction they run as far as they can.")

OUTER_TITLE = _("The outer edge")
MARK_OUTER = _("Mark every pasture on the outer edge.")
WHY_OUTER = {
    False: _("Each of these touches the space around the field."),
    True: _("Each of these touches the space around the field. A hole doesn't count."),
}

MIRROR_TITLE = _("Mirroring")
MIRROR = _("The dashed line is a mirror. Mark where the sheep are in the mirror.")
WHY_MIRROR = _("Each sheep and its image are just as far from the mirror.")

TURN_TITLE = _("Turning")
TURNS = (
    _("Turn the whole field like the arrow, so that each corner moves to the next. Mark where the sheep land."),
    _("Turn the whole field like the arrow, so that each corner moves on by two. Mark where the sheep land."),
    _("Turn the sheep half way round the middle. Mark where they land."),
)
WHY_TURN = _("Each sheep stays just as far from the middle.")

HERD_TITLE = _("The largest herd")
COUNT_HERD = _("How many pastures has the largest herd of {name}?")
WHY_HERD = _.plural(
    "No two of its pastures are joined, so it has {count}.", "These {count} pastures are joined side to side."
)
WHO_LEADS = _("Who is ahead?")
WINNERS: dict[int, Words] = {1: COLOUR_NAMES[0], 0: _("Level"), -1: COLOUR_NAMES[1]}
WHY_PASTURES = _("Count the pastures: Red has {red}, and Blue has {blue}.")
WHY_HERDS = _("Both have {pastures} pastures, so count the largest herds: Red has {red}, and Blue has {blue}.")

TREE_TITLE = _("The game tree")
FILL_TREE = _("Who wins from each “?” if both play their best? Start at the bottom.")
WHY_TREE = _("Whoever moves takes the best box below: a win if there is one, or else level.")
MOVES_NEXT = (_("Red moves"), _("Blue moves"))

OWN_TITLE = _("Question")
ANSWER = _("Answer: {answer}.")
SHOWN = _("This is the answer.")

# These say what is wrong with an answer, without giving the right one away.
THAT_IS = _("That is pasture {cell}.")
WALK_AROUND = _("Sheep or a gap are in the way. Walk round them.")
COUNT_HOPS = _("Count each hop from one pasture to the next, until you stand on B.")
TAKEN = _("There are sheep on this pasture already.")
NOT_STRAIGHT = _("Sheep run straight on, and this is not on their way.")
RUNS_ON = _("These sheep could still run on.")
IN_THE_WAY = _("Something is in the way, and sheep can't jump.")
SIX_SIDES = _("Look at all six sides of the stack.")
ONLY_AT_HOLE = _("This pasture touches only the hole.")
IN_THE_MIDDLE = _("This pasture has pastures all round it.")
WALK_ROUND = _("Go once round the field with your finger.")
SAME_SIDE = _("The image is on the other side of the mirror.")
NOT_OPPOSITE = _("An image lies straight across from its sheep.")
MIRROR_DISTANCE = _("No sheep is this far from the mirror.")
EACH_SHEEP = _("Each sheep needs a mark of its own.")
TURN_DISTANCE = _("No sheep is this far from the middle.")
WRONG_WAY = _("You have turned the other way. Follow the arrow.")
TURN_AMOUNT = _("Turn each sheep just as far as the arrow turns the corner.")
NOT_JOINED = _("Count only pastures of this colour that are joined side to side.")
LARGER_HERD = _("There is a larger herd than that.")
COUNT_PASTURES = _("Count each colour's pastures, not its sheep.")
COUNT_HERDS = _("Both have as many pastures. What decides then?")
WHO_CHOOSES = _("Who moves in this box? Which box below is best for them?")
NOT_THAT_FAR = {False: _("No way is that short. Trace one with your finger."), True: _("There is a shorter way.")}

# These appear only on worksheets.
NAME = _("Name")
BLANK = _("Answer:\u00a0__________")
ANSWERS = _("Answers")
RULE = _(
    "Split a stack and leave at least one sheep. The others run straight on until sheep or the edge stop them. "
    "The most pastures wins; in a tie, the largest herd."
)
LAST_MOVE = _("Here, who can't move loses.")
ASK_MOVES = _("{name} is to move. Draw an arrow for every way that {name} can go. How many different moves are there?")
MOVES = _("Arrows: {ways}. Moves: {moves}.")
ASK_OUTER = _("Mark every pasture on the outer edge. How many are there?")
OUTER = _("Outer pastures: {count}.")
ASK_SCORE = _("Count each colour's pastures, and circle its largest herd. Who is ahead?")
SCORE = _("{name}: pastures {pastures}, herd {herd}.")
AHEAD = _("Ahead: {names}.")
ASK_COORDINATES = _("Fill in the missing coordinates q,r.")
COORDINATES = _("q grows to the right, r to the lower right.")
ASK_DISTANCE = _("Write on each free pasture the fewest steps from A to it, over free pastures only.")
DISTANCE = _("A dash means that there is no way.")
ASK_PUZZLE = {
    "win": _("{name} moves and wins. Draw the move. How many sheep go?"),
    "fill": _("Spread {name} over every free pasture. Draw the moves, and number them."),
}
ASK_START = _("{name} places a stack of {sheep} and wins. Mark the pasture to start on.")
WINNING_STARTS = _("Each dark pasture is a winning start.")
LEVEL = _("Difficulty {level} of 5")
WINNING = _("Each arrow shows a winning move and how many sheep go.")
FILLING = _("One solution; the numbers show where each move ends. Sheep that go, move by move: {sheep}.")
