"""Withdrawing documents, and erasing them from what the store has taken in.

A withdrawal holds for a text under any id, and for no other text. To withdraw a document is to withdraw the
text of each revision that it has had.
"""

from collections.abc import Collection, Sequence
from pathlib import Path

import polars as pl
import polars.selectors as cs

from relgrams.corpus.identity import Texts, alike
from relgrams.errors import RelgramsError
from relgrams.ids import content_id
from relgrams.reading.cleaning import clean_text
from relgrams.schemas.corpus import ARTICLES, REJECTS
from relgrams.schemas.fields import FIELDS, OTHER_COLUMNS
from relgrams.store.batches import Batches
from relgrams.store.layout import Store
from relgrams.store.ledger import WITHDRAWN, Ledger, Withdrawal
from relgrams.store.releases import faults, latest, published_and_held, published_table

_IDS = ["doc_id", "text_id", "source_id"]
_LOOSE_ID = pl.when(pl.col("text").is_not_null()).then(
    content_id(pl.col("text").str.to_lowercase().str.replace_all(r"""[\s"'“”‘’]+""", "")).cast(pl.String)
)
# The date stays, as it orders a document's revisions.
_ERASED = [column.name for column in (*FIELDS, OTHER_COLUMNS) if column.name != "date"]


def withdraw(batches: Batches, ids: Sequence[str], *, purge: bool) -> int:
    """Withdraw the documents with these `doc_id`s, `source_id`s or `source`s. Returns how many."""
    ledger = batches.ledger
    stored = batches.live_records().drop_nulls("doc_id").select(*_IDS, "source").collect()
    known = pl.concat([stored.select(_IDS), _withdrawals(ledger).select(_IDS)])
    chosen = pl.concat([_revisions(given, stored, known) for given in ids])
    # A release may hold a document's text as an earlier reader cleaned it, which no record has now.
    released = [published_table(release, "documents").select(_IDS) for release in _releases(batches.store)]
    variants = pl.concat([known.clear(), *pl.collect_all(released)]).join(stored, on="text_id", how="anti")
    texts = pl.concat([chosen, variants.join(chosen.select("doc_id", "with_file"), on="doc_id")]).unique()
    enter_withdrawals(ledger, with_loose_ids(texts.remove("with_file"), batches), purged=purge)
    enter_withdrawals(ledger, texts.filter("with_file"), purged=purge)

    loose_ids = [each.loose_id for each in ledger.withdrawals if each.loose_id]
    withdraw_copies(ledger, batches.tables()["texts"].scan().filter(_LOOSE_ID.is_in(loose_ids)).collect())
    return chosen["doc_id"].n_unique()


def with_loose_ids(records: pl.DataFrame, batches: Batches) -> pl.DataFrame:
    """Each text is cleaned again first, since an earlier reader may have left more in it."""
    texts = batches.texts(set(records["text_id"]))
    cleaned = pl.Series(
        "text", [text and clean_text(text) for text in map(texts.get, records["text_id"])], pl.String
    )
    return records.with_columns(cleaned).with_columns(loose_id=_LOOSE_ID).drop("text")


def _withdrawals(ledger: Ledger) -> pl.DataFrame:
    schema = dict.fromkeys([*_IDS, "loose_id"], pl.String) | dict.fromkeys(
        ["purged", "with_file"], pl.Boolean
    )
    return pl.DataFrame([each.model_dump() for each in ledger.withdrawals], schema)


def _releases(store: Store) -> list[Path]:
    """Those whose `documents` can be read."""
    return [release for release in published_and_held(store) if not faults(release, "documents")]


def _revisions(given: str, stored: pl.DataFrame, known: pl.DataFrame) -> pl.DataFrame:
    if (in_file := stored.filter(source=given)).height:
        held_elsewhere = stored.remove(source=given)
        return in_file.join(held_elsewhere, on="text_id", how="anti").select(*_IDS, with_file=True)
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
    return known.filter(doc_id=found.item()).with_columns(with_file=False)


def enter_withdrawals(ledger: Ledger, records: pl.DataFrame, *, purged: bool) -> None:
    given = records.select(cs.by_name(*_IDS, "loose_id", "with_file", require_all=False))
    rows = given.with_columns(_without_slug(pl.lit(purged))).sort(_IDS).iter_rows(named=True)
    entered = [Withdrawal(**row, purged=purged) for row in rows]
    ledger.withdrawals = list(dict.fromkeys(ledger.withdrawals + entered))
    ledger.purge_pending |= purged and bool(entered)


def withdraw_copies(ledger: Ledger, texts: pl.DataFrame) -> None:
    """Withdraw those of `texts` that differ from a withdrawn one only in case, spaces or quotation marks."""
    if not ledger.withdrawals:
        return
    copies = texts.select("text_id", loose_id=_LOOSE_ID).join(
        _withdrawals(ledger).drop("text_id"), on="loose_id"
    )
    for purged in (True, False):
        new = copies.filter(~pl.col("text_id").is_in(ledger.withdrawn(purged_only=purged)), purged=purged)
        enter_withdrawals(ledger, new, purged=purged)


def withdraw_again(ledger: Ledger, rows: pl.DataFrame, history: pl.DataFrame, texts: Texts) -> None:
    """Follow a file's withdrawn texts into its new `rows`, since a newer reader may give more or less of each."""
    withdrawn, text_id = ledger.withdrawn(), pl.col("text_id")
    # Of a text that format 1 erased only the place is known, which holds in a file that has only grown.
    place = pl.struct("record_no", "text_id")
    stays = place.is_in(rows.select(place).to_series().implode())
    has_grown = stays.filter(text_id.is_not_null()).mean().over("file_read_id") > 0.5
    gone = history.filter(pl.col("same_bytes") | (text_id.is_null() & has_grown)).join(
        rows, on="text_id", how="anti"
    )
    new_texts = (
        rows.drop_nulls("text_id").join(history, on="text_id", how="anti").remove(text_id.is_in(withdrawn))
    )
    pairs = new_texts.join(gone, on="record_no", suffix="_before").filter(
        (pl.col("source_id") == pl.col("source_id_before")).fill_null(True)
    )
    enter_withdrawals(ledger, pairs.filter(reason_before=WITHDRAWN), purged=True)
    forgotten = pairs.filter(pl.col("text_id_before").is_in(withdrawn), pl.col("reason_before").is_null())
    known = texts({*forgotten["text_id"], *forgotten["text_id_before"]})
    same = [
        alike(known.get(new, ""), known.get(old, ""))
        for new, old in forgotten["text_id", "text_id_before"].rows()
    ]
    enter_withdrawals(ledger, forgotten.filter(pl.Series(same, dtype=pl.Boolean)), purged=False)


def blank_purged(records: pl.DataFrame, ledger: Ledger, urls: Collection[str] = ()) -> pl.DataFrame:
    """`records`, with nothing left of a purged text but its ids, hashes and dates; nor of a bare headline at `urls`."""
    purged = pl.col("text_id").is_in(ledger.withdrawn(purged_only=True)).fill_null(False)
    erased = purged | (pl.col("text_id").is_null() & pl.col("url").is_in(urls)).fill_null(False)
    return records.with_columns(
        pl.when(~erased).then(pl.col(_ERASED)),
        _without_slug(erased),
        reason=pl.when(purged).then(pl.lit(WITHDRAWN)).otherwise("reason"),
    )


def _without_slug(erased: pl.Expr) -> pl.Expr:
    """An id that is a URL often spells the headline."""
    return pl.when(~(erased & pl.col("source_id").str.contains("://"))).then("source_id")


def scrub(batches: Batches) -> None:
    """Erase the purged texts from the batches, and with them whatever an earlier read of a file left there."""
    ledger = batches.ledger
    live = {read for _, _, read in ledger.file_reads()}
    purged = batches.live_records().filter(pl.col("text_id").is_in(ledger.withdrawn(purged_only=True)))
    urls = purged.select("url").drop_nulls().collect()["url"].to_list()
    for name in list(ledger.records):
        records = batches.artifacts[name].tables["records"].scan().collect()
        kept = blank_purged(records.filter(pl.col("file_read_id").is_in(live)), ledger, urls)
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
