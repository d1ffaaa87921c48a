"""Two rules for the whole source that no linter checks."""

import ast
from collections import Counter
from pathlib import Path

import pytest

import vollschaf


@pytest.fixture(scope="module")
def modules():
    package = Path(vollschaf.__file__).parent
    return {str(file.relative_to(package)): [*ast.walk(ast.parse(file.read_bytes()))] for file in package.rglob("*.py")}


def is_private(name):
    return name.startswith("_") and not name.endswith("_")


def is_own(node):
    return ast.unparse(node.value) in ("self", "cls", "super()")


def defined_in(nodes):
    """The names of methods, of attributes that are set on `self`, and of variables."""
    for node in nodes:
        if isinstance(node, ast.FunctionDef):
            yield node.name
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and is_own(node):
            yield node.attr


def test_no_class_name_has_two_meanings(modules):
    names = Counter(node.name for nodes in modules.values() for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_no_module_reaches_into_anothers_private_attributes(modules):
    defined = {name: set(defined_in(nodes)) for name, nodes in modules.items()}
    ours = set().union(*defined.values()) - {"_replace", "_fields"}  # Named tuples have those.
    reaches = [
        f"{name}: {ast.unparse(node)}"
        for name, nodes in modules.items()
        for node in nodes
        if isinstance(node, ast.Attribute) and is_private(node.attr) and not is_own(node)
        if node.attr in ours and node.attr not in defined[name]
    ]
    assert reaches == []
