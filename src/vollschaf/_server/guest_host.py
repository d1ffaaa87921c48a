"""Lets guests in to a board's table, for as long as it has seats for them."""

from weakref import WeakKeyDictionary

from vollschaf._base.locks import Pump
from vollschaf._modes.base.context import ViewerContext
from vollschaf._modes.play.mode import Play
from vollschaf._server import roles
from vollschaf._server.host import Host
from vollschaf._server.visitor import Visitor
from vollschaf._table import Table
from vollschaf._table.guests import Links, new_token

MAX_WATCHERS = 100
_WATCHING = -1

# A rerun of the cell keeps the links, so that phones come back by themselves.
_earlier: WeakKeyDictionary[Table, tuple[int, dict[int, str]]] = WeakKeyDictionary()


class GuestHost(Host):
    def __init__(self, table: Table, address: str | None, before: Table | None = None) -> None:
        port, tokens = _earlier.get(before, (0, {})) if before else (0, {})
        super().__init__(address, port)
        self._table, self._tokens = table, dict(tokens)
        self._resting = True
        self._follow = Pump(self._follow_table)

    def rest(self, resting: bool) -> None:
        """Called at each change that the host's board sees."""
        self._resting = resting
        if self.visitors or self._table.seats.guests or self._table.guests.links != Links():
            self._follow()
            self._follow.wait(10 if resting else 0)

    def _follow_table(self) -> None:
        table = self._table
        seats = frozenset() if self._resting else table.seats.guests
        wanted = [*sorted(seats), _WATCHING] if seats else []
        for seat, token in list(self._tokens.items()):
            if seat not in wanted and token in self.visitors:
                self.dismiss(token, "moving" if self._resting else "unknown")
                if not self._resting:
                    del self._tokens[seat]
        for seat in wanted:
            if (token := self._tokens.setdefault(seat, new_token())) not in self.visitors:
                self.visitors[token] = self._visitor(seat)
        if seats:
            self.serve(network=table.guests.network)
            _earlier[table] = self.port, self._tokens
        else:
            self.stop()
        by_seat = {seat: link for seat in wanted if (link := self.link(self._tokens[seat]))}
        watching = by_seat.pop(_WATCHING, "")
        links = Links(by_seat, watching, self.is_local, self.problem) if seats else Links()
        present = frozenset(seat for seat in seats if self.visitors[self._tokens[seat]].channels)
        if (links.by_seat, bool(links.problem), present) != (
            table.guests.links.by_seat,
            bool(table.guests.links.problem),
            table.guests.present,
        ):
            with table.changing():
                table.guests.links, table.guests.present = links, present

    def _visitor(self, seat: int) -> Visitor:
        if seat == _WATCHING:
            return Visitor(Play(ViewerContext(self._table, frozenset(), roles.WATCHER)), devices=MAX_WATCHERS)
        return Visitor(Play(ViewerContext(self._table, frozenset({seat}), roles.GUEST)), on_presence=self._follow)
