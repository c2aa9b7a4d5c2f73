"""The stage that finds the events of each article, and fills their roles. Each depends on its own article alone."""

from typing import NamedTuple

import numpy as np
import numpy.typing as npt
import polars as pl
from scipy import sparse

from relgrams.english.verb_classes import SPEECH_VERBS
from relgrams.ids import content_id
from relgrams.schemas.templates import FILLER, PARTICIPANT
from relgrams.stage_kinds import partitioned
from relgrams.templates.circumstances import DATE, PLACE, with_circumstances
from relgrams.templates.contexts import context_matrix
from relgrams.templates.members import REACH
from relgrams.templates.predicates import OBJECT, PREDICATE, SENTENCE, SUBJECT, Predicates, predicates_of
from relgrams.templates.probability import FORCE_VERBS, probability
from relgrams.templates.roles import SLOT, with_slot_families
from relgrams.templates.senses import TRIGGER
from relgrams.templates.settings import EventSettings
from relgrams.templates.stories import words_of

LEAST_PROBABILITY = 0.5
"""No event is published that is more likely wrong than right."""
SETTING_PROBABILITY = 0.7
CENTRAL_SHARE = 0.3
"""What follows a preposition takes part in an incident only if this share of its sense's stories have it."""


class Fitted(NamedTuple):
    """The tables that fill templates."""

    triggers: pl.DataFrame
    verb_senses: pl.DataFrame
    sense_slots: pl.DataFrame


@partitioned
def find_events(
    sentences: pl.LazyFrame,
    extractions: pl.LazyFrame,
    entity_mentions: pl.LazyFrame,
    triggers: pl.LazyFrame,
    verb_senses: pl.LazyFrame,
    sense_slots: pl.LazyFrame,
    *,
    templates_events: EventSettings,
) -> dict[str, pl.DataFrame]:
    """The events that are likelier right than wrong, their arguments, and the words that tie articles together."""
    model = Fitted(triggers.collect(), verb_senses.collect(), sense_slots.collect())
    events, arguments = events_of(
        sentences, extractions, entity_mentions, model, templates_events.min_confidence
    )
    slot = pl.col("slot")
    central = (
        slot.is_in([SUBJECT, OBJECT]) | (pl.col("family") == "<weapon>") | (pl.col("share") >= CENTRAL_SHARE)
    )
    participants = arguments.filter(
        central, ~slot.is_in([DATE, PLACE]), pl.col("about").is_null() | (slot != SUBJECT)
    ).sort("start", "slot_id")
    listed = pl.struct(*PARTICIPANT, *FILLER)
    return {
        "article_events": events.join(
            participants.group_by("event_id").agg(participants=listed), on="event_id", how="left"
        )
        .join(sentences.select(*SENTENCE, "counted").collect(), on=SENTENCE)
        .join(_lead_days(extractions, events), on="doc_id", how="left")
        .with_columns(pl.col("participants").fill_null([]), start="trigger_start", end="trigger_end"),
        "event_arguments": arguments,
        "article_words": words_of(sentences, entity_mentions).collect(),
    }


def _lead_days(extractions: pl.LazyFrame, events: pl.DataFrame) -> pl.DataFrame:
    """The day that an article's first two sentences name, if they name one and give it to no event of note.

    A parser may give it to `carrying` in `destroyed a bus carrying workers on Monday`.
    """
    noted = events.filter(~pl.col("sense").str.ends_with(">")).select(*PREDICATE, noted=True)
    return (
        extractions.filter(
            pl.col("sentence_no") < 2,
            pl.col("date_from") == pl.col("date_to"),
            ~pl.col("verb").is_in(SPEECH_VERBS),
        )
        .join(noted.lazy(), on=PREDICATE, how="left")
        .group_by("doc_id")
        .agg(
            lead_day=pl.min("date_from"),
            free=(pl.n_unique("date_from") == 1) & pl.col("noted").is_null().all(),
        )
        .filter("free")
        .drop("free")
        .collect()
    )


def events_of(
    sentences: pl.LazyFrame,
    extractions: pl.LazyFrame,
    entity_mentions: pl.LazyFrame,
    model: Fitted,
    min_confidence: float,
) -> Predicates:
    """The candidates that are likely enough, with each event's `probability` and each argument's `confidence`."""
    found = candidates(sentences, extractions, entity_mentions, model)
    events = found.clauses.with_columns(probability=probability("event")).filter(
        pl.col("probability") >= LEAST_PROBABILITY
    )
    arguments = (
        found.arguments.with_columns(fits=probability("role"))
        .join(events.select(*PREDICATE, "event_id", "verb", "hedged", "probability"), on=PREDICATE)
        .with_columns(confidence=(pl.col("probability") * pl.col("fits")).round(4))
        .filter(pl.col("confidence") >= min_confidence)
        .sort("confidence", "end", *SLOT, "clause_no", "side")
        .unique(["event_id", "slot_id", "start"], keep="last")
    )
    # A date or a place that may be another clause's is not the event's.
    sure = found.arguments.filter(probability("role") >= SETTING_PROBABILITY).join(
        events.select(*PREDICATE, "event_id"), on=PREDICATE
    )
    dated, placed = (
        pl.col("event_id").is_in(sure.filter(slot=slot)["event_id"].implode()) for slot in (DATE, PLACE)
    )
    events = events.with_columns(
        pl.when(dated).then(pl.col("date_from", "date_to")), pl.when(placed).then("place_id")
    )
    return Predicates(events, arguments)


def candidates(
    sentences: pl.LazyFrame, extractions: pl.LazyFrame, entity_mentions: pl.LazyFrame, model: Fitted
) -> Predicates:
    """Every clause that has a trigger, and every filler that has a role, with what their probabilities rest on."""
    found = predicates_of(extractions)
    clauses = found.clauses.join(model.triggers.select(*TRIGGER, "sense"), on=TRIGGER).join(
        model.verb_senses.select(
            "sense", "template_id", pl.col("^.*_share$"), forceful=pl.col("verb").is_in(FORCE_VERBS)
        ),
        on="sense",
    )
    clauses, arguments = with_circumstances(
        Predicates(clauses, found.arguments), extractions, sentences, entity_mentions
    )
    slot, named = pl.col("slot"), pl.col("kind") == "name"
    participants = arguments.group_by(PREDICATE).agg(
        definite_object=((slot == OBJECT) & (named | pl.col("quantity").is_not_null())).any(),
        has_evidence=(
            pl.col("type").is_in(["weapon", "building", "vehicle"]) | pl.col("quantity").is_not_null()
        ).any(),
        subject_known=(slot == SUBJECT).any(),
    )
    clauses = (
        _with_company(clauses, model.verb_senses)
        .join(participants, on=PREDICATE, how="left")
        .with_columns(event_id=content_id(*PREDICATE))
    )
    roles = model.sense_slots.select(*SLOT, "template_id", "slot_id", "share", role="label")
    arguments = with_slot_families(arguments.join(clauses.select(*PREDICATE, "sense"), on=PREDICATE))
    return Predicates(clauses, _with_crossings(arguments.join(roles, on=SLOT), clauses))


def _with_crossings(arguments: pl.DataFrame, clauses: pl.DataFrame) -> pl.DataFrame:
    """Add whether a filler lies `past_a_trigger` of another event, to which it may really belong."""
    others = clauses.select(*SENTENCE, other="trigger_start")
    crossed = (
        arguments.select(*PREDICATE, "sentence_no", "start")
        .join(others, on=SENTENCE)
        .filter(pl.col("other").is_between("trigger_start", "start", closed="none"))
        .select(*PREDICATE, "start", past_a_trigger=True)
        .unique()
    )
    return arguments.join(crossed, on=[*PREDICATE, "start"], how="left")


def _with_company(clauses: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
    """Add what tells a verb's senses apart: the events around it. `clauses` are in reading order.

    `others_nearby` counts the template's other senses in nearby sentences, and `force_nearby` the violent ones.
    `context_fit` is the cosine between the
    template's context and the sum of those of the other senses there, so a president who attacks the press fits ill.
    """
    if clauses.is_empty():
        return clauses.with_columns(others_nearby=0, force_nearby=0, context_fit=0.0)
    rows = clauses.select(*SENTENCE, "template_id", "sense", "forceful").join(
        senses.select("sense").with_row_index("code"), on="sense", maintain_order="left"
    )
    rows = rows.with_row_index("row")
    around = pl.concat(rows.with_columns(pl.col("sentence_no") + step) for step in range(-REACH, REACH + 1))
    near = (
        rows.join(around, on=SENTENCE)
        .filter(pl.col("code") != pl.col("code_right"))
        .select(
            "row",
            "code_right",
            pl.col("forceful_right"),
            kin=pl.col("template_id") == pl.col("template_id_right"),
        )
        .unique()
    )
    row, code, forceful, kin = (column.to_numpy() for column in near)
    vectors = context_matrix(senses)
    passages = (
        sparse.csr_array((np.ones(len(row), np.int64), (row, code)), (rows.height, senses.height)) @ vectors
    )
    kinds = _template_contexts(senses, vectors)[rows["code"].to_numpy()]
    fit = (passages * kinds).sum(axis=1) / np.maximum(
        np.linalg.norm(passages, axis=1) * np.linalg.norm(kinds, axis=1), 1
    )
    return clauses.with_columns(
        others_nearby=np.bincount(row, kin, rows.height),
        force_nearby=np.bincount(row, forceful & kin, rows.height),
        context_fit=fit.round(4),
    )


def _template_contexts(senses: pl.DataFrame, vectors: npt.NDArray[np.int64]) -> npt.NDArray[np.int64]:
    """For each sense, the sum of the contexts of its template's senses, the commoner weighing more."""
    templates = senses["template_id"].rank("dense").to_numpy() - 1
    sums = np.zeros_like(vectors)
    np.add.at(sums, templates, vectors * senses["stories"].sqrt().cast(pl.Int64).to_numpy()[:, None])
    return sums[templates]
