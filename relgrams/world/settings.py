"""Settings of the world model and its sampler."""

from relgrams.section import Section


class WorldSettings(Section):
    """The world model and its sampler."""
