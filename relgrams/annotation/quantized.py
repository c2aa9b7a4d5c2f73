"""BERT and its kin on a CPU, with 8-bit matrix products and no padding.

torch's dynamic quantization gives a whole batch one scale, which changes a fifth of the entities and ties each
sentence to its batch. Here every token has its own scale, so neither happens. The few channels that dwarf the
others are first centred, and shrunk into the weights (SmoothQuant: Xiao et al. 2023).
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import numpy.typing as npt
import torch
from numba import njit

Floats = npt.NDArray[np.float32]

GROUP = 512
"""Word pieces that go through the layers together."""

ROW_STEP = 32
"""Products have a multiple of this many rows, since oneDNN compiles and keeps a kernel for every shape."""

# A layer's query, key, value, attention output, its norm, expansion, contraction, and its norm.
_DISTILBERT = (
    "transformer.layer",
    "attention.q_lin attention.k_lin attention.v_lin attention.out_lin sa_layer_norm "
    "ffn.lin1 ffn.lin2 output_layer_norm",
)
_BERT = (
    "encoder.layer",
    "attention.self.query attention.self.key attention.self.value attention.output.dense "
    "attention.output.LayerNorm intermediate.dense output.dense output.LayerNorm",
)
_LAYOUTS = {"distilbert": _DISTILBERT, "bert": _BERT, "roberta": _BERT, "xlm-roberta": _BERT}


def suits(config: Any) -> bool:
    """Whether `QuantizedClassifier` computes this model, and this processor has the instructions for it."""
    return (
        config.model_type in _LAYOUTS
        and (getattr(config, "hidden_act", None) or config.activation) == "gelu"
        and getattr(config, "position_embedding_type", "absolute") == "absolute"
        and torch.backends.mkldnn.is_available()
        and torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
    )


class QuantizedClassifier:
    """A Hugging Face token classifier. `sample` shows it which channels are large."""

    def __init__(self, model: Any, sample: list[list[int]]) -> None:
        stack, parts = _LAYOUTS[model.config.model_type]
        self._embeddings, self._head = model.base_model.embeddings, model.classifier
        self._heads = model.config.num_attention_heads
        self._layers = []
        for layer in model.base_model.get_submodule(stack):
            *attend, merge, first_norm, expand, contract, last_norm = map(layer.get_submodule, parts.split())
            linears = _Linear(*attend), _Linear(merge), _Linear(expand), _Linear(contract, smooth=False)
            self._layers.append((*linears, first_norm, last_norm))
        self._forward(sample)

    def __call__(self, sequences: list[list[int]]) -> Iterator[torch.Tensor]:
        """The score of each label at each word piece."""
        groups = np.cumsum([len(sequence) for sequence in sequences]) // GROUP
        for start, end in pairwise([*np.flatnonzero(np.diff(groups, prepend=-1)), len(sequences)]):
            yield from self._forward(sequences[start:end])

    def _forward(self, sequences: list[list[int]]) -> list[torch.Tensor]:
        lengths = [len(sequence) for sequence in sequences]
        hidden = torch.cat([self._embeddings(torch.tensor([sequence]))[0] for sequence in sequences])
        for attend, merge, expand, contract, first_norm, last_norm in self._layers:
            attended = torch.cat([self._attention(part) for part in attend(hidden).split(lengths)])
            hidden = first_norm(merge(attended).add_(hidden))
            hidden = last_norm(contract(torch.ops.aten.gelu_(expand(hidden))).add_(hidden))
        return [self._head(part.clone()) for part in hidden.split(lengths)]

    def _attention(self, projected: torch.Tensor) -> torch.Tensor:
        query, key, value = projected.view(1, len(projected), 3, self._heads, -1).permute(2, 0, 3, 1, 4)
        return (
            torch.nn.functional.scaled_dot_product_attention(query, key, value)[0].transpose(0, 1).flatten(1)
        )


class _Linear:
    """Linear layers that share their input. The first input that it is given sets its centre and smoothing."""

    def __init__(self, *layers: torch.nn.Linear, smooth: bool = True) -> None:
        self._layers, self._smooth = layers, smooth

    def __call__(self, inputs: torch.Tensor) -> torch.Tensor:
        if self._layers:
            self._quantize_weights(inputs.numpy())
        levels = np.zeros((len(inputs) + -len(inputs) % ROW_STEP, inputs.shape[1]), np.uint8)
        steps, floors = _quantize_rows(inputs.numpy(), self._centre, self._shrink, levels)
        outputs = torch.ops.onednn.qlinear_pointwise(
            torch.from_numpy(levels), 1.0, 0, *self._packed, None, 1.0, 0, torch.float32, "none", [], ""
        )[: len(inputs)]
        _restore_rows(outputs.numpy(), steps, floors, self._sums, self._bias)
        return outputs

    def _quantize_weights(self, sample: Floats) -> None:
        weights = np.vstack([layer.weight.numpy() for layer in self._layers])
        self._centre = sample.mean(axis=0)
        self._bias = np.hstack([layer.bias.numpy() for layer in self._layers]) + (weights * self._centre).sum(
            axis=1
        )
        # After the activation the large channels differ from token to token, and no sample finds them.
        ratio = (np.abs(weights).max(axis=0) + 1e-4) / (np.abs(sample).max(axis=0) + 1e-2)
        self._shrink = np.sqrt(ratio) if self._smooth else np.ones_like(ratio)
        weights /= self._shrink
        steps = (np.abs(weights).max(axis=1) + 1e-12) / 127
        levels = np.rint(weights / steps[:, None]).astype(np.int8)
        self._sums = levels.sum(axis=1, dtype=np.float32) * steps
        packed = torch.ops.onednn.qlinear_prepack(torch.from_numpy(levels), [GROUP, sample.shape[1]])
        self._packed = packed, torch.from_numpy(steps), torch.zeros(len(steps), dtype=torch.int64)
        self._layers = ()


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
