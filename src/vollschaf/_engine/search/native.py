"""Compiles the kernel with numba."""

# mypy: disable-error-code="no-untyped-call, import-untyped, call-arg"

import operator
from collections.abc import Callable
from functools import partial
from inspect import isfunction
from types import FunctionType
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic, models, overload, register_model

from vollschaf._engine.search.kernel import (
    board,
    evaluation,
    facts,
    glance,
    grades,
    lookahead,
    order,
    primitives,
    proof,
    regions,
    splits,
    tree,
)
from vollschaf._engine.search.kernel.board import SearchBoard
from vollschaf._engine.search.kernel.primitives import LANES
from vollschaf._engine.search.kernel.tree import PathNode, SearchTree
from vollschaf._engine.search.sources import source_digest
from vollschaf._engine.search.states import (
    MOVES_AT,
    NODE_COUNT,
    NODES_AT,
    Kernel,
    PackedBoard,
    PackedNode,
    PackedState,
    PackedWeight,
)

# Each after those that it uses.
_MODULES = (primitives, board, tree, evaluation, splits, regions, lookahead, facts, grades, order, proof, glance)
SMALL_HELPERS = (primitives, board, tree, regions, facts, grades, order, glance)
# A call would pass a Tree as dozens of arguments. The evaluation takes none, and is too large to repeat.
_INLINED = (*SMALL_HELPERS, splits, lookahead, proof)
ENTRY_POINTS = (lookahead.look_ahead, proof.prove)
# The kernel allocates nothing, and counting references to its arrays would take most of its time.
OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

_WEIGHT, _NODE, _BOARD = np.dtype(PackedWeight), np.dtype(PackedNode), np.dtype(PackedBoard)
_LIST, _TABLE = numba.int64[::1], numba.typeof(memoryview(bytearray(8)).cast("q"))
_TYPES = {
    int: numba.int64,
    bool: numba.boolean,
    SearchBoard: numba.from_dtype(_BOARD),
    PathNode: numba.from_dtype(_NODE),
    SearchTree: numba.types.NamedTuple(
        [numba.from_dtype(_NODE)[::1], _LIST, _LIST, _TABLE, _TABLE, _TABLE], SearchTree
    ),
}


class NumbaState(PackedState):
    def __init__(self, board: SearchBoard, kernels: dict[Kernel, Kernel]) -> None:
        super().__init__(board)
        self._kernels = kernels

    def run(self, kernel: Kernel, tables: list[Any], limit: int) -> int:
        return self._kernels[kernel](self.record, self.tree(tables), limit)

    def tree(self, tables: list[Any]) -> SearchTree:
        return SearchTree(*self._arrays, *tables)

    def _allocate(self, capacity: int) -> None:
        super()._allocate(capacity)
        self.record = np.frombuffer(self.block, _BOARD, 1).view(np.recarray)[0]
        lists = np.frombuffer(self.block, np.int64, offset=MOVES_AT).reshape(2, capacity)
        self._arrays: list[Any] = [np.frombuffer(self.block, _NODE, NODE_COUNT, NODES_AT), *lists]


def compile_kernel(*, cache: bool) -> dict[Callable[..., int], Callable[..., int]]:
    """The compiled twin of each entry point. With `cache`, raises RuntimeError if there is nowhere to keep one."""
    version = source_digest()
    twins, compiled = kernel_twins(), {}
    for entry in ENTRY_POINTS:
        function = twins[entry].py_func
        function.__qualname__ += f"_{version[:12]}"  # numba's cache would notice changes to one file only.
        jitted = numba.njit(function, cache=cache, nogil=True, **OPTIONS)
        compiled[entry] = jitted.compile(signature_of(entry))
    return compiled


def kernel_twins(inlined: tuple[object, ...] = _INLINED) -> dict[Any, Any]:
    """For each function of the kernel, a jitted copy in whose module the other functions are such copies too."""
    twins: dict[Any, Any] = {primitives.size: _size, primitives.span: _span, primitives.activate: _activate}
    twins |= {primitives.prefetch: _prefetch, primitives.wrapping_product: _wrapping_product}
    for module in _MODULES:
        names = dict(vars(module))
        options: Any = {**OPTIONS, "no_cpython_wrapper": True, "forceinline": module in inlined}
        for name, value in names.items():
            if isfunction(value) and value.__module__ == module.__name__ and value not in twins:
                twins[value] = numba.njit(FunctionType(value.__code__, names), **options)
                twins[value].get_call_template = partial(_call_as_annotated, twins[value], signature_of(value))
            if callable(value):
                names[name] = twins.get(value, value)
    return twins


def signature_of(function: Any) -> tuple[Any, ...]:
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
def _wrapping_product(_: Any, left: Any, right: Any) -> Any:
    return numba.int64(numba.int64, numba.int64), lambda context, builder, signature, values: builder.mul(*values)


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


@overload(operator.add, jit_options=OPTIONS | {"forceinline": True})
def _add(left: Any, right: Any) -> Any:
    def add(left: Any, right: Any) -> Any:
        return _add_weight(left, right)

    return add if left in (_VECTOR, _WEIGHT_TYPE) and right == _WEIGHT_TYPE else None
