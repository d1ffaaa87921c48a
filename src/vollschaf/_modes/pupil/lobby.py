"""The screens on which a pupil picks their name, and waits for the teacher."""

from collections.abc import Callable
from unicodedata import normalize

from vollschaf._classroom import Pupil, Room
from vollschaf._classroom import words as class_words
from vollschaf._classroom.seating import MAX_TYPED_NAME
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
    """The list of names, on which a pupil taps their own.

    `check_code` raises for a wrong class code, and is None for a visitor whose link shows that they belong here.
    `earlier_token` is that of the seat which this browser had last.
    """

    NAME = "door"

    def __init__(
        self, context: ViewerContext, room: Room, check_code: Callable[[str], None] | None, earlier_token: str
    ) -> None:
        super().__init__(context)
        self._room, self._check_code, self._token = room, check_code, earlier_token
        self._has_joined = False

    @property
    def source(self) -> Room:
        return self._room

    @property
    def _own_seat(self) -> Pupil | None:
        return next((one for one in self._room.pupils.values() if one.token == self._token and one.claimed), None)

    @property
    def _had_a_seat(self) -> bool:
        tokens = (pupil.token for pupil in self._room.pupils.values())
        return self._token.startswith(f"{self._room.records.door_token}-") or self._token in tokens

    def state_key(self) -> None:
        return None

    def on_code(self, code: str) -> None:
        if self._check_code:
            self._check_code(code)
            self._check_code = None

    def on_join(self, name: str, code: str | None) -> Reply:
        own = self._own_seat
        if not self._has_joined and not (own and own.is_called(name)):
            if self._check_code:
                self._check_code(code or "")
            self._token, self._has_joined = self._room.seating.join(name, had_a_seat=self._had_a_seat).token, True
            if own and int(own.id) not in self._room.seating.present:  # The tablet was handed to another child.
                self._room.seating.free(int(own.id))
        return Reply(goto=self._token)

    def on_rejoin(self) -> Reply:
        if not self._own_seat:
            raise Refusal("no_pupil", class_words.NO_SUCH_PUPIL)
        return Reply(goto=self._token)

    def view(self) -> View:
        own = None if self._has_joined else self._own_seat
        stage: list[Block] = (
            [controls.row(controls.button(words.I_AM(name=own.name), "rejoin", look="primary"))] if own else []
        )
        if self._check_code:
            code = controls.field("text", "code", words.CLASS_CODE, "", most=12)
            form = controls.form([code], controls.button(words.JOIN, "code", look="primary"))
            return View(Scene(), words.WELCOME, stage=[_sheep(2), *stage, form])
        name = controls.field("text", "name", words.FIRST_NAME, "", most=MAX_TYPED_NAME)
        typing = controls.form([name], controls.button(words.JOIN, "join", look="primary"))
        pupils, seating = self._room.pupils, self._room.seating
        if all(map(seating.is_taken, pupils)) or not (self._room.records.door_open or self._had_a_seat):
            return View(Scene(), words.WELCOME, stage=[_sheep(2), *stage, typing])
        order = sorted(pupils, key=lambda number: normalize("NFD", pupils[number].name.casefold()))
        names = (
            controls.button(
                pupils[n].name, "join", {"name": pupils[n].name}, icon="check" if seating.is_taken(n) else None
            )
            for n in order
        )
        return View(
            Scene(),
            words.TAP_YOUR_NAME,
            stage=[*stage, controls.tiles(*names), controls.folded(words.NOT_LISTED, typing)],
        )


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
