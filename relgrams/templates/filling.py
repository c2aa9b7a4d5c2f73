"""Events: templates filled from an article's tuples. Each depends on its own article alone."""

import polars as pl

from relgrams.ids import content_id
from relgrams.schemas.templates import EVENT_ARGUMENTS
from relgrams.templates.cues import CUE
from relgrams.templates.passages import PASSAGE, evoked, hits_of
from relgrams.templates.predicates import TIME, TUPLE, arguments_of
from relgrams.templates.roles import CELL, LOCATING, LOCATION, with_families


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
        _with_slots(fillers, slot_places)
        .with_columns(confidence=pl.col("evidence") * seen / (seen + 0.5))
        .filter(pl.col("confidence") >= min_confidence)
    )
    quoted = _quoted(fillers, extractions, sentences)
    thing = pl.coalesce(pl.col("referent").cast(pl.String), pl.col("text").str.to_lowercase())
    events = (
        quoted.with_columns(thing=thing)
        .sort("hedged", -pl.col("confidence"), "sentence_no", "start", "clause_no", "side")
        .unique([*PASSAGE, "slot_id", "thing"], keep="first", maintain_order=True)
        .unique([*PASSAGE, "slot_id", "start"], keep="first")
        .with_columns(event_id=content_id(*PASSAGE))
    )
    return EVENT_ARGUMENTS.conform(events)


def _with_slots(fillers: pl.DataFrame, slot_places: pl.DataFrame) -> pl.DataFrame:
    """The fillers that have a role, with its `slot_id` and the `stories` that showed it.

    A cell that the corpus lacks borrows from a like one: a date or a location from any verb, and `explode outside`
    from `explode near`.
    """
    setting, locating = pl.col("family").is_in([TIME, LOCATION]), pl.col("place").is_in(LOCATING)
    key = ["template_id", "family", "scope"]
    scope = pl.when(setting).then(pl.lit("")).when(locating).then("verb")
    lenders = slot_places.with_columns(scope=scope).sort("stories", "slot_id").unique(key, keep="last")
    unseen = fillers.join(slot_places, on=CELL, how="anti").with_columns(scope=scope)
    borrowed = unseen.join(lenders.select(*key, "slot_id", stories=pl.lit(1, pl.Int64)), on=key).drop("scope")
    return pl.concat([fillers.join(slot_places, on=CELL), borrowed], how="diagonal")


def _quoted(fillers: pl.DataFrame, extractions: pl.DataFrame, sentences: pl.LazyFrame) -> pl.DataFrame:
    """Add each filler's `text`, with its `start` and `end`.

    The text is the bare noun phrase. For a pronoun or a short name it is the full phrase, where the article has it.
    """
    written = pl.concat(
        extractions.select(
            *TUPLE, side=side, phrase=f"arg{side}_phrase", around=f"arg{side}_text", start=f"arg{side}_start"
        )
        for side in (1, 2)
    )
    times = (
        extractions.lazy()
        .drop_nulls("time")
        .select(
            *TUPLE, side=0, phrase=pl.col("time").str.replace(r"(?is),? (?:when|which|that)(?: \S+){3}.*", "")
        )
        .join(
            sentences.select("doc_id", "sentence_no", pl.col("text").alias("around"), "start"), on=TUPLE[:2]
        )
    )
    phrases = pl.concat([written, times.collect()]).filter(pl.col("phrase") != "")
    needed = phrases.join(fillers, on=[*TUPLE, "side"], how="semi")
    phrases = phrases.join(needed, on=["doc_id", "phrase"], how="semi")
    phrase, whole = pl.col("phrase"), pl.struct("start", text="around")
    found = phrases.with_columns(here=_find(phrase), surname=_find(phrase.str.extract(r"(\S+)$")))
    first = (
        found.drop_nulls("here")
        .sort(pl.col("here").struct.field("start"))
        .unique(["doc_id", "phrase"], keep="first")
    )
    located = found.join(
        first.select("doc_id", "phrase", elsewhere="here"), on=["doc_id", "phrase"], how="left"
    )
    spans = located.select(*TUPLE, "side", pl.coalesce("here", "elsewhere", "surname", whole).struct.unnest())
    end = pl.col("start") + pl.col("text").str.len_chars()
    return fillers.join(spans, on=[*TUPLE, "side"]).with_columns(end=end)


def _find(words: pl.Expr) -> pl.Expr:
    """The `start` and `text` of `words` in `around`, or null. Case is ignored, since it is restored to capitals."""
    around, sought = pl.col("around"), words.str.to_lowercase()
    lowered = around.str.to_lowercase()
    # `find` counts bytes, and offsets are code points.
    offset = lowered.str.split(sought).list.first().str.len_chars()
    text = around.str.slice(offset, words.str.len_chars())
    span = pl.struct(start=(pl.col("start") + offset).cast(pl.Int32), text=text)
    return pl.when(text.str.to_lowercase() == sought).then(span)
