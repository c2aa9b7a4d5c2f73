"""Questions about a release's world."""

from relgrams.release.tables import Tables


class WorldQueries(Tables):
    """Questions about a release's world."""
