"""The words in which a run says what it did."""

import polars as pl

from relgrams.tasks.account import Holdings, articles_lines, files_lines


def holdings(documents, rejects):
    return Holdings(
        pl.DataFrame(documents, schema=dict.fromkeys(["doc_id", "duplicate_of"], pl.String), orient="row"),
        pl.DataFrame(
            rejects,
            schema=dict.fromkeys(["source", "place", "reason", "replaced_by"], pl.String),
            orient="row",
        ),
    )


def test_only_what_is_new_is_counted():
    old = [("a.csv", "line 2", "empty", None)]
    new = [
        ("a.csv", "line 3", "revised", "1"),
        ("b.csv", "line 2", "empty", None),
        ("b.csv", None, "empty", None),
    ]
    before = holdings([("1", None), ("2", None)], old)
    after = holdings([("1", None), ("3", None), ("4", "1")], old + new)
    assert articles_lines(before, after, 10) == [
        "Added 2 articles, 1 of them as duplicates of others. The archive no longer has 1 that it had.",
        "Replaced 1 record:",
        "  1 in a.csv: revised",
        "Set aside 2 records:",
        "  2 in b.csv: empty",
    ]
    assert articles_lines(after, after, 10) == [
        "Added 0 articles.",
        "Replaced 0 records.",
        "Set aside 0 records.",
    ]


def test_a_long_list_says_how_many_it_leaves_out():
    assert files_lines(["a", "b", "c"], ["d is cut short"], 1) == [
        "Read 3 new or changed files:",
        "  a",
        "  and 2 more",
        "Could not read:",
        "  d is cut short",
    ]
