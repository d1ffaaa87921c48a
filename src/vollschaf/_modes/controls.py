"""The controls that a mode can ask for, as data. js/src/blocks.tsx lays them out.

A control's `action` is the type of the request that it sends, which the mode takes in its method `on_<action>`.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from vollschaf._drawing.scene import Data
from vollschaf._text import Words


def _without_blanks(**fields: object) -> Data:
    return {name: value for name, value in fields.items() if value is not None}


def _request(action: str | None, details: Mapping[str, object] | None) -> Data | None:
    return {"type": action, **(details or {})} if action else None


def button(
    label: Words,
    action: str,
    details: Mapping[str, object] | None = None,
    *,
    icon: str | None = None,
    seat: int | None = None,
    look: Literal["primary", "icon", "tool", "link"] | None = None,
    enabled: bool = True,
    pressed: bool | None = None,
    keys: Sequence[str] | None = None,
) -> Data:
    """`icon` is a name from js/src/icons.tsx; `keys` are values of `KeyboardEvent.key`."""
    return _without_blanks(
        kind="button",
        label=label,
        request=_request(action, details),
        icon=icon,
        seat=seat,
        look=look,
        disabled=not enabled or None,
        pressed=pressed,
        keys=keys,
    )


def field(
    control: Literal["select", "text", "lines", "number", "slider"],
    name: str,
    label: Words,
    value: str | int,
    action: str | None = None,
    details: Mapping[str, object] | None = None,
    *,
    options: Mapping[str, Words] | None = None,
    least: int | None = None,
    most: int | None = None,
    seat: int | None = None,
    bare: bool = False,
) -> Data:
    """With an `action`, sends its `name` and `value` at each change; without, it is part of a form.

    For text, `most` limits the length. The label of a `bare` field is read out but not shown beside it.
    """
    return _without_blanks(
        kind="field",
        control=control,
        name=name,
        label=label,
        value=value,
        request=_request(action, details),
        options=list(options.items()) if options else None,
        least=least,
        most=most,
        seat=seat,
        bare=bare or None,
    )


def row(*blocks: Data) -> Data:
    return {"kind": "row", "blocks": blocks}


def text(words: Words, look: Literal["plain", "heading", "quiet", "output"] = "plain") -> Data:
    return {"kind": "text", "text": words, "look": look}


def code(content: str, label: Words) -> Data:
    """Text with a button that copies it."""
    return {"kind": "code", "text": content, "label": label}


def meter(label: Words, share: float, seats: tuple[int, int] | None = None) -> Data:
    """A progress bar or, with `seats`, the balance between two players."""
    return _without_blanks(kind="meter", label=label, share=round(share, 3), seats=seats)


def form(blocks: Iterable[Data], submit: Words, action: str) -> Data:
    """Sends each of its fields by name, and closes its dialog if the request is granted."""
    return {"kind": "form", "blocks": list(blocks), "submit": submit, "request": _request(action, None)}


def dialog(title: Words, *blocks: Data) -> Data:
    return {"title": title, "blocks": blocks}
