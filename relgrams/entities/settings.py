"""Settings of the entities."""

from relgrams.section import Section


class EntitySettings(Section):
    """Which names are one entity."""
