"""Incidents as an analyst's table: one wide row each, with a column a role."""

from collections.abc import Callable

import polars as pl

from relgrams.english.conflict import PARTS_OF_AN_ATTACK
from relgrams.english.event_nouns import EVENT_NOUNS
from relgrams.english.lexicon import MUTUAL
from relgrams.query.seeds import Seed
from relgrams.query.sources import SENTENCE, rows_in, with_sources
from relgrams.release.tables import Tables
from relgrams.templates.predicates import SUBJECT, synonym_table

MOST_ROLES = 12
"""Rarer roles share one column."""
NEARLY = 0.9
"""An event with this share of the greatest probability is among the surest."""
OTHER_ROLES = "other participants"
FIXED = ("incident_id", "label", "date_from", "date_to", "place", "latitude", "longitude", "reports")
TRAILING = ("sentence", "url", "doc_id", "sentence_no", "template_id", "place_id")


def seeded_incidents(tables: Tables, seed: Seed) -> pl.Series:
    """The ids of the incidents with an event of the seed's verb, or of a synonym, that has the seed's arguments."""
    usual = pl.col("sense").is_in(seed.triggers["sense"].head(1).implode())
    events = tables.table("events").drop_nulls("incident_id")
    events = events.filter(usual | pl.col("verb").is_in(seed.triggers["verb"].implode()))
    # A meeting at which something is announced may be linked to the announcement, whose row is still no meeting's.
    of_its_kind = (pl.col("template_id") == pl.col("template_id_right")) | pl.col("label").str.split(
        ", "
    ).list.contains(pl.col("sense"))
    of_its_kind |= pl.col("sense").is_in(PARTS_OF_AN_ATTACK)
    rows = tables.table("incidents").select("incident_id", "template_id", "label")
    events = events.join(rows, on="incident_id").filter(of_its_kind)
    slots = tables.table("sense_slots").select("sense", "slot_id", "slot")
    arguments = (
        tables.table("event_arguments")
        .select("event_id", "slot_id", "head", "type", "entity_id")
        .join(events.select("event_id", "incident_id", "sense", "verb"), on="event_id")
        .join(slots, on=["sense", "slot_id"])
    )
    # The bomb that explodes is filed as the one that is detonated, and either side of a meeting meets the other.
    either = pl.col("verb").is_in([*synonym_table().filter(slot=SUBJECT)["verb"], *MUTUAL])
    for words, side in ((seed.subjects, pl.col("slot") == SUBJECT), (seed.others, pl.col("slot") != SUBJECT)):
        if words:
            events = events.join(
                arguments.filter(side | either, _is_one_of(tables, words)), on="incident_id", how="semi"
            )
    return events.select("incident_id").collect().to_series()


def _is_one_of(tables: Tables, words: list[str]) -> pl.Expr:
    """Whether a filler has one of these heads, last words or types, or is an entity with one of these names."""
    named = tables.table("entities").filter(
        pl.col("aliases").list.eval(pl.element().str.to_lowercase().is_in(words)).list.any()
    )
    entities = named.select("entity_id").collect().to_series()
    forms = [pl.col("head"), pl.col("head").str.extract(r"(\S+)$"), "<" + pl.col("type") + ">"]
    return pl.any_horizontal(
        *(form.is_in(words) for form in forms), pl.col("entity_id").is_in(entities.implode())
    )


def wide_rows(tables: Tables, incidents: pl.DataFrame, *, by_role: bool) -> pl.DataFrame:
    """Each incident with its participants, and the surest sentence that reports it.

    A role's column holds names or nouns, and its `(number)` column how many. Unless `by_role`, one column lists all.
    """
    fillers = incidents.select("incident_id", "participants").explode("participants").unnest("participants")
    fillers = fillers.drop_nulls("slot_id").with_columns(column=pl.when(by_role).then("role"))
    rows = incidents.select(FIXED)
    names = (
        fillers.drop_nulls("column").group_by("column").len().sort("len", "column", descending=[True, False])
    )
    names = names.head(MOST_ROLES)
    for name in names["column"]:
        filled = (
            fillers.filter(column=name)
            .group_by("incident_id")
            .agg(
                pl.col("text").str.join("; ").alias(name),
                pl.when(pl.col("quantity").is_not_null().any())
                .then(pl.sum("quantity"))
                .alias(f"{name} (number)"),
            )
        )
        kept = pl.DataFrame([_whole_if_possible(column) for column in filled if column.count()])
        rows = rows.join(kept, on="incident_id", how="left", maintain_order="left")
    rest = fillers.filter(~pl.col("column").is_in(names["column"].implode()).fill_null(False))
    if rest.height or not by_role:
        listed = rest.group_by("incident_id").agg(
            worded_role(pl.col).str.join("; ").alias(OTHER_ROLES if by_role else "participants")
        )
        rows = rows.join(listed, on="incident_id", how="left", maintain_order="left")
    reports = surest_reports(tables, incidents)
    sentences = rows_in(tables, "sentences", reports, [*SENTENCE, "text"]).rename({"text": "sentence"})
    cited = with_sources(tables, reports).join(sentences.collect(), on=SENTENCE)
    return rows.hstack(
        incidents.join(cited, on="incident_id", how="left", maintain_order="left").select(TRAILING)
    )


def _whole_if_possible(column: pl.Series) -> pl.Series:
    is_whole = column.dtype.is_float() and ((column % 1 == 0) & (column.abs() < 2**53)).all()
    return column.cast(pl.Int64) if is_whole else column


def worded_role(field: Callable[[str], pl.Expr]) -> pl.Expr:
    """A participant as "killed: 26 people". `field` gives each of its fields."""
    number = field("quantity").cast(pl.String).str.strip_suffix(".0")
    return pl.concat_str(field("role") + ":", number, field("text"), separator=" ", ignore_nulls=True)


def surest_reports(tables: Tables, incidents: pl.DataFrame) -> pl.DataFrame:
    """An event for each incident: a sure one, with the incident's greatest number and a verb, near an article's top."""
    columns = ["incident_id", "event_id", *SENTENCE, "start", "end", "trigger", "probability"]
    events = tables.rows("events", incidents["incident_id"], columns).collect()
    greatest = pl.col("participants").list.eval(pl.element().struct.field("quantity")).list.max()
    numbered = events.join(incidents.select("incident_id", quantity=greatest).drop_nulls(), on="incident_id")
    numbers = tables.whole.rows("event_arguments", numbered["doc_id"], ["event_id", "quantity"]).collect()
    agreeing = numbered.join(numbers, on=["event_id", "quantity"])["event_id"]
    order = events.sort(
        ~pl.col("event_id").is_in(agreeing.implode()),
        pl.col("probability") < NEARLY * pl.max("probability").over("incident_id"),
        pl.col("trigger").str.to_lowercase().str.strip_suffix("s").is_in(list(EVENT_NOUNS)),
        *("sentence_no", "start", "doc_id"),
    )
    return order.unique("incident_id", keep="first").select("incident_id", *SENTENCE, "start", "end")
