"""Decides one student's points. A hand-in's process only gives answers, which are judged here, out of its reach."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from itertools import product
from typing import NamedTuple, TypeAlias, TypeVar

from vollschaf._base.student_code import shortened
from vollschaf._base.text import Words, _, in_language, number
from vollschaf._coursework.exercises.attempts import Attempt, judged
from vollschaf._coursework.exercises.checking import called
from vollschaf._coursework.exercises.own import without_answers
from vollschaf._coursework.exercises.parts import Case, Exercise
from vollschaf._coursework.exercises.report import Findings
from vollschaf._coursework.grading import answering
from vollschaf._coursework.grading.answering import COLLECTIONS, Answers, Candidate, CaseAnswer, Given, Questions
from vollschaf._coursework.hand_ins.copies import Shape
from vollschaf._coursework.hand_ins.problems import HandInError, problem_words
from vollschaf._coursework.hand_ins.runner import NO_ANSWER, HandInRunner
from vollschaf._coursework.hand_ins.running import Program
from vollschaf._coursework.hand_ins.source import defines
from vollschaf._coursework.hand_ins.worker import WorkerLostError

Exercises: TypeAlias = Mapping[str, Given]
StandIns: TypeAlias = Sequence[tuple[str, str]]
"""The exercises that a model replaces, each with its kind of collection."""
Result = TypeVar("Result")

STATES = ("blank", "misnamed", "broken", "wrong", "borrowed", "passed")  # The best comes last.

_SECONDS_TO_LIST = 20
_MOST_CANDIDATES = 60
_MOST_KILLS_AN_EXERCISE = 3


class Mark(NamedTuple):
    """`reason` is one sentence for the table. `text` and `pictures` are for the student's page."""

    state: str
    reason: str
    text: str = ""
    pictures: tuple[tuple[str, str], ...] = ()
    right: float = 0
    place: str = ""
    helped_by: tuple[str, ...] = ()  # The exercises whose model solution stood in for the student's.
    shape: Shape = Shape()
    is_final: bool = True  # If not, a later cell may have spoilt something that the function needs.

    @property
    def passed(self) -> bool:
        return self.state == "passed"

    @property
    def works(self) -> bool:
        return self.state in ("passed", "borrowed")

    def rank(self) -> tuple[int, float]:
        return STATES.index(self.state), self.right


class ClassMarker:
    def __init__(self, given: Exercises, seconds: float, language: str) -> None:
        self.given, self.seconds, self.language = given, seconds, language
        self.exercises = {name: answering.exercise_of(each) for name, each in given.items()}
        self.shortcuts = {name: answering.shortcuts_for(each) for name, each in self.exercises.items()}

    def marks(self, runners: list[HandInRunner]) -> dict[str, Mark]:
        """Returns one student's best mark for each exercise, from all of their files."""
        best = dict.fromkeys(self.given, Mark("blank", in_language(_("Not written."), self.language)))
        for runner in runners:
            with closing(runner):
                if wanted := [name for name in best if not best[name].passed]:
                    for name, found in _FileMarker(self, runner).marks(wanted).items():
                        best[name] = max(found, best[name], key=Mark.rank)
        return {name: each._replace(reason=shortened(each.reason)) for name, each in best.items()}


class _FileMarker:
    """Hints and stand-ins need an exercise's answers. A teacher's own may be secret, so a process that has seen them is
    replaced before it is asked that exercise again."""

    def __init__(self, marker: ClassMarker, runner: HandInRunner) -> None:
        self._marker, self._runner = marker, runner
        self._graded, self._language = list(marker.given), marker.language
        self._shown: set[str] = set()

    def marks(self, wanted: list[str]) -> dict[str, Mark]:
        whole = self._runner.program
        code = "\n".join(cell.text for cell in whole.cells)
        marks: dict[str, Mark] = {}
        # Candidates go on to new processes, so they are all listed before any answers are shown.
        listings = {name: self._listing(name) for name in self._graded if name in code}
        for name, (listing, broken) in listings.items():
            if tried := self._tries(name, [(each, ()) for each in listing]) + broken:
                marks[name] = max(tried, key=Mark.rank)
        self._with_model_helpers({name: listing for name, (listing, __) in listings.items()}, marks)
        for name in wanted if "def " in code or "lambda" in code else ():
            if (name not in marks or marks[name].state == "blank") and (found := self._misnamed(name)):
                marks[name] = found
        # A function that later cells may have spoilt gets another try, in a run that ends with its own cell.
        for name in [name for name in marks if not marks[name].is_final]:
            last = max((n for n, cell in enumerate(whole.cells) if defines(name, [cell.text])), default=None)
            if last is not None and whole.cells[last + 1 :]:
                self._restart(self._runner.program._replace(cells=whole.cells[: last + 1]))
                tried = self._tries(name, [(each, ()) for each in self._listing(name)[0]])
                marks[name] = next((each for each in tried if each.passed), marks[name])
        return marks

    def _with_model_helpers(self, listings: dict[str, list[Candidate]], marks: dict[str, Mark]) -> None:
        """A mistake costs only one point, so a model stands in for each helper that has failed, and for no other.

        A helper that is right once its own helpers are must be known first, so those that use the fewest come first.
        """
        for name in sorted(listings, key=lambda name: max((len(each.uses) for each in listings[name]), default=0)):
            if name in marks and not marks[name].works:
                helped: list[tuple[Candidate, StandIns]] = []
                for candidate in {each.place: each for each in reversed(listings[name])}.values():
                    failed = [other for other in candidate.uses if other not in marks or not marks[other].works]
                    helped += [(candidate, chosen) for chosen in product(*map(self._stand_ins, failed)) if chosen]
                marks[name] = next((each for each in self._tries(name, helped) if each.passed), marks[name])

    def _stand_ins(self, name: str) -> StandIns:
        """Offers the model once for each kind of collection that the student's code may expect of it."""
        return [(name, kind) for kind in (COLLECTIONS if self._marker.exercises[name].kind.unordered else ["list"])]

    def _listing(self, name: str) -> tuple[list[Candidate], list[Mark]]:
        others = [other for other in self._graded if other != name]
        try:
            found, errors = self._runner.call(answering.candidates, name, self._graded, seconds=_SECONDS_TO_LIST)
            listing = [
                each._replace(
                    place=shortened(str(each.place)), uses=tuple(other for other in others if other in each.uses)
                )
                for each in found[:_MOST_CANDIDATES]
            ]
            return listing, [self._broken(name, error) for error in errors]
        except NO_ANSWER as error:
            return [], [self._broken(name, error)]

    def _tries(self, name: str, ways: Iterable[tuple[Candidate, StandIns]]) -> list[Mark]:
        """Tries the candidates until one passes. One that ends the process or hangs costs only itself."""
        marks, kills = [], 0
        for candidate, stand_ins in ways:
            try:
                found = self._mark(name, candidate, stand_ins)
            except NO_ANSWER as error:
                found = self._broken(name, error)
                kills += 1
            marks.append(found._replace(place=candidate.place))
            if found.passed or kills >= _MOST_KILLS_AN_EXERCISE:
                break
        return marks

    def _mark(self, name: str, candidate: Candidate, stand_ins: StandIns) -> Mark:
        answers, exercise = self._ask(name, candidate, stand_ins), self._marker.exercises[name]
        cases = list(exercise.cases())
        attempts = [_attempt(exercise, case, reply) for case, reply in zip(cases, answers.replies, strict=False)]
        has_failed = not all(tried.is_right for tried in attempts)
        if not has_failed and len(attempts) < len(cases):
            raise ValueError("answers are missing")
        if not has_failed and (shortcut := answers.shortcut or self._shortcut_behind_caches(name)):
            why = _("The work is done by the package's own {function}, so there is no point for it.")
            return self._said("borrowed", why(function=shortcut))
        hint = self._hint(name) if has_failed and not stand_ins and not answers.is_blank else ""
        findings = Findings(called(exercise, answers.name), attempts, hint, self._language, blank=answers.is_blank)
        found = _mark_of(findings)._replace(shape=answers.shape.as_text())
        if not has_failed:
            return found._replace(helped_by=tuple(other for other, __ in stand_ins))
        troubles = [in_language(problem_words(error), self._language) for error in answers.causes]
        return found._replace(
            reason=" ".join([found.reason, *troubles[:1]]),
            text="\n".join([found.text, *troubles]),
            is_final=answers.is_final,
        )

    def _ask(self, name: str, candidate: Candidate, stand_ins: StandIns) -> Answers:
        if name in self._shown:
            self._restart(self._runner.program)
        given = self._marker.given[name]
        blank = given if isinstance(given, str) else without_answers(given)
        models = [(self._with_answers(other), collection) for other, collection in stand_ins]
        questions = Questions(blank, self._graded, self._marker.shortcuts[name], models, self._language)
        return self._call(answering.answers, candidate, questions)

    def _shortcut_behind_caches(self, name: str) -> str:
        with suppress(*NO_ANSWER):
            return self._call(answering.shortcut_behind_caches) if self._marker.shortcuts[name] else ""
        return ""

    def _hint(self, name: str) -> str:
        with suppress(*NO_ANSWER):
            return str(self._call(answering.hint, self._with_answers(name), self._language))
        return ""

    def _misnamed(self, name: str) -> Mark | None:
        """A right function of another name may be there for another purpose, so it gets no point."""
        why = _("Your function {other} gives the right answers. To get the point, call it {name}.")
        with suppress(*NO_ANSWER):
            # The lessons hand out bots of their own.
            if name != "bot" and (other := self._call(answering.other_name, self._with_answers(name), self._graded)):
                return self._said("misnamed", why(other=other, name=name))
        return None

    def _with_answers(self, name: str) -> Given:
        if not isinstance(given := self._marker.given[name], str):
            self._shown.add(name)
        return given

    def _restart(self, program: Program) -> None:
        self._runner.restart(program)
        self._shown.clear()

    def _call(self, function: Callable[..., Result], *arguments: object) -> Result:
        return self._runner.call(function, *arguments, seconds=self._marker.seconds)

    def _broken(self, name: str, error: Exception) -> Mark:
        exercise = self._marker.exercises[name]
        cases = list(exercise.cases())
        match error:
            case WorkerLostError(is_late=True, is_overall=False, note=int(index)) if 0 <= index < len(cases):
                stopped = [judged(exercise, Attempt(cases[index], "endless"))]
                return _mark_of(Findings(exercise, stopped, None, self._language, blank=False, first_number=index + 1))
            case WorkerLostError(is_late=True):
                why = _("Never ended, and was stopped after {seconds} s.", seconds=number(self._marker.seconds, "g"))
                return self._said("broken", why)._replace(is_final=False)
            case WorkerLostError():
                return self._said("broken", _("The code ended the whole program."))
            case HandInError():
                return self._said("broken", problem_words(error))
        return self._said("broken", _("The check broke down: {error}.", error=str(error)))

    def _said(self, state: str, why: Words) -> Mark:
        reason = in_language(why, self._language)
        return Mark(state, reason, reason)


def _attempt(exercise: Exercise, case: Case, reply: CaseAnswer) -> Attempt:
    """Whatever the reply says of itself, only its answer can make it right."""
    tried = Attempt(case, "answered", None, reply.said, reply.lines, reply.printed, reply.searched)
    match reply.verdict:
        case "unreadable" | "raised" | "endless" as verdict:
            tried.verdict = verdict
        case _:
            tried.answer = exercise.kind.read(reply.answer)
    return judged(exercise, tried)


def _mark_of(findings: Findings) -> Mark:
    state = "passed" if findings.failure is None else "blank" if findings.is_blank else "wrong"
    return Mark(state, findings.reason(), findings.text(), tuple(findings.pictures()), findings.right / findings.cases)
