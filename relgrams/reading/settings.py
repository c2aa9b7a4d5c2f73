"""Settings of how files are read."""

from relgrams.section import Section


class ReadSettings(Section):
    """How files are read."""
