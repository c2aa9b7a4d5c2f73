"""The view of the release itself."""

import json
from pathlib import Path

import polars as pl

import relgrams
from relgrams.errors import RelgramsError
from relgrams.explorer.quoting import View
from relgrams.query.release import Release
from relgrams.release.changes import HEADLINE_TABLES, compare
from relgrams.schemas.catalogue import TABLES

TRACED = ("log_joint", "relations", "facts")
TRACE_POINTS = 150
REASONS = 30


def release_view(release: Release) -> View:
    """Its files, dictionary and validation results, what was set aside, the sampler's traces, and what changed."""
    about = release.manifest["relgrams"]
    files = pl.from_dicts(
        [entry for entry in release.manifest["resources"] if "table" in entry],
        ["table", "path", "bytes", "hash", "rows"],
    )
    fields = {
        entry["table"]: entry["schema"]["fields"]
        for entry in release.manifest["resources"]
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
        "rejects": reasons.head(REASONS).collect().to_dicts(),
        "diagnostics": release.table("chain_diagnostics").collect().to_dicts(),
        "traces": _traces(release),
        "previous": about["previous"],
        "changes": _changes(release, about["previous"]),
    }


def _traces(release: Release) -> dict[str, list[list[float]]]:
    """For each quantity, each chain's values after burn-in."""
    rows = release.table("chain_traces").filter(~pl.col("burn_in")).sort("chain", "sweep").collect()
    traces: dict[str, list[list[float]]] = {}
    for chain in rows.filter(pl.col("quantity").is_in(TRACED)).partition_by("quantity", "chain"):
        values = chain["value"].gather_every(-(-chain.height // TRACE_POINTS))
        traces.setdefault(chain["quantity"][0], []).append(values.to_list())
    return traces


def _changes(release: Release, previous: str | None) -> list[View]:
    try:
        before = previous and relgrams.open(Path(release.location).parent, previous)
    except RelgramsError:
        return []  # it has been cleaned away
    return compare(before, release, HEADLINE_TABLES).to_dicts() if before else []
