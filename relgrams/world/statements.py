"""Facts as sentences."""

import polars as pl

from relgrams.english.grammar import takes_the

SHAPE_VOTES = 2
"""A name that looks as if it takes `the` counts as so many documents that give it one."""


def names_with_articles(entities: pl.LazyFrame, name_articles: pl.LazyFrame) -> pl.LazyFrame:
    """Each `entity_id` with its `name` as a sentence has it: after `the`, if that is the corpus's habit."""
    usage = name_articles.group_by("name").agg(
        with_the=pl.col("definite").sum(), uses=pl.col("documents").sum()
    )
    by_shape = pl.when(pl.col("type") != "person").then("name").map_elements(takes_the, pl.Boolean)
    # `Russia's Foreign Ministry` has its owner in place of an article.
    owned = pl.col("name").str.contains(r"^[^ ]+(?: [^ ]+)?['’]s ")
    by_shape = (by_shape & ~owned).fill_null(False).cast(pl.Float64)
    share = (pl.col("with_the").fill_null(0) + SHAPE_VOTES * by_shape) / (
        pl.col("uses").fill_null(0) + SHAPE_VOTES * by_shape + 0.5
    )
    definite = (share > 0.5) & (pl.col("type") != "person") & ~pl.col("name").str.starts_with("The ")
    return entities.join(usage, on="name", how="left").select(
        "entity_id", name=pl.when(definite).then("the " + pl.col("name")).otherwise("name")
    )


def with_statements(facts: pl.LazyFrame, names: pl.LazyFrame) -> pl.LazyFrame:
    """Add `statement` to rows that have two entities, `wording`, `complement` and `reversed`."""
    for arg in ("arg1", "arg2"):
        facts = facts.join(
            names.select(pl.col("entity_id").alias(f"{arg}_id"), pl.col("name").alias(arg)),
            on=f"{arg}_id",
            how="left",
        )
    subject = pl.when("reversed").then("arg2").otherwise("arg1")
    target = pl.when("reversed").then("arg1").otherwise("arg2")
    words = pl.concat_str(subject.str.replace("^the ", "The "), "wording", target, separator=" ")
    space = pl.when(pl.col("complement").str.contains("^['’]").not_()).then(pl.lit(" "))
    return facts.with_columns(
        statement=pl.concat_str(words.str.replace_all(" ,", ","), space, "complement", ignore_nulls=True)
    )
