"""Exports load in other people's tools, and CSV survives a spreadsheet."""

import csv
import io
import json

import networkx
import polars as pl
import pytest
import rdflib

from relgrams import RelgramsError
from relgrams.query.world import WorldQueries
from relgrams.query.writing import for_spreadsheets


@pytest.fixture(scope="module")
def facts(release):
    return release.table("facts").filter(pl.col("probability") >= 0.5).collect()


def test_graphml_has_an_edge_for_each_fact(release, facts, tmp_path):
    size = release.export("facts", tmp_path / "facts.graphml")
    graph = networkx.read_graphml(tmp_path / "facts.graphml")
    assert graph.is_directed() and size == (len(graph), facts.height)
    edges = {(a, b, data["statement"], data["probability"]) for a, b, data in graph.edges(data=True)}
    ends = (pl.format("entity-{}", end).alias(end) for end in ("arg1_id", "arg2_id"))
    assert edges == set(facts.select(*ends, "statement", "probability").rows())
    release.export("facts", tmp_path / "new/all.graphml", min_probability=0)
    assert (
        "Selim Doğançay"
        in dict(networkx.read_graphml(tmp_path / "new/all.graphml").nodes(data="label")).values()
    )


def test_turtle_answers_sparql(release, facts, tmp_path):
    release.export("facts", tmp_path / "facts.ttl")
    graph = rdflib.Graph().parse(tmp_path / "facts.ttl")
    buyers = (
        'SELECT ?name { ?a ?relation ?b . ?b rdfs:label "Lumen Air" . ?a a rg:Entity ; rdfs:label ?name }'
    )
    assert [str(name) for (name,) in graph.query(buyers)] == ["Vast Media"]
    sure = graph.query("SELECT ?p { ?fact a rdf:Statement ; rg:probability ?p }")
    assert sorted(p.toPython() for (p,) in sure) == pytest.approx(sorted(facts["probability"]), abs=1e-5)


@pytest.mark.parametrize("what", ["facts", "incidents"])
def test_neo4j_files_have_the_importers_headers_and_no_loose_ends(release, tmp_path, what):
    size = release.export(what, tmp_path / "graph")
    nodes, edges = (pl.read_csv(tmp_path / "graph" / name) for name in ("nodes.csv", "relationships.csv"))
    assert size == (nodes["id:ID"].n_unique(), edges.height) and edges.height
    assert set(edges[":START_ID"]) | set(edges[":END_ID"]) <= set(nodes["id:ID"])
    assert edges[":TYPE"].str.contains(r"^\w+$").all() and "latitude:double" in nodes.columns


def test_incidents_are_joined_to_their_places_and_participants(store, cli):
    command = ["export", "incidents", "--data", store, "--where", "source_id = 'mosul'"]
    graph = networkx.read_graphml(io.BytesIO(cli(*command).stdout.encode()))
    labels = dict(graph.nodes(data="label"))
    assert "Mosul" in {labels[place] for _, place, role in graph.edges(data="label") if role == "happened in"}
    assert 26 in {quantity for *_, quantity in graph.edges(data="quantity")}
    assert len(rdflib.Graph().parse(data=cli(*command, "--format", "turtle").stdout)) > len(graph)


def test_any_name_stays_text(release, tmp_path):
    frames = {name: release.table(name) for name in release.tables}
    frames["entities"] = frames["entities"].with_columns(name=pl.lit('=A1 <b>&"""\\\n\x1b'))
    odd = WorldQueries(frames, release.settings)
    for name in ("a.graphml", "a.ttl", "a.csv"):
        odd.export("facts", tmp_path / name)
    expected = '=A1 <b>&"""\\\n '
    assert set(dict(networkx.read_graphml(tmp_path / "a.graphml").nodes(data="label")).values()) == {expected}
    assert rdflib.Literal(expected) in set(rdflib.Graph().parse(tmp_path / "a.ttl").objects())
    assert pl.read_csv(tmp_path / "a.nodes.csv")["label"][0].startswith("'=A1")


def test_an_empty_graph_loads_and_a_mistake_is_explained(release, tmp_path):
    for what in ("facts", "incidents"):
        assert release.where(since="2030").export(what, tmp_path / "none.graphml") == (0, 0)
        assert len(networkx.read_graphml(tmp_path / "none.graphml")) == 0
    for arguments, message in [
        (("quotes", "a.ttl"), "facts, incidents"),
        (("facts", "a.png"), "Cannot tell"),
    ]:
        with pytest.raises(RelgramsError, match=message):
            release.export(*arguments)


def test_a_spreadsheet_would_neither_round_an_id_nor_run_a_header():
    rows = pl.DataFrame(
        {
            "id": [2**62 + 1, 7, None],
            "count": [10**15 - 1, -3, 0],
            "=x": ["1234567890123456", "12e34", "ab12"],
        }
    )
    assert for_spreadsheets(rows).write_csv().splitlines() == [
        "id,count,'=x",
        "'4611686018427387905,999999999999999,'1234567890123456",
        "'7,-3,'12e34",
        ",0,ab12",
    ]


def test_a_duration_can_be_written_in_every_format(store, cli):
    query = [
        "sql",
        "SELECT max(date) - min(date) AS span, CAST('a' AS BINARY) AS b FROM documents WHERE publisher = 'Herald'",
        "--data",
        store,
    ]
    assert list(csv.reader(io.StringIO(cli(*query, "--format", "csv").stdout)))[1] == ["P7D", "61"]
    assert json.loads(cli(*query, "--json").stdout)["span"] == "P7D"
    assert "7 days" in cli(*query).stdout
