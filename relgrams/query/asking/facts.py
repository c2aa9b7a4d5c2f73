"""The facts, stated or implied, that may answer a question, and the ways to put each in the question's words."""

import numpy as np
import polars as pl

from relgrams.english.questions import LOCATED
from relgrams.query.asking.questions import Kind, Question
from relgrams.query.search import Matches
from relgrams.query.sources import SENTENCE, with_ends
from relgrams.release.tables import Tables, rows_of

MOST_FACTS = 200
USUAL_WORDING = 0.5
"""A fact is put in other words only if they have this share of its relation's mentions. A general relation has
"president of" among its rare wordings, and not all of its officials are presidents."""
_PHRASE = ("phrase", "head", "qualifier", "reversed")
_UNFACTUAL = (Kind.SAID, Kind.HOW_MANY, Kind.DESCRIPTION, Kind.WHY, Kind.HOW, Kind.HAPPENED)
"""No fact answers these."""


def cited_facts(
    tables: Tables, question: Question, found: Matches, on_topic: np.ndarray
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The facts that have one of the question's entities and its predicate, or that have all its terms: `restates`.

    Then a row for each of the former, with the phrase that puts it so, and its sentence that best matches the question.
    """
    entity_ids = {entity_id for term in question.terms for entity_id in term.entity_ids}
    heads = pl.Series("head", list(_heads(question)), pl.String)
    about = pl.any_horizontal(pl.col("arg1_id", "arg2_id").is_in(entity_ids)) if entity_ids else pl.lit(True)
    mentions = tables.rows(
        "mentions", heads, ["fact_id", "arg1_id", "arg2_id", *SENTENCE, *_PHRASE, "wording"]
    )
    said = mentions.filter(about).drop_nulls("fact_id").rename({"wording": "phrase_wording"}).collect()
    usual = _usual_phrases(tables, heads)
    spelt = (term.found_in(pl.col("statement"), loosely=False).is_not_null() for term in question.terms)
    restates = pl.all_horizontal(spelt) if entity_ids else pl.lit(False)
    worded = pl.col("fact_id").is_in(said["fact_id"].implode())
    related = pl.col("relation_id").is_in(usual["relation_id"].implode())
    facts = _with_implied(tables, about & (len(heads) > 0), worded | related | restates)
    reworded = facts.remove(worded).select("fact_id", "relation_id", "evidence").join(usual, on="relation_id")
    ways = pl.concat(
        [
            said.drop("arg1_id", "arg2_id").with_columns(reworded=False),
            reworded.drop("relation_id").explode("evidence").unnest("evidence").with_columns(reworded=True),
        ],
        how="diagonal",
    )
    best = _best_ways(ways, found, on_topic).join(facts.drop("evidence"), on="fact_id")
    return facts.with_columns(restates=restates), with_ends(tables, best.sort("fact_id"))


def _heads(question: Question) -> set[str]:
    if question.kind in _UNFACTUAL:
        return set()
    lemmas = {lemma for term in question.predicates for lemma in term.lemmas | term.like_lemmas}
    return lemmas | {lemma.split()[-1] for lemma in lemmas if question.nominal} or set(LOCATED)


def _usual_phrases(tables: Tables, heads: pl.Series) -> pl.DataFrame:
    """Of each relation whose usual head is one of these, the commonest phrase with it."""
    share = pl.sum("mentions").over("relation_id", "head") / pl.sum("mentions").over("relation_id")
    phrases = tables.whole.once(_phrases)
    related = rows_of(phrases.lazy(), phrases.filter(pl.col("head").is_in(heads.implode()))["relation_id"])
    return (
        rows_of(related.filter(share >= USUAL_WORDING), heads)
        .sort(pl.col("qualifier").is_not_null(), -pl.col("mentions"), "phrase", "wording", "reversed")
        .unique(["relation_id", "head"], keep="first")
        .select("relation_id", *_PHRASE, phrase_wording="wording")
        .collect()
    )


def _phrases(tables: Tables) -> pl.DataFrame:
    return tables.table("relation_phrases").select("relation_id", *_PHRASE, "wording", "mentions").collect()


def _best_ways(ways: pl.DataFrame, found: Matches, on_topic: np.ndarray) -> pl.DataFrame:
    """One a fact, with the columns of `Matches.best`."""
    cited = found.concordance.numbered(ways.lazy()).drop(SENTENCE).sort("fact_id", *_PHRASE).collect()
    lines = np.unique(cited["line"])
    return (
        found.best(lines[on_topic[lines]], len(lines))
        .join(cited, on="line", maintain_order="left_right")
        .unique("fact_id", keep="first", maintain_order=True)
        .head(MOST_FACTS)
    )


def _with_implied(tables: Tables, about: pl.Expr, chosen: pl.Expr) -> pl.DataFrame:
    """The chosen facts and implied facts. The latter have no wording, and their premises' evidence as their own."""
    near = pl.collect_all(tables.table(name).filter(about) for name in ("facts", "implied_facts"))
    facts, implied = (rows.filter(chosen) for rows in near)
    if implied.is_empty():
        return facts
    links = implied.select("fact_id", premise="premises").explode("premise")
    premises = tables.rows("facts", links["premise"].alias("fact_id"), ["fact_id", "asserted", "evidence"])
    cited = (
        links.join(premises.collect(), left_on="premise", right_on="fact_id", maintain_order="left")
        .explode("evidence")
        .group_by("fact_id")
        .agg(pl.all("asserted"), "evidence")
    )
    return pl.concat([facts, implied.join(cited, on="fact_id")], how="diagonal_relaxed")
