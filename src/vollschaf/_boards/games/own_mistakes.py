"""After a game, looks through the player's last moves for proved mistakes, which the profile keeps as puzzles."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from vollschaf._boards.people import Profile
from vollschaf._boards.table import SlowTask, Steps
from vollschaf._engine.coach import judge_steps
from vollschaf._engine.search.budget import Budget
from vollschaf._records.tree import Node
from vollschaf._rules import Position, Split
from vollschaf._rules.moves import as_move
from vollschaf._rules.position import free_pastures
from vollschaf.puzzles._pack import puzzle_record
from vollschaf.puzzles._setting import from_mistake

_MOST_FREE = 14
"""With more free pastures a proof is slow, and the puzzle too hard for whoever made the mistake."""
_NODES = 200_000


def moves_to_judge(nodes: Iterable[Node]) -> list[list[str]]:
    """Returns each late move with the position before it. They wait in the game's entry until they are judged."""
    return [
        [node.parent.position.notation(), str(node.move)]
        for node in nodes
        if node.parent and isinstance(node.move, Split) and free_pastures(node.parent.position) <= _MOST_FREE
    ]


def judging_task(profile: Profile) -> SlowTask | None:
    """Returns the task that judges the next waiting game of any player, also one from an earlier day."""
    for key, learner in profile.family.players.items():
        for game, moves in learner.unjudged.items():
            return SlowTask(game, partial(_judge, profile, key, game, moves))
    return None


def _judge(profile: Profile, key: str, game: str, moves: list[list[str]]) -> Steps:
    mistakes = []
    for position, move in reversed(moves):
        with suppress(ValueError):  # A move that was damaged in the file must not hold up the others for ever.
            finding = yield from judge_steps(Position.parse(position), as_move(move), Budget(None, _NODES))
            if puzzle := from_mistake(finding):
                mistakes.append(puzzle_record(puzzle))
    yield partial(profile.note, "judged", key, game=game, mistakes=mistakes)
