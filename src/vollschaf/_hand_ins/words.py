"""What a teacher is told about the hand-ins."""

from vollschaf._base.text import Catalogue, Words
from vollschaf._base.words import number, place_words
from vollschaf._hand_ins.problems import HandInError, Problem

_ = Catalogue(__file__)

PROBLEMS = {reason: _(english) for reason, english in HandInError.MESSAGES.items()}

HAND_INS = _("Hand-ins")
NO_FOLDER = _("There is no folder or zip file {folder}.")
NOT_A_FOLDER = _("{folder} is neither a folder nor a whole zip file. Give the folder that holds the hand-ins.")

AS_CLASS = _("The folder {folder} was taken for the whole class. If it is one student's, give a roster.")
AS_STUDENT = _("The folder {folder} was taken for one student's. If it holds the class, give that folder itself.")
NOT_AS_CANVAS = _("These look like names from Canvas, but the others don't, so each counts as a student: {files}.")
AS_ONE_FROM_CANVAS = _("All files were taken for one student's, because they are named as in Canvas: {files}.")
ADDED_BY_HAND = _("These are not named like the rest of the download, so each counts as a student: {files}.")
NOBODYS = _("These belong to nobody on the roster: {files}.")
NOT_ON_ROSTER = _("This name is not on the roster.")
UNCERTAIN = _("It is not certain whose this is. On the roster it may be: {names}.")
MATCHED = _("This was handed in as {file}.")
MAY_BE_UNMATCHED = _("One of the hand-ins that belong to nobody may be this student's.")
LEFT_OUT = _("These files were left out, because the hand-in is too large: {files}.")

VERSIONS = _("{name} is defined {count} times, and the best version counts ({place}).")
SAME_CODE = _("{name} is the same as that of {others}, apart from names and comments.")


def problem_words(why: str | HandInError) -> Words:
    error = why.error if isinstance(why, Problem) else why
    if isinstance(error, str):
        return error
    details = dict(error._details)
    if isinstance(place := details.get("place"), str):
        details["place"] = place_words(place)
    if isinstance(seconds := details.get("seconds"), str):
        details["seconds"] = number(float(seconds), "g")
    return PROBLEMS[error.reason](**details)


def listed(names: list[str], most: int = 5) -> str:
    return ", ".join(names[:most]) + ", …" * (len(names) > most)
