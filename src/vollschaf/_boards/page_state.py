"""Turns a mode's view into the JSON texts that a page draws from, and adds what every mode shares."""

import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from vollschaf._base.platform import own_site
from vollschaf._base.text import LANGUAGES, _
from vollschaf._boards import controls
from vollschaf._boards.open_pages import phrases
from vollschaf._boards.simple_screen import add_way_out, put_away_extra_actions
from vollschaf._boards.views import Block, Envelope, View
from vollschaf._grid.frames import FieldSplitter, translated_json
from vollschaf._grid.scene import Scene
from vollschaf._rules.moves import cell_text

RETIRED = _(
    "This board is retired, because its cell has been run again. Run the cell once more to get the current board."
)

PRIVATE = _("This board shows names or links, so it is not saved with the notebook.")

if TYPE_CHECKING:
    from vollschaf._boards.viewer import Viewer


def cover(language: str | None) -> dict[str, str]:
    """Returns the texts that stand in for a private board wherever they may be saved."""
    languages = (language,) if language else LANGUAGES
    view = View(Scene(), "Voll Schaf", stage=[controls.text(PRIVATE, "quiet")], drawable=False)
    serial, scene, field = FieldSplitter().split(view.scene)
    frame = Envelope(
        field=serial,
        mode="private",
        revision=0,
        languages=languages,
        alerts=[],
        select=(0, None),
        bare=False,
        reports=[],
        is_visitor=False,
        printed=[],
        tick=False,
        saves_in_browser=False,
    )
    whole = translated_json(vars(view) | {"scene": scene} | frame, languages)
    return {"_view": whole, "_field": field, "_frames": "", "_record": "", "_phrases": phrases(languages)}


class PageState:
    def __init__(self, viewer: "Viewer") -> None:
        self._viewer, self._splitter = viewer, FieldSplitter()

    def texts(self) -> dict[str, str]:
        viewer, mode = self._viewer, self._viewer.mode
        context, view = mode.context, self._view()
        languages = (context.language,) if context.language else viewer.pages.languages
        serial, scene, field = self._splitter.split(view.scene)
        alerts = [RETIRED] if viewer.status == "retired" else [*mode.alerts(), viewer.observer_problem]
        is_foreign_site = sys.platform == "emscripten" and not own_site()
        frame = Envelope(
            field=serial,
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
            saves_in_browser=is_foreign_site and bool(context.table and context.table.saving),
        )
        whole = translated_json(vars(view) | {"scene": scene} | frame, languages)
        return {
            "_view": whole,
            "_field": field,
            "_frames": mode.frames() if view.playback or view.followed else "",
            "_record": mode.record(),
            "_phrases": phrases(languages),
        }

    def _reports(self, view: View) -> list[Literal["clicked", "hovered"]]:
        viewer = self._viewer
        wanted: dict[Literal["clicked", "hovered"], bool] = {
            "clicked": viewer.wants_clicks or view.choices["kind"] == "watch",
            "hovered": viewer.wants_hover or viewer.mode.needs_hover() or bool(view.followed),
        }
        return [name for name, is_wanted in wanted.items() if is_wanted and viewer.status != "retired"]

    def _printed(self) -> list[Block]:
        printed = "".join(runner.printed for runner in self._viewer.runners).rstrip()
        if not printed or self._viewer.mode.context.allowed is not None:
            return []
        return [controls.text(_("Printed by your code"), "quiet"), controls.text(printed, "output")]

    def _view(self) -> View:
        viewer, mode = self._viewer, self._viewer.mode
        view, allowed = mode.view(), mode.context.allowed
        if viewer.status == "retired":
            reopen = [controls.button(_("Use this old board anyway"), "reopen")] if viewer.can_reopen else []
            return View(view.scene, _("This board is retired"), drawable=False, compact=view.compact, actions=[*reopen])
        if allowed is not None:
            actions, panel, tools = (
                controls.only(blocks, allowed) for blocks in (view.actions, view.panel, view.tools)
            )
            view = replace(view, actions=actions, panel=panel, tools=tools, drawable="mark" in allowed)
        put_away_extra_actions(view)
        if viewer.exit and mode is not viewer.exit.leads_to:
            add_way_out(view, controls.button(viewer.exit.label, "home", icon="home"))
        return view
