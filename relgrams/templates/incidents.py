"""The stage that joins events into incidents, and gives each incident one row."""

import numpy as np
import polars as pl

from relgrams.english.synonyms import SIDES_OF_ONE_EVENT
from relgrams.schemas.templates import PARTICIPANT
from relgrams.templates.linking import Event, Filler, Place, link
from relgrams.templates.stories import likenesses, story_labels

INCIDENT = "incident_id"
MOST_ALIKE = 10
"""An article's events are compared with those of this many earlier articles."""
ONE_STORY = 0.8
"""The evidence for a link in its articles telling one story, and against it in their telling two."""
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
    heads = {verb: verbs[0] for verbs in SIDES_OF_ONE_EVENT for verb in verbs}
    kinds = verb_senses.select("sense", "transitive", kind=pl.col("verb").replace(heads)).collect()
    concurrent = (
        concurrent_senses.collect()
        .select(pl.all().replace(kinds["sense"], kinds["kind"]))
        .group_by("first")
        .agg("second")
    )
    told = events.filter(~pl.col("hedged")).join(kinds, on="sense", maintain_order="left")
    places = _places(entities, told["place_id"])
    firsts = link(
        _as_records(told, entities),
        {kind: set(others) for kind, others in concurrent.rows()},
        _alike(article_words, articles["doc_id"]),
        {place: Place(*rest) for place, *rest in places.select("place_id", *Place._fields).rows()},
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


def _as_records(events: pl.DataFrame, entities: pl.LazyFrame) -> list[Event]:
    phrase, day = pl.col("noun_phrase"), pl.col("date_from", "date_to", "published").cast(pl.Int32)
    rows = events.with_columns(day).with_columns(
        first_day=pl.when(~pl.col("date_inherited")).then("date_from"),
        last_day="date_to",
        refers_back=phrase.str.contains(r"(?i)^(?:the|this|that|his|her|its|their) |['’]s ").fill_null(False),
        is_noun=phrase.is_not_null(),
    )
    listed = rows["participants"].to_list()
    words = pl.col("name").str.to_lowercase().str.extract_all(r"[\w-]{2,}")
    names = {
        entity: frozenset(name)
        for entity, name in entities.select("entity_id", words).collect().rows()
        if name
    }
    fillers = (
        [
            Filler(
                each["slot"], each["head"], names.get(each["entity_id"]), each["referent"], each["quantity"]
            )
            for each in participants
        ]
        for participants in listed
    )
    return list(map(Event, *(rows[name] for name in Event._fields[:-1]), fillers))


def _alike(article_words: pl.LazyFrame, doc_ids: pl.Series) -> list[tuple[int, int, float]]:
    """Pairs of like articles, with the evidence that this gives."""
    cosines = likenesses(article_words, doc_ids)
    stories, listed = story_labels(cosines, sharpness=3.5), cosines.tocoo()
    one_story = stories[listed.row] == stories[listed.col]
    evidence = listed.data / 1e6 + np.where(one_story, ONE_STORY, -ONE_STORY)
    pairs = pl.DataFrame({"first": listed.row, "second": listed.col, "evidence": evidence})
    return pairs.filter(
        pl.struct("evidence", "first").rank(descending=True).over("second") <= MOST_ALIKE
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
    reports = events.group_by(INCIDENT).agg(
        reports=pl.col("doc_id").filter("counted").n_unique().clip(1),
        undated=pl.col("published").is_null().all(),
    )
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
    """Of an incident's places, which all lie within or beside one another, the narrowest that is on a map."""
    return (
        events.select(INCIDENT, "place_id")
        .join(places, on="place_id")
        .sort(
            pl.col("latitude").is_not_null(),
            pl.col("within").list.len(),
            pl.len().over(INCIDENT, "place_id"),
            "place_id",
        )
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
    """Whether enough is known of an incident to tell it from others of its kind.

    It needs a second report, or two of a date, a place and a name. Of an undated article no date can be asked.
    """
    named = pl.col("participants").list.eval(pl.element().struct["entity_id"].is_not_null()).list.any()
    known = [pl.col("date_from").is_not_null(), pl.col("place_id").is_not_null(), named]
    return (pl.sum_horizontal(*known, "undated") > 1) | (pl.col("reports") > 1)
