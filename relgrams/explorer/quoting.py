"""Sentences as evidence: where each is from, and which spans of it to mark."""

from collections.abc import Iterable, Mapping
from typing import Any

import polars as pl

from relgrams.explorer.resident import SENTENCE
from relgrams.release.tables import Tables

View = dict[str, Any]


def with_sentences(release: Tables, rows: pl.DataFrame) -> pl.DataFrame:
    """`rows`, in order, with the `sentence` that each points at, its `sentence_start`, `title` and `date`."""
    sentences = release.rows("sentences", rows["doc_id"], SENTENCE).rename(
        {"text": "sentence", "start": "sentence_start"}
    )
    documents = release.rows("documents", rows["doc_id"], ["doc_id", "title", "date"])
    return (
        rows.lazy()
        .join(sentences, on=["doc_id", "sentence_no"], how="left", maintain_order="left")
        .join(documents, on="doc_id", how="left", maintain_order="left")
        .collect()
    )


def pieces(sentence: str | None, offset: int, spans: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """Cut a sentence that starts at `offset` into plain and marked pieces. A span has `start`, `end` and `mark`."""
    cut, done, text = [], 0, sentence or ""
    for span in sorted((span for span in spans if span["start"] is not None), key=lambda span: span["start"]):
        start, end = span["start"] - offset, span["end"] - offset
        if done <= start < end <= len(text):
            cut += [{"text": text[done:start], "mark": None}, {"text": text[start:end], "mark": span["mark"]}]
            done = end
    return [piece for piece in [*cut, {"text": text[done:], "mark": None}] if piece["text"]]


def quoted(row: Mapping[str, Any], parts: Iterable[str]) -> View:
    """A row of `with_sentences`, with the spans `PART_start` to `PART_end` marked."""
    spans = [{"start": row[f"{part}_start"], "end": row[f"{part}_end"], "mark": part} for part in parts]
    about = {name: row[name] for name in ("doc_id", "sentence_no", "title", "date")}
    return about | {"pieces": pieces(row["sentence"], row["sentence_start"], spans)}


def events_in(filled: pl.DataFrame) -> list[View]:
    """Each event of `filled`, with its roles and its marked sentences.

    A row has the columns of `event_arguments` and of `with_sentences`, its `slot`'s label and its `slot_rank`.
    """
    events = []
    for rows in filled.partition_by("doc_id", "event_id", maintain_order=True):
        roles = rows.sort("slot_rank", "start").select("slot", "slot_rank", text=pl.coalesce("text", "head"))
        sentences = [
            pieces(
                part["sentence"][0],
                part["sentence_start"][0],
                part.select("start", "end", mark="slot_rank").to_dicts(),
            )
            for part in rows.sort("sentence_no").partition_by("sentence_no", maintain_order=True)
        ]
        about = rows.select(
            pl.selectors.by_name("doc_id", "title", "date", "template_id", "template", require_all=False)
        )
        events.append(
            about.row(0, named=True)
            | {"roles": roles.unique(maintain_order=True).to_dicts(), "sentences": sentences}
        )
    return events
