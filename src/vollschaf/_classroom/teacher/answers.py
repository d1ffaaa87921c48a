"""One task on the projector, with the class's first answers to it. No name is shown."""

from collections import Counter

from vollschaf._base.text import Words, _, in_language, joined
from vollschaf._boards import controls
from vollschaf._boards.views import Block, View
from vollschaf._classroom import Assignment
from vollschaf._classroom.teacher.tasks import KINDS
from vollschaf._practice.quizzes import Task
from vollschaf._practice.quizzes.tasks import question_of

_MOST_LISTED = 8


def answers_view(assignment: Assignment, task: int) -> View:
    """Chosen cells are coloured and counted, and chosen buttons are listed. What is right shows once it is revealed."""
    task, count = min(task, len(assignment.tasks) - 1), len(assignment.tasks)
    kind, revealed, tries = KINDS[assignment.kind], task in assignment.revealed, assignment.first_tries(task)
    view = kind.view(subject := kind.read(assignment.tasks[task]), revealed)
    heat = Counter(cell for each in tries for cell in set(each.cells))
    for cell, chosen in heat.items():
        if not revealed:
            view.scene.tint([cell], "orange", 0.25 + 0.7 * chosen / max(heat.values()))
        view.scene.label(cell, str(chosen), size=40)
    steps: list[Block] = [
        controls.button(
            _("Previous task"), "task", {"value": task - 1}, icon="previous", look="icon", enabled=task > 0
        ),
        controls.text(_("Task {number} of {count}", number=task + 1, count=count), "heading"),
        controls.button(
            _("Next task"), "task", {"value": task + 1}, icon="next", look="icon", enabled=task < count - 1
        ),
    ]
    view.panel = [controls.row(*steps)]
    view.drawable = False
    if assignment.kind != "position":
        view.panel.append(
            controls.button(_("Show the answer"), "reveal_answer", {"task": task}, icon="hint", pressed=revealed)
        )
    if tries:
        right = _("Right: {count}.", count=sum(bool(each.right) for each in tries)) if revealed else ""
        view.panel.append(controls.text(joined([_("First answers: {count}.", count=len(tries)), right])))
    if heat:
        view.panel.append(controls.text(_("The number on a cell says how many chose it."), "quiet"))
    elif isinstance(subject, Task):
        labels: dict[str, Words] = {in_language(label, "en"): label for label in question_of(subject).options.values()}
        for text, chosen in Counter(each.text for each in tries).most_common(_MOST_LISTED):
            view.panel.append(
                controls.meter(
                    _("{answer}: chosen by {count}", answer=labels.get(text, text), count=chosen), chosen / len(tries)
                )
            )
    return view
