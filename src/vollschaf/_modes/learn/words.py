"""The words of the first steps."""

from typing import NamedTuple

from vollschaf._base.text import Catalogue, Text, Words

_ = Catalogue(__file__)


class StepWords(NamedTuple):
    title: Text
    task: Text
    how: Words
    done: Text
    wrong: Words = ""


STEPS = {
    "slide": StepWords(
        _("Run"),
        _("Send a sheep to the far end."),
        _("Tap your red sheep, then where they land, then “Go”."),
        _("Sheep run straight on, as far as they can."),
    ),
    "leave": StepWords(
        _("One stays"),
        _("Send as many sheep as you can."),
        _("Before “Go”, press + to send more."),
        _("At least one sheep always stays behind."),
        _("Even more sheep can go: press + until it stops."),
    ),
    "stop": StepWords(
        _("In the way"),
        _("Run towards the blue sheep."),
        "",
        _("Sheep never jump over other sheep."),
        _("That was away from the blue sheep."),
    ),
    "fill": StepWords(
        _("Split again"),
        _("Put a sheep on every pasture."),
        _("Any stack of two or more can split."),
        _("The more pastures you have, the better."),
        _("A pasture stayed empty: try other numbers."),
    ),
    "blocked": StepWords(
        _("Shut in"),
        _("Send just one sheep, and watch Blue."),
        _("Before “Go”, press − to send fewer."),
        _("Oh no! Your stack is shut in, and can't move any more."),
        _("Send only one sheep this time."),
    ),
    "block": StepWords(
        _("Block"),
        _("Now you shut in Blue's stack."),
        _("It has only one way out."),
        _("Those blue sheep will get no more pastures."),
        _("Blue can still get out: land right beside its stack."),
    ),
    "count": StepWords(
        _("Count"),
        _("Nobody can move: tap each red pasture to count it."),
        "",
        _("Red wins 4 to 2: pastures count, not sheep."),
        _("That one isn't red."),
    ),
    "herds": StepWords(
        _("Herds"),
        _("Move so that all your sheep stay together."),
        _("Pastures that touch make a herd."),
        _("With as many pastures each, the largest herd wins."),
        _("That sheep is all alone now."),
    ),
    "place": StepWords(
        _("Start"),
        _("Put your stack on a bright pasture."),
        "",
        _("Your sheep always start at the outer edge."),
    ),
    "lay": StepWords(
        _("Build"),
        _("Lay a tile so that it touches the field."),
        "",
        _("That is how the field is built, before the sheep come."),
    ),
}
GAME_TITLE = _("A first game")
GAME_TASK = _("Ready for a small game against {name}?")
GAME_HOW = _("You are Red: take more pastures than {name}.")

WELL_DONE = _("Well done!")
WATCH = _("Watch …")
NOT_QUITE = _("Not quite")
STEP = _("Step")
NEXT = _("Next")
PLAY = _("Let's play!")
TO_THE_GAME = _("Skip to the game")
BACK = _("Back to my game")
PROGRESS = _("{count} of {total} steps learned")
PRESS_NEXT = _("Press “Next” to go on.")
PRESS_PLAY = _("Press “Let's play!” to start.")
COUNTED = _.plural("{count} red pasture so far.", "{count} red pastures so far.")
