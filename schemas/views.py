"""The Rel-grams database as its readers see it: SQL over the layers, which Polars and DuckDB both run.

A tuple or a pair may be in several layers, and the newest has its totals.
"""

from collections.abc import Container

from relgrams.schemas.grams import SHARED_AT

_TUPLES = """
    layer_tuples AS t
    LEFT JOIN (
        SELECT tuple_id AS id, MAX(layer) AS newest FROM layer_tuples WHERE layer > 0 GROUP BY tuple_id
    ) AS n ON t.tuple_id = n.id
    WHERE (n.newest IS NULL OR n.newest = t.layer)
"""


def _with_words(condition: str) -> str:
    first, second = (
        f"""(
            SELECT tuple_no AS {side}_row, tuple_id AS {side}_id, arg1 AS {side}_arg1, rel AS {side}_rel,
                   arg2 AS {side}_arg2, level AS {side}_level
            FROM layer_tuples {condition}
        )"""
        for side in ("first", "second")
    )
    return f"""
        (SELECT * FROM layer_pairs {condition}) AS p
        JOIN {first} AS a ON p.first_no = a.first_row
        JOIN {second} AS b ON p.second_no = b.second_row
    """


def _pairs(pair: str, repeats: str, rest: str, counted: str | None = None) -> str:
    """Each `pair`, its counts in the direction of `repeats`, and the `rest` of the columns.

    The side that is `counted` gets its tuple's own count.
    """
    own_count = f"""
        JOIN (SELECT t.tuple_id, t.count AS {counted}_count FROM {_TUPLES}) AS u ON {counted}_id = u.tuple_id
    """
    return f"""
        SELECT {pair}, k, CAST(documents AS BIGINT) + {repeats} AS count, CAST(documents AS BIGINT) AS documents,
               {rest}
        FROM {_with_words("")}
        LEFT JOIN (
            SELECT first_id AS id1, second_id AS id2, MAX(layer) AS newest
            FROM {_with_words("WHERE layer > 0")} GROUP BY first_id, second_id
        ) AS r ON first_id = r.id1 AND second_id = r.id2
        {own_count if counted else ""}
        WHERE {repeats} IS NOT NULL AND (r.newest IS NULL OR r.newest = p.layer)
    """


_SHARED = " + ".join(SHARED_AT) + " - overlap AS shared"

VIEWS = {
    "tuples": f"SELECT tuple_id, arg1, rel, arg2, level FROM {_TUPLES}",
    "unigram_counts": f"SELECT tuple_id, count, documents FROM {_TUPLES} AND count > 0",
    "unigrams": f"SELECT arg1, rel, arg2, level, count, documents, tuple_id FROM {_TUPLES} AND count > 0",
    "level_counts": """
        SELECT level, CAST(SUM(tuples) AS BIGINT) AS tuples, CAST(SUM(count) AS BIGINT) AS count
        FROM layer_levels GROUP BY level
    """,
    "bigram_counts": _pairs(
        "first_id, second_id", "repeats", ", ".join([_SHARED, *SHARED_AT, "second_count"]), "second"
    ),
    "preceding_counts": _pairs("second_id, first_id", "preceding_repeats", "first_count", "first"),
    "bigrams": _pairs(
        "first_arg1, first_rel, first_arg2, second_arg1, second_rel, second_arg2",
        "repeats",
        f"{_SHARED}, first_level, second_level, first_id, second_id",
    ),
}

_FORMAT_1_VIEWS = {
    "unigrams": """
        SELECT t.arg1, t.rel, t.arg2, t.level, u.count, u.documents, t.tuple_id
        FROM unigram_counts AS u JOIN tuples AS t ON u.tuple_id = t.tuple_id
    """,
    "bigrams": """
        SELECT a.arg1 AS first_arg1, a.rel AS first_rel, a.arg2 AS first_arg2,
               b.arg1 AS second_arg1, b.rel AS second_rel, b.arg2 AS second_arg2,
               p.k, p.count, p.documents, p.shared,
               a.level AS first_level, b.level AS second_level, p.first_id, p.second_id
        FROM bigram_counts AS p
        JOIN tuples AS a ON p.first_id = a.tuple_id
        JOIN tuples AS b ON p.second_id = b.tuple_id
    """,
}


def views_over(tables: Container[str]) -> dict[str, str]:
    """The views of a release that has these tables. One of format 1 stores its counts whole."""
    return _FORMAT_1_VIEWS if "bigram_counts" in tables else VIEWS
