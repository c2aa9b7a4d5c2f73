"""Groups for the mentions that neither their wording nor a stated fact can place."""

import numpy as np
import polars as pl

from relgrams.world.model import Ints
from relgrams.world.vectors import COMMON_WORDS, Matrix, Vectors, k_means

MOST_GROUPS = 32
MENTIONS_A_GROUP = 100
# Beside each name's vector, which has length 1.
PHRASE_WEIGHT = 0.7
TYPE_WEIGHT = 0.3


def group_unstated(mentions: pl.DataFrame, types: Ints, vectors: Vectors | None) -> Ints:
    """Cluster by the vectors of `arg1`, `arg2` and `phrase`, and by the two `types`, whichever name comes first.

    With no vectors or few mentions, the types alone decide.
    """
    wanted = min(mentions.height // MENTIONS_A_GROUP, MOST_GROUPS)
    if not vectors or wanted < 2:
        return np.unique(np.sort(types, axis=1), axis=0, return_inverse=True)[1]
    marks = np.eye(types.max() + 1, dtype=np.float32)

    def points(rows: slice) -> Matrix:
        first, second, phrase = (
            vectors.of(mentions[name][rows].to_list()) for name in ("arg1", "arg2", "phrase")
        )
        return np.hstack(
            [first + second, PHRASE_WEIGHT * phrase, TYPE_WEIGHT * marks[types[rows]].sum(axis=1)]
        )

    spread = slice(None, None, -(-mentions.height // COMMON_WORDS))
    fitted, copies = np.unique(points(spread), axis=0, return_counts=True)
    nearest = k_means(fitted, copies, min(wanted, len(fitted)))
    starts = range(0, mentions.height, COMMON_WORDS)
    return np.concatenate([nearest(points(slice(start, start + COMMON_WORDS))) for start in starts])
