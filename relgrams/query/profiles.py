"""All that a release knows of one entity, by date."""

import logging
from collections.abc import Collection

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.query.arguments import valid_text
from relgrams.query.incidents import surest_reports, worded_role
from relgrams.query.names import Entity, find_entities, names_like, places_within, without_initials
from relgrams.query.sources import SENTENCE, with_sources
from relgrams.release.tables import Tables

log = logging.getLogger(__name__)

SUGGESTED = 5
PROFILE = pl.Schema(
    {
        "kind": pl.Enum(["name", "fact", "implied fact", "incident", "quote"]),
        "date": pl.Date(),
        "text": pl.String(),
        "reports": pl.Int64(),
        "probability": pl.Float64(),
        "asserted": pl.Boolean(),
        "id": pl.Int64(),
        "doc_id": pl.String(),
        "sentence_no": pl.Int32(),
        "title": pl.String(),
        "publisher": pl.String(),
        "url": pl.String(),
        "entity_id": pl.Int64(),
        "name": pl.String(),
        "type": pl.String(),
    }
)


def the_entity(tables: Tables, name: str, likely_type: str = "") -> Entity:
    """The likeliest entity of this name or id."""
    name = valid_text(name)
    entities = find_entities(tables, name)
    entities = [entity for entity in entities if entity.type == likely_type] or entities
    if not entities:
        near = ", ".join(names_like(tables.whole, name, SUGGESTED)) if name else ""
        raise RelgramsError(
            f"No entity is named {name!r}. {f'Near matches: {near}.' if near else 'Try `relgrams search`.'}"
        )
    first, *others = entities
    if others:
        listed = ", ".join(f"{other.name} ({other.entity_id})" for other in others[:SUGGESTED])
        log.warning("This is %s. %r also stands for: %s.", first.name, name, listed)
    elif not name.isdecimal() and without_initials(name) not in map(
        without_initials, [first.name, *first.aliases]
    ):
        log.warning("No article has %r, so this is %s.", name, first.name)
    return first


def profile(tables: Tables, name: str) -> pl.DataFrame:
    entity = the_entity(tables, name)
    names = _names(tables, entity)
    cited = pl.concat(
        [
            _facts(tables, entity),
            _implied_facts(tables, entity),
            _incidents(tables, entity),
            _quotes(tables, entity),
        ],
        how="diagonal_relaxed",
    )
    dated = with_sources(tables, cited).with_columns(date=pl.coalesce("date_from", "date"))
    order = dated.sort(
        "date",
        "kind",
        "reports",
        "text",
        "id",
        descending=[False, False, True, False, False],
        nulls_last=True,
    )
    rows = pl.concat([names, order], how="diagonal_relaxed")
    own = {"entity_id": pl.lit(entity.entity_id), "name": pl.lit(entity.name), "type": pl.lit(entity.type)}
    return rows.with_columns(**own).select(PROFILE.names()).cast(PROFILE).cast({"kind": pl.String})


def _own(column: str, entity: Entity) -> pl.Series:
    return pl.Series(column, [entity.entity_id], pl.Int64)


def _names(tables: Tables, entity: Entity) -> pl.DataFrame:
    uses = tables.rows("entity_mentions", _own("entity_id", entity), ["doc_id", "text"]).collect()
    written = pl.col("text").str.replace_all(r"\s+", " ").fill_null(entity.name)
    return (
        with_sources(tables, uses)
        .group_by(text=written)
        .agg(pl.min("date"), reports=pl.len())
        .with_columns(kind=pl.lit("name"))
        .sort("reports", "text", descending=[True, False])
    )


def about(entity_id: int) -> pl.Expr:
    """Whether a fact has this entity at either end."""
    return pl.any_horizontal(pl.col("arg1_id", "arg2_id") == entity_id)


def _facts(tables: Tables, entity: Entity) -> pl.DataFrame:
    return (
        tables.table("facts")
        .filter(about(entity.entity_id))
        .select(
            pl.col("evidence").list.first().struct.field(*SENTENCE),
            "probability",
            "asserted",
            kind=pl.lit("fact"),
            date_from="first_seen",
            text="statement",
            reports="mentions",
            id="fact_id",
        )
        .collect()
    )


def _implied_facts(tables: Tables, entity: Entity) -> pl.DataFrame:
    implied = tables.table("implied_facts").filter(about(entity.entity_id))
    return implied.select(
        "probability", kind=pl.lit("implied fact"), text="statement", id="fact_id"
    ).collect()


def incident_entities(tables: Tables) -> pl.DataFrame:
    """Each `incident_id` with the `entity_id` of each of its participants."""
    entity_ids = pl.col("participants").list.eval(pl.element().struct.field("entity_id"))
    return (
        tables.table("incidents").select("incident_id", entity_id=entity_ids).explode("entity_id").collect()
    )


def is_incident_of(tables: Tables, entity_ids: Collection[int], inner_places: Collection[int]) -> pl.Expr:
    """Whether one of the entities takes part in an incident, or it happened in one of them."""
    joined = tables.whole.once(incident_entities).filter(pl.col("entity_id").is_in(list(entity_ids)))
    there = pl.col("place_id").is_in([*entity_ids, *inner_places])
    return pl.col("incident_id").is_in(joined["incident_id"].implode()) | there


def _incidents(tables: Tables, entity: Entity) -> pl.DataFrame:
    roles = (
        pl.col("participants")
        .list.eval(worded_role(pl.element().struct.field))
        .list.join("; ")
        .replace("", None)
    )
    where = pl.concat_str("label", "place", separator=", in ", ignore_nulls=True)
    text = pl.concat_str(where, roles, separator=". ", ignore_nulls=True)
    own = is_incident_of(tables, [entity.entity_id], places_within(tables, [entity]))
    found = (
        tables.table("incidents")
        .filter(own)
        .select("incident_id", "date_from", "reports", "participants", text=text)
        .collect()
    )
    surest = surest_reports(tables, found).drop("start", "end")
    return (
        found.drop("participants")
        .join(surest, on="incident_id")
        .rename({"incident_id": "id"})
        .with_columns(kind=pl.lit("incident"))
    )


def _quotes(tables: Tables, entity: Entity) -> pl.DataFrame:
    quotes = tables.rows("quotes", _own("speaker_id", entity), [*SENTENCE, "text"]).collect()
    repeats = tables.table("sentences").filter(~pl.col("counted")).select(SENTENCE).collect()
    return quotes.join(repeats, on=SENTENCE, how="anti").with_columns(kind=pl.lit("quote"))
