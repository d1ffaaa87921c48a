"""What a game in play says: refusals, and trouble with a bot or a file."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)


STALE = _("The board changed just then. Have another look.")
NOT_SAVED = _("The game could not be saved to {file}: {why}. You can play on, and download it with Save.")
CHANGED_ELSEWHERE = _("something else has written to that file, so it is left alone")
HOST_IS_LOOKING = _("Just a moment: the host is looking at other moves.")
UNDO_REFUSED = _("The move stays: the others said no.")
WAIT_FOR = _("Just a moment: it is {name}'s turn.")
SWITCHED_OFF = _("That is switched off in this game.")
BOT_RAISED = _("The bot playing {name} failed. {error}\nThe game is kept: let it try again, move for it, or undo.")
BOT_ILLEGAL = _(
    "The bot playing {name} answered {move}. {why}\nThe game is kept: let it try again, move for it, or undo."
)
