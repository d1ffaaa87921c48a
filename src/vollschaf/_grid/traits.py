"""What the grid and the boards share as widgets: dictionaries that can be changed in place, and listening."""

import sys
import warnings
from collections.abc import Callable, Collection
from difflib import get_close_matches
from typing import Any, Self
from weakref import WeakSet

from anywidget import AnyWidget
from traitlets import All

from vollschaf._base.checks import excerpt
from vollschaf.hexes import Hex

Handler = Callable[[Hex], object]


class HexWidget(AnyWidget):
    """A widget with cells. The page reports clicks and the hovered cell only while someone listens for them."""

    _click_handlers: tuple[Handler, ...] = ()

    if hasattr(AnyWidget, "_ipython_display_"):  # That of ipywidgets 7 would keep the picture out of the output.
        _ipython_display_ = None

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        _WIDGETS.add(self)
        shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
        if shell and _settle_all not in shell.events.callbacks["post_run_cell"]:
            shell.events.register("post_run_cell", _settle_all)

    def _settle(self) -> None:
        """Sends at once all that is waiting for a burst of changes to end."""
        raise NotImplementedError

    def on_click(self, handler: Handler, remove: bool = False) -> None:
        """Calls `handler(cell)` for every click, tap or Enter on a cell. Its prints and errors show at the board."""
        self._click_handlers = with_handler(self._click_handlers, handler, remove)
        self._update_listening()

    def observe(self, handler: Any, names: Any = All, type: Any = "change") -> None:
        super().observe(handler, names, type)
        self._update_listening()

    def unobserve(self, handler: Any, names: Any = All, type: Any = "change") -> None:
        super().unobserve(handler, names, type)
        self._update_listening()

    def unobserve_all(self, name: Any = All) -> None:
        super().unobserve_all(name)
        self._update_listening()

    def _update_listening(self) -> None:
        raise NotImplementedError

    def _is_observed(self, name: str) -> bool:
        notifiers: dict[Any, Any] = self._trait_notifiers
        return any(any(notifiers.get(key, {}).values()) for key in (name, All))

    def __setattr__(self, name: str, value: object) -> None:
        """Users may keep their own attributes on a board, so this warns only of names that are nearly a trait's."""
        if not name.startswith("_") and not hasattr(type(self), name) and name not in vars(self):
            ours = [trait for trait in self.trait_names() if not hasattr(AnyWidget, trait) and trait[0] != "_"]
            for meant in get_close_matches(name.lower(), ours, n=1, cutoff=0.8):
                warnings.warn(f"This board has no trait {name!r}, so nothing changes. Use {meant!r}.", stacklevel=2)
        super().__setattr__(name, value)


_WIDGETS: WeakSet[HexWidget] = WeakSet()


def _settle_all(result: object) -> None:
    """A program that runs a notebook, such as nbconvert, hears only what is sent before a cell ends."""
    for widget in list(_WIDGETS):
        if widget.comm is not None:
            widget._settle()


def with_handler(handlers: tuple[Handler, ...], handler: Handler, remove: bool) -> tuple[Handler, ...]:
    if not callable(handler):
        raise TypeError(f"A handler is a function of one cell, with no brackets after it; not {excerpt(handler)}.")
    others = tuple(other for other in handlers if other != handler)
    return others if remove else (*others, handler)


class LiveDict(dict[Any, Any]):
    """A trait's dictionary that passes each change on to its widget.

    `edit` makes the change, and `current` gives the dictionary that the widget holds now. That may be this very one.
    """

    def __init__(
        self,
        entries: Any,
        edit: Callable[[dict[Any, Any], Collection[Any]], object],
        current: Callable[[], dict[Any, Any]],
        spelling: Callable[[Any], Any],
    ) -> None:
        super().__init__(entries)
        self._pass_on = edit
        self._current = current
        self._spelling = spelling

    def _key(self, key: Any) -> Any:
        """The key under which the entry is kept. An edge, for one, may be given in either order."""
        try:
            return key if super().__contains__(key) else self._spelling(key)
        except (TypeError, ValueError):
            return key

    def __contains__(self, key: object) -> bool:
        return super().__contains__(self._key(key))

    def __getitem__(self, key: Any) -> Any:
        return super().__getitem__(self._key(key))

    def get(self, key: Any, default: Any = None) -> Any:
        return super().get(self._key(key), default)

    def _edit(self, changed: dict[Any, Any], removed: Collection[Any] = ()) -> None:
        self._pass_on(changed, removed)
        if (current := self._current()) is not self:
            super().clear()
            super().update(current)

    def __setitem__(self, key: Any, value: Any) -> None:
        self._edit({key: value})

    def __delitem__(self, key: Any) -> None:
        self.pop(key)

    def __ior__(self, other: Any) -> Self:  # type: ignore[misc]
        self.update(other)
        return self

    def update(self, other: Any = (), /, **named: Any) -> None:
        self._edit(dict(other.items() if hasattr(other, "items") else other, **named))

    def clear(self) -> None:
        self._edit({}, [*self._current()])

    def pop(self, key: Any, *default: Any) -> Any:
        key = self._key(key)
        value = self._current().get(key, *default) if default else self._current()[key]
        self._edit({}, [key])
        return value

    def popitem(self) -> tuple[Any, Any]:
        if not self._current():
            raise KeyError("The dictionary is empty.")
        key = next(reversed(self._current()))
        return key, self.pop(key)

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key not in self._current():
            self[key] = default
        return self._current().get(key, default)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)
