import logging
import shutil

import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics import adjusted_rand_score

import relgrams
from benchmarks.templates_peers import debian_mcl, heavy_tailed_graph, library_mcl


def graph(vertices, edges):
    rows, columns = zip(*edges, strict=True)
    half = sparse.coo_array((np.ones(len(rows)), (rows, columns)), (vertices, vertices))
    return (half + half.T).tocsr()


def chain(vertices):
    return graph(vertices, [(n, n + 1) for n in range(vertices - 1)])


def ring(vertices):
    return graph(vertices, [(n, (n + 1) % vertices) for n in range(vertices)])


def grid(side):
    return sparse.csr_array(sparse.kronsum(chain(side), chain(side)))


def same_partition(one, other):
    return len(set(one)) == len(set(other)) == len(set(zip(one, other, strict=True)))


@pytest.fixture(scope="module")
def communities():
    return heavy_tailed_graph(1500, 9000)


def test_two_triangles_and_a_bridge_are_two_clusters():
    triangles = graph(7, [(0, 1), (1, 2), (0, 2), (2, 3), (3, 4), (4, 5), (3, 5)])
    assert relgrams.cluster(triangles).tolist() == [0, 0, 0, 1, 1, 1, 2]


def test_a_vertex_split_evenly_between_two_clusters_stands_apart():
    assert relgrams.cluster(chain(5)).tolist() == [0, 0, 1, 2, 2]


@pytest.mark.parametrize(
    "adjacency",
    [chain(5), chain(12), ring(9), grid(9), heavy_tailed_graph(800, 5000), heavy_tailed_graph(800, 5000) > 0],
    ids=["short chain", "chain", "ring", "grid", "weighted", "unweighted"],
)
@pytest.mark.parametrize("keep", [6, 64])
def test_the_partition_ignores_vertex_order_scale_and_threads(adjacency, keep):
    expected = relgrams.cluster(adjacency, keep=keep, threads=1)
    for seed, scale in enumerate([1e-200, 0.3, 1e200]):
        order = np.random.default_rng(seed).permutation(adjacency.shape[0])
        found = relgrams.cluster(adjacency[order][:, order] * scale, keep=keep, threads=seed + 1)
        assert same_partition(found, expected[order])


@pytest.mark.skipif(not shutil.which("mcl"), reason="needs the mcl program")
@pytest.mark.parametrize(
    ("ours", "theirs", "least"),
    [({"keep": 50}, ["-S", "50", "-R", "50"], 0.99), ({}, [], 0.97), ({"inflation": 3}, ["-I", "3"], 0.97)],
)
def test_it_agrees_with_the_mcl_program(communities, ours, theirs, least):
    expected, _ = debian_mcl(communities, *theirs)
    assert adjusted_rand_score(relgrams.cluster(communities, **ours), expected) >= least


@pytest.mark.filterwarnings("ignore::scipy.sparse.SparseEfficiencyWarning")
def test_without_pruning_it_is_run_mcl():
    small = heavy_tailed_graph(400, 2000)
    expected, _ = library_mcl(small, pruning_threshold=1e-7)
    assert same_partition(relgrams.cluster(small, keep=400), expected)


def test_a_clique_wider_than_the_pruning_stays_whole_though_each_vertex_has_a_pendant():
    clique = [(a, b) for a in range(60) for b in range(a)]
    labels = relgrams.cluster(graph(120, clique + [(n, n + 60) for n in range(60)]), keep=8)
    assert len(set(labels[:60])) == 1


def test_a_large_star_is_one_cluster():
    assert set(relgrams.cluster(graph(50_000, [(0, leaf) for leaf in range(1, 50_000)]))) == {0}


@pytest.mark.parametrize("form", [sparse.csr_matrix, sparse.coo_array, sparse.lil_array, sparse.csc_array])
def test_any_sparse_form_is_taken_and_left_unchanged(form):
    given = form(chain(5) + 9 * sparse.eye_array(5))
    before = given.toarray()
    assert relgrams.cluster(given).tolist() == [0, 0, 1, 2, 2]
    assert (given.toarray() == before).all()


@pytest.mark.parametrize("vertices", [0, 1, 4])
def test_vertices_with_no_edges_stand_alone(vertices):
    assert relgrams.cluster(sparse.csr_array((vertices, vertices))).tolist() == list(range(vertices))


def test_it_says_so_when_it_does_not_converge(communities, caplog):
    with caplog.at_level(logging.WARNING):
        relgrams.cluster(communities)
        assert not caplog.text
        labels = relgrams.cluster(communities, iterations=2)
    assert "did not converge in 2 iterations" in caplog.text
    assert len(labels) == communities.shape[0]


@pytest.mark.parametrize(
    ("adjacency", "options", "message"),
    [
        (sparse.csr_array((2, 3)), {}, "square"),
        (sparse.triu(chain(3)), {}, "symmetric"),
        (-chain(3), {}, "not negative"),
        (chain(3) * np.nan, {}, "finite"),
        (chain(3) * 1j, {}, "real"),
        ("graph.txt", {}, "sparse matrix"),
        (chain(3), {"inflation": 1}, "above 1"),
        (chain(3), {"keep": 0}, "1 or more"),
    ],
)
def test_bad_input_is_refused_with_its_cause(adjacency, options, message):
    with pytest.raises(relgrams.RelgramsError, match=message):
        relgrams.cluster(adjacency, **options)
