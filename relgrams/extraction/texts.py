"""Tuples of any texts, with no store."""

import re
from collections.abc import Iterable

import polars as pl

from relgrams.annotation.annotate import annotate
from relgrams.annotation.settings import ModelSettings
from relgrams.corpus.positions import number_tuples
from relgrams.errors import RelgramsError
from relgrams.extraction.stages import extract_rules
from relgrams.schemas.annotation import PARSES
from relgrams.schemas.entities import EXTRACTIONS
from relgrams.settings import load_settings

_SURROGATE = re.compile(r"[\ud800-\udfff]")


def extract(texts: Iterable[str | None] | str, *, models: ModelSettings | None = None) -> pl.DataFrame:
    """The tuples of each text, in order, as rows of `extractions`. `doc_id` is the text's index, as a string.

    A text that is None or blank gives no rows. Offsets are code points of the text as given.
    """
    return read_texts(texts, models)[1]


def read_texts(
    texts: Iterable[str | None] | str, models: ModelSettings | None = None
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The `doc_id`, `sentence_no`, `start` and `text` of every sentence, and the tuples as `extract` gives them."""
    listed = [texts] if isinstance(texts, str) else list(texts)
    frame = pl.DataFrame(
        [(str(index), _storable(index, text)) for index, text in enumerate(listed)],
        schema={"text_id": pl.String, "text": pl.String},
        orient="row",
    ).filter(pl.col("text").str.strip_chars() != "")
    parses = PARSES.empty() if frame.is_empty() else annotate(frame, models or load_settings().models)
    clauses = extract_rules(parses.lazy())["clauses"].rename({"text_id": "doc_id"})
    sentences = parses.select(pl.col("text_id").alias("doc_id"), "sentence_no", "start", "text")
    index = pl.col("doc_id").cast(pl.Int64)
    return (
        sentences.sort(index, "sentence_no"),
        EXTRACTIONS.conform(number_tuples(clauses)).sort(index, maintain_order=True),
    )


def _storable(index: int, text: object) -> str:
    """The text with U+FFFD for each lone surrogate, which Arrow cannot hold. Offsets stay as they were."""
    if isinstance(text, str):
        return _SURROGATE.sub("\ufffd", text)
    if text is None or str(text) in ("nan", "<NA>"):  # pandas' missing values
        return ""
    raise RelgramsError(f"Text {index} is of type {type(text).__name__}; each must be a string or None.")
