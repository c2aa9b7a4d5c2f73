"""Labelled relation sets as mentions, parsed by the project's own models."""

from pathlib import Path
from typing import Any

import polars as pl

from relgrams.annotation.annotate import annotate
from relgrams.annotation.settings import ModelSettings
from relgrams.downloads import cache_folder
from relgrams.extraction.paths import path_between

SETS = ("nyt24", "fewrel_val_wiki")


def labelled_mentions(data: Path, name: str) -> pl.DataFrame:
    """`arg1`, `path`, `arg2`, their types and `label`, for each pair of spans that has one label.

    The parses are kept in the cache. Types are those of spaCy's recognizer.
    """
    rows = pl.read_ndjson(data / "relations" / f"{name}.jsonl.gz", infer_schema_length=None)
    rows = rows.drop_nulls(["arg1_span", "arg2_span"])
    pair = pl.concat_list("arg1", "arg2").list.sort().list.join("\n")
    rows = rows.filter(pl.col("relation").n_unique().over("sentence", pair) == 1)
    rows = rows.with_columns(text_id=pl.col("id").first().over("sentence"))
    cached = cache_folder() / f"benchmark-parses-{name}.parquet"
    if not cached.exists():
        texts = rows.select("text_id", text="sentence").unique(maintain_order=True)
        annotate(texts, ModelSettings(entities="spacy")).write_parquet(cached)
    parses = pl.read_parquet(cached).rows_by_key("text_id", named=True)
    return pl.DataFrame([_mention(row, parses[row["text_id"]]) for row in rows.iter_rows(named=True)])


def _mention(row: dict[str, Any], sentences: list[dict[str, Any]]) -> dict[str, str]:
    (first, arg1), (second, arg2) = sorted((tuple(row[f"{arg}_span"]), row[arg]) for arg in ("arg1", "arg2"))
    paths = (path_between(sentence, first, second) for sentence in sentences)
    return {
        "arg1": arg1,
        "path": next(filter(None, paths), ""),
        "arg2": arg2,
        "arg1_type": _type(sentences, first),
        "arg2_type": _type(sentences, second),
        "label": row.get("relation_name") or row["relation"],
    }


def _type(sentences: list[dict[str, Any]], span: tuple[int, ...]) -> str:
    """The type of the span's last tagged token."""
    tags = [
        tag[2:]
        for sentence in sentences
        for offset, tag in zip(sentence["offsets"], sentence["entities"] or (), strict=False)
        if tag != "O" and span[0] <= sentence["start"] + offset < span[1]
    ]
    return tags[-1] if tags else "other"
