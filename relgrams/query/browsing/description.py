"""What a release says of itself: its files, checks, rejected records, sampler and changes."""

import json
from pathlib import Path
from typing import Any

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.query.browsing.listing import Listing
from relgrams.query.release import Release
from relgrams.query.release import open as open_release
from relgrams.release.changes import HEADLINE_TABLES, compare
from relgrams.schemas.catalogue import TABLES

TRACED = ("log_joint", "relations", "facts")
TRACE_POINTS = 150


def describe(release: Release) -> dict[str, Any]:
    """Its files, dictionary and validation results, what was set aside, the sampler's traces, and what changed."""
    about = release.manifest["relgrams"]
    files = pl.from_dicts(
        [entry for entry in release.manifest["resources"] if "table" in entry],
        ["table", "path", "bytes", "hash", "rows"],
    )
    fields = {
        entry["table"]: entry["schema"]["fields"]
        for entry in reversed(release.manifest["resources"])  # a table's first file has the meanings
        if "table" in entry
    }
    validation = json.loads(Path(release.location, "validation.json").read_bytes())["tables"]
    reasons = (
        release.table("rejects")
        .group_by("reason")
        .agg(
            count=pl.len(), example=pl.concat_str("source", "place", separator=", ", ignore_nulls=True).min()
        )
        .sort("count", "reason", descending=[True, False])
    )
    return {
        "version": release.version,
        "created": release.manifest["created"],
        "models": about["models"],
        "tables": [
            {
                "name": name,
                "row": TABLES[name].row if name in TABLES else "",
                "rows": about["tables"][name]["rows"],
                "files": files.filter(table=name).drop("table").to_dicts(),
                "fields": fields[name],
                "checks": validation[name]["expectations"],
            }
            for name in release.tables
        ],
        "duplicates": release.table("documents").select(pl.col("duplicate_of").count()).collect().item(),
        "rejects": Listing(reasons.collect(), {"count": "records", "reason": "reason"}),
        "diagnostics": release.table("chain_diagnostics").collect().to_dicts(),
        "traces": _traces(release),
        "previous": about["previous"],
        "changes": _changes(release, about["previous"]),
    }


def _traces(release: Release) -> dict[str, list[list[float]]]:
    """For each quantity, each chain's values after burn-in."""
    if "quantity" not in release.table("chain_traces").collect_schema():  # a release of an earlier format
        return {}
    rows = release.table("chain_traces").filter(~pl.col("burn_in")).sort("chain", "sweep").collect()
    traces: dict[str, list[list[float]]] = {}
    for chain in rows.filter(pl.col("quantity").is_in(TRACED)).partition_by("quantity", "chain"):
        values = chain["value"].gather_every(-(-chain.height // TRACE_POINTS))
        traces.setdefault(chain["quantity"][0], []).append(values.to_list())
    return traces


def _changes(release: Release, previous: str | None) -> list[dict[str, Any]]:
    try:
        before = previous and open_release(Path(release.location).parent, previous)
    except RelgramsError:
        return []  # it has been cleaned away
    return compare(before, release, HEADLINE_TABLES).to_dicts() if before else []
