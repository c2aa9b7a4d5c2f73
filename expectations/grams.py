"""Rules of the Rel-grams database."""

import polars as pl

from relgrams.expectations.rule import rule, unless_any
from relgrams.schemas.grams import FOLLOWED, LEVELS, MODEL_PARTS, SHARED_AT


def _is(arg: str, kind: str) -> pl.Expr:
    if kind == "any":
        return pl.col(arg).is_null()
    typed = pl.col(arg).str.starts_with("<") & pl.col(arg).str.ends_with(">")
    return typed.eq_missing(kind == "type")


@rule("layer_tuples", "every extraction's tuple is listed")
def unlisted(layer_tuples: pl.LazyFrame, extractions: pl.LazyFrame) -> pl.LazyFrame:
    whole = layer_tuples.drop_nulls(["arg1", "arg2"]).select("tuple_id")
    return extractions.select("tuple_id").join(whole, on="tuple_id", how="anti")


@rule("layer_tuples", "a tuple's level says what its arguments are")
def mislabelled(layer_tuples: pl.LazyFrame) -> pl.LazyFrame:
    fits = (
        (pl.col("level") == level) & _is("arg1", first) & _is("arg2", second)
        for level, (first, second) in LEVELS.items()
    )
    return layer_tuples.filter(~pl.any_horizontal(fits))


@rule("layer_tuples", "a level's counts add up to its total, and past the oldest layer to at least that")
def miscounted(layer_tuples: pl.LazyFrame, layer_levels: pl.LazyFrame) -> pl.LazyFrame:
    sums = layer_tuples.group_by("layer", "level").agg(added=pl.sum("count"))
    both = layer_levels.join(sums, on=["layer", "level"], how="left")
    excess = pl.col("added").fill_null(0) - pl.col("count")
    return both.filter((excess < 0) | ((excess > 0) & (pl.col("layer") == 0)))


@rule("layer_tuples", "a tuple is in no more documents than it has occurrences")
def too_many_documents(layer_tuples: pl.LazyFrame) -> pl.LazyFrame:
    return layer_tuples.filter(pl.col("documents") > pl.col("count"))


@rule("layer_levels", "the level with two wildcards counts each counted extraction once")
def wrong_total(layer_levels: pl.LazyFrame, extractions: pl.LazyFrame) -> pl.LazyFrame:
    total = layer_levels.filter(pl.col("level") == "any_any").select(pl.sum("count"))
    both = total.join(extractions.select(extracted=pl.col("position").count()), how="cross")
    return both.filter(pl.col("count") != pl.col("extracted"))


@rule("layer_pairs", "both tuples are listed")
def dangling(layer_pairs: pl.LazyFrame, layer_tuples: pl.LazyFrame) -> pl.LazyFrame:
    """A layer's numbers are consecutive, so their ends tell."""
    ends = (
        layer_tuples.select(least=pl.min("tuple_no"), most=pl.max("tuple_no")).fill_null(-1).collect().row(0)
    )
    return layer_pairs.filter(~pl.all_horizontal(pl.col("first_no", "second_no").is_between(*ends)))


@rule("layer_pairs", "counts grow with k")
def not_growing(layer_pairs: pl.LazyFrame) -> pl.LazyFrame:
    """Files are sorted by their key, so a pair's rows are adjacent."""
    same_pair = pl.all_horizontal(pl.col("first_no", "second_no").diff() == 0)
    return layer_pairs.filter(same_pair & ((FOLLOWED.diff() <= 0) | (pl.col("documents").diff() < 0)))


@rule("layer_pairs", "a pair's count is at most its first tuple's")
def too_common(layer_pairs: pl.LazyFrame, layer_tuples: pl.LazyFrame) -> pl.LazyFrame:
    most = layer_pairs.filter(FOLLOWED > 1).group_by(tuple_no="first_no").agg(most=FOLLOWED.max())
    repeated = layer_tuples.filter(pl.col("count") > 1).select("tuple_no", "count")
    return most.join(repeated, on="tuple_no", how="left").filter(
        pl.col("most") > pl.col("count").fill_null(1)
    )


@rule("layer_pairs", "a pair's shared arguments are part of its count")
def parts_exceed_whole(layer_pairs: pl.LazyFrame) -> pl.LazyFrame:
    shared = pl.sum_horizontal(SHARED_AT) - pl.col("overlap")
    return layer_pairs.filter((shared > FOLLOWED) | (shared < pl.max_horizontal(SHARED_AT)))


@rule("argument_counts", "there are arguments when there are counted tuples")
def no_arguments(argument_counts: pl.LazyFrame, layer_levels: pl.LazyFrame) -> pl.LazyFrame:
    return unless_any(layer_levels, argument_counts)


@rule("marker_counts", "there are markers when there are counted tuples")
def no_markers(marker_counts: pl.LazyFrame, layer_levels: pl.LazyFrame) -> pl.LazyFrame:
    return unless_any(layer_levels, marker_counts)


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
