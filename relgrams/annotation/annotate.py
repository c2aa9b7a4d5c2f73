"""From texts to the rows of `parses`. The models are imported and loaded on first use, once a process."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING

import polars as pl

from relgrams.annotation.fetching import fetch_pipeline, fetch_tagger
from relgrams.annotation.settings import SPACY_ENTITIES, ModelSettings
from relgrams.schemas.annotation import PARSES

if TYPE_CHECKING:
    from relgrams.annotation.names import NameFinder
    from relgrams.annotation.parsing import Parser

BATCH_BYTES = 400_000
"""The text that is worked on at once."""

_VISIBLE = r"[^\s\x1c-\x1f]"


def fetch_models(models: ModelSettings) -> dict[str, str]:
    """Download the models that are missing. Returns each one's name and exact version."""
    found = [fetch_pipeline(models.parser)]
    if models.entities != SPACY_ENTITIES:
        found.append(fetch_tagger(models.entities))
    return {model.name: model.version for model in found}


@lru_cache(maxsize=2)
def _load(models: ModelSettings) -> tuple["Parser", "NameFinder"]:
    from relgrams.annotation.names import NameFinder
    from relgrams.annotation.parsing import Parser

    parser = Parser(fetch_pipeline(models.parser), entities=models.entities == SPACY_ENTITIES)
    if models.entities == SPACY_ENTITIES:
        return parser, NameFinder(parser.recognize, exact=False, whole=models.tag_every_sentence)
    from relgrams.annotation.tagging import FlairTagger

    tagger = FlairTagger(fetch_tagger(models.entities), full_precision=models.full_precision)
    return parser, NameFinder(tagger, exact=tagger.exact, whole=models.tag_every_sentence)


def annotate(texts: pl.DataFrame, models: ModelSettings, *, threads: int | None = None) -> pl.DataFrame:
    """The rows of `parses` for each `text_id` and `text`. A text's rows depend on that text alone.

    `threads` limits the cores that the models use; by default they use all.
    """
    texts = texts.select("text_id", pl.col("text").cast(pl.String)).filter(
        pl.col("text").str.contains(_VISIBLE)
    )
    if texts.is_empty():
        return PARSES.empty()
    batch_no = pl.col("text").str.len_bytes().cast(pl.Int64).cum_sum() // BATCH_BYTES
    found = []
    with _limited_to(threads):
        parser, find_names = _load(models)
        for _, batch in texts.group_by(batch_no.alias("batch"), maintain_order=True):
            found.append(find_names(parser(batch, models.sentence_tokens)))
    return PARSES.conform(pl.concat(found))


@contextmanager
def _limited_to(threads: int | None) -> Iterator[None]:
    import torch
    from threadpoolctl import threadpool_limits

    before = torch.get_num_threads()
    torch.set_num_threads(threads or before)
    try:
        with threadpool_limits(threads, user_api="blas"):
            yield
    finally:
        torch.set_num_threads(before)
