"""Settings of the search for repeats."""

from pydantic import Field

from relgrams.section import Section


class RepeatSettings(Section):
    """What counts as a repeat."""

    similarity: float = Field(default=0.7, ge=0.5, le=1)
    """Two articles are one when they share this much of their runs of three words (Jaccard's index)."""
