"""From the Rel-graph's clusters to templates: their tuples, their support and their labels."""

import numpy as np
import polars as pl

from relgrams.english.synonyms import IDEA, THING
from relgrams.grams.levels import ARGUMENTS, PARTS, in_words
from relgrams.ids import digest
from relgrams.templates.contexts import SCALE, context_matrix, likeness
from relgrams.templates.labels import LABEL_VERBS
from relgrams.templates.predicates import OBJECT, PREDICATE, Predicates
from relgrams.templates.senses import STORIES
from relgrams.templates.tallies import ID_BYTES, commonest

REACH = 3
"""Sentences this far apart are near each other. They hold about ten tuples, the paper's window."""
MEMBER_SHARE = 0.05
"""A sense whose ties are weaker than this, beside the hub's, is a bystander."""
MEMBER_LIKENESS, FOLLOWER_LIKENESS = 0.5, 0.3
NEWS_SHARE, NEWS_RATE = 0.0025, 0.12
"""A lone verb is a template if it is news in this share of all articles, and of those that have it."""
LISTED_BONUS, PLAIN_SHARE, LEADING_TIE = 3, 0.6, 0.3
TUPLE_VALUES = 5
NOUN_SHARE = 0.25
"""A verb is shown with its commonest object if this share of its stories have that one."""


def template_ids(names: pl.Series) -> pl.Series:
    """A template is named by its commonest sense, so that its id holds when other senses join or leave."""
    return pl.Series("template_id", [digest(name, size=ID_BYTES) for name in names], pl.String)


def with_templates(senses: pl.DataFrame, members: pl.DataFrame, articles: int) -> pl.DataFrame:
    """Add each sense's `template_id` and `weight`.

    A sense that is in no cluster's core follows its verb's main sense, if it keeps like company. That one is a
    template by itself if it is listed, or is often news in the sample's `articles`. Most verbs have no template.
    """
    members = members.filter(pl.col("weight") >= MEMBER_SHARE * pl.max("weight").over("cluster_id"))
    members = _on_topic(_specific(members, senses), senses).filter(pl.len().over("cluster_id") > 1)
    placed = senses.join(members.drop("rank"), on="tuple_id", how="left").sort(
        -pl.col("stories").cast(pl.Int64), "sense"
    )
    clustered, news = pl.col("cluster_id").is_not_null(), pl.sum("news_articles").over("verb")
    newsworthy = (news >= max(2, NEWS_SHARE * articles)) & (
        news >= NEWS_RATE * pl.sum("articles").over("verb")
    )
    lead = (
        pl.when(clustered).then(pl.first("sense").over("cluster_id"))
        .when(pl.col("listed") | (newsworthy & ~pl.col("stray") & pl.col("verb").is_first_distinct())).then("sense")
    )  # fmt: skip
    placed = placed.with_columns(lead=lead)
    main = (
        placed.drop_nulls("lead").unique("verb", keep="first").select("verb", "lead", "context", "cluster_id")
    )
    follows = ~pl.col("stray") & pl.col("cluster_id_right").is_null()
    placed = placed.join(main, on="verb", how="left", maintain_order="left").with_columns(
        lead=pl.coalesce(
            "lead",
            pl.when(follows | (likeness("context", "context_right") >= FOLLOWER_LIKENESS)).then("lead_right"),
        )
    )
    ids = pl.when(pl.col("lead").is_not_null()).then(template_ids(placed["lead"].fill_null("")))
    return placed.select(*senses.columns, pl.col("weight").fill_null(0), template_id=ids).sort("sense")


def best_first(senses: pl.DataFrame) -> pl.DataFrame:
    """Senses in their templates' order, each with its `tie` beside the hub's and whether it is `leading`.

    The leading senses name a template. They are well tied, and a reader would take their verbs in those senses.
    """
    stories, tie = pl.col("stories").cast(pl.Int64), pl.col("tie")
    standing = pl.col("weight") * stories.sqrt() * pl.when("listed").then(LISTED_BONUS).otherwise(1)
    plain = pl.col("listed") | (stories >= PLAIN_SHARE * stories.sum().over("verb"))
    fit = pl.col("template_id").is_first_distinct() | (plain & (tie >= LEADING_TIE))
    fit &= pl.struct("template_id", "verb").is_first_distinct()
    return (
        senses.sort(-standing, -stories, "sense")
        .with_columns(tie=(pl.col("weight") / pl.max("weight").over("template_id")).fill_nan(1))
        .with_columns(leading=fit)
        .with_columns(pl.col("leading") & (pl.col("leading").cum_sum().over("template_id") <= LABEL_VERBS))
    )


def _specific(members: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
    """Drop the senses that are commoner than all the listed ones. Most of what is announced is no dismissal."""
    commonest_listed = pl.col("stories").filter("listed").max().over("cluster_id")
    rows = members.join(senses.select("tuple_id", "stories", "listed"), on="tuple_id")
    kept = (pl.col("rank") == 1) | (pl.col("stories") <= commonest_listed).fill_null(True)
    return rows.filter(kept).select(members.columns)


def _on_topic(members: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
    """Each cluster's hub, and the members whose context is like that of the others. `Find` is found anywhere."""
    if members.is_empty():
        return members
    members = members.sort("tuple_id")
    vectors = context_matrix(members.join(senses, on="tuple_id", maintain_order="left"))
    weighted = vectors * (members["weight"] * SCALE).cast(pl.Int64).to_numpy()[:, None]
    clusters = members["cluster_id"].rank("dense").to_numpy() - 1
    sums = np.zeros_like(vectors)
    np.add.at(sums, clusters, weighted)
    others = sums[clusters] - weighted
    cosines = (vectors * others).sum(axis=1) / (SCALE * np.maximum(np.linalg.norm(others, axis=1), 1))
    return members.filter(pl.Series(cosines >= MEMBER_LIKENESS) | (pl.col("rank") == 1))


def sense_labels(found: Predicates, senses: pl.DataFrame) -> pl.DataFrame:
    """Add each sense's `label`: its verb, with its usual object if that is a thing or an idea."""
    nouns = (
        found.arguments.filter(pl.col("slot") == OBJECT, pl.col("family").is_in([THING, IDEA]), kind="noun")
        .join(found.clauses.select(*PREDICATE, "sense", "story"), on=PREDICATE)
        .group_by("sense", "head")
        .agg(with_noun=STORIES)
        .sort("with_noun", "head")
        .unique("sense", keep="last")
    )
    noun = pl.when(pl.col("with_noun") >= (NOUN_SHARE * pl.col("stories")).clip(3)).then("head")
    return (
        senses.join(nouns, on="sense", how="left", maintain_order="left")
        .with_columns(label=pl.concat_str("verb", noun, separator=" ", ignore_nulls=True))
        .drop("head", "with_noun")
    )


def ranked(members: pl.DataFrame, occurrences: pl.DataFrame) -> pl.DataFrame:
    """The rows of `templates`, from its `members` in order, each with a `label`, and their `occurrences`.

    An occurrence has `template_id`, `doc_id`, `sentence_no`, `story`, the `member` that it is of, and a `time`
    or null. Only an article that dates one supports the template, so that kinds of happening rank above topics.
    """
    article, member = ["template_id", "doc_id"], pl.col("member")
    beside = (pl.col("sentence_no").diff() <= REACH) & (member != member.shift())
    support = (
        occurrences.sort(*article, "sentence_no", "member")
        .with_columns(
            beside=beside
            & ~pl.struct(article).is_first_distinct()
            & pl.col("time").is_not_null().any().over(article)
        )
        .group_by("template_id")
        .agg(documents=pl.n_unique("doc_id"), stories=pl.col("story").filter("beside").n_unique())
    )
    return (
        members.group_by("template_id")
        .agg(pl.col("label").head(LABEL_VERBS).str.join(", "))
        .join(support, on="template_id")
        .sort("stories", "documents", "template_id", descending=[True, True, False])
        .with_row_index("rank", 1)
    )


def listed_tuples(tuples: pl.DataFrame, extractions: pl.LazyFrame) -> pl.DataFrame:
    """The rows of `template_tuples`, with the values of each open slot that most stories have (the paper's Table 2).

    `tuples` are in order, and have `template_id`, `tuple_id`, `weight` and their parts. The values come from every
    use of a verb, even a figure of speech, so they hold no name but a place's.
    """
    stated = (
        extractions.select("story", *PARTS, "arg1_type", "arg2_type", "arg1_kind", "arg2_kind")
        .join(tuples.lazy().select("tuple_id", "rel", form1="arg1", form2="arg2"), on="rel")
        .filter(_fits("arg1", "form1"), _fits("arg2", "form2"))
        .collect()
    )
    for arg, form in zip(ARGUMENTS, ("form1", "form2"), strict=True):
        kind = pl.col(f"{arg}_kind")
        worded = stated.filter(
            pl.col(form).ne_missing(pl.col(arg)),
            kind != "pronoun",
            (kind != "name") | (pl.col(f"{arg}_type") == "place"),
        )
        values = commonest(worded, ["tuple_id"], arg, TUPLE_VALUES).rename({arg: f"{arg}_values"})
        tuples = tuples.join(values, on="tuple_id", how="left", maintain_order="left")
    return tuples.with_columns(
        pl.col("arg1_values", "arg2_values").fill_null([]),
        tuple=in_words(),
        rank=pl.int_range(1, pl.len() + 1).over("template_id"),
    )


def _fits(arg: str, form: str) -> pl.Expr:
    typed = "<" + pl.col(f"{arg}_type") + ">"
    return pl.col(form).is_null() | (pl.col(form) == pl.col(arg)) | pl.col(form).eq_missing(typed)
