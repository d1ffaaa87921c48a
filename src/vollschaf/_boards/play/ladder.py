"""The ladder of computer rivals on the playing board: showing them, choosing one, and recording a game's result."""

from functools import partial
from secrets import token_hex
from weakref import WeakKeyDictionary

from vollschaf._base.changes import Job, Stage, atomic, state_lock
from vollschaf._base.text import Words, _
from vollschaf._boards import controls
from vollschaf._boards.context import ViewerContext
from vollschaf._boards.faces import face_of, face_svg
from vollschaf._boards.games.names import players_by_seat, seat_names
from vollschaf._boards.games.own_mistakes import moves_to_judge
from vollschaf._boards.people import Learner, Profile
from vollschaf._boards.people.learner import ProfileEntry
from vollschaf._boards.people.person import today
from vollschaf._boards.people.profile import short_label
from vollschaf._boards.table import HUMAN, Seats, Table
from vollschaf._boards.table.saving import OpenMatch
from vollschaf._boards.views import Block, Button, Dialog, Players, Row
from vollschaf._engine.bots import RUNG_NAMES, RUNGS
from vollschaf._records import Game
from vollschaf._records.tree import Tree
from vollschaf._rules import Position, Rules
from vollschaf._rules.limits import TILE_SIZE

_match_ids: WeakKeyDictionary[Tree, str] = WeakKeyDictionary()  # Two boards may show the same game.


def challenger(table: Table) -> int | None:
    """Returns the person's seat if this is a game of one person against one rung, and otherwise None."""
    occupants = table.seats.occupants
    duels = (seat for seat in (0, 1) if len(occupants) == 2 and not occupants[seat].record and occupants[1 - seat].rung)
    return next(duels, None)


def with_faces(players: Players, table: Table, profile: Profile, own: frozenset[int]) -> Players:
    if profile.path:
        for seat, key in players_by_seat(profile, table.seats, table.game.names, own).items():
            players["players"][seat]["face"] = face_svg(face_of(profile.family, key))
    for player, rung in zip(players["players"], (one.rung for one in table.seats.occupants), strict=False):
        if rung:
            player["face"] = face_svg(rung)
    return players


def offer_of_another_rival(table: Table) -> list[Block]:
    has_rung = any(one.rung for one in table.seats.occupants)
    return [controls.button(_("Another rival"), "ladder", icon="map", look="link")] if has_rung else []


def rival_rung(table: Table) -> int | None:
    seat = challenger(table)
    return None if seat is None else table.seats.occupants[1 - seat].rung


def _rung_just_beaten(table: Table) -> int | None:
    outcome = table.game.position.outcome()
    return rival_rung(table) if outcome and outcome.winners == (challenger(table),) else None


def next_game_button(learner: Learner, table: Table) -> Button:
    """Offers the next rung to someone who has earned the star of this one, and otherwise the same game again."""
    beaten = _rung_just_beaten(table)
    if beaten is None or beaten not in learner.stars or beaten == RUNGS[-1]:
        return controls.button(_("Again"), "again", icon="turn", look="primary")
    label = _("Play {name}", name=RUNG_NAMES[beaten + 1])
    return controls.button(label, "challenge", {"rung": beaten + 1}, icon="play", look="primary")


def dialog(profile: Profile, table: Table) -> Dialog:
    """The map of the ladder. Beaten rungs have a star, and those beyond the player's reach are locked."""
    beaten = profile.learner.stars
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
    return controls.dialog(
        _("Choose a sheep to play against"), controls.text(_("Beat a sheep to open the way to the next one.")), path
    )


def challenge(profile: Profile, table: Table, rung: int) -> None:
    """Starts a game against `rung` with no handicap, on a random field as large as the current one."""
    name = table.game.names[challenger(table) or 0] if table.seats.people else ""
    name = "" if profile.family.called(name) else name
    table.replace(Game(_even_start(table), names=[name, ""]), Seats.taken_by([HUMAN, rung], table.seats.seed))


def duel(table: Table, red: Learner, blue: Learner) -> None:
    """Starts a game of two people on a random field as large as the current one."""
    seats = Seats.taken_by([HUMAN, HUMAN], table.seats.seed).with_players({0: red.id, 1: blue.id})
    table.replace(Game(_even_start(table), names=[red.name, blue.name]), seats)


def _even_start(table: Table) -> Position:
    tiles = table.game.start.rules.tiles
    return Position.random(2, seed=table.rng.getrandbits(32), rules=Rules(TILE_SIZE * tiles, tiles))


def _endings(table: Table) -> int:
    """How often the game has been played to an end. An end that was only tried out in a review is none."""
    return sum(node.is_played_end for node in table.tree.nodes.values() if not node.children) + table.seats.had_ended


def _why_unrated(table: Table) -> Words:
    """Says why a game against a rung earns no star. It is empty if the game counts."""
    start = table.game.start
    if start.rules.sheep_for(0) != start.rules.sheep_for(1):
        return _("No star this time: for a star, both need the same number of sheep.")
    if start.stacks:
        return _("No star this time: for a star, the game must start with no sheep on the field.")
    if table.seats.swapped or table.is_staged:
        return _("No star this time: for a star, the two of you must play the whole game here.")
    return ""


def star_is_out_of_reach(learner: Learner, table: Table) -> bool:
    """Whether the game is still on, but winning it would not bring a star that the player lacks."""
    rung = rival_rung(table)
    if rung is None or rung in learner.stars or table.game.position.to_move is None:
        return False
    return bool(_why_unrated(table) or _endings(table))


def missing_star(learner: Learner, table: Table) -> Words:
    """Tells someone who has just beaten a rung why it has no star on their map."""
    beaten = _rung_just_beaten(table)
    if beaten is None or beaten in learner.stars:
        return ""
    if _endings(table) > 1:
        return _("No star this time: this game had ended once before. Win a new one!")
    return _why_unrated(table) or _("No star this time: for a star, play a whole game here yourself.")


@atomic
def follow_match(context: ViewerContext) -> None:
    """A game that has never ended is a match. When it is played to its end, it is recorded for each of its players."""
    profile, table = context.profile, context.table
    if not table or context.seats is not None:
        return
    match = table.match
    key = _match_ids.setdefault(table.tree, match.id if match else token_hex(5))
    if not match:
        if not _endings(table):
            table.keep_match(OpenMatch(key, has_file=bool(profile.path)))
    elif table.tree.in_play.is_played_end:
        _note_result(profile, table, match)
        Job(partial(_end_match, profile, table, match), Stage.PREPARE).request()


def _end_match(profile: Profile, table: Table, match: OpenMatch) -> None:
    """This runs after the profile has been saved."""
    with state_lock:
        if table.match is match and not profile.file.saver.problem:
            table.keep_match(None)


def _note_result(profile: Profile, table: Table, match: OpenMatch) -> None:
    """The entries take their ids from the match, so it does no harm to note it twice."""
    end, own = table.tree.in_play, table.seats.people - table.seats.guests
    outcome = end.position.outcome()
    if not outcome:
        return
    players = players_by_seat(profile, table.seats, table.game.names, own)
    called = seat_names(profile, table.seats, table.game.names, own)
    names = [
        occupant.record if occupant.bot else name or HUMAN
        for occupant, name in zip(table.seats.occupants, called, strict=True)
    ]
    share = 1 if len(outcome.winners) == 1 else 0.5
    for seat, key in players.items():
        facts = {
            "about": [short_label(name) for other, name in enumerate(names) if other != seat],
            "score": share if seat in outcome.winners else 0,
            "rung": rival_rung(table) if challenger(table) == seat and not _why_unrated(table) else None,
            "moves": moves_to_judge(node for node in end.path() if node.seat == seat) if profile.path else [],
        }
        profile.add_entry(ProfileEntry(f"{match.id}{seat}", match.day or today(), "game", facts), key)


def seated(profile: Profile, seats: Seats, names: list[str]) -> tuple[Seats, list[str]]:
    """Takes the names from a form. Only in a game of several people can a name put one of the players on a seat."""
    called = {seat: learner.id for seat, name in enumerate(names) if (learner := profile.family.called(name))}
    players = {seat: key for seat, key in called.items() if seat in seats.people and len(seats.people) > 1}
    kept = [name if seat in players or seat not in called else "" for seat, name in enumerate(names)]
    return seats.with_players(players), kept
