"""The sentences behind a fact, an event, a tuple or a quotation: their sources, their speakers and what to mark."""

from functools import partial

import polars as pl

from relgrams.grams.levels import PARTS
from relgrams.query.arguments import MOST_ROWS
from relgrams.query.browsing.listing import Listing
from relgrams.query.concordance import Concordance
from relgrams.query.neighbours import find_pattern, occurrences
from relgrams.query.search import counted_lines
from relgrams.query.sources import SENTENCE, SOURCE, rows_in, with_sources
from relgrams.release.tables import Tables

BY_SOURCE = {"date": "date", "publisher": "publisher"}
SURE = 0.8
SPAN = pl.Struct({"start": pl.Int32, "end": pl.Int32, "mark": pl.String})
SPEAKER = ["attribution", "speaker_name", "speaker_id"]
EVENT = [
    *("event_id", *SENTENCE, "start", "end", "trigger", "template_id", "incident_id"),
    *("date_from", "date_to", "hedged", "probability"),
]
MENTION = [*SENTENCE, "arg1_start", "arg1_end", "arg2_start", "arg2_end", "attribution", "hedged", "negated"]


def span(start: str, end: str, mark: pl.Expr) -> pl.Expr:
    return pl.struct(start=start, end=end, mark=mark).cast(SPAN)


def spans_of(*parts: str) -> pl.Expr:
    """The spans from `PART_start` to `PART_end`, each marked with its part's name."""
    return pl.concat_list(span(f"{part}_start", f"{part}_end", pl.lit(part)) for part in parts)


def sentence_listing(tables: Tables, rows: pl.DataFrame) -> Listing:
    """`rows` point at sentences. Their `spans`, `attribution`, `hedged` and `negated` are shown if they have them."""
    return Listing(rows, BY_SOURCE, partial(with_sentences, tables), sources=partial(with_sources, tables))


def with_sentences(tables: Tables, rows: pl.DataFrame) -> pl.DataFrame:
    """`rows`, in order, with the `sentence` that each points at, and whether that is a `reprint`.

    A row with an `attribution` gets its `speaker`. A row that is a whole sentence gets who is `quoted` in it.
    """
    sentences = rows_in(tables.whole, "sentences", rows, [*SENTENCE, "start", "text", "counted"]).select(
        *SENTENCE, sentence="text", sentence_start="start", reprint=~pl.col("counted")
    )
    table, keys, column = (
        ("extractions", [*SENTENCE, "attribution"], "speaker")
        if "attribution" in rows
        else ("quotes", SENTENCE, "quoted")
    )
    speakers = rows_in(tables.whole, table, rows, [*SENTENCE, *SPEAKER]).drop_nulls("attribution")
    return (
        rows.lazy()
        .join(sentences, on=SENTENCE, how="left", maintain_order="left")
        .join(speakers.unique(keys, keep="first"), on=keys, how="left", maintain_order="left")
        .with_columns(pl.coalesce("speaker_name", "attribution").alias(column))
        .drop("attribution", "speaker_name")
        .collect()
    )


def fact_sentences(tables: Tables, fact_ids: pl.Series, most: int = MOST_ROWS) -> pl.DataFrame:
    """One row for each of the first sentences in these facts' `evidence`, in order, with the two names marked."""
    facts = tables.whole.rows("facts", fact_ids, ["fact_id", "evidence"])
    cited = facts.explode("evidence").drop_nulls().unnest("evidence")
    if tables.narrowed:
        cited = cited.join(tables.table("documents").select("doc_id"), on="doc_id", maintain_order="left")
    first = cited.filter(pl.int_range(pl.len()).over("fact_id") < most).collect()
    keys = ["fact_id", *SENTENCE]
    mentions = tables.whole.rows("mentions", fact_ids, ["fact_id", *MENTION]).collect()
    plainest = mentions.sort("attribution", "arg1_start").unique(keys, keep="first")
    rows = first.unique(keys, maintain_order=True).join(plainest, on=keys, how="left", maintain_order="left")
    return rows.select(*keys, "attribution", spans=spans_of("arg1", "arg2"))


def reporting_sentences(tables: Tables, fact_id: int) -> Listing:
    return sentence_listing(tables, fact_sentences(tables, pl.Series("fact_id", [fact_id])).drop("fact_id"))


def doubting_sentences(tables: Tables, relation_id: int, first: int, second: int) -> Listing:
    """The sentences that deny a fact, or give it only as possible."""
    columns = [*MENTION, "fact_id", "reversed", "arg1_id", "arg2_id", "date", "pair_no"]
    ends = (
        pl.when("reversed")
        .then(pl.concat_list("arg2_id", "arg1_id"))
        .otherwise(pl.concat_list("arg1_id", "arg2_id"))
    )
    rows = (
        tables.rows("mentions", pl.Series("relation_id", [relation_id], pl.Int64), columns)
        .filter(pl.col("fact_id").is_null())
        .filter(ends.list.first() == first, ends.list.last() == second)
        .sort("date", *SENTENCE, "pair_no")
        .unique(SENTENCE, keep="first", maintain_order=True)
        .select(*SENTENCE, "attribution", "hedged", "negated", spans=spans_of("arg1", "arg2"))
    )
    return sentence_listing(tables, rows.collect())


def tuple_sentences(tables: Tables, occurrences: pl.DataFrame) -> Listing:
    """Rows of `extractions`, the surest first."""
    rows = occurrences.sort("confidence", descending=True, maintain_order=True)
    shown = [*SENTENCE, "attribution", "hedged", "negated", *SOURCE]
    return Listing(
        rows,
        BY_SOURCE,
        lambda page: with_sentences(tables, page.select(*shown, spans=spans_of(*PARTS))),
        sources=partial(with_sources, tables),
    )


def beside(tables: Tables, found: pl.DataFrame, pattern: str, side: str) -> pl.DataFrame:
    """Those of some rows of `extractions` that are within a window `before` or `after` an occurrence of a pattern."""
    anchors = occurrences(tables, find_pattern(tables, pattern)[0], pattern, ["doc_id", "position"]).collect()
    distance = (pl.col("position") - pl.col("position_right")) * (1 if side == "after" else -1)
    near = found.join(anchors, on="doc_id").filter(distance.is_between(1, tables.settings["grams"]["window"]))
    return found.join(near, on=["doc_id", "position"], how="semi", maintain_order="left")


def ordered_quotes(tables: Tables) -> pl.DataFrame:
    """The quotations that have a speaker, the newest first, with each one's `line` in the concordance."""
    dated = tables.table("quotes").drop_nulls("speaker_id").join(tables.table("documents"), on="doc_id")
    return (
        tables.once(Concordance)
        .numbered(dated)
        .sort("date", *SENTENCE, "quote_no", descending=[True, False, False, False], nulls_last=True)
        .select("speaker_id", "line", *SENTENCE, quote="text")
        .collect()
    )


def quote_listing(tables: Tables, speaker_id: int) -> Listing:
    """What an entity is quoted as saying. Reprints are left out."""
    rows = tables.whole.once(ordered_quotes).filter(speaker_id=speaker_id)
    counted = rows.filter(tables.once(counted_lines)[rows["line"].to_numpy()]).drop("speaker_id", "line")
    return Listing(counted, BY_SOURCE, sources=partial(with_sources, tables))


def event_listing(tables: Tables, template_id: str) -> Listing:
    """A template's events. The likely come first, and of those the ones that open an article."""
    events = tables.rows("events", pl.Series("template_id", [template_id]), EVENT)
    order = events.sort(pl.col("probability") < SURE, "sentence_no", -pl.col("probability"), "event_id")
    sorts = BY_SOURCE | {"probability": "probability"}
    return Listing(
        order.collect(), sorts, partial(_described_events, tables), sources=partial(with_sources, tables)
    )


def report_listing(tables: Tables, incident_id: int) -> Listing:
    """The sentences that report an incident, the oldest first, each with the roles of all its events."""
    events = tables.rows("events", pl.Series("incident_id", [incident_id]), EVENT).sort("start").collect()

    def described(sentences: pl.DataFrame) -> pl.DataFrame:
        own = _described_events(tables, sentences.join(events, on=SENTENCE, maintain_order="left_right"))
        merged = (
            pl.col(name).explode().drop_nulls().unique(maintain_order=True) for name in ("roles", "spans")
        )
        return own.group_by(SENTENCE, maintain_order=True).agg(pl.exclude("roles", "spans").first(), *merged)

    rows = with_sources(tables, events.select(SENTENCE).unique()).sort("date", *SENTENCE, nulls_last=True)
    return Listing(rows, BY_SOURCE, described)


def _described_events(tables: Tables, events: pl.DataFrame) -> pl.DataFrame:
    clauses = (
        tables.whole.rows("extractions", events["doc_id"], ["doc_id", "trigger_start", "attribution"])
        .group_by("doc_id", start="trigger_start")
        .agg(pl.min("attribution"))
        .collect()
    )
    columns = ["doc_id", "event_id", "slot_id", "verb", "text", "head", "start", "end"]
    arguments = tables.whole.rows("event_arguments", events["doc_id"], columns).collect()
    rows = with_roles(tables, events, arguments).join(
        clauses, on=["doc_id", "start"], how="left", maintain_order="left"
    )
    return with_sentences(tables, rows).drop("start", "end")


def verb_roles(tables: Tables) -> pl.DataFrame:
    """A role as one verb names it, where that is plain. Whoever is arrested is not "arrested, charged or convicted"."""
    verbs = tables.table("triggers").select("verb", "sense").unique()
    labels = (
        verbs.join(tables.table("sense_slots"), on="sense")
        .select("verb", "slot_id", own_label="label")
        .unique()
    )
    return labels.unique(["verb", "slot_id"], keep="none").collect()


def with_roles(tables: Tables, events: pl.DataFrame, arguments: pl.DataFrame) -> pl.DataFrame:
    """`events` with their `roles`, and `spans`: each filler's, marked with its role, then the trigger's."""
    own = arguments.join(events, on="event_id", how="semi")
    slots = tables.whole.rows("template_slots", own["slot_id"], ["slot_id", "label", "rank"]).collect()
    role = pl.struct(slot="label", slot_rank="rank", text=pl.coalesce("text", "head"))
    filled = (
        own.join(slots, on="slot_id")
        .join(tables.whole.once(verb_roles), on=["verb", "slot_id"], how="left")
        .with_columns(label=pl.coalesce("own_label", "label"))
        .sort("rank", "start")
        .group_by("event_id")
        .agg(roles=role, spans=span("start", "end", pl.col("label")))
    )
    rows = events.join(filled, on="event_id", how="left", maintain_order="left")
    return rows.with_columns(pl.col("roles", "spans").fill_null([])).with_columns(
        spans=pl.concat_list("spans", span("start", "end", pl.lit("trigger")))
    )
