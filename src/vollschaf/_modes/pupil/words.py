"""The texts on a pupil's own screen."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)


WELCOME = _("Welcome!")
FIRST_NAME = _("Your first name")
CLASS_CODE = _("Class code")
JOIN = _("Join")
I_AM = _("I am {name}")
HELLO = _("Hello, {name}!")
WAIT = _("You are in. Wait for your teacher.")
LOOK_UP = _("Pause. Look to the front!")
WHAT_WOULD_YOU_PLAY = _("What would you play for {name}?")
THANKS = _("Thank you! Your move has been handed in.")
TAP_YOUR_NAME = _("Tap your name")
NOT_LISTED = _("My name isn't here")
NOT_ME = _("{name}? That's not me")
