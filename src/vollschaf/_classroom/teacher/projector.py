"""One of the class's games, live and large."""

from vollschaf._base.text import _
from vollschaf._boards import controls
from vollschaf._boards.games.position_view import list_entry, moves_list, players_table, position_view
from vollschaf._boards.games.table_mode import MODES
from vollschaf._boards.mode import Mode
from vollschaf._boards.requests import Reply
from vollschaf._boards.review.side_review import SideReview
from vollschaf._boards.table import Table
from vollschaf._boards.views import View
from vollschaf._classroom import Room
from vollschaf._classroom.teacher.tasks import stored
from vollschaf._records import Game


class Projector(Mode):
    NAME = "projector"

    def __init__(self, home: Mode, room: Room, table: Table) -> None:
        super().__init__(home.context)
        self._home, self._room, self._table = home, room, table

    @property
    def source(self) -> Table:
        return self._table

    def state_key(self) -> int:
        return self._table.revision

    def traits(self) -> dict[str, object]:
        return self._home.traits() | {"position": self._table.game.position}

    def on_back(self) -> Reply:
        return Reply(switch=self._home)

    def on_review(self) -> Reply:
        """On a copy, so that the pupils' screens stay as they are."""
        return Reply(switch=SideReview(Game.parse(self._table.game.notation()), self._home, _("Back to the class"), {}))

    def on_ask(self) -> Reply:
        self._room.note_activity()
        self._room.assign(*stored(self._table.game))
        return Reply(switch=self._home)

    def on_probe(self) -> None:
        """A tap on the field does nothing here."""

    def view(self) -> View:
        node, names = self._table.tree.cursor, self._table.names
        view = position_view(node, names, may_move=False)
        self.with_marks(view.scene)
        entries = [list_entry(step, self.context.coordinates) for step in node.path()[1:]]
        view.actions = [
            controls.button(_("Back to the class"), "back", icon="undo", look="primary"),
            controls.button(MODES["review"], "review", icon="look"),
        ]
        view.panel = [
            players_table(node.position, names),
            controls.button(_("Ask everyone for a move"), "ask", enabled=node.position.to_move is not None),
            moves_list(entries, node, clickable=False),
        ]
        view.tools = [self.coordinates_tool(), self.help_tool()]
        return view
