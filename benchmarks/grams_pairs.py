"""Time `relgrams.count_pairs` beside DuckDB, and check that the two give the same rows."""

import argparse
import time

import duckdb
import numpy as np
import polars as pl

from relgrams import count_pairs

REFERENCE = """
WITH nearest AS (
    SELECT a.tuple_id AS first_id, b.tuple_id AS second_id, min(d.k) AS k
    FROM occurrences AS a
    CROSS JOIN range(1, {window} + 1) AS d(k)
    JOIN occurrences AS b ON b.doc_id = a.doc_id AND b.position = a.position + d.k
    GROUP BY a.doc_id, a.position, a.tuple_id, b.tuple_id
)
SELECT first_id, second_id, k::INTEGER AS k,
       (sum(count(*)) OVER (PARTITION BY first_id, second_id ORDER BY k))::BIGINT AS count
FROM nearest GROUP BY first_id, second_id, k
"""
DOCUMENT_TUPLES = 55
"""The paper's 97M entries over its 1.8M articles."""


def synthetic(size: int, exponent: float) -> pl.DataFrame:
    """Documents of Zipf-distributed tuples whose ids are scattered over 63 bits, as real ones are."""
    ranks = np.random.default_rng(0).zipf(exponent, size).astype(np.uint64)
    doc_ids, positions = np.divmod(np.arange(size), DOCUMENT_TUPLES)
    ids = (ranks * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(1)).astype(np.int64)
    return pl.DataFrame({"doc_id": doc_ids, "position": positions, "tuple_id": ids})


def checksum(counts: pl.DataFrame) -> tuple[int, int]:
    """The number of rows and the sum of their hashes, to compare tables too big to hold at once."""
    return counts.height, sum(int(rows.hash_rows().sum()) for rows in counts.iter_slices(1 << 22)) % 2**64


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuples", type=float, nargs="+", default=[3e6, 30e6])
    parser.add_argument("--zipf", type=float, default=1.2, help="the exponent of the tuples' distribution")
    options = parser.parse_args()
    count_pairs(synthetic(1000, options.zipf))  # Loads the compiled kernels.
    for size in map(int, options.tuples):
        occurrences = synthetic(size, options.zipf)
        start = time.perf_counter()
        counts = count_pairs(occurrences)
        ours, our_rows = time.perf_counter() - start, checksum(counts)
        del counts
        with duckdb.connect(config={"memory_limit": "12GB", "preserve_insertion_order": False}) as database:
            database.register("given", occurrences)
            database.sql("CREATE TABLE occurrences AS FROM given")
            start = time.perf_counter()
            counts = database.sql(REFERENCE.format(window=10)).pl()
            theirs = time.perf_counter() - start
        print(
            f"{size:,} tuples, {our_rows[0]:,} rows: count_pairs {ours:.2f} s, DuckDB {theirs:.2f} s, "
            f"{theirs / ours:.1f}x (target 4x); equal rows: {our_rows == checksum(counts)}"
        )
        del counts


if __name__ == "__main__":
    main()
