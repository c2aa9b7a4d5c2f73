"""The view of a tuple."""

import polars as pl

from relgrams.explorer.quoting import View, quoted, with_sentences
from relgrams.explorer.resident import OCCURRENCE
from relgrams.grams.levels import ARGUMENTS, PARTS
from relgrams.query.neighbours import identify, occurrences
from relgrams.query.release import Release

NEIGHBOURS = 12
VALUES = 10
SENTENCES = 8


def tuple_view(release: Release, q: str, by: str = "association") -> View:
    """What comes before and after a pattern, its argument values, its frequency over time and its sentences."""
    pattern, _, _ = identify(release, q)
    found = occurrences(release, pattern, q, OCCURRENCE).collect()
    best = found.sort("confidence", "doc_id", "sentence_no", descending=True).unique(
        "doc_id", keep="first", maintain_order=True
    )
    shown = ("tuple", "probability", "association", "count", "arg1_values", "arg2_values")
    return {
        "tuple": str(pattern),
        "count": found.height,
        "documents": best.height,
        "by": by,
        **{
            side: release.next(q, direction=side, by=by, top=NEIGHBOURS, examples=False)
            .select(shown)
            .to_dicts()
            for side in ("before", "after")
        },
        "values": {
            name: found.filter(pl.col(name) != "")
            .group_by(value=name)
            .len("count")
            .sort("count", "value", descending=[True, False])
            .head(VALUES)
            .to_dicts()
            for name in ARGUMENTS
            if (part := getattr(pattern, name)) is None or part.startswith("<")
        },
        "timeline": _timeline(release, found),
        "sentences": [quoted(row, PARTS) for row in with_sentences(release, best.head(SENTENCES)).to_dicts()],
    }


def _timeline(release: Release, found: pl.DataFrame) -> list[View]:
    """Occurrences in each period, with the empty periods between."""
    documents = release.table("documents").select("doc_id", "date")
    dates = found.lazy().join(documents, on="doc_id").select("date").drop_nulls().collect()["date"]
    if dates.is_empty():
        return []
    days = (dates.max() - dates.min()).days  # type: ignore[operator, union-attr]
    step = "1d" if days <= 90 else "1w" if days <= 600 else "1mo" if days <= 3000 else "1y"
    counts = dates.dt.truncate(step).value_counts().sort("date")
    return counts.upsample("date", every=step).fill_null(0).to_dicts()
