"""The background of a map: where the gazetteer has towns, which shows the land at any scale with no outlines."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import polars as pl

DOTS_ACROSS = 130
LEAST_DEGREES = 14
MARGIN = 0.4
WIDEST_MARGIN = 25


class Extent(NamedTuple):
    west: float
    east: float
    south: float
    north: float


def extent_of(points: Sequence[tuple[float, float]], shape: float) -> Extent:
    """A box `shape` times as wide as high, round these longitudes and latitudes."""
    longitudes, latitudes = zip(*points, strict=True)
    x, y = ((min(values) + max(values)) / 2 for values in (longitudes, latitudes))
    stretched = shape / max(math.cos(math.radians(y)), 0.3)  # a degree of longitude shrinks towards the poles
    needed = max(max(longitudes) - min(longitudes), (max(latitudes) - min(latitudes)) * stretched)
    width = max(needed + min(MARGIN * needed, WIDEST_MARGIN), LEAST_DEGREES)
    height = width / stretched
    return Extent(x - width / 2, x + width / 2, y - height / 2, y + height / 2)


@cache
def _towns() -> pl.DataFrame:
    from relgrams.entities.gazetteer import gazetteer

    return gazetteer().places.select("longitude", "latitude").drop_nulls()


def settled_land(extent: Extent, shape: float) -> list[tuple[float, float]]:
    """The longitude and latitude of each cell of a square grid that holds a town."""
    wide, high = (
        (extent.east - extent.west) / DOTS_ACROSS,
        (extent.north - extent.south) * shape / DOTS_ACROSS,
    )
    x, y = pl.col("longitude"), pl.col("latitude")
    inside = _towns().filter(x.is_between(extent.west, extent.east), y.is_between(extent.south, extent.north))
    return (
        inside.select((x / wide).round() * wide, (y / high).round() * high).unique(maintain_order=True).rows()
    )
