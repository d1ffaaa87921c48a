"""Finds where a bot lets this package choose its moves. It reads the code, so it misses a disguised call."""

import ast
import re
import symtable
from collections.abc import Iterator, Sequence
from contextlib import suppress

_NOT_ONES_OWN = re.compile(
    r"vollschaf\.(bot|solve|analyse|explain|report|game_tree|puzzles"
    r"|_engine|_coursework|_practice|_notebooks)\b"
)
SOLUTIONS = re.compile(r"(^|[/\\])solutions([/\\.]\w|[/\\]$)")


def flags(statements: Sequence[ast.stmt], name: str | None = None) -> set[str]:
    """Looks at the statements that set `name` or what it uses, or at all of them. A notebook's boards don't count."""
    statements = [statement for statement in statements if not _is_main_guard(statement)]
    nodes = [node for statement in (_behind(name, statements) if name else statements) for node in ast.walk(statement)]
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
    return found | {"solutions/" for name in used if SOLUTIONS.search(name)}


def _behind(name: str, statements: Sequence[ast.stmt]) -> list[ast.stmt]:
    uses = {statement: _global_names(statement) for statement in statements}
    wanted, kept = {name, "*"}, []
    while more := [each for each, (_, written) in uses.items() if written & wanted and each not in kept]:
        kept += more
        wanted = wanted.union(*(uses[each][0] for each in more))
    return kept


def _global_names(statement: ast.stmt) -> tuple[set[str], set[str]]:
    """Returns the global names that a statement reads, and those that it sets."""
    read, written = set(), {"*"} if isinstance(statement, ast.ImportFrom) else set()
    with suppress(SyntaxError, RecursionError):
        tables = [symtable.symtable(ast.unparse(statement), "statement", "exec")]
        for table in tables:
            tables += table.get_children()
            symbols = [symbol for symbol in table.get_symbols() if table is tables[0] or symbol.is_global()]
            read |= {symbol.get_name() for symbol in symbols if symbol.is_referenced()}
            written |= {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()}
    return read, written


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
