"""The words of the plain grid."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)


grid_of = _.plural("A grid of {count} hexagon", "A grid of {count} hexagons")
CUT_SHORT = _("The animation was cut off after {count} frames. To see more, give animate() a larger limit.")
