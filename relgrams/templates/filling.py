"""Events: templates filled from an article's tuples. Each depends on its own article alone."""

import polars as pl

from relgrams.ids import content_id
from relgrams.schemas.templates import EVENT_ARGUMENTS
from relgrams.templates.cues import CUE
from relgrams.templates.passages import PASSAGE, evoked, hits_of
from relgrams.templates.predicates import TUPLE, arguments_of
from relgrams.templates.roles import CELL, with_families


def fill(
    extractions: pl.DataFrame,
    sentences: pl.LazyFrame,
    template_cues: pl.DataFrame,
    slot_places: pl.DataFrame,
    min_confidence: float,
) -> pl.DataFrame:
    """Rows of `event_arguments`. A thing is listed once in a role of an event, at its first surest mention."""
    arguments = arguments_of(extractions.lazy()).collect()
    cues = template_cues.select("template_id", "reliability", "member", *CUE)
    fillers = with_families(evoked(hits_of(arguments, cues), arguments, min_confidence))
    seen = pl.col("stories")
    fillers = (
        fillers.join(slot_places, on=CELL)
        .with_columns(confidence=pl.col("evidence") * seen / (seen + 0.5))
        .filter(pl.col("confidence") >= min_confidence)
    )
    quoted = _quoted(fillers, extractions, sentences)
    thing = pl.coalesce(pl.col("referent").cast(pl.String), pl.col("text").str.to_lowercase())
    events = (
        quoted.with_columns(thing=thing)
        .sort("hedged", -pl.col("confidence"), "start", "end", "verb", "place", "side", "clause_no")
        .unique([*PASSAGE, "slot_id", "thing"], keep="first", maintain_order=True)
        .unique([*PASSAGE, "slot_id", "start"], keep="first")
        .with_columns(event_id=content_id(*PASSAGE))
    )
    return EVENT_ARGUMENTS.conform(events)


def _quoted(fillers: pl.DataFrame, extractions: pl.DataFrame, sentences: pl.LazyFrame) -> pl.DataFrame:
    """Add each filler's `text`, with its `start` and `end`.

    The text is the bare noun phrase. For a pronoun or a short name it is the full phrase, where the article has it.
    """
    written = pl.concat(
        extractions.select(
            *TUPLE, side=side, text=f"arg{side}_phrase", around=f"arg{side}_text", start=f"arg{side}_start"
        )
        for side in (1, 2)
    )
    times = (
        extractions.lazy()
        .drop_nulls("time")
        .select(*TUPLE, side=0, text="time")
        .join(
            sentences.select("doc_id", "sentence_no", pl.col("text").alias("around"), "start"), on=TUPLE[:2]
        )
    )
    around, text = pl.col("around"), pl.col("text")
    # `find` counts bytes, and offsets are code points.
    offset = around.str.split(text).list.first().str.len_chars()
    phrases = pl.concat([written, times.collect()]).filter(text != "")
    phrases = phrases.with_columns(
        exact=pl.when(around.str.contains(text, literal=True)).then(pl.col("start") + offset)
    )
    elsewhere = pl.min("exact").over("doc_id", "text")
    located = phrases.with_columns(exact=pl.coalesce("exact", elsewhere)).select(
        *TUPLE,
        "side",
        text=pl.when(pl.col("exact").is_null()).then(around).otherwise(text),
        start=pl.coalesce("exact", "start"),
    )
    return fillers.join(located, on=[*TUPLE, "side"]).with_columns(end=pl.col("start") + text.str.len_chars())
