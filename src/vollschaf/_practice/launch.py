"""The function that opens the first steps, or a quiz lesson, in a notebook."""

from vollschaf._base.checks import whole_number
from vollschaf._base.files import FilePath
from vollschaf._boards.context import ViewerContext, personal_context
from vollschaf._boards.launch import TableBoard
from vollschaf._boards.people import Profile
from vollschaf._boards.reruns import previous_table
from vollschaf._boards.table import open_table
from vollschaf._practice.first_steps import Learn
from vollschaf._practice.lesson import Lesson
from vollschaf._practice.quizzes.lessons import LESSONS


def learn(*, language: str | None = None, profile: FilePath | None = None, lesson: int | None = None) -> TableBoard:
    """A board that teaches the rules in ten tiny steps, and then plays a small game on the lowest rung.

    `profile` is a file that keeps each player's progress; the board starts at their first step that is left.
    With `lesson=1`, `2` or `3`, the board leads through that quiz lesson instead.
    """
    kept, before = Profile.at(profile), [previous_table()]
    if lesson is not None:
        plan = LESSONS[whole_number("The lesson", lesson, least=1, most=len(LESSONS))]
        return TableBoard(Lesson(ViewerContext(profile=kept), plan), language=language)
    context = personal_context(kept, None, lambda _: open_table(before=before.pop() if before else None))
    return TableBoard(Learn(context, way_back=False), language=language)
