"""Sixteen floats as one value in compiled code.

Numba keeps a short row's sums in memory and checks each pair of rows for overlap. Held in a register, as here, a
sparse product is six times as fast. LLVM lowers the vector to whatever instructions the machine has.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

LANES = 16
"""One cache line."""
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_instruction: Callable[[Any], Callable[..., Any]] = intrinsic  # Numba passes `typing` itself.


def lane_zeros(rows: int, columns: int = LANES) -> NDArray[np.float32]:
    """A matrix whose width is rounded up to whole lanes, and whose rows start on cache lines."""
    width = -(-columns // LANES) * LANES
    room = np.zeros(rows * width + LANES, np.float32)
    start = -room.ctypes.data // room.itemsize % LANES
    return room[start : start + rows * width].reshape(rows, width)


def in_lanes(matrix: NDArray[Any]) -> NDArray[np.float32]:
    """The matrix as `load` needs it, with columns of zeros added if need be."""
    if matrix.dtype == np.float32 and matrix.flags.c_contiguous and not matrix.shape[1] % LANES:
        return matrix
    padded = lane_zeros(*matrix.shape)
    padded[:, : matrix.shape[1]] = matrix
    return padded


class _Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)  # type: ignore[no-untyped-call]


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [arguments[1]])


@_instruction
def zeros(typing: Any) -> Any:
    return _Lanes()(), lambda *_: ir.Constant(_VECTOR, None)


@_instruction
def load(typing: Any, matrix: Any, place: Any) -> Any:
    """The `place`th run of sixteen floats in a matrix that `in_lanes` or `lane_zeros` gave. Nothing is checked."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return _Lanes()(matrix, types.int64), generate


@_instruction
def store(typing: Any, matrix: Any, place: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return types.none(matrix, types.int64, lanes), generate


@_instruction
def plus(typing: Any, total: Any, factor: Any, lanes: Any) -> Any:
    """`total + factor * lanes`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(ir.Constant(_VECTOR, None), arguments[1], ir.IntType(32)(0))
        factors = builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(ir.IntType(32), LANES), None))
        return builder.fadd(arguments[0], builder.fmul(factors, arguments[2], flags=["contract"]), flags=["contract"])

    return total(total, types.float32, lanes), generate
