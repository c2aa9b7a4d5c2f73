"""Generalized tuples: either argument as its word, its type or the wildcard."""

from collections.abc import Iterable, Iterator

import polars as pl

from relgrams.ids import combine, hash_strings
from relgrams.schemas.grams import LEVELS

PARTS = ("arg1", "rel", "arg2")
TYPED_PARTS = (*PARTS, "arg1_type", "arg2_type")
"""The columns of `extractions` that decide a tuple's form at every level."""


def generalize(extractions: pl.DataFrame, levels: Iterable[str] = LEVELS) -> pl.DataFrame:
    """One row for each extraction at each of `levels` where it has a tuple.

    `arg1`, `arg2` and `tuple_id` become that tuple's, `level` is added, and the words stay in `arg1_word` and
    `arg2_word`. Other columns are kept. An argument of type `other`, or an empty one, has no typed form.
    """
    return pl.concat(at_each_level(extractions, levels))


def at_each_level(extractions: pl.DataFrame, levels: Iterable[str] = LEVELS) -> Iterator[pl.DataFrame]:
    """The rows of `generalize`, a level at a time."""
    forms = {
        (arg, kind): extractions.with_columns(form=argument_as(arg, kind))["form"]
        for arg in ("arg1", "arg2")
        for kind in ("word", "type", "any")
    }
    hashes = {key: hash_strings(form) for key, form in forms.items()}
    rel = hash_strings(extractions["rel"])
    for level in levels:
        first, second = zip(("arg1", "arg2"), LEVELS[level], strict=True)
        rows = extractions.with_columns(
            arg1_word="arg1",
            arg2_word="arg2",
            arg1=forms[first],
            arg2=forms[second],
            tuple_id=pl.Series(combine(hashes[first], rel, hashes[second])),
            level=pl.lit(level),
        )
        yield rows.drop_nulls([arg for arg, kind in (first, second) if kind != "any"])


def argument_as(arg: str, kind: str) -> pl.Expr:
    """An extraction's `arg1` or `arg2` as a `word`, a `type` or `any`; null where it has no such form."""
    word = pl.col(arg)
    # A word in angle brackets would have a type's id, so it is one.
    bracketed = word.str.starts_with("<") & word.str.ends_with(">")
    if kind == "word":
        return pl.when(~bracketed).then(word)
    if kind == "type":
        name = pl.col(f"{arg}_type").cast(pl.String)
        return pl.when(bracketed).then(word).when((word != "") & (name != "other")).then("<" + name + ">")
    return pl.lit(None, pl.String)


def in_words(prefix: str = "") -> pl.Expr:
    """A tuple as the paper writes it, `(bomb; explode; ?)`, from the columns `PREFIXarg1` and so on."""
    return pl.format("({}; {}; {})", *(pl.col(prefix + part).fill_null("?") for part in PARTS))


def with_ids(extractions: pl.DataFrame, levels: Iterable[str]) -> pl.DataFrame:
    """Add a column for each of `levels`: the id of the row's tuple there, or null if it has none."""
    levels, numbered = list(levels), extractions.select(TYPED_PARTS).with_row_index()
    blank = pl.repeat(None, extractions.height, dtype=pl.Int64, eager=True)
    return extractions.with_columns(
        blank.clone().scatter(rows["index"], rows["tuple_id"]).alias(level)
        for level, rows in zip(levels, at_each_level(numbered, levels), strict=True)
    )


def level_of(arg1: str | None, arg2: str | None) -> str:
    """The level of a tuple with these arguments."""
    kinds = tuple(
        "any" if arg is None else "type" if arg.startswith("<") and arg.endswith(">") else "word"
        for arg in (arg1, arg2)
    )
    return next(level for level in LEVELS if LEVELS[level] == kinds)
