"""A child's screen: the field, the rival, one sentence and at most four buttons. A view asks for it with a `sentence`.

The page adds the fourth button, which opens the view's panel and tools.
"""

from vollschaf._boards.views import Button, Hand, View
from vollschaf._rules import Move, PlaceStack, Split
from vollschaf._rules.moves import cell_text

MOST_ACTIONS = 3


def add_way_out(view: View, button: Button) -> None:
    """Puts the button under the field if there is room. While tiles are laid, the page's own buttons need that room."""
    if view.sentence is not None and len(view.actions) < MOST_ACTIONS and not view.growing:
        view.actions = [button, *view.actions]
    else:
        view.tools = [{**button, "look": "tool"}, *view.tools]


def put_away_extra_actions(view: View) -> None:
    if view.sentence is not None:
        room = 1 if view.growing else MOST_ACTIONS
        view.panel = [*view.actions[room:], *view.panel]
        view.actions = view.actions[:room]


def hand_on_a_choice(view: View, hint: Move | None) -> Hand | None:
    """Follows the hint if there is one, and otherwise points at some cell with which a move can begin."""
    if isinstance(hint, Split):
        return Hand(cells=[cell_text(hint.origin), cell_text(hint.target)], sheep=hint.sheep)
    if isinstance(hint, PlaceStack):
        return Hand(cells=[cell_text(hint.cell)])
    choices = view.choices
    if choices["kind"] == "place":
        return Hand(cells=choices["cells"][:1])
    if choices["kind"] == "split":
        return Hand(cells=list(choices["stacks"])[:1])
    return None
