"""A pupil's game in a round, and their way through an assignment."""

from functools import partial

from vollschaf._base.text import _
from vollschaf._boards import controls
from vollschaf._boards.context import ViewerContext
from vollschaf._boards.mode import Mode
from vollschaf._boards.play.mode import Play
from vollschaf._boards.table import Seats, Table
from vollschaf._boards.table.refusal import stale
from vollschaf._boards.views import View
from vollschaf._classroom.records import NOBODY, Assignment, Match
from vollschaf._classroom.room import Room
from vollschaf._classroom.teacher.tasks import KINDS
from vollschaf._practice.lesson import Lesson
from vollschaf._practice.quizzes.lessons import LESSONS

PATIENCE_SECONDS = 60
"""After their partner has been away for this long, a pupil may go on against the computer."""


class PupilGame(Play):
    NAME = Play.NAME

    def __init__(self, room: Room, match: Match, pupil: str) -> None:
        self._room, self._match, self._pupil = room, match, pupil
        self._seat = match.pupils.index(pupil)
        super().__init__(ViewerContext(room.tables[match], frozenset({self._seat})))

    @property
    def _is_left_alone(self) -> bool:
        room, match = self._room, self._match
        partner = match.pupils[1 - self._seat]
        if match.computer is not None or self.position.to_move is None or match not in room.matches:
            return False
        has_game = partner != NOBODY and room.match_of(partner) is match
        return not has_game or room.seating.seconds_away(partner) >= PATIENCE_SECONDS

    def on_play_computer(self) -> None:
        if not self._is_left_alone:
            raise stale()
        self._room.give_to_computer(self._match, 1 - self._seat)

    def on_back_to_tasks(self) -> None:
        if self.position.to_move is not None:
            raise stale()
        self._room.mark_changed()
        self._room.today.at_game = [key for key in self._room.today.at_game if key != self._pupil]

    def view(self) -> View:
        view = super().view()
        if self._is_left_alone:
            view.actions.append(controls.button(_("Go on against the computer"), "play_computer", look="primary"))
        elif self.position.to_move is None and self._room.open_assignment:
            view.actions.append(controls.button(_("Back to the tasks"), "back_to_tasks", icon="play", look="primary"))
        return view


def assignment_screen(room: Room, assignment: Assignment, pupil: str) -> Mode:
    kind, tries = KINDS[assignment.kind], assignment.tries_by_pupil().get(pupil, ())
    tasks, on_try = list(map(kind.read, assignment.tasks)), partial(room.note, assignment, pupil)
    if assignment.lesson not in LESSONS:
        return kind.mode(tasks, tries, on_try)
    plan = LESSONS[assignment.lesson]

    def own_matches() -> list[Match]:
        return [match for match in assignment.matches if pupil in match.pupils]

    def new_table(seats: Seats) -> Table | None:
        """Only a pupil's first game in a lesson is recorded, or playing on and on would win the standings."""
        return None if own_matches() else room.add_match(assignment, [pupil, NOBODY], plan.start(), seats)

    table = next((room.tables[match] for match in own_matches() if match in room.tables), None)
    return Lesson(ViewerContext(), plan, tasks, tries, on_try, new_table=new_table, table=table)
