"""Settings of the models."""

from relgrams.section import Section


class ModelSettings(Section):
    """The models that parse the text and find its names."""
