"""Labels for templates and roles, made of their own words."""

import polars as pl

from relgrams.templates.predicates import OBJECT, SUBJECT, TIME
from relgrams.templates.roles import LOCATION
from relgrams.templates.tallies import commonest, tally

LABEL_VERBS = 3
VERB_SHARE = 0.15
"""A role's label names no verb with less than this share of the first one's votes."""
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
        .agg(label=phrase(pl.col("word")).unique(maintain_order=True).head(LABEL_VERBS).str.join(", "))
    )


def role_labels(fillers: pl.DataFrame) -> pl.DataFrame:
    """Each `role` with its `label`: its commonest filler, in brackets, among the verbs of its commonest place."""
    named = pl.col("kind") == "name"
    words = fillers.with_columns(
        word=pl.when(named).then("type").otherwise("head"),
        vote=pl.col("vote") * pl.when(named).then(NAME_WEIGHT).otherwise(1),
    )
    nouns = commonest(words, ["role"], "word", 1).with_columns(pl.col("word").list.first())
    leading = (
        tally(fillers, ["role", "verb", "place", "family"])
        .sort(-pl.col("vote"), "verb", "place", "family")
        .unique(["role", "verb"], keep="first", maintain_order=True)
        .filter(pl.int_range(pl.len()).over("role") < LABEL_VERBS)
        .filter(
            pl.col("place") == pl.first("place").over("role"),
            pl.col("vote") >= VERB_SHARE * pl.max("vote").over("role"),
        )
        .group_by("role")
        .agg(pl.first("place", "family"), pl.col("verb").str.join("/"))
    )
    usual = pl.col("family").replace_strict({TIME: "date", LOCATION: "place"}, default=None)
    return leading.join(nouns, on="role", how="left").select(
        "role", label=pl.coalesce(usual, phrase("[" + pl.col("word") + "]"))
    )
