"""Faster Thinc layers, for inference only, in place of those where spaCy's CPU pipelines spend their time."""

from typing import Any

import numpy as np
import numpy.typing as npt
from numba import njit
from thinc.api import Model, NumpyOps

Floats = npt.NDArray[np.float32]


def speed_up(model: Model) -> None:
    """Multiply with NumPy's BLAS, several times as fast as Thinc's, and fuse each maxout with its norm."""
    for node in list(model.walk()):
        node.ops = NumpyOps(use_blis=False)
        if [layer.name for layer in node.layers[:2]] == ["maxout", "layernorm"] and ">>" in node.name:
            node.layers[:2] = [normalized_maxout(*node.layers[:2])]


def normalized_maxout(maxout: Model, norm: Model) -> Model:
    """The two layers in one pass, with none of the copies and indices that they keep for training."""
    weights = np.asarray(maxout.get_param("W")).T
    weights = np.ascontiguousarray(weights.reshape(len(weights), -1))
    bias = np.ascontiguousarray(maxout.get_param("b").T)
    gain, shift = norm.get_param("G"), norm.get_param("b")

    def forward(_: Model, inputs: Floats, is_train: bool) -> tuple[Floats, Any]:
        return _best_normalized((inputs @ weights).reshape(-1, *bias.shape), bias, gain, shift), None

    return Model("normalized_maxout", forward)


@njit(cache=True, fastmath=True)
def _best_normalized(pieces: Floats, bias: Floats, gain: Floats, shift: Floats) -> Floats:
    rows, count, width = pieces.shape
    outputs = np.empty((rows, width), np.float32)
    for row in range(rows):
        best = outputs[row]
        for n in range(width):
            best[n] = pieces[row, 0, n] + bias[0, n]
        for piece in range(1, count):
            for n in range(width):
                best[n] = max(best[n], pieces[row, piece, n] + bias[piece, n])
        mean = variance = np.float32(0)
        for n in range(width):
            mean += best[n]
        mean /= np.float32(width)
        for n in range(width):
            variance += (best[n] - mean) * (best[n] - mean)
        scale = np.float32(1 / np.sqrt(variance / width + 1e-8))
        for n in range(width):
            best[n] = (best[n] - mean) * scale * gain[n] + shift[n]
    return outputs
