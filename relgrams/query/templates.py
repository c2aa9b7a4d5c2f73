"""A release's templates, and the events that fill them."""

import logging
from collections.abc import Mapping
from typing import TYPE_CHECKING

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.query.arguments import row_limit
from relgrams.release.tables import Tables, rows_of
from relgrams.schemas.catalogue import TABLES

if TYPE_CHECKING:
    from relgrams.query.batches import Texts
    from relgrams.settings import Settings

log = logging.getLogger(__name__)

FEW_TUPLES = 5
"""A template with fewer says too little of a seed, so a grown one comes before it."""

_SHOWN = ("templates", "template_tuples", "template_slots")


class TemplateQueries(Tables):
    """The queries behind `relgrams templates` and `relgrams events`."""

    def templates(
        self, pattern: str | None = None, *, top: int | None = None, grow: bool = False
    ) -> pl.DataFrame:
        """Templates, best first, each with its `tuples` and its `slots` as lists.

        `pattern` is a seed such as `"?; kidnap; ?"`, or a template's id or rank. When no template holds the seed, or
        with `grow`, one is grown around it; that one is `grown`, has no `rank`, and is in no table.
        """
        top = row_limit(top)
        if grow and pattern is None:
            raise RelgramsError('Growing a template takes a seed, such as "?; kidnap; ?".')
        published = {name: self.table(name) for name in _SHOWN}
        chosen = published["templates"].sort("rank").select("template_id", "rank").collect()
        if pattern is not None:
            key = pattern.strip() if pattern.isascii() else ""
            chosen = chosen.filter(pl.any_horizontal(pl.all().cast(pl.String) == key))
        if pattern is None or chosen.height:
            return _nested(published, chosen.slice(0, top))

        from relgrams.templates import seeds

        cues = seeds.seed_cues(pattern)
        held = _nested(
            published, seeds.holders(cues, self.table("template_cues")).slice(0, 0 if grow else top)
        )
        if held.height and len(held["tuples"][0]) >= FEW_TUPLES:
            return held
        if grown := seeds.grow(cues, self):
            tables = {name: TABLES[name].conform(grown[name]).lazy() for name in _SHOWN}
            new = _nested(tables, grown["templates"]).with_columns(rank=pl.lit(None, pl.Int32), grown=True)
            return pl.concat([new, held]).slice(0, top)
        if held.is_empty():
            log.warning("No template holds %r, and too few articles have it to grow one.", pattern)
        return held

    def events(
        self, texts: "Texts", *, min_confidence: float | None = None, settings: "Settings | None" = None
    ) -> pl.DataFrame:
        """The slots that each text fills: rows of `event_arguments`, with `source_id`, `template` and `slot` labels.

        `texts` are strings, `Path`s or a frame with `text`. `doc_id` is a document's index, as a string.
        `min_confidence` is by default the release's own.
        """
        from relgrams.query.batches import read_batches
        from relgrams.templates.filling import fill

        if min_confidence is None:
            min_confidence = self.settings["templates"]["events"]["min_confidence"]
        if not 0 <= min_confidence <= 1:
            raise RelgramsError(f"min_confidence must be from 0 to 1, not {min_confidence}.")
        cues, places = self.table("template_cues").collect(), self.table("slot_places").collect()
        if cues.is_empty():
            log.warning(self.why_no_templates())
        filled = pl.concat(
            documents.join(fill(extractions, sentences.lazy(), cues, places, min_confidence), on="doc_id")
            for documents, sentences, extractions in read_batches(texts, settings, self.settings)
        )
        templates = self.table("templates").select("template_id", template="label").collect()
        slots = self.table("template_slots").select("slot_id", "rank", slot="label").collect()
        opening = pl.min("sentence_no").over("event_id")
        return (
            filled.join(templates, on="template_id")
            .join(slots, on="slot_id")
            .sort(pl.col("doc_id").cast(pl.Int64), opening, "event_id", "rank", "start")
            .drop("rank")
        )

    def why_no_templates(self) -> str:
        """Why the release has no templates, as a sentence or two."""
        articles = self.table("stories").collect()
        settings = self.settings["templates"]
        if self.table("graph_edges").head(1).collect().height:
            cause = f"no cluster of tuples recurs in {settings['members']['min_stories']} independent stories"
        else:
            cause = "no two tuples meet often enough to be joined in the Rel-graph"
        return (
            f"No templates: {cause}. Articles with tuples: {articles.height:,}; independent stories among "
            f"them: {articles['story'].n_unique():,}. Expect good templates from about 2,000 articles."
        )


def _nested(tables: Mapping[str, pl.LazyFrame], chosen: pl.DataFrame) -> pl.DataFrame:
    """The `chosen` templates, in that order, with their rows of the other two tables as lists."""
    rows = (
        chosen.lazy().select("template_id").join(tables["templates"], on="template_id", maintain_order="left")
    )
    for name, column in (("template_tuples", "tuples"), ("template_slots", "slots")):
        parts = (
            rows_of(tables[name], chosen["template_id"])
            .group_by("template_id")
            .agg(pl.struct(pl.exclude("template_id", "rank")).sort_by("rank").alias(column))
        )
        rows = rows.join(parts, on="template_id", how="left", maintain_order="left")
    return rows.with_columns(pl.col("tuples", "slots").fill_null([]), grown=False).collect()
