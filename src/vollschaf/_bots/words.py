"""The sheep who stand on the rungs of the ladder."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)

RUNG_NAMES = {
    1: _("Lambkin"),
    2: _("Daisy"),
    3: _("Woolly"),
    4: _("Clover"),
    5: _("Skipper"),
    6: _("Bella"),
    7: _("Scout"),
    8: _("Professor Fleece"),
    9: _("Captain Ram"),
    10: _("Queen Merino"),
}
