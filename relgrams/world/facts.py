"""From mentions to the tables of facts and relations."""

import polars as pl

from relgrams.buckets import Buckets, height
from relgrams.english.grammar import indefinite
from relgrams.english.roles import SOLE_OFFICES, SUCCESSIONS
from relgrams.world.checks import run_checks, weigh
from relgrams.world.model import oriented
from relgrams.world.reports import Reports, count_reports
from relgrams.world.senses import GENERAL_WORDINGS, PREDICATE, SIGNATURE
from relgrams.world.settings import WorldSettings

ONE_HOLDER = 0.15
"""The rate of rivals below which a relation is an office with one holder at a time."""
SURE = 0.8
"""The probability from which a fact is a premise of rules, or a holder among an office's."""
LABEL_WORDINGS = 3
MENTION_BYTES = 1200

_MENTION = [
    *("fact_id", "relation_id", "arg1_id", "arg2_id", "reversed", "doc_id", "sentence_no", "pair_no", "passage"),
    *("probability", "wording", "complement", "form", "head", "qualifier", "tense", "disputed"),
    *("arg1_type", "arg2_type", "date", "date_from", "date_to"),
]  # fmt: skip


def gather_facts(
    mentions: pl.LazyFrame, check_rates: pl.DataFrame, settings: WorldSettings, buckets: Buckets
) -> pl.DataFrame:
    """Each fact, with its probability, evidence, dates and the words of its best mention."""
    affirming = mentions.select(*_MENTION, asserted=pl.col("attribution").is_null()).drop_nulls("fact_id")
    described, counted = [], []
    for rows in buckets.of(oriented(affirming), "fact_id", needs=height(mentions) * MENTION_BYTES):
        described.append(_described(rows.lazy()).collect())
        counted.append(count_reports(rows.lazy(), reprints_count=not settings.reporting_bias))
    reports = Reports(*map(pl.concat, zip(*counted, strict=True)))
    cases = run_checks(reports, settings)
    weighed = weigh(reports.facts, cases, check_rates).with_columns(pl.col("probability").round(3))
    rivals = (cases["rival holder"].filter("odd") if settings.links else weighed.clear())["fact_id"].implode()
    facts = weighed.drop("head").join(pl.concat(described), on="fact_id")
    return _with_predecessors(facts.with_columns(rival=pl.col("fact_id").is_in(rivals)), check_rates)


def sole_offices(check_rates: pl.DataFrame) -> pl.DataFrame:
    """Each `relation_id` that has one holder at a time, with its `rate` of rivals and its `support`."""
    sole = check_rates.filter(pl.col("rate") < ONE_HOLDER, check="rival holder")
    return sole.select("rate", "support", relation_id="group")


def _described(mentions: pl.LazyFrame) -> pl.LazyFrame:
    # A mention that is far likelier misread than the best neither dates the fact nor makes a claim into a report.
    likely = 1 - pl.col("probability") <= (3 * (1 - pl.col("probability").max().over("fact_id"))).clip(0.25)
    ranked = mentions.with_columns(
        pl.when(likely).then(pl.col("date_from", "date_to")),
        asserted=likely & pl.col("asserted"),
        current=likely & pl.col("tense").ne_missing("past"),
        likely=likely,
    ).with_columns(same_words=pl.col("likely").sum().over("fact_id", "wording", "complement"))
    # The first mention gives the statement: one that the article itself asserts, in the commonest words.
    best = [pl.col("asserted"), pl.col("likely"), ~pl.col("reversed"), "same_words", "probability"]
    ranked = ranked.sort([*best, "doc_id", "sentence_no", "pair_no"], descending=[True] * 5 + [False] * 3)
    facts = ranked.group_by("fact_id").agg(
        pl.col("wording", "complement", "form", "reversed", "head", "qualifier").first(),
        pl.col("asserted", "current").any(),
        pl.col("disputed").all(),
        pl.col("date_from").min(),
        pl.col("date_to").max(),
        mentions=pl.len(),
        first_seen=pl.col("date").min(),
        last_seen=pl.col("date").max(),
    )
    sentences = ranked.unique(["fact_id", "doc_id", "sentence_no"], keep="first", maintain_order=True)
    evidence = (
        sentences.select("fact_id", evidence=pl.struct("doc_id", "sentence_no")).group_by("fact_id").all()
    )
    in_order = (pl.col("date_to") < pl.col("date_from")).fill_null(False).not_()
    return facts.join(evidence, on="fact_id").with_columns(date_to=pl.when(in_order).then("date_to"))


def _with_predecessors(facts: pl.DataFrame, check_rates: pl.DataFrame) -> pl.DataFrame:
    """Order an office's holders by the dates that the text gives, or else by when they are reported to hold it."""
    office = ["relation_id", "arg2_id"]
    learned = pl.col("relation_id").is_in(sole_offices(check_rates)["relation_id"].implode())
    # A small corpus cannot show that an office has one holder, so its noun decides unless it has had a rival.
    listed = pl.col("head").is_in(SUCCESSIONS) & pl.col("qualifier").is_null()
    unopposed = ~pl.col("rival").any().over(office)
    # Articles also give a title to someone long out of office, who is then a rival of its holder.
    leads = pl.col("current") & ~pl.col("rival")
    holders = (
        facts.drop("evidence")
        .filter(learned | (listed & unopposed), pl.col("probability") >= SURE, form="noun")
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
