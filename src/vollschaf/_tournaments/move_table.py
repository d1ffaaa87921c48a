"""Every move of a tournament as a row of one table."""

from collections.abc import Iterable, Iterator
from typing import Any

from vollschaf._base.extras import needs
from vollschaf._tournaments.scoring import GameResult

_COLUMNS = ["game", "ply", "player", "name", "position", "move", "choices", "won", "lead", "points", "forfeited"]


def moves_dataframe(games: Iterable[GameResult]) -> Any:
    return needs("pandas", "data").DataFrame([row for game in games for row in _rows(game)], columns=_COLUMNS)


def _rows(game: GameResult) -> Iterator[list[object]]:
    position, pastures = game.start, [score.pastures for score in game.scores]
    for ply, move in enumerate(game.moves, 1):
        seat = position.to_move or 0
        name, lead = game.names[seat], pastures[seat] - max(pastures[:seat] + pastures[seat + 1 :])
        result = name in game.winners, lead, game.points[seat], bool(game.forfeits)
        yield [game.number, ply, seat, name, position, str(move), len(position.legal_moves()), *result]
        position = position.after(move)
