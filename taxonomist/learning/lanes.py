"""Sixteen numbers that a kernel handles as one, on any processor.

Left to itself, the compiler vectorises only loops much longer than a group of siblings.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

WIDTH = 16

_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_INDEX = ir.IntType(32)
_FAST = ("fast",)


class _Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


_LANES = _Lanes()
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))  # type: ignore[no-untyped-call]


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.bitcast(builder.gep(array.data, [arguments[1]]), _VECTOR.as_pointer())


def _larger(builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", first, second), first, second)


def _shuffled(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_INDEX, WIDTH), order))


def _load(_: Any, array: Any, start: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return _LANES(array, types.intp), emit


def _store(_: Any, array: Any, start: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return types.void(array, types.intp, _LANES), emit


def _prefetch(_: Any, array: Any, start: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = builder.bitcast(_address(context, builder, signature, arguments), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, _INDEX, _INDEX, _INDEX])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")  # type: ignore[no-untyped-call]
        builder.call(function, [address, _INDEX(0), _INDEX(3), _INDEX(1)])

    return types.void(array, types.intp), emit


def _spread(_: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(ir.Constant(_VECTOR, ir.Undefined), arguments[0], _INDEX(0))
        return _shuffled(builder, first, [0] * WIDTH)

    return _LANES(types.float32), emit


def _greatest(_: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = arguments[0]
        for step in (8, 4, 2, 1):
            vector = _larger(
                builder, vector, _shuffled(builder, vector, [lane ^ step for lane in range(WIDTH)])
            )
        return builder.extract_element(vector, _INDEX(0))

    return types.float32(_LANES), emit


def _pairwise(instruction: Callable[[Any, Any, Any], Any]) -> Any:
    def typed(_: Any, first: Any, second: Any) -> Any:
        return _LANES(_LANES, _LANES), lambda context, builder, signature, both: instruction(builder, *both)

    return intrinsic(typed)


def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    compiled = _pairwise(
        lambda builder, first, second: getattr(builder, instruction)(first, second, flags=_FAST)
    )
    overload(operation)(lambda a, b: (lambda a, b: compiled(a, b)) if a == b == _LANES else None)


load: Any = intrinsic(_load)
"""`load(array, start)`: from a contiguous float32 array, as if it were flat. Bounds are not checked."""
store: Any = intrinsic(_store)
prefetch: Any = intrinsic(_prefetch)
"""Asks for a place in any contiguous array to be brought into the cache. Harmless past its end."""
spread: Any = intrinsic(_spread)
greatest: Any = intrinsic(_greatest)
larger: Any = _pairwise(_larger)

_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
