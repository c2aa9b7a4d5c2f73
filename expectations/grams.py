"""Rules of the Rel-grams database."""

import polars as pl

from relgrams.expectations.rule import rule, unless_any
from relgrams.schemas.grams import LEVELS, MODEL_PARTS, PLACES

SHARED = [f"shared_{place}" for place in PLACES]


def _kind(arg: str) -> pl.Expr:
    typed = pl.col(arg).str.starts_with("<") & pl.col(arg).str.ends_with(">")
    other = pl.when(typed).then(pl.lit("type")).otherwise(pl.lit("word"))
    return pl.when(pl.col(arg).is_null()).then(pl.lit("any")).otherwise(other)


def _not_growing(pairs: pl.LazyFrame) -> pl.LazyFrame:
    """Files are sorted by their key, so a pair's rows are adjacent."""
    same_pair = pl.all_horizontal(pl.col(name) == pl.col(name).shift() for name in ("first_id", "second_id"))
    later = pl.col("k").diff().sign()
    return pairs.filter(
        same_pair, (pl.col("count").diff() * later <= 0) | (pl.col("documents").diff() * later < 0)
    )


def _beyond_own_count(pairs: pl.LazyFrame, own: str, unigram_counts: pl.LazyFrame) -> pl.LazyFrame:
    most = pairs.group_by(own).agg(pl.max("count"))
    joined = most.join(
        unigram_counts.select("tuple_id", own_count="count"), left_on=own, right_on="tuple_id", how="left"
    )
    return joined.filter(pl.col("count") > pl.col("own_count").fill_null(0))


@rule("tuples", "every extraction's tuple is listed")
def unlisted(tuples: pl.LazyFrame, extractions: pl.LazyFrame) -> pl.LazyFrame:
    return extractions.select("doc_id", "sentence_no", "tuple_id").join(tuples, on="tuple_id", how="anti")


@rule("tuples", "a tuple's level says what its arguments are")
def mislabelled(tuples: pl.LazyFrame) -> pl.LazyFrame:
    kinds = {level: "_".join(pair) for level, pair in LEVELS.items()}
    return tuples.filter(pl.col("level").replace(kinds) != _kind("arg1") + "_" + _kind("arg2"))


@rule("unigram_counts", "an extracted tuple's count is its number of counted extractions")
def miscounted(unigram_counts: pl.LazyFrame, extractions: pl.LazyFrame) -> pl.LazyFrame:
    # An argument in angle brackets makes a typed tuple, which other extractions add to.
    concrete = extractions.drop_nulls("position").filter(_kind("arg1") == "word", _kind("arg2") == "word")
    joined = concrete.group_by("tuple_id").len("extracted").join(unigram_counts, on="tuple_id", how="left")
    return joined.filter(pl.col("count").ne_missing(pl.col("extracted")))


@rule("unigram_counts", "a tuple is in no more documents than it has occurrences")
def too_many_documents(unigram_counts: pl.LazyFrame) -> pl.LazyFrame:
    return unigram_counts.filter(pl.col("documents") > pl.col("count"))


@rule("level_counts", "the level with two wildcards counts each counted extraction once")
def wrong_total(level_counts: pl.LazyFrame, extractions: pl.LazyFrame) -> pl.LazyFrame:
    total = level_counts.filter(pl.col("level") == "any_any").select(pl.sum("count"))
    both = total.join(extractions.select(extracted=pl.col("position").count()), how="cross")
    return both.filter(pl.col("count") != pl.col("extracted"))


@rule("tuple_examples", "there are examples when there are pairs")
def no_examples(tuple_examples: pl.LazyFrame, bigram_counts: pl.LazyFrame) -> pl.LazyFrame:
    return unless_any(bigram_counts, tuple_examples)


@rule("bigram_counts", "counts grow with k")
def bigrams_not_growing(bigram_counts: pl.LazyFrame) -> pl.LazyFrame:
    return _not_growing(bigram_counts)


@rule("bigram_counts", "a pair's count is at most its first tuple's")
def bigrams_too_common(bigram_counts: pl.LazyFrame, unigram_counts: pl.LazyFrame) -> pl.LazyFrame:
    return _beyond_own_count(bigram_counts, "first_id", unigram_counts)


@rule("bigram_counts", "a pair's documents and shared arguments are part of its count")
def parts_exceed_whole(bigram_counts: pl.LazyFrame) -> pl.LazyFrame:
    shared = pl.col("shared")
    return bigram_counts.filter(
        (pl.max_horizontal("documents", shared) > pl.col("count"))
        | ~shared.is_between(pl.max_horizontal(SHARED), pl.sum_horizontal(SHARED))
    )


@rule("bigram_counts", "there are pairs when a document has two counted tuples, unless they were pruned")
def no_pairs(
    bigram_counts: pl.LazyFrame,
    extractions: pl.LazyFrame,
    tuple_examples: pl.LazyFrame,
    unigram_counts: pl.LazyFrame,
) -> pl.LazyFrame:
    # Rules see no settings. A concrete tuple of a single document has an example only if no such pair is pruned.
    lone = unigram_counts.filter(documents=1)
    unpruned = (
        tuple_examples.filter(level="concrete").join(lone, on="tuple_id", how="semi").select("level").head(1)
    )
    followers = extractions.filter(pl.col("position") > 0).select("doc_id").head(5)
    return unless_any(followers.join(unpruned, how="cross"), bigram_counts)


@rule("preceding_counts", "counts grow with k")
def preceding_not_growing(preceding_counts: pl.LazyFrame) -> pl.LazyFrame:
    return _not_growing(preceding_counts)


@rule("preceding_counts", "a pair's count is at most its second tuple's")
def preceding_too_common(preceding_counts: pl.LazyFrame, unigram_counts: pl.LazyFrame) -> pl.LazyFrame:
    return _beyond_own_count(preceding_counts, "second_id", unigram_counts)


@rule("argument_counts", "there are arguments when there are counted tuples")
def no_arguments(argument_counts: pl.LazyFrame, unigram_counts: pl.LazyFrame) -> pl.LazyFrame:
    return unless_any(unigram_counts, argument_counts)


@rule("marker_counts", "there are markers when there are counted tuples")
def no_markers(marker_counts: pl.LazyFrame, unigram_counts: pl.LazyFrame) -> pl.LazyFrame:
    return unless_any(unigram_counts, marker_counts)


@rule("marker_counts", "a marker opens or closes no more documents than hold it")
def marker_parts_exceed_whole(marker_counts: pl.LazyFrame) -> pl.LazyFrame:
    return marker_counts.filter(
        ~pl.col("documents").is_between(pl.max_horizontal("opening", "closing"), "count")
    )


@rule("model_weights", "a mixture's weights are positive and sum to one")
def unbalanced(model_weights: pl.LazyFrame) -> pl.LazyFrame:
    weight = pl.col("weight")
    return model_weights.filter(
        pl.col("part") != "coherence", (weight <= 0) | ((weight.sum().over("part") - 1).abs() > 1e-4)
    )


@rule("model_weights", "every part of the model has weights")
def missing_parts(model_weights: pl.LazyFrame) -> pl.LazyFrame:
    return pl.LazyFrame({"part": MODEL_PARTS}).join(model_weights, on="part", how="anti")
