"""The button under a failed check, which opens a trace of the case that went wrong."""

from collections.abc import Callable
from importlib.resources import files

from anywidget import AnyWidget
from ipywidgets import VBox
from traitlets import Unicode

from vollschaf._base.text import _
from vollschaf.hexes import Hex


class KernelButton(AnyWidget):
    """A button that says so when no kernel is left to answer it. In a published notebook it is not shown."""

    _esm = files(__package__).joinpath("static", "button.js").read_text(encoding="utf-8")
    label = Unicode().tag(sync=True)
    _phrases = Unicode().tag(sync=True)


def step_through_button(
    function: Callable[..., object], arguments: tuple[object, ...], missing: set[Hex], surplus: set[Hex], language: str
) -> VBox:
    gone = _("The kernel that ran this check is gone. Run the cell again to step through.")
    button = KernelButton(label=_("Step through").read(language), _phrases=gone.read(language))
    box = VBox([button])

    def open_trace(*message: object) -> None:
        from vollschaf._coursework.trace import widget  # Most checks never need the board's code.

        if button in box.children:  # The second half of a double click must not run the function again.
            box.children = [widget.trace_of_failure(function, arguments, missing, surplus, language)]

    button.on_msg(open_trace)
    return box
