"""Running the template stages on frames, with no store."""

import inspect
from datetime import date

import polars as pl

from relgrams.annotation.annotate import annotate
from relgrams.annotation.settings import ModelSettings
from relgrams.buckets import ONE_BUCKET
from relgrams.entities.listing import list_entities
from relgrams.entities.texts import resolve_parses
from relgrams.query.templates import TemplateQueries
from relgrams.schemas.catalogue import TABLES
from relgrams.settings import Settings
from relgrams.templates.stages import STAGES
from tests.grams.corpora import gathered


def read(articles):
    """The tables that the template stages start from. An article's `id` is its `doc_id`."""
    rows = [(each["id"], each["text"], date.fromisoformat(each["date"])) for each in articles]
    documents = pl.DataFrame(rows, ["doc_id", "text", "date"], orient="row").with_columns(
        text_id="doc_id", url="doc_id", title="doc_id", publisher="doc_id"
    )
    parses = annotate(documents.select("text_id", "text"), ModelSettings(entities="spacy"))
    resolved = resolve_parses(documents.drop("text"), parses, Settings().entities)
    resolved |= list_entities(resolved["document_entities"].lazy())
    return {
        **{name: TABLES[name].typed(rows.lazy()).collect() for name, rows in resolved.items()},
        "documents": documents,
        "sentences": parses.select(
            pl.col("text_id").alias("doc_id"), "sentence_no", "start", "text", counted=True
        ),
    }


def only(tables, wanted):
    """The tables of the articles whose `doc_id` is `wanted`."""
    return {name: rows.filter(wanted) if "doc_id" in rows.columns else rows for name, rows in tables.items()}


def build(tables, **template_settings):
    """A release of the template tables and their inputs."""
    settings = Settings(templates=template_settings, models={"entities": "spacy"})
    frames = dict(tables)
    given = {f"templates_{name}": section for name, section in settings.templates}
    given |= {"resources": settings.resources, "buckets": ONE_BUCKET}
    for stage in STAGES:
        names = inspect.signature(stage).parameters
        given |= {f"earlier_{name}": rows.lazy().clear() for name, rows in frames.items()}
        made = stage(**{name: frames[name].lazy() if name in frames else given[name] for name in names})
        frames |= gathered(made)
    return TemplateQueries({name: rows.lazy() for name, rows in frames.items()}, settings.model_dump())
