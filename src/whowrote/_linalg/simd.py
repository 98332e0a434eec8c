"""Sixteen floats as one value in compiled code.

Numba keeps a short row's sums in memory and checks each pair of rows for overlap. Held in a register, as here, a
sparse product is several times as fast: benchmarks/simd.py measures it. LLVM lowers the vector to whatever
instructions the machine has.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model
from numpy.typing import DTypeLike, NDArray

LANES = 16
"""One cache line of 32-bit floats. Lanes of 64-bit ones serve sums whose terms cancel."""
_instruction: Callable[[Any], Callable[..., Any]] = intrinsic  # Numba passes `typing` itself.


def lane_zeros(rows: int, columns: int = LANES, dtype: DTypeLike = np.float32) -> NDArray[Any]:
    """A matrix whose width is rounded up to whole lanes, and whose rows start on cache lines."""
    width = -(-columns // LANES) * LANES
    room = np.zeros(rows * width + LANES, dtype)
    start = -room.ctypes.data // room.itemsize % LANES
    return room[start : start + rows * width].reshape(rows, width)


def in_lanes(matrix: NDArray[Any], dtype: DTypeLike = np.float32) -> NDArray[Any]:
    """The matrix as `load` needs it, with columns of zeros added if need be."""
    if matrix.dtype == dtype and matrix.flags.c_contiguous and not matrix.shape[1] % LANES:
        return matrix
    padded = lane_zeros(len(matrix), matrix.shape[1], dtype)
    padded[:, : matrix.shape[1]] = matrix
    return padded


class _Lanes(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        vector = ir.VectorType(manager.lookup(kind.dtype).get_value_type(), LANES)
        super().__init__(manager, kind, vector)  # type: ignore[no-untyped-call]


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    vector = context.get_value_type(_Lanes(signature.args[0].dtype))
    return builder.gep(builder.bitcast(data, vector.as_pointer()), [arguments[1]])


@_instruction
def zeros(typing: Any) -> Any:
    """Of 32 bits."""
    lanes = _Lanes(types.float32)
    return lanes(), lambda context, *_: ir.Constant(context.get_value_type(lanes), None)


@_instruction
def load(typing: Any, matrix: Any, place: Any) -> Any:
    """The `place`th run of sixteen floats in a matrix that `in_lanes` or `lane_zeros` gave. Nothing is checked."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return _Lanes(matrix.dtype)(matrix, types.int64), generate


@_instruction
def store(typing: Any, matrix: Any, place: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return types.none(matrix, types.int64, lanes), generate


@_instruction
def plus(typing: Any, total: Any, factor: Any, lanes: Any) -> Any:
    """`total + factor * lanes`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(ir.Constant(arguments[0].type, None), arguments[1], ir.IntType(32)(0))
        factors = builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(ir.IntType(32), LANES), None))
        return builder.fadd(arguments[0], builder.fmul(factors, arguments[2], flags=["contract"]), flags=["contract"])

    return total(total, total.dtype, lanes), generate
