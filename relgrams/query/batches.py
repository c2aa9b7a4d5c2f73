"""New text, read as a release's own corpus was: into sentences and tuples, a batch of documents at a time."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from relgrams.annotation.settings import SPACY_ENTITIES, ModelSettings
from relgrams.entities.texts import read_texts
from relgrams.errors import RelgramsError
from relgrams.reading.records import read_articles
from relgrams.settings import Settings, load_settings

log = logging.getLogger(__name__)

BATCH_CHARACTERS = 2_000_000
LABELS = ("source_id", "source", "date", "title")


class Batch(NamedTuple):
    """Frames that `doc_id` joins. It is the document's index among all the texts, as a string."""

    documents: pl.DataFrame
    """`doc_id`, `source_id` (the index again, for bare texts) and whichever other `LABELS` were given."""
    sentences: pl.DataFrame
    extractions: pl.DataFrame
    entity_mentions: pl.DataFrame


Texts = str | Path | Iterable[str | None] | Iterable[Path] | pl.DataFrame | Batch
"""One text or several, the `Path`s of files or folders, a frame with a `text` column, or what has been read."""


def read_batches(texts: Texts, settings: Settings | None, recorded: Mapping[str, Any]) -> Iterator[Batch]:
    """At least one batch. `recorded` is the release's settings, and `settings` by default the user's own."""
    if isinstance(texts, Batch):
        yield texts
        return
    settings = settings or load_settings()
    documents, bodies = _documents(texts, settings)
    models = _models(settings, recorded)
    for start, end in _runs(bodies):
        index = (pl.col("doc_id").cast(pl.Int64) + start).cast(pl.String)
        batch = documents[start:end]
        dates = batch["date"].cast(pl.Date, strict=False).to_list() if "date" in batch.columns else None
        read = read_texts(bodies[start:end], models, dates)
        tables = (read.sentences, read.extractions, read.entity_mentions)
        yield Batch(batch, *(rows.with_columns(index) for rows in tables))


def _models(settings: Settings, recorded: Mapping[str, Any]) -> ModelSettings:
    """The user's models. A release may come from anywhere, so it cannot name one to download and run."""
    models, used = settings.models, recorded["models"]
    if used["entities"] == SPACY_ENTITIES and "entities" not in models.model_fields_set:
        models = models.model_copy(update={"entities": SPACY_ENTITIES})
    for name in ("parser", "entities"):
        if Path(used[name]).name != Path(getattr(models, name)).name:
            log.warning("The release was made with models.%s=%s, so its tuples may differ.", name, used[name])
    return models


def _documents(texts: Texts, settings: Settings) -> tuple[pl.DataFrame, list[Any]]:
    if isinstance(texts, pl.DataFrame):
        if "text" not in texts.columns:
            raise RelgramsError(f"The frame has no `text` column, only {', '.join(texts.columns)}.")
        labels, bodies = [texts[name] for name in LABELS if name in texts.columns], texts["text"].to_list()
    else:
        labels, bodies = [], [texts] if isinstance(texts, str | Path) else list(texts)
        if bodies and all(isinstance(body, Path) for body in bodies):
            return _documents(read_articles(map(str, bodies), settings.reading), settings)
    index = pl.int_range(len(bodies), eager=True).cast(pl.String)
    return pl.DataFrame({"doc_id": index, "source_id": index}).with_columns(labels), bodies


def _runs(bodies: list[Any]) -> Iterator[tuple[int, int]]:
    start = size = 0
    for end, body in enumerate(bodies):
        if size >= BATCH_CHARACTERS:
            yield start, end
            start, size = end, 0
        size += len(body) if isinstance(body, str) else 0
    yield start, len(bodies)
