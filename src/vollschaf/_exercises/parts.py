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
    """The smallest case comes first, so that the first failure is the easiest to understand."""
    solution: Callable[..., Any]
    wrong_solutions: Mapping[Callable[..., Any], Words] = field(default_factory=dict)
    """Maps common wrong solutions to hints. A student whose answers all match one of them gets its hint."""
    also_right: Callable[..., bool] | None = None
    """If a case has several right answers, this is given an answer and the case, and tells whether it is one."""
    evidence: Callable[..., None] | None = None
    """This is given a scene and the case, and draws why the expected number is right."""
    too_many_moves: Callable[..., int | None] | None = None
    """This is given the case. A search that tries as many moves as it returns has not pruned."""
    hint: str | None = None
    """This is shown for any failure that has no better hint."""

    def signature(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"

    def accepts(self, answer: object, expected: object, case: Case) -> bool:
        return answer == expected or (self.also_right is not None and self.also_right(answer, *case))
