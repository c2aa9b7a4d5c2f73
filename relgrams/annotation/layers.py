"""The layers of spaCy's small pipelines, computed from their weights with far less copying than Thinc's."""

from typing import Any

import numpy as np
import numpy.typing as npt
from numba import njit

from relgrams.annotation.products import COLUMNS, ROWS, Floats, multiply_rows, pack
from relgrams.annotation.tokens import ATTRIBUTES, Indices, Tokens

PIECES = 3
"""Linear pieces in a maxout unit."""


def find(model: Any, name: str) -> list[Any]:
    """The layers of a Thinc model that have this name, in the order in which they run."""
    return [layer for layer in model.walk(order="dfs_pre") if layer.name == name]


class Encoder:
    """spaCy's `MultiHashEmbed` and `MaxoutWindowEncoder`: a vector for each token in its context."""

    def __init__(self, model: Any) -> None:
        self._columns = [
            ATTRIBUTES.index(name) for name in find(model, "extract_features")[0].attrs["columns"]
        ]
        self._tables = find(model, "hashembed")
        layers = []
        for maxout, norm in zip(find(model, "maxout"), find(model, "layernorm"), strict=True):
            weights = maxout.get_param("W").transpose(2, 1, 0)
            rest = maxout.get_param("b").T, norm.get_param("G"), norm.get_param("b")
            layers.append((weights.reshape(len(weights), -1), np.vstack(rest)))
        # The first layer is linear in the embeddings, so its weights are multiplied into their tables.
        mix, self._first = layers[0]
        parts = zip(self._tables, np.split(mix.astype(np.float64), len(self._tables)), strict=True)
        self._mixed = np.vstack([table.get_param("E") @ part for table, part in parts]).astype(np.float32)
        self._layers = [(pack(weights), rest) for weights, rest in layers[1:]]
        self.reach = len(self._layers)
        """How many tokens on either side bear on a token's vector."""

    def embed(self, tokens: Tokens, which: Indices) -> Floats:
        """The vectors of these tokens, out of context."""
        rows, offset = [], 0
        for table, column in zip(self._tables, self._columns, strict=True):
            size = table.get_dim("nV")
            rows.append(table.ops.hash(tokens.attributes[which, column], table.attrs["seed"]) % size + offset)
            offset += size
        return _embed(np.hstack(rows), self._mixed, self._first)

    def encode(self, vectors: Floats) -> Floats:
        """Put embedded tokens in context. `reach` rows of zeros surround each passage, and `ROWS` more follow."""
        for panels, rest in self._layers:
            vectors = _convolve(vectors, panels, rest)
        return vectors


@njit(cache=True, fastmath=True)
def _add_maxout(pieces: Floats, rest: Floats, best: Floats, total: Floats) -> None:
    """Add one token's normalized maxout to `total`. `rest` holds the pieces' biases, the gain and the shift."""
    width = len(total)
    first, second, third = pieces[:width], pieces[width : 2 * width], pieces[2 * width :]
    mean = variance = np.float32(0)
    for n in range(width):
        best[n] = max(max(first[n] + rest[0, n], second[n] + rest[1, n]), third[n] + rest[2, n])
    for n in range(width):
        mean += best[n]
    mean /= np.float32(width)
    for n in range(width):
        variance += (best[n] - mean) * (best[n] - mean)
    scale = np.float32(1 / np.sqrt(variance / width + 1e-8))
    for n in range(width):
        total[n] += (best[n] - mean) * scale * rest[3, n] + rest[4, n]


@njit(cache=True)
def _embed(rows: npt.NDArray[np.uint32], table: Floats, rest: Floats) -> Floats:
    vectors = np.zeros((len(rows), rest.shape[1]), np.float32)
    pieces, best = np.empty(table.shape[1], np.float32), np.empty(rest.shape[1], np.float32)
    for token in range(len(rows)):
        pieces[:] = 0
        for row in rows[token]:
            for n in range(len(pieces)):
                pieces[n] += table[row, n]
        _add_maxout(pieces, rest, best, vectors[token])
    return vectors


@njit(cache=True)
def _convolve(vectors: Floats, panels: Floats, rest: Floats) -> Floats:
    """Each vector plus the maxout of it and its two neighbours."""
    result = vectors.copy()
    pieces, best = np.empty((ROWS, len(panels) * COLUMNS), np.float32), np.empty(rest.shape[1], np.float32)
    for start in range(1, len(vectors) - ROWS, ROWS):
        multiply_rows(vectors[start - 1 :], panels, pieces)
        for row in range(ROWS):
            _add_maxout(pieces[row], rest, best, result[start + row])
    return result
