"""Withdrawing documents, and erasing them from what the store has taken in.

A withdrawal holds for a text under any id, and for no other text. To withdraw a document is to withdraw the
text of each revision that it has had.
"""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.release.format import MANIFEST
from relgrams.schemas.corpus import ARTICLES, REJECTS
from relgrams.schemas.fields import FIELDS, OTHER_COLUMNS
from relgrams.store.batches import Batches
from relgrams.store.layout import Store
from relgrams.store.ledger import WITHDRAWN, Ledger, Withdrawal
from relgrams.store.releases import faults, latest, made, published_table

_IDS = ["doc_id", "text_id", "source_id"]
# The date stays, as it orders a document's revisions.
_ERASED = [column.name for column in (*FIELDS, OTHER_COLUMNS) if column.name != "date"]


def withdraw(batches: Batches, ids: Sequence[str], *, purge: bool) -> int:
    """Withdraw the documents with these `doc_id`s, `source_id`s or `source`s. Returns how many."""
    ledger = batches.ledger
    stored = batches.live_records().drop_nulls("doc_id").select(*_IDS, "source").collect()
    withdrawn = pl.DataFrame(
        [each.model_dump() for each in ledger.withdrawals], dict.fromkeys(_IDS, pl.String)
    )
    known = pl.concat([stored.select(_IDS), withdrawn])
    chosen = pl.concat([_revisions(given, stored, known) for given in ids])
    # A release may hold a document's text as an earlier reader cleaned it, which no record has now.
    released = [
        published_table(release, "documents").select(_IDS).collect() for release in _releases(batches.store)
    ]
    variants = (
        pl.concat([known.clear(), *released])
        .join(chosen, on="doc_id", how="semi")
        .join(stored, on="text_id", how="anti")
    )
    enter_withdrawals(ledger, pl.concat([chosen, variants]), purged=purge)
    return chosen["doc_id"].n_unique()


def _releases(store: Store) -> list[Path]:
    """Those whose `documents` can be read."""
    return [
        release
        for release in made(store)
        if not any(path.startswith(("documents", MANIFEST)) for path in faults(release))
    ]


def _revisions(given: str, stored: pl.DataFrame, known: pl.DataFrame) -> pl.DataFrame:
    if (in_file := stored.filter(source=given)).height:
        held_elsewhere = stored.remove(source=given)
        return in_file.join(held_elsewhere, on="text_id", how="anti").select(_IDS)
    found = (
        known.filter((pl.col("doc_id") == given) | (pl.col("source_id") == given))["doc_id"].unique().sort()
    )
    if found.len() != 1:
        problem = (
            f"names {found.len()} documents: give one of the doc_ids {', '.join(found.head(10))}"
            if found.len()
            else "is no document's doc_id, source_id or source"
        )
        raise RelgramsError(f"{given!r} {problem}. Nothing was withdrawn.")
    return known.filter(doc_id=found.item())


def enter_withdrawals(ledger: Ledger, records: pl.DataFrame, *, purged: bool) -> None:
    rows = records.select(_IDS).sort(_IDS).iter_rows(named=True)
    ledger.withdrawals = list(
        dict.fromkeys(ledger.withdrawals + [Withdrawal(**row, purged=purged) for row in rows])
    )
    ledger.purge_pending |= purged and not records.is_empty()


def withdraw_again(ledger: Ledger, rows: pl.DataFrame, earlier: pl.DataFrame) -> None:
    """Follow the withdrawn texts of `earlier` into `rows`, which are the same bytes read another way.

    A newer reader may clean a text differently, and that must not bring it back.
    """
    changed = earlier.join(rows, on="text_id", how="anti")
    # Format 1 kept no `text_id` of an erased record.
    erased = changed.filter(reason=WITHDRAWN)
    forgotten = changed.filter(pl.col("text_id").is_in(ledger.withdrawn()))
    new_texts = rows.drop_nulls("text_id").join(earlier, on="text_id", how="anti")
    new_texts = new_texts.remove(pl.col("text_id").is_in(ledger.withdrawn()))
    for old, purged in ((erased, True), (forgotten, False)):
        same_record = new_texts.join(old, on=["record_no", "source_id"], how="semi", nulls_equal=True)
        enter_withdrawals(ledger, same_record, purged=purged)


def blank_purged(records: pl.DataFrame, ledger: Ledger) -> pl.DataFrame:
    """`records`, with nothing left of a purged text but its ids, hashes and dates."""
    purged = pl.col("text_id").is_in(ledger.withdrawn(purged_only=True)).fill_null(False)
    return records.with_columns(
        pl.when(~purged).then(pl.col(_ERASED)),
        reason=pl.when(purged).then(pl.lit(WITHDRAWN)).otherwise("reason"),
    )


def scrub(batches: Batches) -> None:
    """Erase the purged texts from the batches, and with them whatever an earlier read of a file left there."""
    ledger = batches.ledger
    live = {read for _, _, read in ledger.file_reads()}
    for name in list(ledger.records):
        records = batches.artifacts[name].tables["records"].scan().collect()
        kept = blank_purged(records.filter(pl.col("file_read_id").is_in(live)), ledger)
        if not kept.equals(records):
            batches.replace(name, "records", [kept])
    wanted = set(batches.live_records().select("text_id").collect()["text_id"])
    # If the run's release must wait, the latest one is made again from its own texts.
    if (release := latest(batches.store)) and not faults(release):
        wanted.update(published_table(release, "documents").select("text_id").collect()["text_id"])
    batches.keep_texts(list(ledger.texts), wanted - ledger.withdrawn(purged_only=True))


def without_withdrawn(release: Path, ledger: Ledger) -> dict[str, pl.DataFrame]:
    """The `articles` and `rejects` of a release of any format, less the texts that are now set aside."""
    documents = published_table(release, "documents").drop("duplicate_of").collect()
    articles = pl.concat([ARTICLES.empty(), documents], how="diagonal").join(
        ledger.frames()["set_aside"], on="text_id", how="anti"
    )
    rejects = pl.concat([REJECTS.empty(), published_table(release, "rejects").collect()], how="diagonal")
    stands = pl.col("replaced_by").is_in(articles["doc_id"].implode())
    return {
        "articles": articles,
        "rejects": rejects.with_columns(
            pl.col("file_version").fill_null(0), pl.when(stands).then("replaced_by")
        ),
    }
