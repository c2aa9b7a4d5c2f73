"""Answers to a question, from facts, incidents, quotations and tuples, with their probabilities and evidence.

`gathering` finds the likeliest sentences, each offers `candidates`, and `weighing` gives their probabilities.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from relgrams.query.arguments import row_limit
from relgrams.query.asking.gathering import gather
from relgrams.query.asking.offers import offers_for
from relgrams.query.asking.questions import NotUnderstood, as_question, parse
from relgrams.query.asking.reader import Candidate
from relgrams.query.asking.weighing import log_odds, pooled, probabilities
from relgrams.query.concordance import Concordance
from relgrams.query.names import respelt
from relgrams.query.search import Matches, best_sentences, cited, find_terms
from relgrams.query.sources import SENTENCE, with_sources
from relgrams.release.tables import Tables

LEAST_PROBABILITY = 0.25
LEAST_FIRST, LEAST_OF_THE_FAMOUS = 0.1, 0.22
"""The first answer may be less likely, unless it tells of the famous what no clause does: the premise is then false."""
WELL_KNOWN = 0.6
"""The fame of a name in about 170 sentences."""
UNSTATED, PARTLY_STATED, STATED = 0.5, 0.7, 0.99
"""The share of its probability that an answer keeps if no clause gives it; if none that does has all the
question's names and most of its words; and otherwise."""
RUNNER_UP = 1.0
"""An answer of the first two kinds is listed only if its log odds are within this of the best one's."""
MOST_EVIDENCE = 10
NONE_EXTRACTED = "No answer was extracted, though the articles may hold one."

_GAPS = (
    "name_missing", "no_agent", "other_agent", "part_of_agent", "other_object", "other_preposition", "others_within",
    "incident", "hedged", "wrong_type", "unnamed", "unnamed_choice", "office_narrowed", "other_time", "kind_why",
    "kind_how", "claim",
)  # fmt: skip
"""A clause with one of these features gives an answer only partly."""
_ANOTHER_FACT = (
    "passing_office", "other_office", "other_object", "other_preposition", "wrong_type", "no_agent", "name_missing",
)  # fmt: skip
"""A fact with one of these features says something else than was asked, however likely it is."""

EVIDENCE = pl.Struct(
    {
        "doc_id": pl.String,
        "sentence_no": pl.Int32,
        "date": pl.Date,
        "attribution": pl.String,
        "text": pl.String,
        "title": pl.String,
        "publisher": pl.String,
        "url": pl.String,
    }
)
ANSWERS = pl.Schema(
    {
        "answer": pl.String(),
        "probability": pl.Float64(),
        "entity_id": pl.Int64(),
        "fact_id": pl.Int64(),
        "asserted": pl.Boolean(),
        "mentions": pl.Int64(),
        "first_seen": pl.Date(),
        "last_seen": pl.Date(),
        "evidence": pl.List(EVIDENCE),
    }
)


@dataclass(frozen=True)
class Asked:
    """A question, and all that the corpus offers for it."""

    matches: Matches
    offers: dict[str | int, list[Candidate]] = field(default_factory=dict)
    """The candidates for each answer, which is an entity or a folded text."""
    facts: pl.DataFrame = field(default_factory=pl.DataFrame)
    rivalry: float = 0.0
    why_none: str = NONE_EXTRACTED
    """What to say if it gets no answer."""


def ask(tables: Tables, text: str) -> Asked:
    found = find_terms(tables, as_question(text), guessing=False)
    try:
        question = parse(found.words, found.terms)
    except NotUnderstood as advice:
        return Asked(found, why_none=f"The question was not understood. {advice}")
    if unknown := [
        t.text for t in found.unknown if t not in question.period and (t.proper or not t.text.isascii())
    ]:
        where = "chosen articles never mention" if tables.narrowed else "corpus never mentions"
        guess = respelt(tables, unknown[0])
        suggestion = f" Did you mean {guess}?" if guess else ""
        return Asked(found, why_none=f"No answer was extracted: the {where} {unknown[0]}.{suggestion}")
    gathered = gather(tables, question, found)
    return Asked(found, offers_for(question, gathered), gathered.facts, question.rivalry)


class Reply(NamedTuple):
    answers: pl.DataFrame
    why_none: str | None
    sentences: pl.DataFrame
    """With no answers, the best that search finds."""


def reply(tables: Tables, question: str, sentences: int = 1) -> Reply:
    asked = ask(tables, question)
    rows = answers(tables, asked)
    if rows.height:
        return Reply(rows, None, pl.DataFrame())
    return Reply(rows, asked.why_none, cited(tables, best_sentences(asked.matches, sentences)))


def answers(tables: Tables, asked: Asked, most_evidence: int | None = MOST_EVIDENCE) -> pl.DataFrame:
    """The answers, best first, each with at most so many sentences. None gives all."""
    found = _likely(asked)
    if not found:
        return pl.DataFrame(schema=ANSWERS)
    pointers = pl.List(
        pl.Struct([field for field in EVIDENCE.fields if field.name in (*SENTENCE, "attribution")])
    )
    rows = pl.DataFrame(found, {**ANSWERS, "evidence": pointers}).with_row_index("rank")
    return _described(tables, rows, most_evidence).select(ANSWERS.names()).cast(ANSWERS)


def _likely(asked: Asked) -> list[dict[str, Any]]:
    scored = [
        sorted(((log_odds(offer), offer) for offer in offers), key=lambda pair: (-pair[0], pair[1].sentence))
        for _, offers in sorted(asked.offers.items(), key=lambda item: str(item[0]))
    ]
    if not scored:
        return []
    odds = np.array([pooled(offers) for offers in scored])
    kept = np.array([max(_share_kept(offer) for _, offer in offers) for offers in scored])
    chances = probabilities(odds, asked.rivalry) * kept
    best, *others = np.argsort(-odds, kind="stable")
    fame = min(scored[best][0][1].features["news_of_the_famous"] / WELL_KNOWN, 1)
    if chances[best] < LEAST_FIRST + fame * (LEAST_OF_THE_FAMOUS - LEAST_FIRST):
        return []
    given = [_answer(scored[best], chances[best], asked.facts)]
    for n in others:
        # After the first, a guess would only name someone wrongly, and "a man" is the first again.
        close = odds[n] > odds[best] - RUNNER_UP and kept[n] >= kept[best]
        vague = all(offer.features.get("indefinite") for _, offer in scored[n])
        if not vague and (close or (kept[n] == STATED and odds[n] > 0)):
            most = min((answer["probability"] for answer in given if "fact_id" not in answer), default=1)
            given.append(_answer(scored[n], min(chances[n], most), asked.facts))
    return [given[0], *(answer for answer in given[1:] if answer["probability"] >= LEAST_PROBABILITY)]


def _answer(scored: list[tuple[float, Candidate]], chance: float, facts: pl.DataFrame) -> dict[str, Any]:
    top, offers = scored[0][0], [offer for _, offer in scored]
    best = min(offers, key=lambda offer: offer.features.get("bare_title") or offer.features.get("claim", 0))
    # Evidence is what would nearly make the answer by itself.
    good = [offer for score, offer in scored if score >= min(top - 1, 0)]
    speakers = {offer.sentence: offer.attribution for offer in reversed(good)}
    sentences = list(dict.fromkeys(offer.sentence for offer in good))
    answer = {
        "answer": best.answer,
        "entity_id": best.entity_id,
        "probability": round(chance, 4),
        "asserted": None in speakers.values(),
    }
    if top > 0 and (fact_id := _stated_fact(offers) or _restated_fact(best, facts)):
        fact = facts.row(facts["fact_id"].index_of(fact_id), named=True)
        sentences = [(sentence["doc_id"], sentence["sentence_no"]) for sentence in fact["evidence"]]
        sentences.sort(key=lambda key: key not in speakers)
        answer |= {name: fact[name] for name in ("fact_id", "probability", "asserted", "mentions")}
    evidence = [
        dict(zip(SENTENCE, key, strict=True), attribution=speakers.get(key) or None) for key in sentences
    ]
    return answer | {"evidence": evidence}


def _share_kept(offer: Candidate) -> float:
    if not offer.features.get("stated") or (offer.features["office"] and offer.features.get("name_missing")):
        return UNSTATED
    partly = any(map(offer.features.get, _GAPS)) or offer.features.get("others_missing", 0) > 0.25
    return PARTLY_STATED if partly else STATED


def _stated_fact(offers: list[Candidate]) -> int | None:
    """The fact that is the answer: its sentence has all that was asked."""
    for offer in sorted(offers, key=lambda offer: offer.features.get("reworded", 0)):
        whole = offer.features.get("all_in_clause") or offer.features["all_in_sentence"]
        if (
            offer.statement
            and offer.statement.fact_id
            and whole
            and not any(map(offer.features.get, _ANOTHER_FACT))
        ):
            return offer.statement.fact_id
    return None


def _restated_fact(offer: Candidate, facts: pl.DataFrame) -> int | None:
    """The fact that the answer's own sentence reports in the question's words, whatever its relation is called."""
    if not (offer.entity_id and offer.statement) or offer.features.get("other_office"):
        return None
    own = facts.filter("restates", pl.any_horizontal(pl.col("arg1_id", "arg2_id") == offer.entity_id))
    sentence = dict(zip(SENTENCE, offer.sentence, strict=True))
    cited_by = own.select("fact_id", "evidence").sort("fact_id").iter_rows()
    return next((fact_id for fact_id, evidence in cited_by if sentence in evidence), None)


def _described(tables: Tables, rows: pl.DataFrame, most_evidence: int | None) -> pl.DataFrame:
    """Add the entities' names, and the evidence's dates, sources and texts."""
    sourced = with_sources(tables, rows.select("rank", "evidence").explode("evidence").unnest("evidence"))
    spans = sourced.group_by("rank").agg(cited=pl.len(), first_seen=pl.min("date"), last_seen=pl.max("date"))
    shown = sourced.group_by("rank", maintain_order=True).head(row_limit(most_evidence))
    evidence = (
        tables.whole.once(Concordance)
        .texts(shown)
        .group_by("rank")
        .agg(evidence=pl.struct(field.name for field in EVIDENCE.fields))
    )
    names = tables.whole.rows("entities", rows["entity_id"], ["entity_id", "name"]).collect()
    return (
        rows.drop("evidence", "first_seen", "last_seen")
        .join(spans.join(evidence, on="rank"), on="rank")
        .join(names, on="entity_id", how="left")
        .with_columns(answer=pl.coalesce("name", "answer"), mentions=pl.coalesce("mentions", "cited"))
        .sort("rank")
    )
