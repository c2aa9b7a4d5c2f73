"""Settings of the Rel-graph and its templates."""

from typing import Literal

from pydantic import Field

from relgrams.section import Section


class GraphSettings(Section):
    """The Rel-graph."""

    recipe: Literal["stories", "paper"] = "stories"
    """`paper` is the graph of section 3.1, which needs hundreds of thousands of articles; `stories` needs 2,000."""

    paper_window: int = Field(default=10, ge=1, le=100)
    """In the paper's graph, tuples co-occur when they are at most this many positions apart."""

    paper_min_count: int = Field(default=5, ge=1)
    """In the paper's graph, an edge needs this many co-occurrences."""


class ClusterSettings(Section):
    """Markov clustering of the Rel-graph."""

    inflation: float = Field(default=2, gt=1, le=10)
    """A higher inflation gives smaller clusters."""

    keep: int = Field(default=64, ge=1, le=2000)
    """Entries kept in each column of the flow; more are slower and nearer to the exact process."""


class TemplateSettings(Section):
    """The Rel-graph and its templates."""

    graph: GraphSettings = GraphSettings()
    clusters: ClusterSettings = ClusterSettings()
