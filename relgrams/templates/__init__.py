"""The Rel-graph, its clusters, and the event templates made from them."""
