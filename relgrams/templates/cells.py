"""The dates, places and participants that a report's events offer as cells of its incident's row."""

import polars as pl

from relgrams.english.calendar import WEEKDAYS
from relgrams.english.nouns import nouns
from relgrams.templates.accounts import ACTS, takes_part
from relgrams.templates.circumstances import DATE, PLACE
from relgrams.templates.labels import HEADCOUNT
from relgrams.templates.logistic import Model, crossed
from relgrams.templates.predicates import OBJECT, SUBJECT

_OF_EVENT = (
    *("event_id", "report_id", "doc_id", "trigger_start", "sentence_no", "sentence", "sentence_start"),
    *("sense", "object", "time", "tense", "is_noun", "definite", "part_of"),
    *("link", "probability", "published", "counted", "rivals", "size"),
)
_OF_FILLER = ("slot_id", "role", "head", "entity_id", "quantity", "type", "has_namesake", "acts")

_SLOT, _SENTENCE = pl.col("slot"), pl.col("sentence")
_DATE, _PLACE = _SLOT == DATE, _SLOT == PLACE
_COLUMN = pl.when(_SLOT.is_in([DATE, PLACE, SUBJECT, OBJECT])).then(_SLOT).otherwise(pl.lit("other"))
_DAYS = (pl.col("date_to") - pl.col("date_from")).dt.total_days()
_DAYS_AGO = pl.col("published") - pl.col("date_to").cast(pl.Int32)
_WEEKDAY = _DATE & pl.col("time").str.contains(rf"(?i){'|'.join(WEEKDAYS)}")
_MAIN_SENTENCE = pl.col("sentence_no").get(pl.col("link").arg_max()).over("report_id")
_ELSEWHERE = pl.col("sentence_no") != _MAIN_SENTENCE
_REFERS_BACK = _ELSEWHERE & (pl.col("definite") | pl.col("part_of").is_not_null())
_WORDS_BEFORE = _SENTENCE.str.head(pl.col("trigger_start") - pl.col("sentence_start")).str.count_matches(" ")
_TIMES_OFFERED = pl.len().over("report_id", "slot", "entity_id", "head", "date_from")


def _doubt(probability: str) -> pl.Expr:
    """About 0 for what is sure, and 3 for an even chance."""
    return (1.01 - pl.col(probability)).log() + 4


CELL = Model(
    "cell",
    {
        "doubtful_event": _doubt("probability"),
        "doubtful_role": _doubt("fits"),
        "doubtful_link": _doubt("link"),
        "report_size": pl.col("size").log(),
        "repeated": _TIMES_OFFERED.log(),
        "once_and_elsewhere": (_TIMES_OFFERED == 1) & _ELSEWHERE,
        "by_a_verb_elsewhere": ~pl.col("is_noun") & _ELSEWHERE,
        "other_dates_or_places": pl.col("rivals").log1p(),
        "reprint": ~pl.col("counted"),
        "present": pl.col("tense") == "present",
        "in_the_lead": pl.col("sentence_no") < 3,
        "inherited_date": _DATE & pl.col("inherited"),
        "date_of_a_noun": _DATE & pl.col("is_noun") & pl.col("time").str.contains(r"^(?:on|in) "),
        "this_year": _DATE & (_DAYS > 300) & (_DAYS_AGO <= 0),
        "no_year": _DATE & ~pl.col("time").str.contains(r"\d{4}") & (_DAYS_AGO > 90) & (_DAYS == 0),
        "no_tense": _DATE & pl.col("tense").is_null(),
        "date_of_a_late_clause": _DATE * _WORDS_BEFORE.log1p() / 2,
        "late_clause": _WORDS_BEFORE.log1p() / 2,
        "refers_to_the_only_one": _REFERS_BACK & (pl.col("rivals") == 0),
        "refers_back": _REFERS_BACK,
        "implied_date": _DATE & pl.col("fits").is_null(),
        "days_since_weekday": _WEEKDAY * _DAYS_AGO.clip(0, 7) / 4,
        "long_range": _DATE * _DAYS.log1p() / 4,
        "quoted_date": _DATE & _SENTENCE.str.contains('^["“]'),
        "country": _PLACE & pl.col("text").is_in([*nouns().countries]),
        "has_namesake": pl.col("has_namesake"),
        "large_number": pl.col("quantity") >= 200,
        "common_noun": ~_DATE & pl.col("entity_id").is_null() & pl.col("quantity").is_null(),
        "place_is_a_modifier": _PLACE & pl.col("is_noun") & (pl.col("place_start") < pl.col("trigger_start")),
        "far_among_others": (pl.col("sentence_no") - _MAIN_SENTENCE).abs().log1p() * (pl.col("rivals") > 0),
        "number": pl.col("quantity").is_not_null(),
    },
    {
        "column": crossed(_COLUMN, "is_noun"),
        "type": crossed(_COLUMN, "type"),
        "sense": pl.col("sense"),
        "trigger": crossed("sense", "object", "is_noun"),
        "column_of_sense": crossed("sense", _COLUMN),
        "time": pl.when(_DATE).then("time").str.to_lowercase().str.extract(r"^(\pL+)"),
    },
    texts={"sentence_words": _SENTENCE},
)
"""Whether the report tells of one real happening, and the cell is true of that one."""


def cells_of(events: pl.DataFrame, arguments: pl.DataFrame) -> pl.DataFrame:
    """The cells of these events of reports. Those of a date or a place `start` at the trigger."""
    stated = arguments.sort("start").unique(["event_id", "slot"], keep="first")
    stated = stated.select("event_id", "slot", "fits", "inherited", "text", place_start="start")
    dates = events.drop_nulls("date_from").select(*_OF_EVENT, "date_from", "date_to", slot=pl.lit(DATE))
    places = events.drop_nulls("place_id").select(*_OF_EVENT, entity_id="place_id", slot=pl.lit(PLACE))
    settings = pl.concat([dates, places], how="diagonal").join(stated, on=["event_id", "slot"], how="left")
    # `Ten died, including three children` counts no thirteen.
    participants = (
        arguments.filter(takes_part())
        .join(events.select("event_id", "transitive", "mutual"), on="event_id")
        .with_columns(
            head=pl.when(pl.col("family") == HEADCOUNT).then(pl.lit("people")).otherwise("head"),
            acts=ACTS,
            quantity=pl.when(pl.col("rule") != "member").then("quantity"),
        )
        .select("event_id", "slot", "start", "fits", "text", *_OF_FILLER)
        .join(events.select(_OF_EVENT), on="event_id")
    )
    return pl.concat(
        [settings.with_columns(start="trigger_start"), participants], how="diagonal_relaxed"
    ).sort("event_id", "start", "slot", "slot_id")
