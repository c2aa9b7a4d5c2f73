"""Generalized tuples: either argument as its word, its type or the wildcard."""

from collections.abc import Iterable, Iterator
from functools import cache

import polars as pl

from relgrams.ids import Words, combine, hash_strings
from relgrams.schemas.grams import LEVELS

ARGUMENTS = ("arg1", "arg2")
PARTS = ("arg1", "rel", "arg2")
TYPED_PARTS = (*PARTS, "arg1_type", "arg2_type")
"""The columns of `extractions` that decide a tuple's form at every level."""


def ids_by_level(extractions: pl.DataFrame, levels: Iterable[str] = LEVELS) -> Iterator[pl.Series]:
    """For each of `levels`, under its name, the id of each extraction's tuple there; null if it has none."""

    @cache
    def part(arg: str, kind: str) -> tuple[Words, pl.Series]:
        forms = extractions.with_columns(form=argument_as(arg, kind))["form"]
        return hash_strings(forms[:1] if kind == "any" else forms), forms.is_null() & (kind != "any")

    rel = hash_strings(extractions["rel"])
    for level in levels:
        (first, no_first), (second, no_second) = map(part, ARGUMENTS, LEVELS[level])
        yield pl.Series(level, combine(first, rel, second)).set(no_first | no_second, None)


def with_ids(extractions: pl.DataFrame, levels: Iterable[str]) -> pl.DataFrame:
    """Add the columns of `ids_by_level`."""
    return extractions.with_columns(ids_by_level(extractions, levels))


def generalize(extractions: pl.DataFrame, levels: Iterable[str] = LEVELS) -> pl.DataFrame:
    """One row for each extraction at each of `levels` where it has a tuple.

    `arg1`, `arg2` and `tuple_id` become that tuple's, `level` is added, and the words stay in `arg1_word` and
    `arg2_word`. Other columns are kept. An argument of type `other`, or an empty one, has no typed form.
    """
    worded = extractions.with_columns(arg1_word="arg1", arg2_word="arg2")
    return pl.concat(
        worded.with_columns(*at_level(ids.name), tuple_id=ids).drop_nulls("tuple_id")
        for ids in ids_by_level(extractions, levels)
    )


def at_level(level: str) -> list[pl.Expr]:
    """The `arg1`, `arg2` and `level` of an extraction's tuple at a level."""
    arguments = (
        argument_as(arg, kind).alias(arg) for arg, kind in zip(ARGUMENTS, LEVELS[level], strict=True)
    )
    return [*arguments, pl.lit(level).alias("level")]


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


def level_of(arg1: str | None, arg2: str | None) -> str:
    """The level of a tuple with these arguments."""
    kinds = tuple(
        "any" if arg is None else "type" if arg.startswith("<") and arg.endswith(">") else "word"
        for arg in (arg1, arg2)
    )
    return next(level for level in LEVELS if LEVELS[level] == kinds)
