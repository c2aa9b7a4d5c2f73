"""The user's own columns, from each record's JSON to typed columns of `documents`."""

import json
from collections import Counter, defaultdict

import polars as pl

from relgrams.schemas.corpus import DOCUMENTS

MOST_COLUMNS = 100
"""Past these, the rarest columns share one, `other_columns`, as JSON."""

# A code such as 007 or 12E3, or a number too long for 64 bits, stays text.
_FORMS = {
    r"^(0|-?[1-9][0-9]{0,17})$": pl.Int64,
    r"^-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?([eE][+-][0-9]{1,2})?$": pl.Float64,
}


def with_user_columns(articles: pl.DataFrame, other_columns: pl.Series) -> pl.DataFrame:
    """`articles` with a column for each key of `other_columns`, in the one type that all its values have."""
    cells: dict[str, dict[int, str]] = defaultdict(dict)
    for row, packed in enumerate(other_columns):
        for name, value in json.loads(packed or "{}").items():
            cells[name][row] = value if isinstance(value, str) else json.dumps(value)
    by_use = Counter({name: len(cells[name]) for name in sorted(cells)})
    rest: dict[int, dict[str, str]] = defaultdict(dict)
    for name, _ in by_use.most_common()[MOST_COLUMNS:]:
        for row, value in cells.pop(name).items():
            rest[row][name] = value

    taken = {*DOCUMENTS.schema.names(), "other_columns"}
    columns = [_typed(_free_name(name, taken), cells[name], articles.height) for name in sorted(cells)]
    if rest:
        packed_rest = {row: json.dumps(values, ensure_ascii=False) for row, values in rest.items()}
        columns.append(_typed("other_columns", packed_rest, articles.height))
    return articles.hstack(columns)


def _free_name(name: str, taken: set[str]) -> str:
    """SQL ignores case, and Polars reads `*` and `^…$` as patterns."""
    while name.lower() in taken or name in ("", "*") or name.startswith("^"):
        name = f"user_{name}"
    taken.add(name.lower())
    return name


def _typed(name: str, cells: dict[int, str], height: int) -> pl.Series:
    values = pl.Series(name, [cells.get(row) for row in range(height)], dtype=pl.String)
    lower = values.str.to_lowercase()
    if lower.is_in(["true", "false"]).all():
        return lower == "true"
    return next(
        (values.cast(dtype) for form, dtype in _FORMS.items() if values.str.contains(form).all()), values
    )
