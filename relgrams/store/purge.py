"""Withdrawing documents, and erasing them from what the store has taken in."""

from collections.abc import Sequence

import polars as pl

from relgrams.corpus.identity import WITHDRAWN, is_withdrawn, name_documents
from relgrams.errors import RelgramsError
from relgrams.store.intake import INGEST, Intake
from relgrams.store.ledger import Withdrawal, tombstones


def withdraw(intake: Intake, ids: Sequence[str], *, purge: bool) -> int:
    """Enter tombstones for the documents with these `doc_id`s, `source_id`s or `source`s. Returns how many."""
    ledger = intake.ledger
    stored = _named(intake).drop_nulls("doc_id")
    known = pl.concat([stored.select("doc_id", "text_id", "source_id"), tombstones(ledger.withdrawals)])
    chosen: set[str] = set()
    for given in ids:
        if (in_file := stored.filter(source=given)).height:
            elsewhere = is_withdrawn(in_file, stored.filter(pl.col("source") != given))
            chosen |= set(in_file.filter(~elsewhere)["doc_id"])
            continue
        found = (
            known.filter((pl.col("doc_id") == given) | (pl.col("source_id") == given))["doc_id"]
            .unique()
            .sort()
        )
        if found.len() != 1:
            problem = (
                f"names {found.len()} documents: give one of the doc_ids {', '.join(found.head(10))}"
                if found.len()
                else "is no document's doc_id, source_id or source"
            )
            raise RelgramsError(f"{given!r} {problem}. Nothing was withdrawn.")
        chosen.add(found.item())
    # With no id, an edit makes another document, which only hides the earlier text for as long as it stands.
    unnamed = stored.filter(pl.col("source_id").is_null())
    edits = unnamed.filter(pl.col("doc_id").is_in(list(chosen))).select(
        "source", "title", "date", edit="version"
    )
    earlier = unnamed.join(edits, on=["source", "title", "date"]).filter(pl.col("version") < pl.col("edit"))
    revisions = (
        known.filter(pl.col("doc_id").is_in([*chosen, *earlier["doc_id"]])).unique().sort("doc_id", "text_id")
    )
    stones = [Withdrawal(**row, purged=purge) for row in revisions.iter_rows(named=True)]
    ledger.withdrawals = list(dict.fromkeys(ledger.withdrawals + stones))
    ledger.purge_pending |= purge
    return len(chosen)


def scrub(intake: Intake) -> None:
    """Erase purged documents from the records and texts. Every ingest ends with this, so none can come back."""
    ledger = intake.ledger
    purged = tombstones([stone for stone in ledger.withdrawals if stone.purged])
    if purged.is_empty():
        return
    rows = _named(intake)
    erased = rows.filter(is_withdrawn(rows, purged))
    others = rows.join(erased, on=["reading", "record_no"], how="anti")
    live = pl.col("text_id").is_in(others["text_id"].drop_nulls().implode())
    # A reading that a later one has replaced is in no document, but its batch may still hold the title.
    stale = pl.col("text_id").is_in(pl.concat([erased["text_id"], purged["text_id"]]).implode()) & ~live
    marks = erased.select("reading", "record_no", marked=True).unique()
    gone = (pl.col("marked") | stale).fill_null(False)
    replaced = []
    for name in list(ledger.records):
        records = (
            intake.batches[name]
            .tables["records"]
            .scan()
            .collect()
            .join(marks, on=["reading", "record_no"], how="left")
        )
        if records.select(gone.any()).item():
            blanked = records.with_columns(
                pl.when(~gone).then(pl.col("text_id", "title", "url", "date", "updated")),
                reason=pl.when(gone).then(pl.lit(WITHDRAWN)).otherwise("reason"),
            )
            intake.replace(name, "records", [blanked])
            replaced.append(name)
    for name in list(ledger.texts):
        texts = intake.batches[name].tables["texts"].scan()
        if texts.select(stale.any()).collect().item():
            intake.replace(name, "texts", [texts.filter(~stale).collect()])
            replaced.append(name)
    ledger.save(intake.store)
    for name in replaced:
        intake.store.discard(intake.store.artifacts / INGEST / name)


def _named(intake: Intake) -> pl.DataFrame:
    return name_documents(
        intake.tables()["records"].scan(), intake.ledger.frames()["readings"].lazy(), edited=True
    )
