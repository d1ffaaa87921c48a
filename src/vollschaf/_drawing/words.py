"""The descriptions of overlays on a picture."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)


NEAREST = _("nearest: {names}")
TRAPPED_HERE = _("{sheep} trapped")
IN_REGION = _("in a region of {size}")
IN_HERD = _("in a herd of {size}")
