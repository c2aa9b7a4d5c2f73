"""Rel-grams, event templates and a world of facts, from a news archive with no labels."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from relgrams.errors import RelgramsError

if TYPE_CHECKING:
    from relgrams.entities.texts import extract
    from relgrams.grams.windows import count_pairs
    from relgrams.query.release import Release, open
    from relgrams.templates.markov import cluster
    from relgrams.world.discovery import discover

__all__ = ["Release", "RelgramsError", "cluster", "count_pairs", "discover", "extract", "open"]

# Each name loads on first use, so that reading a release never pays for torch or Numba.
_HOMES = {
    "Release": "query.release",
    "cluster": "templates.markov",
    "count_pairs": "grams.windows",
    "discover": "world.discovery",
    "extract": "entities.texts",
    "open": "query.release",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'relgrams' has no attribute {name!r}")
    return getattr(import_module(f"relgrams.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
