"""A release's tables by name: the base that each subject's queries build on."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from relgrams.errors import RelgramsError


class Tables:
    """Tables that agree with each other, and the settings that made them."""

    def __init__(self, frames: Mapping[str, pl.LazyFrame], settings: Mapping[str, Any]) -> None:
        self._frames = frames
        self.settings = settings
        """The run's settings, by section, as the manifest records them."""

    @property
    def tables(self) -> list[str]:
        """The names of the tables."""
        return list(self._frames)

    def table(self, name: str) -> pl.LazyFrame:
        """One table. Nothing is read until it is collected."""
        if name not in self._frames:
            raise RelgramsError(
                f"There is no table named {name!r}. The tables are {', '.join(self._frames)}."
            )
        return self._frames[name]
