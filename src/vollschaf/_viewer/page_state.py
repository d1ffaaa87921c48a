"""Turns a mode's view into the JSON texts that a page draws from, and adds what every mode shares."""

import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from vollschaf._modes.base import controls
from vollschaf._modes.base.views import Block, Frame, View
from vollschaf._rules.moves import cell_text
from vollschaf._viewer import words
from vollschaf._viewer.open_pages import phrases, translated_json
from vollschaf._viewer.static_field import FieldSplitter

if TYPE_CHECKING:
    from vollschaf._viewer.viewer import Viewer


class PageState:
    def __init__(self, viewer: "Viewer") -> None:
        self._viewer, self._splitter = viewer, FieldSplitter()

    def texts(self) -> dict[str, str]:
        viewer, mode = self._viewer, self._viewer.mode
        context, view = mode.context, self._view()
        languages = (context.language,) if context.language else viewer.pages.languages
        scene, use, field = self._splitter.split(view.scene)
        alerts = [words.RETIRED] if viewer.status == "retired" else [*mode.alerts(), viewer.observer_problem]
        frame = Frame(
            field=use,
            mode=mode.NAME,
            revision=viewer.revision,
            languages=languages,
            alerts=[alert for alert in alerts if alert],
            select=(viewer.selections, mode.selected and cell_text(mode.selected)),
            bare=not context.panel and viewer.status != "retired",
            reports=self._reports(view),
            is_visitor=context.allowed is not None,
            printed=self._printed(),
            tick=any(runner.needs_ticks for runner in viewer.runners),
            saves_in_browser=sys.platform == "emscripten" and bool(context.table and context.table.saving),
        )
        whole = translated_json(vars(view) | {"scene": scene} | frame, languages)
        return {
            "_view": whole,
            "_field": field,
            "_frames": mode.frames() if view.playback else "",
            "_record": mode.record(),
            "_phrases": phrases(languages),
        }

    def _reports(self, view: View) -> list[Literal["clicked", "hovered"]]:
        viewer = self._viewer
        wanted: dict[Literal["clicked", "hovered"], bool] = {
            "clicked": viewer.wants_clicks or view.choices["kind"] == "watch",
            "hovered": viewer.wants_hover or viewer.mode.needs_hover(),
        }
        return [name for name, is_wanted in wanted.items() if is_wanted and viewer.status != "retired"]

    def _printed(self) -> list[Block]:
        printed = "".join(runner.printed for runner in self._viewer.runners).rstrip()
        if not printed or self._viewer.mode.context.allowed is not None:
            return []
        return [controls.text(words.PRINTED, "quiet"), controls.text(printed, "output")]

    def _view(self) -> View:
        viewer, mode = self._viewer, self._viewer.mode
        view, allowed = mode.view(), mode.context.allowed
        if viewer.status == "retired":
            reopen = [controls.button(words.REOPEN, "reopen")] if viewer.can_reopen else []
            return View(view.scene, words.RETIRED_TITLE, drawable=False, compact=view.compact, actions=[*reopen])
        if allowed is not None:
            actions, panel, tools = (
                controls.only(blocks, allowed) for blocks in (view.actions, view.panel, view.tools)
            )
            view = replace(view, actions=actions, panel=panel, tools=tools, drawable="mark" in allowed)
        if viewer.exit and mode is not viewer.exit.leads_to:
            view.tools = [controls.button(viewer.exit.label, "home", icon="hex", look="tool"), *view.tools]
        return view
