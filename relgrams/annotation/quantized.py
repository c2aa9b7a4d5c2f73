"""8-bit linear layers for BERT and its kin, on oneDNN's integer products.

torch's dynamic quantization gives a whole batch one scale, which changes many entities and ties each sentence
to its batch. Here every token has its own scale, so neither happens. The few channels that dwarf the others are
first centred, and shrunk into the weights, as in SmoothQuant.
"""

import numpy as np
import numpy.typing as npt
import torch
from numba import njit

Floats = npt.NDArray[np.float32]

BATCH_PIECES = 1024
"""Word pieces in a batch: enough to use each weight many times, few enough to stay in the cache."""

ROW_STEP = 32
"""Products have a multiple of this many rows, since oneDNN compiles and keeps a kernel for every shape."""

WEIGHT_LEVELS = 64
"""The largest weight. AVX2 without VNNI adds pairs of products in 16 bits, which 2 * 255 * 127 would saturate."""


class QuantizedLinear:
    """A linear layer in 8 bits. The first input that it is given sets its centre and smoothing."""

    def __init__(self, layer: torch.nn.Linear) -> None:
        self._waiting = [layer]

    def __call__(self, inputs: torch.Tensor) -> torch.Tensor:
        rows = inputs.contiguous().numpy()
        if self._waiting:
            self._quantize_weights(self._waiting.pop(), rows)
        levels = np.zeros((len(rows) + -len(rows) % ROW_STEP, rows.shape[1]), np.uint8)
        steps, floors = _quantize_rows(rows, self._centre, self._shrink, levels)
        outputs = torch.ops.onednn.qlinear_pointwise(
            torch.from_numpy(levels), 1.0, 0, *self._packed, None, 1.0, 0, torch.float32, "none", [], ""
        )[: len(rows)]
        _restore_rows(outputs.numpy(), steps, floors, self._sums, self._bias)
        return outputs

    def _quantize_weights(self, layer: torch.nn.Linear, sample: Floats) -> None:
        weights = layer.weight.numpy()
        self._centre = sample.mean(axis=0)
        self._bias = layer.bias.numpy() + (weights * self._centre).sum(axis=1)
        ratio = (np.abs(weights).max(axis=0) + 1e-4) / (np.abs(sample).max(axis=0) + 1e-2)
        # After the activation the large channels differ from token to token, and no sample finds them.
        self._shrink = np.ones_like(ratio) if layer.in_features > layer.out_features else np.sqrt(ratio)
        weights = weights / self._shrink
        steps = (np.abs(weights).max(axis=1) + 1e-12) / WEIGHT_LEVELS
        levels = np.rint(weights / steps[:, None]).astype(np.int8)
        self._sums = levels.sum(axis=1, dtype=np.float32) * steps
        packed = torch.ops.onednn.qlinear_prepack(torch.from_numpy(levels), [BATCH_PIECES, layer.in_features])
        self._packed = packed, torch.from_numpy(steps), torch.zeros(len(steps), dtype=torch.int64)


@njit(cache=True, fastmath=True)
def _quantize_rows(inputs: Floats, centre: Floats, shrink: Floats, levels: npt.NDArray[np.uint8]) -> Floats:
    """Write each centred and shrunk row as `floor + step * level`. Returns the steps and the floors."""
    grid = np.empty((2, len(inputs)), np.float32)
    values = np.empty(inputs.shape[1], np.float32)
    # Floats of one sign are ordered like their bits, and only the search among integers is vectorized.
    signed, unsigned = values.view(np.int32), values.view(np.uint32)
    for row in range(len(inputs)):
        for n in range(len(values)):
            values[n] = (inputs[row, n] - centre[n]) * shrink[n]
        highest, lowest = np.int32(0), np.uint32(1 << 31)
        for n in range(len(values)):
            highest, lowest = max(highest, signed[n]), max(lowest, unsigned[n])
        floor = np.uint32(lowest).view(np.float32)
        step = np.float32((np.int32(highest).view(np.float32) - floor) / 255 + 1e-12)
        inverse = np.float32(1) / step
        for n in range(len(values)):
            levels[row, n] = np.int32((values[n] - floor) * inverse + np.float32(0.5))
        grid[0, row], grid[1, row] = step, floor
    return grid


@njit(cache=True, fastmath=True)
def _restore_rows(outputs: Floats, steps: Floats, floors: Floats, sums: Floats, bias: Floats) -> None:
    for row in range(len(outputs)):
        step, floor = steps[row], floors[row]
        for n in range(len(bias)):
            outputs[row, n] = outputs[row, n] * step + floor * sums[n] + bias[n]
