"""After a game, looks through the player's last moves for proved mistakes, which the profile keeps as puzzles."""

from collections.abc import Iterable
from functools import partial

from vollschaf._coach import judge_steps
from vollschaf._people import Profile
from vollschaf._records.tree import Node
from vollschaf._rules import Move, Position, Split
from vollschaf._rules.position import free_pastures
from vollschaf._search.budget import Budget
from vollschaf._table import Steps, Task
from vollschaf.puzzles import Puzzle
from vollschaf.puzzles._setting import from_mistake

_MOST_FREE = 14
"""With more free pastures a proof is slow, and the puzzle too hard for whoever made the mistake."""
_NODES = 200_000


def keep_for_judging(profile: Profile, key: str, nodes: Iterable[Node]) -> None:
    profile.unjudged += [
        (key, node.parent.position, node.move)
        for node in nodes
        if profile.path and node.parent and isinstance(node.move, Split)
        if free_pastures(node.parent.position) <= _MOST_FREE
    ]


def judging_task(profile: Profile) -> Task | None:
    """Returns the task that judges the next waiting move. Later moves come first, as their proofs are shorter."""
    waiting = profile.unjudged
    return Task((len(waiting), waiting[-1]), partial(_judge, profile, *waiting[-1])) if waiting else None


def _judge(profile: Profile, key: str, position: Position, move: Move) -> Steps:
    finding = yield from judge_steps(position, move, Budget(None, _NODES))
    yield partial(_keep, profile, key, from_mistake(finding))


def _keep(profile: Profile, key: str, puzzle: Puzzle | None) -> None:
    profile.unjudged.pop()
    if puzzle:
        profile.note(lambda learner: learner.with_mistake(puzzle), key)
