"""Facts or incidents as a graph: GraphML, CSV for Neo4j's importer, or Turtle."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.query.arguments import check_choice
from relgrams.query.writing import without_formulas
from relgrams.release.tables import Tables

ENDINGS = {".graphml": "graphml", ".xml": "graphml", ".ttl": "turtle", ".csv": "neo4j", "": "neo4j"}
FORMATS = ("graphml", "neo4j", "turtle")
PREFIXES = {
    "rg": "urn:relgrams:",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}

_ENTITY = ("type", "mentions", "geonames_id", "country", "latitude", "longitude")
_FACT = ("statement", "complement", "probability", "mentions", "asserted", "first_seen", "last_seen")
_INCIDENT = ("template_id", "date_from", "date_to", "place", "latitude", "longitude", "reports")
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r"}
"""All that Turtle forbids in a quoted string."""
_NOT_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]"


@dataclass(frozen=True)
class Graph:
    nodes: pl.DataFrame
    """`id`, `kind` and `label`, then their other properties."""
    edges: pl.DataFrame
    """`id`, `source`, `target`, `predicate` (an id) and `label`, then theirs."""


def _id(kind: str, *columns: str | pl.Expr) -> pl.Expr:
    """Ids are text, since graph tools round a number of 19 digits."""
    return pl.concat_str(pl.lit(kind), *columns, separator="-")


def _entities(tables: Tables, ids: pl.Series) -> pl.DataFrame:
    rows = tables.whole.rows("entities", ids.alias("entity_id"), ["entity_id", "name", *_ENTITY])
    return rows.select(
        _id("entity", "entity_id").alias("id"),
        pl.lit("entity").alias("kind"),
        pl.col("name").alias("label"),
        *_ENTITY,
    ).collect()


def fact_graph(tables: Tables, least: float) -> Graph:
    """Entities, joined by their facts."""
    facts = tables.table("facts").filter(pl.col("probability") >= least).sort("fact_id").collect()
    edges = facts.select(
        _id("fact", "fact_id").alias("id"),
        _id("entity", "arg1_id").alias("source"),
        _id("entity", "arg2_id").alias("target"),
        _id("relation", "relation_id").alias("predicate"),
        "relation_id",
        *_FACT,
    )
    labels = tables.table("relations").select("relation_id", "label").collect()
    edges = edges.join(labels, on="relation_id", maintain_order="left").drop("relation_id")
    return Graph(_entities(tables, pl.concat([facts["arg1_id"], facts["arg2_id"]])), edges)


def incident_graph(tables: Tables, least: float) -> Graph:
    """Incidents, joined to their places and to their participants by role. One with no name is a node of its own."""
    sure = tables.table("events").filter(pl.col("probability") >= least)
    incidents = (
        tables.table("incidents").join(sure, on="incident_id", how="semi").sort("incident_id").collect()
    )
    source = _id("incident", "incident_id")
    parts = (
        incidents.select("incident_id", "participants")
        .explode("participants")
        .drop_nulls()
        .unnest("participants")
        .with_columns(number=pl.int_range(pl.len()).over("incident_id"))
        .with_columns(
            target=pl.coalesce(_id("entity", "entity_id"), _id("participant", "incident_id", "number"))
        )
    )
    roles = parts.select(
        _id("role", "incident_id", "number").alias("id"),
        source.alias("source"),
        "target",
        _id("slot", "slot_id").alias("predicate"),
        pl.col("role").alias("label"),
        "quantity",
    )
    places = incidents.drop_nulls("place_id").select(
        id=_id("place", "incident_id"),
        source=source,
        target=_id("entity", "place_id"),
        predicate=pl.lit("happened-in"),
        label=pl.lit("happened in"),
    )
    nodes = [
        incidents.select(source.alias("id"), pl.lit("incident").alias("kind"), "label", *_INCIDENT),
        _entities(tables, pl.concat([parts["entity_id"], incidents["place_id"]])),
        parts.filter(pl.col("entity_id").is_null()).select(
            id="target", kind=pl.lit("participant"), label="text"
        ),
    ]
    return Graph(pl.concat(nodes, how="diagonal_relaxed"), pl.concat([roles, places], how="diagonal_relaxed"))


GRAPHS = {"facts": fact_graph, "incidents": incident_graph}


def export(tables: Tables, path: Path, what: str, format: str | None, min_probability: float) -> Graph:
    check_choice("what", what, GRAPHS)
    format = format or ENDINGS.get(path.suffix.lower())
    if format is None:
        raise RelgramsError(f"Cannot tell what to write to {path}. End its name in .graphml, .ttl or .csv.")
    check_choice("format", format, FORMATS)
    if not 0 <= min_probability <= 1:
        raise RelgramsError(f"min_probability must be from 0 to 1, not {min_probability}.")
    graph = GRAPHS[what](tables, min_probability)
    printable = pl.col(pl.String).str.replace_all(_NOT_XML, " ")
    graph = Graph(graph.nodes.with_columns(printable), graph.edges.with_columns(printable))
    (neo4j_files(path)[0] if format == "neo4j" else path).parent.mkdir(parents=True, exist_ok=True)
    {"graphml": _write_graphml, "neo4j": _write_neo4j, "turtle": _write_turtle}[format](graph, path)
    return graph


def _properties(rows: pl.DataFrame) -> Iterator[dict[str, Any]]:
    for row in rows.iter_rows(named=True):
        yield {name: value for name, value in row.items() if value is not None}


def _write_graphml(graph: Graph, path: Path) -> None:
    import networkx

    network = networkx.MultiDiGraph()
    for node in _properties(graph.nodes.cast({pl.Date: pl.String})):
        network.add_node(node.pop("id"), **node)
    for edge in _properties(graph.edges.cast({pl.Date: pl.String})):
        network.add_edge(edge.pop("source"), edge.pop("target"), edge.pop("id"), **edge)
    networkx.write_graphml(network, path)


def neo4j_files(path: Path) -> tuple[Path, Path]:
    """`facts.csv` stands for two files beside it, and any other path for a folder of them."""
    if path.suffix.lower() == ".csv":
        return path.with_suffix(".nodes.csv"), path.with_suffix(".relationships.csv")
    return path / "nodes.csv", path / "relationships.csv"


def _write_neo4j(graph: Graph, path: Path) -> None:
    def typed(rows: pl.DataFrame) -> pl.DataFrame:
        kinds = {pl.Boolean: ":boolean", pl.Date: ":date"}

        def header(name: str) -> str:
            dtype = rows.schema[name]
            return name + (
                ":long"
                if dtype.is_integer()
                else ":double"
                if dtype.is_float()
                else kinds.get(dtype.base_type(), "")
            )

        # The importer takes no line break in a field unless it is told to.
        return without_formulas(rows.with_columns(pl.col(pl.String).str.replace_all(r"\s+", " "))).rename(
            header
        )

    word = (
        pl.col("label")
        .str.to_uppercase()
        .str.replace_all(r"\W+", "_")
        .str.strip_chars("_")
        .replace("", "RELATED")
    )
    nodes = graph.nodes.with_columns(pl.col("kind").str.to_titlecase()).rename(
        {"id": "id:ID", "kind": ":LABEL"}
    )
    edges = graph.edges.with_columns(word.alias(":TYPE")).rename({"source": ":START_ID", "target": ":END_ID"})
    for rows, file in zip((nodes, edges), neo4j_files(path), strict=True):
        typed(rows).write_csv(file)


def _write_turtle(graph: Graph, path: Path) -> None:
    """Each edge is reified to carry its properties. It is a triple too, unless it is a mere claim."""
    source, predicate, target = (_resource(end) for end in ("source", "predicate", "target"))
    asserted = pl.col("asserted") if "asserted" in graph.edges else pl.lit(True)
    ends = {
        "a": pl.lit("rdf:Statement"),
        "rdf:subject": source,
        "rdf:predicate": predicate,
        "rdf:object": target,
    }
    labels = graph.edges.select(id="predicate", label="label").unique(maintain_order=True)
    blocks = [
        _described(graph.nodes, {"a": "rg:" + pl.col("kind").str.to_titlecase()}, "kind"),
        _described(labels, {}),
        graph.edges.filter(asserted).select(pl.format("{} {} {} .", source, predicate, target)).to_series(),
        _described(graph.edges, ends, "source", "predicate", "target", "label"),
    ]
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"@prefix {prefix}: <{address}> .\n" for prefix, address in PREFIXES.items())
        file.writelines(f"{line}\n" for block in blocks for line in block)


def _resource(column: str) -> pl.Expr:
    return "rg:" + pl.col(column)


def _described(rows: pl.DataFrame, links: dict[str, pl.Expr], *unwritten: str) -> pl.Series:
    """A line of Turtle a row: its `id`, its `links`, and its other columns as literals."""
    literals = {
        "rdfs:label" if name == "label" else f"rg:{name}": _literal(pl.col(name), dtype)
        for name, dtype in rows.drop("id", *unwritten).schema.items()
    }
    pairs = (f"{name} " + value for name, value in (links | literals).items())
    return rows.select(
        pl.format("{} {} .", _resource("id"), pl.concat_str(pairs, separator=" ; ", ignore_nulls=True))
    ).to_series()


def _literal(values: pl.Expr, dtype: pl.DataType) -> pl.Expr:
    text = values.cast(pl.String)
    if dtype.is_integer() or dtype == pl.Boolean:
        return text
    kind = "^^xsd:double" if dtype.is_float() else "^^xsd:date" if dtype == pl.Date else ""
    return '"' + text.str.replace_many(_ESCAPES) + f'"{kind}'
