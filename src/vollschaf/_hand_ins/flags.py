"""Finds where a hand-in lets this package do its thinking. It reads the code, so it finds no disguised call."""

import ast
import re
from collections.abc import Iterator, Sequence

_NOT_ONES_OWN = re.compile(
    r"vollschaf\.(bot|solve|analyse|explain|report|game_tree|puzzles"
    r"|_bots|_search|_coach|_exercises|_game_trees|_quizzes|_notebooks)\b"
)
_SOLUTIONS = re.compile(r"(^|[/\\])solutions([/\\.]\w|[/\\]$)")


def flags(modules: Sequence[ast.Module]) -> set[str]:
    """For the modules that share one set of global names."""
    nodes = [
        node
        for module in modules
        for statement in module.body
        if not _is_main_guard(statement)
        for node in ast.walk(statement)
    ]
    meanings = dict(_imports(nodes))
    meanings |= {node.name: "" for node in nodes if isinstance(node, ast.FunctionDef) and node.name not in meanings}
    used = set()
    for node in nodes:
        attributes: list[str] = []
        while isinstance(node, ast.Attribute):
            attributes.insert(0, node.attr)
            node = node.value
        if isinstance(node, ast.Name):
            meaning = meanings.get(node.id, f"{meanings['*']}.{node.id}" if "*" in meanings else "")
            used.add(".".join([meaning, *attributes]))
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and " " not in node.value:
            used.add(node.value)
    found = {match[0] for name in used if (match := _NOT_ONES_OWN.match(name))}
    return found | {"solutions/" for name in used if _SOLUTIONS.search(name)}


def _imports(nodes: Sequence[ast.AST]) -> Iterator[tuple[str, str]]:
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                yield (alias.asname, alias.name) if alias.asname else (top, top)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                if alias.name != "*":
                    yield alias.asname or alias.name, f"{node.module}.{alias.name}"
                elif (node.module or "").startswith(("vollschaf", "solutions")) and node.module != "vollschaf.hexes":
                    yield "*", node.module or ""


def _is_main_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and ast.unparse(statement.test) == "__name__ == '__main__'"
