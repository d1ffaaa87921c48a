"""Compiles the kernel with numba."""

# mypy: disable-error-code="no-untyped-call, import-untyped, call-arg"

import hashlib
import operator
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from inspect import isfunction
from pathlib import Path
from types import FunctionType
from typing import Any, get_args

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic, models, overload, register_model

from vollschaf._search.kernel import (
    board,
    evaluation,
    facts,
    grades,
    lookahead,
    order,
    primitives,
    proof,
    regions,
    splits,
    tree,
)
from vollschaf._search.kernel.board import Board
from vollschaf._search.kernel.primitives import LANES
from vollschaf._search.kernel.tree import Node, Tree
from vollschaf._search.weights import weight_bytes

# Each after those that it uses.
_MODULES = (primitives, board, tree, evaluation, splits, regions, lookahead, facts, grades, order, proof)
_INLINED = (primitives, board, tree, regions, facts, grades, order)
_ENTRY_POINTS = (lookahead.look_ahead, proof.prove)
# The kernel allocates nothing, and counting references to its arrays would take most of its time.
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

_WEIGHT = np.dtype([("lanes", "<i2", LANES)])
_NODE = np.dtype([(field.name, np.int64) for field in fields(Node)], align=True)


def _board_field(name: str, annotation: object) -> tuple[Any, ...]:
    if annotation is int:
        return name, np.int64
    length = get_args(annotation)[1]
    return (name, _WEIGHT, evaluation.VECTORS) if length == "vectors" else (name, np.int64, length)


_BOARD = np.dtype([_board_field(field.name, field.type) for field in fields(Board)], align=True)
_WEIGHTS = np.frombuffer(weight_bytes(), _WEIGHT)

_LIST, _TABLE = numba.int64[::1], numba.typeof(memoryview(bytearray(8)).cast("q"))
_TYPES = {
    int: numba.int64,
    bool: numba.boolean,
    Board: numba.from_dtype(_BOARD),
    Node: numba.from_dtype(_NODE),
    Tree: numba.types.NamedTuple([numba.from_dtype(_NODE)[::1], _LIST, _LIST, _TABLE, _TABLE, _TABLE], Tree),
}


def convert(plain_board: Board, plain_tree: Tree) -> tuple[Any, Any]:
    """The same state as records and arrays."""
    memory = np.zeros(_BOARD.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64  # So that no vector of weights straddles two cache lines.
    record = memory[start : start + _BOARD.itemsize].view(_BOARD).view(np.recarray)[0]
    for field in fields(Board):
        value = getattr(plain_board, field.name)
        if field.name == "weights":
            record["weights"].view(np.uint8)[:] = _WEIGHTS.view(np.uint8)
        elif isinstance(value, list):
            record[field.name][: len(value)] = np.array(value, np.uint64).view(np.int64)
        else:
            record[field.name] = _signed(value)
    values = operator.attrgetter(*(field.name for field in fields(Node)))
    nodes = np.array([tuple(map(_signed, values(node))) for node in plain_tree.nodes], _NODE).view(np.recarray)
    lists = np.array(plain_tree.moves, np.int64), np.array(plain_tree.scores, np.int64)
    arrays: list[Any] = [nodes, *lists, [], [], []]
    return record, Tree(*arrays)


def doubled(array: Any) -> Any:
    return np.concatenate([array, array])


def _signed(value: int) -> int:
    return value - (1 << 64) if value >= 1 << 63 else value


def compile_kernel(*, cache: bool) -> dict[Callable[..., int], Callable[..., int]]:
    """The compiled twin of each entry point. With `cache`, raises RuntimeError if there is nowhere to keep one."""
    sources = [Path(__file__), *sorted(Path(board.__file__).parent.glob("*.py"))]
    version = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    twins, compiled = kernel_twins(), {}
    for entry in _ENTRY_POINTS:
        function = twins[entry].py_func
        function.__qualname__ += f"_{version[:12]}"  # numba's cache would notice changes to one file only.
        jitted = numba.njit(function, cache=cache, nogil=True, **_OPTIONS)
        compiled[entry] = jitted.compile(_signature(entry))
    return compiled


def kernel_twins() -> dict[Any, Any]:
    """For each function of the kernel, a jitted copy in whose module the other functions are such copies too."""
    twins: dict[Any, Any] = {primitives.size: _size, primitives.span: _span, primitives.activate: _activate}
    twins[primitives.prefetch] = _prefetch
    for module in _MODULES:
        names = dict(vars(module))
        options: Any = {**_OPTIONS, "no_cpython_wrapper": True, "forceinline": module in _INLINED}
        for name, value in names.items():
            if isfunction(value) and value.__module__ == module.__name__ and value not in twins:
                twins[value] = numba.njit(FunctionType(value.__code__, names), **options)
                twins[value].get_call_template = partial(_call_as_annotated, twins[value], _signature(value))
            if callable(value):
                names[name] = twins.get(value, value)
    return twins


def _signature(function: Any) -> tuple[Any, ...]:
    return tuple(_TYPES[kind] for name, kind in function.__annotations__.items() if name != "return")


def _call_as_annotated(twin: Any, signature: tuple[Any, ...], *_: Any) -> Any:
    """Left to itself, numba would compile a function anew for each constant that it is called with."""
    return type(twin).get_call_template(twin, signature, {})


# What follows teaches numba the primitives.

_HALF_IR = ir.VectorType(ir.IntType(16), LANES // 2)
_VECTOR_IR = ir.ArrayType(_HALF_IR, 2)  # In halves, since 512-bit instructions slow some processors down.
_WEIGHT_TYPE = numba.from_dtype(_WEIGHT)


class _VectorType(numba.types.Type):
    pass


_VECTOR = _VectorType("vollschaf.vector")
register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR_IR))


@intrinsic
def _size(_: Any, cells: Any) -> Any:
    return numba.int64(numba.int64), lambda context, builder, signature, values: builder.ctpop(values[0])


@intrinsic
def _span(_: Any, cells: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.sub(ir.IntType(64)(64), builder.ctlz(values[0], ir.IntType(1)(0)))

    return numba.int64(numba.int64), generate


@intrinsic
def _prefetch(_: Any, table: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        start = context.make_array(signature.args[0])(context, builder, values[0]).data
        address, number = builder.bitcast(builder.gep(start, [values[1]]), ir.IntType(8).as_pointer()), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, number, number, number])
        fetch = numba.core.cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(fetch, [address, number(0), number(3), number(1)])  # To read, into every cache, as data.
        return context.get_dummy_value()

    return numba.void(table, numba.int64), generate


@intrinsic
def _add_weight(_: Any, left: Any, right: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        total, weight = (
            value if kind == _VECTOR else builder.load(builder.bitcast(value, _VECTOR_IR.as_pointer()), align=2)
            for kind, value in zip(signature.args, values, strict=True)
        )
        for half in range(2):
            added = builder.add(builder.extract_value(total, half), builder.extract_value(weight, half))
            total = builder.insert_value(total, added, half)
        return total

    return _VECTOR(left, right), generate


@intrinsic
def _activate(_: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        zeros, lane = _HALF_IR([0] * (LANES // 2)), _HALF_IR.element
        halves = (builder.extract_value(values[0], half) for half in range(2))
        kept = [builder.select(builder.icmp_signed(">", half, zeros), half, zeros) for half in halves]
        add_up = numba.core.cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(lane, [_HALF_IR]), f"llvm.vector.reduce.add.v{LANES // 2}i16"
        )
        return builder.sext(builder.call(add_up, [builder.sub(*kept)]), ir.IntType(64))

    return numba.int64(_VECTOR), generate


@overload(operator.add, jit_options=_OPTIONS | {"forceinline": True})
def _add(left: Any, right: Any) -> Any:
    def add(left: Any, right: Any) -> Any:
        return _add_weight(left, right)

    return add if left in (_VECTOR, _WEIGHT_TYPE) and right == _WEIGHT_TYPE else None
