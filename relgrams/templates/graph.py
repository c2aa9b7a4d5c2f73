"""The default Rel-graph: senses joined by their Rel-gram counts (Balasubramanian et al. 2012, section 3.1).

It departs from the paper in three ways, so that a few thousand articles suffice. Pairs are counted over senses, and
once for each independent story. A pair that shares an argument weighs more. And since chance alone gives thousands
of pairs that meet twice, a pair's normalized PMI is multiplied by the likeness of its two ends' contexts.
"""

import numpy as np
import polars as pl
from scipy.special import pdtrc

from relgrams.grams.windows import count_shared
from relgrams.schemas.grams import PLACES
from relgrams.templates.contexts import SCALE, context_matrix
from relgrams.templates.predicates import OBJECT, PREDICATE, SUBJECT, Predicates
from relgrams.templates.settings import GraphSettings

WINDOW = 6
"""So many events span about ten tuples, the paper's window."""
CHANCE = 1e-3
"""A pair is an edge only if chance would bring it together so often less than once in this many."""
VERTEX_SHARE = 0.01
"""A sense that is rarer than this, beside the commonest, has too few pairs to be placed."""
SHARED = [f"shared_{place}" for place in PLACES]


def count_senses(found: Predicates, senses: pl.DataFrame) -> pl.DataFrame:
    """The Rel-gram counts of senses: `first`, `second`, `count`, `stories` and the `shared` columns.

    A clause's `arg1` is its subject and its `arg2` its object.
    """
    # `25 people` who were killed are not the `40 people` who were hurt.
    referring = (
        found.arguments.filter(pl.col("quantity").is_null())
        .group_by(PREDICATE)
        .agg(
            (pl.col("referent").filter(pl.col("slot") == slot).min() + 1).alias(name)
            for name, slot in (("coref1", SUBJECT), ("coref2", OBJECT))
        )
    )
    # A story's articles are laid end to end, a window apart, and counted as one document.
    position = pl.int_range(pl.len()) + WINDOW * pl.col("doc_id").rle_id()
    occurrences = (
        found.clauses.join(senses.select("sense").with_row_index("tuple_id"), on="sense")
        .join(referring, on=PREDICATE, how="left")
        .sort("story", *PREDICATE)
        .select("tuple_id", pl.col("coref1", "coref2").fill_null(0), doc_id="story", position=position)
    )
    counts = count_shared(occurrences, WINDOW).group_by("first_id", "second_id").max()
    names = senses["sense"]
    return counts.select(
        "count",
        "shared",
        *SHARED,
        stories="documents",
        first=names.gather(counts["first_id"]),
        second=names.gather(counts["second_id"]),
    ).filter(pl.col("first") != pl.col("second"))


def sense_edges(
    counts: pl.DataFrame, parts: pl.DataFrame, senses: pl.DataFrame, settings: GraphSettings
) -> pl.DataFrame:
    """The rows of `graph_edges`. `senses` has each one's `tuple_id` and `context`.

    One event that is told as a part of another, in `parts`, counts as sharing an argument with it.
    """
    least = (VERTEX_SHARE * pl.max("stories")).clip(settings.min_stories)
    codes = (
        senses.with_row_index("code")
        .filter(pl.col("stories") >= least, ~pl.col("stray"))
        .select("sense", "code")
    )
    ends = pl.col("code", "code_right")
    pairs = (
        pl.concat([counts, parts], how="diagonal")
        .join(codes, left_on="first", right_on="sense")
        .join(codes, left_on="second", right_on="sense")
        .group_by(one=pl.min_horizontal(ends), other=pl.max_horizontal(ends))
        .agg(count=pl.sum("stories"), sharing=pl.min_horizontal("shared", "stories").sum() + pl.sum("told"))
        .filter(pl.col("count") > 0, pl.col("one") != pl.col("other"))
    )
    one, other, count, sharing = (column.to_numpy().astype(np.int64) for column in pairs)
    totals = np.bincount(np.r_[one, other], np.r_[count, count], senses.height)
    shares = totals / max(totals.sum(), 1)
    # One is added to what was seen and to what chance expects, which discounts rare pairs.
    expected = totals.sum() * shares[one] * shares[other]
    pmi = np.log((count + 1) / (expected + 1))
    vectors = context_matrix(senses)
    likeness = sum(dimension[one] * dimension[other] for dimension in vectors.T.copy()) / SCALE**2
    weight = pmi / -np.log(np.maximum(shares[one], shares[other])) * likeness * np.sqrt(sharing)
    ids = senses["tuple_id"]
    edges = pl.DataFrame({"one": ids[one], "other": ids[other], "count": count, "weight": weight.round(4)})
    kept = (pdtrc(count - 1, expected) < CHANCE) & (pmi >= np.log(settings.min_lift))
    kept &= likeness >= settings.min_likeness
    return _strongest(edges.filter(kept), settings.neighbours)


def _strongest(edges: pl.DataFrame, neighbours: int) -> pl.DataFrame:
    """The edges that are among the heaviest of either end."""
    turned = edges.select(pl.col("other").alias("one"), pl.col("one").alias("other"), "count", "weight")
    ends = pl.col("one", "other")
    return (
        pl.concat([edges, turned])
        .filter(pl.col("weight") > 0, pl.col("weight").rank("min", descending=True).over("one") <= neighbours)
        .select("count", "weight", first_id=pl.min_horizontal(ends), second_id=pl.max_horizontal(ends))
        .unique()
    )
