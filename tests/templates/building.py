"""Running the template stages on frames, with no store."""

import inspect

import polars as pl

from relgrams.grams.levels import TYPED_PARTS, generalize
from relgrams.query.templates import TemplateQueries
from relgrams.schemas.catalogue import TABLES
from relgrams.settings import Settings
from relgrams.templates.stages import STAGES


def build(extractions, sentences, **template_settings):
    """A release of the template tables and their inputs."""
    settings = Settings(templates=template_settings, models={"entities": "spacy"})
    forms = generalize(extractions.drop_nulls("position").select(TYPED_PARTS))
    frames = {
        "extractions": extractions,
        "sentences": sentences,
        "documents": sentences.select(pl.col("doc_id").unique(), date=pl.lit(None, pl.Date)),
        "tuples": forms.select(TABLES["tuples"].schema.names()).unique(),
    }
    given = {f"templates_{name}": section for name, section in settings.templates}
    given["resources"] = settings.resources
    for stage in STAGES:
        names = inspect.signature(stage).parameters
        made = stage(**{name: frames[name].lazy() if name in frames else given[name] for name in names})
        for name, rows in made.items():
            frames[name] = TABLES[name].conform(rows if isinstance(rows, pl.DataFrame) else pl.concat(rows))
    return TemplateQueries({name: rows.lazy() for name, rows in frames.items()}, settings.model_dump())
