"""The page on which one device takes the teacher's private view. Pupils may see the code, so it works once."""

from vollschaf._classroom import Room
from vollschaf._drawing.scene import Scene
from vollschaf._modes.base import controls
from vollschaf._modes.base.context import ViewerContext
from vollschaf._modes.base.mode import Mode
from vollschaf._modes.base.requests import Reply
from vollschaf._modes.base.views import View
from vollschaf._modes.classroom import words
from vollschaf._table import Refusal


class PrivateInvitation(Mode):
    NAME = "private_invitation"

    def __init__(self, context: ViewerContext, room: Room) -> None:
        super().__init__(context)
        self._room, self._token = room, room.invitation

    def state_key(self) -> None:
        return None

    def on_take_private(self) -> Reply:
        if self._token != self._room.invitation:
            raise Refusal("used", words.INVITATION_USED)
        self._room.invitation = ""
        return Reply(goto=self._room.records.private_token)

    def view(self) -> View:
        take = controls.button(words.TAKE_PRIVATE, "take_private", look="primary")
        return View(Scene(), words.PRIVATE_VIEW, stage=[controls.row(take)])
