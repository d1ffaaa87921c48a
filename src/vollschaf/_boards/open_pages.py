"""The pages that show a board, and the languages in which they read it."""

from contextlib import suppress
from functools import cache

from vollschaf._base.text import LANGUAGES, _, pgettext, valid_language
from vollschaf._grid.frames import translated_json
from vollschaf._grid.page import GRID_PHRASES

# The words that the page puts together itself, since they can't wait for the kernel.
PHRASES = GRID_PHRASES | {
    "moves": _("Moves"),
    "lay": _("the tile fits"),
    "place": _("outer pasture"),
    "split": _("can move"),
    "selected": _("selected"),
    "landing": _("landing place"),
    "layByMouse": _("Point to a place and click to lay the tile. R or a right click turns it."),
    "layByTouch": _("Tap a place for the tile. Tap it again to turn the tile."),
    "turn": _("Turn"),
    "layHere": _("Lay"),
    "chooseTarget": _("Where should the sheep run to?"),
    "howMany": _("How many? Running: {go}, staying: {stay}."),
    "howManyRun": _("How many sheep should run?"),
    "sheep": _("Sheep that run"),
    "fewer": _("One sheep fewer"),
    "more": _("One sheep more"),
    "go": _("Go"),
    "drawer": _("More"),
    "cancel": _("Cancel"),
    "notKept": _(
        "This site has no https, so your work is gone when the page closes or reloads. Download it with Save."
    ),
    "player": _("Player"),
    "pastures": _("Pastures"),
    "herd": _("Largest herd"),
    "out": _("out"),
    "winner": _("wins"),
    "drawStart": _("Choose two places for an arrow, or one twice to colour it."),
    "drawEnd": _("Where does the arrow end?"),
    "labelling": _("Choose a place for the label."),
    "label": _("Label"),
    "wipe": _("Rub everything out"),
    "done": pgettext("drawing", "Done"),
    "green": _("Green"),
    "red": _("Red"),
    "blue": _("Blue"),
    "yellow": _("Yellow"),
    "copy": _("Copy"),
    "copied": _("Copied"),
    "download": _("Download the game"),
    "waiting": _("Waiting for the kernel …"),
    "silent": _("Still waiting for the kernel. If no cell is running, run this board's cell again to go on."),
    "shutIn": _("shut in"),
    "sounds": _("Sounds"),
    "readAloud": _("Read aloud"),
}

_MAX_READERS = 100


@cache
def phrases(languages: tuple[str, ...]) -> str:
    return translated_json(PHRASES, languages)


def preferred_language(tags: object) -> str:
    """Returns the first of a browser's languages that we have a translation for."""
    for tag in tags[:20] if isinstance(tags, list) else [tags]:
        with suppress(ValueError):
            return valid_language(str(tag))
    return "en"


class OpenPages(dict[str, str]):
    def arrive(self, name: object, tags: object) -> None:
        if len(self) < _MAX_READERS:
            self[str(name)[:100]] = preferred_language(tags)

    def leave(self, name: object) -> None:
        self.pop(str(name)[:100], None)

    @property
    def languages(self) -> tuple[str, ...]:
        """The languages that a view needs. Until a page has named its own, these are all of them."""
        read = set(self.copy().values())
        return tuple(code for code in LANGUAGES if code in read) or LANGUAGES
