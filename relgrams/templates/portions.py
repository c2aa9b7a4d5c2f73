"""Portions of the corpus that fit in memory, each of whole articles."""

import polars as pl

from relgrams.corpus.ranges import article_ranges

BATCH_TUPLES = 400_000
SAMPLE_TUPLES = 2_500_000
"""The default graph and the roles take 0.7 GB for each million tuples. This is about 16,000 long articles."""


def sample_of(extractions: pl.LazyFrame) -> pl.LazyFrame:
    """The articles that are learned from: all, or of a large archive those with the least ids, which are hashes."""
    return extractions.filter(next(article_ranges(extractions, SAMPLE_TUPLES)))
