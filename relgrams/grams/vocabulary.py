"""Every tuple at every level, with its counts, its commonest arguments and an example."""

from collections.abc import Iterator, Mapping

import polars as pl

from relgrams.grams.levels import ARGUMENTS, PARTS, argument_as, at_level, ids_by_level
from relgrams.schemas.grams import LEVELS

ARGUMENT_VALUES = 3
SLICE_ROWS = 1 << 19


def describe(extractions: pl.DataFrame, least_documents: Mapping[str, float]) -> Iterator[pl.DataFrame]:
    """The tuples of each level that `least_documents` names. Those in fewer documents get no argument values.

    A tuple's example is its surest extraction. The work is done on integers, and words are fetched last.
    """
    words = pl.concat([extractions[arg].unique() for arg in ARGUMENTS]).unique().sort()
    numbers = extractions.select(
        *(pl.col(arg).replace("", None).cast(pl.Enum(words)).to_physical() for arg in ARGUMENTS),
        doc_no=pl.col("doc_id").cast(pl.Enum(extractions["doc_id"].unique().sort())).to_physical(),
    )
    best_first = extractions.select(
        pl.arg_sort_by(-pl.col("confidence"), numbers["doc_no"], "sentence_no")
    ).to_series()
    numbers = numbers.with_row_index("row")[best_first]
    for ids in ids_by_level(extractions, least_documents):
        rows = numbers.with_columns(tuple_id=ids.gather(best_first)).drop_nulls("tuple_id")
        tuples = rows.group_by("tuple_id").agg(
            pl.first("row"), count=pl.len().cast(pl.Int64), documents=pl.n_unique("doc_no").cast(pl.Int64)
        )
        common = tuples.filter(pl.col("documents") >= least_documents[ids.name]).select("tuple_id")
        for arg, kind in zip(ARGUMENTS, LEVELS[ids.name], strict=True):
            values = rows.select("tuple_id", value=arg).head(0 if kind == "word" else rows.height)
            commonest = _commonest(values.drop_nulls().join(common, on="tuple_id", how="semi"), words)
            tuples = tuples.join(commonest.rename({"value": f"{arg}_values"}), on="tuple_id", how="left")
        for start in range(0, max(tuples.height, 1), SLICE_ROWS):
            some = tuples.slice(start, SLICE_ROWS).with_columns(
                pl.col("arg1_values", "arg2_values").fill_null([])
            )
            examples = extractions[some["row"]].with_columns(at_level(ids.name))
            yield some.drop("row").hstack(examples.select(*PARTS, "level", "doc_id", "sentence_no"))


def _commonest(values: pl.DataFrame, words: pl.Series) -> pl.DataFrame:
    counts = values.group_by("tuple_id", "value").len()
    ranked = counts.sort(pl.col("value") - pl.col("len").cast(pl.Int64) * len(words))
    top = ranked.group_by("tuple_id").head(ARGUMENT_VALUES)
    return top.with_columns(value=words.gather(top["value"])).group_by("tuple_id").agg("value")


def uncounted_tuples(extractions: pl.DataFrame) -> pl.DataFrame:
    """The extractions' own tuples, with no counts."""
    kinds = (
        pl.when(argument_as(arg, "word").is_null()).then(pl.lit("type")).otherwise(pl.lit("word"))
        for arg in ARGUMENTS
    )
    level = pl.concat_str(kinds, separator="_").replace("word_word", "concrete")
    return extractions.unique("tuple_id").select("tuple_id", *PARTS, level=level)
