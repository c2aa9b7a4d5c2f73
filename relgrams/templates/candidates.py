"""Every clause that has a trigger, and every filler that has a role, with what their probabilities rest on."""

from typing import NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

from relgrams.english.conflict import HARM_VERBS
from relgrams.english.verb_classes import SPEECH_VERBS
from relgrams.ids import content_id
from relgrams.templates.circumstances import with_circumstances
from relgrams.templates.contexts import context_matrix
from relgrams.templates.members import REACH, best_first
from relgrams.templates.predicates import (
    IS_NAMED_PERSON,
    OBJECT,
    PREDICATE,
    SENTENCE,
    SUBJECT,
    Predicates,
    predicates_of,
)
from relgrams.templates.senses import TRIGGER
from relgrams.templates.slots import SLOT, with_slot_families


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
    before = pl.col("sentence").str.head(pl.col("trigger_start") - pl.col("sentence_start")).str.tail(20)
    clauses = (
        _with_context_features(clauses, known, senses)
        .join(
            _argument_features(found.arguments.join(clauses, on=PREDICATE, how="semi"), extractions),
            on=PREDICATE,
            how="left",
        )
        .with_columns(
            event_id=content_id(*PREDICATE),
            next_word=after.str.extract(r"^ (\w+)").str.to_lowercase(),
            previous_word=before.str.extract(r"(\w+)[ -]$").str.to_lowercase(),
        )
    )
    of_clause = clauses.select(
        *PREDICATE,
        *(
            "event_id",
            "sense",
            "listed",
            "object",
            "verb",
            "sense_verb",
            "trigger_end",
            "sentence",
            "sentence_start",
        ),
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
    return Predicates(clauses, _with_position_features(_with_namesakes(arguments, entity_mentions), known))


def _with_namesakes(arguments: pl.DataFrame, entity_mentions: pl.LazyFrame) -> pl.DataFrame:
    """Add whether a bare surname `has_namesake`: two in its article, or one in its own sentence."""
    people = entity_mentions.filter(pl.col("type") == "person", pl.col("text").str.contains(" "))
    words = people.select(*SENTENCE, "entity_id", written=pl.col("text").str.split(" ")).explode("written")
    bearers = words.group_by("doc_id", "written").agg(bearers=pl.n_unique("entity_id"), lines="sentence_no")
    namesake = (pl.col("bearers") > 1) | pl.col("lines").list.contains(pl.col("sentence_no"))
    return (
        arguments.join(bearers.collect(), on=["doc_id", "written"], how="left", maintain_order="left")
        .with_columns(has_namesake=namesake)
        .drop("bearers", "lines")
    )


def _argument_features(arguments: pl.DataFrame, extractions: pl.LazyFrame) -> pl.DataFrame:
    """What a clause's arguments say of its sense. Whoever `speaks` in the article mostly attacks in words."""
    slot, counted = pl.col("slot"), pl.col("quantity").is_not_null()
    speakers = (
        extractions.filter(pl.col("verb").is_in(SPEECH_VERBS))
        .select("doc_id", entity_id="arg1_entity_id", speaks=True)
        .unique()
    )
    noun = pl.when(pl.col("kind") != "name").then("last_word")
    sides = {
        f"{side}_{name}": pl.when(slot == side).then(value)
        for side in (SUBJECT, OBJECT)
        for name, value in {
            "head": noun,
            "type": pl.concat_str("kind", "type", separator=" "),
            "speaks": IS_NAMED_PERSON & pl.col("speaks"),
        }.items()
    }
    rows = arguments.join(speakers.collect(), on=["doc_id", "entity_id"], how="left").select(
        *PREDICATE,
        **sides,
        definite_object=(slot == OBJECT) & ((pl.col("kind") == "name") | counted),
        has_evidence=pl.col("type").is_in(["weapon", "building", "vehicle"]) | counted,
    )
    return rows.group_by(PREDICATE).agg(pl.all().max())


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
