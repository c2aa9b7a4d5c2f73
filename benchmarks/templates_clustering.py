"""Markov clustering beside the `mcl` program and `markov_clustering.run_mcl`.

python -m benchmarks.templates_clustering --peers mcl run_mcl
python -m benchmarks.templates_clustering --vertices 20000 --peers mcl-defaults
python -m benchmarks.templates_clustering --store STORE --peers mcl mcl-defaults run_mcl
"""

import argparse
import resource
import time
import warnings

from sklearn.metrics import adjusted_rand_score

import relgrams
from benchmarks.templates_peers import debian_mcl, heavy_tailed_graph, library_mcl
from relgrams.resources import Resources
from relgrams.templates.clusters import adjacency
from relgrams.templates.settings import ClusterSettings

EDGES_A_VERTEX = 6.25


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--vertices", type=int, default=320_000)
    parser.add_argument("--store", help="cluster this store's Rel-graph instead of a made-up graph")
    parser.add_argument("--peers", nargs="*", default=["mcl"], choices=["mcl", "mcl-defaults", "run_mcl"])
    parser.add_argument("--keep", type=int, default=ClusterSettings().keep)
    parser.add_argument("--threads", type=int, default=Resources().workers)
    given = parser.parse_args()

    if given.store:
        _, graph = adjacency(relgrams.open(given.store).table("graph_edges").collect())
    else:
        graph = heavy_tailed_graph(given.vertices, int(EDGES_A_VERTEX * given.vertices))
    print(
        f"{graph.shape[0]:,} vertices, {graph.nnz // 2:,} edges, {given.threads} threads, keep {given.keep}"
    )

    relgrams.cluster(heavy_tailed_graph(50, 100))  # Loads the compiled kernels.
    started = time.perf_counter()
    labels = relgrams.cluster(graph, keep=given.keep, threads=given.threads)
    ours = time.perf_counter() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(
        f"relgrams.cluster: {ours:.3f} s, {labels.max() + 1:,} clusters, {peak:.2f} GB for the whole process"
    )

    threads, pruning = ("-te", str(given.threads)), ("-S", str(given.keep), "-R", str(given.keep))
    peers = {
        "mcl": lambda: debian_mcl(graph, *threads, *pruning),
        "mcl-defaults": lambda: debian_mcl(graph, *threads),
        "run_mcl": lambda: library_mcl(graph),
    }
    warnings.simplefilter("ignore")  # run_mcl warns of its own sparse indexing.
    for name in given.peers:
        theirs, seconds = peers[name]()
        agreement = adjusted_rand_score(theirs, labels)
        print(
            f"{name}: {seconds:.3f} s, {seconds / ours:.1f}x ours, adjusted Rand {agreement:.4f}", flush=True
        )


if __name__ == "__main__":
    main()
