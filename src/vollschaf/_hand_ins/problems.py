"""Why a hand-in, or a part of it, can't be used, in words that its author can act on."""

from typing import ClassVar

from vollschaf._rules.errors import ReasonedError


class HandInError(ReasonedError):
    MESSAGES: ClassVar[dict[str, str]] = {
        "no_python": "There is no Python file (.py) or notebook (.ipynb), only: {files}.",
        "empty": "Nothing was handed in.",
        "unreadable": "{file} can't be read ({why}). Save it again, and hand it in once more.",
        "not_text": "{file} holds no text. Save your code as a plain Python file, and hand it in once more.",
        "broken_notebook": "{file} is not a whole notebook. Download it again, and hand it in once more.",
        "too_large": "{file} is larger than {megabytes} MB. Clear its outputs, and hand it in once more.",
        "syntax": "Python can't read {place}: {why}.",
        "no_champion": "There is no function named champion. Give your bot that name: def champion(position).",
        "several_champions": "Several files have a champion: {files}. Hand in only one of them.",
        "not_a_function": "champion is {value}, and has to be a function: def champion(position).",
        "slow": "This had not finished running after {seconds} s, and was stopped: {place}",
        "exits": "This ends the program, or can't be stopped: {place}",
        "raises": "This stops with an error ({place}): {error}",
        "never_loads": "The hand-in ends its process or gets stuck each time that it is run.",
    }


class Problem(str):
    """The English text of an error. It keeps the `error` too, so that it can be worded in another language."""

    error: HandInError


def problem(error: HandInError) -> Problem:
    text = Problem(str(error).encode(errors="replace").decode())
    text.error = error
    return text
