"""The stage that gives each document's mentions, tuples and quotes their entities."""

import polars as pl

from relgrams.corpus.positions import number_tuples
from relgrams.entities.bodies import link_bodies
from relgrams.entities.dates import with_dates
from relgrams.entities.keys import with_keys
from relgrams.entities.linking import link_names, link_places
from relgrams.entities.settings import EntitySettings
from relgrams.ids import content_id
from relgrams.stage_kinds import partitioned

_SENTENCE = ("doc_id", "sentence_no")
_IDS = {"arg1_name": "arg1_entity_id", "arg2_name": "arg2_entity_id", "speaker_name": "speaker_id"}
_NARROW = ["text_id", "sentence_no", "clause_no", "core", "arg1", "rel", "arg2", "time", "tense", *_IDS]


@partitioned
def resolve(
    documents: pl.LazyFrame,
    sentences: pl.LazyFrame,
    clauses: pl.LazyFrame,
    quotations: pl.LazyFrame,
    text_names: pl.LazyFrame,
    known_names: pl.LazyFrame,
    short_names: pl.LazyFrame,
    companions: pl.LazyFrame,
    national_bodies: pl.LazyFrame,
    *,
    entities: EntitySettings,
) -> dict[str, pl.LazyFrame]:
    """Give each document the names, tuples and quotes of its text, with their entities."""
    texts = documents.select("doc_id", "text_id", "date")
    names = with_keys(text_names, entities).join(texts, on="text_id").sort("doc_id", "start").collect()
    linked = link_names(names, *pl.collect_all([known_names, short_names, companions]))
    located = link_places(
        names.drop("type", "local_name").join(linked, on=["doc_id", "key"], maintain_order="left")
    )
    mentions = (
        link_bodies(located, national_bodies, known_names)
        .with_columns(entity_id=content_id("entity_key"))
        .lazy()
    )

    named = _first_mentions(mentions)
    counted = sentences.select(*_SENTENCE, "counted").join(texts, on="doc_id")
    forms = mentions.group_by("doc_id", "entity_id", "form")
    return {
        "entity_mentions": mentions,
        "document_entities": forms.agg(pl.col("name", "type", "geonames_id").min(), mentions=pl.len()),
        "quotes": _with_entities(quotations.join(texts, on="text_id").collect(), named).lazy(),
        "extractions": _tuples(clauses.collect(), counted, named).lazy(),
    }


def _tuples(clauses: pl.DataFrame, sentences: pl.LazyFrame, named: pl.DataFrame) -> pl.DataFrame:
    """The clauses are wide, so a few columns are joined and sorted, and the rest are copied once."""
    narrow = clauses.lazy().select(_NARROW).with_row_index().join(sentences, on=["text_id", "sentence_no"])
    rows = number_tuples(with_dates(narrow), pl.col("counted")).collect()
    return _with_entities(rows, named).drop("index").hstack(clauses.drop(_NARROW)[rows["index"]])


def _first_mentions(mentions: pl.LazyFrame) -> pl.DataFrame:
    """Each full name's entity in each sentence. An `Iraqi` or the `Iraqis` who do something are not Iraq."""
    named = mentions.filter(~pl.col("demonym"), ~pl.col("nested")).sort("sentence_no", "start")
    firsts = named.select(*_SENTENCE, "full_name", "entity_id").unique(
        [*_SENTENCE, "full_name"], keep="first", maintain_order=True
    )
    return firsts.collect()


def _with_entities(rows: pl.DataFrame, named: pl.DataFrame) -> pl.DataFrame:
    """Add the entity of each full name.

    A full name has one entity in its document, unless the user has split its forms. So the nearest mention decides.
    """
    for name, entity_id in _IDS.items():
        if name in rows:
            asked = rows.select(*_SENTENCE, full_name=name).with_row_index().drop_nulls().sort("sentence_no")
            found = asked.join_asof(
                named,
                on="sentence_no",
                by=["doc_id", "full_name"],
                strategy="nearest",
                check_sortedness=False,
            )
            ids = pl.Series(entity_id, dtype=pl.Int64).extend_constant(None, rows.height)
            rows = rows.with_columns(ids.scatter(found["index"], found["entity_id"]))
    return rows
