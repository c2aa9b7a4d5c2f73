"""Rules of the corpus."""

import polars as pl

from relgrams.expectations.rule import rule


@rule("records", "a record has a text or a reason")
def _(records: pl.LazyFrame) -> pl.LazyFrame:
    return records.filter(pl.col("text_id").is_null(), pl.col("reason").is_null())


@rule("records", "a record has a doc_id just when it has a text")
def _(records: pl.LazyFrame) -> pl.LazyFrame:
    return records.filter(pl.col("text_id").is_null() != pl.col("doc_id").is_null())


@rule("texts", "a text is not blank")
def _(texts: pl.LazyFrame) -> pl.LazyFrame:
    return texts.filter(pl.col("text").str.strip_chars() == "")


@rule("documents", "every article is a document")
def _(articles: pl.LazyFrame, documents: pl.LazyFrame) -> pl.LazyFrame:
    return articles.join(documents, on="doc_id", how="anti")


@rule("documents", "a duplicate points at an article that counts")
def _(documents: pl.LazyFrame) -> pl.LazyFrame:
    duplicates = documents.drop_nulls("duplicate_of")
    return duplicates.join(duplicates, left_on="duplicate_of", right_on="doc_id", how="semi")


@rule("sentences", "every document has a sentence")
def _(documents: pl.LazyFrame, sentences: pl.LazyFrame) -> pl.LazyFrame:
    return documents.join(sentences.select("doc_id").unique(), on="doc_id", how="anti")


@rule("sentences", "a sentence counts just when it repeats no other")
def _(sentences: pl.LazyFrame) -> pl.LazyFrame:
    return sentences.filter(pl.col("counted") != pl.col("repeats_doc_id").is_null())
