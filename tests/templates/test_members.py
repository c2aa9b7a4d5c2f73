from itertools import combinations

import polars as pl

from relgrams.templates.merging import merge
from relgrams.templates.pruning import both_ways, prune
from relgrams.templates.topics import on_topic, outer_cues


def links(edges):
    return both_ways(pl.DataFrame(edges, ["first_id", "second_id", "weight"], orient="row"))


def clusters(*groups):
    rows = [(vertex, min(group)) for group in groups for vertex in group]
    return pl.DataFrame(rows, ["tuple_id", "cluster_id"], orient="row")


def clique(vertices):
    return [(a, b, 1.0) for a, b in combinations(vertices, 2)]


def test_pruning_keeps_the_three_best_connected_and_their_neighbours_heaviest_first():
    # 6 is two steps from the best three, and 9, however heavy its edge, is in another cluster.
    graph = links([*clique([1, 2, 3]), (1, 4, 0.5), (2, 5, 0.2), (5, 6, 0.9), (3, 9, 5.0)])
    pruned = prune(graph, clusters(range(1, 7), [9]), 50)
    assert pruned.select("tuple_id", "weight").rows() == [(1, 2.5), (2, 2.2), (3, 2.0), (4, 0.5), (5, 0.2)]


def test_pruning_keeps_the_top_fifty():
    star = links([(0, leaf, leaf / 100) for leaf in range(1, 80)])
    assert prune(star, clusters(range(80)), 50)["tuple_id"].to_list() == [0, *range(79, 30, -1)]


def test_fragments_merge_and_a_passing_tie_does_not():
    groups = [range(4), range(10, 14), range(20, 24), range(30, 34)]
    ties = [(n, n + 10, 1.0) for n in range(4)] + [(n, n + 10, 1.0) for n in range(10, 14)] + [(0, 30, 1.0)]
    graph = links([edge for group in groups for edge in clique(group)] + ties)
    merged = merge(graph, clusters(*groups), 0.1)
    assert merged.group_by("cluster_id").len().sort("cluster_id").rows() == [(0, 12), (30, 4)]


CONTEXTS = pl.DataFrame(
    {"tuple_id": range(1, 7), "context": [[9, 1, 0], [9, 0, 0], [8, 2, 0], [0, 9, 0], [7, 3, 0], [0, 0, 9]]}
)
MEMBERS = pl.DataFrame({"tuple_id": [1, 2, 4, 3], "weight": [1.0, 0.9, 0.2, 0.1], "rank": [1, 2, 3, 4]})


def test_a_light_member_that_keeps_other_company_is_dropped():
    kept = on_topic(MEMBERS.with_columns(cluster_id=1, ties=2), CONTEXTS, 0.4)
    assert kept.select("tuple_id", "rank").rows() == [(1, 1), (2, 2), (3, 3)]


def test_a_cue_that_keeps_like_company_evokes_the_template():
    assert outer_cues(MEMBERS.with_columns(template_id=pl.lit("t")), CONTEXTS).rows() == [("t", 5)]
