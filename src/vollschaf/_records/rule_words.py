"""The words that end a position's text where it departs from the box: `sheep 8,12 tiles 2 last_move placed`."""

import re
from typing import Any

from vollschaf._base.checks import excerpt
from vollschaf._rules import NotationError, Position, Rules
from vollschaf._rules.limits import MAX_SHEEP, MAX_TILES_EACH
from vollschaf._rules.position import skips_placing
from vollschaf._rules.variants import BOX, flocks

_NUMBER = r"[0-9]{1,9}+(?![0-9]| players)"
RULE_WORD = (
    rf"sheep ?=? ?{_NUMBER}(?: ?, ?{_NUMBER}){{0,4}}|tiles ?=? ?{_NUMBER}|(?:victory ?=? ?)?last[_ -]move|placed"
)


def rule_words(position: Position) -> list[str]:
    return words_for(position.rules, placed=skips_placing(position))


def words_for(rules: Rules, *, placed: bool) -> list[str]:
    needed = {
        f"sheep {','.join(map(str, flocks(rules)))}": flocks(rules) != flocks(BOX),
        f"tiles {rules.tiles}": rules.tiles != BOX.tiles,
        rules.victory: rules.victory != BOX.victory,
        "placed": placed,
    }
    return [word for word, is_needed in needed.items() if is_needed]


def needs_format_2(position: Position) -> bool:
    """Whether the notation has words that format 1, and other programs, don't know."""
    return bool(rule_words(position))


def read_rule_words(text: str) -> tuple[Rules, bool]:
    """The rules, and whether all stacks are placed. `text` is in lower case, with single spaces."""
    options: dict[str, Any] = {}
    words = re.findall(RULE_WORD, text)
    for word in words:
        numbers = [int(number) for number in re.findall("[0-9]+", word)]
        if numbers:
            options[re.split("[^a-z]", word)[0]] = numbers if len(numbers) > 1 else numbers[0]
        else:
            options |= {"placed": True} if word == "placed" else {"victory": "last_move"}
    refusal = NotationError("bad_rules", text=excerpt(text.strip(" ,")), sheep=MAX_SHEEP, tiles=MAX_TILES_EACH)
    if len(options) < len(words) or re.sub(rf"{RULE_WORD}|[ ,;]", "", text):
        raise refusal
    placed = options.pop("placed", False)
    try:
        return Rules(**options), placed
    except ValueError:
        raise refusal from None
