"""A fact's independent reports, and the chance that not all of them are misread."""

from typing import NamedTuple

import polars as pl

from relgrams.world.senses import TYPES

SHARED = 0.8
"""The chance that a misreading comes of something that every report of the fact shares, such as a cut name."""

FACT = ["fact_id", "relation_id", "arg1_id", "arg2_id"]
LASTING = (pl.col("form") == "noun") | (pl.col("head") == "be")
"""Whether a mention gives a role or a location, and not an act."""


class Reports(NamedTuple):
    """What the checks need to know of all facts."""

    facts: pl.DataFrame
    """The columns `FACT`; `reports` and their `probability`; and the surest one's `head`, types and `lasting`."""
    quarters: pl.DataFrame
    """The columns `FACT`, a `quarter` of a year, and the `reports` in it that give a lasting fact as current."""


def independent(mentions: pl.LazyFrame, fact: list[str], *, reprints_count: bool = False) -> pl.LazyFrame:
    """Of each fact's mentions, the surest of each passage and then of each document, surest first."""
    ranked = mentions.sort(
        ["probability", "doc_id", "sentence_no", "pair_no"], descending=[True, *[False] * 3]
    )
    if reprints_count:
        return ranked
    document = pl.coalesce("doc_id", pl.col("passage").cast(pl.String))  # a caller's mentions may have none
    passages = ranked.unique([*fact, "passage"], keep="first", maintain_order=True)
    return passages.filter(pl.struct(*fact, document).is_first_distinct())


def count_reports(mentions: pl.LazyFrame, *, reprints_count: bool) -> Reports:
    """`mentions` are all those of some facts, with their entities in the order of the fact."""
    narrow = mentions.select(
        *FACT, *TYPES, "head", "probability", "doc_id", "sentence_no", "pair_no", "passage",
        lasting=LASTING, current=pl.col("tense").ne_missing("past"), quarter=pl.col("date").dt.truncate("1q"),
    )  # fmt: skip
    reports = independent(narrow, ["fact_id"], reprints_count=reprints_count).collect()
    count = pl.len().cast(pl.Int64).alias("reports")
    by_fact = reports.with_columns(log_misread=(1 - pl.col("probability")).log()).group_by("fact_id")
    facts = by_fact.agg(
        pl.col(*FACT[1:], *TYPES, "head", "lasting", "probability").first(),
        pl.col("log_misread").sum(),
        count,
    )
    # The surest is misread, and the others either share its cause or are each misread too.
    all_misread = SHARED * (1 - pl.col("probability")) + (1 - SHARED) * pl.col("log_misread").exp()
    return Reports(
        facts.with_columns(probability=(1 - all_misread).round(9)).drop("log_misread"),
        reports.filter("lasting", "current").group_by(*FACT, "quarter").agg(count),
    )
