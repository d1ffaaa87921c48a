"""The ladder of computer rivals on the playing board: showing them, choosing one, and recording a game's result."""

from vollschaf._bots import RUNGS
from vollschaf._bots.words import RUNG_NAMES
from vollschaf._drawing.faces import face_svg
from vollschaf._modes.base import controls
from vollschaf._modes.base.views import Block, Button, Dialog, Players, Row
from vollschaf._modes.games.own_mistakes import keep_for_judging
from vollschaf._modes.play import words
from vollschaf._people import Profile
from vollschaf._records import Game
from vollschaf._rules import Position, Rules
from vollschaf._rules.limits import TILE_SIZE
from vollschaf._table import HUMAN, Seats, Table


def challenger(table: Table) -> int | None:
    """Returns the person's seat if this is a game of one person against one rung, and otherwise None."""
    occupants = table.seats.occupants
    duels = (seat for seat in (0, 1) if len(occupants) == 2 and not occupants[seat].record and occupants[1 - seat].rung)
    return next(duels, None)


def with_faces(players: Players, table: Table) -> Players:
    for player, rung in zip(players["players"], (one.rung for one in table.seats.occupants), strict=False):
        if rung:
            player["face"] = face_svg(rung)
    return players


def offer_of_another_rival(table: Table) -> list[Block]:
    has_rung = any(one.rung for one in table.seats.occupants)
    return [controls.button(words.OTHER_RIVAL, "ladder", icon="map", look="link")] if has_rung else []


def rival_rung(table: Table) -> int | None:
    seat = challenger(table)
    return None if seat is None else table.seats.occupants[1 - seat].rung


def _rung_just_beaten(table: Table) -> int | None:
    outcome = table.game.position.outcome()
    return rival_rung(table) if outcome and outcome.winners == (challenger(table),) else None


def next_game_button(table: Table) -> Button:
    """Offers the next rung to someone who has beaten one, and otherwise the same game again."""
    beaten = _rung_just_beaten(table)
    if beaten is None or beaten == RUNGS[-1]:
        return controls.button(words.AGAIN, "again", icon="turn", look="primary")
    label = words.PLAY_RUNG(name=RUNG_NAMES[beaten + 1])
    return controls.button(label, "challenge", {"rung": beaten + 1}, look="primary")


def dialog(profile: Profile, table: Table) -> Dialog:
    """The map of the ladder. Beaten rungs have a star, and those beyond the player's reach are locked."""
    games = profile.learner.activities_of("game")
    beaten = {rung for rung in [_rung_just_beaten(table), *(game.rung for game in games if game.score == 1)] if rung}
    reach = min(RUNGS[-1], max(max(beaten, default=0) + 1, profile.learner.next_rung, rival_rung(table) or 0))
    stops = []
    for rung in RUNGS:
        button = controls.button(
            RUNG_NAMES[rung],
            "challenge",
            {"rung": rung},
            icon="star" if rung in beaten else "lock" if rung > reach else None,
            look="primary" if rung == reach else None,
            enabled=rung <= reach,
        )
        stops.append(controls.form([controls.picture(face_svg(rung), "")], button))
    path = Row(kind="row", blocks=stops, look="map")
    return controls.dialog(words.LADDER, controls.text(words.LADDER_ABOUT), path)


def challenge(table: Table, rung: int) -> None:
    """Starts a game against `rung` with no handicap, on a random field as large as the current one."""
    name = table.game.names[challenger(table) or 0] if table.seats.people else ""
    table.replace(Game(_even_start(table), names=[name, ""]), Seats.taken_by([HUMAN, rung], table.seats.seed))


def duel(table: Table, names: list[str]) -> None:
    """Starts a game of two people on a random field as large as the current one."""
    table.replace(Game(_even_start(table), names=names), Seats.taken_by([HUMAN, HUMAN], table.seats.seed))


def _even_start(table: Table) -> Position:
    tiles = table.game.start.rules.tiles
    return Position.random(2, seed=table.rng.getrandbits(32), rules=Rules(TILE_SIZE * tiles, tiles))


def note_result(profile: Profile, table: Table, own: frozenset[int]) -> None:
    """Records a game that has just ended for the first time, for each of the profile's players who took part."""
    tree = table.tree
    ends = [node for node in tree.nodes.values() if not node.children and node.position.to_move is None]
    outcome, rules = tree.cursor.position.outcome(), tree.root.position.rules
    if len(ends) > 1 or not outcome:
        return
    is_even = not tree.root.position.stacks and rules.sheep_for(0) == rules.sheep_for(1)
    for seat, key in _players(profile, table, own).items():
        rivals = {other: occupant for other, occupant in enumerate(table.seats.occupants) if other != seat}
        profile.note_game(
            tuple(
                occupant.record if occupant.bot else tree.names[other] or HUMAN for other, occupant in rivals.items()
            ),
            0 if seat not in outcome.winners else 1 if len(outcome.winners) == 1 else 0.5,
            rivals[1 - seat].rung if is_even and challenger(table) == seat else None,
            key,
        )
        keep_for_judging(profile, key, [node for node in tree.cursor.path() if node.seat == seat])


def _players(profile: Profile, table: Table, own: frozenset[int]) -> dict[int, str]:
    """Returns players' ids by seat. A seat's name says who sits there, and a lone person is the chosen player."""
    named = {seat: one.id for seat in table.seats.people if (one := profile.family.called(table.game.names[seat]))}
    local = own & table.seats.people
    return dict.fromkeys(local, profile.key) | named if len(local) == 1 and profile.key not in named.values() else named
