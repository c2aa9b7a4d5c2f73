"""Who a name stands for in each sample of a release, and the probability that two names are one entity."""

from collections.abc import Iterable

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.query.questions import name_key
from relgrams.release.tables import Tables
from relgrams.schemas.world import MENTION_KEY

SAME = pl.Schema(
    {"first": pl.String(), "second": pl.String(), "probability": pl.Float64(), "entities": pl.List(pl.String)}
)


def known_names(tables: Tables, keys: Iterable[str]) -> pl.DataFrame:
    """The corpus's names that have one of these keys, whatever their case and full stops: `name` and `key`."""
    return tables.once(all_names).filter(pl.col("key").is_in(list(keys))).select("name", "key").unique()


def all_names(tables: Tables) -> pl.DataFrame:
    """Each `name` of each `entity_id`, with its `key` as `name_key` writes it."""
    names = (
        tables.table("entities").select("entity_id", name=pl.concat_list("name", "aliases")).explode("name")
    )
    key = pl.col("name").str.to_lowercase().str.replace_many([".", "’"], ["", "'"])
    return names.with_columns(key=key).collect()


def _referents(tables: Tables, names: list[str]) -> pl.DataFrame:
    """The names' uses. A full name that no document uses, such as that behind an adjective, is its own entity's."""
    used = tables.table("referents").filter(pl.col("name").is_in(names)).collect()
    if used.height:
        return used
    own = (
        tables.table("entities")
        .filter(pl.col("name").is_in(names))
        .select("name", "entity_id", probability=1.0)
    )
    return pl.concat([used, own.collect()], how="diagonal")


def entities_called(tables: Tables, names: pl.DataFrame, key: str) -> pl.DataFrame:
    """Each entity's `share` of the uses of a name."""
    uses = _referents(tables, names.filter(key=key)["name"].to_list())
    return uses.group_by("entity_id").agg(share=pl.col("probability").sum() / uses["probability"].sum())


def mentions_of(tables: Tables, entities: pl.DataFrame) -> pl.LazyFrame:
    """The mentions with a name that may stand for one of these entities."""
    names = tables.rows("referents", entities["entity_id"], ["name"]).unique().collect()["name"].implode()
    return tables.table("mentions").filter(pl.col("arg1").is_in(names) | pl.col("arg2").is_in(names))


def resolved(tables: Tables, mentions: pl.DataFrame) -> pl.LazyFrame:
    """These mentions with their names and stance, once for each `entity1` and `entity2`, with those `samples`."""
    columns = [*MENTION_KEY, "arg1", "arg2", "negated", "hedged", "attribution"]
    rows = mentions.lazy().join(tables.rows("mentions", mentions["doc_id"], columns), on=MENTION_KEY)
    referents = tables.rows(
        "referents", mentions["doc_id"], ["doc_id", "name", "entity_id", "samples"]
    ).collect()
    for n in (1, 2):
        renamed = {"name": f"arg{n}", "entity_id": f"entity{n}", "samples": f"samples{n}"}
        rows = rows.join(referents.lazy().rename(renamed), on=["doc_id", f"arg{n}"])
    return rows


def same(tables: Tables, first: str, second: str) -> pl.DataFrame:
    one, other = (_by_sample(tables, given) for given in (first, second))
    if one.is_empty() or other.is_empty():
        return pl.DataFrame(schema=SAME)
    both = one.join(other, on=["sample", "entity_id"]).with_columns(
        joint=pl.col("share") * pl.col("share_right")
    )
    shared = both.group_by("entity_id").agg(pl.col("joint").sum() / one["sample"].n_unique())
    named = (
        shared.lazy()
        .join(tables.table("entities"), on="entity_id")
        .sort("joint", "name", descending=True)
        .collect()
    )
    row = (
        first,
        second,
        round(named["joint"].sum(), 4),
        named.filter(pl.col("joint") >= 0.05)["name"].to_list(),
    )
    return pl.DataFrame([row], SAME, orient="row")


def _by_sample(tables: Tables, given: str) -> pl.DataFrame:
    """In each sample, each entity's share of the uses of `NAME`, or of `NAME@DOCUMENT`."""
    given = " ".join(given.encode("utf-8", "replace").decode().split())
    name, at, document = given.partition("@")
    names = known_names(tables, [name_key(given)])
    if names.height or not at:
        uses = _referents(tables, names["name"].to_list())
    else:
        names = known_names(tables, [name_key(name.strip())])
        uses = _referents(tables, names["name"].to_list()).filter(doc_id=_document(tables, document.strip()))
    total = (
        tables.table("mention_samples").head(1).select(pl.col("readings").list.len().sum()).collect().item()
    )
    samples = pl.col("samples").fill_null(pl.lit(list(range(total)), pl.List(pl.Int16)))
    counted = uses.select("entity_id", sample=samples).explode("sample").group_by("sample", "entity_id").len()
    return counted.select("sample", "entity_id", share=pl.col("len") / pl.col("len").sum().over("sample"))


def _document(tables: Tables, given: str) -> str:
    found = tables.table("documents").filter((pl.col("doc_id") == given) | (pl.col("source_id") == given))
    ids = found.select(pl.coalesce("duplicate_of", "doc_id")).unique().collect().to_series()
    if len(ids) != 1:
        cause = (
            "several documents have that source_id"
            if len(ids)
            else "no document has that doc_id or source_id"
        )
        raise RelgramsError(f"Cannot tell which document {given!r} is: {cause}. Give its doc_id.")
    return ids[0]
