"""What the later stages would stop to load or compile, done while this process only waits for its workers."""

from collections.abc import Iterator
from contextlib import suppress

import polars as pl

from relgrams.english.nouns import nouns
from relgrams.entities.gazetteer import gazetteer
from relgrams.expectations.suite import ValidationFailed, validate
from relgrams.schemas.catalogue import TABLES


def preloading() -> Iterator[object]:
    """Each item is one step. Nothing needs them to be taken, and a second time they cost little."""
    yield gazetteer()
    yield nouns()

    from relgrams.grams.windows import count_pairs

    yield count_pairs(pl.DataFrame({"doc_id": [0, 0], "position": [0, 1], "tuple_id": [0, 1]}))

    from scipy import sparse

    from relgrams.templates.markov import cluster

    yield cluster(sparse.csr_array([[0.0, 1.0], [1.0, 0.0]]))

    # Great Expectations judges counts of offending rows, and its verdict on all zeros is remembered.
    empty = {name: table.empty().lazy() for name, table in TABLES.items()}
    for table in TABLES.values():
        with suppress(ValidationFailed):
            yield validate(table, empty)
