"""Makes mutants of a solution. Each differs from it in one place, as a student's slip would."""

import ast
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

_OPERATORS: dict[type, list[Any]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.FloorDiv],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.BitOr: [ast.BitAnd],
    ast.BitAnd: [ast.BitOr],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.Eq],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
_FUNCTIONS = {"max": ["min"], "min": ["max"], "any": ["all"], "all": ["any"], "sum": ["max"], "round": ["int"]}
_ATTRIBUTES = {"q": ["r", "s"], "r": ["q", "s"], "s": ["q", "r"], "pastures": ["largest_herd"], "popleft": ["pop"]}
_TURNS = (1, 2, 3, 5, 8, 10, 15, 20, 50, 100)
_DEPTHS = (1, 2, 3, 4, 5, 6)
_STATEMENTS_TO_DROP = (ast.Expr, ast.AugAssign, ast.Break, ast.Continue, ast.If)


def mutants(source: str) -> Iterator[tuple[str, ast.Module]]:
    """Yields each mutant with a label. The lines in the labels count from the first helper that the solution uses."""
    tree = ast.parse(source)
    seen = {ast.dump(tree)}
    for index, node in enumerate(ast.walk(tree)):
        for change, replacement in _changes(node):
            copy = ast.parse(source)
            old = list(ast.walk(copy))[index]
            mutant = _Replacing(old, _parsed(replacement, old)).visit(copy)
            if (dump := ast.dump(mutant)) not in seen:
                seen.add(dump)
                place = getattr(node, "target", node) if isinstance(node, ast.comprehension) else node
                yield f"line {getattr(place, 'lineno', 0)}:{getattr(place, 'col_offset', 0)}: {change}", mutant


def _parsed(replacement: str | ast.AST, old: ast.AST) -> Any:
    if not isinstance(replacement, str):
        return replacement
    return ast.parse(replacement).body if isinstance(old, ast.stmt) else ast.parse(replacement, mode="eval").body


def _with(node: Any, **fields: Any) -> Any:
    """Returns a copy of the node that shares nothing with it."""
    changed = type(node)(**dict(ast.iter_fields(node)) | fields)
    return deepcopy(ast.copy_location(changed, node))


def _changes(node: ast.AST) -> Iterator[tuple[str, str | ast.AST]]:
    """Yields what can stand in the node's place, as a node or as source."""
    yield from _other_operators(node)
    yield from _dropped_conditions(node)
    yield from _short_loops(node)
    if isinstance(node, _STATEMENTS_TO_DROP):
        yield "statement dropped", "pass"
    if isinstance(node, ast.FunctionDef):
        yield from _shallow_recursions(node)
        yield from _kept_state(node)


def _other_operators(node: ast.AST) -> Iterator[tuple[str, str | ast.AST]]:
    match node:
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            for other in _OPERATORS.get(type(node.op), ()):
                yield f"{other.__name__} for {type(node.op).__name__}", _with(node, op=other())
            if isinstance(node, ast.AugAssign):
                yield "plain assignment", f"{ast.unparse(node.target)} = {ast.unparse(node.value)}"
        case ast.Compare(ops=[operator]):
            for other in _OPERATORS[type(operator)]:
                yield f"{other.__name__} for {type(operator).__name__}", _with(node, ops=[other()])
        case ast.UnaryOp(operand=operand) | ast.Call(func=ast.Name(id="abs"), args=[operand]):
            yield "operator dropped", ast.unparse(operand)
        case ast.Constant(value=int(value)):
            for other in [not value] if isinstance(value, bool) else [value - 1, value + 1]:
                yield f"{other} for {value}", repr(other)
        case ast.Name(id=name, ctx=ast.Load()):
            yield from ((f"{other} for {name}", other) for other in _FUNCTIONS.get(name, ()))
        case ast.Attribute(attr=name):
            yield from ((f"{other} for {name}", _with(node, attr=other)) for other in _ATTRIBUTES.get(name, ()))
        case ast.Call(func=ast.Attribute(attr="pop"), args=[_]):
            yield "popped from the end", _with(node, args=[])
        case ast.Call(func=ast.Name(id="range"), args=[*first, last]):
            for step in ("- 1", "+ 1"):
                yield f"range to {step}", f"range({', '.join(map(ast.unparse, [*first, last]))} {step})"


def _dropped_conditions(node: ast.AST) -> Iterator[tuple[str, str | ast.AST]]:
    match node:
        case ast.BoolOp(values=values):
            for number in range(len(values)):
                rest = values[:number] + values[number + 1 :]
                yield f"condition {number + 1} dropped", _with(node, values=rest) if rest[1:] else ast.unparse(rest[0])
        case ast.If() | ast.IfExp():
            yield "always true", _with(node, test=ast.Constant(True))
            yield "never true", _with(node, test=ast.Constant(False))
        case ast.comprehension(ifs=[_, *_]):
            yield "filter dropped", _with(node, ifs=[])


def _short_loops(node: ast.AST) -> Iterator[tuple[str, str | ast.AST]]:
    if isinstance(node, ast.For | ast.comprehension):
        items = ast.unparse(node.iter)
        for turns in _TURNS:
            cut = f"(_item for _turn, _item in zip(range({turns}), {items}))"
            yield f"at most {turns} turns", _with(node, iter=ast.parse(cut, mode="eval").body)
        yield "first turn skipped", _with(node, iter=ast.parse(f"list({items})[1:]", mode="eval").body)
    elif isinstance(node, ast.While):
        for turns in _TURNS:
            [loop] = ast.parse(f"for _turn in range({turns}):\n if not ({ast.unparse(node.test)}): break").body
            yield f"at most {turns} turns", _with(loop, body=[*getattr(loop, "body", ()), *node.body])


def _shallow_recursions(function: ast.FunctionDef) -> Iterator[tuple[str, str | ast.AST]]:
    """The function's first `if` is taken to be where it stops calling itself."""

    def calls_in(node: ast.AST) -> list[ast.Call]:
        return [
            call for call in ast.walk(node) if isinstance(call, ast.Call) and ast.unparse(call.func) == function.name
        ]

    for depth in _DEPTHS if calls_in(function) and isinstance(function.body[0], ast.If) else ():
        copy = _with(function)
        copy.args.kwonlyargs, copy.args.kw_defaults = [ast.arg("_depth")], [ast.Constant(0)]
        copy.body[0].test = ast.parse(f"_depth >= {depth} or ({ast.unparse(copy.body[0].test)})", mode="eval").body
        for call in calls_in(copy):
            call.keywords.append(ast.keyword("_depth", ast.parse("_depth + 1", mode="eval").body))
        yield f"at most {depth} calls deep", copy


def _kept_state(function: ast.FunctionDef) -> Iterator[tuple[str, str | ast.AST]]:
    """A collection becomes a default argument, or answers are remembered by only a part of the arguments."""
    for number, statement in enumerate(function.body):
        if isinstance(statement, ast.Assign) and ast.unparse(statement.value) in ("[]", "{}", "set()"):
            copy = _with(function, body=function.body[:number] + function.body[number + 1 :])
            copy.args.kwonlyargs = [ast.arg(ast.unparse(statement.targets[0]))]
            copy.args.kw_defaults = [deepcopy(statement.value)]
            yield f"{ast.unparse(statement.targets[0])} kept between calls", copy
    names = [argument.arg for argument in function.args.args]
    keys = {f"without {name}": [other for other in names if other != name] for name in names}
    if names == ["position"]:
        keys["by the field"] = ["position.cells"]
        keys["without the turn"] = ["position.cells", "position.stacks"]
    for label, parts in keys.items():
        remembering = f"""
{ast.unparse(function)}
def {function.name}({", ".join(names)}, _known={{}}, _work={function.name}):
    _key = tuple(frozenset(_part.items() if hasattr(_part, "items") else _part)
                 if hasattr(_part, "copy") else _part for _part in [{", ".join(parts)}])
    if _key not in _known:
        _known[_key] = _work({", ".join(names)})
    return _known[_key]
"""
        yield f"answers remembered {label}", remembering


class _Replacing(ast.NodeTransformer):
    def __init__(self, old: ast.AST, new: Any) -> None:
        self._old = old
        self._new = new

    def visit(self, node: ast.AST) -> Any:
        return self._new if node is self._old else self.generic_visit(node)


class Counted(ast.NodeTransformer):
    """Puts a call of `_step` in each function, and in each turn of a loop."""

    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        step = ast.Call(ast.Name("_step", ast.Load()), [], [])
        if isinstance(node, ast.For | ast.While | ast.FunctionDef):
            node.body.insert(0, ast.Expr(step))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, step)
        return node
