import math
from itertools import combinations

import polars as pl
import pytest

from relgrams.ids import content_id
from relgrams.templates.clusters import adjacency, prune
from relgrams.templates.paper import edges_of
from relgrams.templates.settings import GraphSettings
from relgrams.templates.stories import keywords_of, rarities_of, stories_of


def extractions(*documents):
    """Each document is a list of tuples, written `arg1; rel; arg2`."""
    rows = [
        (str(number), position, *written.split("; "))
        for number, document in enumerate(documents)
        for position, written in enumerate(document)
    ]
    return pl.LazyFrame(rows, ["doc_id", "position", "arg1", "rel", "arg2"], orient="row").with_columns(
        **dict.fromkeys(["arg1_type", "arg2_type"], pl.lit("other")),
    )


def tuple_id(arg1, rel, arg2):
    return pl.select(content_id(*(pl.lit(part, pl.String) for part in (arg1, rel, arg2)))).item()


def test_the_papers_graph_matches_a_worked_example():
    explode, kill = "bomb; explode; ", "blast; kill; people"
    filler = [f"a{n}; r{n}; b{n}" for n in range(10)]
    corpus = extractions(
        *[[explode, kill]] * 3,
        [kill, explode],
        [explode, *filler[:9], kill],  # Ten apart: the fifth meeting.
        [explode, *filler, kill],  # Eleven apart: no meeting.
        *[["rate; rise; percent", "bond; fall; point"]] * 4,  # One meeting short.
        [kill],
    )
    # 40 tuples in all. One has 6 occurrences and the other 7.
    weight = math.log((5 / 40) / (6 / 40 * 7 / 40)) / -math.log(7 / 40)
    bomb = tuple_id("bomb", "explode", None)
    expected = {
        frozenset([bomb, tuple_id(*form)]) for form in [("blast", "kill", None), (None, "kill", "people")]
    }

    edges = edges_of(corpus, GraphSettings())

    assert set(map(frozenset, edges.select("first_id", "second_id").rows())) == expected
    assert edges["count"].to_list() == [5, 5]
    assert edges["weight"].to_list() == pytest.approx([weight, weight])


def test_the_papers_graph_has_no_edge_where_tuples_meet_less_than_chance():
    corpus = extractions(*[["a; r; ", "b; s; "]] * 5, *[["a; r; "], ["b; s; "]] * 20)
    assert edges_of(corpus, GraphSettings()).is_empty()


def test_the_matrix_holds_each_edge_both_ways():
    ids, matrix = adjacency(pl.DataFrame({"first_id": [5, 5], "second_id": [9, 7], "weight": [0.5, 0.25]}))
    assert ids.tolist() == [5, 7, 9]
    assert matrix.toarray().tolist() == [[0, 0.25, 0.5], [0.25, 0, 0], [0.5, 0, 0]]


def links(edges):
    return pl.DataFrame(edges, ["first_id", "second_id", "weight"], orient="row")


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


def test_articles_about_the_same_names_are_one_story_and_those_of_one_kind_are_not():
    retold = [[1, 2, 3, 100 + n] for n in range(4)]
    alike = [[4, 5, 6, 200 + n] for n in range(60)]
    rows = [(f"{number:02}", word, 1, False) for number, words in enumerate(retold + alike) for word in words]
    words = pl.DataFrame(rows, ["doc_id", "word", "mentions", "in_name"], orient="row")

    stories = stories_of(
        keywords_of(words, rarities_of(words)), words.lazy().select(pl.col("doc_id").unique(), date=None)
    )

    assert stories.filter(pl.col("doc_id") < "04")["story"].n_unique() == 1
    assert stories["story"].n_unique() == 61
