"""An article's reports: the groups of its events that tell of one happening."""

from typing import NamedTuple

import numpy as np
import polars as pl

from relgrams.english.conflict import FORCE_VERBS, HARM_VERBS
from relgrams.english.event_nouns import TURNING_WORDS
from relgrams.english.lexicon import MUTUAL
from relgrams.english.synonyms import HAPPENING_OF
from relgrams.english.verb_classes import SPEECH_VERBS
from relgrams.entities.gazetteer import describe
from relgrams.ids import content_id
from relgrams.schemas.templates import REPORTED
from relgrams.templates.accounts import CLUES, COMPARISONS, is_background, paired, paired_columns, right
from relgrams.templates.circumstances import DATE, PLACE
from relgrams.templates.grouping import Threshold, group
from relgrams.templates.logistic import Model, crossed
from relgrams.templates.predicates import OBJECT, PREDICATE, SENTENCE, SUBJECT, Predicates

STRONG, WEAK = Threshold(link=0.8, mean=0.75), Threshold(link=0.5, mean=0.35)
"""Events that are strongly linked fill an incident's row together. A weak link only adds a sentence to it."""
LOOK_BACK, LEADING = 14, 4
"""An event is compared with so many before it, and with its article's first few."""
CENTRAL_SHARE = 0.3
"""What follows a preposition takes part in an incident only if this share of its sense's stories have it."""
CORE_PROBABILITY = 0.75

_APART = right("sentence_no") - pl.col("sentence_no")
_ELSEWHERE, _SAME_KIND = _APART > 0, pl.col("kind") == right("kind")
_SENTENCE_DATES_DIFFER = (pl.col("sentence_first_day") > right("sentence_last_day")) | (
    right("sentence_first_day") > pl.col("sentence_last_day")
)

IN_ARTICLE = Model(
    "in_article",
    COMPARISONS
    | {
        "same_kind": _SAME_KIND,
        "in_one_sentence": ~_ELSEWHERE,
        "twice_in_a_sentence": ~_ELSEWHERE & (pl.col("sense") == right("sense")),
        "far_in_a_sentence": ~_ELSEWHERE * (right("start") - pl.col("start")).clip(0, 200) / 50,
        "two_kinds_in_a_sentence": ~_ELSEWHERE & ~_SAME_KIND,
        "two_nouns_in_a_sentence": ~_ELSEWHERE & pl.col("is_noun") & right("is_noun"),
        "same_clause": ~_ELSEWHERE & ~_SAME_KIND & right("participle"),
        "next_sentence": _APART == 1,
        "sentences_apart": _APART.log1p(),
        "part_of": (right("part_of") == pl.col("start")) | (pl.col("part_of") == right("start")),
        "first_in_the_lead": _ELSEWHERE & (pl.col("sentence_no") < 2),
        "both_in_the_lead": right("sentence_no") < 3,
        "first_of_its_kind": _ELSEWHERE & pl.col("first_of_kind"),
        "nearest": _ELSEWHERE & (pl.col("other") - pl.col("one") == 1),
        "refers_back": _ELSEWHERE & right("definite"),
        "first_refers_back": _ELSEWHERE & pl.col("definite"),
        "introduces": _ELSEWHERE & right("indefinite"),
        "plural": pl.col("plural") | right("plural"),
        "turns": _ELSEWHERE & right("turns"),
        "first_turns": _ELSEWHERE & pl.col("turns"),
        "adds_a_date": _ELSEWHERE
        & right("sentence_first_day").is_not_null()
        & pl.col("sentence_first_day").is_null(),
        "adds_a_place": _ELSEWHERE
        & right("place").is_not_null()
        & pl.col("place").ne_missing(right("place")),
        "adds_background": is_background("_right") & ~is_background(),
        "sentence_dates_differ": _SENTENCE_DATES_DIFFER,
        "other_day_being_told": pl.col("day_being_told") != right("day_being_told"),
        "same_referent": pl.col("referents").list.set_intersection(right("referents")).list.len() > 0,
        "rival_dates": _ELSEWHERE * pl.col("rivals").log1p(),
        "many_of_its_kind": _ELSEWHERE * right("of_kind").log(),
        "not_past": ~pl.col("happened") | ~right("happened"),
        "doubt": 1 - pl.col("probability") * right("probability"),
    },
    {"kinds": crossed("kind", right("kind"))},
)
"""Whether two events of an article, of which `one` is the earlier, tell of one happening."""


class Article(NamedTuple):
    """The tables of the articles themselves."""

    documents: pl.LazyFrame
    sentences: pl.LazyFrame
    extractions: pl.LazyFrame
    entity_mentions: pl.LazyFrame


def reports_of(
    found: Predicates, articles: Article, concurrent: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The rows of `article_reports`, and each `event_id` with its `report_id`."""
    events = accounts_of(found, articles)
    links = pairs_in_articles(events, concurrent).with_columns(probability=IN_ARTICLE.probability())
    strong, weak = group(events, links, STRONG, WEAK)
    events = events.with_columns(report_id=events["event_id"].gather(weak), core=strong)
    narrowest = pl.col("areas").list.len().fill_null(0).arg_max()
    reports = events.group_by("report_id").agg(
        pl.first("doc_id", "published", "start", "mutual"),
        pl.first("sentence_no").alias("opening"),
        pl.all("exclusive", "plural"),
        pl.any("violent", "counted", "first_of_kind"),
        pl.max("first_day"),
        pl.min("last_day"),
        pl.col("place", "areas", "latitude", "longitude").get(narrowest),
        *(pl.col(clue).explode().drop_nulls().unique().sort() for clue in CLUES),
        pl.max("rivals"),
        kinds=pl.col("kind").unique(maintain_order=True),
        size=pl.len(),
    )
    told = _told(_cores(events), found.arguments)
    return reports.join(told, on="report_id"), events.select("event_id", "report_id")


def accounts_of(found: Predicates, articles: Article) -> pl.DataFrame:
    """The events that may join an incident, in reading order, with what tells one happening from another."""
    phrase = pl.col("noun_phrase").str.to_lowercase()
    plural = pl.col("trigger").str.to_lowercase().str.ends_with("s") & ~pl.col("noun").str.ends_with("s")
    events = (
        found.clauses.filter(~pl.col("hedged"))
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
            of_kind=pl.len().over("doc_id", "kind"),
        )
        .drop("sentence", "noun_phrase", "noun", "time", "trigger")
    )


def _with_lead_days(events: pl.DataFrame, extractions: pl.LazyFrame) -> pl.DataFrame:
    """An undated verb of an article's first sentence has the day that the lead names, if that day is news.

    The day must be of no other event: a parser may give it to `carrying` in `hit a bus carrying men on Monday`.
    """
    days = (
        extractions.filter(
            pl.col("sentence_no") < 2,
            pl.col("date_from") == pl.col("date_to"),
            ~pl.col("verb").is_in(SPEECH_VERBS),
        )
        .join(events.filter("listed").select(*PREDICATE, taken=True).lazy(), on=PREDICATE, how="left")
        .group_by("doc_id")
        .agg(
            lead_day=pl.min("date_from"),
            free=(pl.n_unique("date_from") == 1) & pl.col("taken").is_null().all(),
        )
        .filter("free")
        .collect()
    )
    news = (pl.col("published") - pl.col("lead_day")).dt.total_days().is_between(0, 2)
    day = pl.when(news, pl.col("noun").is_null(), pl.col("sentence_no") == 0).then("lead_day")
    return events.join(days, on="doc_id", how="left").with_columns(
        pl.col("date_from", "date_to").fill_null(day)
    )


def _takes_part() -> pl.Expr:
    slot = pl.col("slot")
    central = (
        slot.is_in([SUBJECT, OBJECT]) | (pl.col("family") == "<weapon>") | (pl.col("share") >= CENTRAL_SHARE)
    )
    return central & ~slot.is_in([DATE, PLACE]) & (pl.col("about").is_null() | (slot != SUBJECT))


def _clues(events: pl.DataFrame, arguments: pl.DataFrame) -> pl.DataFrame:
    """What each event's own arguments say. People are compared by surname, since articles name them unevenly."""
    slot, person = pl.col("slot"), pl.col("type") == "person"
    fillers = arguments.filter(_takes_part()).join(
        events.select("event_id", "mutual", "transitive"), on="event_id"
    )
    acts = (slot == SUBJECT) & pl.col("transitive") & ~pl.col("mutual")
    dies = pl.col("sense").is_in(["kill", "die"]) & ~acts & person & pl.col("head").str.contains(" ")
    fillers = fillers.with_columns(word=content_id("last_word")).with_columns(
        name=pl.when(person & pl.col("entity_id").is_not_null()).then("word").otherwise("entity_id")
    )
    clues = fillers.select(
        "event_id",
        patients=pl.when(~acts, slot.is_in([SUBJECT, OBJECT])).then("name"),
        agents=pl.when(acts).then(pl.coalesce("name", "word")),
        heads=pl.when(~acts, pl.col("name").is_null()).then("word"),
        numbers=pl.col("quantity").cast(pl.Int64, strict=False),
        dead=pl.when(dies).then("entity_id"),
        referents=pl.when(~acts, pl.col("quantity").is_null()).then("referent"),
    )
    return clues.group_by("event_id").agg(pl.all().drop_nulls().unique())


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


def pairs_in_articles(events: pl.DataFrame, concurrent: pl.DataFrame) -> pl.DataFrame:
    """The pairs of an article's events that are of one kind, or of kinds that are told as parts of each other."""
    article, other = events["doc_id"].rle_id().to_numpy(), np.arange(events.height)
    opening = np.searchsorted(article, article)
    earlier = [other - lag for lag in range(1, LOOK_BACK + 1)]
    earlier += [
        np.where(opening + place < other - LOOK_BACK, opening + place, -1) for place in range(LEADING)
    ]
    one, other = np.concatenate(earlier), np.tile(other, len(earlier))
    inside = one >= opening[other]
    kinds = dict(events.select("sense", "kind").unique().rows())
    related = pl.concat(
        [concurrent.select(pl.all().replace(kinds)), events.select(first="kind", second="kind")]
    ).unique()
    ends = events.select("kind", "sentence_no", vague=~pl.col("listed") & ~pl.col("is_noun"))
    pairs = paired_columns(ends, pl.DataFrame({"one": one[inside], "other": other[inside]})).join(
        related, left_on=["kind", "kind_right"], right_on=["first", "second"], how="semi"
    )
    # A blast `leaves` ten dead, but what `leaves` in another sentence may be a train.
    pairs = pairs.filter(_SAME_KIND | ~_ELSEWHERE | ~(pl.col("vague") | right("vague")))
    return paired(events, pairs.select("one", "other"))


def _cores(events: pl.DataFrame) -> pl.DataFrame:
    """The events that speak for each report: the likely ones of its best-attested strong group."""
    likely = pl.col("probability") >= pl.max("probability").over("core").clip(upper_bound=CORE_PROBABILITY)
    # What `leaves` or `hits` in an attack says little beside who is killed.
    telling = pl.col("listed") | pl.col("definite") | pl.col("indefinite") | ~pl.any("listed").over("core")
    events = events.filter(likely).filter(telling)
    known = pl.sum_horizontal(pl.col("date_from", "place_id").count() > 0)
    best = (
        events.group_by("report_id", "core")
        .agg(known=known, size=pl.len())
        .sort("known", "size", "core", descending=[True, True, False])
        .unique("report_id", keep="first")
    )
    return events.join(best, on="core", how="semi", maintain_order="left")


def _told(cores: pl.DataFrame, arguments: pl.DataFrame) -> pl.DataFrame:
    """What each report gives to its incident's row."""
    shortest = (pl.col("date_to") - pl.col("date_from")).arg_min()
    participants = (
        arguments.filter(_takes_part())
        .join(cores.select("event_id", "report_id"), on="event_id")
        .sort("trigger_start", "start", "slot_id")
        .group_by("report_id")
        .agg(participants=pl.struct(*REPORTED))
    )
    return (
        cores.group_by("report_id")
        .agg(
            pl.col("date_from", "date_to").get(shortest),
            pl.col("place_id").get(pl.col("areas").list.len().arg_max()),
            pl.max("probability"),
            senses="sense",
        )
        .join(participants, on="report_id", how="left")
        .with_columns(pl.col("participants").fill_null([]))
    )
