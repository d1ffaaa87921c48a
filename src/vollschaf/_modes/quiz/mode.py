"""A quiz: one task after another, each checked at once."""

from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic
from typing import Any

from vollschaf._base.text import Text, Words, in_language, joined
from vollschaf._drawing.scene import Scene, path
from vollschaf._modes.base import controls
from vollschaf._modes.base import words as board_words
from vollschaf._modes.base.context import ViewerContext
from vollschaf._modes.base.mode import Mode
from vollschaf._modes.base.views import Block, View
from vollschaf._modes.quiz import words
from vollschaf._quizzes import TOPICS, Task
from vollschaf._quizzes import words as topic_words
from vollschaf._quizzes.questions import Question
from vollschaf._quizzes.tasks import question_of, task_scene
from vollschaf._quizzes.tree_figure import tree_svg
from vollschaf._records.tries import Try
from vollschaf._table import Refusal
from vollschaf.hexes import Hex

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
        self._tasks, self._tries, self._on_try = tuple(tasks), list(tries), on_try
        self._noted_at = 0.0
        self._open(next(iter(self._left()), len(tasks) - 1))

    def _open(self, index: int) -> None:
        self._index, self._filled = index, 0
        self._marked: frozenset[Hex] = frozenset()
        self._wrong: frozenset[Hex] = frozenset()  # The marks that the last check found wrong.
        self._complaint: Words = ""

    @property
    def _question(self) -> Question:
        return question_of(self._tasks[self._index])

    def _left(self) -> list[int]:
        done = {each.task for each in self._tries if each.done}
        return [index for index in range(len(self._tasks)) if index not in done]

    def _mistakes(self, index: int) -> int:
        return sum(each.task == index and not each.right and not each.done for each in self._tries)

    def _solved(self) -> list[int]:
        return sorted(each.task for each in self._tries if each.done and each.right)

    def _right_at_once(self) -> int:
        return sum(not self._mistakes(index) for index in self._solved())

    @property
    def _is_done(self) -> bool:
        return self._index not in self._left()

    @property
    def is_finished(self) -> bool:
        return not self._left()

    def state_key(self) -> object:
        return self._index, self._filled, self._is_done

    def traits(self) -> dict[str, Any]:
        return super().traits() | {
            "position": self._tasks[self._index].position,
            "tasks": self._tasks,
            "solved": tuple(self._solved()),
            "mistakes": tuple(map(self._mistakes, range(len(self._tasks)))),
        }

    def learner_changed(self) -> None:
        super().learner_changed()
        self._tries = []
        self._open(0)

    def _expect(self, fits: object) -> None:
        if self._is_done or not fits:
            raise Refusal("not_now", words.NOT_NOW)

    def _note(self, cells: frozenset[Hex], text: str, *, right: bool, done: bool) -> None:
        made, since_last = Try(self._index, tuple(sorted(cells)), text, right, done), monotonic() - self._noted_at
        if not right and made in self._tries[-1:] and since_last < DOUBLE_TAP_SECONDS:
            return
        self._tries.append(made)
        self._noted_at = monotonic()
        self._complaint = ""
        if done and not self._left():
            topics = ", ".join(dict.fromkeys(task.topic for task in self._tasks))
            self.context.profile.note_quiz(topics, self._right_at_once(), len(self._tasks))
        if self._on_try:
            self._on_try(made)

    def on_click(self, cell: Hex) -> None:
        question = self._question
        self._expect(question.cells and cell in self._tasks[self._index].position.cells)
        self._marked, self._complaint = frozenset({cell}) if question.only_one else self._marked ^ {cell}, ""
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
            start = words.NOT_QUITE if self._question.only_one else words.TOO_MANY(len(self._wrong))
            # With several wrong marks, one reason is given only if it is true of them all.
            is_shared = all(reason is reasons[0] for reason in reasons)
            self._complaint = joined([start, (reasons[0] or words.TRY_AGAIN) if is_shared else words.LOOK_AT_CROSSES])
        elif marked != wanted:
            self._complaint = joined([words.MISSING(len(wanted - marked)), self._question.why_missing])

    def on_answer(self, value: int) -> None:
        question = self._question
        self._expect(value in question.options)
        right = value == question.choices[self._filled]
        self._filled += right
        done = self._filled == len(question.choices)
        self._note(frozenset(), in_language(question.options[value], "en"), right=right, done=done)
        self._complaint = "" if right else joined([words.NOT_QUITE, question.why_not_choice(value) or words.TRY_AGAIN])

    def on_reveal(self) -> None:
        self._expect(self._mistakes(self._index) >= TRIES_BEFORE_SHOWING)
        self._note(frozenset(), "", right=False, done=True)

    def on_onward(self) -> None:
        if not self._is_done or not self._left():
            raise Refusal("not_now", words.NOT_NOW)
        self._open(self._left()[0])

    def on_probe(self) -> None:
        """A tap on the field does nothing where the answer is a button."""

    def help_paragraphs(self) -> list[tuple[Words, Words]]:
        return [*words.HELP, *board_words.HELP[1:4]]

    def view(self) -> View:
        task, question, done, total = self._tasks[self._index], self._question, self._is_done, len(self._tasks)
        view = View(task_scene(task), words.WHO_WINS_HERE if question.blanks and not done else question.prompt)
        if done:
            self._show_answer(view, question)
        else:
            self._show_question(view, question)
        if question.blanks:
            picture = Text(partial(tree_svg, question, len(question.blanks) if done else self._filled, pointing=True))
            view.scene, view.stage = Scene(), [controls.picture(picture, topic_words.TREE_TITLE, look="figure")]
        self.with_marks(view.scene)
        view.announcement, view.drawable = joined([view.news, view.status, view.prompt]), False
        view.panel = [
            controls.text(TOPICS[task.topic].title if task.topic in TOPICS else topic_words.OWN_TITLE, "heading"),
            controls.meter(words.NUMBERED(number=self._index + 1, total=total), 1 - len(self._left()) / total),
        ]
        view.panel += self.who_plays()
        view.tools = [self.help_tool(board_words.HELP_TOOL)]
        return view

    def _show_question(self, view: View, question: Question) -> None:
        view.scene.tint(self._marked - self._wrong, "yellow")
        view.scene.tint(self._wrong, "orange")
        view.scene.outline(self._marked, "black", width=4)
        for cell in self._marked:
            view.scene.add_note(cell, words.WRONG_MARK if cell in self._wrong else words.MARKED)
        for x, y in map(view.scene.centre, sorted(self._wrong)):
            cross = f"M{x - 18} {y - 18}l36 36m0-36l-36 36"
            view.scene.over += [
                path(cross, stroke=ink, stroke_width=width) for ink, width in (("#fff", 13), ("#222", 8))
            ]
        how = words.TAP_ONE if question.only_one else words.TAP_ALL if question.cells else words.TAP_BELOW
        view.prompt, view.news, view.is_bad_news = how, self._complaint, bool(self._complaint)
        buttons: list[Block] = [
            controls.button(label, "answer", {"value": value}) for value, label in question.options.items()
        ]
        if question.cells:
            view.choices = {"kind": "click"}
        if question.cells and not question.only_one:
            buttons.append(
                controls.button(
                    words.CHECK, "check", icon="check", look="primary", enabled=bool(self._marked), keys=["c"]
                )
            )
        may_see = self._mistakes(self._index) >= TRIES_BEFORE_SHOWING
        view.actions = [
            *buttons,
            controls.button(
                words.SHOW_ME, "reveal", icon="hint", look="icon" if question.options else None, enabled=may_see
            ),
        ]

    def _show_answer(self, view: View, question: Question) -> None:
        view.scene.tint(question.cells, "white", 0.8)
        view.scene.outline(question.cells, "green")
        for cell in question.cells:
            view.scene.add_note(cell, words.THE_ANSWER)
        question.draw_why(view.scene, "green")
        chosen = topic_words.ANSWER(answer=question.options[question.choices[-1]]) if question.choices else ""
        solved = self._solved()
        view.status, view.prompt = (
            joined([words.RIGHT if self._index in solved else "", chosen]) or topic_words.SHOWN,
            question.why,
        )
        if self._left():
            view.actions = [controls.button(words.NEXT, "onward", icon="play", look="primary", keys=["g"])]
        else:
            view.news = words.ALL_DONE(right=self._right_at_once(), total=len(self._tasks))
