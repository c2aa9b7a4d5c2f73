"""An account is what an event says of its happening: the day, the place, the names and the numbers."""

from datetime import timedelta
from typing import NamedTuple

import polars as pl

from relgrams.english.conflict import FORCE_VERBS, HARM_VERBS
from relgrams.english.event_nouns import SUBORDINATING, TURNING_WORDS
from relgrams.english.lexicon import MUTUAL
from relgrams.english.synonyms import HAPPENING_OF
from relgrams.english.verb_classes import SPEECH_VERBS
from relgrams.entities.gazetteer import describe
from relgrams.ids import content_id
from relgrams.templates.circumstances import DATE, PLACE
from relgrams.templates.comparisons import CLUES
from relgrams.templates.predicates import OBJECT, PREDICATE, SENTENCE, SUBJECT, Predicates

CENTRAL_SHARE = 0.3
"""What follows a preposition takes part in an incident only if this share of its sense's stories have it."""

_SUBORDINATE = rf"(?i)\b(?:{'|'.join(sorted(SUBORDINATING))})\b|\d{{4}}"
_PERFECT = r"(?i)\bha(?:s|ve) (?:been )?(?:\w+ and )?(?:\w+ly )?$"
_IN_A_CAPTION = pl.col("sentence").str.contains(
    r"(?i)\b(?:hide caption|photos?:|(?:file|ap) photo|getty images)"
) | ((pl.col("tense") == "present") & pl.col("sentence").str.contains(r"\p{L}\.? \d\d?, \d{4}\b")).fill_null(
    False
)
"""A caption's date and place are those of its picture, which may be of any year and any happening."""
ACTS = (pl.col("slot") == SUBJECT) & pl.col("transitive") & ~pl.col("mutual")


class Article(NamedTuple):
    """The tables of the articles themselves."""

    documents: pl.LazyFrame
    sentences: pl.LazyFrame
    extractions: pl.LazyFrame
    entity_mentions: pl.LazyFrame


def accounts_of(found: Predicates, articles: Article) -> pl.DataFrame:
    """The events that may join an incident, in reading order, with what tells one happening from another."""
    phrase = pl.col("noun_phrase").str.to_lowercase()
    plural = pl.col("trigger").str.to_lowercase().str.ends_with("s") & ~pl.col("noun").str.ends_with("s")
    events = (
        found.clauses.filter(~pl.col("hedged"), ~_IN_A_CAPTION)
        .with_columns(
            start="trigger_start",
            kind=pl.col("sense_verb").replace(HAPPENING_OF),
            mutual=pl.col("sense").is_in(MUTUAL),
            violent=pl.col("sense_verb").is_in(HARM_VERBS | FORCE_VERBS),
            definite=phrase.str.contains(r"^(?:the|this|that|these|his|her|its|their) |['’]s ").fill_null(
                False
            ),
            indefinite=phrase.str.contains(r"^(?:an?|another|other|several|two|three) "),
            turns=pl.col("sentence")
            .str.to_lowercase()
            .str.contains(rf"(?-u:\b)(?:{'|'.join(sorted(TURNING_WORDS))})(?-u:\b)"),
            participle=phrase.is_null() & pl.col("trigger").str.to_lowercase().str.ends_with("ing"),
            is_noun=phrase.is_not_null(),
            happened=pl.col("tense").eq_missing("past") | phrase.is_not_null(),
        )
        .with_columns(plural=plural.fill_null(False) & ~pl.col("mutual"), exclusive=~pl.col("violent"))
        # `Attacks on civilians` are many happenings, unless they have a day or the article has told of them.
        .filter(
            ~pl.col("plural")
            | pl.col("definite")
            | pl.col("date_from").is_not_null()
            | (pl.col("sentence_no") == 0)
        )
        .join(articles.documents.select("doc_id", published="date").collect(), on="doc_id")
        # A noun's tense may not show that it is still to come.
        .filter((pl.col("date_from") <= pl.col("published")).fill_null(True))
        .join(articles.sentences.select(*SENTENCE, "counted").collect(), on=SENTENCE)
    )
    events = _with_lead_days(events, articles.extractions)
    places = describe(events["geonames_id"].drop_nulls().unique()).select(
        "geonames_id", "latitude", "longitude", areas=pl.concat_list("geonames_id", "part_of")
    )
    day = pl.when(pl.col("first_day") == pl.col("last_day")).then("first_day")
    distinct = (
        pl.col(name).drop_nulls().n_unique().over("doc_id", "violent", "topic")
        for name in ("first_day", "place")
    )
    return (
        events.join(places, on="geonames_id", how="left")
        .join(_clues(events, found.arguments), on="event_id", how="left")
        .join(_modifiers(events), on="event_id", how="left")
        .join(_sentence_clues(events, articles), on=SENTENCE, how="left")
        .sort(PREDICATE)
        .with_columns(
            pl.col(*CLUES, "referents").fill_null([]),
            pl.col("published").cast(pl.Int32),
            first_day=pl.col("date_from").cast(pl.Int32),
            last_day=pl.col("date_to").cast(pl.Int32),
            place="place_id",
            topic=pl.when(~pl.col("violent")).then("kind"),
        )
        .with_columns(
            day_being_told=day.forward_fill().over("doc_id"),
            rivals=(pl.max_horizontal(distinct).clip(1) - 1),
            first_of_kind=pl.struct("doc_id", "kind").is_first_distinct(),
            rival_modifiers=pl.col("modifiers")
            .list.min()
            .drop_nulls()
            .n_unique()
            .over("doc_id", "violent", "topic"),
            of_kind=pl.len().over("doc_id", "kind"),
        )
    )


def _with_lead_days(events: pl.DataFrame, extractions: pl.LazyFrame) -> pl.DataFrame:
    """Date the undated verbs of an article's first sentence, which are its news.

    They have the day that the lead names, if that is recent and is of no other event: a parser may give it to
    `carrying` in `hit a bus carrying men on Monday`. If the lead names no time, a main clause such as `has been shot`
    is of the article's day or the one before.
    """
    days = (
        extractions.filter(
            pl.col("sentence_no") < 2, pl.col("time").is_not_null(), ~pl.col("verb").is_in(SPEECH_VERBS)
        )
        .join(events.filter("listed").select(*PREDICATE, taken=True).lazy(), on=PREDICATE, how="left")
        .group_by("doc_id")
        .agg(
            lead_day=pl.min("date_from"),
            one_day=pl.min("date_from") == pl.max("date_to"),
            free=pl.col("taken").filter(pl.col("date_from").is_not_null()).is_null().all(),
        )
        .collect()
    )
    published, day = pl.col("published"), pl.col("lead_day")
    before = pl.col("sentence").str.head(pl.col("trigger_start") - pl.col("sentence_start"))
    leads = pl.col("noun").is_null() & (pl.col("sentence_no") == 0)
    named = leads & pl.col("free") & pl.col("one_day") & (published - day).dt.total_days().is_between(0, 2)
    implied = (
        leads
        & pl.col("free").is_null()
        & pl.col("listed")
        & before.str.contains(_PERFECT)
        & ~before.str.contains(_SUBORDINATE)
    )
    return events.join(days, on="doc_id", how="left").with_columns(
        date_from=pl.coalesce(
            "date_from", pl.when(named).then(day).when(implied).then(published - timedelta(days=1))
        ),
        date_to=pl.coalesce("date_to", pl.when(named).then(day).when(implied).then(published)),
    )


def takes_part() -> pl.Expr:
    slot = pl.col("slot")
    central = (
        slot.is_in([SUBJECT, OBJECT]) | (pl.col("family") == "<weapon>") | (pl.col("share") >= CENTRAL_SHARE)
    )
    return (
        central
        & ~pl.col("hedged")
        & ~slot.is_in([DATE, PLACE])
        & (pl.col("about").is_null() | (slot != SUBJECT))
    )


def _clues(events: pl.DataFrame, arguments: pl.DataFrame) -> pl.DataFrame:
    """What each event's own arguments say. People are compared by surname, since articles name them unevenly."""
    slot, person = pl.col("slot"), pl.col("type") == "person"
    fillers = arguments.filter(takes_part()).join(
        events.select("event_id", "mutual", "transitive"), on="event_id"
    )
    dies = pl.col("sense").is_in(["kill", "die"]) & ~ACTS & person & pl.col("head").str.contains(" ")
    fillers = fillers.with_columns(word=content_id("last_word")).with_columns(
        name=pl.when(person & pl.col("entity_id").is_not_null()).then("word").otherwise("entity_id")
    )
    clues = fillers.select(
        "event_id",
        patients=pl.when(~ACTS, slot.is_in([SUBJECT, OBJECT])).then("name"),
        agents=pl.when(ACTS).then(pl.coalesce("name", "word")),
        heads=pl.when(~ACTS, pl.col("name").is_null()).then("word"),
        numbers=pl.col("quantity").cast(pl.Int64, strict=False),
        dead=pl.when(dies).then("entity_id"),
        referents=pl.when(~ACTS, pl.col("quantity").is_null()).then("referent"),
    )
    return clues.group_by("event_id").agg(pl.all().drop_nulls().unique())


def _modifiers(events: pl.DataFrame) -> pl.DataFrame:
    """The capitalized words beside each trigger, which tell `the Sandy Hook massacre` from `the Orlando massacre`."""
    offset = pl.col("trigger_start") - pl.col("sentence_start")
    after = pl.col("sentence").str.slice(offset).str.extract(r"^(\S+(?: [^\s,]+){0,5})")
    words = pl.concat_str("noun_phrase", after, separator=" ", ignore_nulls=True).str.extract_all(
        r" \p{Lu}\p{Ll}+"
    )
    rows = events.select("event_id", word=words).explode("word").drop_nulls()
    return (
        rows.with_columns(word=content_id("word")).group_by("event_id").agg(modifiers=pl.col("word").unique())
    )


def _sentence_clues(events: pl.DataFrame, articles: Article) -> pl.DataFrame:
    """The names, nouns and dates of the events' sentences, whatever clause has them."""
    wanted = events.lazy().select(SENTENCE).unique()
    tuples = (
        articles.extractions.select(
            *SENTENCE, "arg1", "arg2", "arg1_kind", "arg2_kind", "date_from", "date_to"
        )
        .join(wanted, on=SENTENCE, how="semi")
        .collect()
    )
    nouns = pl.concat(
        tuples.filter(pl.col(f"{arg}_kind") == "noun").select(*SENTENCE, noun=arg) for arg in ("arg1", "arg2")
    )
    nouns = (
        nouns.unique()
        .with_columns(content_id("noun").alias("noun"))
        .group_by(SENTENCE)
        .agg(nouns_nearby="noun")
    )
    names = (
        articles.entity_mentions.join(wanted, on=SENTENCE, how="semi")
        .group_by(SENTENCE)
        .agg(names_nearby=pl.col("entity_id").unique())
        .collect()
    )
    days = tuples.group_by(SENTENCE).agg(
        sentence_first_day=pl.min("date_from").cast(pl.Int32),
        sentence_last_day=pl.max("date_to").cast(pl.Int32),
    )
    return days.join(nouns, on=SENTENCE, how="left").join(names, on=SENTENCE, how="left")
