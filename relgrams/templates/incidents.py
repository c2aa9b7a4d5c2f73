"""The stage that joins events into incidents, and gives each incident one row."""

import numpy as np
import polars as pl

from relgrams.english.lexicon import MUTUAL
from relgrams.english.synonyms import SIDES_OF_ONE_EVENT
from relgrams.schemas.templates import PARTICIPANT
from relgrams.templates.linking import Event, Filler, Place, link
from relgrams.templates.stories import likenesses, story_labels

INCIDENT = "incident_id"
MOST_ALIKE = 10
"""An article's events are compared with those of this many earlier articles."""
ONE_STORY = 0.8
"""The evidence for a link in its articles telling one story, and against it in their telling two."""
CORE_PROBABILITY = PARTICIPANT_CONFIDENCE = 0.75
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
    dated = documents.select("doc_id", published="date").sort("published", "doc_id", nulls_last=True)
    articles = dated.with_row_index("article").collect()
    events = article_events.join(articles.lazy(), on="doc_id").sort("article", "start").collect()
    heads = {verb: verbs[0] for verbs in SIDES_OF_ONE_EVENT for verb in verbs}
    kinds = verb_senses.select("sense", "transitive", kind=pl.col("verb").replace(heads)).collect()
    concurrent = (
        concurrent_senses.collect()
        .select(pl.all().replace(kinds["sense"], kinds["kind"]))
        .group_by("first")
        .agg("second")
    )
    told = events.filter(~pl.col("hedged"), ~_is_general()).join(kinds, on="sense", maintain_order="left")
    told = _with_lead_days(told)
    places = _places(entities, told["place_id"])
    linked = link(
        _as_records(told, entities),
        {kind: set(others) for kind, others in concurrent.rows()},
        _alike(article_words, articles["doc_id"]),
        {place: Place(*rest) for place, *rest in places.select("place_id", *Place._fields).rows()},
    )
    told = told.with_columns(
        told["event_id"].gather(linked.probably).alias(INCIDENT),
        core=pl.Series(linked.surely, dtype=pl.Int64),
    )
    core = _cores(told)
    incidents = (
        _kinds(core, verb_senses.collect())
        .join(_reports(told), on=INCIDENT)
        .join(_dates(core), on=INCIDENT, how="left")
        .join(_narrowest_places(core, places), on=INCIDENT, how="left")
        .join(_participants(core, entities), on=INCIDENT, how="left")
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
    people = set(entities.filter(type="person").select("entity_id").collect().to_series())
    fillers = (
        [
            Filler(
                each["slot"],
                each["head"],
                names.get(each["entity_id"]),
                each["entity_id"] in people,
                each["referent"],
                each["quantity"],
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
    return places.select("place_id", "latitude", "longitude", "country", place="name").join(
        within.group_by("place_id").agg("within"), on="place_id"
    )


def _is_general() -> pl.Expr:
    """`Attacks on civilians` are many happenings, unless they have a day. `Talks` are one."""
    plural = pl.col("noun_phrase").str.contains(r"(?i)[^s]s$").fill_null(False)
    return plural & ~pl.col("sense").is_in(list(MUTUAL)) & pl.col("date_from").is_null()


def _cores(events: pl.DataFrame) -> pl.DataFrame:
    """The events that fill an incident's row: its best-attested group of those that surely belong together.

    A loosely joined event counts as a report, but cannot put a name, a date or a place in the row.
    """
    sure = pl.col("probability") >= pl.max("probability").over("core").clip(upper_bound=CORE_PROBABILITY)
    events = events.filter(sure)
    best = (
        events.group_by(INCIDENT, "core")
        .agg(
            known=pl.sum_horizontal(pl.col("date_from", "place_id").count() > 0),
            articles=pl.n_unique("doc_id"),
            size=pl.len(),
        )
        .sort(pl.col("known") + pl.col("articles"), "size", -pl.col("core"))
        .unique(INCIDENT, keep="last")
    )
    # What `leaves` or `hits` in an attack says little beside who is killed.
    listed = ~pl.col("sense").str.ends_with(">") | pl.col("noun_phrase").is_not_null()
    return events.join(best, on="core", how="semi", maintain_order="left").filter(
        listed | ~listed.any().over("core")
    )


def _reports(events: pl.DataFrame) -> pl.DataFrame:
    return events.group_by(INCIDENT).agg(
        reports=pl.col("doc_id").filter("counted").n_unique().clip(1),
        undated=pl.col("published").is_null().all(),
        probability=pl.max("probability"),
    )


def _kinds(events: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
    """Each incident's `template_id` and `label`."""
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
    )


def _with_lead_days(events: pl.DataFrame) -> pl.DataFrame:
    """An undated verb of an article's first sentence has the day that the lead names, if that day is news."""
    news = (pl.col("published") - pl.col("lead_day")).dt.total_days().is_between(0, 2)
    day = pl.when(news, pl.col("noun_phrase").is_null(), pl.col("sentence_no") == 0).then("lead_day")
    return events.with_columns(pl.col("date_from", "date_to").fill_null(day))


def _dates(events: pl.DataFrame) -> pl.DataFrame:
    """The narrowest range that an incident's events give. Of equals, the first to be reported."""
    return (
        events.drop_nulls("date_from")
        .sort("date_inherited", pl.col("date_to") - pl.col("date_from"), "article", "start")
        .unique(INCIDENT, keep="first")
        .select(INCIDENT, "date_from", "date_to")
    )


def _narrowest_places(events: pl.DataFrame, places: pl.DataFrame) -> pl.DataFrame:
    """Of an incident's places, which all lie within or beside one another, the narrowest that is in a country."""
    return (
        events.select(INCIDENT, "place_id")
        .join(places.drop_nulls("country"), on="place_id")
        .sort(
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
        .filter(pl.col("article") == pl.max("article").over(*role, "role"))
        .filter(pl.col("start") == pl.min("start").over(*role, "role"))
    )
    chosen = (
        pl.concat([names, numbers])
        .with_columns(counted_as=pl.when(counted).then("role"))
        .unique([*role, "text", "counted_as"], keep="first", maintain_order=True)
    )
    nouns = fillers.join(chosen, on=role, how="anti", maintain_order="left").unique(role, keep="first")
    return (
        pl.concat([chosen.drop("counted_as"), nouns])
        .sort("role", "text", "slot_id")
        .group_by(INCIDENT)
        .agg(participants=pl.struct(*PARTICIPANT))
    )


def _is_definite() -> pl.Expr:
    """Whether enough is known of an incident to tell it from others of its kind.

    It needs a date with a place or a name, or else a second report with both. Of undated articles less can be asked.
    """
    named = pl.col("participants").list.eval(pl.element().struct["entity_id"].is_not_null()).list.any()
    dated, placed, repeated = (
        pl.col("date_from").is_not_null(),
        pl.col("place_id").is_not_null(),
        pl.col("reports") > 1,
    )
    definite = (dated & (placed | named)) | (repeated & placed & named)
    return (definite & (pl.col("probability") >= CORE_PROBABILITY)) | (
        pl.col("undated") & (named | placed | repeated)
    )
