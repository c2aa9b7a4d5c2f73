"""The tuples and names of any texts, with no store."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

import polars as pl

from relgrams.annotation.annotate import annotate
from relgrams.annotation.settings import ModelSettings
from relgrams.entities.fitting import fit_names
from relgrams.entities.resolving import resolve
from relgrams.entities.settings import EntitySettings
from relgrams.errors import RelgramsError
from relgrams.extraction.stages import extract_rules
from relgrams.schemas.annotation import PARSES
from relgrams.schemas.entities import ENTITY_MENTIONS, EXTRACTIONS, QUOTES
from relgrams.settings import load_settings

_SURROGATE = re.compile(r"[\ud800-\udfff]")


class TextTables(NamedTuple):
    """Rows of the tables of these names. `doc_id` is a text's index, as a string."""

    sentences: pl.DataFrame
    extractions: pl.DataFrame
    entity_mentions: pl.DataFrame
    quotes: pl.DataFrame


def extract(texts: Iterable[str | None] | str, *, models: ModelSettings | None = None) -> pl.DataFrame:
    """The tuples of each text, in order, as rows of `extractions`. `doc_id` is the text's index, as a string.

    A text that is None or blank gives no rows. Offsets are code points of the text as given.
    """
    return read_texts(texts, models).extractions


def read_texts(
    texts: Iterable[str | None] | str,
    models: ModelSettings | None = None,
    dates: Sequence[date | None] | None = None,
) -> TextTables:
    """Read texts as a corpus of their own, in which every sentence counts. `dates` are their days of publication."""
    listed = [texts] if isinstance(texts, str) else list(texts)
    documents = pl.DataFrame(
        {
            "text_id": [str(index) for index in range(len(listed))],
            "text": [_storable(index, text) for index, text in enumerate(listed)],
            "date": [None] * len(listed) if dates is None else dates,
        },
        schema={"text_id": pl.String, "text": pl.String, "date": pl.Date},
    ).filter(pl.col("text").str.strip_chars() != "")
    if documents.is_empty():
        parses = PARSES.empty()
    else:
        parses = annotate(documents.drop("date"), models or load_settings().models)
    sentences = parses.select(pl.col("text_id").alias("doc_id"), "sentence_no", "start", "text")
    found = resolve_parses(documents.with_columns(doc_id="text_id"), parses, EntitySettings())
    index = pl.col("doc_id").cast(pl.Int64)
    return TextTables(
        sentences.sort(index, "sentence_no"),
        *(
            table.conform(found[table.name]).sort(index, maintain_order=True).collect()
            for table in (EXTRACTIONS, ENTITY_MENTIONS, QUOTES)
        ),
    )


def resolve_parses(
    documents: pl.DataFrame, parses: pl.DataFrame, settings: EntitySettings
) -> dict[str, pl.LazyFrame]:
    """The tables of `resolve` for documents, with `doc_id`, `text_id` and `date`, that are the whole corpus."""
    found = {name: rows.lazy() for name, rows in extract_rules(parses.lazy()).items()}
    fitted = fit_names(documents.lazy(), found["text_names"], entities=settings)
    sentences = parses.join(documents, on="text_id").select("doc_id", "sentence_no", counted=True)
    return resolve(
        documents.lazy(),
        sentences.lazy(),
        found["clauses"],
        found["quotations"],
        found["text_names"],
        **{name: rows.lazy() for name, rows in fitted.items()},
        entities=settings,
    )


def _storable(index: int, text: object) -> str:
    """The text with U+FFFD for each lone surrogate, which Arrow cannot hold. Offsets stay as they were."""
    if isinstance(text, str):
        return _SURROGATE.sub("\ufffd", text)
    if text is None or str(text) in ("nan", "<NA>"):  # pandas' missing values
        return ""
    raise RelgramsError(f"Text {index} is of type {type(text).__name__}; each must be a string or None.")
