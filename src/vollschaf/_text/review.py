"""The words of the review board."""

from vollschaf._text.text import Text

NEAREST = Text("nearest: {names}", de="am nächsten: {names}")
TRAPPED_HERE = Text("{sheep} trapped", de="{sheep} eingeschlossen")
IN_REGION = Text("in a region of {size}", de="in einem Gebiet von {size}")
IN_HERD = Text("in a herd of {size}", de="in einer Herde von {size}")
