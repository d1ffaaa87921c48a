"""The texts of the three quiz lessons, as the children read them."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)

PATHS = _("Where do the sheep go?")
PATHS_ABOUT = _("Sheep want grass. Today you find out how they run, and then you play for the most pastures.")
STRAIGHT = _("Straight on")
STRAIGHT_ABOUT = _("Sheep always run straight on. They stop only in front of other sheep, or where the pastures end.")
FAR = _("How far?")
FAR_ABOUT = _("The shepherd may walk round corners. One step takes her to the next pasture. Find her shortest way.")
PATHS_GAME = _("Before each move, show with a finger where the sheep will stop.")
PATHS_TALK = _("Where does a tall stack have many ways to go? Where has it only one?")

SHAPES = _("Edges, mirrors and turns")
SHAPES_ABOUT = _("Every field has a shape. Today you find its edge, and you mirror and turn flocks of sheep.")
EDGES = _("Edges and addresses")
EDGES_ABOUT = _(
    "Sheep come in from outside, so they start on the outer edge. The shore of a pond doesn't count. Each pasture also "
    "has an address of two numbers: the first grows to the right, and the second down to the right. Go the other way, "
    "and you count 0, −1, −2."
)
MIRRORS = _("Mirror and turn")
MIRRORS_ABOUT = _(
    "Take one sheep at a time. How far is it from the mirror, or from the middle? Afterwards it is just as far."
)
SHAPES_GAME = _(
    "First lay the field: can you make one that has a mirror line? Then Blue tries to answer each move with its mirror "
    "image."
)
SHAPES_TALK = _("Can Blue always mirror Red? How can Red spoil it?")

WINNING = _("Who will win?")
WINNING_ABOUT = _(
    "There are no dice in this game. So can you know who will win before it is over? Today you think ahead, the way a "
    "computer does."
)
COUNTING = _("Counting up")
COUNTING_ABOUT = _(
    "Whoever has more pastures wins, however many sheep stand on them. If that is level, the largest herd decides: the "
    "most pastures of one colour that are joined side to side."
)
AHEAD = _("Thinking ahead")
AHEAD_ABOUT = _(
    "A game tree shows all that can still happen. Each line leads down to the field one move later. Where the game is "
    "over, the box names the winner. Work upwards: whoever moves picks the box below that is best for them."
)
WINNING_GAME = _("Stop when five pastures are still free, and write down who will win. Then play on: were you right?")
WINNING_TALK = _("Why can't we draw the tree for a whole game?")
