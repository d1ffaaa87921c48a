"""The button under a failed check, which opens a trace of the case that went wrong."""

from collections.abc import Callable

from ipywidgets import Button, VBox

_MOST_STEPS = 5000  # The case is small, and an endless loop shows what is wrong with it long before this.


def step_through_button(
    label: str, function: Callable[..., object], arguments: tuple[object, ...], language: str
) -> VBox:
    button = Button(description=label, icon="step-forward", layout={"width": "max-content"})
    box = VBox([button])

    def open_trace(_: Button) -> None:
        from vollschaf._widgets.trace_board import trace  # Most checks never need the board's code.

        if button in box.children:  # The second half of a double click must not run the function again.
            box.children = [trace(function, *arguments, steps=_MOST_STEPS, language=language)]

    button.on_click(open_trace)
    return box
