"""The chains' traces, with R-hat and effective sample sizes as Vehtari et al. (2021) define them."""

import numpy as np
import polars as pl

from relgrams.schemas.world import CHAIN_DIAGNOSTICS, CHAIN_TRACES, TRACED
from relgrams.world.chains import Chain


def trace_table(chains: list[Chain]) -> pl.DataFrame:
    frames = (
        pl.DataFrame(chain.trace, schema=["sweep", *TRACED], orient="row").with_columns(chain=number)
        for number, chain in enumerate(chains)
    )
    burn_in = pl.col("sweep") <= pl.col("sweep").max() // 2
    return CHAIN_TRACES.conform(pl.concat(frames).with_columns(burn_in=burn_in))


def diagnose(traces: pl.DataFrame) -> pl.DataFrame:
    """A row for each traced quantity. R-hat needs two chains, and both figures a quantity that varies."""
    from arviz_stats.base import array_stats

    kept, chains, rows = traces.filter(~pl.col("burn_in")), traces["chain"].n_unique(), []
    for quantity in TRACED:
        draws = kept[quantity].to_numpy().astype(float).reshape(chains, -1)
        varies = np.ptp(draws) > 0
        with np.errstate(all="ignore"):
            r_hat = float(array_stats.rhat(draws)) if varies and chains > 1 else np.nan
            effective = float(array_stats.ess(draws)) if varies else np.nan
        rows.append((quantity, draws.mean(), min(r_hat, 99.0), effective))
    return CHAIN_DIAGNOSTICS.conform(
        pl.DataFrame(rows, CHAIN_DIAGNOSTICS.schema, orient="row").fill_nan(None)
    )
