"""Graphs to cluster, and the two peers that `relgrams.cluster` is compared with."""

import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import polars as pl
from scipy import sparse

Labels = npt.NDArray[np.int64]


def heavy_tailed_graph(vertices: int, edges: int, seed: int = 0) -> sparse.csr_array:
    """Communities of heavy-tailed sizes and degrees, in shuffled order; 30% of edges, the lighter, run between."""
    random = np.random.default_rng(seed)
    sizes = np.minimum(4 * (1 + random.pareto(1.5, vertices)), 500).astype(int)
    community = np.repeat(np.arange(vertices), sizes)[:vertices]
    first = np.searchsorted(community, community)
    end = np.searchsorted(community, community, side="right")
    pull = np.concatenate(([0], np.cumsum(1 + random.pareto(1.5, vertices))))

    def draw(low: Any, high: Any) -> Labels:
        return np.searchsorted(pull, random.uniform(low, high, 3 * edges), side="right") - 1

    one = draw(0, pull[-1])
    inside = random.random(len(one)) < 0.85
    other = np.where(inside, draw(pull[first[one]], pull[end[one]]), draw(0, pull[-1]))
    weight = np.where(inside, random.uniform(0.3, 1, len(one)), random.uniform(0.05, 0.5, len(one)))
    _, distinct = np.unique(np.minimum(one, other) * vertices + np.maximum(one, other), return_index=True)
    chosen = np.sort(distinct[one[distinct] != other[distinct]])[:edges]
    name = random.permutation(vertices).astype(np.int32)
    half = sparse.coo_array((weight[chosen], (name[one[chosen]], name[other[chosen]])), (vertices, vertices))
    return (half + half.T).tocsr()


def debian_mcl(graph: sparse.csr_array, *options: str) -> tuple[Labels, float]:
    """The `mcl` program's labels, and its seconds. It reads its own binary format, so parsing costs it nothing."""
    edges = graph.tocoo()
    with tempfile.TemporaryDirectory() as folder:
        text, binary, result = (str(Path(folder) / name) for name in ("graph.txt", "graph.bin", "clusters"))
        pl.DataFrame({"a": edges.row, "b": edges.col, "weight": edges.data}).write_csv(
            text, separator="\t", include_header=False
        )
        size = str(graph.shape[0])
        load = ["mcxload", "-123", text, "-123-max", size, "--write-binary", "-o", binary]
        subprocess.run(load, check=True, capture_output=True)
        started = time.perf_counter()
        subprocess.run(["mcl", binary, *options, "-o", result], check=True, capture_output=True)
        seconds = time.perf_counter() - started
        dump = subprocess.run(["mcxdump", "-icl", result], check=True, capture_output=True, text=True)
    labels = np.full(graph.shape[0], -1)
    for label, line in enumerate(dump.stdout.splitlines()):
        labels[np.array(line.split(), dtype=int)] = label
    return labels, seconds


def library_mcl(graph: sparse.csr_array, pruning_threshold: float = 0.001) -> tuple[Labels, float]:
    """`markov_clustering.run_mcl`'s labels under `mcl`'s loops, and its seconds."""
    from markov_clustering import run_mcl

    loops = graph.max(axis=0).toarray()
    looped = sparse.csc_matrix(graph + sparse.diags_array(np.where(loops > 0, loops, 1.0)))
    started = time.perf_counter()
    limit = run_mcl(looped, loop_value=0, pruning_threshold=pruning_threshold)
    seconds = time.perf_counter() - started
    return sparse.csgraph.connected_components(limit, directed=False)[1], seconds
