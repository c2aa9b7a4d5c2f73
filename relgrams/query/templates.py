"""A release's templates, the events that fill them, and the incidents that those report."""

import logging
from collections.abc import Mapping
from typing import TYPE_CHECKING

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.query.arguments import row_limit, valid_text
from relgrams.release.tables import Tables, rows_of
from relgrams.schemas.templates import EVENT_ARGUMENTS

if TYPE_CHECKING:
    from relgrams.query.batches import Batch, Texts
    from relgrams.settings import Settings

log = logging.getLogger(__name__)

FEW_TUPLES = 3
"""A template with fewer says too little of a seed, so a grown one comes before it."""

_SHOWN = ("templates", "template_tuples", "template_slots")
_OF_EVENT = ("trigger", "trigger_start", "trigger_end", "date_from", "date_to", "place_id", "probability")


class TemplateQueries(Tables):
    """The queries behind `relgrams templates`, `relgrams events` and `relgrams incidents`."""

    def templates(
        self, pattern: str | None = None, *, top: int | None = None, grow: bool = False
    ) -> pl.DataFrame:
        """Templates, best first, each with its `tuples`, its `slots` and its `steps` as lists.

        `pattern` is a seed such as `"?; kidnap; ?"`, or a template's id or rank. When only a small template holds the
        seed, or with `grow`, one is grown around it; that one is `grown`, has no `rank`, and is in no table.
        """
        limit = row_limit(top)
        if grow and pattern is None:
            raise RelgramsError('Growing a template takes a seed, such as "?; kidnap; ?".')
        published = {name: self.table(name) for name in (*_SHOWN, "template_steps")}
        chosen = self._named_templates(pattern)
        if pattern is None or chosen.height:
            return _nested(published, chosen.head(limit))

        from relgrams.query import seeds

        triggers = seeds.seed_of(self, pattern).triggers
        senses = triggers.lazy().join(self.table("verb_senses"), on="sense", maintain_order="left")
        held = _nested(published, senses.select(pl.col("template_id").unique(maintain_order=True)).collect())
        small = held.is_empty() or len(held["tuples"][0]) < FEW_TUPLES
        if triggers.height and (grow or small) and (grown := seeds.grow(self, triggers["sense"][0])):
            new = _nested(published | grown, grown["templates"].collect()).with_columns(grown=True)
            held = new if grow else pl.concat([new, held], how="vertical_relaxed")
        if held.is_empty():
            log.warning("No template holds %r, and too few articles have it to grow one.", pattern)
        return held.head(limit)

    def incidents(self, pattern: str | None = None, *, top: int | None = None) -> pl.DataFrame:
        """One wide row an incident, most reported first: its date, its place, and a column for each role.

        `pattern` is a seed such as `"?; arrest; ?"` or `"police; arrest; <person>"`, or a template's id or rank.
        With none, all incidents are given, with their participants in one column.
        """
        from relgrams.query import incidents, seeds

        limit, rows = row_limit(top), self.table("incidents")
        if pattern is not None and (named := self._named_templates(pattern)).height:
            rows = rows_of(rows, named["template_id"])
        elif pattern is not None:
            seed = seeds.seed_of(self, pattern)
            if seed.triggers.is_empty():
                log.warning("No template holds %r, or has that rank or id.", pattern)
            rows = rows_of(rows, incidents.seeded_incidents(self, seed))
        order = ["reports", "date_from", "incident_id"]
        chosen = rows.sort(order, descending=True, nulls_last=True).head(limit).collect()
        return incidents.wide_rows(self, chosen, by_role=pattern is not None)

    def events(
        self, texts: "Texts", *, min_confidence: float | None = None, settings: "Settings | None" = None
    ) -> pl.DataFrame:
        """The roles that each text fills: rows of `event_arguments`, with `source_id`, `template` and `slot` labels.

        A row also has its event's `trigger`, dates, place and `probability`. `texts` are strings, `Path`s or a frame
        with `text`, and with `date` if "on Sunday" is to be resolved. `doc_id` is a document's index, as a string.
        `min_confidence` is by default the release's own.
        """
        from relgrams.query.batches import read_batches

        if min_confidence is None:
            min_confidence = self.settings["templates"]["events"]["min_confidence"]
        if not 0 <= min_confidence <= 1:
            raise RelgramsError(f"min_confidence must be from 0 to 1, not {min_confidence}.")
        templates = self.table("templates").select("template_id", template="label").collect()
        if templates.is_empty():
            log.warning(self.why_no_templates())
        filled = pl.concat(
            self._filled(batch, min_confidence) for batch in read_batches(texts, settings, self.settings)
        )
        slots = self.table("template_slots").select("slot_id", "rank", slot="label").collect()
        return (
            filled.join(templates, on="template_id")
            .join(slots, on="slot_id")
            .sort(pl.col("doc_id").cast(pl.Int64), "trigger_start", "rank", "start")
            .drop("rank")
        )

    def why_no_templates(self) -> str:
        """Why the release has no templates, as a sentence or two."""
        settings = self.settings["templates"]
        if settings["graph"]["recipe"] == "paper":
            cause = f"no cluster of tuples recurs in {settings['members']['min_stories']} independent stories"
        else:
            cause = f"no verb tells an event in {settings['graph']['min_stories']} independent stories"
        articles = self.table("documents").select(pl.len()).collect().item()
        return (
            f"No templates: {cause}. Articles: {articles:,}. Expect good templates from about 2,000 articles."
        )

    def _named_templates(self, key: str | None) -> pl.DataFrame:
        """The template with this id or rank; with no key, all in order."""
        chosen = self.table("templates").sort("rank").select("template_id", "rank").collect()
        if key is None:
            return chosen
        return chosen.filter(pl.any_horizontal(pl.all().cast(pl.String) == valid_text(key)))

    def _filled(self, batch: "Batch", min_confidence: float) -> pl.DataFrame:
        from relgrams.templates.candidates import Fitted
        from relgrams.templates.events import events_of

        model = Fitted(*(self.table(name).collect() for name in Fitted._fields))
        texts = batch.sentences.lazy(), batch.extractions.lazy(), batch.entity_mentions.lazy()
        events, arguments = events_of(*texts, model)
        arguments = arguments.filter(pl.col("confidence") >= min_confidence)
        rows = EVENT_ARGUMENTS.conform(arguments).join(events.select("event_id", *_OF_EVENT), on="event_id")
        return batch.documents.join(rows, on="doc_id")


def _nested(tables: Mapping[str, pl.LazyFrame], chosen: pl.DataFrame) -> pl.DataFrame:
    """The `chosen` templates, in that order, with their rows of the other tables as lists."""
    rows = (
        chosen.lazy().select("template_id").join(tables["templates"], on="template_id", maintain_order="left")
    )
    for name, column in (
        ("template_tuples", "tuples"),
        ("template_slots", "slots"),
        ("template_steps", "steps"),
    ):
        order = (
            pl.struct(-pl.col("probability"), "first_verb", "second_verb") if column == "steps" else "rank"
        )
        parts = (
            rows_of(tables[name], chosen["template_id"])
            .group_by("template_id")
            .agg(pl.struct(pl.exclude("template_id", "rank")).sort_by(order).alias(column))
        )
        rows = rows.join(parts, on="template_id", how="left", maintain_order="left")
    return rows.with_columns(pl.col("tuples", "slots", "steps").fill_null([]), grown=False).collect()
