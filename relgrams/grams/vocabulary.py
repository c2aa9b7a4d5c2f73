"""Every tuple at every level, with its counts, its commonest arguments and an example.

Each range of articles is tallied alone, and the tallies are then merged. So memory does not depend on how common
the commonest relation is. The work is done on the numbers of strings, which are spelt out last.
"""

from collections.abc import Iterable, Mapping

import numpy as np
import polars as pl

from relgrams.grams.levels import ARGUMENTS, PARTS, argument_as, ids_by_level
from relgrams.schemas.grams import LEVELS

ARGUMENT_VALUES = 3

_LEVEL = pl.Enum(list(LEVELS))
_VALUES = pl.Schema({"tuple_id": pl.Int64, "value": pl.UInt32, "count": pl.UInt32, "side": pl.UInt8})
_LAST_ROW = 2**32 - 1


def strings_in(extractions: pl.LazyFrame) -> pl.Series:
    """The distinct words, types and `doc_id`s, in order."""
    columns = [*map(pl.col, ("doc_id", *PARTS)), *(argument_as(arg, "type") for arg in ARGUMENTS)]
    strings = pl.concat(extractions.select(string=column.unique()) for column in columns)
    return strings.drop_nulls().unique().sort("string").collect()["string"].rechunk()


def numbered(column: pl.Series, strings: pl.Series) -> pl.Series:
    """Each value's place among `strings`. An Enum of them all would be hashed anew at every cast."""
    distinct = column.drop_nulls().unique().sort()
    places = column.cast(pl.Enum(distinct)).to_physical()
    return strings.search_sorted(distinct).cast(pl.UInt32).gather(places).alias(column.name)


def tally(
    extractions: pl.DataFrame, ids: Iterable[pl.Series], strings: pl.Series
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The tuples that `ids_by_level` gave, and how often each `value` stands behind a wildcard or a type.

    A tuple's example is its surest extraction.
    """
    forms = {f"{arg}_{kind}": argument_as(arg, kind) for arg in ARGUMENTS for kind in ("word", "type", "any")}
    values = {f"{arg}_value": pl.col(arg).replace("", None) for arg in ARGUMENTS}
    columns = forms | values | {"rel": pl.col("rel"), "doc_id": pl.col("doc_id")}
    spelt = extractions.with_columns(**columns).select(list(columns))
    numbers = extractions.select(
        "confidence", "sentence_no", *(numbered(column, strings) for column in spelt)
    )
    best_first = numbers.select(pl.arg_sort_by(-pl.col("confidence"), "doc_id", "sentence_no")).to_series()
    numbers = numbers[best_first].with_row_index("row")
    tuples, behind = [], [pl.DataFrame(schema=_VALUES)]
    for level in ids:
        kinds = dict(zip(ARGUMENTS, LEVELS[level.name], strict=True))
        rows = numbers.select("row", "doc_id", *values, tuple_id=level.gather(best_first)).drop_nulls(
            "tuple_id"
        )
        found = rows.group_by("tuple_id").agg(
            pl.first("row"), count=pl.len(), documents=pl.n_unique("doc_id")
        )
        examples = numbers.select(
            "rel",
            "confidence",
            "doc_id",
            "sentence_no",
            **{arg: f"{arg}_{kind}" for arg, kind in kinds.items()},
        )
        tuples.append(
            found.drop("row").hstack(examples[found["row"]]).with_columns(level=pl.lit(level.name, _LEVEL))
        )
        for side, arg in enumerate(ARGUMENTS):
            if kinds[arg] != "word":
                words = rows.select("tuple_id", value=f"{arg}_value").drop_nulls()
                behind.append(words.group_by(pl.all()).len("count").with_columns(side=pl.lit(side, pl.UInt8)))
    return pl.concat(tuples), pl.concat(behind)


def uncounted_tuples(extractions: pl.DataFrame, strings: pl.Series) -> pl.DataFrame:
    """The extractions' own tuples, as tallies of nothing."""
    kinds = (
        pl.when(argument_as(arg, "word").is_null()).then(pl.lit("type")).otherwise(pl.lit("word"))
        for arg in ARGUMENTS
    )
    level = pl.concat_str(kinds, separator="_").replace("word_word", "concrete").cast(_LEVEL)
    rows = extractions.unique("tuple_id")
    return rows.select("tuple_id", *(numbered(rows[part], strings) for part in PARTS), level=level)


def merge(
    tuples: pl.DataFrame, values: pl.DataFrame, strings: pl.Series, least_documents: Mapping[str, float]
) -> pl.DataFrame:
    """Sum the tallies of ranges of articles, given in order, into one row a tuple, by `tuple_id`.

    A tuple in fewer documents than its level's `least_documents` gets no argument values.
    """
    # The bits of a float that is not negative rank as it does. Below them, an earlier row ranks higher.
    sureness = tuples["confidence"].cast(pl.Float32).fill_null(-1.0).to_numpy().view(np.int32)
    merits = (sureness.astype(np.int64) << 32) + (_LAST_ROW - np.arange(tuples.height))
    totals = (
        tuples.select("tuple_id", pl.col("count", "documents").cast(pl.Int64), merit=pl.Series(merits))
        .group_by("tuple_id")
        .agg(pl.sum("count", "documents"), pl.max("merit"))
        .sort("tuple_id")
    )
    best = _LAST_ROW - (totals["merit"].to_numpy() & _LAST_ROW)
    rows = totals.drop("merit").hstack(tuples.select(*PARTS, "level", "doc_id", "sentence_no")[best])
    least = pl.col("level").replace_strict(least_documents, default=np.inf, return_dtype=pl.Float64)
    common = rows.select("tuple_id", "level", "documents").filter(pl.col("documents") >= least)
    values = values.join(common, on="tuple_id", how="semi")
    for side, arg in enumerate(ARGUMENTS):
        commonest = _commonest(values.filter(side=side), strings).rename({"value": f"{arg}_values"})
        rows = rows.join(commonest, on="tuple_id", how="left", maintain_order="left")
    return rows.with_columns(pl.col("arg1_values", "arg2_values").fill_null([]))


def _commonest(values: pl.DataFrame, strings: pl.Series) -> pl.DataFrame:
    counts = values.group_by("tuple_id", "value").agg(pl.col("count").cast(pl.Int64).sum())
    ranked = counts.sort(pl.col("value") - pl.col("count") * len(strings))
    top = ranked.group_by("tuple_id").head(ARGUMENT_VALUES)
    return top.with_columns(value=strings.gather(top["value"])).group_by("tuple_id").agg("value")


def spelt_out(tuples: pl.DataFrame, strings: pl.Series) -> pl.DataFrame:
    """Some columns of what `merge` gave, with strings for their numbers."""
    numbers = tuples.select(pl.selectors.by_name(*PARTS, "doc_id", require_all=False))
    words = (strings.gather(column).alias(column.name) for column in numbers)
    return tuples.with_columns(*words, pl.selectors.enum().cast(pl.String))


def describe(extractions: pl.DataFrame, levels: Iterable[str]) -> pl.DataFrame:
    """The tuples of some levels, with their counts, values and examples among these extractions alone."""
    strings, least = strings_in(extractions.lazy()), dict.fromkeys(levels, 1)
    tallies = tally(extractions, ids_by_level(extractions, least), strings)
    return spelt_out(merge(*tallies, strings, least), strings)
