"""How fast the chains converge on the paper's scale, and how a run's cost grows to a million mentions."""

import argparse
import resource
import time
from pathlib import Path
from typing import Any

import polars as pl

import relgrams
from relgrams.world.chains import run_chains
from relgrams.world.diagnostics import diagnose, trace_table
from relgrams.world.discovery import discover
from relgrams.world.encoding import encode
from relgrams.world.model import schedule
from relgrams.world.settings import WorldSettings
from relgrams.world.vectors import Vectors

WATCHED = ("log_joint", "relations")
COLUMNS = ("doc_id", "sentence_no", "arg1", "path", "arg2", "arg1_type", "arg2_type")


def most_repeated(mentions: pl.DataFrame, size: int) -> pl.DataFrame:
    """The mentions of the commonest pairs, since the paper chose its corpus for repeats."""
    return (
        mentions.sort(-pl.len().over("arg1", "arg2").cast(pl.Int64), *COLUMNS).head(size).sort("arg1", "arg2")
    )


def enlarged(mentions: pl.DataFrame, size: int) -> pl.DataFrame:
    """Copies of the mentions in new documents. In each copy the names seen once are new, and so are their facts."""
    copies = []
    for copy in range(-(-size // mentions.height)):
        renamed = (
            pl.when(pl.len().over(arg) == 1).then(pl.col(arg) + f"q{copy}").otherwise(arg)
            for arg in ("arg1", "arg2")
        )
        copies.append(mentions.with_columns(*renamed, doc_id=pl.col("doc_id") + str(copy)))
    return pl.concat(copies).head(size)


def converge(name: str, mentions: pl.DataFrame, settings: WorldSettings, kernels: Any = None) -> None:
    evidence = encode(
        mentions, settings, Vectors(settings.vectors) if settings.sharing else None, None
    ).evidence
    began = time.perf_counter()
    chains = run_chains(evidence, settings, workers=pl.thread_pool_size(), kernels=kernels)
    seconds = time.perf_counter() - began
    found = diagnose(trace_table(chains)).filter(pl.col("quantity").is_in(WATCHED)).fill_null(float("nan"))
    figures = (
        f"{q} {mean:,.0f}: R-hat {r:.2f}, {n / seconds:.1f} effective samples/s"
        for q, mean, r, n in found.rows()
    )
    print(f"{name}, {settings.sweeps} sweeps, {seconds:.1f} s; {'; '.join(figures)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "source", type=Path, help="a store made by `relgrams run`, or a Parquet file of mentions"
    )
    parser.add_argument("--mentions", type=int, default=8500, help="for convergence; 0 skips it")
    parser.add_argument("--sweeps", type=int, nargs="+", default=[300])
    parser.add_argument(
        "--scale", type=int, nargs="*", default=[], help="sizes for whole runs, as in 100000 1000000"
    )
    parser.add_argument("--scale-sweeps", type=int, help="by default, what a run of that size would do")
    given = parser.parse_args()
    source = (
        pl.scan_parquet(given.source)
        if given.source.is_file()
        else relgrams.open(given.source).table("mentions")
    )
    mentions = source.select(COLUMNS).collect()
    discover(mentions.head(20), WorldSettings(sweeps=8))  # compile, and fetch the vectors

    chosen = most_repeated(mentions, given.mentions)
    for sweeps in given.sweeps if given.mentions else ():
        print(f"{chosen.height:,} mentions of {chosen.select('arg1', 'arg2').n_unique():,} pairs, 4 chains")
        for model, settings in (
            ("paper", WorldSettings.paper(sweeps=sweeps)),
            ("default", WorldSettings(sweeps=sweeps)),
        ):
            converge(f"{model}, all kernels", chosen, settings)
            converge(f"{model}, Gibbs alone", chosen, settings, schedule(gibbs=1, candidates=4, sizes=2))

    for size in given.scale:
        ticks: list[float] = []
        large, began = enlarged(mentions, size), time.perf_counter()
        settings = WorldSettings(sweeps=given.scale_sweeps)
        world = discover(large, settings, progress=lambda *_, ticks=ticks: ticks.append(time.process_time()))
        cost = (ticks[-1] - ticks[0]) / (len(ticks) - 1) / size * 1e6
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
        print(
            f"{size:,} mentions, {len(ticks) // settings.chains} sweeps: {time.perf_counter() - began:.0f} s, "
            f"peak {peak:.2f} GB, {cost:.1f} CPU µs a mention a sweep, {world}",
            flush=True,
        )


if __name__ == "__main__":
    main()
