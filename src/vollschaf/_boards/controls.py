"""The controls that a mode can ask for, as data. js/src/blocks.tsx lays them out.

A control's `action` is the type of the request that it sends, which the mode takes in its method `on_<action>`.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Literal, cast

from vollschaf._base.text import Words
from vollschaf._boards.views import (
    Block,
    Button,
    CodeBlock,
    Dialog,
    Field,
    Folded,
    Form,
    Listing,
    Meter,
    Paragraph,
    PictureBlock,
    Request,
    Row,
    TextLook,
)


def _without_blanks(**fields: object) -> Any:
    return {name: value for name, value in fields.items() if value is not None}


def _request(action: str | None, details: Mapping[str, object] | None) -> Request | None:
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
    move: object = None,
) -> Button:
    """A button that sends a request. `icon` is a name from js/src/icons.tsx, and `keys` are `KeyboardEvent.key`s."""
    return cast(
        Button,
        _without_blanks(
            kind="button",
            label=label,
            request=_request(action, details),
            icon=icon,
            seat=seat,
            look=look,
            disabled=not enabled or None,
            pressed=pressed,
            keys=keys,
            move=move and str(move),
        ),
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
) -> Field:
    """With an `action`, sends its `name` and `value` at each change; without, it is part of a form.

    For text, `most` limits the length. The label of a `bare` field is read out but not shown beside it.
    """
    return cast(
        Field,
        _without_blanks(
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
        ),
    )


def row(*blocks: Block) -> Row:
    return {"kind": "row", "blocks": blocks}


def text(words: Words, look: TextLook = "plain") -> Paragraph:
    return {"kind": "text", "text": words, "look": look}


def code(content: str, label: Words, *, button: Words | None = None) -> CodeBlock:
    """Text with a button that copies it."""
    return cast(CodeBlock, _without_blanks(kind="code", text=content, label=label, button=button))


def meter(label: Words, share: float, seats: tuple[int, int] | None = None) -> Meter:
    """A progress bar or, with `seats`, the balance between two players."""
    return cast(Meter, _without_blanks(kind="meter", label=label, share=round(share, 3), seats=seats))


def tabs(*buttons: Button) -> Row:
    return {"kind": "row", "blocks": buttons, "look": "tabs"}


def tiles(*blocks: Block) -> Row:
    return {"kind": "row", "blocks": blocks, "look": "tiles"}


def wall(*blocks: Block) -> Row:
    """Tiles that shrink until all of them fit on the stage at once."""
    return {"kind": "row", "blocks": blocks, "look": "wall"}


def picture(
    svg: Words,
    label: Words,
    action: str | None = None,
    details: Mapping[str, object] | None = None,
    *,
    look: Literal["code", "tile", "figure", "plain"] = "plain",
) -> PictureBlock:
    """An SVG picture. With the look "tile" it shows its label too, and with "figure" it fills the stage."""
    return cast(
        PictureBlock,
        _without_blanks(kind="picture", svg=svg, label=label, look=look, request=_request(action, details)),
    )


def listing(head: Sequence[Words], rows: Iterable[Sequence[Block | Words]]) -> Listing:
    cells = [[cell if isinstance(cell, dict) else text(cell) for cell in row] for row in rows]
    return {"kind": "listing", "head": head, "rows": cells}


def only(blocks: Iterable[Block], allowed: Collection[str]) -> list[Block]:
    """Returns the blocks without the controls whose requests are not allowed."""
    kept: list[Any] = []
    for block in cast(Iterable[dict[str, Any]], blocks):
        kind = block.get("request", {}).get("type") or {"open": "open", "draw": "mark"}.get(block["kind"])
        if block["kind"] == "row":
            kept += [block | {"blocks": inner}] if (inner := only(block["blocks"], allowed)) else []
        elif kind is None or kind in allowed:
            kept.append(block)
    return kept


def folded(label: Words, *blocks: Block, is_open: bool = False) -> Folded:
    return {"kind": "folded", "open": is_open, "label": label, "blocks": blocks}


def form(blocks: Iterable[Block], *submits: Button) -> Form:
    """A group of fields with buttons.

    A button's request gets the fields' values, with a list for fields that share a name. The dialog closes if the
    request is granted.
    """
    return {"kind": "form", "blocks": list(blocks), "submits": submits}


def dialog(title: Words, *blocks: Block) -> Dialog:
    return {"title": title, "blocks": blocks}
