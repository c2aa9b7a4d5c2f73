"""Matrix products in which a row's result depends on that row alone.

BLAS rounds differently for different shapes, which would let a text's parse depend on its batch. Here every
sum runs in one order. Rows may also overlap in memory, so a convolution copies nothing.
"""

from typing import Any

import numpy as np
import numpy.typing as npt
from llvmlite import binding, ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic

Floats = npt.NDArray[np.float32]

ROWS, LANES = (8, 16) if binding.get_host_cpu_features().get("avx512f") else (4, 8)
COLUMNS = 3 * LANES
"""The tile of sums that the processor's vector registers hold is `ROWS` by `COLUMNS`."""


def pack(weights: npt.NDArray[Any]) -> Floats:
    """A matrix as panels of `COLUMNS` columns, the last filled up with zeros."""
    padded = np.pad(weights, ((0, 0), (0, -weights.shape[1] % COLUMNS)))
    return np.ascontiguousarray(padded.reshape(len(weights), -1, COLUMNS).transpose(1, 0, 2), np.float32)


@njit(cache=True)
def product(rows: Floats, panels: Floats) -> Floats:
    """`rows` times packed weights, for a multiple of `ROWS` rows."""
    result = np.empty((len(rows), len(panels) * COLUMNS), np.float32)
    for row in range(0, len(rows) - ROWS + 1, ROWS):
        multiply_rows(rows[row:], panels, result[row:])
    return result


@njit(cache=True)
def multiply_rows(rows: Floats, panels: Floats, result: Floats) -> None:
    """Fill the first `ROWS` rows of `result`. Weights taller than a row is wide read on into the next rows."""
    for panel in range(len(panels)):
        _tile(
            rows, rows.shape[1], panels[panel], panels.shape[1], result[0, panel * COLUMNS :], result.shape[1]
        )


@intrinsic
def _tile(_: Any, rows: Any, step: Any, panel: Any, depth: Any, result: Any, result_step: Any) -> Any:
    """One tile of a product, written in LLVM's vectors because Numba's loops keep no sums in registers."""
    signature = types.void(rows, step, panel, depth, result, result_step)

    def generate(context: Any, builder: Any, _: Any, values: Any) -> None:
        left, right, out = (
            context.make_array(signature.args[n])(context, builder, values[n]).data for n in (0, 2, 4)
        )
        vector, lanes = ir.VectorType(ir.FloatType(), LANES), ir.VectorType(ir.IntType(32), LANES)

        def row_at(base: Any, count: int, stride: Any) -> Any:
            return builder.gep(base, [builder.mul(stride.type(count), stride)])

        def vectors_at(row: Any) -> list[Any]:
            first = builder.bitcast(row, vector.as_pointer())
            return [builder.gep(first, [lanes.element(n)]) for n in range(COLUMNS // LANES)]

        zero = vector(None)
        sums = [
            [cgutils.alloca_once_value(builder, zero) for _ in range(COLUMNS // LANES)] for _ in range(ROWS)
        ]
        with cgutils.for_range(builder, values[3]) as loop:
            weights = [
                builder.load(place, align=4) for place in vectors_at(row_at(right, COLUMNS, loop.index))
            ]
            for row, totals in enumerate(sums):
                value = builder.load(builder.gep(row_at(left, row, values[1]), [loop.index]))
                spread = builder.shuffle_vector(
                    builder.insert_element(zero, value, lanes.element(0)), zero, lanes(None)
                )
                for total, weight in zip(totals, weights, strict=True):
                    term = builder.fmul(spread, weight, flags=["contract"])
                    builder.store(builder.fadd(builder.load(total), term, flags=["contract"]), total)
        for row, totals in enumerate(sums):
            for total, place in zip(totals, vectors_at(row_at(out, row, values[5])), strict=True):
                builder.store(builder.load(total), place, align=4)

    return signature, generate
