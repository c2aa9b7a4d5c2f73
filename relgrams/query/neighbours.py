"""What follows, precedes or accompanies a pattern: the paper's Table 1."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from relgrams.errors import RelgramsError
from relgrams.grams.counts import Counts
from relgrams.grams.levels import ARGUMENTS, PARTS, TYPED_PARTS, at_level, generalize, in_words, level_of
from relgrams.grams.paper import equation_1
from relgrams.grams.patterns import Pattern, matching, near_matches, parse_pattern, resolve
from relgrams.query.relevance import with_relevance
from relgrams.release.tables import Tables, rows_of

log = logging.getLogger(__name__)

STEPS = {"after": (1,), "before": (-1,), "around": (1, -1)}
STORED = {1: ("first_no", "second_no", "count"), -1: ("second_no", "first_no", "preceded")}
"""For each step, the columns of `layer_pairs` that hold the pattern, its neighbour and their count."""
SAMPLE_ARTICLES = 500
"""Relevance, values and examples come from the pattern's windows in so many articles: those with the least ids."""
VALUES = 3
SENTENCE = ["doc_id", "sentence_no"]
ANCHOR = ("doc_id", "position", "verb")
NEIGHBOUR = (*SENTENCE, "position", "confidence", "verb", "arg1_kind", "arg2_kind", *TYPED_PARTS)
RANKINGS = ("relevance", "probability", "association")
COLUMNS = (
    *("tuple", *PARTS, "level", *RANKINGS, "count", "documents"),
    *(
        "arg1_values",
        "arg2_values",
        "example",
        "doc_id",
        "sentence_no",
        "tuple_id",
        "given",
        "given_count",
        "k",
        "beside",
    ),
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


def neighbours(tables: Tables, query: NextQuery) -> pl.DataFrame:
    """The top neighbours of a pattern, from the stored counts where those can answer."""
    pattern, tuple_id, _ = identify(tables, query.text)
    level = level_of(pattern.arg1, pattern.arg2)
    group = next((group for group in tables.settings["grams"]["level_groups"] if level in group), ())
    levels = [query.level] if query.level else list(group or [level])
    if tuple_id is None and not query.level:
        levels = ["word_any", "any_word"]
    anchors = occurrences(tables, pattern, query.text, ANCHOR).collect().with_row_index("anchor")
    if anchors.is_empty() and not tables.narrowed:
        raise _unknown(tables, query.text)

    articles = anchors["doc_id"].unique().sort()
    # Most of a rare pattern's pairs are pruned, and its windows are all read for their examples anyway.
    rare = query.by == "relevance" and len(articles) <= SAMPLE_ARTICLES
    afresh = rare or query.recount or tables.narrowed or not set(levels) <= set(group)
    found = pl.DataFrame()
    if tuple_id is not None and not afresh:
        beside = _windows(tables, anchors, query, articles.head(SAMPLE_ARTICLES), levels)
        among = beside["tuple_id"] if query.by == "relevance" else None
        found = _stored(tables, tuple_id, query, among)
    if found.is_empty():
        beside = _windows(tables, anchors, query, articles, levels)
        found = _recounted(tables, beside)
    scored = _scored(Counts(tables.whole), found, anchors.height, levels, query)
    rows = _ranked(with_relevance(tables, scored, beside, anchors["verb"]), query)
    if scored.is_empty():
        where = " in the chosen articles" if tables.narrowed else ""
        log.warning(
            "%s occurs %d times%s, with no tuple %s it.", pattern, anchors.height, where, query.direction
        )
    elif rows.is_empty():
        log.warning("No event comes %s it. Without `events`, all that does is listed.", query.direction)

    if len(unseen := rows.join(beside, on="tuple_id", how="anti")["tuple_id"]):
        relations = tables.rows("layer_tuples", unseen, ["rel"]).collect().to_series()
        beside = pl.concat(
            [beside, rows_of(_windows(tables, anchors, query, relations, levels).lazy(), unseen).collect()]
        )
    return (
        _with_examples(
            tables, rows.select("tuple_id", *RANKINGS, "count", "documents"), beside, query.examples
        )
        .with_columns(
            tuple=in_words(),
            given=pl.lit(str(pattern)),
            given_count=pl.lit(anchors.height, pl.Int64),
            k=query.k,
            beside=True,
        )
        .select(COLUMNS)
    )


def identify(tables: Tables, text: str) -> tuple[Pattern, int | None, int]:
    """The pattern as the corpus has it, with its id and count. One with no relation has neither."""
    typed = parse_pattern(text)
    if typed.rel is None:
        if typed.arg1 is None and typed.arg2 is None:
            raise RelgramsError('A pattern needs a relation or an argument, as in "bomb; explode; ?".')
        return typed, None, 0
    known = resolve(text, Counts(tables.whole))
    if known.is_empty():
        raise _unknown(tables, text)
    pattern = Pattern(*known.select(PARTS).row(0))
    if known["cuts"].item():
        log.warning("The corpus never has %s; this is %s.", typed, pattern)
    return pattern, known["tuple_id"].item(), known["count"].item()


def _unknown(tables: Tables, text: str) -> UnknownTuple:
    return UnknownTuple(text, near_matches(text, tables.table("unigrams")))


def _stored(tables: Tables, tuple_id: int, query: NextQuery, among: pl.Series | None) -> pl.DataFrame:
    """The stored neighbours, or those of them `among` some ids: `count`, `documents` and `own_count` on each side."""
    counts, own = Counts(tables), pl.Series("tuple_id", [tuple_id])
    listed = counts.listed(own if among is None else pl.concat([own, among]))
    sides = []
    for step in STEPS[query.direction]:
        mine, other, tally = STORED[step]
        pairs = rows_of(tables.table("layer_pairs"), listed.filter(tuple_id=tuple_id)["tuple_no"].alias(mine))
        if among is not None:
            pairs = rows_of(pairs, listed["tuple_no"].alias(other))
        sides.append(
            pairs.filter(pl.col("k") <= query.k, pl.col(tally).is_not_null())
            .select("documents", tuple_no=other, count=tally, side=step)
            .collect()
        )
    pairs = pl.concat(sides)
    if among is None:
        named = rows_of(tables.table("layer_tuples"), pairs["tuple_no"])
        named = named.filter(level=query.level) if query.level else named
        listed = counts.listed(named.select("tuple_id").collect().to_series())
    else:
        listed = rows_of(listed.lazy(), among).collect()
    totals = listed.select("tuple_id", "tuple_no", own_count=pl.max("count").over("tuple_id"))
    return (
        pairs.join(totals, on="tuple_no")
        .group_by("tuple_id", "side")
        .agg(pl.max("count", "documents", "own_count"))
    )


def _windows(
    tables: Tables, anchors: pl.DataFrame, query: NextQuery, keys: pl.Series, levels: Sequence[str]
) -> pl.DataFrame:
    """The generalized tuples at each `offset` from an `anchor`, among the extractions of some `doc_id`s or `rel`s."""
    offsets = [step * distance for step in STEPS[query.direction] for distance in range(1, query.k + 1)]
    chosen = rows_of(anchors.lazy(), keys) if keys.name == "doc_id" else anchors.lazy()
    places = (
        chosen.select("anchor", "doc_id", "position")
        .join(pl.LazyFrame({"offset": offsets}, {"offset": pl.Int32}), how="cross")
        .with_columns(pl.col("position") + pl.col("offset"))
    )
    rows = tables.rows("extractions", keys, NEIGHBOUR).join(places, on=["doc_id", "position"])
    return generalize(rows.collect(), levels)


def _recounted(tables: Tables, beside: pl.DataFrame) -> pl.DataFrame:
    """As `_stored`, from all of the pattern's windows, with nothing pruned."""
    counts = beside.group_by("tuple_id", side=pl.col("offset").sign()).agg(
        count=pl.col("anchor").n_unique().cast(pl.Int64), documents=pl.col("doc_id").n_unique().cast(pl.Int64)
    )
    (totals,) = Counts(tables.whole).unigrams([counts["tuple_id"]])
    return counts.with_columns(own_count=totals)


def occurrences(tables: Tables, pattern: Pattern, text: str, columns: Sequence[str]) -> pl.LazyFrame:
    """These columns of the counted extractions that fit the `pattern` which `identify` made of `text`."""
    rows = tables.table("extractions")
    if pattern.rel is not None:
        needed = list(dict.fromkeys([*columns, "position", *TYPED_PARTS]))
        rows = tables.rows("extractions", pl.Series("rel", [pattern.rel]), needed)
    forms = rows.drop_nulls("position").with_columns(
        *at_level(level_of(pattern.arg1, pattern.arg2)), words=pl.struct(ARGUMENTS)
    )
    exact = pl.all_horizontal(
        pl.col(part).eq_missing(word) for part, word in zip(PARTS, pattern, strict=True)
    )
    fitting = forms.filter(matching(text) if pattern.rel is None else exact)
    return fitting.with_columns(pl.col("words").struct.unnest()).select(columns)


def _scored(
    counts: Counts, found: pl.DataFrame, given: int, levels: Sequence[str], query: NextQuery
) -> pl.DataFrame:
    """Each neighbour of a pattern that occurs `given` times, with its `probability` and `association`.

    Association is log2((documents + 1) / (expected + 1)), where `expected` is the count that chance would give.
    Documents rather than occurrences, and the added 1, keep one article or one accident from topping the list.
    """
    chances = given * len(STEPS[query.direction])
    vocabulary = sum(counts.size(level)[0] for level in levels)
    share = pl.col("own_count") / max(counts.size("any_any")[1], 1)
    expected = given * (1 - (1 - share) ** query.k)
    merged = found.group_by("tuple_id").agg(pl.sum("count"), pl.max("documents", "own_count"))
    return merged.with_columns(
        probability=equation_1(pl.col("count"), chances, vocabulary, query.delta),
        association=((pl.col("documents") + 1) / (expected + 1)).log(2),
    )


def _ranked(rows: pl.DataFrame, query: NextQuery) -> pl.DataFrame:
    rows = rows.sort(list(dict.fromkeys([query.by, *RANKINGS, "tuple_id"])), descending=True)
    if query.events:
        rows = rows.filter("tells_an_event")
    return (_informative(rows) if query.by == "relevance" else rows).head(query.top)


def _informative(rows: pl.DataFrame) -> pl.DataFrame:
    """The related events, one row a verb. Failing those, any repeated event; failing that, whatever there is."""
    for wanted in (pl.col("relevance") > 0, pl.col("documents") > 1):
        if (events := rows.filter("tells_an_event", wanted)).height:
            return events.unique("verb", keep="first", maintain_order=True)
    if rows.height:
        log.warning("No related event was found, so these are only the likeliest tuples.")
    return rows


def _with_examples(tables: Tables, rows: pl.DataFrame, beside: pl.DataFrame, examples: bool) -> pl.DataFrame:
    """Add each tuple's words, and the values and the surest extraction that it has `beside` the pattern."""
    found = rows_of(beside.lazy(), rows["tuple_id"]).unique(["tuple_id", "doc_id", "position"]).collect()
    surest = found.sort(-pl.col("confidence"), *SENTENCE).unique("tuple_id", keep="first")
    details = [surest.select("tuple_id", *PARTS, "level", *SENTENCE)]
    for arg in ARGUMENTS:
        word = pl.col(f"{arg}_word")
        values = found.filter(word != "", word.ne_missing(pl.col(arg))).group_by("tuple_id", word).len()
        ranked = values.sort("len", word, descending=[True, False])
        details.append(ranked.group_by("tuple_id").agg(word.head(VALUES).alias(f"{arg}_values")))
    for more in details:
        rows = rows.join(more, on="tuple_id", how="left", maintain_order="left")
    rows = rows.with_columns(pl.col("arg1_values", "arg2_values").fill_null([]))
    if not examples:
        return rows.with_columns(example=pl.lit(None, pl.String))
    sentences = tables.rows("sentences", rows["doc_id"], [*SENTENCE, "text"]).rename({"text": "example"})
    return rows.join(sentences.collect(), on=SENTENCE, how="left", maintain_order="left")
