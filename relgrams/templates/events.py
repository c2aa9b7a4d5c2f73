"""The stage that fills the templates from every article."""

from collections.abc import Iterator

import polars as pl

from relgrams.schemas.templates import EVENT_ARGUMENTS
from relgrams.templates.filling import fill
from relgrams.templates.settings import EventSettings

BATCH_DOCUMENTS = 5000


def fill_events(
    extractions: pl.LazyFrame,
    sentences: pl.LazyFrame,
    template_cues: pl.LazyFrame,
    slot_places: pl.LazyFrame,
    *,
    templates_events: EventSettings,
) -> dict[str, Iterator[pl.DataFrame]]:
    """The filled slots of each article, a batch of articles at a time."""

    def batches() -> Iterator[pl.DataFrame]:
        cues, places = template_cues.collect(), slot_places.collect()
        articles = extractions.select(pl.col("doc_id").unique().sort()).collect()
        if articles.is_empty():
            yield EVENT_ARGUMENTS.empty()
        for batch in articles.iter_slices(BATCH_DOCUMENTS):
            within = pl.col("doc_id").is_between(pl.lit(batch.item(0, 0)), pl.lit(batch.item(-1, 0)))
            tuples, texts = extractions.filter(within).collect(), sentences.filter(within)
            yield fill(tuples, texts, cues, places, templates_events.min_confidence)

    return {"event_arguments": batches()}
