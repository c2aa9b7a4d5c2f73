"""Which template each sense belongs to, and which senses lead it."""

import polars as pl

from relgrams.ids import digest
from relgrams.templates.contexts import likeness
from relgrams.templates.tallies import ID_BYTES

REACH = 3
"""Sentences this far apart are near each other. They hold about ten tuples, the paper's window."""
LEADING_VERBS = 5
MEMBER_SHARE = 0.2
"""An unlisted sense is dropped from a cluster if its edges weigh less than this, beside the hub's."""
FOLLOWER_LIKENESS = 0.3
NEWS_SHARE, NEWS_RATE = 0.0025, 0.17
"""A lone verb is a template if it is news in this share of all articles, and of those that have it."""


def template_ids(names: pl.Series) -> pl.Series:
    """A template is named by its commonest sense, so that its id holds when other senses join or leave."""
    return pl.Series("template_id", [digest(name, size=ID_BYTES) for name in names], pl.String)


def with_templates(senses: pl.DataFrame, members: pl.DataFrame, articles: int) -> pl.DataFrame:
    """Add each sense's `template_id` and `weight`, from the `members` of the pruned clusters.

    A sense that is in no cluster is a template by itself if it is listed, or is its verb's commonest and that verb is
    often news in the sample's `articles`. Otherwise it follows its verb's main sense, if that one is such a template
    or has a like context. Most senses have no template.
    """
    members = (
        members.join(senses.select("tuple_id", "verb", "listed"), on="tuple_id")
        .filter(pl.col("listed") | (pl.col("weight") >= MEMBER_SHARE * pl.max("weight").over("cluster_id")))
        .filter(pl.n_unique("verb").over("cluster_id") > 1)
        .select("tuple_id", "cluster_id", "weight")
    )
    placed = senses.join(members, on="tuple_id", how="left").sort(-pl.col("stories").cast(pl.Int64), "sense")
    news = pl.sum("news_articles").over("verb")
    newsworthy = (news >= max(2, NEWS_SHARE * articles)) & (
        news >= NEWS_RATE * pl.sum("articles").over("verb")
    )
    alone = pl.col("listed") | (newsworthy & ~pl.col("stray") & pl.col("verb").is_first_distinct())
    clustered = pl.col("cluster_id").is_not_null()
    placed = placed.with_columns(
        name=pl.when(clustered).then(pl.first("sense").over("cluster_id")).when(alone).then("sense")
    )
    main = (
        placed.drop_nulls("name").unique("verb", keep="first").select("verb", "name", "context", "cluster_id")
    )
    follows = ~pl.col("stray") & pl.col("cluster_id_right").is_null()
    follows |= likeness("context", "context_right") >= FOLLOWER_LIKENESS
    placed = placed.join(main, on="verb", how="left", maintain_order="left").with_columns(
        name=pl.coalesce("name", pl.when(follows).then("name_right"))
    )
    ids = pl.when(pl.col("name").is_not_null()).then(template_ids(placed["name"].fill_null("")))
    return placed.select(*senses.columns, pl.col("weight").fill_null(0), template_id=ids).sort("sense")


def best_first(senses: pl.DataFrame) -> pl.DataFrame:
    """Senses in their templates' order, each with its `tie`, its weight beside the hub's, and whether it is `leading`.

    The leading senses name a template. They are common and well tied, and listed ones come first.
    """
    stories = pl.col("stories").cast(pl.Int64)
    fit = pl.col("template_id").is_first_distinct() | (pl.col("weight") > 0)
    fit &= pl.struct("template_id", "verb").is_first_distinct()
    return (
        senses.sort(
            pl.col("weight") == 0, ~pl.col("listed"), -pl.col("weight") * stories.sqrt(), -stories, "sense"
        )
        .with_columns(tie=(pl.col("weight") / pl.max("weight").over("template_id")).fill_nan(1), leading=fit)
        .with_columns(pl.col("leading") & (pl.col("leading").cum_sum().over("template_id") <= LEADING_VERBS))
    )
