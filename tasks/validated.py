"""The one way that an artifact comes to exist, or to be used: written whole, then validated."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import polars as pl

from relgrams.corpus.migration import upgrade
from relgrams.expectations.checks import checks_of, tables_read
from relgrams.expectations.suite import validate
from relgrams.ids import digest
from relgrams.schemas.catalogue import TABLES
from relgrams.store.artifacts import Artifact, Outputs, StoredTable, StoredTables, gather
from relgrams.store.batches import INGEST, Batches
from relgrams.store.files import move_into_place, write_json
from relgrams.store.layout import Store
from relgrams.store.stage import Stage, has_current_shape, shape


def reuse(store: Store, stage: Stage) -> Artifact | None:
    """The stage's artifact, if the store has it whole."""
    artifact = Artifact.find(store.artifacts / stage.name / stage.fingerprint)
    return validated(artifact, stage.tables) if artifact and has_current_shape(artifact) else None


def make(store: Store, stage: Stage, **facilities: Any) -> Artifact:
    """Run the stage. Its scratch folder outlives a failure, so that it can resume."""
    scratch = store.scratch / stage.fingerprint
    scratch.mkdir(parents=True, exist_ok=True)
    with _drafting(store) as draft:
        written = _write(draft, stage.run(scratch=scratch, **facilities), stage.lineage)
        artifact = _commit(
            store, validated(written, stage.tables), store.artifacts / stage.name / stage.fingerprint
        )
    shutil.rmtree(scratch, ignore_errors=True)
    return artifact


def keep(store: Store, stage_name: str, outputs: Outputs, inputs: StoredTables | None = None) -> Artifact:
    """Store frames that come from no stage function. Their content is their fingerprint."""
    lineage = {"stage": stage_name, "inputs": {name: table.content for name, table in (inputs or {}).items()}}
    with _drafting(store) as draft:
        written = _write(draft, outputs, lineage)
        folder = store.artifacts / stage_name / written.record["seal"]
        found = Artifact.find(folder)
        return (
            validated(found, inputs or {})
            if found
            else _commit(store, validated(written, inputs or {}), folder)
        )


def open_batches(store: Store) -> Batches:
    """What the store has taken in, in today's format, and validated."""
    batches = Batches(store, lambda outputs: keep(store, INGEST, outputs))
    upgrade(batches)
    for table in batches.tables().values():
        for batch in table.makers:
            validated(batch, {})
    return batches


def without_wording(store: Store, table: StoredTable) -> StoredTable:
    """A copy of a published table that does not quote the articles."""
    blanks = table.declared.without_wording if TABLES[table.name].published else []
    if not blanks:
        return table
    return gather(
        {maker.folder.name: _blanked(store, maker, table.name, blanks) for maker in table.makers}, table.name
    )


def _blanked(store: Store, maker: Artifact, name: str, blanks: list[pl.Expr]) -> Artifact:
    """The copy carries the table's own results: its other columns are the same, and these hold nothing to check."""
    table = maker.tables[name]
    fingerprint = digest(
        maker.folder.name, name, table.content, *(blank.meta.output_name() for blank in blanks)
    )
    folder = store.artifacts / "without_wording" / fingerprint
    if not (artifact := Artifact.find(folder)):
        with _drafting(store) as draft:
            parts = (pl.scan_parquet(part.file, glob=False).with_columns(blanks) for part in table.parts)
            artifact = _commit(store, _write(draft, {name: parts}, maker.record["lineage"]), folder)
    if artifact.validation() != maker.validation():
        write_json(artifact.validation_file, maker.validation())
    return artifact


def validated(artifact: Artifact, tables: Mapping[str, StoredTable]) -> Artifact:
    """Validate each table, unless it has passed these very checks against these very tables."""
    results = artifact.validation()
    for name in artifact.tables:
        checks = checks_of(TABLES[name])
        read = {other: artifact.tables.get(other) or tables[other] for other in tables_read(TABLES[name])}
        against = digest(*(check.statement for check in checks), *(table.content for table in read.values()))
        if results.get(name, {}).get("against") != against:
            frames = {
                other: table.scan().select(TABLES[other].schema.names()) for other, table in read.items()
            }
            results[name] = validate(TABLES[name], frames) | {"against": against}
            write_json(artifact.validation_file, results)
    return artifact


@contextmanager
def _drafting(store: Store) -> Iterator[Path]:
    """A draft folder. Polars reports a full disk as bad Parquet, which would be taken for a fault of the data."""
    with store.draft() as draft:
        try:
            yield draft
        except pl.exceptions.PolarsError as error:
            if "(os error " not in str(error):
                raise
            raise OSError(f"Cannot write to {store.root}: {str(error).rpartition('error: ')[2]}") from error


def _write(draft: Path, outputs: Outputs, lineage: Mapping[str, Any]) -> Artifact:
    return Artifact.write(draft, outputs, {**lineage, "shapes": {name: shape(name) for name in outputs}})


def _commit(store: Store, draft: Artifact, folder: Path) -> Artifact:
    store.discard(folder)
    move_into_place(draft.folder, folder)
    return Artifact(folder)
