"""What a run did to the archive, in words: the files read, and the articles added, replaced and set aside."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from relgrams.console import many
from relgrams.schemas.catalogue import TABLES

_DOCUMENT = ("doc_id", "text_id", "duplicate_of")


@dataclass(frozen=True)
class Holdings:
    """The documents and the rejects of a store at one moment."""

    documents: pl.DataFrame
    rejects: pl.DataFrame

    @classmethod
    def of(
        cls, table: Callable[[str], pl.LazyFrame] = lambda name: TABLES[name].empty().lazy()
    ) -> "Holdings":
        """Read them from tables by name. With none, the store is empty."""
        rejects = table("rejects")
        if "replaced_by" not in rejects.collect_schema():  # a release of format 1
            rejects = rejects.with_columns(replaced_by=pl.lit(None, pl.String))
        return cls(table("documents").select(_DOCUMENT).collect(), rejects.collect())


def files_lines(read: Sequence[str], unread: Sequence[str], most: int) -> list[str]:
    lines = [f"Read {many(len(read), 'new or changed file')}{':' if read else '.'}", *_listed(read, most)]
    return [*lines, *(["Could not read:", *_listed(unread, most)] if unread else [])]


def articles_lines(before: Holdings, after: Holdings, most: int) -> list[str]:
    """What has changed, with a count for each file and reason."""
    same = [
        name for name in before.rejects.columns if name in after.rejects.columns and name != "replaced_by"
    ]
    rejects = after.rejects.join(before.rejects, on=same, how="anti", nulls_equal=True)
    is_replaced = pl.col("replaced_by").is_not_null()
    replaced, set_aside = rejects.filter(is_replaced), rejects.filter(~is_replaced)
    added = after.documents.join(before.documents, on="doc_id", how="anti")
    gone = before.documents.join(after.documents, on="doc_id", how="anti")
    duplicates = added["duplicate_of"].count()
    lines = [
        f"Added {many(added.height, 'article')}"
        + (f", {duplicates:,} of them as duplicates of others" if duplicates else "")
        + (f". The archive no longer has {gone.height:,} that it had." if gone.height else ".")
    ]
    for heading, rows in (("Replaced", replaced), ("Set aside", set_aside)):
        counts = (
            rows.group_by("source", "reason")
            .len()
            .sort("len", "source", "reason", descending=[True, False, False])
        )
        lines.append(f"{heading} {many(rows.height, 'record')}{':' if rows.height else '.'}")
        lines += _listed(
            [f"{count:,} in {file}: {reason}" for file, reason, count in counts.iter_rows()], most
        )
    return lines


def fitting_line(fitted: Mapping[str, int]) -> str:
    """Whether the models were fitted again, which makes a run slow and may change old rows."""
    if not fitted:
        return "Nothing was refitted."
    names = ", ".join(stage.removeprefix("fit_").replace("_", " ") for stage in fitted)
    return f"Fitted anew on {many(max(fitted.values()), 'article')}: {names}."


def _listed(items: Sequence[str], most: int) -> list[str]:
    more = [f"and {len(items) - most:,} more"] if items[most:] else []
    return [f"  {item}" for item in [*items[:most], *more]]
