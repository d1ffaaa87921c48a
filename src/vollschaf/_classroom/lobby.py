"""The screens on which a pupil picks their name, and waits for the teacher."""

from collections.abc import Callable
from unicodedata import normalize

from vollschaf._base.text import _
from vollschaf._boards import controls
from vollschaf._boards.context import ViewerContext
from vollschaf._boards.faces import face_svg
from vollschaf._boards.mode import Mode
from vollschaf._boards.people.person import Person
from vollschaf._boards.requests import Reply
from vollschaf._boards.table import Refusal
from vollschaf._boards.views import Block, View
from vollschaf._classroom import Room
from vollschaf._classroom.seating import MAX_TYPED_NAME
from vollschaf._grid.scene import Scene


class JoinScreen(Mode):
    """The list of names, on which a pupil taps their own.

    `check_code` raises for a wrong class code, and is None for a tablet that has had a seat in this class.
    `earlier_token` is that of the seat which this browser had last. With `has_todays_link`, no code is needed today.
    """

    NAME = "door"

    def __init__(
        self,
        context: ViewerContext,
        room: Room,
        check_code: Callable[[str], None] | None,
        earlier_token: str,
        *,
        has_todays_link: bool,
    ) -> None:
        super().__init__(context)
        self._room, self._check_code, self._token = room, check_code, earlier_token
        self._has_joined = False
        self._code_day = room.today.day if has_todays_link else ""  # When the right code was scanned or typed.

    @property
    def source(self) -> Room:
        return self._room

    @property
    def _own_seat(self) -> Person | None:
        return self._room.seating.holder_of(self._token)

    @property
    def _had_a_seat(self) -> bool:
        return self._room.seating.was_a_seat(self._token)

    @property
    def _needs_code(self) -> bool:
        return self._check_code is not None and self._code_day != self._room.today.day

    def state_key(self) -> None:
        return None

    def on_code(self, code: str) -> None:
        if self._check_code and self._needs_code:
            self._check_code(code)
            self._code_day = self._room.today.day

    def on_join(self, name: str, code: str | None) -> Reply:
        own, seating = self._own_seat, self._room.seating
        if not (own and (self._has_joined or own.is_called(name))):
            if self._check_code and self._needs_code:
                self._check_code(code or "")
            self._token = seating.join(name, had_a_seat=self._had_a_seat)
            self._has_joined = True
            if own and own.id not in seating.present:  # The tablet was handed to another child.
                seating.free(own.id)
        return Reply(goto=self._token)

    def on_rejoin(self) -> Reply:
        if not self._own_seat:
            raise Refusal("no_pupil", _("That pupil is not in the class any more."))
        return Reply(goto=self._token)

    def view(self) -> View:
        own = None if self._has_joined else self._own_seat
        stage: list[Block] = (
            [controls.row(controls.button(_("I am {name}", name=own.name), "rejoin", look="primary"))] if own else []
        )
        if self._needs_code:
            code = controls.field("text", "code", _("Class code"), "", most=12)
            form = controls.form([code], controls.button(_("Join"), "code", look="primary"))
            return View(Scene(), _("Welcome!"), stage=[_sheep(2), *stage, form])
        name = controls.field("text", "name", _("Your first name"), "", most=MAX_TYPED_NAME)
        typing = controls.form([name], controls.button(_("Join"), "join", look="primary"))
        pupils, seating = self._room.pupils, self._room.seating
        if not pupils or not (self._room.today.door_open or self._had_a_seat):
            return View(Scene(), _("Welcome!"), stage=[_sheep(2), *stage, typing])
        names = (
            controls.button(one.name, "join", {"name": one.name}, icon="check" if seating.is_taken(one.id) else None)
            for one in sorted(pupils.values(), key=lambda one: normalize("NFD", one.name.casefold()))
        )
        return View(
            Scene(),
            _("Tap your name"),
            stage=[
                *stage,
                controls.tiles(*names),
                controls.folded(_("My name isn't here"), typing, is_open=all(map(seating.is_taken, pupils))),
            ],
        )


class WaitingScreen(Mode):
    NAME = "lobby"

    def __init__(self, context: ViewerContext, name: str, *, paused: bool) -> None:
        super().__init__(context)
        self._name, self._paused = name, paused

    def state_key(self) -> None:
        return None

    def view(self) -> View:
        message = _("Pause. Look to the front!") if self._paused else _("You are in. Wait for your teacher.")
        stage = [_sheep(8 if self._paused else 2), controls.text(message, "large")]
        return View(
            Scene(), _("Hello, {name}!", name=self._name), announcement=message, stage=stage, tools=[self.help_tool()]
        )


def _sheep(rung: int) -> Block:
    return controls.picture(face_svg(rung, size=140), "")
