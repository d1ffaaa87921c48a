"""What an exercise is made of."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from vollschaf._base.text import Text, Words, _
from vollschaf._coursework.exercises.answers import AnswerKind

Case: TypeAlias = tuple[Any, ...]


class AnyOf(list[Any]):
    """Answers that are equally good."""


@dataclass(frozen=True)
class Exercise:
    name: str
    parameters: tuple[str, ...]
    kind: AnswerKind
    cases: Callable[[], Iterable[Case]]
    """The smallest case comes first, so that the first failure is the easiest to understand."""
    solution: Callable[..., Any]
    wrong_solutions: Mapping[Callable[..., Any], Words] = field(default_factory=dict)
    """Maps common wrong solutions to hints. A student whose answers all match one of them gets its hint.

    Where a wrong solution has a choice, it returns `AnyOf` its answers.
    """
    also_right: Callable[..., bool] | None = None
    """If a case has several right answers, this is given an answer and the case, and tells whether it is one."""
    evidence: Callable[..., None] | None = None
    """This is given a scene and the case, and draws why the expected number is right."""
    most_searched: Callable[..., int] | None = None
    """This is given the case. A search that tries moves in more positions than it returns has not pruned."""
    tick: Text = _("✓ {name}: all {cases} cases are right.")
    """This says what has been checked, if all cases pass."""
    hint: str | None = None
    """This is shown for any failure that has no better hint."""

    def signature(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"

    def accepts(self, answer: object, expected: object, case: Case) -> bool:
        return answer == expected or (self.also_right is not None and self.also_right(answer, *case))
