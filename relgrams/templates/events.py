"""The stages that find each article's events and reports, and that list the events with their incidents."""

import polars as pl

from relgrams.english.event_nouns import VAGUE_NUMBERS
from relgrams.stage_kinds import partitioned
from relgrams.templates.accounts import Article, accounts_of
from relgrams.templates.candidates import Fitted, candidates
from relgrams.templates.circumstances import DATE, PLACE
from relgrams.templates.predicates import IS_NAMED_PERSON, PREDICATE, SUBJECT, Predicates
from relgrams.templates.probability import DOES_VIOLENCE, EVENT, ROLE
from relgrams.templates.reports import in_reports, reports_of
from relgrams.templates.settings import EventSettings
from relgrams.templates.slots import SLOT
from relgrams.templates.stories import keywords_of, words_of

LEAST_PROBABILITY = 0.5
"""No event is published that is more likely wrong than right."""
SETTING_PROBABILITY = 0.75
"""A date or a place that may be another clause's is not the event's."""
_VAGUE = rf"(?i)\b(?:{'|'.join(sorted(VAGUE_NUMBERS))})\b"
ACCUSATION_CONFIDENCE = 0.93
"""To name a person wrongly as violent is far worse than to miss one who is."""
_ACCUSES = (IS_NAMED_PERSON & DOES_VIOLENCE).fill_null(False)
_AFTER_FILLER = pl.col("sentence").str.slice(
    (pl.col("end") - pl.col("sentence_start")).clip(0), (pl.col("trigger_start") - pl.col("end")).clip(0)
)
_KIN = "widow|widower|wife|husband|mother|father|son|daughter|brother|sister"
_MAY_BE_KIN = (
    IS_NAMED_PERSON & _AFTER_FILLER.str.contains(rf"^, (?:\S+ ){{0,3}}(?:{_KIN}) of .* who (?:\S+ ){{0,3}}$")
).fill_null(False)
"""In `Ann, the widow of Tom, who was killed`, the parse cannot be trusted to say who died."""


@partitioned
def find_events(
    documents: pl.LazyFrame,
    sentences: pl.LazyFrame,
    extractions: pl.LazyFrame,
    entity_mentions: pl.LazyFrame,
    triggers: pl.LazyFrame,
    verb_senses: pl.LazyFrame,
    sense_slots: pl.LazyFrame,
    concurrent_senses: pl.LazyFrame,
    word_rarities: pl.LazyFrame,
    *,
    templates_events: EventSettings,
) -> dict[str, pl.DataFrame]:
    """Each article's events, their arguments, the reports that they make, and its keywords."""
    model = Fitted(triggers.collect(), verb_senses.collect(), sense_slots.collect())
    found = events_of(sentences, extractions, entity_mentions, model)
    articles = Article(documents, sentences, extractions, entity_mentions)
    reported = in_reports(accounts_of(found, articles), concurrent_senses.collect())
    report_ids = reported.select("event_id", "report_id")
    return {
        "article_events": found.clauses.join(report_ids, on="event_id", how="left").with_columns(
            start="trigger_start", end="trigger_end"
        ),
        "event_arguments": found.arguments.filter(pl.col("confidence") >= templates_events.min_confidence),
        "article_reports": reports_of(reported, found.arguments),
        "article_keywords": keywords_of(words_of(sentences, entity_mentions), word_rarities.collect()),
    }


@partitioned
def list_events(article_events: pl.LazyFrame, report_incidents: pl.LazyFrame) -> dict[str, pl.LazyFrame]:
    """Each event with its incident, if it has one."""
    return {"events": article_events.join(report_incidents, on=["doc_id", "report_id"], how="left")}


def events_of(
    sentences: pl.LazyFrame, extractions: pl.LazyFrame, entity_mentions: pl.LazyFrame, model: Fitted
) -> Predicates:
    """The events that are likelier right than wrong, each with its `probability`, and their fillers' `confidence`."""
    found = candidates(sentences, extractions, entity_mentions, model)
    events = found.clauses.with_columns(probability=EVENT.probability()).filter(
        pl.col("probability") >= LEAST_PROBABILITY
    )
    arguments = (
        found.arguments.join(events.select(*PREDICATE, "hedged", "probability"), on=PREDICATE)
        .with_columns(
            fits=ROLE.probability(),
            hedged=pl.col("hedged") | (pl.col("alleged") & (pl.col("slot") == SUBJECT)).fill_null(False),
        )
        .with_columns(confidence=(pl.col("probability") * pl.col("fits")).round(4))
        .filter(~_MAY_BE_KIN, ~_ACCUSES | (pl.col("confidence") >= ACCUSATION_CONFIDENCE))
        .with_columns(pl.when(~pl.col("text").str.contains(_VAGUE)).then(pl.col("quantity", "bound")))
        .drop("sentence", "between")
        .sort("confidence", "end", *SLOT, "clause_no", "side")
        .unique(["event_id", "slot_id", "start"], keep="last")
    )
    sure = arguments.filter(pl.col("fits") >= SETTING_PROBABILITY)
    dated, placed = (
        pl.col("event_id").is_in(sure.filter(slot=slot)["event_id"].implode()) for slot in (DATE, PLACE)
    )
    events = events.with_columns(
        pl.when(dated).then(pl.col("date_from", "date_to")),
        pl.when(placed).then(pl.col("place_id", "geonames_id")),
    )
    return Predicates(events, arguments)
