"""The default Rel-graph: senses joined by their Rel-gram counts (Balasubramanian et al. 2012, section 3.1).

It departs from the paper in two ways, so that a few thousand articles suffice. Pairs are counted over senses, and
once for each independent story. And since chance alone gives thousands of pairs that meet twice, an edge weighs not
its PMI alone but the probability, by a small model, that its senses belong to one script.
"""

from pathlib import Path

import numpy as np
import polars as pl

from relgrams.english.event_nouns import EVENT_NOUNS
from relgrams.english.synonyms import fields
from relgrams.grams.windows import count_shared
from relgrams.schemas.grams import PLACES
from relgrams.templates.contexts import SCALE, argument_vectors, context_matrix, meaning_vectors
from relgrams.templates.logistic import Model
from relgrams.templates.predicates import OBJECT, PREDICATE, SUBJECT, Predicates
from relgrams.templates.settings import GraphSettings

WINDOW = 6
"""So many events span about ten tuples, the paper's window."""
VERTEX_SHARE = 0.01
"""An unlisted sense that is rarer than this, beside the commonest, has too few pairs to be placed."""
LEAST_PROBABILITY = 0.3
SHARPNESS = 1.5
"""An edge weighs its probability to this power, or many weak edges would outweigh a few sure ones."""
SHARED = [f"shared_{place}" for place in PLACES]


def _of_both(name: str) -> pl.Expr:
    return pl.sum_horizontal(name, f"{name}_right")


_COUNT = pl.col("count")
_TRUST = 1 / (1 + 20 / pl.min_horizontal("stories", "stories_right"))
"""A context that few stories gave says little."""

EDGE = Model(
    "edge",
    {
        # One is added to what was seen and to what chance expects, which discounts rare pairs.
        "pmi": ((_COUNT + 1) / (pl.col("expected") + 1)).log(),
        "count": _COUNT.log(),
        "same_object": 3 * pl.col("same_object") / (_COUNT + 5),
        "told_as_a_part": pl.col("told").log1p(),
        "like_contexts": pl.col("like_contexts"),
        "like_known_contexts": pl.col("like_contexts") * _TRUST,
        "trust": _TRUST,
        "like_meanings": pl.col("like_meanings"),
        "like_arguments": pl.col("like_arguments"),
        "same_verb": pl.col("verb") == pl.col("verb_right"),
        "other_fields": pl.col("field") != pl.col("field_right"),
        "listed": _of_both("listed"),
        "event_nouns": _of_both("event_noun"),
        "news_rate": 4 * _of_both("news_rate"),
        "common": (pl.col("stories").log() + pl.col("stories_right").log()) / 2,
    },
    file=Path(__file__).with_suffix(".json"),
)
"""Whether two senses belong to one script, such as a criminal case or an election."""


def count_senses(found: Predicates, senses: pl.DataFrame) -> pl.DataFrame:
    """The Rel-gram counts of senses: `first`, `second`, `count`, `stories` and the `shared` columns.

    A clause's `arg1` is its subject and its `arg2` its object. A pair that only one story has is kept only if both
    senses are listed.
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
    names, listed = senses["sense"], pl.lit(senses["listed"])
    counts = (
        count_shared(occurrences, WINDOW)
        .filter((pl.col("documents") > 1) | (listed.gather("first_id") & listed.gather("second_id")))
        .group_by("first_id", "second_id")
        .max()
    )
    return counts.select(
        "count",
        "shared",
        *SHARED,
        stories="documents",
        first=names.gather(counts["first_id"]),
        second=names.gather(counts["second_id"]),
    ).filter(pl.col("first") != pl.col("second"))


def sense_pairs(
    found: Predicates,
    counts: pl.DataFrame,
    parts: pl.DataFrame,
    senses: pl.DataFrame,
    settings: GraphSettings,
) -> pl.DataFrame:
    """The pairs of senses that meet more often than chance and have like contexts, with what `EDGE` reads."""
    common = pl.col("stories") >= (VERTEX_SHARE * pl.max("stories")).clip(settings.min_stories)
    vertices = senses.filter(pl.col("listed") | common, ~pl.col("stray"))
    pairs = _meetings(pl.concat([counts, parts], how="diagonal"), vertices)
    pairs = pairs.filter(settings.min_lift * pl.col("expected") <= _COUNT)
    if pairs.is_empty():
        vectors = dict.fromkeys(["like_contexts", "like_meanings", "like_arguments"], np.zeros((0, 1)))
    else:
        vectors = {
            "like_contexts": context_matrix(vertices) / SCALE,
            "like_meanings": meaning_vectors(found, vertices),
            "like_arguments": argument_vectors(found, vertices),
        }
    one, other = pairs["one"].to_numpy(), pairs["other"].to_numpy()
    cosines = {name: np.einsum("ij,ij->i", rows[one], rows[other]).round(6) for name, rows in vectors.items()}
    unlisted = ~pl.col("listed")
    traits = vertices.select(
        *("sense", "tuple_id", "verb", "listed", "stories"),
        field=pl.col("sense").replace_strict(fields(), default=None),
        event_noun=unlisted & pl.col("verb").is_in({noun.verb for noun in EVENT_NOUNS.values()}),
        news_rate=unlisted * pl.col("news_articles") / (pl.col("articles") + 10),
    )
    described = pairs.with_columns(**cosines).hstack(traits[one])
    return described.hstack(traits[other].select(pl.all().name.suffix("_right"))).filter(
        pl.col("like_contexts") >= settings.min_likeness
    )


def _meetings(counts: pl.DataFrame, vertices: pl.DataFrame) -> pl.DataFrame:
    """For `one` vertex and an `other`, the `count` of stories that have them in either order, and its `expected`."""
    codes = vertices.select("sense").with_row_index("code")
    ends = pl.col("code", "code_right")
    pairs = (
        counts.join(codes, left_on="first", right_on="sense")
        .join(codes, left_on="second", right_on="sense")
        .group_by(one=pl.min_horizontal(ends), other=pl.max_horizontal(ends))
        .agg(
            pl.sum("told"),
            count=pl.sum("stories").cast(pl.Int64),
            same_object=pl.min_horizontal("shared_arg2_arg2", "stories").sum(),
        )
        .filter(_COUNT > 0, pl.col("one") != pl.col("other"))
    )
    one, other, count = (column.to_numpy() for column in pairs.select("one", "other", "count"))
    totals = np.bincount(np.r_[one, other], np.r_[count, count], vertices.height)
    return pairs.with_columns(expected=totals[one] * totals[other] / max(totals.sum(), 1))


def sense_edges(pairs: pl.DataFrame, neighbours: int) -> pl.DataFrame:
    """The rows of `graph_edges`: the likely pairs that are among the `neighbours` heaviest of either end."""
    likely = pairs.with_columns(weight=EDGE.probability()).filter(pl.col("weight") >= LEAST_PROBABILITY)
    ends = ["tuple_id", "tuple_id_right"]
    edges = likely.select(
        "count",
        (pl.col("weight") ** SHARPNESS).round(4),
        first_id=pl.min_horizontal(ends),
        second_id=pl.max_horizontal(ends),
    )
    return (
        pl.concat(edges.with_columns(end=end) for end in ("first_id", "second_id"))
        .filter(pl.col("weight").rank("min", descending=True).over("end") <= neighbours)
        .drop("end")
        .unique()
    )
