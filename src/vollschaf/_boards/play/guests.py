"""What a board shows of the people at other devices."""

from vollschaf._base.text import Words, _, joined
from vollschaf._boards import controls
from vollschaf._boards.games.invitation import invitation, network_offer
from vollschaf._boards.table import Table
from vollschaf._boards.views import Block, Dialog, View


def show(view: View, details: list[Words], table: Table, own: frozenset[int]) -> None:
    """Who is away, whom everybody waits for, and any wish to undo."""
    names, seat, undo_request = view.names, table.game.position.to_move, table.undo_request
    away = table.seats.guests - table.guests.present
    for guest in table.seats.guests:
        details[guest] = _("you") if guest in own else _("away") if guest in away else _("here")
    if table.host_is_browsing:
        view.prompt = _("Just a moment: the host is looking at other moves.")
    elif seat is not None and seat not in own and not table.thinking_bot:
        view.status = _("Waiting for {name}", name=names[seat])
        view.prompt = _("{name} is away just now.", name=names[seat]) if seat in away else ""
    if undo_request and undo_request.waiting_for & own:
        view.prompt = view.announcement = _(
            "{name} would like to take back a move.", name=names[min(undo_request.seats & table.seats.people)]
        )
        view.actions = [
            controls.button(_("Allow"), "agree", {"yes": True}, icon="check", look="primary"),
            controls.button(_("No"), "agree", {"yes": False}, icon="cross"),
        ]
    elif undo_request and undo_request.seats == own:
        view.news = joined(
            [
                view.news,
                _("The move stays: the others said no.")
                if undo_request.refused
                else _("The others are being asked whether you may take back your move."),
            ]
        )


def host_blocks(table: Table, site: str) -> list[Block]:
    """The link of the first guest who is missing, and the way to all links."""
    links = table.guests.links
    if not links.by_seat:
        return []
    missing = sorted(links.by_seat.keys() - table.guests.present)
    blocks = [*_link_for(table, missing[0], site), *_offer(table)] if missing else []
    return [*blocks, controls.button(_("Invite"), "invite", icon="plus", look="link")]


def dialog(table: Table, site: str) -> Dialog:
    links = table.guests.links
    blocks = [block for seat in links.by_seat for block in _link_for(table, seat, site)]
    watching = invitation(_("Link for watching"), links.watching, site) if links.watching else []
    return controls.dialog(_("Invite"), *_offer(table), *blocks, *watching)


def _link_for(table: Table, seat: int, site: str) -> list[Block]:
    name = table.names[seat]
    return invitation(_("Link for {name}", name=name), table.guests.links.by_seat[seat], site)


def _offer(table: Table) -> list[Block]:
    return network_offer() if table.guests.links.is_local and not table.guests.network else []
