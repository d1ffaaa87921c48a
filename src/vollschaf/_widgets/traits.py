"""Traits that read and write a mode's state instead of holding a value of their own."""

import warnings
from collections.abc import Callable, Collection
from contextlib import nullcontext
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast

from traitlets import All, EventHandler, HasTraits, TraitError, TraitType
from traitlets.utils.bunch import Bunch

from vollschaf._base.changes import Job, Stage, atomic, is_in_background, state_lock
from vollschaf._base.student_code import student_lines
from vollschaf._base.text import joined
from vollschaf._rules.error_words import explain
from vollschaf._table.printing import prints_going_to
from vollschaf._viewer import Viewer, words
from vollschaf.hexes import Hex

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
        live = _LiveDict(obj._visible_values().get(str(self.name), ()))
        live.board, live.name = obj, str(self.name)
        return live


class _LiveDict(dict[Any, Any]):
    """A copy of a trait's dictionary that passes each change on to the board."""

    board: "HasModeTraits"
    name: str

    def _edit(self, changed: dict[Any, Any], removed: Collection[Any] = ()) -> None:
        current = self.board._viewer.edit_cells(self.name, changed, removed)
        super().clear()
        super().update(current)

    def _current(self) -> dict[Any, Any]:
        """The board may have changed since this copy was made."""
        return cast(dict[Any, Any], self.board._current_values()[self.name])

    def __setitem__(self, cell: Any, value: Any) -> None:
        self._edit({cell: value})

    def __delitem__(self, cell: Any) -> None:
        self.pop(cell)

    def __ior__(self, other: Any) -> Self:  # type: ignore[misc]
        self.update(other)
        return self

    def update(self, other: Any = (), /) -> None:  # type: ignore[override]
        self._edit(dict(other.items() if hasattr(other, "items") else other))

    def clear(self) -> None:
        self._edit({}, [*self._current()])

    def pop(self, cell: Any, *default: Any) -> Any:
        value = self._current().copy().pop(cell, *default)
        self._edit({}, [cell])
        return value

    def popitem(self) -> tuple[Any, Any]:
        cell, _ = self._current().copy().popitem()
        return cell, self.pop(cell)

    def setdefault(self, cell: Any, default: Any = None) -> Any:
        if cell not in self._current():
            self[cell] = default
        return self._current().get(cell, default)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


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


def _differ(old: Any, new: Any) -> bool:
    try:
        return bool(old != new)
    except (TypeError, ValueError):  # The explorer's result may be an array, which is compared item by item.
        return True


class HasModeTraits(HasTraits):
    def _follow(self, viewer: Viewer) -> None:
        self._viewer, self._notify_job = viewer, Job(self._report_changes, Stage.USER_CODE)
        self._failures: list[Exception] = []
        self._click_handlers: list[Callable[[Hex], object]] = []
        self._handles_clicks = False
        self._snapshot = self._current_values()  # What observers see while they run.
        self._notified = dict(self._snapshot)  # The value of each trait that its observers last got.
        viewer.watch(self._notify_job.request)

    def observe(self, handler: Any, names: Any = All, type: Any = "change") -> None:
        super().observe(handler if isinstance(handler, EventHandler) else _IsolatedObserver(handler), names, type)
        self._update_listening()

    def unobserve(self, handler: Any, names: Any = All, type: Any = "change") -> None:
        super().unobserve(handler, names, type)
        self._update_listening()

    def unobserve_all(self, name: Any = All) -> None:
        super().unobserve_all(name)
        self._update_listening()

    @atomic
    def _update_listening(self) -> None:
        """The page reports clicks and the hovered cell only while someone listens for them."""
        if viewer := vars(self).get("_viewer"):
            wants = bool(self._click_handlers), self._is_observed("hovered")
            if wants != (viewer.wants_clicks, viewer.wants_hover):
                viewer.mark_changed()
                viewer.wants_clicks, viewer.wants_hover = wants

    def _is_observed(self, name: str) -> bool:
        notifiers: dict[Any, Any] = self._trait_notifiers
        return any(any(notifiers.get(key, {}).values()) for key in (name, All))

    def __setattr__(self, name: str, value: object) -> None:
        """Users may keep their own attributes on a board, so this warns only of names that are nearly a trait's."""
        if not name.startswith("_") and not hasattr(type(self), name):
            public = [trait for trait in self.trait_names() if isinstance(getattr(type(self), trait), ModeTrait)]
            for meant in get_close_matches(name.lower(), public, n=1, cutoff=0.75):
                warnings.warn(f"This board has no trait {name!r}, so nothing changes. Use {meant!r}.", stacklevel=2)
        super().__setattr__(name, value)

    @atomic
    def _current_values(self) -> dict[str, Any]:
        self._viewer.catch_up()
        return self._viewer.mode.traits()

    def _visible_values(self) -> dict[str, Any]:
        """An observer sees the state that it is being notified of, whatever has happened since."""
        is_observer = self._notify_job.runs_in_this_thread and not self._handles_clicks
        return self._snapshot if is_observer else self._current_values()

    def _call_click_handlers(self) -> None:
        clicks = self._viewer.clicks
        try:
            self._handles_clicks = True
            while clicks:
                cell = clicks.popleft()
                for handler in self._click_handlers:
                    try:
                        handler(cell)
                    except Exception as error:
                        self._failures.append(error)
        finally:
            self._handles_clicks = False

    def _report_changes(self) -> None:
        viewer, in_background = self._viewer, is_in_background()
        if viewer.status == "closed":
            return
        self._snapshot, printed = self._current_values(), viewer.runner.printed
        with prints_going_to(viewer.runner.keep_printed, echo=True) if in_background else nullcontext():
            notified, snapshot = self._notified, self._snapshot
            for name in sorted(notified.keys() | snapshot.keys()):
                if notified.get(name, All) is snapshot.get(name, All):
                    continue
                if isinstance(trait := getattr(type(self), name, None), ModeTrait):
                    old, new = notified.get(name, trait.absent), snapshot.get(name, trait.absent)
                    notified[name] = new
                    if self._is_observed(name) and _differ(old, new):
                        old, new = (value.copy() if isinstance(value, dict) else value for value in (old, new))
                        self.notify_change(Bunch(name=name, old=old, new=new, owner=self, type="change"))
            if viewer.clicks:
                viewer.as_one_change(self._call_click_handlers)
        failures, self._failures = self._failures, []
        if failures or viewer.runner.printed is not printed:
            with state_lock:
                viewer.mark_changed()
                for error in failures[:1]:
                    what = joined([explain(error), *student_lines(error)], "\n")
                    viewer.observer_problem = words.OBSERVER_FAILED(error=what)
        if failures and not in_background:
            raise failures[0]
