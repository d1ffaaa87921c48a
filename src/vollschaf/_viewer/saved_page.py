"""An animation as one HTML file, which holds the board's own script and needs neither Python nor a network."""

import json
from importlib.resources import files

from vollschaf._base.pages import html_page, image
from vollschaf._base.text import in_language
from vollschaf._drawing.svg import paint_svg
from vollschaf._modes.base import controls
from vollschaf._modes.base.mode import Mode
from vollschaf._modes.base.views import Frame
from vollschaf._viewer.open_pages import phrases, translated_json

_START = """
const { script, state } = JSON.parse(document.getElementById("saved").textContent);
const board = await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
const model = { get: (name) => state[name], on() {}, send() {} };
board.default().render({ model, el: document.getElementById("board") });
"""


def saved_page(mode: Mode, language: str) -> str:
    view = mode.view()
    view.choices, view.drawable, view.prompt, view.tools = {"kind": "watch"}, False, "", []
    view.panel = controls.only(view.panel, ())
    if view.playback:
        view.playback |= {"frame": 0, "plays": mode.NAME == "grid"}
    frame = Frame(
        field=None,
        mode=mode.NAME,
        revision=0,
        languages=[language],
        alerts=[alert for alert in mode.alerts() if alert],
        select=(0, None),
        tick=False,
        is_visitor=False,
        bare=False,
        reports=[],
        printed=[],
        saves_in_browser=False,
    )
    state = {
        "_view": translated_json(vars(view) | {"scene": view.scene.data()} | frame, (language,)),
        "_frames": mode.frames(),
        "_phrases": phrases((language,)),
        "_field": "",
        "_alone": True,
    }
    data = json.dumps({"script": _static("board.js"), "state": state}).replace("<", r"\u003c")
    title = in_language(mode.title(view), language)
    body = (
        f'<main id="board"></main><noscript>{image(paint_svg(view.scene, title), title)}</noscript>'
        f'<script type="application/json" id="saved">{data}</script><script type="module">{_START}</script>'
    )
    return html_page(language, title, body, style=_static("board.css") + _static("alone.css"))


def _static(name: str) -> str:
    return files(__package__).joinpath("static", name).read_text(encoding="utf-8")
