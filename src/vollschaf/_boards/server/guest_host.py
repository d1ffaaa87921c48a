"""Runs a server for a board's guests, for as long as the board is live and its game has seats for them."""

from vollschaf._base.changes import Stage, atomic, state_lock
from vollschaf._base.text import same_words
from vollschaf._boards.context import ViewerContext
from vollschaf._boards.mode import mode_named
from vollschaf._boards.server.host import Host, StoppingJob
from vollschaf._boards.server.visitor import GUEST, WATCHER, Visitor
from vollschaf._boards.table import Table
from vollschaf._boards.table.guests import Links, new_token
from vollschaf._boards.viewer import Viewer

MAX_WATCHERS = 100
_WATCHING = -1


class GuestHost(Host):
    """The port and the tokens are kept in the table, so that the links still work after a rerun or a restart."""

    def __init__(self, viewer: Viewer, address: str | None) -> None:
        super().__init__(address)
        self._viewer = viewer
        self._has_played = False  # A review of a game with guests invites nobody.
        self._job = StoppingJob(self._follow_table, Stage.PREPARE)
        viewer.watch(self._job.request)
        atomic(self._job.request)()

    @property
    def _table(self) -> Table:
        assert self._viewer.mode.context.table is not None
        return self._viewer.mode.context.table

    def _follow_table(self) -> None:
        table, guests = self._table, self._table.guests
        self._has_played |= self._viewer.mode.NAME == "play"
        is_open = self._has_played and self._viewer.status == "live"
        seats = table.seats.guests if is_open else frozenset()
        if not (seats or self.visitors or guests.links != Links()):
            return
        wanted = [*sorted(seats), _WATCHING] if seats else []
        with state_lock:
            for seat, token in list(guests.tokens.items()):
                if seat not in wanted and token in self.visitors:
                    self.dismiss(token, "unknown" if is_open else "moving")
                    if is_open:
                        del guests.tokens[seat]
            for seat in wanted:
                if (token := guests.tokens.setdefault(seat, new_token())) not in self.visitors:
                    self.visitors[token] = self._visitor(seat)
        if seats:
            self.port = guests.port or self.port
            self.serve(network=guests.network)
        else:
            self.stop()
        by_seat = {seat: link for seat in wanted if (link := self.link(guests.tokens[seat]))}
        watching = by_seat.pop(_WATCHING, "")
        links = Links(by_seat, watching, self.is_local, self.problem) if seats else Links()
        present = frozenset(seat for seat in seats if self.visitors[guests.tokens[seat]].channels)
        is_same = links.by_seat == guests.links.by_seat and same_words(links.problem, guests.links.problem)
        if not is_same or present != guests.present:
            with state_lock:
                table.mark_changed()
                guests.links, guests.present, guests.port = links, present, self.port or guests.port

    def _visitor(self, seat: int) -> Visitor:
        play = mode_named("play")
        if seat == _WATCHING:
            return Visitor(play(ViewerContext(self._table, frozenset(), WATCHER)), devices=MAX_WATCHERS)
        return Visitor(play(ViewerContext(self._table, frozenset({seat}), GUEST)), on_presence=self._job.request)
