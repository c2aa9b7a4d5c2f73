"""The views of an entity, of a relation, and of the list of relations."""

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.explorer.quoting import View, quoted, with_sentences
from relgrams.query.release import Release

FACTS = 25
PATHS = 20
RELATIONS = 200


def entity_view(release: Release, id: str) -> View:
    """An entity's names and facts."""
    entity = _one(release, "entities", "entity_id", id)
    about = (pl.col("arg1_id") == entity["entity_id"]) | (pl.col("arg2_id") == entity["entity_id"])
    return entity | facts(release, about)


def relation_view(release: Release, id: str) -> View:
    """A relation's dictionary, its linked relations and its facts."""
    relation = _one(release, "relations", "relation_id", id)
    own = pl.col("relation_id") == relation["relation_id"]
    wordings = (
        release.table("facts")
        .filter(own)
        .group_by("wording")
        .agg(pl.sum("mentions"))
        .sort("mentions", descending=True)
    )
    return relation | {"wordings": wordings.head(PATHS).collect().to_dicts()} | facts(release, own)


def relations_view(release: Release) -> View:
    """The relations with the most facts."""
    return {
        "relations": release.table("relations")
        .sort("facts", "label", descending=True)
        .head(RELATIONS)
        .collect()
        .to_dicts()
    }


def facts(release: Release, chosen: pl.Expr) -> View:
    """How many facts are `chosen`, and the surest and most reported of them, each with its best sentence."""
    found = release.table("facts").filter(chosen).with_columns(pl.col("evidence").list.first()).collect()
    order = [pl.col("probability").round(1), pl.col("mentions"), pl.col("statement")]
    top = found.sort(order, descending=[True, True, False]).head(FACTS).unnest("evidence")
    ends = pl.concat([top["arg1_id"], top["arg2_id"]]).alias("entity_id")
    name = dict(release.rows("entities", ends, ["entity_id", "name"]).collect().rows())
    rows = [
        {key: value for key, value in row.items() if key in found.columns}
        | {"arg1": name[row["arg1_id"]], "arg2": name[row["arg2_id"]], "evidence": quoted(row, ())}
        for row in with_sentences(release, top).to_dicts()
    ]
    return {"fact_count": found.height, "top_facts": rows}


def _one(release: Release, table: str, key: str, id: str) -> View:
    number = int(id) if id.isdecimal() and len(id) < 20 and int(id) < 2**63 else -1
    rows = release.table(table).filter(pl.col(key) == number).collect()
    if rows.is_empty():
        raise RelgramsError(f"This release has no such {key.removesuffix('_id')}. Try a search.")
    return rows.row(0, named=True)
