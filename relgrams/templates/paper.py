"""The Rel-graph as section 3.1 of the Rel-grams paper (Balasubramanian et al. 2012) has it.

The paper prints its PMI on raw counts, where it is always negative; here it is on probabilities.
"""

import polars as pl

from relgrams.grams.levels import TYPED_PARTS, generalize
from relgrams.grams.windows import count_pairs


def paper_edges(extractions: pl.LazyFrame, window: int, min_count: int) -> pl.DataFrame:
    """Edges between the forms `(arg1; rel; ?)` and `(?; rel; arg2)`, where their PMI is positive.

    With N counted tuples, p(a) = #a / N and p(a, b) = (#(a, b, window) + #(b, a, window)) / N. The weight is
    log(p(a, b) / (p(a) p(b))) / -log max(p(a), p(b)).
    """
    counted = extractions.drop_nulls("position").select("doc_id", "position", *TYPED_PARTS).collect()
    forms = generalize(counted, ("word_any", "any_word")).filter(pl.col("arg2").ne_missing(""))
    shares = forms.group_by("tuple_id").agg(p=pl.len() / counted.height, count=pl.len())
    # An occurrence is counted once with a follower, and with `window` forerunners at most.
    possible = shares.filter(pl.col("count") * (window + 1) >= min_count).drop("count")
    ids = pl.col("first_id", "second_id")
    joint, first, second = pl.col("count") / counted.height, pl.col("p"), pl.col("p_right")
    return (
        count_pairs(forms.join(possible, on="tuple_id", how="semi"), window)
        .lazy()
        .filter(pl.col("first_id") != pl.col("second_id"))
        .group_by(ids)
        .agg(pl.max("count"))
        .group_by(first_id=pl.min_horizontal(ids), second_id=pl.max_horizontal(ids))
        .agg(pl.sum("count"))
        .filter(pl.col("count") >= min_count)
        .join(possible.lazy(), left_on="first_id", right_on="tuple_id")
        .join(possible.lazy(), left_on="second_id", right_on="tuple_id")
        .select(
            ids, "count", weight=(joint / (first * second)).log() / -pl.max_horizontal(first, second).log()
        )
        .filter(pl.col("weight") > 0, pl.col("weight").is_finite())
        .collect()
    )
