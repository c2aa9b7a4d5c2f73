"""The upgrade of a store from format 1, which kept no `doc_id` with its records.

It needs no source file, and it counts only once the ledger is saved, so a run that is killed starts it again.
"""

from collections import Counter

import polars as pl

from relgrams.corpus.identity import KnownIds, Origin, name_documents
from relgrams.corpus.withdrawals import enter_withdrawals, with_loose_ids
from relgrams.errors import RelgramsError
from relgrams.ids import digest
from relgrams.schemas.corpus import RECORDS
from relgrams.store.batches import INGEST, Batches
from relgrams.store.ledger import WITHDRAWN, KnownFile, Ledger

_GLOBAL_ID = (
    r"(?i)^([a-z][a-z0-9+.-]*://|urn:|tag:[^,]+,\d{4})|^\{?[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}\}?$"
)
_ERASED_IN_ERROR = "erased by the purge of another article: run its file again"
_HOST = pl.col("url").str.extract(r"(?i)^https?://(?:www\.)?([^/:?#]+)").str.to_lowercase()


def upgrade(batches: Batches) -> None:
    """Name each record by today's rules, and let every document that format 1 published keep its `doc_id`."""
    ledger = batches.ledger
    files = [part.file for part in batches.tables()["records"].parts]
    if not files or "reading" not in pl.read_parquet_schema(files[0]):
        return
    if damaged := sorted(batches.damaged & ledger.records.keys()):
        raise RelgramsError(
            f"{batches.store.artifacts / INGEST / damaged[0]} is damaged, so the store cannot be upgraded. "
            "Restore it from a backup."
        )
    stored = pl.concat([pl.read_parquet(file, glob=False) for file in files], how="diagonal")
    stored = pl.concat([RECORDS.empty(), stored.rename({"reading": "file_read_id"})], how="diagonal")
    old = _with_old_ids(stored.with_columns(publisher=pl.coalesce("publisher", _HOST)), batches)
    versions = old.partition_by("location", "file_version", as_dict=True)
    named = [old.clear()]
    for location, file in ledger.files.items():
        named += _named(
            file, [versions.get((location, n), old.clear()) for n in range(len(file.versions))], batches
        )
    rows = _with_innocent_marked(_with_published_ids(pl.concat(named, how="diagonal")), ledger)

    ledger.records = {}
    for (location, file_read_id), records in rows.partition_by(
        "location", "file_read_id", as_dict=True
    ).items():
        # Format 1 let two files with the same name and bytes share their records.
        own_id = digest(location, file_read_id)
        for version in ledger.files[location].versions:
            version.reads = {
                extent: own_id if read == file_read_id else read for extent, read in version.reads.items()
            }
        batches.add_records(own_id, records)
    batches.flush()
    # A revision that came after its document was withdrawn had no withdrawal of its own.
    withdrawn = rows.filter(pl.col("text_id").is_in(ledger.withdrawn()))
    hidden = rows.filter(pl.col("old_id").is_in([each.doc_id for each in ledger.withdrawals]))
    later = hidden.join(withdrawn, on="doc_id", how="semi").join(withdrawn, on="text_id", how="anti")
    forgotten = pl.concat([withdrawn, later]).remove(
        pl.col("text_id").is_in(ledger.withdrawn(purged_only=True))
    )
    enter_withdrawals(ledger, with_loose_ids(forgotten, batches), purged=False)
    # Format 1 let a purged text return under another id.
    ledger.purge_pending |= rows["text_id"].is_in(ledger.withdrawn(purged_only=True)).any()
    ledger.save(batches.store)


def _named(file: KnownFile, versions: list[pl.DataFrame], batches: Batches) -> list[pl.DataFrame]:
    """A file's versions, oldest first, named as if each had just arrived."""
    origin = Origin.of(file)
    named: list[pl.DataFrame] = []
    for rows in versions:
        history = pl.concat([*reversed(named), rows.clear()], how="diagonal")
        named.append(name_documents(rows.sort("record_no"), origin, history, KnownIds(), batches.texts))
    return named


def _with_published_ids(rows: pl.DataFrame) -> pl.DataFrame:
    """A record that was published keeps its id, and the other revisions of its document take that id too."""
    published = rows.filter("published").sort("updated", "source", "file_version", "record_no")
    heirs = published.unique("doc_id", keep="last").select("doc_id", inherited="old_id")
    copies = published.select("doc_id", "text_id", "old_id", copied="old_id")
    # The old id of an article that was hidden may be today's formula for another one.
    taken = pl.col("doc_id").is_in(published["old_id"].implode())
    fresh = pl.col("doc_id").map_elements(lambda doc_id: digest("restored", doc_id, size=8), pl.String)
    return (
        rows.join(heirs, on="doc_id", how="left")
        .join(copies, on=["doc_id", "text_id", "old_id"], how="left")
        .with_columns(doc_id=pl.coalesce("copied", "inherited", pl.when(taken).then(fresh), "doc_id"))
    )


def _with_innocent_marked(rows: pl.DataFrame, ledger: Ledger) -> pl.DataFrame:
    """After a purge, format 1 erased each later row of that id in a rolling file. These must be free to return."""
    purges = Counter(each.source_id for each in ledger.withdrawals if each.purged and each.source_id)
    explained = pl.col("source_id").replace_strict(purges, default=None, return_dtype=pl.Int64)
    version, erased = pl.col("file_version"), pl.col("reason").eq_missing(WITHDRAWN)
    one_too_many = erased.cum_sum().over("location", "source_id", order_by=version) > explained
    carried_over = pl.col("text_id").is_not_null() & (
        version > version.min().over("location", "record_no", "text_id")
    )
    rolled = ~pl.col("carried_over").any().over("location", "file_version")
    reason = pl.when(erased & one_too_many & rolled).then(pl.lit(_ERASED_IN_ERROR)).otherwise("reason")
    return rows.with_columns(carried_over=carried_over).with_columns(reason=reason)


def _with_old_ids(records: pl.DataFrame, batches: Batches) -> pl.DataFrame:
    """Each file's records with the `old_id` that format 1 gave them, and whether it `published` them."""
    ledger, sources = batches.ledger, batches.ledger.sources()
    reads = pl.DataFrame(
        [
            (
                place,
                sources[place],
                ledger.files[place].source_name,
                ledger.files[place].stable_ids,
                version,
                read,
            )
            for place, version, read in ledger.file_reads()
        ],
        ["location", "source", "source_name", "stable_ids", "file_version", "file_read_id"],
        orient="row",
    )
    rows = records.join(reads, on="file_read_id").unique(["location", "file_version", "record_no"])
    rows = rows.join(_editions(rows), on=["source", "file_version"], how="left")
    source_id, text_id = pl.col("source_id"), pl.col("text_id")
    identity = (
        pl.when(source_id.is_not_null() & (pl.col("stable_ids") | source_id.str.contains(_GLOBAL_ID)))
        .then(pl.concat_list(pl.lit("id"), "source_name", source_id))
        .when("whole_file")
        .then(pl.concat_list(pl.lit("file"), "source", "part"))
        .when(source_id.is_not_null())
        .then(pl.concat_list(pl.lit("row"), "source", "part", pl.col("edition").cast(pl.String), source_id))
        .otherwise(
            pl.concat_list(pl.lit("content"), "source_name", text_id, "title", pl.col("date").cast(pl.String))
        )
    )
    identities = rows.select(pl.when(text_id.is_not_null()).then(identity)).to_series().to_list()
    ids = [parts and digest(*(part or "" for part in parts), size=8) for parts in identities]

    by_headline = source_id.is_null() & pl.all_horizontal(pl.col("title", "date", "text_id").is_not_null())
    newest = pl.col("file_version").filter(by_headline).max().over("source", "title", "date")
    in_play = text_id.is_not_null() & ~(by_headline & (pl.col("file_version") < newest))
    return (
        rows.with_columns(old_id=pl.Series(ids, dtype=pl.String))
        .sort("updated", "source", "file_version", "part", "record_no")
        .with_columns(published=in_play & pl.when(in_play).then("old_id").is_last_distinct())
    )


def _editions(rows: pl.DataFrame) -> pl.DataFrame:
    """Format 1 counted how often a file had been overwritten with wholly other texts and titles."""
    version = pl.col("file_version")
    seen_before = [
        pl.col(name).is_not_null() & (version > version.min().over("source", name))
        for name in ("text_id", "title")
    ]
    overwritten = pl.col("fresh") & ~pl.col("source").is_first_distinct()
    return (
        rows.drop_nulls("text_id")
        .with_columns(seen=pl.any_horizontal(seen_before))
        .group_by("source", "file_version")
        .agg(fresh=~pl.col("seen").any() & (pl.len() > 1))
        .sort("source", "file_version")
        .select("source", "file_version", edition=overwritten.cum_sum().over("source"))
        .filter(pl.col("edition") > 0)
    )
