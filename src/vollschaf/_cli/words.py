"""The texts of a site's first page while it loads."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)

LOADING = _("The sheep are on their way …")
FAILED = _("The game could not be loaded. Load the page again.")
NOT_KEPT = _("This browser won't keep your progress. It is gone when you close the page.")
