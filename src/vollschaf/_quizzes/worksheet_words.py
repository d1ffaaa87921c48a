"""The words on a printed worksheet."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)

NAME = _("Name")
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
