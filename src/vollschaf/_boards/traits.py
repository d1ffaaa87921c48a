"""Traits that read and write a mode's state instead of holding a value of their own."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from traitlets import All, EventHandler, TraitError, TraitType
from traitlets.utils.bunch import Bunch

from vollschaf._base.changes import Job, Stage, atomic, is_in_background, state_lock
from vollschaf._base.printing import prints_going_to
from vollschaf._base.student_code import student_lines
from vollschaf._base.text import _, joined
from vollschaf._boards.viewer import Viewer
from vollschaf._grid.marks import KINDS, Entries
from vollschaf._grid.traits import HexWidget, LiveDict
from vollschaf._rules.errors import explain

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


class MarkTrait(ModeTrait[Any]):
    """One kind of mark. A dictionary can also be changed in place."""

    def __init__(self, name: str) -> None:
        super().__init__(help=KINDS[name].help)
        self.read = KINDS[name].read

    def get(self, obj: "HasModeTraits", cls: Any = None) -> Any:  # type: ignore[override]
        name = str(self.name)
        if not isinstance(self.read, Entries):
            return super().get(obj)
        edit = partial(obj._viewer.edit_marks, name, self.read)
        return LiveDict(obj._visible_values()[name], edit, lambda: obj._current_values()[name], self.read.key)

    def set(self, obj: "HasModeTraits", value: Any) -> None:  # type: ignore[override]
        obj._viewer.assign("marks_of_kind", (self.name, self.read(value)))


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


class HasModeTraits(HexWidget):
    def _follow(self, viewer: Viewer) -> None:
        self._viewer, self._notify_job = viewer, Job(self._report_changes, Stage.USER_CODE)
        self._failures: list[Exception] = []
        self._handles_clicks = False
        self._snapshot = self._current_values()  # What observers see while they run.
        self._notified = dict(self._snapshot)  # The value of each trait that its observers last got.
        viewer.watch(self._notify_job.request)

    def observe(self, handler: Any, names: Any = All, type: Any = "change") -> None:
        super().observe(handler if isinstance(handler, EventHandler) else _IsolatedObserver(handler), names, type)

    @atomic
    def _update_listening(self) -> None:
        if viewer := vars(self).get("_viewer"):
            wants = bool(self._click_handlers), self._is_observed("hovered")
            if wants != (viewer.wants_clicks, viewer.wants_hover):
                viewer.mark_changed()
                viewer.wants_clicks, viewer.wants_hover = wants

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
                    viewer.observer_problem = _("A function that observes this board failed. {error}", error=what)
        if failures and not in_background:
            raise failures[0]


def viewer_of(board: HasModeTraits) -> Viewer:
    return board._viewer
