import duckdb
import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.grams_pairs import REFERENCE
from relgrams import RelgramsError, count_pairs
from tests.grams.corpora import brute_force

SCHEMA = {"doc_id": pl.String, "position": pl.Int64, "tuple_id": pl.Int64}
ROW = st.tuples(st.sampled_from("abc"), st.integers(-3, 12), st.sampled_from([-(2**63), -1, 0, 7, 2**63 - 1]))


def frame(rows):
    return pl.DataFrame(rows, SCHEMA, orient="row")


def test_a_follower_counts_once_an_occurrence_at_its_nearest_distance():
    rows = frame([("a", position, tuple_id) for position, tuple_id in enumerate([1, 1, 2, 2])])
    assert count_pairs(rows).rows() == [(1, 1, 1, 1), (1, 2, 1, 1), (1, 2, 2, 2), (2, 2, 1, 1)]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(ROW, max_size=40), st.sampled_from([1, 2, 3, 10, 10**12]))
def test_counts_equal_brute_force_whatever_the_order_gaps_and_ties(rows, window):
    expected = sorted((*key, *tallies[:2]) for key, tallies in brute_force(rows, window).items())
    assert count_pairs(frame(rows), window, documents=True).rows() == expected


def test_counts_equal_duckdbs_across_many_blocks_and_threads():
    size, random = 120_000, np.random.default_rng(0)
    occurrences = pl.DataFrame(
        {
            "doc_id": np.arange(size) // 40,
            "position": np.arange(size) % 40,
            "tuple_id": random.zipf(1.3, size),
        }
    )
    expected = duckdb.sql(REFERENCE.format(window=10)).pl().sort("first_id", "second_id", "k")
    found = count_pairs(occurrences.sample(fraction=1, shuffle=True, seed=0).lazy())
    assert found.equals(expected.cast(found.schema))


def test_ids_keep_their_type_and_rows_without_a_position_are_not_counted():
    ids = pl.Series([2**64 - 1, 5, 3], dtype=pl.UInt64)
    rows = pl.DataFrame({"doc_id": 1, "position": [0, None, 1], "tuple_id": ids})
    assert count_pairs(rows).rows() == [(2**64 - 1, 3, 1, 1)]


@pytest.mark.parametrize(
    ("rows", "window", "message"),
    [
        (frame([("a", 0, 1)]), 0, "window"),
        (frame([("a", 0, 1)]).drop("position"), 1, "position is missing"),
        (frame([("a", 0, None)]), 1, "tuple_id is null"),
        (frame([("a", 0, 1)]).cast({"tuple_id": pl.String}), 1, "integers"),
        (frame([("a", 0, 1), ("a", 2**40, 1)]), 1, "apart"),
    ],
)
def test_bad_input_is_refused_by_name(rows, window, message):
    with pytest.raises(RelgramsError, match=message):
        count_pairs(rows, window)
