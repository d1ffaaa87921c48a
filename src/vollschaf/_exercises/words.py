"""What `check` says to a student."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)

PASSED = _("✓ {name}: all {cases} cases are right.")
FAILED = _("✗ {name}: not yet. {right} of {cases} cases are right.")
STOPPED = _("✗ {name}: not yet. It had to be stopped.")
NOT_WRITTEN = _("○ {name} returns nothing yet. Write your code, with a return, and run the cell again.")
SMALLEST = _("The smallest case that goes wrong:")
EXPECTED = _("Expected: {value}")
EXPECTED_ONE_OF = _("Expected, for example: {value}")
GOT = _("Yours: {value}")
MISSING = _("Missing: {items}")
NOT_WANTED = _("Should not be there: {items}")
TWICE = _("There more than once: {items}")
WRONG_KIND = _("The answer should be {wanted}.")
RAISED = _("Your code raised {error}")
ENDLESS = _(
    "Your code was still running after {seconds} seconds. Is there a loop that never ends? It was stopped here:"
)
UNPRUNED = _(
    "The value is right, but your search tried all {moves} moves of this tree. Leave the loop once alpha >= beta."
)
ILLEGAL = _("{move} is not allowed. {why}")
TO_MOVE = _("{name} is to move.")
PRINTED = _("In this case your code printed:")
HINT = _("Hint: {hint}")
HOW_TO_CALL = _(
    "Give the function itself, with no brackets after it: check(distance), or check('distance', my_function)."
)
NO_SUCH_EXERCISE = _("There is no exercise {name}. Name one, as in check('{likely}', my_function). There are: {names}.")

A_NUMBER = _("a number")
A_NUMBER_OR_NONE = _("a number, or None")
TRUE_OR_FALSE = _("True or False")
A_PAIR = _("two whole numbers, such as (2, -1)")
A_TRIPLE = _("three whole numbers, such as (2, -1, -1)")
A_CELL = _("one cell, such as Hex(2, -1)")
CELLS = _("a list or set of cells, such as [Hex(0, 0), Hex(2, -1)]")
A_PATH = _("a list of cells, in their order")
GROUPS = _("a list of groups, each a list or set of cells")
A_MOVE = _("one move from position.legal_moves()")
MOVES = _("a list of moves, each a Split(origin, target, sheep)")

LIKE_THE_EXPECTED = _("of the same kind as the expected one")
NOT_RUN = _("This cell needs your function {name}. Run the cell above that defines it, and then run this cell again.")
NOT_READY = _(
    "This cell needs your function {name}. Finish it above, until its check shows ✓. Then run this cell again."
)

RETURN_IN_LOOP = _("Your return stands inside a loop, so the loop ends in its first round. Should it come after it?")
RED_IS_ZERO = _("Red is player 0, so “not position.to_move” is true for red too. Write: position.to_move is None.")
HEX_TAKES_TWO = _("A Hex takes only q and r, as in Hex(2, -1). It works out s by itself.")
OWN_CELL_IS_TAKEN = _(
    "Your sheep never start: the cell that they stand on is not free. Test the next one, cell + direction."
)
PARAMETERS = _("The function is called as {signature}.")
FORGOT_RETURN = _("Your function has ended without a return, so it gives None. Hand its result back with return.")
PRINT_FOR_RETURN = _("A function gives None when it ends without return. Printing is not returning.")
NO_WAY_OUT = _("Your function calls itself for ever. When should it stop?")
SIGN_OF_S = _("q + r + s has to come to 0.")
ONLY_AT_ORIGIN = _("That is right around (0, 0) only. Add the cell that you were given.")
EIGHT_NEIGHBOURS = _("A square has eight cells around it, a hexagon only six.")
WRONG_SLANT = _("When q and r both change, one goes up and the other down.")
ROUND_DOWN = _("int(-0.5) is 0, but you need -1. The operator // always rounds down.")
COLUMN_FIRST = _("The column comes first, then the row.")
CLOCKWISE = _("Yours turns clockwise. Go the other way.")
THIRD_DIRECTION = _("One step can change q and r at once, and you count it as two.")
FORGOT_S = _("You have thought of q and r. What about s?")
COUNTED_TWICE = _("Every step changes two of the three coordinates.")
ABSOLUTE = _("A difference of -2 is as far as one of 2. Try abs().")
KEEP_SPREADING = _("The neighbours have neighbours too. Go on until nothing new turns up.")
BIG_HOLES = _("A hole can be bigger than one cell.")
RIM_OF_HOLE = _("The rim of a hole is not the outer edge. Which missing cells can be reached from outside?")
WALK_AROUND = _("You may only step on the given cells.")
STACKS_BLOCK = _("A pasture with sheep on it is not free: look in position.stacks.")
EDGE_BLOCKS = _("Not every cell is a pasture: look in position.cells.")
ONE_TOO_FAR = _("Your sheep go one step too far. Look at the next cell before you step on it.")
KEEP_SLIDING = _("Your sheep stop after one step. They should go on while the way is free.")
ONE_STAYS = _("One sheep always stays behind.")
MUST_MOVE = _("A slide that ends where it began is no move.")
HERD_IS_JOINED = _("You count all of the player's pastures. A herd's pastures are joined side to side.")
SIZE_NOT_COUNT = _("You count the herds, but the answer is the size of the largest one.")
A_LEAF_COUNTS = _("A finished game is one game, not none.")
ONLY_LEAVES = _("You count every position. Only the finished ones are games.")
HERD_BREAKS_TIES = _("With equal pastures, the largest herd decides.")
TURNS_ARE_SKIPPED = _("A blocked player is skipped, so turns don't always alternate. Ask position.to_move.")
BLUE_WANTS_LESS = _("The values are red's. Blue wants the smallest.")

SWAPPED_IN_ANSWER = _("Your answers would be right if q and r changed places. Have you mixed them up?")
SWAPPED_IN_ARGUMENT = _("Your answers would be right if q and r of {names} changed places. Have you mixed them up?")
SWAPPED_ARGUMENTS = _("Your answers would be right if {first} and {second} changed places.")
MIRRORED = _("Your answers are mirror images of the right ones. Check each plus and minus.")
OPPOSITE = _("Your answers are the opposite of the right ones.")
BACKWARDS = _("Your answers have the right parts, but in reverse order.")
TOO_LARGE = _("Your answers are always {difference} too large. Do you count or add something too many?")
TOO_SMALL = _("Your answers are always {difference} too small. Have you left something out?")
SCALED = _("Your answers are always {factor} times the right ones.")
SHIFTED = _("Your answers are always shifted by {shift}.")
FIRST_MISSING = _("The first item is always missing. Where does your loop start?")
LAST_MISSING = _("The last item is always missing. Remember that range(n) stops before n.")
ENDS_MISSING = _("The first and the last item are always missing.")
ONE_TOO_MANY = _("There is always one item too many at the end.")
GIVEN_MISSING = _("Your answers always lack {name} itself.")
GIVEN_NOT_WANTED = _("Your answers always include {name} itself, which doesn't belong there.")
REPEATED = _("(This was printed again and again.)")

# These go into a table of grades, after the name of the exercise.
CASE = _("{call}, case {number} of {cases}")
REASON_BLANK = _("Not written.")
REASONS = {
    "wrong": _("Wrong for {case}: gave {got}, expected {expected}."),
    "unreadable": _("Wrong kind of answer for {case}: gave {got}, expected {expected}."),
    "nothing": _("Returned nothing for {case}."),
    "printed": _("Printed, but returned nothing, for {case}."),
    "raised": _("Raised an error for {case}: {error}."),
    "endless": _("Never ended for {case}."),
    "unpruned": _("Searched the whole tree for {case}."),
}

NO_EXERCISE_FILE = _("There is no exercise in {file}. Put its file beside the notebook.")
NOT_AN_EXERCISE = _("An exercise is a name, what vollschaf.exercise makes, or its file; not {value}.")
STEP_THROUGH = _("Step through")
