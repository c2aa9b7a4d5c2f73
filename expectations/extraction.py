"""Rules of the tuples. Those of `clauses` hold of any one text; only `extractions` is judged as a corpus."""

import polars as pl

from relgrams.expectations.rule import rule, unless_any

_SENTENCE = ["text_id", "sentence_no"]
FEWEST_DOCUMENTS = 100
"""Documents with a full sentence, past which no tuple at all means a fault and not an odd corpus."""


@rule("extractions", "a corpus of prose gives tuples")
def _(sentences: pl.LazyFrame, extractions: pl.LazyFrame) -> pl.LazyFrame:
    prose = sentences.filter(pl.col("text").str.contains(r"^[^?]* (?:was|were|has|had|said) [^?]*\.$"))
    enough = prose.select(documents=pl.col("doc_id").n_unique()).filter(
        pl.col("documents") >= FEWEST_DOCUMENTS
    )
    return unless_any(enough, extractions)


@rule("clauses", "a surface text is what stands at its offsets")
def _(parses: pl.LazyFrame, clauses: pl.LazyFrame) -> pl.LazyFrame:
    def differs(part: str) -> pl.Expr:
        start, end = pl.col(f"{part}_start"), pl.col(f"{part}_end")
        there = pl.col("text").str.slice(start - pl.col("start"), (end - start).clip(0))
        return start.is_not_null() & ((end <= start) | there.ne_missing(pl.col(f"{part}_text")))

    located = clauses.join(parses.select(*_SENTENCE, "start", "text"), on=_SENTENCE)
    return located.filter(pl.any_horizontal(map(differs, ("arg1", "rel", "arg2"))))


@rule("clauses", "a relation starts with `not ` just when it is negated")
def _(clauses: pl.LazyFrame) -> pl.LazyFrame:
    return clauses.filter(pl.col("rel").str.starts_with("not ") != pl.col("negated"))


@rule("clauses", "a tuple has a first argument and a relation")
def _(clauses: pl.LazyFrame) -> pl.LazyFrame:
    return clauses.filter((pl.col("arg1") == "") | (pl.col("rel") == ""))


@rule("clauses", "a second argument has a type just when it is there")
def _(clauses: pl.LazyFrame) -> pl.LazyFrame:
    return clauses.filter((pl.col("arg2") == "") != pl.col("arg2_type").is_null())


@rule("clauses", "no argument is in angle brackets, which mark a type")
def _(clauses: pl.LazyFrame) -> pl.LazyFrame:
    return clauses.filter(pl.any_horizontal(pl.col("arg1", "arg2").str.contains("^<.*>$")))
