"""Traits that read and write a mode's state instead of holding a value of their own."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from traitlets import All, EventHandler, HasTraits, TraitError, TraitType
from traitlets.utils.bunch import Bunch

from vollschaf._base.changes import Job, Stage, atomic, is_in_background, state_lock
from vollschaf._base.student_code import student_lines
from vollschaf._base.text import joined
from vollschaf._rules.error_words import explain
from vollschaf._table.printing import prints_going_to
from vollschaf._viewer import Viewer, words

_Value = TypeVar("_Value")


class ModeTrait(TraitType, Generic[_Value]):  # type: ignore[type-arg]  # In Colab's traitlets it takes no parameters.
    """A trait whose value is `mode.traits()[name]`. Assigning to it calls `mode.set_<name>`, which may refuse."""

    if TYPE_CHECKING:

        def __get__(self, obj: "HasModeTraits", cls: Any = None) -> _Value: ...  # type: ignore[override]

    def __init__(self, absent: Any = None, *, help: str) -> None:
        """`absent` is the value in modes that have no such thing."""
        super().__init__(default_value=None, allow_none=True, help=help)
        self.absent = absent

    def get(self, obj: "HasModeTraits", cls: Any = None) -> Any:  # type: ignore[override]
        value = obj._visible_values().get(str(self.name), self.absent)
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
        current = dict(self.board._current_values()[self.name])  # While observers run, the trait itself may be older.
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
    """Wraps an observer so that the others still run if it fails. It equals its handler, so `unobserve` finds it."""

    def __init__(self, handler: Callable[[Bunch], object]) -> None:
        self.handler = handler

    def __call__(self, change: Bunch) -> None:
        try:
            self.handler(change)
        except Exception as error:
            if not (isinstance(change.get("owner"), HasModeTraits) and change["owner"]._notify_job.runs_in_this_thread):
                raise
            change["owner"]._failures.append(error)

    def __eq__(self, other: object) -> bool:
        return bool(self.handler == getattr(other, "handler", other))

    def __hash__(self) -> int:
        return hash(self.handler)


class HasModeTraits(HasTraits):
    def _follow(self, viewer: Viewer) -> None:
        self._viewer, self._notify_job = viewer, Job(self._report_changes, Stage.USER_CODE)
        self._failures: list[Exception] = []
        self._snapshot = self._current_values()  # What observers see while they run.
        self._notified = dict(self._snapshot)  # The value of each trait that its observers last got.
        viewer.watch(self._notify_job.request)

    def observe(self, handler: Any, names: Any = All, type: Any = "change") -> None:
        super().observe(handler if isinstance(handler, EventHandler) else _IsolatedObserver(handler), names, type)

    @atomic
    def _current_values(self) -> dict[str, Any]:
        self._viewer.catch_up()
        return self._viewer.mode.traits()

    def _visible_values(self) -> dict[str, Any]:
        """An observer sees the state that it is being notified of, whatever has happened since."""
        return self._snapshot if self._notify_job.runs_in_this_thread else self._current_values()

    def _report_changes(self) -> None:
        viewer, in_background = self._viewer, is_in_background()
        if viewer.status == "closed":
            return
        self._snapshot, printed = self._current_values(), viewer.runner.printed
        with prints_going_to(viewer.runner.keep_printed, echo=True) if in_background else nullcontext():
            for name in sorted(self._notified.keys() | self._snapshot.keys()):
                if isinstance(trait := getattr(type(self), name, None), ModeTrait):
                    old, new = self._notified.get(name, trait.absent), self._snapshot.get(name, trait.absent)
                    self._notified[name] = new
                    if old != new:
                        self.notify_change(Bunch(name=name, old=old, new=new, owner=self, type="change"))
        failures, self._failures = self._failures, []
        if failures or viewer.runner.printed is not printed:
            with state_lock:
                viewer.mark_changed()
                for error in failures[:1]:
                    what = joined([explain(error), *student_lines(error)], "\n")
                    viewer.observer_problem = words.OBSERVER_FAILED(error=what)
        if failures and not in_background:
            raise failures[0]
