"""The words of a site's first page."""

from vollschaf._text.text import Catalogue

_ = Catalogue("start")

WAYS_IN = {"learn": _("Learn the rules"), "play": _("Play"), "puzzle": _("Puzzles"), "quiz": _("Quizzes")}
MIXED = _("A bit of everything")
HOME = _("Home")
LOADING = _("The sheep are on their way …")
FAILED = _("The game could not be loaded. Load the page again.")
NOT_KEPT = _("This browser won't keep your progress. It is gone when you close the page.")
DAMAGED = _("Something that was saved here could not be read, and has been set aside.")
