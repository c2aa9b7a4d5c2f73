"""Where to draw a template's graph: its best-connected tuple in the middle, as in the first paper's Figure 1."""

from collections.abc import Mapping, Sequence
from math import copysign, sqrt

from relgrams.explorer.quoting import View

WIDTH, HEIGHT = 860, 420
CHARACTER_WIDTH = 7.3
LONGEST_LABEL = 38


def draw_graph(labels: Mapping[int, str], edges: Sequence[tuple[int, int, float]]) -> View:
    """Nodes and edges with their coordinates. The first of `labels` is the middle."""
    weights = {frozenset(ends): weight for *ends, weight in edges}
    middle, *waiting = labels
    ring = [middle]
    # Each node's heaviest free neighbour comes next round the ring, so that strong edges are short.
    while waiting:
        ring.append(max(waiting, key=lambda other: weights.get(frozenset((ring[-1], other)), 0)))
        waiting.remove(ring[-1])
    places = {middle: (WIDTH / 2, HEIGHT / 2)}
    for step, node in enumerate(ring[1:]):
        # Down the right of an ellipse and up its left, at even heights, so that wide labels never meet.
        turn = step / (len(ring) - 1)
        height = 1 - 2 * abs(2 * turn - 1)
        across = copysign(sqrt(1 - height**2), 0.5 - turn)
        places[node] = (WIDTH / 2 + (WIDTH / 2 - 150) * across, HEIGHT / 2 + (HEIGHT / 2 - 20) * height)
    heaviest = max(weights.values(), default=0) or 1
    nodes = []
    for node, (x, y) in places.items():
        label = (
            labels[node] if len(labels[node]) <= LONGEST_LABEL else labels[node][: LONGEST_LABEL - 1] + "…"
        )
        size = {"x": round(x), "y": round(y), "width": round(CHARACTER_WIDTH * len(label)) + 16}
        nodes.append({"tuple": labels[node], "label": label, **size})
    lines = [
        {
            "ends": [round(value) for value in (*places[first], *places[second])],
            "strength": round(weight / heaviest, 2),
        }
        for first, second, weight in edges
    ]
    return {"width": WIDTH, "height": HEIGHT, "nodes": nodes, "edges": lines}
