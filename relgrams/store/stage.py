"""A stage: a plain function whose parameters say what it reads, and whose fingerprint follows from them."""

import inspect
import json
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import cache
from typing import Any

from pydantic import BaseModel

from relgrams.buckets import Buckets
from relgrams.ids import digest
from relgrams.schemas.catalogue import TABLES
from relgrams.schemas.table import Table
from relgrams.settings import Settings
from relgrams.store.artifacts import Artifact, Outputs, StoredTable
from relgrams.store.code import code_hash

Models = Mapping[str, Mapping[str, str]]

# What a stage may ask for that cannot change its tables.
FACILITIES = ("resources", "scratch", "buckets", "progress", "map_parts")


class Stage:
    """A function bound to its input tables and its settings.

    Positional parameters are named after tables. Keyword-only ones are named after a setting (`grams`, or
    `templates_graph` for `templates.graph`), or are `layer` or one of the `FACILITIES`.
    """

    def __init__(
        self,
        function: Callable[..., Outputs],
        tables: Mapping[str, StoredTable],
        settings: Settings,
        models: Models,
        layer: int = 0,
    ) -> None:
        positional, keywords = _parameters(function)
        self.function = function
        self.tables = tables
        self.name = function.__name__
        self.inputs = {name: tables[name] for name in positional}
        self.settings = {
            name: layer if name == "layer" else _setting(settings, name)
            for name in keywords
            if name not in FACILITIES
        }
        self.facilities = [name for name in keywords if name in FACILITIES]
        self.lineage: dict[str, Any] = {
            "stage": self.name,
            "code": code_hash(function.__module__),
            "settings": {
                name: value.model_dump(mode="json") if isinstance(value, BaseModel) else value
                for name, value in self.settings.items()
            },
            "models": {
                name: version for section in keywords for name, version in models.get(section, {}).items()
            },
            "inputs": {name: table.content for name, table in self.inputs.items()},
        }
        self.fingerprint = digest(json.dumps(self.lineage, sort_keys=True))

    def run(self, **facilities: Any) -> Outputs:
        if "buckets" in self.facilities:
            facilities["buckets"] = Buckets(facilities["resources"].memory_bytes, facilities["scratch"])
        asked = {name: facilities[name] for name in self.facilities}
        return self.function(*(table.scan() for table in self.inputs.values()), **self.settings, **asked)

    def detached(self, checked: Iterable[str]) -> "Stage":
        """A copy to send to a worker. Besides its inputs it has only the tables that its own are `checked` against."""
        stage = copy(self)
        stage.inputs = {name: table.detached() for name, table in self.inputs.items()}
        stage.tables = {name: self.tables[name].detached() for name in checked}
        return stage


def tables_of(function: Callable[..., Outputs]) -> list[str]:
    """The names of the tables that a stage reads."""
    return _parameters(function)[0]


@cache
def _parameters(function: Callable[..., Outputs]) -> tuple[list[str], list[str]]:
    """The names of the positional parameters, and of the keyword-only ones."""
    parameters = inspect.signature(function).parameters
    keywords = [name for name, parameter in parameters.items() if parameter.kind is parameter.KEYWORD_ONLY]
    return [name for name in parameters if name not in keywords], keywords


def shape(table: str) -> str:
    """A hash of what a table's declaration does to its files."""
    return _shape(TABLES[table])


@cache
def _shape(declared: Table) -> str:
    return digest(repr(declared.schema), *declared.sort_order, str(declared.row_group))


def has_current_shape(artifact: Artifact) -> bool:
    """False once the declaration of one of its tables has changed."""
    shapes = artifact.record["lineage"]["shapes"]
    return all(name in TABLES and shape(name) == written for name, written in shapes.items())


def _setting(section: BaseModel, name: str) -> Any:
    if name in type(section).model_fields:
        return getattr(section, name)
    outer, _, inner = name.partition("_")
    return _setting(getattr(section, outer), inner)
