"""The teacher's forms."""

from vollschaf._base.text import Words, joined
from vollschaf._bots import RUNGS
from vollschaf._bots.words import RUNG_NAMES
from vollschaf._classroom import Room
from vollschaf._classroom.room import MAX_NAME
from vollschaf._modes.base import controls
from vollschaf._modes.base.views import Block, Dialog
from vollschaf._modes.classroom import words
from vollschaf._modes.games.invitation import invitation
from vollschaf._modes.play import words as play_words
from vollschaf._modes.puzzle import words as puzzle_words
from vollschaf._quizzes import MAX_TASKS, TOPICS
from vollschaf._rules.limits import MAX_SHEEP
from vollschaf._rules.words import COLOUR_NAMES, VICTORIES

FIELDS = {name: play_words.FIELDS[name] for name in ("random", "lay", "meadow", "pond", "clover")}


def pairing(room: Room) -> Dialog:
    sizes = {str(tiles): label for tiles, label in play_words.SIZES.items()}
    rungs = {str(rung): joined([str(rung), RUNG_NAMES[rung]]) for rung in RUNGS}
    players: dict[str, Words] = {str(number): pupil.name for number, pupil in room.pupils.items()}
    idle = [str(number) for number in room.pupils if not room.match_of(number)]
    by_hand = (
        controls.field(
            "select", "players", colour, chosen, options=players | {"": words.COMPUTER}, seat=seat, bare=True
        )
        for seat, (colour, chosen) in enumerate(zip(COLOUR_NAMES[:2], [*idle, "", ""], strict=False))
    )
    running = sum(not room.tables[match].game.position.outcome() for match in room.current.values())
    blocks: list[Block] = [
        *([controls.text(words.STILL_PLAYING(running), "heading")] if running else []),
        controls.field("select", "how", words.HOW, "swiss" if room.round else "random", options=words.WAYS),
        controls.field("select", "field", play_words.FIELD, "random", options=FIELDS),
        controls.field("select", "tiles", play_words.SIZE, "4", options=sizes),
        controls.field("select", "rung", words.ODD_ONE_OUT, "2", options=rungs),
        controls.folded(
            play_words.MORE_RULES,
            controls.field("number", "sheep", words.SHEEP_EACH, "", least=1, most=MAX_SHEEP),
            controls.field("select", "victory", play_words.WINNER, "pastures", options=VICTORIES),
        ),
        controls.text(words.BY_HAND, "quiet"),
        controls.row(*by_hand),
    ]
    everyone = controls.button(words.START_ROUND, "pair", {"by_hand": False}, look="primary")
    two = controls.button(words.START_THESE, "pair", {"by_hand": True})
    return controls.dialog(words.PAIR, controls.form(blocks, everyone, two))


def subjects() -> dict[str, Words]:
    quizzes: dict[str, Words] = {f"quiz {topic}": words.QUIZ_ON(topic=TOPICS[topic].title) for topic in TOPICS}
    return quizzes | {f"puzzle {level}": words.PUZZLES_OF(level=name) for level, name in puzzle_words.LEVELS.items()}


def sending() -> Dialog:
    options = subjects()
    blocks: list[Block] = [
        controls.field("select", "subject", words.WHAT, next(iter(options)), options=options),
        controls.field("number", "count", words.HOW_MANY, 5, least=1, most=MAX_TASKS),
        controls.folded(words.A_POSITION, controls.field("lines", "position", words.A_POSITION, "", bare=True)),
    ]
    return controls.dialog(words.SEND, controls.form(blocks, controls.button(words.SEND, "assign", look="primary")))


def about(room: Room, number: int) -> Dialog:
    name, who = room.pupil(number).name, {"number": number}
    field = controls.field("text", "name", words.NAME, name, most=MAX_NAME)
    return controls.dialog(
        name,
        controls.form([field], controls.button(words.RENAME, "rename", who, look="primary")),
        controls.button(words.OTHER_DEVICE, "let_back_in", who),
        controls.folded(words.REMOVE, controls.form([], controls.button(words.REMOVE, "remove", who))),
    )


def way_back_in(room: Room, number: int, site: str) -> Dialog:
    pupil, door = room.pupil(number), room.links.watching
    link = door.removesuffix(room.records.door_token) + pupil.token
    return controls.dialog(pupil.name, *invitation(words.COMES_BACK(name=pupil.name), link, site))
