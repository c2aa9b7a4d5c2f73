"""Which articles tell one story, so that a story told many times counts once."""

import polars as pl


def stories_of(extractions: pl.LazyFrame) -> pl.DataFrame:
    """Each `doc_id` with its `story`, a number that articles share when one name is the most telling of each.

    A name tells by its mentions in the article times the logarithm of its rarity, if another article has it too.
    """
    documents = extractions.select(pl.col("doc_id").unique()).collect()
    names = pl.concat(
        extractions.filter(pl.col(f"{arg}_kind") == "name").select("doc_id", name=arg)
        for arg in ("arg1", "arg2")
    )
    telling = (
        names.group_by("doc_id", "name")
        .len("mentions")
        .with_columns(holders=pl.len().over("name"))
        .filter(pl.col("holders") > 1)
        .with_columns(score=pl.col("mentions") * (documents.height / pl.col("holders")).log())
        .group_by("doc_id")
        .agg(pl.col("name").sort_by("score", "name").last())
        .collect()
    )
    story = pl.coalesce("name " + pl.col("name"), "doc_id").rank("dense")
    return documents.join(telling, on="doc_id", how="left").select("doc_id", story=story)
