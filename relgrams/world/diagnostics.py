"""The chains' traces, with R-hat and effective sample sizes as Vehtari et al. (2021) define them."""

from collections.abc import Sequence

import numpy as np
import numpy.typing as npt
import polars as pl

from relgrams.schemas.world import CHAIN_DIAGNOSTICS, CHAIN_TRACES

Ints = npt.NDArray[np.int64]
Floats = npt.NDArray[np.float64]


def trace_table(traces: Sequence[Floats], quantities: Sequence[str]) -> pl.DataFrame:
    """Each chain's trace has a row for each traced sweep: its number, then the quantities."""
    if not traces:
        return CHAIN_TRACES.empty()
    wide = pl.concat(
        pl.DataFrame(trace, schema=["sweep", *quantities], orient="row").with_columns(chain=number)
        for number, trace in enumerate(traces)
    )
    rows = wide.unpivot(index=["chain", "sweep"], variable_name="quantity")
    return CHAIN_TRACES.conform(rows.with_columns(burn_in=pl.col("sweep") <= pl.col("sweep").max() // 2))


def diagnose(traces: pl.DataFrame) -> pl.DataFrame:
    """A row for each traced quantity. R-hat needs two chains, and both figures a quantity that varies."""
    from arviz_stats.base import array_stats

    chains, rows = traces["chain"].n_unique(), []
    for (quantity,), kept in traces.filter(~pl.col("burn_in")).group_by("quantity"):
        draws = kept["value"].to_numpy().reshape(chains, -1)
        varies = np.ptp(draws) > 0
        with np.errstate(all="ignore"):
            r_hat = float(array_stats.rhat(draws)) if varies and chains > 1 else np.nan
            effective = float(array_stats.ess(draws)) if varies else np.nan
        rows.append((quantity, draws.mean(), min(r_hat, 99.0), effective))
    return CHAIN_DIAGNOSTICS.conform(
        pl.DataFrame(rows, CHAIN_DIAGNOSTICS.schema, orient="row").fill_nan(None)
    )
