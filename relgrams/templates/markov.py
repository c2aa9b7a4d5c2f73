"""Markov clustering (van Dongen 2008): expand and inflate a random walk until its flow settles.

`markov_clustering` normalizes, inflates and tests for convergence. Expansion and pruning are in `expansion`.
Loops are set as the `mcl` program sets them, and the limit is read as a partition.
"""

import contextlib
import io
import logging
import math
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import numpy.typing as npt
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from relgrams.errors import RelgramsError
from relgrams.resources import Resources
from relgrams.templates.expansion import Columns, expand, sort_columns, workspace

# On import it complains, on standard error, of the drawing libraries that it lacks.
with contextlib.redirect_stderr(io.StringIO()):
    from markov_clustering import converged, inflate, normalize

log = logging.getLogger(__name__)

Labels = npt.NDArray[np.int64]

# Entries in a block of columns: enough to hide the cost of a call, and few enough to stay in the cache.
FEWEST_ENTRIES, BLOCK_ENTRIES = 10_000, 100_000


class ClusteringError(RelgramsError, ValueError):
    """A matrix that is no graph, or a parameter out of range."""


def cluster(
    adjacency: Any,
    *,
    inflation: float = 2.0,
    keep: int = 64,
    iterations: int = 200,
    threads: int | None = None,
) -> Labels:
    """One label for each vertex of a symmetric SciPy sparse matrix, from 0, in order of first appearance.

    The partition is the same for any order of vertices, scale of weights or number of threads. The diagonal is
    ignored: each vertex gets a loop as heavy as its heaviest edge. A vertex whose flow splits evenly between
    clusters joins none of them; it stands apart, with any others that split between the same clusters.

    Args:
        adjacency: Weights, finite and not negative.
        inflation: Above 1. A higher one gives smaller clusters.
        keep: Entries kept in each column after expansion, like `mcl -S keep -R keep`.
        iterations: After this many, a warning is logged and the flow is read as it stands.
        threads: By default, one for each core.
    """
    if not 1 < inflation < math.inf:
        raise ClusteringError(f"Inflation must be above 1, not {inflation}.")
    threads = Resources().workers if threads is None else threads
    if min(keep, iterations, threads) < 1:
        raise ClusteringError("keep, iterations and threads must each be 1 or more.")
    weights = _checked(adjacency)
    if weights.shape[0] == 0:
        return np.zeros(0, np.int64)

    order, flow = _first_flow(weights)
    del weights
    with ThreadPoolExecutor(threads) as pool:
        iterate = _Iteration(pool, threads, inflation, keep)
        for _ in range(iterations):
            flow, before = iterate(flow), flow
            # `converged` sorts its operands by row, so it gets copies.
            if flow.nnz == before.nnz and converged(_by_row(flow), _by_row(before)):
                break
            del before
        else:
            log.warning(
                "Markov clustering did not converge in %d iterations, so its clusters are provisional. "
                "Allow more iterations, or raise the inflation.",
                iterations,
            )
    _, first_seen, labels = np.unique(
        _partition(flow)[np.argsort(order)], return_index=True, return_inverse=True
    )
    return np.argsort(np.argsort(first_seen))[labels]


def _checked(adjacency: Any) -> sparse.csc_matrix:
    """A private copy of the weights, with no loops, repeated entries or stored zeros."""
    if not sparse.issparse(adjacency) and not isinstance(adjacency, np.ndarray):
        raise ClusteringError(f"The graph must be a SciPy sparse matrix, not {type(adjacency).__name__}.")
    shape = adjacency.shape
    if len(shape) != 2 or shape[0] != shape[1]:
        raise ClusteringError(f"The adjacency matrix must be square, but its shape is {shape}.")
    if adjacency.dtype.kind not in "biuf":
        raise ClusteringError(f"Weights must be real numbers, not {adjacency.dtype}.")
    weights = sparse.csc_matrix(adjacency, dtype=np.float64, copy=True)
    weights.sum_duplicates()
    if not np.isfinite(weights.data).all() or (weights.data < 0).any():
        raise ClusteringError("Weights must be finite and not negative.")
    weights.data[weights.indices == _columns_of(weights)] = 0
    weights.eliminate_zeros()
    mirror = weights.T.tocsc()
    if not (
        np.array_equal(weights.indptr, mirror.indptr)
        and np.array_equal(weights.indices, mirror.indices)
        and np.allclose(weights.data, mirror.data, rtol=1e-5, atol=0)
    ):
        raise ClusteringError("The adjacency matrix must be symmetric. For a directed graph A, pass A + A.T.")
    return weights


def _first_flow(weights: sparse.csc_matrix) -> tuple[Labels, sparse.csc_matrix]:
    """An order of the vertices, and one step of the walk in that order.

    Each vertex goes near its heaviest neighbour, which saves a quarter of the time in cache misses. Dividing by
    each column's largest weight before rounding removes the scale.
    """
    weights.data /= weights.max(axis=0).toarray().ravel()[_columns_of(weights)]
    order = np.argsort(connected_components(weights == 1, directed=False)[1], kind="stable")
    looped = (weights.astype(np.float32) + sparse.identity(weights.shape[0], np.float32, "csc"))[:, order]
    looped.indices = np.argsort(order).astype(np.int32)[looped.indices]
    columns = _arrays(looped)
    sort_columns(columns)
    return order, normalize(_matrix(columns, weights.shape[0]))


class _Iteration:
    """Expansion, pruning and inflation, a block of columns at a time on each thread."""

    def __init__(self, pool: ThreadPoolExecutor, threads: int, inflation: float, keep: int) -> None:
        self.pool, self.threads, self.inflation, self.keep = pool, threads, float(inflation), int(keep)
        self.local = threading.local()

    def __call__(self, flow: sparse.csc_matrix) -> sparse.csc_matrix:
        vertices, columns = flow.shape[0], _arrays(flow)

        def advance(first: int, end: int) -> sparse.csc_matrix:
            if not hasattr(self.local, "work"):
                self.local.work = workspace(vertices)
            block = expand(columns, first, end, self.keep, self.local.work)
            return inflate(_matrix(block, vertices), self.inflation)

        shared = self.threads * math.ceil(flow.nnz / BLOCK_ENTRIES / self.threads)
        blocks = min(shared, math.ceil(flow.nnz / FEWEST_ENTRIES))
        bounds = np.unique(np.searchsorted(flow.indptr, np.linspace(0, flow.nnz, blocks + 1))).tolist()
        return sparse.hstack(list(self.pool.map(advance, bounds[:-1], bounds[1:])), format="csc")


def _partition(flow: sparse.csc_matrix) -> Labels:
    """Follow each vertex's strongest flows to their attractors, and group vertices by where they arrive."""
    vertices, sources = flow.shape[0], _columns_of(flow)
    strongest = flow.data == flow.data[flow.indptr[sources]]
    sources, targets = sources[strongest], flow.indices[strongest]
    attracts = np.bincount(targets, minlength=vertices)[sources] > 0
    links = sparse.coo_array((np.ones(attracts.sum()), (sources[attracts], targets[attracts])), flow.shape)
    _, systems = connected_components(links, directed=False)

    reached = sparse.csr_array((np.ones(len(sources)), (sources, systems[targets])), flow.shape)
    labels = reached.indices[reached.indptr[:-1]].astype(np.int64)
    between: dict[bytes, int] = {}
    for vertex in np.flatnonzero(np.diff(reached.indptr) > 1):
        clusters = reached.indices[reached.indptr[vertex] : reached.indptr[vertex + 1]]
        labels[vertex] = between.setdefault(clusters.tobytes(), vertices + len(between))
    return labels


def _columns_of(matrix: sparse.csc_matrix) -> npt.NDArray[np.int32]:
    return np.repeat(np.arange(matrix.shape[1], dtype=np.int32), np.diff(matrix.indptr))


def _arrays(matrix: sparse.csc_matrix) -> Columns:
    rows = matrix.indices.astype(np.int32, copy=False).view(np.uint32)
    return Columns(matrix.data, rows, matrix.indptr.astype(np.int64))


def _matrix(columns: Columns, vertices: int) -> sparse.csc_matrix:
    """The columns as a matrix that SciPy will leave in order of value."""
    arrays = (columns.values, columns.rows.view(np.int32), columns.starts)
    matrix = sparse.csc_matrix(arrays, shape=(vertices, len(columns.starts) - 1))
    matrix.has_canonical_format = True
    return matrix


def _by_row(flow: sparse.csc_matrix) -> sparse.csc_matrix:
    return sparse.csc_matrix((flow.data, flow.indices, flow.indptr), flow.shape, copy=True)
