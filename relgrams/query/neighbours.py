"""What follows, precedes or accompanies a pattern: the paper's Table 1."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.grams.counts import Counts
from relgrams.grams.levels import ARGUMENTS, PARTS, TYPED_PARTS, at_level, generalize, in_words, level_of
from relgrams.grams.paper import equation_1
from relgrams.grams.patterns import Pattern, matching, near_matches, parse_pattern, resolve
from relgrams.query.relevance import features, relevance
from relgrams.release.tables import Tables, rows_of
from relgrams.schemas.grams import FOLLOWED, PRECEDED

log = logging.getLogger(__name__)

STEPS = {"after": (1,), "before": (-1,), "around": (1, -1)}
STORED = {1: ("first_no", "second_no", FOLLOWED), -1: ("second_no", "first_no", PRECEDED)}
"""For each step, what in `layer_pairs` holds the pattern, its neighbour and their count."""
SAMPLE_OCCURRENCES = 300
"""Relevance, values and examples come from the windows of about so many: those in the articles with the least ids."""
MIN_RELEVANCE = 0.75
VALUES = 3
SENTENCE = ["doc_id", "sentence_no"]
ANCHOR = ("doc_id", "position", "verb", *ARGUMENTS)
NEIGHBOUR = (*SENTENCE, "position", "confidence", "hedged", "verb", "arg1_kind", "arg2_kind", *TYPED_PARTS)
RANKINGS = ("relevance", "probability", "association")
COLUMNS = (
    *("tuple", *PARTS, "level", *RANKINGS, "count", "documents", "arg1_values", "arg2_values"),
    *("example", *SENTENCE, "tuple_id", "given", "given_count", "k", "beside"),
)


class UnknownTuple(RelgramsError):
    """A pattern that the corpus never has. `matches` holds the nearest tuples that it does have."""

    def __init__(self, text: str, matches: pl.DataFrame) -> None:
        listed = "".join(
            f"\n  {words}  {count:,}" for words, count in matches.select("tuple", "count").rows()
        )
        advice = f"Near matches, with their counts:{listed}" if listed else "It has no counted tuples at all."
        super().__init__(f"The corpus never has {parse_pattern(text)}. {advice}")
        self.matches = matches


@dataclass(frozen=True)
class NextQuery:
    """The arguments of `GramQueries.next`."""

    text: str
    direction: str
    by: str
    k: int
    top: int
    level: str | None
    recount: bool
    examples: bool
    events: bool
    delta: float


@dataclass(frozen=True)
class Surroundings:
    """A pattern's occurrences, its `anchors`, and the way to the tuples of some `levels` that are beside them."""

    tables: Tables
    pattern: Pattern
    tuple_id: int | None
    anchors: pl.DataFrame
    levels: Sequence[str]
    offsets: Sequence[int]

    @property
    def sampled(self) -> bool:
        return self.anchors.height > SAMPLE_OCCURRENCES

    @cached_property
    def sample_articles(self) -> pl.Series:
        return self.anchors["doc_id"].bottom_k(SAMPLE_OCCURRENCES).unique()

    @cached_property
    def sample(self) -> pl.DataFrame:
        return self.windows(self.sample_articles)

    def windows(self, keys: pl.Series) -> pl.DataFrame:
        """The tuples at each `offset` from an `anchor`, among the extractions of some `doc_id`s or `rel`s."""
        counted = self.tables.rows("extractions", keys, NEIGHBOUR).drop_nulls("position")
        rows = (counted if keys.name == "doc_id" else rows_of(counted, self.anchors["doc_id"])).collect()
        anchors = rows_of(
            self.anchors.lazy().select("anchor", "doc_id", "position"), rows["doc_id"]
        ).collect()
        # Articles are numbered, and laid so far apart that no window spans two.
        articles = pl.concat([rows["doc_id"], anchors["doc_id"]]).rank("dense").cast(pl.Int64) * 2**32
        places = articles + pl.concat([rows["position"], anchors["position"]])
        reached = (
            anchors.select("anchor", place=places[rows.height :])
            .join(pl.DataFrame({"offset": self.offsets}), how="cross")
            .with_columns(pl.col("place") + pl.col("offset"))
            .join(pl.DataFrame({"place": places[: rows.height]}).with_row_index("row"), on="place")
        )
        return generalize(rows[reached["row"]].hstack(reached.select("anchor", "offset")), self.levels)

    def occurrences_of(self, ids: pl.Series) -> pl.DataFrame:
        """Some tuples' rows in the sample's windows; of any that it lacks, in all windows."""
        found = rows_of(self.sample.lazy(), ids).collect()
        unseen = ids.filter(~ids.is_in(found["tuple_id"].implode()))
        return pl.concat([found, self.everywhere(unseen)]) if len(unseen) else found

    def everywhere(self, ids: pl.Series | None) -> pl.DataFrame:
        """All the windows, or some tuples' rows in them."""
        if ids is None:
            return self.windows(self.anchors["doc_id"]) if self.sampled else self.sample
        if not self.sampled:
            return rows_of(self.sample.lazy(), ids).collect()
        relations = self.tables.whole.rows("layer_tuples", ids, ["rel"]).collect().to_series()
        return rows_of(self.windows(relations).lazy(), ids).collect()

    def relevance_features(self) -> pl.DataFrame:
        anchors = rows_of(self.anchors.lazy(), self.sample_articles).collect()
        return features(self.tables, self.pattern, anchors, self.sample)


def surroundings(tables: Tables, query: NextQuery) -> Surroundings:
    pattern, tuple_id = find_pattern(tables, query.text)
    anchors = tables.once(_anchors)(pattern, query.text)
    if anchors.is_empty() and not tables.narrowed:
        raise _unknown(tables, query.text)
    level = level_of(pattern.arg1, pattern.arg2)
    usual = ["word_any", "any_word"] if tuple_id is None else _group(tables, pattern) or [level]
    offsets = [step * distance for step in STEPS[query.direction] for distance in range(1, query.k + 1)]
    return Surroundings(tables, pattern, tuple_id, anchors, [query.level] if query.level else usual, offsets)


def neighbours(tables: Tables, query: NextQuery) -> pl.DataFrame:
    """The top neighbours of a pattern, with their counts, values and examples."""
    near = surroundings(tables, query)
    judged = near.relevance_features().select("tuple_id", "event", "articles", relevance=relevance())
    related = _related(judged, len(near.sample_articles)).head(query.top * (query.by == "relevance"))
    scored = _scored(near, _counted(near, query, related["tuple_id"] if related.height else None), query)
    rows = scored.join(judged, on="tuple_id", how="left").with_columns(pl.col("relevance").fill_null(0))
    rows = rows.sort(list(dict.fromkeys([query.by, *RANKINGS, "tuple_id"])), descending=True)
    rows = (rows.drop_nulls("event") if query.events else rows).head(query.top)

    given, side = near.anchors.height, query.direction
    if scored.is_empty():
        where = " in the chosen articles" if tables.narrowed else ""
        log.warning("%s occurs %d times%s, with no tuple %s it.", near.pattern, given, where, side)
    elif rows.is_empty():
        log.warning("No event comes %s it. Without `events`, all that does is listed.", side)
    elif query.by == "relevance" and related.is_empty():
        log.warning("No event comes %s it, so these are only the likeliest tuples.", side)
    elif query.by == "relevance" and rows["relevance"][0] < MIN_RELEVANCE:
        log.warning("No event %s it is clearly related, so this is only a guess.", side)
    return (
        _with_examples(tables, rows, near.occurrences_of(rows["tuple_id"]), query.examples)
        .with_columns(
            tuple=in_words(),
            given=pl.lit(str(near.pattern)),
            given_count=pl.lit(given, pl.Int64),
            k=query.k,
            beside=True,
        )
        .select(COLUMNS)
    )


def _group(tables: Tables, pattern: Pattern) -> Sequence[str]:
    """The levels that the stored counts pair with the pattern's."""
    level = level_of(pattern.arg1, pattern.arg2)
    return next((group for group in tables.settings["grams"]["level_groups"] if level in group), ())


def _related(judged: pl.DataFrame, articles: int) -> pl.DataFrame:
    """For each event, the commonest of its tuples that are relevant enough, best first.

    Failing those, the best one, and any in half of the pattern's `articles`: a small corpus shows little else.
    """
    ranked = judged.sort("relevance", "articles", "tuple_id", descending=True)
    related = ranked.filter(pl.col("relevance") >= MIN_RELEVANCE)
    if related.is_empty():
        related = ranked.filter((pl.int_range(pl.len()) == 0) | (2 * pl.col("articles") >= max(articles, 3)))
    return related.filter(pl.int_range(pl.len()).over("event") == pl.col("articles").arg_max().over("event"))


def _counted(near: Surroundings, query: NextQuery, among: pl.Series | None) -> pl.DataFrame:
    """Each neighbour's `count`, `documents` and `own_count` on each side; or those of some ids alone."""
    # A few tuples are counted sooner than found among the stored pairs, and a rare pattern's may have been pruned.
    afresh = among is not None or query.recount or near.tables.narrowed
    paired = set(near.levels) <= set(_group(near.tables, near.pattern))
    if near.tuple_id is not None and paired and not afresh:
        stored = _stored(near.tables, near.tuple_id, query)
        if stored.height:
            return stored
    return _recounted(near.tables, near.everywhere(among))


def find_pattern(tables: Tables, text: str) -> tuple[Pattern, int | None]:
    """The pattern as the corpus has it, and its id. One with no relation has none."""
    typed = parse_pattern(text)
    if typed.rel is None:
        if typed.arg1 is None and typed.arg2 is None:
            raise RelgramsError('A pattern needs a relation or an argument, as in "bomb; explode; ?".')
        return typed, None
    known = tables.whole.once(_resolver)(text)
    if known.is_empty():
        raise _unknown(tables, text)
    pattern = Pattern(*known.select(PARTS).row(0))
    if known["cuts"].item():
        log.warning("The corpus never has %s; this is %s.", typed, pattern)
    return pattern, known["tuple_id"].item()


def _anchors(tables: Tables) -> Callable[[Pattern, str], pl.DataFrame]:
    """A page asks for both sides of one pattern."""

    @lru_cache(maxsize=2)
    def anchors(pattern: Pattern, text: str) -> pl.DataFrame:
        return occurrences(tables, pattern, text, ANCHOR).collect().with_row_index("anchor")

    return anchors


def _resolver(tables: Tables) -> Callable[[str], pl.DataFrame]:
    """A page asks about one pattern several times."""
    return lru_cache(maxsize=16)(partial(resolve, counts=Counts(tables)))


def _unknown(tables: Tables, text: str) -> UnknownTuple:
    return UnknownTuple(text, near_matches(text, tables.table("unigrams")))


def _stored(tables: Tables, tuple_id: int, query: NextQuery) -> pl.DataFrame:
    """The neighbours that `layer_pairs` has. Counts only grow, from layer to layer and with `k`."""
    counts, own = Counts(tables), pl.Series("tuple_id", [tuple_id])
    listed = counts.listed(own)
    sides = []
    for step in STEPS[query.direction]:
        mine, other, tally = STORED[step]
        pairs = rows_of(tables.table("layer_pairs"), listed["tuple_no"].alias(mine))
        sides.append(
            pairs.filter(pl.col("k") <= query.k, tally.is_not_null())
            .select(pl.col("documents").cast(pl.Int64), tuple_no=other, count=tally, side=step)
            .collect()
        )
    found = pl.concat(sides)
    named = rows_of(tables.table("layer_tuples"), found["tuple_no"])
    named = named.filter(level=query.level) if query.level else named
    listed = counts.listed(named.select("tuple_id").collect().to_series())
    totals = listed.select("tuple_id", "tuple_no", own_count=pl.max("count").over("tuple_id"))
    return (
        found.join(totals, on="tuple_no")
        .group_by("tuple_id", "side")
        .agg(pl.max("count", "documents", "own_count"))
    )


def _recounted(tables: Tables, beside: pl.DataFrame) -> pl.DataFrame:
    """Counts from all of the pattern's windows, with nothing pruned."""
    counts = beside.group_by("tuple_id", side=pl.col("offset").sign()).agg(
        count=pl.col("anchor").n_unique().cast(pl.Int64), documents=pl.col("doc_id").n_unique().cast(pl.Int64)
    )
    (totals,) = Counts(tables.whole).unigrams([counts["tuple_id"]])
    return counts.with_columns(own_count=totals)


def occurrences(tables: Tables, pattern: Pattern, text: str, columns: Sequence[str]) -> pl.LazyFrame:
    """These columns of the counted extractions that fit the `pattern` which `find_pattern` made of `text`."""
    rows = tables.table("extractions")
    if pattern.rel is not None:
        needed = list(dict.fromkeys([*columns, "position", *TYPED_PARTS]))
        rows = tables.rows("extractions", pl.Series("rel", [pattern.rel]), needed)
    if pattern.rel is not None and pattern.arg1 is None and pattern.arg2 is None:
        return rows.drop_nulls("position").select(columns)
    forms = rows.drop_nulls("position").with_columns(
        *at_level(level_of(pattern.arg1, pattern.arg2)), words=pl.struct(ARGUMENTS)
    )
    exact = pl.all_horizontal(
        pl.col(part).eq_missing(word) for part, word in zip(PARTS, pattern, strict=True)
    )
    fitting = forms.filter(matching(text) if pattern.rel is None else exact)
    return fitting.with_columns(pl.col("words").struct.unnest()).select(columns)


def _scored(near: Surroundings, found: pl.DataFrame, query: NextQuery) -> pl.DataFrame:
    """Each neighbour with its `probability` and `association`.

    Association is log2((documents + 1) / (expected + 1)), where `expected` is the count that chance would give.
    Documents rather than occurrences, and the added 1, keep one article or one accident from topping the list.
    """
    counts, given = Counts(near.tables.whole), near.anchors.height
    chances = given * len(STEPS[query.direction])
    vocabulary = sum(counts.size(level)[0] for level in near.levels)
    share = pl.col("own_count") / max(counts.size("any_any")[1], 1)
    expected = given * (1 - (1 - share) ** query.k)
    merged = found.group_by("tuple_id").agg(pl.sum("count"), pl.max("documents", "own_count"))
    return merged.with_columns(
        probability=equation_1(pl.col("count"), chances, vocabulary, query.delta),
        association=((pl.col("documents") + 1) / (expected + 1)).log(2),
    )


def _with_examples(tables: Tables, rows: pl.DataFrame, beside: pl.DataFrame, examples: bool) -> pl.DataFrame:
    """Add each tuple's words, and the values and the surest extraction that it has `beside` the pattern."""
    found = beside.unique(["tuple_id", "doc_id", "position"])
    surest = found.sort("hedged", -pl.col("confidence"), *SENTENCE).unique("tuple_id", keep="first")
    details = [surest.select("tuple_id", *PARTS, "level", *SENTENCE)]
    for arg in ARGUMENTS:
        word, kind = pl.col(f"{arg}_word"), pl.col(f"{arg}_kind")
        # A name that is listed here is taken to have done it, so none comes from a denial, a plan or a question.
        telling = (kind != "pronoun") & ~(pl.col("hedged") & (kind == "name"))
        values = (
            found.filter(word != "", word.ne_missing(pl.col(arg)), telling).group_by("tuple_id", word).len()
        )
        ranked = values.sort("len", word, descending=[True, False])
        details.append(ranked.group_by("tuple_id").agg(word.head(VALUES).alias(f"{arg}_values")))
    for more in details:
        rows = rows.join(more, on="tuple_id", how="left", maintain_order="left")
    rows = rows.with_columns(pl.col("arg1_values", "arg2_values").fill_null([]))
    if not examples:
        return rows.with_columns(example=pl.lit(None, pl.String))
    sentences = tables.rows("sentences", rows["doc_id"], [*SENTENCE, "text"]).rename({"text": "example"})
    return rows.join(sentences.collect(), on=SENTENCE, how="left", maintain_order="left")
