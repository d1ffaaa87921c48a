"""What the server tells guests, pupils and their host."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)

WRONG_CODE = _("That is not the class code. Look at the big screen.")
TOO_MANY_TRIES = _("Too many wrong codes. Wait a minute, or scan the QR code.")
NO_SERVER = _(
    "Other devices can't join here: Colab and JupyterLite can't serve pages. Use Jupyter on your own computer."
)
NO_NETWORK = _("This computer is on no network, so only its own browser can join.")
SERVER_FAILED = _("Other devices can't join. {why}")
PORT_CHANGED = _("Another program has port {port}, so the links have changed.")

CONNECTING = _("No connection. Trying again …")
UNKNOWN_LINK = _("This link doesn't work any more. Ask for a new one.")
FULL = _("Too many devices are connected. Try again in a moment.")
TOO_FAST = _("This device sent too much at once, and was cut off for a moment.")
TOO_LARGE = _("This device sent a message that is too large.")
ELSEWHERE = _("This seat was opened on too many other devices. Load the page again to come back.")
