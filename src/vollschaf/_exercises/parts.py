"""What an exercise is made of."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from vollschaf._base.text import Words
from vollschaf._exercises.answers import Kind

Case: TypeAlias = tuple[Any, ...]


@dataclass(frozen=True)
class Exercise:
    name: str
    parameters: tuple[str, ...]
    kind: Kind
    cases: Callable[[], Iterable[Case]]
    """Smallest first, so that the first failure is the easiest to understand."""
    solution: Callable[..., Any]
    slips: Mapping[Callable[..., Any], Words] = field(default_factory=dict)
    """Common wrong solutions, and the hint for a student whose answers are all the same as one's."""
    also_right: Callable[..., bool] | None = None
    """Given an answer and the case; for questions that have several right answers."""
    evidence: Callable[..., None] | None = None
    """Given a scene and the case, draws why a number is what it is."""
    too_many_moves: Callable[..., int | None] | None = None
    """Given the case: a search that tries this many moves has not pruned."""
    hint: str | None = None
    """For any other failure."""

    def signature(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"

    def accepts(self, answer: object, expected: object, case: Case) -> bool:
        return answer == expected or (self.also_right is not None and self.also_right(answer, *case))
