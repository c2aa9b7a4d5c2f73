"""Which reports of different articles tell of one happening.

A layer's reports are compared with its own and with earlier ones, so a day's articles leave old layers as they were.
A large layer is linked in the same way, a stretch of articles at a time.
"""

from collections.abc import Iterator

import polars as pl

from relgrams.stage_kinds import layered
from relgrams.templates.comparisons import CLUES, COMPARISONS, NEWS_DAYS, paired, right
from relgrams.templates.logistic import Model
from relgrams.templates.stories import close_stories, like_articles

MOST_ALIKE = 10
"""An article's reports are compared with those of this many earlier articles that have like keywords."""
MOST_OF_A_KIND, LOOK_BACK = 4, 4
"""So many of an article's reports of one kind are compared, and so many earlier reports with one name or day."""
STORY_DAYS = 45
"""An earlier layer's articles are compared by their keywords only if they are this recent."""
STRETCH = 20_000
"""Articles that are linked at once, with at most as many recent ones."""
PAIRS_AT_ONCE = 200_000

_DAYS_APART = (right("published") - pl.col("published")).abs()
_UNANCHORED = pl.col("first_day").is_null() | right("first_day").is_null()
_FEWER_PATIENTS = pl.min_horizontal(pl.col("patients").list.len(), right("patients").list.len())
_SHARED_KINDS = pl.col("kinds").list.set_intersection(right("kinds")).list.len()

ACROSS_ARTICLES = Model(
    "across_articles",
    COMPARISONS
    | {
        "keywords": pl.col("cosine").sqrt(),
        "one_story": pl.col("story") == right("story"),
        "rank_of_likeness": pl.col("rank").fill_null(3 * MOST_ALIKE).log(),
        "shared_names": pl.col("name_cosine").sqrt(),
        "no_shared_names": pl.col("name_cosine").is_null(),
        "articles_dated": _DAYS_APART.is_not_null(),
        # Without dates, the likeness of the articles must do more of the work.
        **{
            f"{name}_in_dated_articles": pl.when(_DAYS_APART.is_not_null()).then(COMPARISONS[name])
            for name in (
                "same_patients",
                "same_place",
                "same_numbers",
                "names_nearby",
                "nouns_nearby",
                "violent",
            )
        },
        # Officials meet every day, while a town is seldom attacked twice.
        **{
            f"{kind}_and_{name}": pl.col(kind) & COMPARISONS[name]
            for kind in ("mutual", "violent")
            for name in ("same_place", "same_day", "dates_overlap", "same_modifiers", "same_patients")
        },
        "meetings_days_apart": pl.col("mutual") * _DAYS_APART.log1p() / 4,
        "meetings_of_others": pl.col("mutual") & (pl.col("shared_patients") < _FEWER_PATIENTS),
        "one_dated_story": _DAYS_APART.is_not_null() & (pl.col("story") == right("story")),
        "days_apart": _UNANCHORED * _DAYS_APART.log1p() / 4,
        "same_news": _DAYS_APART <= 1,
        "old_news": _UNANCHORED & (_DAYS_APART > NEWS_DAYS),
        "both_in_the_lead": pl.max_horizontal("opening", right("opening")) < 3,
        "one_in_the_lead": pl.min_horizontal("opening", right("opening")) < 3,
        "both_first_of_their_kind": pl.col("first_of_kind") & right("first_of_kind"),
        "smaller_size": pl.min_horizontal("size", right("size")).log(),
        "larger_size": pl.max_horizontal("size", right("size")).log(),
        "shared_kinds": _SHARED_KINDS.log(),
        "rivals": (pl.col("rivals") + right("rivals")).log1p(),
        "plural": pl.col("plural") | right("plural"),
        "doubt": 1 - pl.col("probability") * right("probability"),
    },
    {"kind": pl.col("kinds").list.first()},
)

_KEYS = (("patient",), ("first_day", "place"), ("place",))
_READ = (
    *("published", "first_day", "last_day", "place", "areas", "latitude", "longitude", "mutual", "violent"),
    *("kinds", "opening", "first_of_kind", "size", "rivals", "plural", "probability", *CLUES),
)


@layered
def link_reports(
    article_reports: pl.LazyFrame,
    article_keywords: pl.LazyFrame,
    earlier_article_reports: pl.LazyFrame,
    earlier_article_keywords: pl.LazyFrame,
) -> dict[str, Iterator[pl.DataFrame]]:
    """The links of each of the layer's reports."""
    read = ("doc_id", "report_id", "start", *_READ)
    reports, keywords = article_reports.select(read), pl.concat([earlier_article_keywords, article_keywords])
    doc_ids = _in_order_of_telling(reports)

    def of_articles(start: int, end: int) -> pl.LazyFrame:
        return reports.filter(pl.col("doc_id").is_in(doc_ids[start:end].implode()))

    def stretch(start: int) -> pl.DataFrame:
        earlier = pl.concat([earlier_article_reports.select(read), of_articles(0, start)])
        return _linked(of_articles(start, start + STRETCH).collect(), earlier, keywords)

    return {"report_links": map(stretch, range(0, len(doc_ids), STRETCH))}


def _in_order_of_telling(reports: pl.LazyFrame) -> pl.Series:
    """The `doc_id`s of their articles."""
    articles = reports.select("published", "doc_id").unique().sort("published", "doc_id", nulls_last=True)
    return articles.collect()["doc_id"]


def _linked(own: pl.DataFrame, earlier: pl.LazyFrame, keywords: pl.LazyFrame) -> pl.DataFrame:
    earlier = earlier.filter(pl.col("report_id").is_in(_within_reach(earlier, own).implode()))
    reports, alike = numbered_reports(
        pl.concat([earlier.with_columns(own=False), own.lazy().with_columns(own=True)]), keywords
    )
    pairs, is_own = pairs_across_articles(reports, alike), reports["own"]
    links = links_of(reports, pairs.filter(is_own.gather(pairs["one"]) | is_own.gather(pairs["other"])))
    later = is_own.gather(links["other"])
    ends = links.select(
        mine=pl.when(later).then("other").otherwise("one"),
        theirs=pl.when(later).then("one").otherwise("other"),
    )
    rows = reports.select("doc_id", "report_id")[ends["mine"]].hstack(links)
    return rows.with_columns(other_id=reports["report_id"].gather(ends["theirs"]))


def _within_reach(earlier: pl.LazyFrame, own: pl.DataFrame) -> pl.Series:
    """The ids of the `earlier` reports that are recent, or are the last to have one of the `own` reports' keys."""
    since = pl.lit(own["published"].min(), pl.Int32) - STORY_DAYS
    recent = _in_order_of_telling(earlier.filter((pl.col("published") >= since).fill_null(True)))
    found = [earlier.filter(pl.col("doc_id").is_in(recent.tail(STRETCH).implode()))]
    for key in _KEYS:
        keyed = _keyed(earlier, key).join(_keyed(own.lazy(), key), on=["kind", *key], how="semi")
        latest = keyed.sort("published", "doc_id", "start", descending=True)
        found.append(latest.filter(pl.int_range(pl.len()).over("kind", *key) < LOOK_BACK))
    return pl.concat(rows.select("report_id") for rows in found).collect().to_series()


def _keyed(reports: pl.LazyFrame, key: tuple[str, ...]) -> pl.LazyFrame:
    """A row for each `kind` of a report, and each value that it has of the `key`."""
    rows = reports.with_columns(kind="kinds", patient="patients").explode("kind")
    return (rows.explode("patient") if "patient" in key else rows).drop_nulls(key)


def numbered_reports(reports: pl.LazyFrame, keywords: pl.LazyFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The reports in order of telling, each with its `article` and `story`; and the pairs of like articles."""
    rows = reports.sort("published", "doc_id", "start", nulls_last=True).collect()
    rows = rows.with_columns(article=pl.col("doc_id").rle_id())
    doc_ids = rows["doc_id"].unique(maintain_order=True)
    alike = like_articles(
        keywords.filter(pl.col("doc_id").is_in(doc_ids.implode())).collect().lazy(), doc_ids
    )
    return rows.with_columns(story=close_stories(alike, len(doc_ids))[rows["article"].to_numpy()]), alike


def pairs_across_articles(reports: pl.DataFrame, alike: pl.DataFrame) -> pl.DataFrame:
    """The reports of one kind whose articles are alike, or that have a patient or a place in common."""
    numbered = reports.lazy().with_row_index("one")
    main = (
        numbered.select("one", "article", "size", kind="kinds")
        .explode("kind")
        .with_columns(pl.col("kind").rank("dense"))
        .sort("size", "one", descending=[True, False])
        .filter(pl.int_range(pl.len()).over("article", "kind") < MOST_OF_A_KIND)
        .select("one", "article", "kind")
        .collect()
    )
    nearest = alike.sort("cosine", "article", descending=True).filter(
        pl.int_range(pl.len()).over("article_right") < MOST_ALIKE
    )
    pairs = [
        nearest.lazy()
        .join(main.lazy(), on="article")
        .join(main.lazy().rename({"one": "other", "article": "article_right"}), on=["article_right", "kind"])
        .select("one", "other")
        .collect()
    ]
    for key in _KEYS:
        rows = _keyed(numbered, key).sort("kind", *key, "one")
        runs = rows.select("one", run=pl.struct("kind", *key).rle_id()).collect()
        for lag in range(1, LOOK_BACK + 1):
            earlier = runs.select(pl.col("one").shift(lag), other="one", same=pl.col("run").diff(lag) == 0)
            pairs.append(earlier.filter("same").drop("same"))
    found, article = pl.concat(pairs).unique(), reports["article"]
    return (
        found.with_columns(article=article.gather(found["one"]), article_right=article.gather(found["other"]))
        .filter(pl.col("article") != pl.col("article_right"))
        .join(alike, on=["article", "article_right"], how="left")
        .select("one", "other", "cosine", "name_cosine", "rank")
    )


def links_of(reports: pl.DataFrame, pairs: pl.DataFrame) -> pl.DataFrame:
    """Each pair's `probability`, and whether it tells of `one_death`."""
    compared = reports.select("story", *_READ)
    return pl.concat(
        paired(compared, pairs.slice(first, PAIRS_AT_ONCE)).select(
            "one", "other", "one_death", probability=ACROSS_ARTICLES.probability()
        )
        for first in range(0, max(pairs.height, 1), PAIRS_AT_ONCE)
    )
