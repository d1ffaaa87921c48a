"""What a page needs besides its scenes: its own phrases, and the HTML that holds a widget with no Jupyter."""

import json
import zlib
from base64 import b64encode
from collections.abc import Mapping

from vollschaf._base.pages import html_page, image
from vollschaf._base.text import _, pgettext

SAVE_PICTURES = {"png": _("Picture (.png)"), "svg": _("Picture (.svg)"), "print": _("Black and white (.png)")}
GRID_PHRASES = {
    "board": _("Field"),
    "meadow": _("Pasture {cell}, free"),
    "single": _("Pasture {cell}, 1 sheep of {name}"),
    "stack": _("Pasture {cell}, {sheep} sheep of {name}"),
    "plain": _("Cell {cell}"),
    "wall": _("Wall {cell}"),
    "table": _("Empty place {cell}"),
    "close": _("Close"),
    "fullScreen": _("Full screen"),
    "leaveFullScreen": _("Leave full screen"),
    "wholeField": _("Show the whole field"),
    "play": pgettext("an animation", "Play"),
    "pause": pgettext("an animation", "Pause"),
    "frame": _("Step"),
    "previous": _("One step back"),
    "next": _("One step on"),
    "turnBack": _("One turn of the loop back"),
    "turnOn": _("One turn of the loop on"),
    "gone": _("This board has stopped, so run its cell again to go on."),
    "decimal": _("."),
    "marker": _("{name}: Shift and an arrow key move it"),
}

_START = """
const packed = Uint8Array.from(atob(document.getElementById("saved").textContent), (sign) => sign.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
const { script, style, state } = await new Response(unpacked).json();
document.head.append(Object.assign(document.createElement("style"), { textContent: style }));
const widget = await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
const nothing = () => {};
const model = { get: (name) => state[name], set: nothing, save_changes: nothing, on: nothing, send: nothing };
widget.default().render({ model, el: document.getElementById("board") });
"""


def live_page(script: str, style: str, state: Mapping[str, object], *, language: str, title: str, svg: str) -> str:
    """One HTML file that holds a widget's script and `state`, compressed. A reader without scripts sees `svg`."""
    saved = json.dumps({"script": script, "style": style, "state": {**state, "_alone": True, "_still": True}})
    data = b64encode(zlib.compress(saved.encode(), 9)).decode()
    body = (
        f'<main id="board"></main><noscript>{image(svg, title)}</noscript>'
        f'<script type="text/plain" id="saved">{data}</script><script type="module">{_START}</script>'
    )
    return html_page(language, title, body, style="html{color-scheme:light dark}body{margin:0}")
