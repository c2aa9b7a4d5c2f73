"""Settings of the Rel-graph and its templates."""

from typing import Literal

from pydantic import Field

from relgrams.section import Section


class GraphSettings(Section):
    """The Rel-graph."""

    recipe: Literal["stories", "paper"] = "stories"
    """`paper` is the graph of section 3.1, which needs hundreds of thousands of articles; `stories` needs 2,000."""

    min_stories: int = Field(default=3, ge=2)
    """A sense is a vertex if this many independent stories hold it."""

    min_lift: float = Field(default=1.5, gt=1)
    """An edge's senses meet at least this many times as often as chance would have them."""

    min_likeness: float = Field(default=0.2, ge=0, lt=1)
    """The contexts of an edge's senses have at least this cosine."""

    neighbours: int = Field(default=20, ge=1)
    """An edge is kept if it is among this many heaviest of either end."""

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


class MemberSettings(Section):
    """How clusters become templates."""

    most_tuples: int = Field(default=50, ge=2)
    """A cluster keeps this many vertices at most."""

    min_stories: int = Field(default=3, ge=1)
    """In the paper's recipe, a template needs this many stories that hold two of its relations near each other."""


class EventSettings(Section):
    """How templates are filled."""

    min_confidence: float = Field(default=0.8, ge=0, le=1)
    """A filled role is kept if it is at least this likely to be right."""


class TemplateSettings(Section):
    """The Rel-graph and its templates."""

    graph: GraphSettings = GraphSettings()
    clusters: ClusterSettings = ClusterSettings()
    members: MemberSettings = MemberSettings()
    events: EventSettings = EventSettings()
