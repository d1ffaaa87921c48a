"""The texts between the parts of a lesson."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)

NUMBERED = _("Lesson {number}: {title}")
START = _("Start")
GO_ON = _("On with the lesson")
GAME = _("A short game")
HOW_TO_PLAY = _(
    "Put your stack on the outer edge. Then take turns: tap your stack, tap where the sheep stop, choose how many go, "
    "and tap there again. At least one stays behind. The most pastures wins."
)
WITH_PARTNER = _("Play with a partner")
WITH_COMPUTER = _("Play against the computer")
TALK = _("Talk about it")
PLAY_AGAIN = _("Play once more")
NOT_FINISHED = _("Finish this part first.")
