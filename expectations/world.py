"""Rules of the world of facts, and of the propositions that it is inferred from."""

import polars as pl

from relgrams.expectations.rule import rule, unless_any


@rule("propositions", "a proposition joins two different names with some words")
def malformed_proposition(propositions: pl.LazyFrame) -> pl.LazyFrame:
    return propositions.filter((pl.col("arg1") == pl.col("arg2")) | (pl.col("wording") == ""))


@rule("mentions", "a mention reports a fact unless it is negated or hedged")
def misreported(mentions: pl.LazyFrame) -> pl.LazyFrame:
    return mentions.filter((pl.col("negated") | pl.col("hedged")) != pl.col("fact_id").is_null())


@rule("relations", "a relation has a label, and no more facts than mentions")
def malformed(relations: pl.LazyFrame) -> pl.LazyFrame:
    return relations.filter((pl.col("label") == "") | (pl.col("facts") > pl.col("mentions")))


@rule("facts", "the facts are those that mentions report, and claims are marked")
def unsupported(facts: pl.LazyFrame, mentions: pl.LazyFrame) -> pl.LazyFrame:
    reported = (
        mentions.drop_nulls("fact_id")
        .group_by("fact_id")
        .agg(found=pl.len(), attributed=pl.col("attribution").count())
    )
    both = facts.select("fact_id", "mentions", "asserted").join(
        reported, on="fact_id", how="full", coalesce=True
    )
    # Where only some mentions are attributed, the likelier ones decide.
    mismarked = pl.col("attributed") == pl.when("asserted").then("found").otherwise(0)
    return both.filter(pl.col("mentions").ne_missing(pl.col("found")) | mismarked)


@rule("facts", "a fact has evidence, and its dates are in order")
def unevidenced(facts: pl.LazyFrame) -> pl.LazyFrame:
    return facts.filter(
        (pl.col("evidence").list.len() == 0)
        | (pl.col("first_seen") > pl.col("last_seen"))
        | (pl.col("date_from") > pl.col("date_to"))
    )


@rule("implied_facts", "no implied fact is stated, and each of its premises is")
def misderived(implied_facts: pl.LazyFrame, facts: pl.LazyFrame) -> pl.LazyFrame:
    stated = facts.select("fact_id")
    premises = implied_facts.select(fact_id="premises").explode("fact_id")
    return pl.concat(
        [
            implied_facts.select("fact_id").join(stated, on="fact_id", how="semi"),
            premises.join(stated, on="fact_id", how="anti"),
        ]
    )


@rule("chain_diagnostics", "traces are diagnosed")
def undiagnosed(chain_diagnostics: pl.LazyFrame, chain_traces: pl.LazyFrame) -> pl.LazyFrame:
    return unless_any(chain_traces, chain_diagnostics)
