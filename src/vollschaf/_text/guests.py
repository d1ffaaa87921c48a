"""The words for playing on several devices."""

from vollschaf._text.text import Catalogue

_ = Catalogue("guests")

GUEST = _("Guest on another device")
HERE = _("here")
AWAY = _("away")
YOU = _("you")
INVITE = _("Invite")
LINK_FOR = _("Link for {name}")
LINK_TO_WATCH = _("Link for watching")
QR_CODE = _("The link as a QR code")
ONLY_HERE = _(
    "So far this works only on this computer. If you let other devices in, anyone on this network who has the link "
    "can open the board. They can't reach your notebook or your files."
)
LET_IN = _("Let devices on this network in")
NO_SERVER = _(
    "Other devices can't join here: Colab and JupyterLite can't serve pages. Use Jupyter on your own computer."
)
NO_NETWORK = _("This computer is on no network, so only its own browser can join.")
SERVER_FAILED = _("Other devices can't join. {why}")
PORT_CHANGED = _("Another program has port {port}, so the links have changed.")

WAITING_FOR = _("Waiting for {name}")
IS_AWAY = _("{name} is away just now.")
HOST_IS_LOOKING = _("Just a moment: the host is looking at other moves.")
WISHES_UNDO = _("{name} would like to take back a move.")
ASKED_TO_UNDO = _("The others are being asked whether you may take back your move.")
UNDO_REFUSED = _("The move stays: the others said no.")
ALLOW = _("Allow")
DENY = _("No")
NOT_ALLOWED = _("That can't be done from this device.")

CONNECTING = _("No connection. Trying again …")
UNKNOWN_LINK = _("This link doesn't work any more. Ask for a new one.")
FULL = _("Too many devices are connected. Try again in a moment.")
TOO_FAST = _("This device sent too much at once, and was cut off for a moment.")
TOO_LARGE = _("This device sent a message that is too large.")
ELSEWHERE = _("This seat was opened on too many other devices. Load the page again to come back.")
