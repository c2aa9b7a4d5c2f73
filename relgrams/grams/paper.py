"""The language model of Balasubramanian et al. (2012), section 2.

    P_k(R | R') = (#(R, R', k) + δ) / (#R' + δ·|V|)           (1)
    P(D) = P(R_1) · ∏ P_1(R_i | R_i-1)                        (2, 3)

The paper gives neither δ nor its order of back-off. Here |V| is the number of distinct tuples at R's level, and
P(R_1) is smoothed by the same δ.
"""

from typing import TypeVar

import polars as pl

from relgrams.grams.counts import Counts
from relgrams.grams.levels import with_ids

Number = TypeVar("Number", float, pl.Expr)

# Small enough that δ·|V| is a few occurrences in a corpus of a few thousand articles.
DELTA = 1e-5
# The window of the paper's own test of coherence.
TEST_WINDOW = 5
BACK_OFF = ("concrete", "word_any", "any_word", "any_any")


def equation_1(together: Number, given: Number | float, vocabulary: Number | float, delta: float) -> Number:
    """P_k(R | R'), from #(R, R', k), #R' and |V|."""
    return (together + delta) / (given + delta * vocabulary)


def tuple_probabilities(
    counts: Counts, tuples: pl.DataFrame, *, k: int = 1, delta: float = DELTA, back_off: bool = True
) -> pl.Series:
    """The factors of equation 3, for `tuples` in the order of their documents and positions.

    With `back_off`, a pair that was never seen takes the probability of its first generalization that was.
    """
    levels = BACK_OFF if back_off else BACK_OFF[:1]
    rows = with_ids(tuples, levels)
    opens = pl.col("doc_id").ne_missing(pl.col("doc_id").shift())
    earlier = rows.select(pl.when(~opens).then(pl.col(level).shift()).alias(level) for level in levels)
    asked = [(earlier[level], rows[level]) for level in levels]
    seen, smoothed = [], []
    unigrams = counts.unigrams([ids for pair in asked for ids in pair])
    counted = zip(levels, counts.pairs(asked, k), unigrams[::2], unigrams[1::2], strict=True)
    for level, together, first, second in counted:
        vocabulary, total = counts.size(level)
        found = pl.when(opens).then(second).otherwise(together)
        given = pl.when(opens).then(total).otherwise(first)
        smoothed.append(equation_1(found, given, max(vocabulary, 1), delta))
        seen.append(pl.when(found > 0).then(smoothed[-1]))
    return rows.select(probability=pl.coalesce(*seen, smoothed[0])).to_series()
