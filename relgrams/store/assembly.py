"""Putting a release together from artifacts that agree."""

import json
from collections.abc import Mapping
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from platform import python_version
from typing import Any

import polars as pl

from relgrams.ids import digest
from relgrams.release.datapackage import (
    Manifest,
    dataset_card,
    main_first,
    table_role,
    table_schema,
    views_sql,
)
from relgrams.release.format import FORMAT_VERSION, MANIFEST, VIEWS_FILE
from relgrams.schemas.catalogue import TABLES
from relgrams.settings import Settings
from relgrams.store.artifacts import StoredTable, StoredTables, part_names
from relgrams.store.checksums import checksum
from relgrams.store.files import share, write_json, write_text
from relgrams.store.stage import Models


def release_fingerprint(tables: StoredTables, settings: Settings, models: Models) -> str:
    """Equal for two runs that would publish the same thing."""
    contents = {name: table.content for name, table in tables.items() if TABLES[name].published}
    # How files were read shows in the tables; an option that changed none of them is nothing new.
    said = [contents, settings.recorded() | {"reading": None}, dict(models), FORMAT_VERSION]
    return digest(json.dumps(said, sort_keys=True))


def assemble(
    folder: Path,
    tables: StoredTables,
    settings: Settings,
    models: Models,
    about: Mapping[str, Any],
) -> Manifest:
    """Fill the empty `folder`. `about` goes into the manifest, and holds the release's `fingerprint`."""
    now = datetime.now(UTC)
    present = [tables[name] for name in TABLES if name in tables]
    declared = main_first(TABLES[table.name] for table in present if TABLES[table.name].published)
    published = [tables[table.name] for table in declared]
    manifest: Manifest = {
        "name": "relgrams",
        "version": f"{now:%Y%m%dT%H%M%SZ}-{about['fingerprint'][:8]}",
        "created": now.isoformat(timespec="milliseconds"),
        "resources": [
            entry for table in published for entry in _link(table, folder, settings.publish.wording)
        ],
        "relgrams": {
            "format_version": FORMAT_VERSION,
            **about,
            "seed": settings.seed,
            "settings": settings.recorded(),
            "models": {name: version for chosen in models.values() for name, version in chosen.items()},
            "libraries": _library_versions(),
            "tables": {table.name: _lineage(table) for table in present},
        },
    }
    dates = tables["documents"].scan().select(first=pl.col("date").min(), last=pl.col("date").max()).collect()
    results = {table.name: _validation(table) for table in present if table.makers}
    write_text(folder / "README.md", dataset_card(manifest, dates.row(0)))
    write_text(folder / VIEWS_FILE, views_sql(manifest))
    write_json(
        folder / "validation.json",
        {"success": all(r["success"] for r in results.values()), "tables": results},
    )
    for path in ("README.md", "validation.json"):
        file = folder / path
        manifest["resources"].append(
            {"name": file.stem.lower(), "path": path, "bytes": file.stat().st_size, "hash": checksum(file)}
        )
    write_json(folder / MANIFEST, manifest)
    return manifest


def _link(table: StoredTable, folder: Path, wording: bool) -> list[dict[str, Any]]:
    """Hard links share an unchanged file among releases, and keep it when its artifact is cleaned away."""
    resources: list[dict[str, Any]] = []
    declared = table.declared
    described = table_schema(declared, wording=wording)
    # Every query loads the manifest, and a table may have a thousand files. Only the first says what columns mean.
    brief = described | {
        "fields": [{key: field[key] for key in ("name", "type")} for field in described["fields"]]
    }
    for part, path in zip(table.parts, part_names(table.name, len(table.parts)), strict=True):
        share(part.file, folder / path)
        resources.append(
            {
                "name": path.removesuffix(".parquet").replace("/", "-"),
                "table": table.name,
                "role": table_role(declared),
                "path": path,
                "format": "parquet",
                "mediatype": "application/vnd.apache.parquet",
                "bytes": part.size,
                "hash": part.checksum,
                "rows": part.rows,
                "schema": brief if resources else described,
            }
        )
    return resources


def _lineage(table: StoredTable) -> dict[str, Any]:
    """What made a table. Its pieces were all made the same way, and are listed only if it is published."""
    made = table.makers[0].record["lineage"] if table.makers else {}
    return {
        "rows": table.rows,
        "content": table.content,
        "lineage": {
            "stage": made.get("stage"),
            "code": made.get("code"),
            "settings": list(made.get("settings", ())),
            "inputs": list(made.get("inputs", ())),
            "artifacts": sorted(maker.folder.name for maker in table.makers if TABLES[table.name].published),
        },
    }


def _validation(table: StoredTable) -> dict[str, Any]:
    """Every maker has passed the same checks, since one that fails is not kept. So the first speaks for all."""
    first = table.makers[0].validation()[table.name]
    return {
        "success": first["success"],
        "artifacts": len(table.makers),
        "expectations": first["expectations"],
    }


def _library_versions() -> dict[str, str]:
    from packaging.requirements import Requirement

    needs = map(Requirement, metadata.requires("relgrams") or [])
    names = [
        "relgrams",
        *(need.name for need in needs if not need.marker or need.marker.evaluate({"extra": ""})),
    ]
    return {"python": python_version()} | {name: metadata.version(name) for name in names}
