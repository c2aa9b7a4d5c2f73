"""The stages that build the Rel-graph, its templates and their events."""

from relgrams.templates.clusters import cluster_graph
from relgrams.templates.events import fill_events
from relgrams.templates.graph import graph
from relgrams.templates.selection import make_templates

STAGES = (graph, cluster_graph, make_templates, fill_events)
