"""BERT and its kin on many short inputs at once, with no padding.

The word pieces of all the inputs are the rows of one matrix, and only attention knows where an input ends. The last
layer works out only the rows that are asked for, since nothing reads the others. The two before it work out those and
their neighbours: by then the rest of the context has said what it has to.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import Any, NamedTuple

import torch
from torch.nn.functional import gelu, scaled_dot_product_attention

from relgrams.annotation.quantized import QuantizedLinear

NARROW_LAYERS = 3
"""The last layers, which leave far context as it is. One more costs a point of F1."""


class Input(NamedTuple):
    """A sentence, or part of a long one, as the model reads it."""

    pieces: list[int]
    asked: Sequence[int]
    """The places of the pieces whose scores are wanted. The first and last are marks, and never are."""


def suits(model: Any) -> bool:
    """Whether `Encoder` computes what this token classifier does, and the processor has the instructions for it."""
    config = model.config
    return (
        config.model_type in ("distilbert", "bert", "roberta", "xlm-roberta")
        and getattr(config, "activation" if config.model_type == "distilbert" else "hidden_act") == "gelu"
        and getattr(config, "position_embedding_type", "absolute") == "absolute"
        and not config.is_decoder
        and torch.backends.mkldnn.is_available()
        and torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
    )


class Encoder:
    """A token classifier in 8 bits. An input's scores are the same to the last bit in any batch."""

    def __init__(self, model: Any, sample: list[int]) -> None:
        """The word pieces in `sample` show which of the model's channels are large."""
        base = model.base_model
        stack = base.transformer if model.config.model_type == "distilbert" else base.encoder
        self._embeddings = base.embeddings
        self._layers = [_Layer(layer, model.config.num_attention_heads) for layer in stack.layer]
        # This small layer stays in floats, whose rounding varies with the batch unless they are this fine.
        self._classifier = model.classifier.double()
        self([Input(sample, range(1, len(sample) - 1))])

    def __call__(self, inputs: list[Input]) -> torch.Tensor:
        """The scores of the asked pieces. It is quickest on inputs that are sorted by length."""
        pieces, asked = zip(*inputs, strict=True)
        groups = [torch.tensor(list(group)) for _, group in groupby(pieces, key=len)]
        shapes = [group.shape for group in groups]
        starts = [0, *accumulate(map(len, pieces[:-1]))]
        states = torch.cat([self._embeddings(group).flatten(end_dim=1) for group in groups])
        rows = torch.tensor([start + n for start, places in zip(starts, asked, strict=True) for n in places])
        near = torch.cat([rows - 1, rows, rows + 1]).unique()
        wide = max(len(self._layers) - NARROW_LAYERS, len(self._layers) // 2)
        for layer in self._layers[:wide]:
            states = layer(states, shapes, slice(None))
        for layer in self._layers[wide:-1]:
            states[near] = layer(states, shapes, near)
        return self._classifier(self._layers[-1](states, shapes, rows).double())


class _Layer:
    def __init__(self, layer: torch.nn.Module, heads: int) -> None:
        self._heads = heads
        self._query, self._key, self._value, self._mix, self._widen, self._narrow = (
            QuantizedLinear(part) for part in layer.modules() if isinstance(part, torch.nn.Linear)
        )
        self._first_norm, self._second_norm = (
            part for part in layer.modules() if isinstance(part, torch.nn.LayerNorm)
        )

    def __call__(
        self, states: torch.Tensor, shapes: list[torch.Size], rows: torch.Tensor | slice
    ) -> torch.Tensor:
        """The next states of these `rows`. Each shape is a number of inputs and their length."""
        queries = torch.zeros_like(states)
        queries[rows] = self._query(states[rows])
        heads = (self._by_head(each, shapes) for each in (queries, self._key(states), self._value(states)))
        attended = map(scaled_dot_product_attention, *heads)
        mixed = torch.cat([each.transpose(1, 2).reshape(-1, states.shape[1]) for each in attended])
        states = self._first_norm(self._mix(mixed[rows]).add_(states[rows]))
        return self._second_norm(self._narrow(gelu(self._widen(states))).add_(states))

    def _by_head(self, rows: torch.Tensor, shapes: list[torch.Size]) -> Iterator[torch.Tensor]:
        for shape, group in zip(shapes, rows.split([shape.numel() for shape in shapes]), strict=True):
            yield group.view(*shape, self._heads, -1).transpose(1, 2)
