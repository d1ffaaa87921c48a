"""What a board shows of the people at other devices."""

from vollschaf._base.text import Words, joined
from vollschaf._modes.base import controls
from vollschaf._modes.base.views import Block, Dialog, View
from vollschaf._modes.games.invitation import invitation, network_offer
from vollschaf._modes.play import words
from vollschaf._table import Table
from vollschaf._table import words as table_words


def show(view: View, details: list[Words], table: Table, own: frozenset[int]) -> None:
    """Who is away, whom everybody waits for, and any wish to undo."""
    names, seat, undo_request = view.names, table.game.position.to_move, table.undo_request
    away = table.seats.guests - table.guests.present
    for guest in table.seats.guests:
        details[guest] = words.YOU if guest in own else words.AWAY if guest in away else words.HERE
    if table.host_is_browsing:
        view.prompt = table_words.HOST_IS_LOOKING
    elif seat is not None and seat not in own and not table.thinking_bot:
        view.status = words.WAITING_FOR(name=names[seat])
        view.prompt = words.IS_AWAY(name=names[seat]) if seat in away else ""
    if undo_request and undo_request.waiting_for & own:
        view.prompt = view.announcement = words.ASKS_TO_UNDO(name=names[min(undo_request.seats & table.seats.people)])
        view.actions = [
            controls.button(words.ALLOW, "agree", {"yes": True}, icon="check", look="primary"),
            controls.button(words.DENY, "agree", {"yes": False}, icon="cross"),
        ]
    elif undo_request and undo_request.seats == own:
        view.news = joined([view.news, table_words.UNDO_REFUSED if undo_request.refused else words.ASKED_TO_UNDO])


def host_blocks(table: Table, site: str) -> list[Block]:
    """The link of the first guest who is missing, and the way to all links."""
    links = table.guests.links
    if not links.by_seat:
        return []
    missing = sorted(links.by_seat.keys() - table.guests.present)
    blocks = [*_link_for(table, missing[0], site), *_offer(table)] if missing else []
    return [*blocks, controls.button(words.INVITE, "invite", icon="plus", look="link")]


def dialog(table: Table, site: str) -> Dialog:
    links = table.guests.links
    blocks = [block for seat in links.by_seat for block in _link_for(table, seat, site)]
    watching = invitation(words.LINK_TO_WATCH, links.watching, site) if links.watching else []
    return controls.dialog(words.INVITE, *_offer(table), *blocks, *watching)


def _link_for(table: Table, seat: int, site: str) -> list[Block]:
    name = table.names[seat]
    return invitation(words.LINK_FOR(name=name), table.guests.links.by_seat[seat], site)


def _offer(table: Table) -> list[Block]:
    return network_offer() if table.guests.links.is_local and not table.guests.network else []
