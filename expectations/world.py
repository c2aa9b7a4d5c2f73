"""Rules of the inferred world."""

import polars as pl

from relgrams.expectations.rule import rule, unless_any
from relgrams.schemas.world import MENTION_KEY

_FACT = ("relation_id", "arg1_id", "arg2_id")


def _reports(mentions: pl.LazyFrame) -> pl.LazyFrame:
    """The mentions that affirm a fact, with their entities in the fact's order."""
    affirmed = ~pl.col("negated") & ~pl.col("hedged") & (pl.col("arg1_id") != pl.col("arg2_id"))
    return mentions.filter(affirmed, pl.col("relation_id").is_not_null()).with_columns(
        arg1_id=pl.when("reversed").then("arg2_id").otherwise("arg1_id"),
        arg2_id=pl.when("reversed").then("arg1_id").otherwise("arg2_id"),
    )


def _not_one(rows: pl.LazyFrame, *within: str) -> pl.LazyFrame:
    return rows.filter((pl.col("probability").sum().over(within) - 1).abs() > 1e-6)


@rule("entities", "every name of a counted pair is some entity's alias")
def nameless(entities: pl.LazyFrame, counted_pairs: pl.LazyFrame) -> pl.LazyFrame:
    names = pl.concat(counted_pairs.select(name=arg) for arg in ("arg1", "arg2")).unique()
    return names.join(entities.select(name="aliases").explode("name"), on="name", how="anti")


@rule("relations", "a relation has a label, and no more facts than mentions")
def malformed(relations: pl.LazyFrame) -> pl.LazyFrame:
    return relations.filter((pl.col("label") == "") | (pl.col("facts") > pl.col("mentions")))


@rule("relation_paths", "each relation's dictionary sums to one")
def unnormalized(relation_paths: pl.LazyFrame, relations: pl.LazyFrame) -> pl.LazyFrame:
    entries = relations.select("relation_id").join(relation_paths, on="relation_id", how="left")
    return _not_one(entries, "relation_id")


@rule("relation_links", "a link joins two different relations, in one direction")
def looped(relation_links: pl.LazyFrame) -> pl.LazyFrame:
    ends = ("relation_id", "parent_id")
    return relation_links.join(relation_links, left_on=ends, right_on=ends[::-1], how="semi")


@rule("mentions", "every counted pair is a mention")
def unread(mentions: pl.LazyFrame, counted_pairs: pl.LazyFrame) -> pl.LazyFrame:
    return counted_pairs.select(MENTION_KEY).join(mentions, on=MENTION_KEY, how="anti")


@rule("mentions", "a mention's path is in its relation's dictionary")
def unlisted(mentions: pl.LazyFrame, relation_paths: pl.LazyFrame) -> pl.LazyFrame:
    return mentions.drop_nulls("relation_id").join(relation_paths, on=["relation_id", "path"], how="anti")


@rule("facts", "the facts are those that mentions report, with none negated or hedged, and claims are marked")
def unsupported(facts: pl.LazyFrame, mentions: pl.LazyFrame) -> pl.LazyFrame:
    reported = (
        _reports(mentions).group_by(_FACT).agg(reports=pl.len(), owned=pl.col("attribution").is_null().any())
    )
    both = facts.select(*_FACT, "mentions", "asserted").join(reported, on=_FACT, how="full", coalesce=True)
    return both.filter(
        pl.col("mentions").ne_missing(pl.col("reports")) | pl.col("asserted").ne_missing(pl.col("owned"))
    )


@rule("facts", "a fact has evidence, and is first seen no later than it is last seen")
def unevidenced(facts: pl.LazyFrame) -> pl.LazyFrame:
    return facts.filter((pl.col("evidence").list.len() == 0) | (pl.col("first_seen") > pl.col("last_seen")))


@rule("mention_samples", "every mention is read in every sample")
def unsampled(mention_samples: pl.LazyFrame, mentions: pl.LazyFrame) -> pl.LazyFrame:
    lengths = mention_samples.select(*MENTION_KEY, samples=pl.col("readings").list.len())
    both = mentions.select(MENTION_KEY).join(lengths, on=MENTION_KEY, how="left").fill_null(0)
    return both.filter(pl.col("samples") < pl.col("samples").max().clip(1))


@rule("referents", "a name's entities in a document have probabilities that sum to one")
def unresolved(referents: pl.LazyFrame, mentions: pl.LazyFrame) -> pl.LazyFrame:
    names = pl.concat(mentions.select("doc_id", name=arg) for arg in ("arg1", "arg2")).unique()
    return _not_one(
        names.join(referents.drop("samples"), on=["doc_id", "name"], how="left"), "doc_id", "name"
    )


@rule("chain_traces", "a corpus with mentions has traces")
def untraced(chain_traces: pl.LazyFrame, mentions: pl.LazyFrame) -> pl.LazyFrame:
    return unless_any(mentions.select(MENTION_KEY), chain_traces)


@rule("chain_diagnostics", "traces are diagnosed")
def undiagnosed(chain_diagnostics: pl.LazyFrame, chain_traces: pl.LazyFrame) -> pl.LazyFrame:
    return unless_any(chain_traces, chain_diagnostics)
