"""Why a hand-in can't play, in words that its author can act on."""

from typing import ClassVar

from vollschaf._rules.errors import ReasonedError


class HandInError(ReasonedError):
    MESSAGES: ClassVar[dict[str, str]] = {
        "no_python": "There is no Python file (.py) or notebook (.ipynb), only: {files}.",
        "empty": "Nothing was handed in.",
        "unreadable": "{file} can't be read ({why}). Save it again, and hand it in once more.",
        "not_text": "{file} holds no text. Save your code as a plain Python file, and hand it in once more.",
        "broken_notebook": "{file} is not a whole notebook. Download it again, and hand it in once more.",
        "too_large": "The hand-in is larger than {megabytes} MB or {files} files. Hand in only what the bot needs.",
        "syntax": "Python can't read {file}, line {line}: {why}.",
        "no_champion": "There is no function named champion. Give your bot that name: def champion(position).",
        "several_champions": "Several files have a champion: {files}. Hand in only one of them.",
        "not_a_function": "champion is {value}, and has to be a function: def champion(position).",
        "slow_start": "The file had not finished running after {seconds} s{place}. Look for a loop outside functions.",
        "exits": "The file ends the program before the first game{place}. Take out exit() or quit().",
        "raises": "Running the file stops with an error{place}: {error}",
    }


class Problem(str):
    """The English text of an error, which it keeps for other languages."""

    error: HandInError


def problem(error: HandInError) -> Problem:
    text = Problem(str(error).encode(errors="replace").decode())
    text.error = error
    return text
