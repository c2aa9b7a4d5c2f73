"""An article's reports: the groups of its events that tell of one happening."""

import numpy as np
import polars as pl

from relgrams.schemas.templates import CELL_FIELDS
from relgrams.templates.cells import CELL, cells_of
from relgrams.templates.comparisons import CLUES, COMPARISONS, is_background, paired, paired_columns, right
from relgrams.templates.grouping import Threshold, both_ways, group
from relgrams.templates.logistic import Model, crossed

ONE_REPORT = Threshold(link=0.5, mean=0.35)
LEAST_LINK = 0.65
"""An event is in a report only if it is this likely to tell of the same happening as the report's main event."""
LEAST_KEPT = 0.5
"""A cell this doubtful is kept, since another article may bear it out."""
PATH_LINKS = 3
LOOK_BACK, LEADING = 14, 4
"""An event is compared with so many before it, and with its article's first few."""

_WORDING = ("sentence", "noun_phrase", "noun", "time", "trigger")
_APART = right("sentence_no") - pl.col("sentence_no")
_ELSEWHERE, _SAME_KIND = _APART > 0, pl.col("kind") == right("kind")
_SENTENCE_DATES_DIFFER = (pl.col("sentence_first_day") > right("sentence_last_day")) | (
    right("sentence_first_day") > pl.col("sentence_last_day")
)
_NO_NEW_SETTING = right("sentence_first_day").is_null() & right("place").is_null() & ~right("turns")
_BARE = right("definite") & (right("modifiers").list.len() == 0)
_TWO_VERBS = _ELSEWHERE & ~pl.col("is_noun") & ~right("is_noun")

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
        "bare_reference": _ELSEWHERE & _BARE,
        "bare_reference_to_the_lead": (pl.col("sentence_no") < 3) & _BARE,
        "two_verbs": _TWO_VERBS,
        "two_verbs_in_dated_article": _TWO_VERBS & pl.col("published").is_not_null(),
        "same_word": _ELSEWHERE & (pl.col("verb") == right("verb")) & (pl.col("is_noun") == right("is_noun")),
        "rival_modifiers": _ELSEWHERE * pl.col("rival_modifiers").log1p(),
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
    {
        "kinds": crossed("kind", right("kind"), _ELSEWHERE),
        "first": pl.when(_ELSEWHERE).then(crossed("verb", "is_noun")),
        "second": pl.when(_ELSEWHERE).then(crossed(right("verb"), right("is_noun"))),
    },
)
"""Whether two events of an article, of which `one` is the earlier, tell of one happening."""


def reports_of(events: pl.DataFrame, arguments: pl.DataFrame) -> pl.DataFrame:
    """The rows of `article_reports`, from the events that are `in_reports`."""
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
        pl.max("rivals", "probability"),
        kinds=pl.col("kind").unique(maintain_order=True),
        size=pl.len(),
        senses="sense",
    )
    # A clause that lists two deaths must not make one of them.
    reports = reports.with_columns(dead=pl.when(pl.col("dead").list.len() == 1).then("dead").otherwise([]))
    cells = cells_of(events, arguments).with_columns(confidence=CELL.probability())
    cells = (
        cells.filter(pl.col("confidence") >= LEAST_KEPT)
        .group_by("report_id")
        .agg(cells=pl.struct(*CELL_FIELDS))
    )
    return reports.join(cells, on="report_id", how="left").with_columns(pl.col("cells").fill_null([]))


def in_reports(events: pl.DataFrame, concurrent: pl.DataFrame) -> pl.DataFrame:
    """The events that are in a report, each with its `report_id` and its `link` to the report's main event.

    Among dated articles, which are many, a report is of no use unless it says when, where or to whom.
    """
    links = pairs_in_articles(events, concurrent).with_columns(probability=IN_ARTICLE.probability())
    (firsts,) = group(events, links, ONE_REPORT)
    known = pl.sum_horizontal(
        pl.col("date_from", "place_id").is_not_null(), pl.col("patients").list.len() > 0
    )
    events = events.with_row_index("one").cast({"one": pl.Int64}).with_columns(first=firsts, known=known)
    main = events.sort("known", "one", descending=[True, False]).unique("first", keep="first")
    links = links.filter(firsts[links["one"].to_numpy()] == firsts[links["other"].to_numpy()])
    paths = _likeliest_paths(main["one"], links).filter(pl.col("link") >= LEAST_LINK)
    # An event that is too loosely linked is a report by itself.
    report = pl.when(pl.col("link").is_null()).then(-1 - pl.col("one")).otherwise("first")
    return (
        events.join(paths, on="one", how="left", maintain_order="left")
        .with_columns(pl.col("link").fill_null(1), first=report)
        .filter((pl.max("known").over("first") > 0) | pl.col("published").is_null())
        .with_columns(
            report_id=pl.first("event_id").over("first"),
            size=pl.len().over("first"),
        )
    )


def _likeliest_paths(origins: pl.Series, links: pl.DataFrame) -> pl.DataFrame:
    """Each event's `link`: the greatest product of probabilities along a few links from one of the `origins`."""
    steps = both_ways(links.select("one", "other", "probability"))
    reached = origins.to_frame("one").with_columns(link=1.0)
    for _ in range(PATH_LINKS):
        further = reached.join(steps, on="one").select(
            one="other", link=pl.col("link") * pl.col("probability")
        )
        reached = pl.concat([reached, further]).group_by("one").agg(pl.max("link"))
    return reached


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
    return paired(events.select(pl.exclude(_WORDING)), pairs.select("one", "other"))
