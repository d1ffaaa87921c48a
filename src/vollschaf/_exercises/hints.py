"""Mistakes that show in a student's code or in its error, whatever the exercise."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Iterator
from typing import Any

from vollschaf._base.text import Words
from vollschaf._exercises import words
from vollschaf._exercises.attempts import Attempt


def hint_from_the_code(function: Callable[..., Any], failure: Attempt) -> Words | None:
    if isinstance(failure.error, TypeError) and "Hex.__new__() takes 3 positional arguments but 4" in str(
        failure.error
    ):
        return words.HEX_TAKES_TWO
    nodes = list(_nodes(function))
    if any(map(_mistakes_red_for_game_over, nodes)):
        return words.RED_IS_ZERO
    return words.RETURN_IN_LOOP if any(map(_returns_at_once, nodes)) else None


def _nodes(function: Callable[..., Any]) -> Iterator[ast.AST]:
    try:
        return ast.walk(ast.parse(textwrap.dedent(inspect.getsource(function))))
    except (OSError, TypeError, SyntaxError):  # There is no source to look at, as at Python's own prompt.
        return iter(())


def _mistakes_red_for_game_over(node: ast.AST) -> bool:
    """Finds `if not position.to_move:` followed by a result, as if that meant that the game is over."""
    match node:
        case ast.If(
            test=ast.UnaryOp(op=ast.Not(), operand=ast.Attribute(attr="to_move")), body=[ast.Return(value=value)]
        ):
            return value is None or "max(" not in ast.unparse(value)
    return False


def _returns_at_once(node: ast.AST) -> bool:
    """Finds a loop that always returns in its first round."""
    if not isinstance(node, ast.For | ast.While):
        return False
    goes_on = any(isinstance(inner, ast.Continue) for inner in ast.walk(node))
    return not goes_on and any(isinstance(statement, ast.Return) for statement in node.body)
