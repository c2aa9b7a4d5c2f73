"""ECB+: how well incidents gather the reports of one happening.

    relgrams run DATA/events/ecbplus_1_35.jsonl.gz --data STORE
    python -m benchmarks.events_ecbplus DATA STORE

Of the labelled actions whose chain spans documents, one is covered if an event with an incident overlaps it. Recall
is the share of covered pairs, of one chain and two documents, that are in one incident. Purity is the share of all
pairs of documents in one incident that have the same story.
"""

import argparse
from pathlib import Path

import polars as pl

import relgrams


def _documents(data: Path) -> pl.DataFrame:
    return pl.read_ndjson(data / "events/ecbplus_1_35.jsonl.gz").rename({"id": "source_id"})


def read_mentions(data: Path) -> pl.DataFrame:
    """The labelled actions. One that corefers with no other is a chain by itself."""
    return (
        _documents(data)
        .select("source_id", "mentions")
        .explode("mentions")
        .unnest("mentions")
        .filter(pl.col("type").str.contains("ACTION"))
        .with_row_index("action")
        .with_columns(pl.col("chain").cast(pl.String).fill_null("alone " + pl.col("action").cast(pl.String)))
        .select("action", "source_id", "chain", first=pl.col("span").list[0], last=pl.col("span").list[1])
    )


def read_actions(data: Path) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each document's story, and the actions whose chain spans documents."""
    shared = read_mentions(data).filter(pl.n_unique("source_id").over("chain") > 1)
    return _documents(data).select("source_id", "story"), shared


def scores(events: pl.DataFrame, stories: pl.DataFrame, actions: pl.DataFrame) -> str:
    """`events` have `source_id`, `start`, `end` and `incident_id`."""
    events = events.drop_nulls("incident_id")
    overlap = (pl.col("start") < pl.col("last")) & (pl.col("end") > pl.col("first"))
    covered = (
        actions.join(events, on="source_id").filter(overlap).sort("start").unique("action", keep="first")
    )
    apart = pl.col("source_id") < pl.col("source_id_right")
    pairs = covered.join(covered, on="chain").filter(apart)
    reports = events.select("source_id", "incident_id").unique().join(stories, on="source_id")
    together = reports.join(reports, on="incident_id").filter(apart)
    recall = (pairs["incident_id"] == pairs["incident_id_right"]).mean()
    purity = (together["story"] == together["story_right"]).mean()
    return f"covered {covered.height / actions.height:.1%}, recall {recall:.1%}, purity {purity:.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("store")
    given = parser.parse_args()
    release, labelled = relgrams.open(given.store), read_actions(given.data)
    events = (
        release.table("events")
        .join(release.table("documents").select("doc_id", "source_id"), on="doc_id")
        .collect()
    )
    print("Incidents:", scores(events, *labelled))


if __name__ == "__main__":
    main()
