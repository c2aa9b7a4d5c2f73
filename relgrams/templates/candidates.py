"""Every clause that has a trigger, and every filler that has a role, with what their probabilities rest on."""

from typing import NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

from relgrams.english.conflict import HARM_VERBS
from relgrams.ids import content_id
from relgrams.templates.circumstances import with_circumstances
from relgrams.templates.contexts import context_matrix
from relgrams.templates.members import REACH, best_first
from relgrams.templates.predicates import OBJECT, PREDICATE, SENTENCE, SUBJECT, Predicates, predicates_of
from relgrams.templates.roles import SLOT, with_slot_families
from relgrams.templates.senses import TRIGGER


class Fitted(NamedTuple):
    """The tables that fill templates."""

    triggers: pl.DataFrame
    verb_senses: pl.DataFrame
    sense_slots: pl.DataFrame


def candidates(
    sentences: pl.LazyFrame, extractions: pl.LazyFrame, entity_mentions: pl.LazyFrame, model: Fitted
) -> Predicates:
    found, senses = predicates_of(extractions), best_first(model.verb_senses).with_row_index("code")
    known = found.clauses.join(model.triggers.select(*TRIGGER, "sense"), on=TRIGGER).join(
        senses.drop("context", "label", "stories").rename({"verb": "sense_verb"}), on="sense"
    )
    clauses, arguments = with_circumstances(
        Predicates(known.drop_nulls("template_id"), found.arguments), extractions, sentences, entity_mentions
    )
    after = pl.col("sentence").str.slice(pl.col("trigger_end") - pl.col("sentence_start"), 20)
    clauses = (
        _with_context_features(clauses, known, senses)
        .join(
            _argument_features(found.arguments.join(clauses, on=PREDICATE, how="semi")),
            on=PREDICATE,
            how="left",
        )
        .with_columns(
            event_id=content_id(*PREDICATE), next_word=after.str.extract(r"^ (\w+)").str.to_lowercase()
        )
    )
    of_clause = clauses.select(
        *PREDICATE,
        *("event_id", "sense", "listed", "trigger_end", "sentence", "sentence_start"),
        gerund=pl.col("trigger").str.to_lowercase().str.ends_with("ing"),
    )
    roles = model.sense_slots.select(*SLOT, "template_id", "slot_id", "share", role="label")
    arguments = with_slot_families(arguments.join(of_clause, on=PREDICATE)).join(roles, on=SLOT)
    names = (
        entity_mentions.filter(~pl.col("nested"))
        .group_by("doc_id", "end")
        .agg(name_confidence=pl.min("confidence"))
    )
    arguments = arguments.join(names.collect(), on=["doc_id", "end"], how="left")
    return Predicates(clauses, _with_position_features(arguments, known))


def _argument_features(arguments: pl.DataFrame) -> pl.DataFrame:
    slot, counted = pl.col("slot"), pl.col("quantity").is_not_null()
    rows = arguments.select(
        *PREDICATE,
        definite_object=(slot == OBJECT) & ((pl.col("kind") == "name") | counted),
        has_evidence=pl.col("type").is_in(["weapon", "building", "vehicle"]) | counted,
        subject_head=pl.when(slot == SUBJECT).then("last_word"),
        subject_type=pl.when(slot == SUBJECT).then("type"),
        object_type=pl.when(slot == OBJECT).then("type"),
    )
    return rows.group_by(PREDICATE).agg(
        pl.any("definite_object", "has_evidence"), pl.min("subject_head", "subject_type", "object_type")
    )


def _with_position_features(arguments: pl.DataFrame, clauses: pl.DataFrame) -> pl.DataFrame:
    """Add the text `between` a filler and its trigger, and whether it lies `past_a_trigger` of another event."""
    start, end = pl.coalesce("written_start", "start"), pl.coalesce("written_end", "end")
    arguments = arguments.with_row_index("filler").with_columns(
        gap_start=pl.min_horizontal(end, "trigger_end"), gap_end=pl.max_horizontal(start, "trigger_start")
    )
    crossing = (
        arguments.select(*SENTENCE, "filler", "gap_start", "gap_end")
        .join(clauses.select(*SENTENCE, "trigger_start"), on=SENTENCE)
        .filter(pl.col("trigger_start").is_between("gap_start", "gap_end", closed="left"))
    )
    length = (pl.col("gap_end") - pl.col("gap_start")).clip(0)
    return arguments.with_columns(
        between=pl.col("sentence").str.slice(pl.col("gap_start") - pl.col("sentence_start"), length),
        past_a_trigger=pl.col("filler").is_in(crossing["filler"].implode()),
        rivals=pl.len().over("event_id", "slot"),
    )


def _with_context_features(clauses: pl.DataFrame, known: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
    """Add what tells a verb's senses apart: the `known` clauses around it, which need have no template.

    `others_nearby` and `others_in_article` count the template's other senses, and `harm_nearby` the senses that are
    surely violent. `context_fit` is the cosine between the template's context and the sum of those of the other
    senses nearby, so a president who attacks the press fits ill.
    """
    if clauses.is_empty():
        return clauses.with_columns(
            others_nearby=0, others_in_article=0, harm_nearby=0, harm_share=0.0, context_fit=0.0
        )
    # Sentences are numbered through all the articles, with room between them.
    known = known.with_columns(
        line=pl.col("doc_id").rank("dense").cast(pl.Int64) * 2**32 + pl.col("sentence_no")
    )
    harm = pl.col("sense").is_in(HARM_VERBS)
    articles = known.group_by("doc_id").agg(harm_share=harm.mean())
    rows = clauses.select(*PREDICATE).join(known, on=PREDICATE, maintain_order="left")
    rows = rows.select("line", "code", "template_id").with_row_index("row")
    around = pl.concat(
        known.select(pl.col("line") + step, "code", "template_id", harm=harm)
        for step in range(-REACH, REACH + 1)
    ).unique()
    near = rows.join(around, on="line").filter(pl.col("code") != pl.col("code_right"))
    same_template = pl.col("template_id").eq_missing(pl.col("template_id_right"))
    row, code, harms, kin = (
        column.to_numpy() for column in near.select("row", "code_right", "harm", same_template)
    )
    vectors = context_matrix(senses).astype(np.float64)
    passages = sparse.csr_array((np.ones(len(row)), (row, code)), (rows.height, senses.height)) @ vectors
    templates = senses["template_id"].fill_null("").rank("dense").to_numpy() - 1
    sums = np.zeros_like(vectors)
    np.add.at(sums, templates, vectors * senses["stories"].sqrt().floor().to_numpy()[:, None])
    own = sums[templates[rows["code"].to_numpy()]]
    lengths = np.linalg.norm(passages, axis=1) * np.linalg.norm(own, axis=1)
    return clauses.with_columns(
        others_nearby=np.bincount(row, kin, rows.height),
        others_in_article=pl.n_unique("sense").over("doc_id", "template_id") - 1,
        harm_nearby=np.bincount(row, harms, rows.height),
        context_fit=((passages * own).sum(axis=1) / np.maximum(lengths, 1)).round(4),
    ).join(articles, on="doc_id")
