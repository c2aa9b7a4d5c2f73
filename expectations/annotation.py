"""Rules of the parses."""

import polars as pl

from relgrams.expectations.rule import rule

_SIZE = pl.col("words").list.len()


@rule("parses", "every text has a sentence")
def _(texts: pl.LazyFrame, parses: pl.LazyFrame) -> pl.LazyFrame:
    return texts.select("text_id").join(parses, on="text_id", how="anti")


@rule("parses", "a text's sentences are numbered from 0, and follow one another")
def _(parses: pl.LazyFrame) -> pl.LazyFrame:
    spans = parses.select(
        "text_id", "sentence_no", "start", end=pl.col("start") + pl.col("text").str.len_chars()
    )
    before = spans.select("text_id", pl.col("sentence_no") + 1, last_end="end")
    later = spans.filter(pl.col("sentence_no") > 0).join(before, on=["text_id", "sentence_no"], how="left")
    return later.filter(pl.col("last_end").is_null() | (pl.col("start") < pl.col("last_end")))


@rule("parses", "a sentence has tokens, and one of everything for each")
def _(parses: pl.LazyFrame) -> pl.LazyFrame:
    sizes = pl.col(
        "offsets", "ends", "lemmas", "tags", "deps", "heads", "entities", "entity_scores"
    ).list.len()
    return parses.filter((_SIZE == 0) | pl.any_horizontal(sizes != _SIZE))


@rule("parses", "the tokens run from the sentence's start to its end")
def _(parses: pl.LazyFrame) -> pl.LazyFrame:
    end = pl.col("ends").list.last()
    return parses.filter((pl.col("offsets").list.first() != 0) | (end != pl.col("text").str.len_chars()))


@rule("parses", "a sentence has one root, and every head is in it")
def _(parses: pl.LazyFrame) -> pl.LazyFrame:
    roots = pl.col("heads").list.eval(pl.element() == pl.int_range(pl.len())).list.sum()
    return parses.filter(
        (roots != 1) | (pl.col("heads").list.min() < 0) | (pl.col("heads").list.max() >= _SIZE)
    )


@rule("parses", "an entity tag is `O`, or a position and a type of name")
def _(parses: pl.LazyFrame) -> pl.LazyFrame:
    known = pl.element().str.contains("^(O|[BI]-(person|organization|place|other))$")
    return parses.filter(~pl.col("entities").list.eval(known).list.all())
