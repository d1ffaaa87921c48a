"""What a check tells the student, as text and as a page with pictures."""

import re
import sys
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from html import escape
from importlib import import_module
from typing import Any

from vollschaf._base.checks import as_whole
from vollschaf._base.pages import image
from vollschaf._base.student_code import place_words
from vollschaf._base.text import Words, _, in_language, number
from vollschaf._coursework.exercises.answers import FURTHEST_DRAWN, near
from vollschaf._coursework.exercises.attempts import SECONDS_A_CASE, Attempt, own_copy
from vollschaf._coursework.exercises.parts import Exercise
from vollschaf._grid.scene import Scene, text
from vollschaf._grid.svg import paint_svg
from vollschaf._rules import Move, Position, Split
from vollschaf._rules.errors import excerpt, explain
from vollschaf._rules.scenes import position_scene
from vollschaf._rules.sentences import COLOUR_NAMES, situation
from vollschaf.hexes import Hex, distance, within

SMALLEST = _("The smallest case that goes wrong:")
REASONS = {
    "wrong": _("Wrong for {case}: gave {got}, expected {expected}."),
    "unreadable": _("Wrong kind of answer for {case}: gave {got}, expected {expected}."),
    "nothing": _("Returned nothing for {case}."),
    "printed": _("Printed, but returned nothing, for {case}."),
    "raised": _("Raised an error for {case}: {error}."),
    "endless": _("Never ended for {case}."),
    "unpruned": _("Searched more than alpha-beta does for {case}."),
}


def counterexample(exercise: Exercise, failure: Attempt) -> list[str]:
    """Returns SVG pictures of the expected answer and of the student's, leaving out those with nothing to draw."""
    expected, draw = _setting(exercise, failure), exercise.kind.draw
    scenes = [expected]
    if draw:
        draw(expected, failure.expected)
    if exercise.evidence:
        exercise.evidence(expected, *failure.case)
    if draw and failure.verdict == "wrong":
        scenes.append(_setting(exercise, failure))
        draw(scenes[1], failure.answer)
    in_view = set[Hex]().union(*(scene.in_view for scene in scenes))
    if not in_view:
        return []
    for scene in scenes:
        if _field_in(failure) is None:
            scene.add_cells(in_view)
        scene.in_view = in_view
        _name_cells(scene, exercise, failure)
    return [paint_svg(scene, exercise.signature(), min(340, 0.7 * scene.data()["view"][2])) for scene in scenes]


def _setting(exercise: Exercise, failure: Attempt) -> Scene:
    given = dict(zip(exercise.parameters, failure.case, strict=True))
    cells = [value for name, value in given.items() if isinstance(value, Hex) and name != "direction"]
    field, scene = _field_in(failure), Scene()
    if isinstance(field, Position):
        scene = position_scene(field)
        if cells and isinstance(direction := given.get("direction"), Hex) and direction != (0, 0):
            scene.arrow(cells[0], cells[0] + direction, "black", width=6)
    elif field:
        scene.add_cells(field)
        if isinstance(field, dict):
            scene.over += [
                text(f"{cost:g}", x, y - 29, 19)
                for (x, y), cost in zip(map(scene.centre, field), field.values(), strict=True)
            ]
    elif cells := near(cells):
        radius = as_whole(given.get("radius", 1 + (exercise.name == "diagonals"))) or 1
        reach = min(max(1, radius, distance(cells[0], cells[-1])), FURTHEST_DRAWN)
        around = within((0, 0), distance(cells[0], (0, 0))) if "cell" in given else []
        scene.add_cells([*within(cells[0], reach), *around])
    return scene


def _field_in(failure: Attempt) -> Position | Collection[Hex] | None:
    fields = (
        value
        for value in sorted(failure.case, key=lambda value: not isinstance(value, dict))  # Costs come before a path.
        if isinstance(value, Position)
        or (isinstance(value, frozenset | list | dict) and all(isinstance(cell, Hex) for cell in value))
    )
    return next(fields, None)


def _name_cells(scene: Scene, exercise: Exercise, failure: Attempt) -> None:
    scene.show_coordinates()
    names: dict[Hex, list[str]] = {}
    for name, value in zip(exercise.parameters, failure.case, strict=True):
        if isinstance(value, Hex) and name != "direction" and value in scene.cells:
            names.setdefault(value, []).append(name)
    for cell, given in names.items():
        if "stack" not in scene.cells[cell]:
            scene.outline([cell], "purple", width=5)
        x, y = scene.centre(cell)
        scene.over.append(text(", ".join(given), x, y - 32 * ("stack" in scene.cells[cell]), 22))


_MOST_LISTED = 12
_REPEATED = re.compile(r"(?m)^((?:.*\n){1,4}?)\1{2,}")


class CheckReport:
    """A report is true if the function `passed`. `arguments`, `expected`, `got` and `error` describe a failure."""

    def __init__(self, findings: "Findings", function: Callable[..., Any]) -> None:
        self._findings = findings
        self._function = function
        failure = findings.failure
        self.passed = failure is None
        self.cases = findings.cases
        self.right = findings.right
        self.arguments = own_copy(failure.case) if failure else None
        self.expected = failure.expected if failure else None
        self.got = failure.returned if failure else None
        self.error = failure.error if failure and failure.verdict == "raised" else None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self._findings.text()

    def _repr_html_(self) -> str:
        return self._findings.html()

    @property
    def _ipython_display_(self) -> Callable[[], None] | None:
        """In a notebook, a failure gets a button under its report. Anywhere else, IPython shows the report as usual."""
        ipython = sys.modules.get("IPython")
        in_notebook = ipython and hasattr(ipython.get_ipython(), "kernel")
        return self._display_with_button if in_notebook and not self.passed and not self._findings.is_blank else None

    def _display_with_button(self) -> None:
        from vollschaf._coursework.exercises.step_through import step_through_button

        display, findings = import_module("IPython.display").display, self._findings
        display({"text/plain": repr(self), "text/html": self._repr_html_()}, raw=True)
        if findings.failure:
            arguments = own_copy(findings.failure.case)
            display(step_through_button(self._function, arguments, *findings.wrong_cells(), findings.language))


class Findings:
    """What a check has found, in words and pictures. `failure` is the first attempt that is not right."""

    def __init__(
        self,
        exercise: Exercise,
        attempts: Sequence[Attempt],
        hint: Words | None,
        language: str,
        *,
        blank: bool,
        first_number: int = 1,
    ) -> None:
        self._exercise = exercise
        self._hint = hint
        self.language = language
        self.failure = next((tried for tried in attempts if not tried.is_right), None)
        self.is_blank = blank and self.failure is not None
        self.cases = len(list(exercise.cases()))
        self.right = sum(tried.is_right for tried in attempts)
        self._asked = len(attempts)
        self._number = next((number for number, tried in enumerate(attempts, first_number) if not tried.is_right), 0)

    def wrong_cells(self) -> tuple[set[Hex], set[Hex]]:
        """Returns the cells that the failed answer lacks, and those that it should not have."""
        failure = self.failure
        if failure is None or failure.verdict != "wrong" or self._exercise.also_right:
            return set(), set()
        expected, got = _cells_in(failure.expected), _cells_in(failure.answer)
        return expected - got, got - expected

    def text(self) -> str:
        lines = [self._headline()]
        if (failure := self.failure) and not self.is_blank:
            lines += [self._call(failure), *self._captions(failure), *self._remarks(failure), *self._trace(failure)]
            for name, argument in zip(self._exercise.parameters, failure.case, strict=True):
                if isinstance(argument, Position):
                    lines.append(f"{name} =\n{self._diagram(argument)}")
                elif isinstance(argument, frozenset):
                    lines.append(f"{name} = {sorted(argument, key=lambda item: (type(item).__name__, item))}")
        return "\n".join(map(self._said, lines))

    def html(self) -> str:
        parts = [f"<strong>{self._html(self._headline())}</strong>"]
        if (failure := self.failure) and not self.is_blank:
            parts += [f"<p>{self._html(SMALLEST)} <code>{self._html(self._call(failure))}</code></p>"]
            parts += [self._figures(failure), *(f"<p>{self._html(remark)}</p>" for remark in self._remarks(failure))]
            if trace := self._trace(failure):
                parts.append("<pre>" + "\n".join(map(self._html, trace)) + "</pre>")
        colour = "#2e8b57" if self.failure is None else "#8a8f98" if self.is_blank else "#e07b00"
        return (
            f'<div lang="{self.language}" class="tex2jax_ignore mathjax_ignore" '
            f'style="border-left:4px solid {colour};padding:.3em .8em">{"".join(parts)}</div>'
        )

    def _said(self, text: Words) -> str:
        return in_language(text, self.language).encode(errors="backslashreplace").decode()

    def _html(self, text: Words) -> str:
        return escape(self._said(text))

    def _headline(self) -> Words:
        if self.failure is None:
            headline = self._exercise.tick
        elif self.failure.verdict == "endless":
            headline = _("✗ {name}: not yet. It had to be stopped.")
        elif self.is_blank:
            headline = _("○ {name} returns nothing yet. Write your code, with a return, and run the cell again.")
        elif self._asked < self.cases:
            headline = _("✗ {name}: not yet. The check could not go on to the last case.")
        else:
            headline = _("✗ {name}: not yet. {right} of {cases} cases are right.")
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
        return str(position) if self.language == "en" else f"{rows}\n{self._said(situation(position))}"

    def reason(self) -> str:
        """Says in one sentence why the function failed, for a table of grades."""
        if not (failure := self.failure) or self.is_blank:
            return self._said(_("Not written.")) if failure else ""
        verdict: str = failure.verdict
        if verdict == "unreadable" and failure.said == "None":
            verdict = "printed" if failure.printed else "nothing"
        reason = REASONS[verdict](
            case=_("{call}, case {number} of {cases}", call=self._call(failure), number=self._number, cases=self.cases),
            got=failure.said or _cut(_written(failure.answer)),
            expected=_cut(_written(failure.expected)),
            error=failure.said,
        )
        return self._said(reason)

    def _captions(self, failure: Attempt) -> list[Words]:
        expected = (_("Expected, for example: {value}") if self._exercise.also_right else _("Expected: {value}"))(
            value=_written(failure.expected)
        )
        if failure.verdict in ("raised", "endless"):
            return [expected]
        return [expected, _("Yours: {value}", value=failure.said or _written(failure.answer))]

    def pictures(self) -> list[tuple[str, str]]:
        """Returns the pictures of the failed case, each with its caption."""
        if not self.failure or self.is_blank:
            return []
        pictures = counterexample(self._exercise, self.failure)
        return list(zip(pictures, map(self._said, self._captions(self.failure)), strict=False))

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
            remarks.append(situation(position) if seat is None else _("{name} is to move.", name=COLOUR_NAMES[seat]))
        match failure.verdict:
            case "unreadable":
                remarks.append(_("The answer should be {wanted}.", wanted=self._exercise.kind.wanted))
            case "raised":
                remarks.append(_("Your code raised {error}", error=failure.said))
            case "endless":
                endless = _("Your code was still running after {seconds} seconds. Is there a loop that never ends?")
                remarks.append(endless(seconds=number(SECONDS_A_CASE, "g")))
                if failure.lines:
                    remarks.append(_("It was stopped here:"))
            case "unpruned" if self._exercise.most_searched:
                remarks.append(
                    _(
                        "The value is right, but your search tried moves in {count} positions. In any order of moves, "
                        "alpha-beta needs at most {most}. Hand the current alpha and beta down to each child, and "
                        "leave the loop once alpha >= beta.",
                        count=failure.searched,
                        most=self._exercise.most_searched(*failure.case),
                    )
                )
            case "wrong" if self._exercise.kind.unordered:
                remarks += _differences(failure.expected, failure.answer)
            case "wrong" if isinstance(failure.expected, dict) and isinstance(failure.answer, dict):
                wanted, given = failure.expected, failure.answer
                remarks += _differences(_entries_not_in(given, wanted), _entries_not_in(wanted, given))
        for move in failure.answer if isinstance(failure.answer, list) else [failure.answer]:
            if position and isinstance(move, Move) and (error := position.why_illegal(move)):
                remarks.append(_("{move} is not allowed. {why}", move=repr(move), why=explain(error)))
                break
        return [*remarks, _("Hint: {hint}", hint=self._hint)] if self._hint else remarks

    def _trace(self, failure: Attempt) -> list[Words]:
        lines: list[Words] = [*map(place_words, failure.lines)]
        return (
            [*lines, _("In this case your code printed:"), *_printed_lines(failure.printed)]
            if failure.printed
            else lines
        )


def _cells_in(answer: object) -> set[Hex]:
    """A move counts as the cell where it ends."""
    if isinstance(answer, list):
        return set[Hex]().union(*map(_cells_in, answer))
    return {answer} if isinstance(answer, Hex) else {answer.target} if isinstance(answer, Split) else set()


def _cut(text: str) -> str:
    return text if len(text) <= 60 else text[:59] + "…"


def _printed_lines(printed: str) -> list[Words]:
    """Returns the first lines. Lines that a loop prints again and again appear once."""
    if repeated := _REPEATED.search(printed + "\n"):
        before = printed[: repeated.start()].splitlines()
        if len(before) < _MOST_LISTED:
            after = "" if "[…]" in printed else printed[repeated.end() :]
            return [
                *before,
                *repeated[1].splitlines(),
                _("(This was printed again and again.)"),
                *after.splitlines()[:_MOST_LISTED],
            ]
    lines = printed.splitlines()
    return [*lines[:_MOST_LISTED], "…"] if len(lines) > _MOST_LISTED else [*lines]


def _written(value: Any) -> str:
    if isinstance(value, list):
        more = ["…"] if len(value) > _MOST_LISTED else []
        return f"[{', '.join([*map(_written, value[:_MOST_LISTED]), *more])}]"
    return excerpt(tuple(value) if isinstance(value, tuple) else value)


def _entries_not_in(other: dict[Any, Any], entries: dict[Any, Any]) -> list[dict[Any, Any]]:
    return [{key: value} for key, value in entries.items() if (key, value) not in other.items()]


def _differences(expected: list[Any], answer: list[Any]) -> list[Words]:
    wanted, given = Counter(map(_written, expected)), Counter(map(_written, answer))
    surplus = given - wanted
    found = [
        (_("Missing: {items}"), list(wanted - given)),
        (_("Should not be there: {items}"), [item for item in surplus if item not in wanted]),
        (_("There more than once: {items}"), [item for item in surplus if item in wanted]),
    ]
    return [remark(items=", ".join(items[:_MOST_LISTED])) for remark, items in found if items]
