"""From rows that point at sentences or entities to what other tables hold about those."""

from collections.abc import Iterable

import polars as pl

from relgrams.release.tables import Tables

SENTENCE = ["doc_id", "sentence_no"]
SOURCE = ["title", "publisher", "date", "url"]

SentenceKey = tuple[str, int]
"""A `doc_id` and a `sentence_no`."""


def rows_in(tables: Tables, name: str, rows: pl.DataFrame, columns: Iterable[str]) -> pl.LazyFrame:
    """The rows of a table that are in the sentences that `rows` point at."""
    in_articles = tables.rows(name, rows["doc_id"], list(columns))
    return in_articles.join(rows.lazy().select(SENTENCE), on=SENTENCE, how="semi")


def with_sources(tables: Tables, rows: pl.DataFrame) -> pl.DataFrame:
    """`rows`, in order, with the headline, publisher, date and URL of each one's document."""
    if "title" in rows:
        return rows
    sources = tables.whole.rows("documents", rows["doc_id"], ["doc_id", *SOURCE]).collect()
    return rows.join(sources, on="doc_id", how="left", maintain_order="left")


def with_ends(tables: Tables, facts: pl.DataFrame) -> pl.DataFrame:
    """`facts`, in order, with their entities' names as `arg1` and `arg2`, and their types."""
    ids = pl.concat([facts["arg1_id"], facts["arg2_id"]]).alias("entity_id")
    entities = tables.whole.rows("entities", ids, ["entity_id", "name", "type"]).collect()
    for arg in ("arg1", "arg2"):
        named = entities.rename({"entity_id": f"{arg}_id", "name": arg, "type": f"{arg}_type"})
        facts = facts.join(named, on=f"{arg}_id", how="left", maintain_order="left")
    return facts
