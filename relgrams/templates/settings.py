"""Settings of the Rel-graph and its templates."""

from relgrams.section import Section


class TemplateSettings(Section):
    """The Rel-graph and its templates."""
