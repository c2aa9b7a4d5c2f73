"""A sum that does not depend on the order of the rows."""

import polars as pl


def exact_sum(weights: pl.Expr) -> pl.Expr:
    """A sum in millionths, which unlike a sum of floats does not depend on the order of its terms."""
    return ((weights * 1e6).round().cast(pl.Int64).sum() * 1e-6).round(6)
