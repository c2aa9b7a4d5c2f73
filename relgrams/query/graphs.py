"""Facts or incidents as a graph: GraphML, CSV for Neo4j's importer, or Turtle."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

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
_XML_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;"}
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


def _write_graphml(graph: Graph, path: Path) -> None:
    """NetworkX takes seven times as long, since it builds an object for each property."""
    node_keys, nodes = _elements("node", graph.nodes, "id")
    edge_keys, edges = _elements("edge", graph.edges, "id", "source", "target")
    head = [
        '<?xml version="1.0" encoding="utf-8"?>',
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    ]
    opening = [*head, *node_keys, *edge_keys, '<graph edgedefault="directed">']
    _write_lines([opening, nodes, edges, ["</graph></graphml>"]], path)


def _elements(tag: str, rows: pl.DataFrame, *attributes: str) -> tuple[list[str], pl.Series]:
    """The GraphML that declares the rows' properties, and that of each row."""
    properties = rows.drop(attributes).schema
    keys = [
        f'<key id="{tag}_{name}" for="{tag}" attr.name="{name}" attr.type="{_type_name(dtype) or "string"}"/>'
        for name, dtype in properties.items()
    ]
    text = {name: pl.col(name).cast(pl.String).str.replace_many(_XML_ESCAPES) for name in rows.columns}
    opening = (f' {name}="' + text[name] + '"' for name in attributes)
    data = (f'<data key="{tag}_{name}">' + text[name] + "</data>" for name in properties)
    element = pl.concat_str(
        pl.lit(f"<{tag}"), *opening, pl.lit(">"), *data, pl.lit(f"</{tag}>"), ignore_nulls=True
    )
    return keys, rows.select(element).to_series()


def _type_name(dtype: pl.DataType) -> str | None:
    """What GraphML and Neo4j both call a type of number or truth value."""
    if dtype.is_numeric():
        return "long" if dtype.is_integer() else "double"
    return "boolean" if dtype == pl.Boolean else None


def _write_lines(blocks: Iterable[Iterable[str]], path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for block in blocks for line in block)


def neo4j_files(path: Path) -> tuple[Path, Path]:
    """`facts.csv` stands for two files beside it, and any other path for a folder of them."""
    if path.suffix.lower() == ".csv":
        return path.with_suffix(".nodes.csv"), path.with_suffix(".relationships.csv")
    return path / "nodes.csv", path / "relationships.csv"


def _write_neo4j(graph: Graph, path: Path) -> None:
    def typed(rows: pl.DataFrame) -> pl.DataFrame:
        def header(name: str) -> str:
            kind = "date" if rows.schema[name] == pl.Date else _type_name(rows.schema[name])
            return f"{name}:{kind}" if kind else name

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
    _write_lines(
        [[f"@prefix {prefix}: <{address}> ." for prefix, address in PREFIXES.items()], *blocks], path
    )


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
