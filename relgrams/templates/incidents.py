"""The stage that joins articles' reports into incidents, and gives each incident one row."""

import polars as pl

from relgrams.schemas.templates import PARTICIPANT
from relgrams.templates.grouping import Threshold, group
from relgrams.templates.linking import in_order, links_of, pairs_across_articles

INCIDENT = "incident_id"
STRONG, WEAK = Threshold(link=0.88, mean=0.75), Threshold(link=0.6, mean=0.6)
"""Reports that are strongly linked fill a row together. A weak link only adds to its `reports`."""
LEAST_PROBABILITY = PARTICIPANT_CONFIDENCE = 0.8
CORROBORATED_FROM = 4
LABEL_VERBS = LEAD_SENTENCES = 3


def join_incidents(
    article_reports: pl.LazyFrame,
    article_keywords: pl.LazyFrame,
    verb_senses: pl.LazyFrame,
    entities: pl.LazyFrame,
) -> dict[str, pl.DataFrame]:
    """`incidents`, and the incident of each report that has one."""
    reports, alike = in_order(article_reports, article_keywords)
    strong, weak = group(reports, links_of(reports, pairs_across_articles(reports, alike)), STRONG, WEAK)
    reports = reports.with_columns(reports["report_id"].gather(weak).alias(INCIDENT), core=strong)
    cores = _cores(reports)
    incidents = (
        reports.group_by(INCIDENT)
        .agg(
            reports=pl.col("doc_id").filter("counted").n_unique().clip(1),
            undated=pl.col("published").is_null().all(),
        )
        .join(
            cores.group_by(INCIDENT).agg(pl.max("probability"), pl.any("named"), pl.min("opening")),
            on=INCIDENT,
        )
        .join(_dates(cores), on=INCIDENT, how="left")
        .join(_places(cores, entities), on=INCIDENT, how="left")
        .filter(_is_definite())
    )
    cores = cores.join(incidents, on=INCIDENT, how="semi")
    return {
        "incidents": incidents.join(_kinds(cores, verb_senses.collect()), on=INCIDENT)
        .join(_participants(cores, entities), on=INCIDENT, how="left")
        .with_columns(pl.col("participants").fill_null([])),
        "report_incidents": reports.select("doc_id", "report_id", INCIDENT).join(
            incidents, on=INCIDENT, how="semi"
        ),
    }


def _cores(reports: pl.DataFrame) -> pl.DataFrame:
    """The reports that fill an incident's row: its best-attested strong group."""
    filler = pl.element().struct
    is_named = filler["entity_id"].is_not_null() & (filler["confidence"] >= PARTICIPANT_CONFIDENCE)
    reports = reports.select(
        *(INCIDENT, "core", "article", "date_from", "date_to", "place_id", "areas", "probability"),
        *("opening", "senses", "participants"),
        named=pl.col("participants").list.eval(is_named).list.any(),
    )
    known = pl.sum_horizontal(pl.col("date_from", "place_id").count() > 0)
    best = (
        reports.group_by(INCIDENT, "core")
        .agg(support=known + pl.n_unique("article"))
        .sort("support", "core", descending=[True, False])
        .unique(INCIDENT, keep="first")
    )
    return reports.join(best, on="core", how="semi")


def _dates(reports: pl.DataFrame) -> pl.DataFrame:
    """The shortest range of days that the reports give. Of equals, the commonest, and then the first reported."""
    span = (INCIDENT, "date_from", "date_to")
    return (
        reports.drop_nulls("date_from")
        .group_by(span)
        .agg(pl.min("article"), votes=pl.len().cast(pl.Int64))
        .sort(pl.col("date_to") - pl.col("date_from"), -pl.col("votes"), "article", "date_from")
        .unique(INCIDENT, keep="first")
        .select(span)
    )


def _places(reports: pl.DataFrame, entities: pl.LazyFrame) -> pl.DataFrame:
    """Of the reports' places, which lie within or beside one another, the narrowest that is in a country."""
    places = entities.drop_nulls("country").select(
        "latitude", "longitude", place_id="entity_id", place="name", depth=pl.col("part_of").list.len()
    )
    return (
        reports.group_by(INCIDENT, "place_id")
        .len("votes")
        .join(places.collect(), on="place_id")
        .sort("depth", "votes", "place_id")
        .unique(INCIDENT, keep="last")
    )


def _is_definite() -> pl.Expr:
    """Whether enough is known of an incident to tell it from others of its kind.

    It needs a date and a place; or a name with its day in a lead, or with a place or date that is reported twice.
    Of undated articles less can be asked.
    """
    named, repeated = pl.col("named"), pl.col("reports") > 1
    dated, placed = pl.col("date_from").is_not_null(), pl.col("place_id").is_not_null()
    one_day = ((pl.col("date_to") - pl.col("date_from")).dt.total_days() <= 1).fill_null(False)
    definite = (dated & placed) | (
        named & ((one_day & (pl.col("opening") < LEAD_SENTENCES)) | (repeated & (dated | placed)))
    )
    return (definite & (pl.col("probability") >= LEAST_PROBABILITY)) | (
        pl.col("undated") & (named | placed | repeated)
    )


def _kinds(reports: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
    """Each incident's `template_id` and `label`."""
    return (
        reports.select(INCIDENT, sense="senses")
        .explode("sense")
        .group_by(INCIDENT, "sense")
        .len()
        .join(senses.select("sense", "verb", "template_id"), on="sense")
        .with_columns(of_template=pl.sum("len").over(INCIDENT, "template_id"))
        .sort("of_template", "len", "sense", descending=[True, True, False])
        .group_by(INCIDENT)
        .agg(pl.first("template_id"), label=pl.col("verb").unique(maintain_order=True).head(LABEL_VERBS))
        .with_columns(pl.col("label").list.join(", "))
    )


def _participants(reports: pl.DataFrame, entities: pl.LazyFrame) -> pl.DataFrame:
    """For each role, the names that its reports bear out and its latest numbers; failing those, its commonest noun."""
    role, named, counted = (
        [INCIDENT, "role"],
        pl.col("entity_id").is_not_null(),
        pl.col("quantity").is_not_null(),
    )
    fillers = (
        reports.select(INCIDENT, "article", "participants")
        .explode("participants")
        .unnest("participants")
        .filter(pl.col("confidence") >= PARTICIPANT_CONFIDENCE)
        .join(entities.select("entity_id", "name").collect(), on="entity_id", how="left")
        .with_columns(text=pl.coalesce("name", "head"), quantity=pl.when(~named).then("quantity"))
        .with_columns(articles=pl.n_unique("article").over(*role, "text"))
        .sort(
            -pl.col("articles").cast(pl.Int64),
            "article",
            "trigger_start",
            "text",
            "slot_id",
            "quantity",
            "entity_id",
        )
    )
    # Whoever seems both to do a thing and to suffer it is not accused of it.
    suffers = (~pl.col("acts")).any().over(INCIDENT, "entity_id", "sense")
    fillers = fillers.filter(~(named & pl.col("acts") & suffers))
    # The more reports there are, the likelier that one of them misreads a name or joins by mistake.
    borne_out = (pl.col("articles") > 1) | (pl.n_unique("article").over(INCIDENT) < CORROBORATED_FROM)
    fillers = fillers.filter(borne_out | counted)
    names = _unconfused(fillers.filter(named).filter(3 * pl.col("articles") > pl.max("articles").over(role)))
    # An article gives its newest toll first, and may then recall an earlier one. One clause's numbers add up.
    numbers = (
        fillers.filter(counted)
        .filter(pl.col("article") == pl.max("article").over(role))
        .filter(pl.col("trigger_start") == pl.min("trigger_start").over(role))
    )
    chosen = pl.concat([names, numbers]).unique([*role, "text"], keep="first")
    nouns = (
        fillers.filter(~named)
        .join(chosen, on=role, how="anti", maintain_order="left")
        .unique(role, keep="first")
    )
    return (
        pl.concat([chosen, nouns])
        .sort("role", "text")
        .group_by(INCIDENT)
        .agg(participants=pl.struct(*PARTICIPANT))
    )


def _unconfused(names: pl.DataFrame) -> pl.DataFrame:
    """Drop a name that shares a word with a better attested or fuller one. A bare "Kim" may be his brother."""
    words = pl.col("text").str.extract_all(r"[\pL-]{3,}")
    rows = names.with_row_index("filler").with_columns(
        standing=2 * pl.n_unique("article").over(INCIDENT, "entity_id") + (words.list.len() > 1), word=words
    )
    outdone = (
        rows.explode("word")
        .drop_nulls("word")
        .filter(pl.col("standing") < pl.max("standing").over(INCIDENT, "word"))
    )
    return rows.join(outdone, on="filler", how="anti", maintain_order="left").select(names.columns)
