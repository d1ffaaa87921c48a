"""Traits that show a mode's state instead of holding their own, and the telling of their observers."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from traitlets import All, EventHandler, HasTraits, TraitError, TraitType
from traitlets.utils.bunch import Bunch

from vollschaf._base.locks import Pump, is_behind_the_scenes
from vollschaf._base.student_code import student_lines
from vollschaf._base.text import joined
from vollschaf._rules.error_words import explain
from vollschaf._table.printing import prints_going_to
from vollschaf._viewer import Viewer, words

_Value = TypeVar("_Value")


class ModeTrait(TraitType, Generic[_Value]):  # type: ignore[type-arg]  # In Colab's traitlets it takes no parameters.
    """Observed and linked like any trait. Assigning to it asks the mode, which may refuse."""

    if TYPE_CHECKING:

        def __get__(self, obj: "HasModeTraits", cls: Any = None) -> _Value: ...  # type: ignore[override]

    def __init__(self, absent: Any = None, *, help: str) -> None:
        """`absent` is the value in modes that have no such thing."""
        super().__init__(default_value=None, allow_none=True, help=help)
        self.absent = absent

    def get(self, obj: "HasModeTraits", cls: Any = None) -> Any:  # type: ignore[override]
        value = obj._mirrored_values().get(str(self.name), self.absent)
        return value.copy() if isinstance(value, dict) else value

    def set(self, obj: "HasModeTraits", value: Any) -> None:  # type: ignore[override]
        mode = obj._viewer.mode
        if hasattr(mode, f"set_{self.name}"):
            obj._viewer.assign(str(self.name), value)
        elif value != self.get(obj):
            raise TraitError(f"{self.name!r} can't be set on a board in {mode.NAME} mode.")


class ModeDictTrait(ModeTrait[_Value]):
    """A dictionary that can also be changed in place."""

    def get(self, obj: "HasModeTraits", cls: Any = None) -> Any:  # type: ignore[override]
        live = _LiveDict(super().get(obj) or {})
        live.board, live.name = obj, str(self.name)
        return live


def _writing_through(method: str) -> Callable[..., Any]:
    def change(self: "_LiveDict", *arguments: Any, **options: Any) -> Any:
        viewer = self.board._viewer  # Not the trait, which stands still while observers are told.
        current = dict(viewer.steadily(lambda: viewer.mode.traits())[self.name])
        result = getattr(current, method)(*arguments, **options)
        setattr(self.board, self.name, current)
        dict.clear(self)
        dict.update(self, getattr(self.board, self.name))
        return self if result is current else result

    return change


class _LiveDict(dict[Any, Any]):
    board: "HasModeTraits"
    name: str

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


for _method in ("__setitem__", "__delitem__", "__ior__", "clear", "pop", "popitem", "setdefault", "update"):
    setattr(_LiveDict, _method, _writing_through(_method))


class _IsolatedObserver:
    """An observer whose failure doesn't keep the news from the next. It equals its handler, for `unobserve`."""

    def __init__(self, handler: Callable[[Bunch], object]) -> None:
        self.handler = handler

    def __call__(self, change: Bunch) -> None:
        try:
            self.handler(change)
        except Exception as error:
            if not (isinstance(change.get("owner"), HasModeTraits) and change["owner"]._telling.runs_here):
                raise
            change["owner"]._failures.append(error)

    def __eq__(self, other: object) -> bool:
        return bool(self.handler == getattr(other, "handler", other))

    def __hash__(self) -> int:
        return hash(self.handler)


class HasModeTraits(HasTraits):
    def _mirror(self, viewer: Viewer) -> None:
        self._viewer, self._telling = viewer, Pump(self._tell_changes)
        self._failures: list[Exception] = []
        self._told = self._mirrored_values()

    def observe(self, handler: Any, names: Any = All, type: Any = "change") -> None:
        super().observe(handler if isinstance(handler, EventHandler) else _IsolatedObserver(handler), names, type)

    def _mirrored_values(self) -> dict[str, Any]:
        """An observer sees the state that it is being told of, whatever has happened since."""
        return self._told if self._telling.runs_here else self._viewer.steadily(lambda: self._viewer.mode.traits())

    def _tell_observers(self) -> None:
        self._telling()

    def _tell_changes(self) -> None:
        viewer, old, unseen = self._viewer, self._told, is_behind_the_scenes()
        self._told, printed = viewer.steadily(lambda: viewer.mode.traits()), viewer.runner.printed
        with prints_going_to(viewer.keep_printed, echo=True) if unseen else nullcontext():
            for name in sorted(old.keys() | self._told.keys()):
                if isinstance(trait := getattr(type(self), name, None), ModeTrait):
                    before, after = old.get(name, trait.absent), self._told.get(name, trait.absent)
                    if before != after:
                        self.notify_change(Bunch(name=name, old=before, new=after, owner=self, type="change"))
        failures, self._failures = self._failures, []
        if failures or viewer.runner.printed is not printed:
            with viewer.changing():
                for error in failures[:1]:
                    what = joined([explain(error), *student_lines(error)], "\n")
                    viewer.observer_problem = words.OBSERVER_FAILED(error=what)
        if failures and not unseen:
            raise failures[0]
