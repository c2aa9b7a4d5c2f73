"""The stage that joins events into incidents, and gives each incident one row."""

import polars as pl

from relgrams.schemas.templates import PARTICIPANT
from relgrams.templates.linking import LEAST_LIKENESS, Event, Filler, link
from relgrams.templates.stories import likenesses

INCIDENT = "incident_id"
MOST_ALIKE = 10
"""An article's events are compared with those of this many earlier articles."""
PARTICIPANT_CONFIDENCE = 0.6
LABEL_SENSES = 3


def join_incidents(
    documents: pl.LazyFrame,
    article_events: pl.LazyFrame,
    article_words: pl.LazyFrame,
    verb_senses: pl.LazyFrame,
    concurrent_senses: pl.LazyFrame,
    entities: pl.LazyFrame,
) -> dict[str, pl.DataFrame]:
    """`events`, each with its incident if it has one, and `incidents`."""
    articles = documents.select("doc_id", published="date").sort("published", "doc_id", nulls_last=True)
    articles = articles.with_row_index("article").collect()
    events = article_events.join(articles.lazy(), on="doc_id").sort("article", "start").collect()
    told = events.filter(~pl.col("hedged"))
    places = _places(entities, told["place_id"])
    firsts = link(
        _as_records(told),
        {
            sense: set(others)
            for sense, others in concurrent_senses.group_by("first").agg("second").collect().rows()
        },
        _alike(article_words, articles["doc_id"]),
        {place: set(within) for place, within in places.select("place_id", "within").rows()},
    )
    told = told.with_columns(told["event_id"].gather(firsts).alias(INCIDENT))
    incidents = (
        _kinds(told, verb_senses.collect())
        .join(_dates(told), on=INCIDENT, how="left")
        .join(_narrowest_places(told, places), on=INCIDENT, how="left")
        .join(_participants(told, entities), on=INCIDENT, how="left")
        .with_columns(pl.col("participants").fill_null([]))
        .filter(_is_definite())
    )
    joined = told.join(incidents, on=INCIDENT, how="semi").select("event_id", INCIDENT)
    return {"incidents": incidents, "events": events.join(joined, on="event_id", how="left")}


def _as_records(events: pl.DataFrame) -> list[Event]:
    phrase, day = pl.col("noun_phrase"), pl.col("date_from", "date_to", "published").cast(pl.Int32)
    rows = events.with_columns(day).with_columns(
        first_day=pl.when(~pl.col("date_inherited")).then("date_from"),
        last_day="date_to",
        refers_back=phrase.str.contains(r"(?i)^(?:the|this|that|his|her|its|their) |['’]s ").fill_null(False),
        is_noun=phrase.is_not_null(),
    )
    listed = rows["participants"].to_list()
    fillers = ([Filler(*map(each.get, Filler._fields)) for each in participants] for participants in listed)
    return list(map(Event, *(rows[name] for name in Event._fields[:-1]), fillers))


def _alike(article_words: pl.LazyFrame, doc_ids: pl.Series) -> list[tuple[int, int, float]]:
    cosines = likenesses(article_words, doc_ids, LEAST_LIKENESS).tocoo()
    pairs = pl.DataFrame({"first": cosines.row, "second": cosines.col, "cosine": cosines.data / 1e6})
    return pairs.filter(
        pl.struct("cosine", "first").rank(descending=True).over("second") <= MOST_ALIKE
    ).rows()


def _places(entities: pl.LazyFrame, place_ids: pl.Series) -> pl.DataFrame:
    """These places, each with those of them that it lies `within`, itself included."""
    places = (
        place_ids.drop_nulls()
        .unique()
        .to_frame()
        .join(entities.rename({"entity_id": "place_id"}).collect(), on="place_id", how="left")
    )
    around = (
        places.select("place_id", geonames_id="part_of")
        .explode("geonames_id")
        .join(places.select("geonames_id", within="place_id"), on="geonames_id")
    )
    within = pl.concat([around.drop("geonames_id"), places.select("place_id", within="place_id")])
    return places.select("place_id", "latitude", "longitude", place="name").join(
        within.group_by("place_id").agg("within"), on="place_id"
    )


def _kinds(events: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
    """Each incident's `template_id`, `label` and `reports`."""
    reports = events.group_by(INCIDENT).agg(reports=pl.col("doc_id").filter("counted").n_unique().clip(1))
    return (
        events.group_by(INCIDENT, "sense", "template_id")
        .len()
        .join(senses.select("sense", "verb"), on="sense")
        .with_columns(of_template=pl.sum("len").over(INCIDENT, "template_id"))
        .sort("of_template", "len", "sense", descending=[True, True, False])
        .group_by(INCIDENT)
        .agg(
            pl.first("template_id"),
            label=pl.col("verb").unique(maintain_order=True).head(LABEL_SENSES).str.join(", "),
        )
        .join(reports, on=INCIDENT)
    )


def _dates(events: pl.DataFrame) -> pl.DataFrame:
    """The narrowest range that an incident's events give. Those that they give themselves never disagree."""
    return (
        events.drop_nulls("date_from")
        .sort("date_inherited", pl.col("date_to") - pl.col("date_from"), "article", "start")
        .unique(INCIDENT, keep="first")
        .select(INCIDENT, "date_from", "date_to")
    )


def _narrowest_places(events: pl.DataFrame, places: pl.DataFrame) -> pl.DataFrame:
    """An incident's places all lie within one another."""
    return (
        events.select(INCIDENT, "place_id")
        .join(places, on="place_id")
        .sort(pl.col("within").list.len(), "place_id")
        .unique(INCIDENT, keep="last")
        .drop("within")
    )


def _participants(events: pl.DataFrame, entities: pl.LazyFrame) -> pl.DataFrame:
    """For each role, the names that its reports bear out and its latest numbers; failing those, its commonest noun."""
    role, named, counted = (
        [INCIDENT, "slot_id"],
        pl.col("entity_id").is_not_null(),
        pl.col("quantity").is_not_null(),
    )
    fillers = (
        events.select(INCIDENT, "article", "start", "participants")
        .explode("participants")
        .unnest("participants")
        .filter(pl.col("confidence") >= PARTICIPANT_CONFIDENCE)
        .join(entities.select("entity_id", "name").collect(), on="entity_id", how="left")
        .with_columns(text=pl.coalesce("name", "head"))
        .with_columns(articles=pl.n_unique("article").over(*role, "text"))
        .sort(-pl.col("articles").cast(pl.Int64), "article", "start", "text", "role", "quantity", "entity_id")
    )
    names = fillers.filter(named).filter(3 * pl.col("articles") > pl.max("articles").over(role))
    # An article gives its newest toll first, and may then recall an earlier one.
    numbers = (
        fillers.filter(~named, counted)
        .filter(pl.col("article") == pl.max("article").over(role))
        .filter(pl.col("start") == pl.min("start").over(role))
    )
    chosen = pl.concat([names, numbers]).unique([*role, "text"], keep="first", maintain_order=True)
    nouns = fillers.join(chosen, on=role, how="anti", maintain_order="left").unique(role, keep="first")
    return (
        pl.concat([chosen, nouns])
        .sort("role", "text", "slot_id")
        .group_by(INCIDENT)
        .agg(participants=pl.struct(*PARTICIPANT))
    )


def _is_definite() -> pl.Expr:
    """Whether enough is known of an incident to tell it from others of its kind."""
    named = pl.col("participants").list.eval(pl.element().struct["entity_id"].is_not_null()).list.any()
    known = [pl.col("date_from").is_not_null(), pl.col("place_id").is_not_null(), named]
    return (pl.sum_horizontal(known) > 1) | (pl.col("reports") > 1)
