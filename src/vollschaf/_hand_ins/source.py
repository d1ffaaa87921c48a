"""Reads a hand-in's code without running it, and works out which statements its bot needs."""

import ast
import json
import re
import symtable
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from vollschaf._hand_ins.problems import HandInError
from vollschaf._records.files import decode
from vollschaf._rules import NotationError

BOT_NAME = "champion"
_TRYING_OUT = {"tournament", "check", "ready", "play", "review", "explore_hexes", "load_bots", "get_ipython", "display"}
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
_MAGIC = re.compile(r"^([ \t]*)(?:[%!]|pip install ).*", re.MULTILINE)


class Piece(NamedTuple):
    """A file or a notebook's cell. `kept` numbers the statements at its top level that are to be run."""

    label: str
    text: str
    kept: tuple[int, ...]

    def module(self) -> ast.Module:
        statements = _parse(self.label, self.text)
        return ast.Module([statements[number] for number in self.kept], [])


def is_notebook(path: str) -> bool:
    return bool(re.search(r"(?i)\.ipynb(\.\w+)?$", path))


def is_code(path: str) -> bool:
    """Browsers and Notepad add suffixes of their own."""
    return bool(re.search(r"(?i)\.(py|ipynb)(\.txt|\.json)?$", path))


def cells(path: str, data: bytes) -> dict[str, str]:
    """The code, by what a message calls the place."""
    name = PurePosixPath(path).name
    try:
        text = decode(data)
        if not is_notebook(path) and not re.match(r'\s*\{\s*"(cells|metadata|nbformat)"', text):
            return {name: re.sub("\r+\n?", "\n", text)}
        listed = enumerate(json.loads(text)["cells"], 1)
        return {
            f"{name}, cell {number}": "".join(cell["source"]) for number, cell in listed if cell["cell_type"] == "code"
        }
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise HandInError("not_text" if isinstance(error, NotationError) else "broken_notebook", file=name) from None


def defines(name: str, code: Iterable[str]) -> bool:
    """By the look of it, so that code with a mistake in it counts too."""
    pattern = rf"^\s*(?:(?:def|class)\s+{name}\b|{name}\s*(?::.*)?=|from\s.*\simport\s.*\b{name}\b)"
    return any(re.search(pattern, text, re.MULTILINE) for text in code)


def imported(code: Iterable[str]) -> set[str]:
    """The names of modules that could be the student's own. A hand-in named random.py is nobody's helper."""
    lines = (
        line for text in code for line in re.findall(r"(?m)^\s*(?:from +([\w.]+) +import|import +([\w., ]+))", text)
    )
    return {word for line in lines for word in re.findall(r"\w+", " ".join(line))} - {
        *sys.stdlib_module_names,
        "vollschaf",
    }


def pieces(
    code: dict[str, str], *, only_needed: bool = False, whole: bool = False, wanted: str = BOT_NAME
) -> list[Piece]:
    """A plain file is run whole. Of a notebook, or a file that tries its bot out, only what the bot needs is run."""
    parsed, broken = {}, {}
    for label, text in code.items():
        try:
            parsed[label] = _parse(label, text)
        except HandInError as error:
            if len(code) == 1:
                raise
            broken[label] = error
    statements = [statement for body in parsed.values() for statement in body]
    kept = set(statements)
    if only_needed or (not whole and (len(code) > 1 or any(map(_tries_out, statements)))):
        kept, names = _needed(statements, wanted)
        for label, failure in broken.items():
            if any(defines(name, [code[label]]) for name in names):
                raise failure
    found = (
        Piece(label, code[label], tuple(number for number, statement in enumerate(body) if statement in kept))
        for label, body in parsed.items()
    )
    return [piece for piece in found if piece.kept]


def _parse(label: str, text: str) -> list[ast.stmt]:
    with warnings.catch_warnings(action="ignore"):
        try:
            try:
                module = ast.parse(text, label)
            except SyntaxError:
                module = ast.parse(_MAGIC.sub(r"\1pass", text), label)
            compile(module, label, "exec", dont_inherit=True)  # Finds the likes of `return` outside a function.
        except SyntaxError as error:
            raise HandInError("syntax", file=label, line=error.lineno or 1, why=error.msg.rstrip(".")) from None
        except (ValueError, RecursionError, MemoryError) as error:
            raise HandInError("syntax", file=label, line=1, why=str(error) or "too deeply nested") from None
    return module.body


def _run_at_once(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes outside functions and classes."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        if not isinstance(node, _DEFINITIONS):
            pending += ast.iter_child_nodes(node)


def _tries_out(statement: ast.stmt) -> bool:
    calls = (node.func for node in _run_at_once(statement) if isinstance(node, ast.Call))
    return any(getattr(called, "attr", getattr(called, "id", "")) in _TRYING_OUT for called in calls)


def _needed(statements: Sequence[ast.stmt], wanted: str) -> tuple[set[ast.stmt], set[str]]:
    """The statements that set or change a name which the `wanted` function uses, and so on; and those names."""
    uses = {statement: _uses(statement) for statement in statements}
    functions = {node.name: node for node in statements if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    fixed = {*functions, *(name for node in statements if isinstance(node, ast.Import) for name in uses[node].sets)}
    effects = {}
    for statement, use in uses.items():
        effects[statement] = set(use.sets)
        if not _tries_out(statement):
            nodes = list(_run_at_once(statement))
            effects[statement] |= _changed(nodes) - fixed
            for node in nodes:  # Such as `fill_table()`.
                if isinstance(node, ast.Call) and (called := functions.get(getattr(node.func, "id", ""))):
                    inside = (_changed(ast.walk(called)) & uses[called].reads) | uses[called].sets_when_called
                    effects[statement] |= inside - fixed if called.name != wanted else set()
    kept = set(filter(_always_kept, statements))
    names = {wanted}.union(*(uses[statement].reads for statement in kept))
    while more := {statement for statement in statements if statement not in kept and effects[statement] & names}:
        kept |= more
        names = names.union(*(uses[statement].reads for statement in more))
    return kept, names


def _always_kept(node: ast.stmt) -> bool:
    if isinstance(node, ast.ImportFrom):
        return node.module == "__future__" or node.names[0].name == "*"
    return isinstance(node, ast.Expr) and ast.unparse(node).startswith(("sys.setrecursionlimit(", "sys.path."))


class _Uses(NamedTuple):
    reads: set[str]
    sets: set[str]
    sets_when_called: set[str]


def _uses(statement: ast.stmt) -> _Uses:
    """Global names only: a parameter `position` has nothing to do with the lesson's."""
    top = symtable.symtable(ast.unparse(statement), "statement", "exec")
    inner, tables = [], list(top.get_children())
    while tables:
        table = tables.pop()
        inner += [symbol for symbol in table.get_symbols() if symbol.is_global()]
        tables += table.get_children()
    loops = (node.target for node in _run_at_once(statement) if isinstance(node, ast.For))
    counters = {node.id for target in loops for node in ast.walk(target) if isinstance(node, ast.Name)}
    later = {symbol.get_name() for symbol in inner if symbol.is_assigned()}
    reads = {symbol.get_name() for symbol in [*top.get_symbols(), *inner] if symbol.is_referenced()}
    sets = {symbol.get_name() for symbol in top.get_symbols() if symbol.is_assigned() or symbol.is_imported()}
    return _Uses((reads | later) - counters, sets, later)


def _changed(nodes: Iterable[ast.AST]) -> set[str]:
    """The names in `table[key] = ...`, `table.append(...)` and `shuffle(table)`."""
    changed: list[ast.expr] = []
    for node in nodes:
        if isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load):
            changed.append(node)
        elif (
            isinstance(node, ast.Expr)
            and isinstance(node.value, ast.Call)
            and getattr(node.value.func, "id", "") != "print"
        ):
            changed += [node.value.func, *node.value.args]
    names = set()
    for part in changed:
        while isinstance(part, ast.Subscript | ast.Attribute | ast.Call):
            part = part.func if isinstance(part, ast.Call) else part.value
        if isinstance(part, ast.Name):
            names.add(part.id)
    return names
