"""General knowledge: rules learned from the stated facts, and the facts that they imply.

A corpus leaves most truths unstated, so a missing conclusion does not count against a rule. As in AMIE (Galárraga et
al. 2013), a case counts only if the corpus says something of the same kind about the conclusion's subject.
"""

import polars as pl

from relgrams.english.paraphrases import SYMMETRIC
from relgrams.ids import content_id
from relgrams.schemas.world import IMPLIED_FACTS, RULES
from relgrams.world.facts import SURE, sole_offices
from relgrams.world.model import fact_id
from relgrams.world.senses import SIGNATURE
from relgrams.world.statements import with_statements

FEWEST_CASES = 4
"""Stated facts that must bear a rule out or, if its words suggest it, be its premises."""
LEAST_PROBABILITY = 0.7
MOST_LINKS = 5
"""A chain passes only through an entity with at most this many facts of the second relation."""
SECOND_PREMISE = 0.9
"""The least probability of a chain's second fact, since one wrong fact there spoils every chain through it."""
BY_MEANING = (19.0, 1.0)
"""The prior cases for and against a rule that its words suggest: that meeting is mutual."""

_IMPLICATION = ["relation_id", "implied_relation_id"]
_PAIR = ["arg1_id", "arg2_id"]
_RULE = ["kind", "relation_id", "second_relation_id", "implied_relation_id", "reversed"]


def learn_rules(facts: pl.DataFrame, relations: pl.DataFrame, check_rates: pl.DataFrame) -> pl.DataFrame:
    sure = _premises(facts)
    offices = sole_offices(check_rates).filter(pl.col("support") >= FEWEST_CASES)
    offices = offices.join(relations, on="relation_id", how="semi")
    found = [
        _generalizations(sure, relations),
        _implications(sure),
        _mutual(sure, relations),
        _chains(sure, relations),
        offices.select("relation_id", "support", kind=pl.lit("one holder"), probability=1 - pl.col("rate")),
    ]
    rules = (
        pl.concat([RULES.empty().drop("rule_id", "statement"), *found], how="diagonal_relaxed")
        .filter(pl.col("probability") >= LEAST_PROBABILITY)
        .with_columns(pl.col("reversed").fill_null(False), pl.col("probability").round(3))
        .unique(_RULE, keep="first", maintain_order=True)
    )
    return RULES.conform(_worded(rules.with_columns(rule_id=content_id(*_RULE)), relations))


def derive(
    facts: pl.DataFrame, rules: pl.DataFrame, relations: pl.DataFrame, names: pl.LazyFrame
) -> pl.DataFrame:
    """The conclusions, one step from the stated facts, that are not stated themselves. Each has its likeliest proof."""
    sure, rules = _premises(facts), rules.drop_nulls("implied_relation_id").rename({"probability": "holds"})
    direct = sure.join(rules.filter(pl.col("kind") != "chain"), on="relation_id")
    # Whoever was the head of a firm may no longer work for it.
    direct = direct.filter(pl.col("current") | (pl.col("kind") == "mutual")).with_columns(
        own=pl.when((pl.col("kind") == "mutual") & (pl.col("form") != "noun")).then("wording"),
        arg1_id=pl.when("reversed").then("arg2_id").otherwise("arg1_id"),
        arg2_id=pl.when("reversed").then("arg1_id").otherwise("arg2_id"),
        premises=pl.concat_list("fact_id"),
    )
    chained = (
        _paths(sure)
        .join(rules, on=["relation_id", "second_relation_id"])
        .with_columns(own=pl.when(pl.col("form") != "noun").then("wording"))
    )
    conclusions = pl.concat(
        rows.select(
            *_PAIR,
            "rule_id",
            "premises",
            "own",
            relation_id="implied_relation_id",
            probability=pl.col("probability") * pl.col("holds"),
        )
        for rows in (direct, chained)
    )
    fresh = (
        conclusions.with_columns(pl.col("probability").round(3), fact_id=fact_id())
        .join(facts, on="fact_id", how="anti")
        .sort(["probability", "rule_id", pl.col("premises").list.first()], descending=[True, False, False])
        .unique("fact_id", keep="first")
        .join(relations.select("relation_id", "wording"), on="relation_id")
        .with_columns(
            wording=pl.coalesce("own", "wording"), complement=pl.lit(None, pl.String), reversed=False
        )
    )
    return IMPLIED_FACTS.conform(with_statements(fresh.lazy(), names).collect())


def _premises(facts: pl.DataFrame) -> pl.DataFrame:
    """Sure, asserted and undisputed: one wrong `London is in X` would misplace all that is in London."""
    return facts.filter(pl.col("probability") >= SURE, "asserted", ~pl.col("disputed")).select(
        "fact_id", "relation_id", *_PAIR, "probability", "wording", "form", "current"
    )


def _confidence(prior: tuple[float, float] = (1.0, 1.0)) -> pl.Expr:
    """The posterior mean of a rule's rate, from its `support` among its `cases`."""
    return (pl.col("support") + prior[0]) / (pl.col("cases") + sum(prior))


def _implications(facts: pl.DataFrame) -> pl.DataFrame:
    """`x r y` implies `x s y` or `y s x`, if the corpus nearly always says both."""
    conclusions, found = facts.select(*_PAIR, implied_relation_id="relation_id"), []
    for is_reversed, premises in enumerate(
        (facts, facts.rename({"arg1_id": "arg2_id", "arg2_id": "arg1_id"}))
    ):
        both = premises.join(conclusions, on=_PAIR).filter(
            pl.col("relation_id") != pl.col("implied_relation_id")
        )
        found.append(
            both.group_by(_IMPLICATION).agg(support=pl.len()).with_columns(reversed=bool(is_reversed))
        )
    rules = pl.concat(found).join(facts.group_by("relation_id").agg(cases=pl.len()), on="relation_id")
    return rules.filter(pl.col("support") >= FEWEST_CASES).select(
        *_IMPLICATION, "reversed", "support", kind=pl.lit("implies"), probability=_confidence()
    )


def _generalizations(facts: pl.DataFrame, relations: pl.DataFrame) -> pl.DataFrame:
    """An office implies its wider sense, unless the corpus mostly gives its holders that of other entities."""
    wider = relations.select(*SIGNATURE, wider="sense", implied_relation_id="relation_id")
    rules = relations.join(wider, on=["wider", *SIGNATURE]).filter(pl.col("sense") != pl.col("wider"))
    premises = facts.join(rules.select(_IMPLICATION), on="relation_id")
    stated = facts.select("arg1_id", implied_relation_id="relation_id", other="arg2_id")
    cases = (
        premises.join(stated, on=["implied_relation_id", "arg1_id"], how="left")
        .group_by(*_IMPLICATION, "fact_id")
        .agg(holds=(pl.col("other") == pl.col("arg2_id")).any(), known=pl.col("other").is_not_null().any())
    )
    counted = cases.group_by(_IMPLICATION).agg(
        support=pl.col("holds").sum(), cases=pl.col("known").sum(), facts=pl.len()
    )
    return counted.filter(pl.col("facts") >= FEWEST_CASES).select(
        *_IMPLICATION, "support", kind=pl.lit("implies"), probability=_confidence(BY_MEANING)
    )


def _mutual(facts: pl.DataFrame, relations: pl.DataFrame) -> pl.DataFrame:
    """`x r y` implies `y r x`. A report names one party first, so for a listed phrase only the cases for it count."""
    turned = facts.select("relation_id", arg1_id="arg2_id", arg2_id="arg1_id")
    both = (
        facts.join(turned, on=["relation_id", *_PAIR], how="semi")
        .group_by("relation_id")
        .agg(support=pl.len())
    )
    listed = pl.col("sense").is_in(SYMMETRIC)
    rules = (
        facts.group_by("relation_id")
        .agg(cases=pl.len())
        .join(relations.filter(pl.col("arg1_type") == pl.col("arg2_type")), on="relation_id")
        .join(both, on="relation_id", how="left")
        .with_columns(pl.col("support").fill_null(0))
        .filter(listed | (pl.col("support") >= FEWEST_CASES))
    )
    by_meaning = (pl.col("support") + BY_MEANING[0]) / (pl.col("support") + sum(BY_MEANING))
    return rules.select(
        "relation_id",
        "support",
        kind=pl.lit("mutual"),
        implied_relation_id="relation_id",
        reversed=True,
        probability=pl.when(listed).then(by_meaning).otherwise(_confidence()),
    )


def _paths(facts: pl.DataFrame) -> pl.DataFrame:
    """Each `x r y` and `y s z`, as a row from x to z."""
    few = pl.len().over("relation_id", "arg1_id") <= MOST_LINKS
    # A place that was once in a country, or a firm that was part of another, may be so no longer.
    seconds = facts.filter(few, "current", pl.col("probability") >= SECOND_PREMISE).select(
        middle="arg1_id",
        arg2_id="arg2_id",
        second_relation_id="relation_id",
        second="fact_id",
        also="probability",
    )
    # Only a relation with many facts can make a rule, and the rest would square a celebrity's.
    seconds = seconds.filter(pl.len().over("second_relation_id") >= max(facts.height // 50, FEWEST_CASES))
    return (
        facts.rename({"arg2_id": "middle"})
        .join(seconds, on="middle")
        .filter(pl.col("arg1_id") != pl.col("arg2_id"))
        .with_columns(
            premises=pl.concat_list("fact_id", "second"), probability=pl.col("probability") * pl.col("also")
        )
    )


def _chains(facts: pl.DataFrame, relations: pl.DataFrame) -> pl.DataFrame:
    """`x r y` and `y s z` imply `x r z`. A case counts if x has r of another entity that y may lie under."""
    key = ["relation_id", "second_relation_id", "implied_relation_id"]
    paths = (
        _paths(facts)
        .join(relations.select("relation_id", "sense", "arg1_type"), on="relation_id")
        .join(relations.select(*SIGNATURE[1:], second_relation_id="relation_id"), on="second_relation_id")
        .join(
            relations.select("sense", *SIGNATURE, implied_relation_id="relation_id"), on=["sense", *SIGNATURE]
        )
    )
    stated = facts.select("arg1_id", implied_relation_id="relation_id", other="arg2_id")
    outer = facts.select(second_relation_id="relation_id", other="arg2_id").unique()
    cases = (
        paths.join(stated, on=["implied_relation_id", "arg1_id"])
        .filter(pl.col("other") != pl.col("middle"))
        .join(outer, on=["second_relation_id", "other"], how="semi")
        .group_by(*key, "fact_id")
        .agg(holds=(pl.col("other") == pl.col("arg2_id")).any())
    )
    counted = cases.group_by(key).agg(support=pl.col("holds").sum(), cases=pl.len())
    return counted.filter(pl.col("support") >= FEWEST_CASES).select(
        *key,
        "support",
        kind=pl.lit("chain"),
        probability=_confidence(),
    )


def _worded(rules: pl.DataFrame, relations: pl.DataFrame) -> pl.DataFrame:
    for column, name in (("relation_id", "r"), ("second_relation_id", "s"), ("implied_relation_id", "t")):
        words = relations.select(pl.col("relation_id").alias(column), pl.col("wording").alias(name))
        rules = rules.join(words, on=column, how="left")
    statement = (
        pl.when(kind="one holder")
        .then(pl.format("At one time, only one X {} Y", "r"))
        .when(kind="chain")
        .then(pl.format("If X {} Y and Y {} Z, then X {} Z", "r", "s", "t"))
        .when("reversed")
        .then(pl.format("If X {} Y, then Y {} X", "r", "t"))
        .otherwise(pl.format("If X {} Y, then X {} Y", "r", "t"))
    )
    return rules.with_columns(statement=statement)
