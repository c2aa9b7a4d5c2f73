"""An article's reports: the groups of its events that tell of one happening."""

import numpy as np
import polars as pl

from relgrams.schemas.templates import REPORTED
from relgrams.templates.accounts import ACTS, Article, accounts_of, takes_part
from relgrams.templates.comparisons import CLUES, COMPARISONS, is_background, paired, paired_columns, right
from relgrams.templates.grouping import Threshold, group
from relgrams.templates.logistic import Model, crossed
from relgrams.templates.predicates import Predicates

ONE_REPORT = Threshold(link=0.5, mean=0.35)
IN_SENTENCE, ACROSS_SENTENCES = 0.75, 0.9
"""An event speaks for its report only if its link to the report's main sentence is this likely."""
LOOK_BACK, LEADING = 14, 4
"""An event is compared with so many before it, and with its article's first few."""
CORE_PROBABILITY = 0.75

_APART = right("sentence_no") - pl.col("sentence_no")
_ELSEWHERE, _SAME_KIND = _APART > 0, pl.col("kind") == right("kind")
_SENTENCE_DATES_DIFFER = (pl.col("sentence_first_day") > right("sentence_last_day")) | (
    right("sentence_first_day") > pl.col("sentence_last_day")
)
_NO_NEW_SETTING = right("sentence_first_day").is_null() & right("place").is_null() & ~right("turns")

IN_ARTICLE = Model(
    "in_article",
    COMPARISONS
    | {
        "same_kind": _SAME_KIND,
        "dated_article": _ELSEWHERE & pl.col("published").is_not_null(),
        "far_in_dated_article": pl.col("published").is_not_null() * _APART.log1p(),
        "adds_participants": _ELSEWHERE
        & ~right("definite")
        & (pl.sum_horizontal(right(clue).list.len() for clue in ("patients", "heads", "numbers")) > 0),
        "in_one_sentence": ~_ELSEWHERE,
        "twice_in_a_sentence": ~_ELSEWHERE & (pl.col("sense") == right("sense")),
        "far_in_a_sentence": ~_ELSEWHERE * (right("start") - pl.col("start")).clip(0, 200) / 50,
        "two_kinds_in_a_sentence": ~_ELSEWHERE & ~_SAME_KIND,
        "two_nouns_in_a_sentence": ~_ELSEWHERE & pl.col("is_noun") & right("is_noun"),
        "same_clause": ~_ELSEWHERE & ~_SAME_KIND & right("participle"),
        "same_setting_as_the_lead": (pl.col("sentence_no") < 2)
        & (_APART == 1)
        & ~_SAME_KIND
        & _NO_NEW_SETTING,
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


def reports_of(
    found: Predicates, articles: Article, concurrent: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The rows of `article_reports`, and each `event_id` with its `report_id`."""
    events = accounts_of(found, articles)
    links = pairs_in_articles(events, concurrent).with_columns(probability=IN_ARTICLE.probability())
    (firsts,) = group(events, links, ONE_REPORT)
    events = events.with_columns(report_id=events["event_id"].gather(firsts))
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
    told = _told(_cores(events, links), found.arguments)
    return reports.join(told, on="report_id"), events.select("event_id", "report_id")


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


def _cores(events: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    """The events that speak for each report: its best-attested one, and those linked surely to that one's clause.

    Links are not followed further, since an article drifts from one happening to another a sentence at a time.
    """
    likely = pl.col("probability") >= pl.max("probability").over("report_id").clip(
        upper_bound=CORE_PROBABILITY
    )
    # What `leaves` or `hits` in an attack says little beside who is killed.
    telling = pl.col("listed") | pl.col("is_noun") | ~pl.col("listed").any().over("report_id")
    events = events.with_row_index("one").cast({"one": pl.Int64}).filter(likely).filter(telling)
    # A sentence names the place once for all that it tells of one happening.
    setting = pl.col("place_id", "areas")
    events = events.with_columns(
        setting.fill_null(strategy="forward").fill_null(strategy="backward").over("report_id", "sentence_no")
    )
    sure = links.filter(
        pl.col("probability") >= pl.when(_ELSEWHERE).then(ACROSS_SENTENCES).otherwise(IN_SENTENCE)
    )
    sure = sure.select("one", "other", "probability", elsewhere=_ELSEWHERE)
    sure = pl.concat(
        [sure, sure.select(one="other", other="one", probability="probability", elsewhere="elsewhere")]
    )
    known = pl.sum_horizontal(pl.col("date_from", "place_id").is_not_null())
    main = (
        events.select("report_id", "one", known=known)
        .sort("known", "one", descending=[True, False])
        .unique("report_id", keep="first")
        .select("report_id", "one")
    )
    in_sentence, surest = (
        sure.filter(~pl.col("elsewhere")),
        sure.filter(pl.col("probability") >= ACROSS_SENTENCES),
    )
    for reached in (in_sentence, surest, surest.filter(~pl.col("elsewhere"))):
        main = pl.concat([main, main.join(reached, on="one").select("report_id", one="other")]).unique()
    return events.join(main, on=["report_id", "one"], how="semi", maintain_order="left")


def _told(cores: pl.DataFrame, arguments: pl.DataFrame) -> pl.DataFrame:
    """What each report gives to its incident's row."""
    shortest = (pl.col("date_to") - pl.col("date_from")).arg_min()
    participants = (
        arguments.filter(takes_part())
        .join(cores.select("event_id", "report_id", "transitive", "mutual"), on="event_id")
        .with_columns(acts=ACTS)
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
