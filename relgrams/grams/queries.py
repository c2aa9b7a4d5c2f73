"""Queries of the Rel-grams database and its language model."""

from relgrams.release.tables import Tables


class GramQueries(Tables):
    """What follows a tuple, and how expected a text is."""
