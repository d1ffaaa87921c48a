"""The error with which a request from the page is turned down."""

from vollschaf._base.text import Words, _


class Refusal(Exception):
    """A request that can't be granted. Raise it before changing anything."""

    def __init__(self, reason: str, message: Words) -> None:
        super().__init__(reason)
        self.reason = reason
        self.message = message


def stale() -> Refusal:
    return Refusal("stale", _("The board changed just then, so have another look."))
