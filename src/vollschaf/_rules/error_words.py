"""Errors in other languages than the English that they are raised in."""

from vollschaf._base.text import Catalogue, Text, Words
from vollschaf._rules.errors import IllegalMoveError, InvalidPositionError, NotationError, ReasonedError

_ = Catalogue(__file__)

MESSAGES: dict[type[ReasonedError], dict[str, Text]] = {
    kind: {reason: _(english) for reason, english in kind.MESSAGES.items()}
    for kind in (IllegalMoveError, InvalidPositionError, NotationError)
}

_AT_LINE = _("Line {line}: {message}")


def explain(error: BaseException) -> Words:
    """Our own errors in every language; any other as Python words it."""
    if not isinstance(error, ReasonedError) or type(error) not in MESSAGES:
        return f"{type(error).__name__}: {error}"[:300].removesuffix(": ")
    details = {
        name: explain(value) if isinstance(value, Exception) else value for name, value in error._details.items()
    }
    message = MESSAGES[type(error)][error.reason](**details)
    return _AT_LINE(line=error.line, message=message) if isinstance(error, NotationError) and error.line else message
