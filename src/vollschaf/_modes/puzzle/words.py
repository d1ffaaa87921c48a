"""The words of puzzles."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)


GOALS = {
    "win": _("{name} to move and win"),
    "fill": _("{name}: fill every free pasture"),
}
TASKS = {
    "win": _("You are {name}. Find the split that wins, however well the other side plays."),
    "fill": _("Only you move. Split your stacks so that no pasture stays empty."),
}
PLACING_TASK = _("You are {name}. Find the start that wins, however well the other side plays.")
KINDS = {"duel": _("Duel"), "solo": _("Solo")}
LEVELS = {
    1: _("Very easy"),
    2: _("Easy"),
    3: _("Medium"),
    4: _("Hard"),
    5: _("Very hard"),
}
THEMES = {
    "one_move": _("One move decides"),
    "trap": _("Trap a stack"),
    "seal": _("Seal a region"),
    "escape": _("Get out in time"),
    "exact_split": _("The exact split"),
    "right_order": _("The right stack first"),
    "largest_herd": _("Win on the largest herd"),
    "placing": _("Where to start"),
}

OWN_MISTAKE = _("From your own game")
WHY_RIGHT = _("Move {number}: {why}")
PUZZLE = _("Puzzle")
PREVIOUS = _("Previous")
SKIP = _("Skip")
NEXT = _("Next puzzle")
RETRY = _("Try again")
RESTART = _("Restart")
SOLUTION = _("Solution")
BACK = _("Back to the puzzle")
PROGRESS = _("{solved} of {total} solved")
FILLED = _("{taken} of {total} pastures filled")
NUMBERED = _("Puzzle {number} of {total}.")

RIGHT = _("Right!")
GO_ON = _("Right! Keep going")
WRONG = _("That's not it")
SOLVED = _("Solved!")
FLAWLESS = _("Solved at the first try!")
ALL_SOLVED = _("Solved, all {total} of them!")
SHOWN = _("This is how it goes")
YOUR_TURN = _("Your turn again.")
OTHER_MOVE = _("Try another move.")
SAFE = _("Nothing can go wrong now. Watch the end.")
FULL = _("Every pasture has its sheep.")
WAIT = _("Just a moment.")
RETRY_FIRST = _("Press “Try again” to make another move.")
OVER = _("This puzzle is solved. “Restart” sets it up again.")
SOLVE_FIRST = _("Solve the puzzle first.")

ANSWERED = _("Watch how {name} answers.")
UNANSWERED = _("Even your best moves don't help now.")
ENDED = _("That was the last move.")
FAILURES = {
    "pastures": _("In the end, {name} has more pastures."),
    "largest_herd": _("The pastures end level, and {name} has the larger herd."),
    "last_move": _("In the end, {name} has the last move."),
    "tie": _("The game ends in a draw."),
}
ONE_STAYS_EMPTY = _("Even with the best moves from there, one pasture stays empty.")
SOME_STAY_EMPTY = _("Even with the best moves from there, {count} pastures stay empty.")
STAYS_EMPTY = _("stays empty")

HINTED = _("hint")
HINTS = (
    _("Split the stack in the orange ring."),
    _("Follow the orange arrow. How many sheep should go?"),
    _("Send {sheep} along the orange arrow."),
)
START_HINT = _("Put your stack in the orange ring.")
SHEEP = _.plural("{count} sheep", "{count} sheep")

HELP = (
    (
        _("Puzzles"),
        _(
            "In a duel, win against the best defence: a draw is not enough. In a solo, put a sheep on every free "
            "pasture. Every move that keeps the goal within reach is right. After a wrong one, the board shows what "
            "would happen. Hints come in three steps: the stack, the direction, the number."
        ),
    ),
    (
        _("Keys for puzzles"),
        _(
            "H gives a hint, U tries again, and G goes on to the next puzzle once this one is solved. Page Up and "
            "Page Down leaf through the puzzles. Comma and full stop step through a finished line."
        ),
    ),
)
