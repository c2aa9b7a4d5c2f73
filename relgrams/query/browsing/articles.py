"""All that was read in one article, be it the release's own or new, with ids only for what the release has."""

from typing import NamedTuple

import polars as pl

from relgrams.grams.counts import Counts
from relgrams.grams.levels import PARTS, in_words
from relgrams.query.batches import Batch
from relgrams.query.browsing.evidence import EVENT, spans_of, with_roles
from relgrams.query.names import entities_named
from relgrams.query.release import Release
from relgrams.release.tables import Tables

SENTENCES = ["sentence_no", "start", "text"]
NAMES = ["sentence_no", "start", "end", "entity_id", "full_name"]
TUPLES = [
    *(
        "sentence_no",
        "clause_no",
        "tuple_id",
        "core",
        *PARTS,
        "negated",
        "hedged",
        "attribution",
        "speaker_name",
    ),
    *("trigger_start", *(f"{part}_{end}" for part in PARTS for end in ("start", "end"))),
]


class Article(NamedTuple):
    """Each frame has `sentence_no`."""

    sentences: pl.DataFrame
    names: pl.DataFrame
    tuples: pl.DataFrame
    events: pl.DataFrame


def stored_article(tables: Tables, doc_id: str) -> Article:
    def own(name: str, columns: list[str]) -> pl.DataFrame:
        return tables.whole.rows(name, pl.Series("doc_id", [doc_id]), columns).collect()

    clauses = own("extractions", TUPLES)
    arguments = own("event_arguments", ["event_id", "slot_id", "verb", "text", "head", "start", "end"])
    return Article(
        own("sentences", SENTENCES).sort("sentence_no"),
        own("entity_mentions", NAMES),
        _tuples(tables.whole, clauses),
        _events(tables.whole, own("events", EVENT), arguments, clauses),
    )


def new_article(release: Release, read: Batch) -> Article:
    """Its tuples have their `lift` too. Its events are those that fill a role."""
    arguments, clauses = release.events(read), release.extract(read)
    events = (
        arguments.unique("event_id")
        .select(
            *("event_id", "trigger", "template_id", "hedged", "probability"),
            start="trigger_start",
            end="trigger_end",
            incident_id=None,
        )
        .sort("start")
        .join_asof(read.sentences.select("sentence_no", "start").sort("start"), on="start")
    )
    return Article(
        read.sentences.select(SENTENCES),
        _known_names(release, read.entity_mentions.select(NAMES)),
        _tuples(release, clauses.select(*TUPLES, "lift")),
        _events(release, events, arguments, clauses),
    )


def _known_names(tables: Tables, names: pl.DataFrame) -> pl.DataFrame:
    """Each name with the release's entity of its id, else of its full name, else with none."""
    same = set(tables.rows("entities", names["entity_id"], ["entity_id"]).collect().to_series())
    named = entities_named(tables, names["full_name"].unique()) if names.height else {}
    ids = [
        own if own in same else next((entity.entity_id for entity in named.get(name, [])), None)
        for own, name in names.select("entity_id", "full_name").iter_rows()
    ]
    return names.with_columns(entity_id=pl.Series(ids, dtype=pl.Int64))


def counted_relations(tables: Tables) -> pl.Series:
    return tables.table("layer_tuples").select(pl.col("rel").unique()).collect().to_series()


def _tuples(tables: Tables, clauses: pl.DataFrame) -> pl.DataFrame:
    """`pattern` is the tuple itself if the release counts it, else its relation alone, else null."""
    counted = Counts(tables).listed(clauses["tuple_id"]).filter(pl.col("count") > 0)["tuple_id"]
    typeable = ~pl.any_horizontal(pl.col(PARTS).str.contains(r"[;?<>]"))
    pattern = (
        pl.when(pl.col("tuple_id").is_in(counted.implode()), typeable)
        .then(in_words())
        .when(pl.col("rel").is_in(tables.once(counted_relations).implode()), typeable)
        .then(pl.format("(?; {}; ?)", "rel"))
    )
    return (
        clauses.filter("core")
        .sort("sentence_no", "clause_no")
        .select(
            pl.selectors.by_name(
                "sentence_no", "negated", "hedged", "attribution", "lift", require_all=False
            ),
            tuple=in_words(),
            pattern=pattern,
            speaker=pl.coalesce("speaker_name", "attribution"),
            spans=spans_of(*PARTS),
        )
    )


def _events(
    tables: Tables, events: pl.DataFrame, arguments: pl.DataFrame, clauses: pl.DataFrame
) -> pl.DataFrame:
    labels = tables.rows("templates", events["template_id"], ["template_id", "label"]).collect()
    speakers = clauses.group_by(start="trigger_start").agg(
        speaker=pl.coalesce("speaker_name", "attribution").min()
    )
    return (
        with_roles(tables, events, arguments)
        .join(labels.rename({"label": "template"}), on="template_id")
        .join(speakers, on="start", how="left")
        .sort("sentence_no", "start")
    )
