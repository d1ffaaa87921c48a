"""A quiz: one task after another, each checked at once."""

from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic
from typing import Any

from vollschaf._base.text import Text, Words, _, in_language, joined, ngettext
from vollschaf._boards import controls
from vollschaf._boards.context import ViewerContext
from vollschaf._boards.mode import RULES_HELP, Mode
from vollschaf._boards.people.profile import short_label
from vollschaf._boards.table import Refusal
from vollschaf._boards.task_list import TaskList
from vollschaf._boards.views import Block, View
from vollschaf._grid.scene import Scene, path
from vollschaf._practice.quizzes import TOPICS, Task
from vollschaf._practice.quizzes.questions import Question
from vollschaf._practice.quizzes.tasks import question_of, task_scene
from vollschaf._practice.quizzes.tree_figure import tree_svg
from vollschaf._records.tries import Tries, Try
from vollschaf.hexes import Hex

HELP = (
    (
        _("Quiz"),
        _(
            "Answer by tapping. If it is wrong, try again; after two tries, “Show me” gives the answer and says why. "
            "With the keyboard, Tab leads to the field, the arrow keys walk, and Enter taps."
        ),
    ),
)

TRIES_BEFORE_SHOWING = 2
DOUBLE_TAP_SECONDS = 1.0
"""The same wrong answer twice within this time counts as one."""


class Quiz(Mode):
    """The view holds nothing of the answer until the task is done, so a pupil can't read it from the page."""

    NAME = "quiz"
    NEEDS_CURRENT_VIEW = frozenset({"click", "answer", "check", "reveal", "onward"})

    def __init__(
        self,
        tasks: Sequence[Task],
        *,
        tries: Sequence[Try] = (),
        on_try: Callable[[Try], None] | None = None,
        context: ViewerContext | None = None,
    ) -> None:
        super().__init__(context)
        self._tasks = tuple(tasks)
        self._on_try = on_try
        self._noted_at = 0.0
        self._start_with(tries)

    def _start_with(self, tries: Sequence[Try]) -> None:
        self._tries = Tries(tries)
        self._list = TaskList(self._tasks, lambda index: index in self._tries.done())
        self._begin()

    def _begin(self) -> None:
        self._filled = 0
        self._marked: frozenset[Hex] = frozenset()
        self._wrong: frozenset[Hex] = frozenset()  # The marks that the last check found wrong.
        self._complaint: Words = ""

    @property
    def _question(self) -> Question:
        return question_of(self._list.current)

    @property
    def _is_done(self) -> bool:
        return self._list.is_done(self._list.index)

    @property
    def is_finished(self) -> bool:
        return self._list.is_finished

    def state_key(self) -> object:
        return self._list.index, self._filled, self._is_done

    def traits(self) -> dict[str, Any]:
        return super().traits() | {
            "position": self._list.current.position,
            "tasks": self._tasks,
            "solved": tuple(sorted(self._tries.solved())),
            "mistakes": tuple(map(self._tries.mistakes, range(len(self._tasks)))),
        }

    def learner_changed(self) -> None:
        super().learner_changed()
        self._start_with([])

    def _expect(self, fits: object) -> None:
        if self._is_done or not fits:
            raise Refusal("not_now", _("That doesn't fit this task just now."))

    def _note(self, cells: frozenset[Hex], text: str, *, right: bool, done: bool) -> None:
        made, since_last = Try(self._list.index, tuple(sorted(cells)), text, right, done), monotonic() - self._noted_at
        if not right and made in self._tries[-1:] and since_last < DOUBLE_TAP_SECONDS:
            return
        self._tries.append(made)
        self._noted_at = monotonic()
        self._complaint = ""
        if done and self.is_finished:
            topics = list(dict.fromkeys(short_label(task.topic) for task in self._tasks))
            self.context.profile.note("quiz", about=topics, score=len(self._tries.flawless()), total=len(self._tasks))
        if self._on_try:
            self._on_try(made)

    def on_click(self, cell: Hex) -> None:
        question = self._question
        self._expect(question.cells and cell in self._list.current.position.cells)
        self._marked = frozenset({cell}) if question.only_one else self._marked ^ {cell}
        self._complaint = ""
        self._wrong &= self._marked
        if question.only_one:
            self.on_check()

    def on_check(self) -> None:
        self._expect(self._marked)
        wanted, marked = self._question.cells, self._marked
        self._note(marked, "", right=marked == wanted, done=marked == wanted)
        self._wrong = marked - wanted
        if self._wrong:
            reasons = [self._question.why_not_cell(cell) for cell in sorted(self._wrong)]
            start = (
                _("Not quite.")
                if self._question.only_one
                else ngettext(
                    "Not quite: {count} of your marks is wrong.",
                    "Not quite: {count} of your marks are wrong.",
                    len(self._wrong),
                )
            )
            # With several wrong marks, one reason is given only if it is true of them all.
            is_shared = all(reason is reasons[0] for reason in reasons)
            self._complaint = joined(
                [start, (reasons[0] or _("Try again!")) if is_shared else _("Look at the crosses again.")]
            )
        elif marked != wanted:
            self._complaint = joined(
                [
                    ngettext("Not quite: {count} is missing.", "Not quite: {count} are missing.", len(wanted - marked)),
                    self._question.why_missing,
                ]
            )

    def on_answer(self, value: int) -> None:
        question = self._question
        self._expect(value in question.options)
        right = value == question.choices[self._filled]
        self._filled += right
        done = self._filled == len(question.choices)
        self._note(frozenset(), in_language(question.options[value], "en"), right=right, done=done)
        self._complaint = "" if right else joined([_("Not quite."), question.why_not_choice(value) or _("Try again!")])

    def on_reveal(self) -> None:
        self._expect(self._tries.mistakes(self._list.index) >= TRIES_BEFORE_SHOWING)
        self._note(frozenset(), "", right=False, done=True)

    def on_onward(self) -> None:
        if not self._is_done or self.is_finished:
            raise Refusal("not_now", _("That doesn't fit this task just now."))
        self._list.go_on(self._list.index + 1)
        self._begin()

    def on_probe(self) -> None:
        """A tap on the field does nothing where the answer is a button."""

    def help_paragraphs(self) -> list[tuple[Words, Words]]:
        return [*HELP, *RULES_HELP[1:4]]

    def view(self) -> View:
        task, question, done, total = self._list.current, self._question, self._is_done, len(self._tasks)
        view = View(
            task_scene(task),
            _("Who wins from the yellow box if both play their best?")
            if question.blanks and not done
            else question.prompt,
        )
        if done:
            self._show_answer(view, question)
        else:
            self._show_question(view, question)
        if question.blanks:
            picture = Text(partial(tree_svg, question, len(question.blanks) if done else self._filled, pointing=True))
            view.scene, view.stage = Scene(), [controls.picture(picture, _("The game tree"), look="figure")]
        self.with_marks(view.scene)
        view.announcement = joined([view.news, view.status, view.prompt])
        view.drawable = False
        view.panel = [
            controls.text(TOPICS[task.topic].title if task.topic in TOPICS else _("Question"), "heading"),
            self._list.meter(_("Task {number} of {total}", number=self._list.index + 1, total=total)),
        ]
        view.panel += self.who_plays()
        view.tools = [self.help_tool(_("Help"))]
        return view

    def _show_question(self, view: View, question: Question) -> None:
        view.scene.tint(self._marked - self._wrong, "yellow")
        view.scene.tint(self._wrong, "orange")
        view.scene.outline(self._marked, "black", width=4)
        for cell in self._marked:
            view.scene.add_note(cell, _("marked, and wrong") if cell in self._wrong else _("marked"))
        for x, y in map(view.scene.centre, sorted(self._wrong)):
            cross = f"M{x - 18} {y - 18}l36 36m0-36l-36 36"
            view.scene.over += [
                path(cross, stroke=ink, stroke_width=width) for ink, width in (("#fff", 13), ("#222", 8))
            ]
        how = (
            _("Tap the pasture.")
            if question.only_one
            else _("Tap the pastures, then press “Check”.")
            if question.cells
            else _("Tap your answer.")
        )
        view.prompt = how
        view.news = self._complaint
        view.is_bad_news = bool(self._complaint)
        buttons: list[Block] = [
            controls.button(label, "answer", {"value": value}) for value, label in question.options.items()
        ]
        if question.cells:
            view.choices = {"kind": "click"}
        if question.cells and not question.only_one:
            buttons.append(
                controls.button(
                    _("Check"), "check", icon="check", look="primary", enabled=bool(self._marked), keys=["c"]
                )
            )
        may_see = self._tries.mistakes(self._list.index) >= TRIES_BEFORE_SHOWING
        view.actions = [
            *buttons,
            controls.button(
                _("Show me"), "reveal", icon="hint", look="icon" if question.options else None, enabled=may_see
            ),
        ]

    def _show_answer(self, view: View, question: Question) -> None:
        view.scene.tint(question.cells, "white", 0.8)
        view.scene.outline(question.cells, "green")
        for cell in question.cells:
            view.scene.add_note(cell, _("the answer"))
        question.draw_why(view.scene, "green")
        chosen = _("Answer: {answer}.", answer=question.options[question.choices[-1]]) if question.choices else ""
        solved = self._tries.solved()
        view.status, view.prompt = (
            joined([_("Right!") if self._list.index in solved else "", chosen]) or _("This is the answer."),
            question.why,
        )
        if not self.is_finished:
            view.actions = [controls.button(_("Next"), "onward", icon="play", look="primary", keys=["g"])]
        else:
            view.news = _(
                "All done! Right at the first try: {right} of {total}.",
                right=len(self._tries.flawless()),
                total=len(self._tasks),
            )
