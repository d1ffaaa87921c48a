"""The words of a site's first page."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)


MENU = {"learn": _("Learn the rules"), "play": _("Play"), "puzzle": _("Puzzles"), "quiz": _("Quizzes")}
MIXED = _("A bit of everything")
