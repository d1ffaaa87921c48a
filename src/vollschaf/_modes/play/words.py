"""The words of the playing board."""

from collections.abc import Callable

from vollschaf._base.text import Catalogue, Text

_ = Catalogue(__file__)


GUEST = _("Guest on another device")
HERE = _("here")
AWAY = _("away")
YOU = _("you")
INVITE = _("Invite")
LINK_FOR = _("Link for {name}")
LINK_TO_WATCH = _("Link for watching")

WAITING_FOR = _("Waiting for {name}")
IS_AWAY = _("{name} is away just now.")
ASKS_TO_UNDO = _("{name} would like to take back a move.")
ASKED_TO_UNDO = _("The others are being asked whether you may take back your move.")
ALLOW = _("Allow")
DENY = _("No")
OFFER = _("New here? Learn to play")
NOT_NOW = _("The first steps can't be opened at a table with guests.")

NEW = _("New")
NEW_GAME = _("New game")
LOOK_BACK = _("Look back")
LAY_REST = _("Lay the rest at random")
PAUSE = _("Pause")
RESUME = _("Go on")
TO_LATEST = _("To the latest move")
STEP = _("One move")
THINKING = _("{name} is thinking")
NOT_YOUR_SEAT = _("You can't move for that colour.")
BOT_MISSING = _("{name} was played by {bot}, which this board doesn't have. A person can move for it.")
HINT_COMING = _("Looking for a good move …")
HINT_IS = _("Try the purple move.")
COACH = _("Coach")
COACH_ON = _("The coach will warn you before a big mistake.")
COACH_LOOKS = _("The coach is looking at your move …")
CAREFUL = _("Careful!")
THINK_AGAIN = _("Think again")
PLAY_ANYWAY = _("Play it anyway")

LADDER = _("Choose a sheep to play against")
LADDER_ABOUT = _("Beat a sheep to open the way to the next one.")
OTHER_RIVAL = _("Another rival")
PLAY_RUNG = _("Play {name}")
AGAIN = _("Again")

RIVAL_GREETS = _("Hello! Let's find some grass.")
RIVAL_IS_OUT = _("I can't move any more. You go on!")
RIVAL_DREW = _("A draw! We are just as good as each other.")
RIVAL_ENDS = {False: _("You beat me. Well played!"), True: _("That was fun! Shall we play again?")}
ON_YOUR_MOVE: dict[str, Callable[..., Text]] = {
    "shuts_in": _("Oh! You have shut in {count} of my sheep."),
    "squeezes": _("Baa! You have left my sheep little room."),
    "seals": _.plural(
        "Clever! You have cut me off from {count} pasture.", "Clever! You have cut me off from {count} pastures."
    ),
}
ON_MY_MOVE: dict[str, Callable[..., Text]] = {
    "shuts_in": _("Oops, {count} of your sheep are stuck."),
    "squeezes": _("Look out, your sheep are short of room."),
    "seals": _.plural("Yum! I have {count} more pasture to myself.", "Yum! I have {count} more pastures to myself."),
    "escapes": _("Phew! That was my only way out."),
    "open_meadow": _("There is so much room here!"),
    "joins_herd": _("My sheep like to stay together."),
}

WAS_LEVEL = _("You had just as many pastures. Only the herd decided.")
WAS_CLOSE = _.plural(
    "That was close! You were only {count} pasture behind.", "That was close! You were only {count} pastures behind."
)
HAD_LARGEST_HERD = _("You had the largest herd, with {count} pastures.")
FOUND_PASTURES = _("Your sheep found {count} pastures to graze on.")
PLAYED_TO_THE_END = _("You played to the end. Next time, look for more room.")

SEAT_KINDS = {
    "random": _("random"),
    "easy": _("easy"),
    "normal": _("normal"),
    "strong": _("strong"),
}
PERSON = _("Person")
COMPUTER = _("Computer: {level}")
NOBODY = _("Nobody")
WHO_PLAYS = _("Who plays {colour}")
NAME_OF = _("Name for {colour}")
FIELD = _("Field")
FIELDS = {
    "lay": _("We lay the tiles"),
    "random": _("Random"),
    "meadow": _("Meadow"),
    "pond": _("Pond"),
    "clover": _("Clover"),
    "same": _("The same again"),
}
SIZE = _("Size")
SIZES = {4: _("Whole game: 4 tiles each"), 2: _("Short game: 2 tiles each")}
TILES_EACH = _.plural("{count} tile each", "{count} tiles each")
MORE_RULES = _("Handicap and other rules")
HANDICAP = _("Everyone gets four sheep for each of their tiles. For a handicap, give the stronger player fewer.")
SHEEP_OF = _("Sheep for {colour}")
WINNER = _("The winner")
RESEAT = _("Go on with these players")
OTHER_PLAYERS = _("This game is for {count} players. Start a new one for another number.")
NAME_WITHOUT_SEAT = _("{name} has no seat: choose who plays {colour}, or take the name away.")
FULL_SIZE_FIELD = _("{field} is a field for the whole game. For another size, lay the tiles or choose a random field.")
LAYS_FIRST = _("First tile")
START_GAME = _("Start")
SEAT_GAP = _("The colours are taken in order: red, blue, black, white.")
NOT_PLAYING = _("{colour} isn't playing, and can't lay the first tile.")
SEVERAL_STACKS = _("{colour} starts with several stacks on this field. Change the number of sheep in the editor.")
NO_SAME_FIELD = _("To play the same field again, it must be finished, and be for as many players.")
