"""Labels for templates and roles, made of their own words."""

import polars as pl

from relgrams.templates.predicates import OBJECT, SUBJECT, TIME
from relgrams.templates.roles import LOCATION

LABEL_VERBS = 3
# A verb is shown with its noun if that tuple weighs this share of the verb's heaviest.
NOUN_SHARE = 0.5
# All the names of a type count as one word, which would otherwise outnumber every noun.
NAME_WEIGHT = 0.3


def phrase(word: pl.Expr) -> pl.Expr:
    """A `verb` with `word` in its `place`: `bomb explode`, `kill people`, `sentence to prison`."""
    verb, place = pl.col("verb"), pl.col("place")
    parts = [pl.when(place == SUBJECT).then(word), verb]
    parts += [pl.when(~place.is_in([SUBJECT, OBJECT])).then(place), pl.when(place != SUBJECT).then(word)]
    return pl.concat_str(parts, separator=" ", ignore_nulls=True)


def template_labels(members: pl.DataFrame) -> pl.DataFrame:
    """Each `template_id` with its `label`: its leading verbs, each with its noun where it has a usual one."""
    of_verb = ("template_id", "verb")
    return (
        members.with_columns(lead=pl.min("rank").over(of_verb))
        .filter(pl.col("weight") >= NOUN_SHARE * pl.max("weight").over(of_verb))
        .sort("lead", pl.col("word").is_null(), "rank")
        .unique(of_verb, keep="first", maintain_order=True)
        .group_by("template_id")
        .agg(label=phrase(pl.col("word")).head(LABEL_VERBS).str.join(", "))
    )


def role_labels(fillers: pl.DataFrame) -> pl.DataFrame:
    """Each `role` with its `label`: its commonest filler, in brackets, in its commonest place; then other verbs."""
    word = pl.when(pl.col("kind") == "name").then("type").otherwise("head")
    nouns = (
        fillers.group_by("role", word=word)
        .agg(
            story=pl.col("story").n_unique()
            * pl.when((pl.col("kind") == "name").all()).then(NAME_WEIGHT).otherwise(1)
        )
        .group_by("role")
        .agg(pl.col("word").sort_by("story", "word", descending=[True, False]).first())
    )
    leading = (
        fillers.group_by("role", "verb", "place", "family")
        .agg(stories=pl.col("story").n_unique())
        .sort("stories", "verb", "place", "family", descending=[True, False, False, False])
        .unique(["role", "verb"], keep="first", maintain_order=True)
        .filter(pl.int_range(pl.len()).over("role") < LABEL_VERBS)
        .filter(pl.col("place") == pl.first("place").over("role"))
        .group_by("role")
        .agg(pl.first("place", "family"), pl.col("verb").str.join("/"))
    )
    family = pl.col("family")
    label = (
        pl.when(family == TIME)
        .then(pl.lit("date"))
        .when(family == LOCATION)
        .then(pl.lit("place"))
        .otherwise(phrase("[" + pl.col("word") + "]"))
    )
    return leading.join(nouns, on="role").select("role", label=label)
