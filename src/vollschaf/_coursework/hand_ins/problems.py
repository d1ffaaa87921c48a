"""Why a hand-in, or a part of it, can't be used, in words that its author can act on."""

from typing import ClassVar

from vollschaf._base.student_code import place_words
from vollschaf._base.text import Words, _, number
from vollschaf._rules.errors import ReasonedError


class HandInError(ReasonedError):
    MESSAGES: ClassVar[dict[str, Words]] = {
        "no_python": _("There is no Python file (.py) or notebook (.ipynb), only: {files}."),
        "unmatched": _("No hand-in has been matched with this name yet."),
        "empty": _("Nothing was handed in."),
        "unreadable": _("{file} can't be read ({why}). Save it again, and hand it in once more."),
        "not_text": _("{file} holds no text. Save your code as a plain Python file, and hand it in once more."),
        "broken_notebook": _("{file} is not a whole notebook. Download it again, and hand it in once more."),
        "too_large": _("{file} is larger than {megabytes} MB. Clear its outputs, and hand it in once more."),
        "syntax": _("Python can't read {place}: {why}."),
        "no_champion": _("There is no function named champion. Give your bot that name: def champion(position)."),
        "several_champions": _("Several files have a champion: {files}. Hand in only one of them."),
        "not_a_function": _("champion is {value}, and has to be a function: def champion(position)."),
        "slow": _("This had not finished running after {seconds} s, and was stopped: {place}"),
        "exits": _("This ends the program, or can't be stopped: {place}"),
        "raises": _("This stops with an error ({place}): {error}"),
        "never_loads": _("The hand-in ends its process or gets stuck each time that it is run."),
    }


class Problem(str):
    """The English text of an error. It keeps the `error` too, so that it can be worded in another language."""

    error: HandInError


def problem(error: HandInError) -> Problem:
    text = Problem(str(error).encode(errors="replace").decode())
    text.error = error
    return text


def problem_words(why: str | HandInError) -> Words:
    error = why.error if isinstance(why, Problem) else why
    if isinstance(error, str):
        return error
    details = dict(error.details)
    if isinstance(place := details.get("place"), str):
        details["place"] = place_words(place)
    if isinstance(seconds := details.get("seconds"), str):
        details["seconds"] = number(float(seconds), "g")
    return error.wording(**details)


def listed(names: list[str], most: int = 5) -> str:
    return ", ".join(names if len(names) <= most else [*names[:most], "…"])
