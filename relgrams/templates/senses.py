"""Triggers and their senses.

A trigger is a verb with a kind of object, so that `fire <actor>` and `fire <thing>` stay apart. Triggers that mean
the same are one sense, and are counted together.
"""

import polars as pl

from relgrams.english.synonyms import ACTOR, IDEA, NOTHING, THING
from relgrams.grams.levels import ARGUMENTS, PARTS, argument_as
from relgrams.ids import content_id
from relgrams.templates.predicates import OBJECT, PREDICATE, UNSAID, Predicates, synonym_table

TRIGGER = ("verb", "object")
STORIES = pl.col("story").n_unique()
NOUN_SHARE = 0.25
"""A verb is shown with its commonest object if this share of its stories have that one."""


def triggers_of(clauses: pl.DataFrame, min_stories: int) -> pl.DataFrame:
    """Each trigger with its `sense` and its `stories`, for the senses that `min_stories`, or more articles, hold."""
    listed = synonym_table().unique(TRIGGER, keep="first", maintain_order=True)
    own = pl.concat_str("verb", pl.col("object").replace(NOTHING, "<nothing>"), separator=" ")
    seen = clauses.group_by(TRIGGER).agg(stories=STORIES)
    # A synonym that the sample lacks still triggers its sense in a later article.
    said = (
        seen.filter(pl.col("object") != UNSAID)
        .join(listed, on=TRIGGER, how="full", coalesce=True)
        .select(*TRIGGER, pl.col("stories").fill_null(0), sense=pl.coalesce("meaning", own))
    )
    # `The attack` has the usual sense of `attack`.
    usual = pl.concat(
        [
            listed.select("verb", sense="meaning"),
            said.sort("stories", "sense", descending=True).select("verb", "sense"),
        ]
    ).unique("verb", keep="first")
    unsaid = (
        seen.filter(object=UNSAID)
        .join(usual, on="verb", how="left")
        .with_columns(sense=pl.coalesce("sense", own))
    )
    triggers = pl.concat([said, unsaid], how="diagonal")
    common = (
        clauses.join(triggers, on=TRIGGER)
        .group_by("sense")
        .agg(STORIES, pl.n_unique("doc_id"))
        .filter((pl.col("story") >= min_stories) | (pl.col("doc_id") > min_stories))
    )
    return triggers.join(common, on="sense", how="semi")


def senses_of(clauses: pl.DataFrame) -> pl.DataFrame:
    """Each `sense` of these clauses with its `stories`, its `verb`, and whether that is `transitive`.

    It is news in an article that dates it or leads with it. It is `listed` if the synonyms have it, and `stray` if
    they have its verb only with other objects: `kill <idea>` is often a figure of speech or a misparse.
    """
    happened = pl.col("is_verb") & (pl.col("tense") == "past") & ~pl.col("hedged")
    news = ~pl.col("hedged") & (pl.col("time").is_not_null() | (pl.col("sentence_no") == 0))
    stated = pl.col("object").filter(pl.col("object") != UNSAID)
    return (
        clauses.group_by("sense")
        .agg(
            pl.min("verb"),
            stories=STORIES,
            transitive=((stated != NOTHING).mean() > 0.2).fill_null(False),
            articles=pl.n_unique("doc_id"),
            news_articles=pl.col("doc_id").filter(news).n_unique(),
            has_verb=pl.any("is_verb"),
            past_share=((happened.sum() + 1) / (pl.sum("is_verb") + 3)).round(4),
            person_share=((pl.sum("by_named_person") + 0.5) / (pl.len() + 2)).round(4),
            patient_share=(pl.col("object") == ACTOR).mean().round(4),
            dated_share=((pl.col("time").count() + 0.3) / (pl.len() + 3)).round(4),
        )
        .with_columns(listed=pl.col("sense").is_in(synonym_table()["meaning"].implode()))
        .with_columns(
            verb=pl.when("listed").then("sense").otherwise("verb"),
            stray=~pl.col("listed") & pl.col("verb").is_in(synonym_table()["verb"].implode()),
        )
        .sort("sense")
    )


def sense_labels(found: Predicates, senses: pl.DataFrame) -> pl.DataFrame:
    """Add each sense's `label`: its verb, and for an unlisted one its usual object, if that is a thing or an idea."""
    nouns = (
        found.arguments.filter(pl.col("slot") == OBJECT, pl.col("family").is_in([THING, IDEA]), kind="noun")
        .join(found.clauses.select(*PREDICATE, "sense", "story"), on=PREDICATE)
        .group_by("sense", "head")
        .agg(with_noun=STORIES)
        .sort("with_noun", "head")
        .unique("sense", keep="last")
    )
    noun = pl.when(~pl.col("listed"), pl.col("with_noun") >= (NOUN_SHARE * pl.col("stories")).clip(3)).then(
        "head"
    )
    return (
        senses.join(nouns, on="sense", how="left", maintain_order="left")
        .with_columns(label=pl.concat_str("verb", noun, separator=" ", ignore_nulls=True))
        .drop("head", "with_noun")
    )


def tuples_of(found: Predicates, extractions: pl.LazyFrame) -> pl.DataFrame:
    """For each trigger, the commonest generalized tuple that states it: (?; arrest; <person>).

    A trigger that only nouns have stands as its commonest concrete tuple, since those are never generalized.
    """
    objects = found.arguments.filter(slot=OBJECT).select(*PREDICATE, "clause_no", "side")
    rows = (
        extractions.select(
            *PREDICATE, "clause_no", "position", *PARTS, "arg1_type", "arg2_type", own_verb="verb"
        )
        .join(found.clauses.lazy().select(*PREDICATE, *TRIGGER, "sense"), on=PREDICATE)
        .join(objects.lazy(), on=[*PREDICATE, "clause_no"], how="left")
    )
    counted, fixed = pl.col("position").is_not_null(), pl.col("own_verb") != pl.col("verb")
    forms = (
        pl.when(~counted | (fixed & (arg == "arg2"))).then(arg)
        .when(pl.col("side") == arg).then(pl.coalesce(argument_as(arg, "type"), arg))
        .alias(arg)
        for arg in ARGUMENTS
    )  # fmt: skip
    return (
        rows.with_columns(forms)
        .group_by("sense", *TRIGGER, *PARTS)
        .agg(pl.len(), counted=counted.any(), shows_object=pl.col("side").is_not_null().any())
        .collect()
        .with_columns(tuple_id=content_id(*PARTS))
        .sort("counted", "shows_object", "len", "tuple_id", *TRIGGER)
        .unique("tuple_id", keep="last", maintain_order=True)
        .unique(TRIGGER, keep="last")
        .select("sense", *TRIGGER, *PARTS, "tuple_id", "counted")
    )
