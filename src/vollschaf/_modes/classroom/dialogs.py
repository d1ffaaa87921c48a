"""The dialogs of the teacher's board."""

from vollschaf._base.text import Words, joined
from vollschaf._bots import RUNGS
from vollschaf._bots.words import RUNG_NAMES
from vollschaf._classroom import Room
from vollschaf._classroom import words as class_words
from vollschaf._classroom.grades import activity_rows, trend
from vollschaf._classroom.history import with_activities
from vollschaf._classroom.seating import MAX_LISTED_NAME
from vollschaf._modes.base import controls
from vollschaf._modes.base.views import Block, Button, Dialog, PageTool
from vollschaf._modes.classroom import words
from vollschaf._modes.games.invitation import invitation
from vollschaf._modes.lesson.words import NUMBERED
from vollschaf._modes.play import words as play_words
from vollschaf._modes.puzzle import words as puzzle_words
from vollschaf._quizzes import MAX_TASKS, TOPICS
from vollschaf._quizzes.lessons import LESSONS
from vollschaf._rules.limits import MAX_SHEEP
from vollschaf._rules.words import COLOUR_NAMES, VICTORIES

FIELDS = {name: play_words.FIELDS[name] for name in ("random", "lay", "meadow", "pond", "clover")}


def unfinished_games(room: Room) -> int:
    return sum(not room.tables[match].game.position.outcome() for match in room.matches if match in room.tables)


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
    running = unfinished_games(room)
    blocks: list[Block] = [
        *([controls.text(words.STILL_PLAYING(running), "heading")] if running else []),
        controls.field("select", "how", words.HOW, "swiss" if room.records.rounds else "random", options=words.WAYS),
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


def ending(room: Room) -> Dialog:
    return controls.dialog(
        words.END_GAMES,
        controls.text(words.UNFINISHED(unfinished_games(room))),
        controls.form(
            [],
            controls.button(words.COUNT_THEM, "end_games", {"count": True}, look="primary"),
            controls.button(words.DONT_COUNT_THEM, "end_games", {"count": False}),
        ),
    )


def _uses(details: dict[str, object], first: Words) -> list[Button]:
    """The three things that can be done with a choice of tasks."""
    return [
        controls.button(first, "assign", details | {"use": "send"}, look="primary"),
        controls.button(words.PREVIEW, "assign", details | {"use": "preview"}),
        controls.button(words.WORKSHEET, "assign", details | {"use": "print"}),
    ]


def sending() -> Dialog:
    quizzes: dict[str, Words] = {f"quiz {name}": words.QUIZ_ON(topic=topic.title) for name, topic in TOPICS.items()}
    puzzles = {f"puzzle {level}": words.PUZZLES_OF(level=name) for level, name in puzzle_words.LEVELS.items()}
    blocks: list[Block] = [
        controls.field("select", "subjects", words.WHAT, next(iter(quizzes)), options=quizzes | puzzles),
        *(controls.field("select", "subjects", words.MIXED_WITH, "", options={"": "–"} | quizzes) for _ in range(2)),
        controls.field("number", "count", words.HOW_MANY, 5, least=1, most=MAX_TASKS),
        controls.folded(words.A_POSITION, controls.field("lines", "position", words.A_POSITION, "", bare=True)),
    ]
    return controls.dialog(words.SEND, controls.form(blocks, *_uses({}, words.SEND)))


def lessons() -> Dialog:
    blocks = (
        controls.form(
            [controls.text(NUMBERED(number=number, title=plan.title), "heading"), controls.text(plan.about, "quiet")],
            *_uses({"subjects": [f"lesson {number}"]}, words.START_LESSON),
        )
        for number, plan in LESSONS.items()
    )
    return controls.dialog(words.LESSONS, *blocks)


def class_list() -> Dialog:
    names = controls.field("lines", "names", words.NAMES, "", most=20_000, bare=True)
    return controls.dialog(
        words.CLASS_LIST,
        controls.text(words.CLASS_LIST_ABOUT, "quiet"),
        controls.form([names], controls.button(words.ADD_NAMES, "enrol", look="primary")),
        controls.row(PageTool(kind="open", label=words.OPEN_CSV)),
    )


def about(room: Room, number: int, *, is_private: bool) -> Dialog:
    pupil, who = room.pupil(number), {"number": number}
    others: dict[str, Words] = {str(other): one.name for other, one in room.pupils.items() if other != number}
    name = controls.field("text", "name", words.NAME, pupil.name, most=MAX_LISTED_NAME)
    blocks: list[Block] = []
    if pupil.claimed:
        really = controls.field("select", "really", words.REALLY, "", options={"": pupil.name} | others)
        blocks.append(controls.form([really], controls.button(words.FREE_NAME, "let_back_in", who, look="primary")))
    blocks.append(controls.folded(words.RENAME, controls.form([name], controls.button(words.RENAME, "rename", who))))
    if others:
        into = controls.field("select", "into", words.MERGE_INTO, next(iter(others)), options=others)
        blocks.append(controls.folded(words.MERGE, controls.form([into], controls.button(words.MERGE, "merge", who))))
    remove = controls.form([controls.text(words.WORK_STAYS, "quiet")], controls.button(words.REMOVE, "remove", who))
    blocks += [
        controls.folded(words.REMOVE, remove),
        controls.row(controls.button(words.FEEDBACK, "feedback", who, icon="save")),
    ]
    if is_private and (known := with_activities(room)[number]).activities:
        head, *rows = activity_rows(known)
        blocks += [
            controls.text(class_words.HISTORY, "heading"),
            controls.text(trend(known)),
            controls.listing(head, rows[:30]),
        ]
    return controls.dialog(pupil.name, *blocks)


def private_view(room: Room, site: str) -> Dialog:
    link = room.links.watching.removesuffix(room.records.door_token) + room.invitation
    return controls.dialog(
        words.PRIVATE_VIEW,
        controls.text(words.PRIVATE_ABOUT, "quiet"),
        *(invitation(words.SCAN_PRIVATE, link, site) if room.links.watching else []),
        controls.form([], controls.button(words.SHOW_HERE, "private", {"on": True})),
    )
