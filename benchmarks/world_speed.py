"""How fast each model converges on the paper's 8,500 mentions, and how much another seed moves the facts."""

import argparse
import time

import polars as pl

import relgrams
from relgrams.world.settings import WorldSettings

COLUMNS = ("doc_id", "sentence_no", "date", "arg1", "arg2", "arg1_type", "arg2_type", "negated", "hedged")


def most_repeated(mentions: pl.DataFrame, size: int) -> pl.DataFrame:
    """The mentions of the commonest pairs, since the paper chose its corpus for repeats."""
    return mentions.sort(-pl.len().over("arg1", "arg2").cast(pl.Int64), *COLUMNS, "path").head(size)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", help="the demo's store")
    parser.add_argument("--mentions", type=int, default=8500)
    given = parser.parse_args()
    published = relgrams.open(given.store).table("mentions")
    mentions = most_repeated(
        published.select(*COLUMNS, path="wording", confidence="probability").collect(), given.mentions
    )
    for name, settings in (("default", WorldSettings()), ("paper", WorldSettings.paper(sweeps=300))):
        relgrams.discover(mentions.head(20), settings)  # import and compile
        began, cpu = time.perf_counter(), time.process_time()
        world = relgrams.discover(mentions, settings)
        seconds, cpu = time.perf_counter() - began, time.process_time() - cpu
        both = world.facts.join(relgrams.discover(mentions, settings, seed=1).facts, on="fact_id", how="left")
        steady = ((both["probability"] - both["probability_right"]).abs() <= 0.1).sum() / both.height
        print(
            f"{name}, {mentions.height:,} mentions: {seconds:.1f} s ({cpu:.1f} of CPU), "
            f"worst R-hat {world.chain_diagnostics['r_hat'].max()!s:.4}, "
            f"{steady:.1%} of facts within 0.1 under another seed",
            flush=True,
        )


if __name__ == "__main__":
    main()
