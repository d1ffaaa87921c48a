"""Traits that show a mode's state instead of holding their own."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from traitlets import TraitType
from traitlets.utils.bunch import Bunch

if TYPE_CHECKING:
    from vollschaf._widgets.board import Board

_Value = TypeVar("_Value")


class Mirror(TraitType, Generic[_Value]):  # type: ignore[type-arg]  # In Colab's traitlets it takes no parameters.
    """Observed and linked like any trait. Assigning to it asks the mode, which may refuse."""

    if TYPE_CHECKING:

        def __get__(self, obj: "Board", cls: Any = None) -> _Value: ...  # type: ignore[override]

    def __init__(self, absent: Any = None, *, help: str) -> None:
        """`absent` is the value in modes that have no such thing."""
        super().__init__(default_value=None, allow_none=True, help=help)
        self.absent = absent

    def get(self, obj: "Board", cls: Any = None) -> Any:  # type: ignore[override]
        return obj._mirrored(str(self.name), self.absent)

    def set(self, obj: "Board", value: Any) -> None:  # type: ignore[override]
        obj._assign(str(self.name), value)


def mirror_changes(board: "Board", old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[Bunch]:
    """What observers are to be told, given a mode's values before and after."""
    for name, trait in board.traits().items():
        if isinstance(trait, Mirror):
            before, after = old.get(name, trait.absent), new.get(name, trait.absent)
            if before != after:
                yield Bunch(name=name, old=before, new=after, owner=board, type="change")
