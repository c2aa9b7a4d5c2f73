"""From mentions to the tables of facts and relations. A fact depends on its own reports and its office's."""

import polars as pl

from relgrams.english.grammar import indefinite
from relgrams.english.roles import SOLE_OFFICES, SUCCESSIONS
from relgrams.world.misreading import doubted, independent, some_report_is_right
from relgrams.world.model import oriented
from relgrams.world.plausibility import with_rivals
from relgrams.world.senses import GENERAL_WORDINGS, PREDICATE, SIGNATURE
from relgrams.world.settings import WorldSettings
from relgrams.world.statements import with_statements

ONE_HOLDER = 0.15
"""The turnover below which a relation is an office with one holder at a time."""
SURE = 0.8
"""The probability from which a fact is a premise of rules, or a holder among an office's."""
LABEL_WORDINGS = 3

_REPORT = [
    *("fact_id", "relation_id", "arg1_id", "arg2_id", "reversed", "doc_id", "sentence_no", "pair_no", "passage"),
    *("probability", "wording", "complement", "form", "head", "qualifier", "tense", "attribution", "disputed"),
    *("date", "date_from", "date_to"),
]  # fmt: skip


def gather_facts(
    mentions: pl.LazyFrame, turnovers: pl.LazyFrame, names: pl.LazyFrame, settings: WorldSettings
) -> pl.DataFrame:
    affirming = oriented(mentions.select(_REPORT).drop_nulls("fact_id"))
    reports = independent(affirming, ["fact_id"], reprints_count=not settings.reporting_bias).collect().lazy()
    weighed = (
        reports.group_by("fact_id")
        .agg(probability=some_report_is_right(), reports=pl.len())
        .join(with_rivals(reports), on="fact_id", how="left")
    )
    facts = _described(affirming).join(weighed, on="fact_id").join(turnovers, on="relation_id", how="left")
    suspicion = pl.when("rival").then("suspicion").fill_null(1.0)
    facts = facts.with_columns(probability=doubted(pl.col("probability"), suspicion).round(4))
    return _with_predecessors(with_statements(facts, names).collect())


def _described(mentions: pl.LazyFrame) -> pl.LazyFrame:
    """Each fact in the words of its surest mention, with its evidence and dates."""
    # Of mentions that are about as sure, the one with the commonest wording speaks for the fact.
    usual = pl.len().over("fact_id", "wording") / pl.len().over("fact_id")
    ranked = mentions.with_columns(rank=pl.col("probability") + 0.1 * usual).sort(
        ["reversed", "rank", "doc_id", "sentence_no", "pair_no"],
        descending=[False, True, False, False, False],
    )
    likely = pl.col("probability") >= pl.col("probability").max() / 2
    start, end = pl.col("date_from").filter(likely).min(), pl.col("date_to").filter(likely).max()
    return ranked.group_by("fact_id").agg(
        pl.col(
            "relation_id",
            "arg1_id",
            "arg2_id",
            "wording",
            "complement",
            "form",
            "reversed",
            "head",
            "qualifier",
        ).first(),
        mentions=pl.len(),
        asserted=pl.col("attribution").is_null().any(),
        disputed=pl.col("disputed").all(),
        first_seen=pl.col("date").min(),
        last_seen=pl.col("date").max(),
        date_from=start,
        date_to=pl.when((end < start).fill_null(False).not_()).then(end),
        current=pl.col("tense").ne_missing("past").any(),
        evidence=pl.struct("doc_id", "sentence_no").unique(maintain_order=True),
    )


def _with_predecessors(facts: pl.DataFrame) -> pl.DataFrame:
    """Order an office's holders by the dates that the text gives, or else by when they are reported to hold it."""
    office = ["relation_id", "arg2_id"]
    # A small corpus cannot show that an office has one holder, so its noun decides unless it has had a rival.
    listed = pl.col("head").is_in(SUCCESSIONS) & pl.col("qualifier").is_null() & (pl.col("form") == "noun")
    unopposed = ~pl.col("rival").fill_null(False).any().over(office)
    # Articles also give a title to someone long out of office, who is then a rival of its holder.
    leads = pl.col("current") & ~pl.col("rival").fill_null(False)
    holders = (
        facts.filter(
            (pl.col("turnover") < ONE_HOLDER).fill_null(False) | (listed & unopposed),
            pl.col("probability") >= SURE,
        )
        .with_columns(since=pl.coalesce("date_from", pl.when(leads).then("first_seen"), "date_to"))
        .drop_nulls("since")
        .sort("since", "last_seen", "fact_id")
    )
    previous = holders.select("fact_id", previous_fact_id=pl.col("fact_id").shift().over(office))
    return facts.join(previous, on="fact_id", how="left")


def gather_phrases(mentions: pl.LazyFrame) -> pl.DataFrame:
    """Each relation's phrases, with the commonest wording of each."""
    key = ["phrase", *SIGNATURE, "relation_id"]
    details = ["wording", "reversed", *PREDICATE[1:]]
    return (
        mentions.group_by(*key, *details)
        .agg(mentions=pl.len())
        .sort(["mentions", *details], descending=[True, *[False] * len(details)])
        .group_by(key)
        .agg(pl.col(details).first(), pl.col("mentions").sum())
        .collect()
    )


def gather_relations(phrases: pl.DataFrame, facts: pl.DataFrame) -> pl.DataFrame:
    """The table `relations`, with each one's main `sense`, `wider` sense and `wording` too.

    `phrases` has `sense`. A relation that roles back off to is worded generally.
    """
    general = pl.col("sense").replace_strict(GENERAL_WORDINGS, default=None, return_dtype=pl.String)
    # A role's own wordings have incidental words: `is a Democratic rival of`.
    sole = pl.col("head").is_in([*SOLE_OFFICES, "executive", "general"]) & pl.col("qualifier").is_null()
    some = pl.col("phrase").map_elements(indefinite, pl.String)
    role = "is " + pl.when(sole).then("the " + pl.col("phrase")).otherwise(some)
    senses = (
        phrases.sort(["mentions", "phrase", *SIGNATURE], descending=[True, *[False] * 4])
        .with_columns(
            wording=pl.coalesce(general, pl.when(form="noun").then(role), "wording"),
            general=general.is_not_null(),
        )
        .group_by("relation_id", "reversed", "sense")
        .agg(
            pl.col("wording", "wider", "general", *SIGNATURE).first(),
            pl.col("mentions").sum(),
        )
        .sort(["reversed", "general", "mentions", "sense"], descending=[False, True, True, False])
    )
    forward = pl.col("wording").filter(pl.col("reversed") == pl.col("reversed").first())
    relations = senses.group_by("relation_id").agg(
        pl.col("sense", "wider", "wording", *SIGNATURE).first(),
        pl.col("mentions").sum(),
        label=forward.unique(maintain_order=True).head(LABEL_WORDINGS).str.join(" / "),
    )
    counts = facts.group_by("relation_id").agg(facts=pl.len())
    return relations.join(counts, on="relation_id", how="left").with_columns(pl.col("facts").fill_null(0))
