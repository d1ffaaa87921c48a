"""Coming in, and waiting."""

from collections.abc import Callable

from vollschaf._classroom import Pupil, Room
from vollschaf._classroom import words as class_words
from vollschaf._classroom.room import MAX_NAME
from vollschaf._drawing.faces import face_svg
from vollschaf._drawing.scene import Scene
from vollschaf._modes.base import controls
from vollschaf._modes.base.context import ViewerContext
from vollschaf._modes.base.mode import Mode
from vollschaf._modes.base.requests import Reply
from vollschaf._modes.base.views import Block, View
from vollschaf._modes.pupil import words
from vollschaf._table import Refusal


class JoinScreen(Mode):
    """`check_code` raises for a wrong one; a visitor who came by the QR code needs none."""

    NAME = "door"

    def __init__(
        self, context: ViewerContext, room: Room, check_code: Callable[[str], None] | None, earlier_token: str
    ) -> None:
        super().__init__(context)
        self._room, self._check_code, self._token = room, check_code, earlier_token
        self._has_joined = False

    @property
    def _known(self) -> Pupil | None:
        return next((pupil for pupil in self._room.pupils.values() if pupil.token == self._token), None)

    def state_key(self) -> None:
        return None

    def on_join(self, name: str, code: str | None) -> Reply:
        if not self._has_joined:
            if self._check_code:
                self._check_code(code or "")
            self._token, self._has_joined = self._room.join(name).token, True
        return Reply(goto=self._token)

    def on_rejoin(self) -> Reply:
        if not self._known:
            raise Refusal("no_pupil", class_words.NO_SUCH_PUPIL)
        return Reply(goto=self._token)

    def view(self) -> View:
        fields = [controls.field("text", "name", words.FIRST_NAME, "", most=MAX_NAME)]
        if self._check_code:
            fields.append(controls.field("text", "code", words.CLASS_CODE, "", most=12))
        stage: list[Block] = [_sheep(2), controls.form(fields, controls.button(words.JOIN, "join", look="primary"))]
        if not self._has_joined and (known := self._known):
            stage.insert(1, controls.form([], controls.button(words.I_AM(name=known.name), "rejoin", look="primary")))
        return View(Scene(), words.WELCOME, stage=stage)


class WaitingScreen(Mode):
    NAME = "lobby"

    def __init__(self, context: ViewerContext, name: str, *, paused: bool) -> None:
        super().__init__(context)
        self._name, self._paused = name, paused

    def state_key(self) -> None:
        return None

    def view(self) -> View:
        message = words.LOOK_UP if self._paused else words.WAIT
        stage = [_sheep(8 if self._paused else 2), controls.text(message, "large")]
        return View(Scene(), words.HELLO(name=self._name), announcement=message, stage=stage, tools=[self.help_tool()])


def _sheep(rung: int) -> Block:
    return controls.picture(face_svg(rung, size=140), "")
