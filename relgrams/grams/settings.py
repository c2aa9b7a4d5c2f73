"""Settings of the Rel-grams database and its language model."""

from relgrams.section import Section


class GramSettings(Section):
    """The Rel-grams database and its language model."""
