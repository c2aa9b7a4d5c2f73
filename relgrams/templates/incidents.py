"""The stage that joins articles' reports into incidents, and gives each incident one row."""

import polars as pl

from relgrams.buckets import ONE_BUCKET, Buckets, height
from relgrams.schemas.templates import PARTICIPANT
from relgrams.templates.circumstances import DATE, PLACE
from relgrams.templates.grouping import Threshold, group

INCIDENT = "incident_id"
STRONG, WEAK = Threshold(link=0.88, mean=0.75), Threshold(link=0.7, mean=0.6)
"""Reports that are strongly linked fill a row together. A weak link only adds to its `reports`."""
UNDATED_LINK = 0.55
"""With no dates to agree on, links are seldom sure, so this one counts as weak."""
LEAST_CELL = 0.8
"""A cell that is less likely than this to be right is left empty."""
WITNESSES = 2
"""A second article bears a cell out. More add little, since they are misread alike."""
CORROBORATED_FROM, LEAST_SHARE = 4, 0.1
LABEL_VERBS = LEAD_SENTENCES = 3
REPORT_BYTES = 2000

_DESCRIBED = ("published", "opening", "counted", "first_day", "latitude", "senses", "cells")
_GROUPED = (
    "published",
    "first_day",
    "last_day",
    "areas",
    "latitude",
    "longitude",
    "patients",
    "mutual",
    "exclusive",
)


def join_incidents(
    article_reports: pl.LazyFrame,
    report_links: pl.LazyFrame,
    verb_senses: pl.LazyFrame,
    entities: pl.LazyFrame,
    *,
    buckets: Buckets = ONE_BUCKET,
) -> dict[str, pl.DataFrame]:
    """`incidents`, and the incident of each report that has one."""
    told = article_reports.select("published", "doc_id").unique().sort("published", "doc_id", nulls_last=True)
    reports = (
        article_reports.select("doc_id", "report_id", *_DESCRIBED)
        .join(told.select("doc_id").with_row_index("article").collect().lazy(), on="doc_id")
        .join(_grouped(article_reports, report_links).lazy(), on="report_id", how="left")
        .with_columns(pl.col(INCIDENT).fill_null(pl.col("report_id")), pl.col("core").fill_null(0))
    )
    by_incident = buckets.of(reports, INCIDENT, needs=height(article_reports) * REPORT_BYTES)
    incidents, members = zip(*(_incidents(rows, verb_senses, entities) for rows in by_incident), strict=True)
    return {"incidents": pl.concat(incidents), "report_incidents": pl.concat(members)}


def _incidents(
    reports: pl.DataFrame, verb_senses: pl.LazyFrame, entities: pl.LazyFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The rows of both tables, from all the reports of some incidents."""
    cores = _cores(reports)
    cells = _cells(cores)
    slot = pl.col("slot")
    participants = _participants(cells.filter(~slot.is_in([DATE, PLACE])), entities)
    incidents = (
        reports.group_by(INCIDENT)
        .agg(
            reports=pl.col("doc_id").filter("counted").n_unique(),
            undated=pl.col("published").is_null().all(),
            opening=pl.min("opening"),
        )
        .join(_dates(cells.filter(slot == DATE)), on=INCIDENT, how="left")
        .join(_places(cells.filter(slot == PLACE), entities), on=INCIDENT, how="left")
        .join(participants, on=INCIDENT, how="left")
        .with_columns(pl.col("participants").fill_null([]))
        .filter(pl.col("reports") > 0, _is_definite())
    )
    kinds = _kinds(cores.join(incidents, on=INCIDENT, how="semi"), verb_senses.collect())
    members = reports.select("doc_id", "report_id", INCIDENT).join(incidents, on=INCIDENT, how="semi")
    return incidents.join(kinds, on=INCIDENT), members


def _grouped(article_reports: pl.LazyFrame, report_links: pl.LazyFrame) -> pl.DataFrame:
    """The incident of each report that has a likely link, and its strong group, or `core`. Most have none."""
    probability = pl.col("probability")
    undated = article_reports.filter(pl.col("published").is_null()).select("report_id", undated=True)
    enough = pl.col("one_death") | (pl.col("undated").is_not_null() & (probability >= UNDATED_LINK))
    links = (
        report_links.select("report_id", "other_id", "one_death", probability.cast(pl.Float64))
        .join(undated, on="report_id", how="left")
        .with_columns(probability.clip(enough * WEAK.link))
    )
    likely = links.filter(probability >= WEAK.link).select("report_id", "other_id").collect()
    reports = (
        article_reports.select("doc_id", "report_id", "start", *_GROUPED)
        .filter(pl.col("report_id").is_in(pl.concat(likely.get_columns()).unique().implode()))
        .sort("published", "doc_id", "start", nulls_last=True)
        .collect()
    )
    numbers = reports.lazy().select("report_id").with_row_index("one")
    numbered = links.join(numbers, on="report_id").join(
        numbers.select(other_id="report_id", other="one"), on="other_id"
    )
    strong, weak = group(reports, numbered.collect(), STRONG, WEAK)
    return reports.select("report_id", reports["report_id"].gather(weak).alias(INCIDENT), core=strong)


def _cores(reports: pl.DataFrame) -> pl.DataFrame:
    """The reports that fill an incident's row: its best-attested strong group."""
    known = pl.sum_horizontal(pl.col("first_day", "latitude").count() > 0)
    best = (
        reports.group_by(INCIDENT, "core")
        .agg(support=known + pl.n_unique("article"))
        .sort("support", "core", descending=[True, False])
        .unique(INCIDENT, keep="first")
    )
    return reports.join(best, on=[INCIDENT, "core"], how="semi")


def _cells(reports: pl.DataFrame) -> pl.DataFrame:
    """The reports' cells that are likely enough, each with the number of `articles` that offer it."""
    value = (INCIDENT, "slot", "role", "entity_id", "head", "date_from", "date_to")
    cells = (
        reports.lazy()
        .select(INCIDENT, "article", "cells")
        .explode("cells")
        .unnest("cells")
        .drop_nulls("slot")
        .with_columns(head=pl.when(pl.col("entity_id").is_null()).then("head"))
        .collect()
    )
    doubts = (
        cells.group_by(*value, "article")
        .agg(doubt=1 - pl.max("confidence"))
        .group_by(value)
        .agg(pl.col("doubt").sort().head(WITNESSES).product(), articles=pl.len())
        .filter(pl.col("doubt") <= 1 - LEAST_CELL)
    )
    cells = cells.join(doubts, on=value, nulls_equal=True)
    # Articles that agree on `people` do not bear out each other's numbers.
    return cells.with_columns(quantity=pl.when(pl.col("confidence") >= LEAST_CELL).then("quantity"))


def _dates(cells: pl.DataFrame) -> pl.DataFrame:
    """The shortest range of days that the reports give. Of equals, the commonest, and then the first reported."""
    return (
        cells.sort(pl.col("date_to") - pl.col("date_from"), "doubt", "article", "date_from")
        .unique(INCIDENT, keep="first")
        .select(INCIDENT, "date_from", "date_to")
    )


def _places(cells: pl.DataFrame, entities: pl.LazyFrame) -> pl.DataFrame:
    """Of the reports' places, which lie within or beside one another, the narrowest that is in a country."""
    places = entities.drop_nulls("country").select(
        "latitude", "longitude", place_id="entity_id", place="name", depth=pl.col("part_of").list.len()
    )
    return (
        cells.select(INCIDENT, "articles", place_id="entity_id")
        .join(places.collect(), on="place_id")
        .sort("depth", "articles", "place_id")
        .unique(INCIDENT, keep="last")
    )


def _is_definite() -> pl.Expr:
    """Whether enough is known of an incident to tell it from others of its kind.

    It needs a date and a place; or a name with its day in a lead, or with a place or date that is reported twice.
    Of undated articles less can be asked.
    """
    named = pl.col("participants").list.eval(pl.element().struct["entity_id"].is_not_null()).list.any()
    described, repeated = pl.col("participants").list.len() > 0, pl.col("reports") > 1
    dated, placed = pl.col("date_from").is_not_null(), pl.col("place_id").is_not_null()
    one_day = ((pl.col("date_to") - pl.col("date_from")).dt.total_days() <= 1).fill_null(False)
    one_month = (pl.col("date_to") - pl.col("date_from")).dt.total_days() <= 31
    definite = (dated & placed & (one_month | named | repeated)) | (
        named & ((one_day & (pl.col("opening") < LEAD_SENTENCES)) | (repeated & (dated | placed)))
    )
    return definite | (pl.col("undated") & (described | placed | repeated))


def _kinds(reports: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
    """Each incident's `template_id` and `label`."""
    return (
        reports.select(INCIDENT, sense="senses")
        .explode("sense")
        .group_by(INCIDENT, "sense")
        .len()
        .filter(4 * pl.col("len") >= pl.max("len").over(INCIDENT))
        .join(senses.select("sense", "verb", "template_id"), on="sense")
        .with_columns(of_template=pl.sum("len").over(INCIDENT, "template_id"))
        .sort("of_template", "len", "sense", descending=[True, True, False])
        .group_by(INCIDENT)
        .agg(pl.first("template_id"), label=pl.col("verb").unique(maintain_order=True).head(LABEL_VERBS))
        .with_columns(pl.col("label").list.join(", "))
    )


def _participants(cells: pl.DataFrame, entities: pl.LazyFrame) -> pl.DataFrame:
    """For each role, the names that its reports bear out and its latest numbers; failing those, its commonest noun."""
    role, named, counted = (
        [INCIDENT, "role"],
        pl.col("entity_id").is_not_null(),
        pl.col("quantity").is_not_null(),
    )
    fillers = (
        cells.join(entities.select("entity_id", "name").collect(), on="entity_id", how="left")
        .with_columns(text=pl.coalesce("name", "head"), quantity=pl.when(~named).then("quantity"))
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
    telling = pl.n_unique("article").over(INCIDENT)
    borne_out = (telling < CORROBORATED_FROM) | (pl.col("articles") > (LEAST_SHARE * telling).clip(1))
    fillers = fillers.filter(borne_out | counted)
    names = _unconfused(fillers.filter(named).filter(3 * pl.col("articles") > pl.max("articles").over(role)))
    # An article gives its newest toll first, and may then recall an earlier one. One clause's numbers add up.
    numbers = (
        fillers.filter(counted)
        .filter(pl.col("article") == pl.max("article").over(role))
        .filter(pl.col("trigger_start") == pl.min("trigger_start").over(role))
    )
    numbers = numbers.with_columns(pl.sum("quantity").over(*role, "text"))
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
