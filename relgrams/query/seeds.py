"""From a seed such as `?; kidnap; ?` to the senses that it may mean, and to a template grown around them."""

from typing import NamedTuple

import polars as pl

from relgrams.english.word_vectors import verb_vectors
from relgrams.errors import RelgramsError
from relgrams.grams.patterns import interpretations, parse_pattern
from relgrams.release.tables import Tables, rows_of
from relgrams.templates.contexts import SCALE, context_matrix
from relgrams.templates.members import LEADING_VERBS, template_ids

MOST_NEIGHBOURS = 10
LEAST_LIKENESS = 0.3


class Seed(NamedTuple):
    """What a pattern asks for."""

    triggers: pl.DataFrame
    """The rows of `triggers` for its verb, likeliest first."""
    subjects: list[str]
    """What its subject may be, as heads or as a type in angle brackets; empty for any."""
    others: list[str]
    """The same for its other argument."""


def seed_of(tables: Tables, pattern: str) -> Seed:
    """A seed matches its verb in any voice and with any preposition."""
    if parse_pattern(pattern).rel is None:
        raise RelgramsError(f'A seed needs a relation, as in "?; kidnap; ?", and {pattern!r} has none.')
    typed = pl.col("rel")
    guesses = interpretations(pattern).filter(cuts=0).with_row_index("guess")
    guesses = guesses.with_columns(verb=typed.str.strip_prefix("be "), passive=typed.str.starts_with("be "))
    # `Claim; responsibility` is one verb, and the last word of `explode in` is none of it.
    forms = pl.concat(
        [
            guesses.with_columns(verb=pl.concat_str("verb", "arg2", separator=" "), arg2=None, order=0),
            guesses.with_columns(order=1),
            guesses.with_columns(verb=pl.col("verb").str.replace(r" \S+$", ""), order=2),
        ],
        how="vertical_relaxed",
    )
    triggers = rows_of(tables.table("triggers"), forms["verb"]).collect()
    best = forms.join(triggers, on="verb").sort("order", -pl.col("stories"), "guess", "verb").head(1)
    forms = forms.join(best, on=["verb", "order", "rel"], how="semi")
    first, second = (forms[arg].drop_nulls().unique().sort().to_list() for arg in ("arg1", "arg2"))
    if forms["passive"].any():
        first, second = [], first + second
    own = triggers.join(best, on="verb", how="semi")
    told = own.with_columns(total=pl.sum("stories").over("sense")).sort("total", "sense", descending=True)
    return Seed(told, first, [word for word in second if word])


def grow(tables: Tables, sense: str) -> dict[str, pl.LazyFrame] | None:
    """The tables of a template made of a sense and those most like it, in context and in meaning, if any are.

    Those others have templates of their own, which lend their tuples and roles.
    """
    placed = pl.col("template_id").is_not_null()
    senses = tables.table("verb_senses").filter(placed | (pl.col("sense") == sense)).collect()
    seed = senses["sense"].index_of(sense)
    contexts, meanings = context_matrix(senses) / SCALE, verb_vectors(senses["verb"])
    likeness = (contexts @ contexts[seed] + meanings @ meanings[seed]).round(6) / 2
    members = (
        senses.with_columns(weight=likeness)
        .filter(pl.col("weight") >= LEAST_LIKENESS)
        .sort(pl.col("sense") != sense, -(pl.col("weight") ** 3) * pl.col("stories").log1p(), "sense")
        .head(MOST_NEIGHBOURS + 1)
    )
    if members.height < 2:
        return None
    own = {
        "template_id": pl.lit(template_ids(pl.Series([f"grown {sense}"])).item()),
        "rank": pl.int_range(1, pl.len() + 1),
    }
    articles = (
        tables.rows("events", members["sense"], ["doc_id"]).select(pl.n_unique("doc_id")).collect().item()
    )
    template = members.lazy().select(
        template_id=own["template_id"],
        rank=pl.lit(None, pl.Int32),
        label=pl.col("label").unique(maintain_order=True).head(LEADING_VERBS).str.join(", "),
        documents=pl.lit(articles, pl.Int64),
        stories=pl.first("stories").clip(0, articles),
    )
    tuples = (
        members.lazy()
        .select("tuple_id", "weight")
        .join(tables.table("template_tuples").drop("weight"), on="tuple_id", maintain_order="left")
    )
    slots = rows_of(tables.table("sense_slots"), members["sense"]).select("slot_id")
    roles = (
        tables.table("template_slots")
        .join(slots, on="slot_id", how="semi")
        .sort(-pl.col("stories"), "slot_id")
    )
    return {
        "templates": template,
        "template_tuples": tuples.with_columns(**own).select(
            tables.table("template_tuples").collect_schema().names()
        ),
        "template_slots": roles.unique("label", keep="first", maintain_order=True).with_columns(**own),
    }
