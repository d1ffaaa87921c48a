"""What a check tells the student, as text and as a page with pictures."""

import re
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from html import escape
from importlib import import_module
from typing import Any

from vollschaf._base.pages import image
from vollschaf._base.student_code import error_text, student_lines
from vollschaf._base.text import Words, in_language, joined
from vollschaf._base.words import number, place_words
from vollschaf._exercises import words
from vollschaf._exercises.attempts import SECONDS_A_CASE, Attempt, own_copy
from vollschaf._exercises.parts import Exercise
from vollschaf._exercises.pictures import counterexample
from vollschaf._rules import Move, Position
from vollschaf._rules.error_words import explain
from vollschaf._rules.errors import ReasonedError, excerpt
from vollschaf._rules.words import COLOUR_NAMES, situation

_MOST_LISTED = 12
_REPEATED = re.compile(r"(?m)^((?:.*\n){1,4}?)\1{2,}")


class Report:
    """A report is true if the function `passed`. `arguments`, `expected`, `got` and `error` describe a failure."""

    def __init__(
        self,
        exercise: Exercise,
        attempts: Sequence[Attempt],
        cases: int,
        hint: Words | None,
        language: str,
        *,
        blank: bool,
    ) -> None:
        self._exercise, self._hint, self._language = exercise, hint, language
        self._failure = failure = next((tried for tried in attempts if tried.verdict != "right"), None)
        self._blank = blank and failure is not None
        self._number = attempts.index(failure) + 1 if failure else 0
        self._function: Callable[..., Any] | None = None  # `check` sets this, to offer a trace of it.
        self.passed = failure is None
        self.cases, self.right = cases, sum(tried.verdict == "right" for tried in attempts)
        self.arguments = own_copy(failure.case) if failure else None
        self.expected = failure.expected if failure else None
        self.got = failure.returned if failure else None
        self.error = failure.error if failure and failure.verdict == "raised" else None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        lines = [self._headline()]
        if (failure := self._failure) and not self._blank:
            lines += [self._call(failure), *self._captions(failure), *self._remarks(failure), *self._trace(failure)]
            for name, argument in zip(self._exercise.parameters, failure.case, strict=True):
                if isinstance(argument, Position):
                    lines.append(f"{name} =\n{self._diagram(argument)}")
                elif isinstance(argument, frozenset):
                    lines.append(f"{name} = {sorted(argument, key=lambda item: (type(item).__name__, item))}")
        return "\n".join(map(self._said, lines))

    @property
    def _ipython_display_(self) -> Callable[[], None] | None:
        """In a notebook, a failure gets a button under its report. Anywhere else, IPython shows the report as usual."""
        ipython = sys.modules.get("IPython")
        in_notebook = ipython and hasattr(ipython.get_ipython(), "kernel")
        return self._display_with_button if in_notebook and self._failure and not self._blank else None

    def _display_with_button(self) -> None:
        from vollschaf._widgets.step_through import step_through_button

        display = import_module("IPython.display").display
        display({"text/plain": repr(self), "text/html": self._repr_html_()}, raw=True)
        if self._function and self._failure:
            label, case = self._said(words.STEP_THROUGH), own_copy(self._failure.case)
            display(step_through_button(label, self._function, case, self._language))

    def _repr_html_(self) -> str:
        parts = [f"<strong>{self._html(self._headline())}</strong>"]
        if (failure := self._failure) and not self._blank:
            parts += [f"<p>{self._html(words.SMALLEST)} <code>{escape(self._call(failure))}</code></p>"]
            parts += [self._figures(failure), *(f"<p>{self._html(remark)}</p>" for remark in self._remarks(failure))]
            if trace := self._trace(failure):
                parts.append("<pre>" + "\n".join(map(self._html, trace)) + "</pre>")
        colour = "#2e8b57" if self.passed else "#8a8f98" if self._blank else "#e07b00"
        return (
            f'<div lang="{self._language}" class="tex2jax_ignore mathjax_ignore" '
            f'style="border-left:4px solid {colour};padding:.3em .8em">{"".join(parts)}</div>'
        )

    def _said(self, text: Words) -> str:
        return in_language(text, self._language)

    def _html(self, text: Words) -> str:
        return escape(self._said(text))

    def _headline(self) -> Words:
        headline = words.PASSED if self.passed else words.NOT_WRITTEN if self._blank else words.FAILED
        if self._failure and self._failure.verdict == "endless":
            headline = words.STOPPED
        return headline(name=self._exercise.name, right=self.right, cases=self.cases)

    def _call(self, failure: Attempt) -> str:
        named = zip(self._exercise.parameters, failure.case, strict=True)
        shown = (
            name if isinstance(value, Position | frozenset) else f"{name}={_written(value)}" for name, value in named
        )
        return f"{self._exercise.name}({', '.join(shown)})"

    def _diagram(self, position: Position) -> str:
        """The last line of a diagram is notation, which exists only in English."""
        rows = str(position).rpartition("\n")[0]
        return str(position) if self._language == "en" else f"{rows}\n{self._said(situation(position))}"

    def _reason(self) -> str:
        """Says in one sentence why the function failed, for a table of grades."""
        if not (failure := self._failure) or self._blank:
            return self._said(words.REASON_BLANK) if failure else ""
        verdict: str = failure.verdict
        if verdict == "unreadable" and failure.returned is None:
            verdict = "printed" if failure.printed else "nothing"
        got = excerpt(failure.returned) if verdict == "unreadable" else _written(failure.answer)
        reason = words.REASONS[verdict](
            case=words.CASE(call=self._call(failure), number=self._number, cases=self.cases),
            got=_cut(got),
            expected=_cut(_written(failure.expected)),
            error=error_words(failure.error) if failure.error else "",
        )
        return self._said(reason)

    def _captions(self, failure: Attempt) -> list[Words]:
        expected = (words.EXPECTED_ONE_OF if self._exercise.also_right else words.EXPECTED)(
            value=_written(failure.expected)
        )
        if failure.error:
            return [expected]
        got = excerpt(failure.returned) if failure.verdict == "unreadable" else _written(failure.answer)
        return [expected, words.GOT(value=got)]

    def _pictures(self) -> list[tuple[str, str]]:
        """Returns the pictures of the failed case, each with its caption."""
        if not self._failure or self._blank:
            return []
        pictures = counterexample(self._exercise, self._failure)
        return list(zip(pictures, map(self._said, self._captions(self._failure)), strict=False))

    def _figures(self, failure: Attempt) -> str:
        captions, pictures = self._captions(failure), counterexample(self._exercise, failure)
        if not pictures:
            return f"<p>{'<br>'.join(map(self._html, captions))}</p>"
        groups = [[caption] for caption in captions] if len(pictures) == 2 else [captions]
        figures = (
            f'<div style="flex:1 1 14em;max-width:24em">{image(svg, self._said(group[0]))}'
            f"<div>{'<br>'.join(map(self._html, group))}</div></div>"
            for svg, group in zip(pictures, groups, strict=True)
        )
        return f'<div style="display:flex;flex-wrap:wrap;gap:1em 2em;margin-bottom:.7em">{"".join(figures)}</div>'

    def _remarks(self, failure: Attempt) -> list[Words]:
        remarks: list[Words] = []
        position = next((value for value in failure.case if isinstance(value, Position)), None)
        if isinstance(position, Position) and self._exercise.parameters[1:] in ((), ("alpha", "beta")):
            seat = position.to_move
            remarks.append(situation(position) if seat is None else words.TO_MOVE(name=COLOUR_NAMES[seat]))
        match failure.verdict:
            case "unreadable":
                remarks.append(words.WRONG_KIND(wanted=self._exercise.kind.wanted))
            case "raised" if failure.error:
                remarks.append(words.RAISED(error=error_words(failure.error)))
            case "endless":
                remarks.append(words.ENDLESS(seconds=number(SECONDS_A_CASE, "g")))
            case "unpruned":
                remarks.append(words.UNPRUNED(moves=failure.moves_tried))
            case "wrong" if self._exercise.kind.unordered:
                remarks += _differences(failure.expected, failure.answer)
        for move in failure.answer if isinstance(failure.answer, list) else [failure.answer]:
            if position and isinstance(move, Move) and (error := position.why_illegal(move)):
                remarks.append(words.ILLEGAL(move=repr(move), why=explain(error)))
                break
        return [*remarks, words.HINT(hint=self._hint)] if self._hint else remarks

    def _trace(self, failure: Attempt) -> list[Words]:
        lines: list[Words] = [*map(place_words, student_lines(failure.error))] if failure.error else []
        return [*lines, words.PRINTED, *_printed_lines(failure.printed)] if failure.printed else lines


def error_words(error: BaseException) -> Words:
    """Our own errors are translated. Python's stay as Python words them."""
    is_ours = isinstance(error, ReasonedError)
    return joined([type(error).__name__, explain(error)], ": ") if is_ours else error_text(error)


def _cut(text: str) -> str:
    return text if len(text) <= 60 else text[:59] + "…"


def _printed_lines(printed: str) -> list[Words]:
    """Returns the first lines. Lines that a loop prints again and again appear once."""
    if repeated := _REPEATED.search(printed + "\n"):
        before = printed[: repeated.start()].splitlines()
        if len(before) < _MOST_LISTED:
            after = printed[repeated.end() :] * ("[…]" not in printed)
            return [*before, *repeated[1].splitlines(), words.REPEATED, *after.splitlines()[:_MOST_LISTED]]
    lines = printed.splitlines()
    return [*lines[:_MOST_LISTED], *["…"] * (len(lines) > _MOST_LISTED)]


def _written(value: Any) -> str:
    if isinstance(value, list):
        more = ["…"] if len(value) > _MOST_LISTED else []
        return f"[{', '.join([*map(_written, value[:_MOST_LISTED]), *more])}]"
    return excerpt(tuple(value) if isinstance(value, tuple) else value)


def _differences(expected: list[Any], answer: list[Any]) -> list[Words]:
    wanted, given = Counter(map(_written, expected)), Counter(map(_written, answer))
    surplus = given - wanted
    found = [
        (words.MISSING, list(wanted - given)),
        (words.NOT_WANTED, [item for item in surplus if item not in wanted]),
        (words.TWICE, [item for item in surplus if item in wanted]),
    ]
    return [remark(items=", ".join(items[:_MOST_LISTED])) for remark, items in found if items]
