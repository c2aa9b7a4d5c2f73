"""The stage that fills the templates from every article."""

from collections.abc import Iterator

import polars as pl

from relgrams.corpus.ranges import article_ranges
from relgrams.templates.filling import fill
from relgrams.templates.portions import BATCH_TUPLES
from relgrams.templates.settings import EventSettings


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
        for within in article_ranges(extractions, BATCH_TUPLES):
            tuples, texts = extractions.filter(within).collect(), sentences.filter(within)
            yield fill(tuples, texts, cues, places, templates_events.min_confidence)

    return {"event_arguments": batches()}
