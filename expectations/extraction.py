"""Rules of the tuples and pairs of names that one shard of texts gives."""

import polars as pl

from relgrams.expectations.rule import rule

_SENTENCE = ["text_id", "sentence_no"]
CAUSE = 100
"""Sentences of the right kind past which no rows means a fault. In news most of them give one."""


def _none_despite(rows: pl.LazyFrame, causes: pl.LazyFrame) -> pl.LazyFrame:
    counts = causes.select(sentences=pl.len()).join(rows.select(rows=pl.len()), how="cross")
    return counts.filter(pl.col("sentences") >= CAUSE, pl.col("rows") == 0)


def _has(dep: str) -> pl.Expr:
    return pl.col("deps").list.contains(dep)


@rule("clauses", "sentences with a subject and an object give tuples")
def _(parses: pl.LazyFrame, clauses: pl.LazyFrame) -> pl.LazyFrame:
    return _none_despite(clauses, parses.filter(_has("nsubj"), _has("dobj")).unique("text"))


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


@rule("name_pairs", "the earlier name ends before the later one starts, and they differ")
def _(name_pairs: pl.LazyFrame) -> pl.LazyFrame:
    return name_pairs.filter((pl.col("arg1_end") > pl.col("arg2_start")) | (pl.col("arg1") == pl.col("arg2")))


@rule("name_pairs", "a path starts and ends with an arrow")
def _(name_pairs: pl.LazyFrame) -> pl.LazyFrame:
    return name_pairs.filter(~pl.col("path").str.contains("^(<-|->).+(<-|->)$"))


@rule("name_pairs", "sentences that tell of two names give pairs")
def _(parses: pl.LazyFrame, name_pairs: pl.LazyFrame) -> pl.LazyFrame:
    def named(*deps: str) -> pl.Expr:
        places = pl.col("deps").list.eval(pl.element().is_in(deps).arg_true())
        return pl.col("entities").list.gather(places).list.eval(pl.element() != "O").list.any()

    tagged = parses.drop_nulls("entities").filter(named("nsubj"), named("dobj"))
    return _none_despite(name_pairs, tagged.unique("text"))
