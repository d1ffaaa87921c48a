"""The words of profiles."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)


WHO = _("Who is playing?")
PLAYING = _("Playing: {name}")
NAMELESS = _("No name yet")
NAME = _("Name")
ADD = _("Add a player")
RENAME = _("That's my name")
CORRECT_NAME = _("Correct the name {name}")
SAVE_NAME = _("Save the name")
PLAY_AGAINST = _("Play against {name}")
WAS_EMPTY = _("{file} was empty, so progress starts from the beginning. If you have a copy of the file, put it back.")
NO_NAME = _("Type a name first.")
NAME_TAKEN = _("There is a player called {name} already.")
FULL = _("A profile holds up to {count} players.")
NO_PROFILE = _("This board keeps no profile.")
NOT_SAVED = _("Progress could not be saved to {file}: {why}. You can play on; saving is tried again.")

STEPS = _.plural("{count} step learned", "{count} steps learned")
PUZZLES = _.plural("{count} puzzle solved", "{count} puzzles solved")
GAMES = _.plural("{won} of {count} game won", "{won} of {count} games won")
QUIZZES = _.plural("{count} quiz finished", "{count} quizzes finished")
NEXT_RUNG = _("next rival: {name}")
